import math

import pytest

from warroom.match import hints, plans
from warroom.odds.build import COMPILED
from warroom.plan.attack import steps


@pytest.fixture(autouse=True)
def unhurried_hints(monkeypatch):
    """Tests compare hints, so a busy machine must not cut one short."""
    monkeypatch.setattr(hints, "_SECONDS", math.inf)


@pytest.fixture(autouse=True)
def brief_plans(monkeypatch):
    """Interpreted, the page's plans and hints would take a minute each."""
    if not COMPILED:
        monkeypatch.setattr(steps, "SECOND", steps.SECOND // 100)
        monkeypatch.setattr(plans, "EFFORT", plans.EFFORT / 50)
        monkeypatch.setattr(hints, "_TRIES", 1)
