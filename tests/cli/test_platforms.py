"""What differs between systems, and must not show."""

import os
import subprocess

import pytest
from support import COMMAND, SAMPLES, dominoes

from nonosolve import Puzzle

HEART = SAMPLES / "heart.non"


@pytest.mark.parametrize("arguments", [["solve", HEART], ["convert", HEART, "-", "--to", "png"]])
def test_output_to_the_null_device(arguments):
    with open(os.devnull, "w") as null:
        run = subprocess.run([*COMMAND, *arguments], stdout=null, stderr=subprocess.PIPE)
    assert run.returncode == 0, run.stderr


def test_a_closed_pipe_has_its_own_exit_code():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, "solve", HEART], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_redirected_output_is_utf_8(saved, tmp_path):
    name = saved("猫.non", Puzzle.from_grid(["#"]))
    run = subprocess.run([*COMMAND, "unique", name, "犬.non"], capture_output=True, cwd=tmp_path)
    assert "猫" in run.stdout.decode() and "犬" in run.stderr.decode()


@pytest.mark.parametrize(("limit", "patience"), [(0, 60), (0.3, 0.01)])
def test_the_twin_owns_up_once_when_it_is_slow(cli, saved, monkeypatch, limit, patience):
    monkeypatch.setenv("NONOSOLVE_KERNEL", "python")
    assert "kernel" not in cli("unique", HEART).stderr
    monkeypatch.setattr("nonosolve.cli.running._SLOW_SECONDS", patience)
    name = saved("hard.nonpack", [dominoes(30), dominoes(31)])
    result = cli("unique", name, "--time-limit", limit, "--workers", 1)
    assert result.stderr.count("the compiled kernel is missing") == 1


def test_the_compiled_kernel_needs_no_excuse(cli, saved, compiled):
    result = cli("unique", saved("hard.non", dominoes(30)), "--time-limit", 0)
    assert (result.exit_code, "kernel" in result.stderr) == (3, False)
