import pytest


@pytest.fixture
def no_advice(monkeypatch):
    """Seeking a better size for a poor picture takes seconds."""
    monkeypatch.setattr("nonosolve.publish.making._Maker._advice", lambda *_: "no advice")
