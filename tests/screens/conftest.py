import math

import pytest

from warroom.odds.build import COMPILED
from warroom.screens.game import hints


@pytest.fixture(autouse=True)
def unhurried_hints(monkeypatch):
    """Tests compare hints, so a busy machine must not cut one short."""
    monkeypatch.setattr(hints, "_SECONDS", math.inf)


@pytest.fixture(autouse=True)
def brief_hints(monkeypatch):
    """Interpreted, a hint would take a minute."""
    if not COMPILED:
        monkeypatch.setattr(hints, "_TRIES", 1)
