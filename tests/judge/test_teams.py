"""Chances, advice, luck and reviews in games with teams."""

from dataclasses import replace

import pytest

import warroom
from warroom import Game
from warroom.judge.luck import luck_in

NAMES = ["Ann", "Bob", "Cy", "Di"]


def board(land, reserve=0):
    """Ann is to move. What `land` leaves out is held by her teammate Cy."""
    start = Game(NAMES, rules="doubles", seed=0).run("greedy", turns=1).position()
    held = [land.get(name, (2, 1)) for name in start.map.territories]
    owners, armies = zip(*held, strict=True)
    changes = {"to_move": 0, "phase": "reinforce" if reserve else "attack"}
    return replace(start, owners=owners, armies=armies, reserves=(reserve, 0, 0, 0), **changes)


@pytest.mark.parametrize(("players", "rules"), [(4, "doubles"), (6, "doubles"), (6, "triples")])
@pytest.mark.parametrize("effort", [0, 0.1])
def test_teammates_have_one_chance(players, rules, effort):
    game = Game(players, rules=rules, seed=2)
    teams = players // game.rules.game.team_size
    for turns in (0, 9, 14, 1000):
        chances = warroom.win_chances(
            game.run("greedy", turns=turns) if turns else game, effort=effort
        )
        assert chances == pytest.approx(chances[:teams] * (players // teams))
        assert sum(chances[:teams]) == pytest.approx(1)
    assert chances[game.winner] == 1


def test_a_strong_teammate_is_a_hope_and_no_threat():
    land = {"Japan": (0, 1), "Kamchatka": (2, 80), "Peru": (1, 2), "Brazil": (3, 2)}
    found = warroom.analyse(board(land, reserve=3), effort=0.1)
    assert found.players[0].win == found.players[2].win > 0.85
    assert found.players[0].win + found.players[1].win == pytest.approx(1)
    assert "Cy" not in [threat.player for threat in found.threats]
    assert "The best chance to win: Ann and Cy" in str(found)
    assert found.to_dict()["teams"] == [[0, 2], [1, 3]]


def test_a_win_by_the_second_of_a_team_is_seen():
    land = {"Japan": (0, 1), "Venezuela": (2, 30), "Peru": (1, 1), "Brazil": (3, 1)}
    best = warroom.analyse(replace(board(land), to_move=2), effort=0.1).turns[0]
    assert best.summary.endswith("win the game.")


def test_a_turn_may_give_armies_to_a_teammate_but_not_attack_one():
    position = board({"Japan": (0, 6), "Alaska": (1, 30), "Peru": (3, 30)}, reserve=3)
    words = "place 3 on Kamchatka; fortify Kamchatka from Japan"
    turns = warroom.analyse(position, effort=0.1, tries=[words]).turns
    tried = next(turn for turn in turns if turn.tried)
    assert [(step.kind, step.armies) for step in tried.steps] == [("place", 3), ("fortify", 5)]
    assert "It hands 8 armies to your teammate Cy." in tried.reasons
    with pytest.raises(warroom.InputError, match="teammate"):
        warroom.analyse(position, effort=0, tries=["place 3 on Japan; attack Mongolia from Japan"])


def test_luck_and_reviews_go_by_team():
    game = Game(NAMES, rules="doubles", seed=3).run("greedy", turns=6)
    luck = luck_in(game).to_dict()
    rolls = [own["all"]["rolls"] for own in luck["luck"]]
    assert luck["team_luck"][0]["all"]["rolls"] == rolls[0] + rolls[2]
    review = warroom.review(game, effort=0)
    assert all(turn.win[:2] == turn.win[2:] for turn in review.turns)
    assert "Bob and Di" in str(review)
