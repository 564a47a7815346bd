"""A board with fog on it, from a game or tapped in."""

import json

import pytest

import warroom
from warroom.errors import InputError
from warroom.match.cover import position_to_study
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.real_board.position import position_data
from warroom.web import editor
from warroom.web.request import Request

MAPS = Offer().maps


def studied(game, bots):
    game.notes["bots"] = bots
    position = position_to_study(Match("id", game, Offer()))
    return position, json.loads(json.dumps(position_data(position, MAPS)))


@pytest.mark.parametrize("rules", ["fog", "light-fog", "doubles,fog", "capitals,fog"])
@pytest.mark.parametrize("turns", [4, 5])
def test_a_studied_game_goes_to_the_page_without_guesses_and_comes_back_in_fog(rules, turns):
    game = warroom.Game(4, rules=rules, seed=5).run("turtle", turns)
    seen, data = studied(game, [None, "greedy", "greedy", "greedy"])
    assert seen.hidden_armies
    assert {data["armies"][t] for t in seen.hidden_armies} == {0}
    assert {data["owners"][t] for t in seen.hidden_owners} <= {None}
    assert (data["player"], data["place"] is None) == (0, turns == 5)
    back = editor._position(Request(data), MAPS)
    assert (back.hidden_armies, back.hidden_owners) == (seen.hidden_armies, seen.hidden_owners)
    for t in range(42):
        if t not in seen.hidden_armies:
            assert (back.owners[t], back.armies[t]) == (seen.owners[t], seen.armies[t])
        elif t in seen.hidden_owners:
            assert back.last_seen[t] == seen.last_seen[t]


def test_a_player_who_is_out_gets_no_land_in_the_fog():
    game = warroom.Game(4, rules="fog", seed=5)
    game.run("greedy", until=lambda event: event.eliminated is not None)
    loser, mover = game.history[-1].eliminated, game.mover
    _, data = studied(game, [None if seat == mover else "greedy" for seat in range(4)])
    back = editor._position(Request(data), MAPS)
    assert back.hidden_owners
    assert set(back.owners) == set(range(4)) - {loser}


def test_rivals_at_one_screen_cannot_study_the_game():
    with pytest.raises(InputError, match="once it is over"):
        studied(warroom.Game(3, rules="fog", seed=5).run("greedy", 3), [None] * 3)


@pytest.mark.parametrize(
    "change",
    [
        {"rules": "classic"},
        {"fog": {"99": {}}},
        {"fog": {"0": {"last_seen": 3}}},
        {"fog": {"0": {"last_seen": {"owner": 9, "armies": 1, "turn": 0}}}},
        {"fog": {"0": {"last_seen": {"owner": 1, "armies": "x", "turn": 0}}}},
    ],
)
def test_fog_that_cannot_be_is_refused(change):
    board = {"rules": "fog", "players": ["Ann", "Bob"], "fog": {"0": {"owner_shows": False}}}
    board |= {"owners": [None, *[0] * 41], "armies": [0, *[1] * 41]}
    assert editor._position(Request(board), MAPS).hidden_owners == (0,)
    with pytest.raises(InputError):
        editor._position(Request(board | change), MAPS)
