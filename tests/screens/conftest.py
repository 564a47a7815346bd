import pytest

from warroom.match import limits


@pytest.fixture(autouse=True)
def brief_judging(monkeypatch):
    """A full look ahead for each hint would make the tests slow."""
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0.1 * limits.JUDGING_EFFORT)
