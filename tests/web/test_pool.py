"""The pool's own guards, against workers that hang or die. Each task is called with its seconds."""

import asyncio
import os
import signal
import time
from functools import partial

import pytest
from support import posix_only

from nonosolve.web.pool import Overrun, Pool, Unavailable

pytestmark = posix_only("signals")


def process_id(_seconds):
    return os.getpid()


def hang(marker, _seconds):
    marker.touch()
    time.sleep(600)


def die(_seconds):
    os._exit(7)


def exists(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def with_pool(scenario):
    async def run():
        pool = Pool(1, 1, os.getpid)
        try:
            async with asyncio.timeout(60):
                await scenario(pool, await pool.run(process_id, 30))
        finally:
            await pool.close()

    asyncio.run(run())


def test_a_job_that_ignores_its_limit_is_killed(tmp_path):
    async def scenario(pool, first):
        with pytest.raises(Overrun):
            await pool.run(partial(hang, tmp_path / "started"), 0.1)
        assert not exists(first)
        assert await pool.run(process_id, 30) != first

    with_pool(scenario)


def test_cancelling_a_job_kills_its_process(tmp_path):
    async def scenario(pool, first):
        job = asyncio.ensure_future(pool.run(partial(hang, tmp_path / "started"), 600))
        while not (tmp_path / "started").exists():
            await asyncio.sleep(0.01)
        job.cancel()
        assert await pool.run(process_id, 30) != first
        assert not exists(first)

    with_pool(scenario)


def test_a_death_costs_one_job():
    async def scenario(pool, first):
        with pytest.raises(Unavailable, match="exit code 7"):
            await pool.run(die, 30)
        assert await pool.run(process_id, 30) != first

    with_pool(scenario)


def test_a_death_while_idle_costs_none():
    async def scenario(pool, first):
        os.kill(first, signal.SIGKILL)
        os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert await pool.run(process_id, 30) != first

    with_pool(scenario)
