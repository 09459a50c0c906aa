"""Broken standard streams, and signals."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support import COMMAND, SAMPLES, dominoes

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not os.path.exists("/dev/full"),
    reason="POSIX by nature: it needs sh and /dev/full",
)
HEART, WHALE = SAMPLES / "heart.non", SAMPLES / "faulty/ambiguous.non"


def redirected(redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
@pytest.mark.parametrize(
    ("arguments", "code"),
    [([HEART, HEART], 0), ([WHALE, HEART], 1), (["missing.non"], 2), (["--no-such-flag"], 2)],
)
def test_the_exit_code_never_depends_on_standard_error(redirection, arguments, code):
    assert redirected(redirection, "unique", "--workers", "1", *arguments).returncode == code


@pytest.mark.parametrize(
    "arguments", [["solve", HEART], ["convert", HEART, "-"], ["--help"], ["--version"]]
)
def test_output_that_cannot_be_written(arguments):
    full, closed = redirected(">/dev/full", *arguments), redirected(">&-", *arguments)
    assert (full.returncode, full.stderr.count("\n"), "No space" in full.stderr) == (2, 1, True)
    assert (closed.returncode, closed.stderr) == (141, "")


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_terminated_audit_leaves_no_file(saved, tmp_path, ending):
    name, number = saved("p.non", dominoes(60)), getattr(signal, ending)
    command = [*COMMAND, "audit", name, "--report", "report.html"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while len(os.listdir(tmp_path)) < 2 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        assert process.stderr.read() == b""
    assert (process.returncode, os.listdir(tmp_path)) == (-number, [name])


STOPPED_WHILE_LOADING = """
import _imp, signal
from nonosolve.__main__ import run

def load_carelessly(module, load=_imp.exec_dynamic):
    if signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL:
        try:
            signal.raise_signal(signal.{ending})
        except BaseException:
            {mishandling}
    return load(module)

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGTERM, signal.SIG_DFL)
_imp.exec_dynamic = load_carelessly
run()
"""


@pytest.mark.parametrize("mishandling", ["pass", "raise ImportError"])
@pytest.mark.parametrize(
    ("ending", "code", "said"), [("SIGINT", 130, "interrupted\n"), ("SIGTERM", -signal.SIGTERM, "")]
)
def test_a_signal_is_not_lost_while_a_native_module_loads(mishandling, ending, code, said):
    script = STOPPED_WHILE_LOADING.format(ending=ending, mishandling=mishandling)
    command = [sys.executable, "-c", script, "solve", HEART, "--engine", "cpsat"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (code, "", said)
