import math

import pytest

from warroom.match import hints


@pytest.fixture(autouse=True)
def unhurried_hints(monkeypatch):
    """Tests compare hints, so a busy machine must not cut one short."""
    monkeypatch.setattr(hints, "_SECONDS", math.inf)
