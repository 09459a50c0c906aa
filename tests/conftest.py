import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import nonosolve
from nonosolve import logic
from nonosolve.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and would hand that down to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def compiled():
    if not logic.kernel().compiled:
        pytest.skip("the compiled kernel was not built")
    return logic.kernel().techniques


@pytest.fixture(params=["compiled", "twin"])
def kernel(request, monkeypatch):
    """Runs a test once on each kernel."""
    if request.param == "compiled":
        return request.getfixturevalue("compiled")
    monkeypatch.setenv("NONOSOLVE_KERNEL", "python")
    return logic.kernel().techniques


@pytest.fixture
def retune(monkeypatch):
    """Changes some constants of the kernel's tuning."""

    def change(**constants):
        own = logic.kernel()
        changed = own._replace(tuning=own.tuning._replace(**constants))
        monkeypatch.setattr(logic, "_load", lambda _: changed)

    return change


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in a scratch folder. With --json, the result has `records`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **options):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert "Traceback" not in result.stderr
        if "--json" in arguments:
            result.records = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes a puzzle or text into the scratch folder, and returns the file's name."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, str):
            path.write_text(content, "utf-8")
        else:
            nonosolve.dump(content, path)
        return name

    return save


@contextmanager
def _serving(*flags):
    pytest.importorskip("fastapi", reason="the extra 'web' is not installed")
    command = [sys.executable, "-m", "nonosolve", "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stderr.readline()
            assert announcement.startswith("Serving on "), announcement + process.stderr.read()
            yield process, re.search(r"http://\S+", announcement)[0]
        finally:
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()
        assert "Traceback" not in process.stderr.read()


@pytest.fixture(scope="session")
def serving():
    """A context manager that starts a service with the given flags, and gives (process, url)."""
    return _serving


@pytest.fixture(scope="session")
def url():
    with _serving("--workers", "2") as (_, address):
        yield address


@pytest.fixture(scope="session")
def client(url):
    httpx = pytest.importorskip("httpx")
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as session:
        yield session
