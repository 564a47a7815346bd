"""Nothing that a seat is given depends on the others' missions or secret capitals."""

from collections import Counter
from dataclasses import replace

import pytest
from checker import Checker
from checker_deal import cards_dealt
from mode_games import CLASSIC, COMPILED, SHORES, any_game
from tables import rules_with, table

import warroom
from warroom import Capital, Game


def properties(thing):
    names = [name for name in dir(thing) if not name.startswith("_") and name != "random"]
    return {name: value for name in names if not callable(value := getattr(thing, name))}


def all_that_is_shown(game, seat):
    view = game.view(seat)
    things = [view, *view.players, *view.territories, *view.continents]
    return (
        [repr(properties(thing)) for thing in things],
        view.legal_moves(),
        view.random.random(),
        [view.odds(view.territories[0], target, 9, 5) for target in view.territories],
        warroom.load_position(view),
        game.position().seen_by(seat),
        view.sample(1).position(),
        view.sample().position(),
        view.sample(2).run("greedy", turns=3).position(),
    )


@pytest.mark.parametrize("seed", range(20 if COMPILED else 4))
def test_other_missions_change_nothing_that_a_seat_sees(seed):
    game, _ = any_game(seed, missions=True)
    game.run("greedy")
    position = game.at(len(game.history) * (seed % 4) // 4).position()
    seat = seed % len(game.players)
    deals = (position.seen_by(seat).game(seed=n).position().missions for n in range(30))
    other = next(missions for missions in deals if missions != position.missions)
    one, another = position.game(seed=1), replace(position, missions=other).game(seed=1)
    assert one.view(seat).mission == position.missions[seat]
    assert all_that_is_shown(one, seat) == all_that_is_shown(another, seat)


@pytest.mark.parametrize("rules", ["capitals", "capital-conquest,missions"])
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_secret_capitals_stay_so_until_all_are_chosen(rules, seat):
    def choosing(pick):
        game = Game(4, rules=rules, seed=3)
        game.run("greedy", until=lambda _: game.view().phase == "capital")
        game.play(Capital(game.view().mine[pick]))
        game.play(Capital(game.view().mine[0 if seat == 1 else pick]))
        return game

    one, another = choosing(0), choosing(1)
    assert one.position() != another.position()
    assert all_that_is_shown(one, seat) == all_that_is_shown(another, seat)
    chosen = one.position().capitals[0]
    one.run("greedy", until=lambda _: one.turns == 1)
    assert one.view(seat).players[0].capital.number == chosen


def test_capitals_chosen_in_turn_are_shown_at_once():
    game = Game(3, rules=rules_with(capitals="in-turn"), seed=3)
    game.run("greedy", until=lambda event: isinstance(event.move, Capital))
    assert game.view(1).capitals == [game.view(1)[game.history[-1].move.territory]]


@pytest.mark.parametrize(("rules", "cards"), [("missions", 10), ("risiko-game", 14)])
def test_every_mission_is_dealt_as_often(rules, cards):
    trials, rules = 1500, rules_with(rules, territories="claimed")
    hands = [Game(4, rules=rules, seed=seed).view(0).mission for seed in range(trials)]
    for mission, count in Counter(hands).items():
        land_alone = mission.territories == 24 and mission.target is None
        chance = (1 + land_alone * (1 if cards == 10 else 3)) / cards
        assert abs(count - trials * chance) < 4 * (trials * chance) ** 0.5
    assert len(set(hands)) == (9 if cards == 10 else 11)


def test_samples_deal_missions_that_nobody_has_met():
    games = (Game(5, rules="missions", seed=seed) for seed in range(100))
    paused = (g.run("greedy", until=lambda event: event.eliminated is not None) for g in games)
    game = next(g for g in paused if not g.run("greedy", turns=1).over)
    checker, seat = Checker(game.at(0).position(), CLASSIC), game.mover
    for event in game.history:
        checker.follow(event)
    samples = [game.view(seat).sample(seed).position() for seed in range(40)]
    for sample in samples:
        assert sample.missions[seat] == game.position().missions[seat]
        checker.missions = cards_dealt(sample)
        assert not any(map(checker.mission_met, checker.living_from(0)))
    assert len({sample.missions for sample in samples}) > 30


def test_a_small_deck_is_dealt_so_that_nobody_has_already_won():
    """Seat 2 holds East and West, so just one card is left that it could have."""
    map = replace(SHORES, missions=SHORES.missions[:3])
    land = dict.fromkeys(["Ash", "Birch", "Cedar", "Gorse", "Heath", "Ivy"], (2, 1))
    start = table(land | {"Elm": (0, 3)}, rules="missions", map=map).position()
    west, east, six = map.missions
    view = replace(start, missions=(six, east, west)).game().view(0)
    assert {view.sample(seed).position().missions for seed in range(20)} == {(six, east, west)}
