import json
from importlib import import_module

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import nonosolve
from nonosolve import logic
from nonosolve.cli import main
from nonosolve.logic import twin

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

_KERNEL_USERS = [
    "logic",
    "solving.ladder",
    "solving.methods",
    "solving.schedule",
    "solving.variation",
]


@pytest.fixture
def compiled():
    if not logic.COMPILED:
        pytest.skip("the compiled kernel was not built")
    return logic.kernel


@pytest.fixture(params=["compiled", "twin"])
def kernel(request, monkeypatch):
    """Runs a test once on each kernel."""
    if request.param == "compiled":
        return request.getfixturevalue("compiled")
    for module in [import_module(f"nonosolve.{name}") for name in _KERNEL_USERS]:
        for name, value in (("kernel", twin), ("COMPILED", False), ("CPSAT_AFTER", 20_000_000)):
            if hasattr(module, name):
                monkeypatch.setattr(module, name, value)
    return twin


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
            path.write_text(content)
        else:
            nonosolve.dump(content, path)
        return name

    return save
