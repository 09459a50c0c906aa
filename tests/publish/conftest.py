import pytest


@pytest.fixture
def no_advice(monkeypatch):
    """Seeking a better size for a poor picture takes seconds."""
    monkeypatch.setattr("nonosolve.publish.making._better_size", lambda *_: None)
