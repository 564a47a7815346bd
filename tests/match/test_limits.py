"""The page's limit on armies."""

import pytest

import warroom
from warroom.match import limits


@pytest.mark.parametrize("rules", ["classic", "fog"])
def test_the_limit_counts_every_army_and_reserve_whatever_the_fog_hides(rules, monkeypatch):
    game = warroom.Game(4, rules=rules, seed=1).run("greedy", 9)
    position = game.position()
    assert any(position.reserves)
    armies = sum(position.armies) + sum(position.reserves)
    monkeypatch.setattr(limits, "MOST_ARMIES", armies)
    assert not limits.too_many_armies(game)
    monkeypatch.setattr(limits, "MOST_ARMIES", armies - 1)
    assert limits.too_many_armies(game)
