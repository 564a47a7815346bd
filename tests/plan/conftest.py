import pytest

from warroom.odds.build import COMPILED
from warroom.plan.attack import steps


@pytest.fixture(autouse=True)
def brief_tuning(monkeypatch):
    """Interpreted, tuning a plan's printed steps would take half a minute."""
    if not COMPILED:
        monkeypatch.setattr(steps, "SECOND", steps.SECOND // 100)
