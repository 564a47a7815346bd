"""Moves in words and as data."""

import json

import pytest

import warroom
from warroom import Attack, Card, EndTurn, Fortify, Game, IllegalMoveError, InputError, Map, Place

BOARD = {"Siam": ("me", 9), "China": ("me", 14), "India": ("Bob", 3), "Ural": ("Bob", 2)}


def begun(reserve=0, **given):
    return warroom.load_position(BOARD, **given).game("me", reserve, seed=1)


@pytest.mark.parametrize(
    ("words", "reserve", "move"),
    [
        ("place 8 on Siam", 9, Place("Siam", 8)),
        ("Place all on southeast asia.", 9, Place("Siam", 9)),
        ("place 1,200 armies on siam", 2000, Place("Siam", 1200)),
        ("attack India from Siam", 0, Attack("Siam", "India")),
        ("  ATTACK india  FROM siam once", 0, Attack("Siam", "India", once=True)),
        ("attack India from Siam until 5", 0, Attack("Siam", "India", 5)),
        ("attack India from Siam with 2 dice once", 0, Attack("Siam", "India", 1, 2, True)),
        ("fortify Siam from China", 0, Fortify("China", "Siam", 13)),
        ("fortify Siam from China with 12", 0, Fortify("China", "Siam", 12)),
        ("end turn", 0, EndTurn()),
    ],
)
def test_words(words, reserve, move):
    game = begun(reserve)
    game.play(words)
    assert game.history[-1].move == move


def in_words(move):
    match move:
        case warroom.Claim(territory) | warroom.Capital(territory):
            return f"{type(move).__name__} {territory}"
        case warroom.Trade(cards):
            return "trade " + ", ".join(card.territory or card.kind for card in cards)
        case Place(territory, armies):
            return f"place {armies} on {territory}"
        case Attack(source, target, stop_at):
            return f"attack {target} from {source} until {stop_at}"
        case warroom.Defend(dice):
            return f"defend with {dice}"
        case warroom.Occupy(armies):
            return f"move in {armies}"
        case Fortify(source, target, armies):
            return f"fortify {target} from {source} with {armies}"
    return "end turn"


@pytest.mark.parametrize("rules", ["capitals", "dutch"])
def test_a_whole_game_in_words_and_as_data(rules):
    played = Game(3, rules=rules, seed=2).run("greedy", turns=30)
    spoken, written = played.at(0), played.at(0)
    for event, line in zip(played.history, played.record().splitlines()[1:], strict=True):
        spoken.play(in_words(event.move))
        written.play(json.loads(line))
    assert spoken.record() == written.record() == played.record()


def test_trading_by_kinds_or_the_best_set():
    hand = [Card("wild"), "infantry,infantry,infantry"]
    game = begun(3, hands={"me": hand})
    game.play("trade")
    assert [card.kind for card in game.view().hand] == ["wild"]
    game.undo()
    game.play("trade wild, 2 infantry")
    assert [card.kind for card in game.view().hand] == ["infantry"]


def test_a_name_may_hold_the_words_of_a_move():
    names = ["Far from Home", "Land on Sea"]
    map = Map.build("odd", {"All": (1, names)}, [names])
    game = warroom.load_position({names[0]: (0, 9), names[1]: (1, 30)}, map=map).game(0)
    game.play("attack Land on Sea from Far from Home once")
    assert game.history[0].battle == tuple(names)


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("atack India from Siam", InputError, "Did you mean 'attack'"),
        ("", InputError, "Unknown move"),
        ("attack India", InputError, "as in 'attack India from Siam'"),
        ("attack Indai from Siam", InputError, "Did you mean 'India'"),
        ("attack India from Siam until 0", IllegalMoveError, "from 1 to 8"),
        ("fortify Siam from China with 2.5", InputError, "whole number"),
        ("attack Siam from India", IllegalMoveError, "not yours"),
        ("move in all", IllegalMoveError, "Cannot move in now"),
        ("trade", IllegalMoveError, "no set"),
        ("end " * 999, warroom.LimitError, "1,000"),
        ({"move": "attack", "source": "Siam", "target": "India", "onse": 1}, InputError, "'once'"),
        ({"move": "end-turn", "player": 1}, IllegalMoveError, "seat 0"),
        ({}, InputError, "Unknown move"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_move_that_cannot_be_read_or_made(move, error, cause):
    game = begun()
    with pytest.raises(error, match=cause):
        game.play(move)
    assert not game.history
