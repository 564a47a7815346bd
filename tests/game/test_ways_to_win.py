"""The model of goals and the test of who is an enemy, against the independent checker."""

from array import array
from copy import copy
from itertools import combinations
from random import Random

import pytest
from checker import Checker
from mode_games import COMPILED, any_game

from warroom.game import goals, pilot
from warroom.game.positions.ways import ways_to_win

SEEDS = range(60 if COMPILED else 12)


def moments(seed, **fixed):
    """The game and its checker at some moves after set-up, and at the end."""
    game, map = any_game(seed, **fixed)
    checker, rng = Checker(game.position(), map), Random(seed)

    def stop(event):
        checker.follow(event)
        return checker.turn and rng.random() < 0.05

    while not game.over:
        game.run("greedy", until=stop)
        yield game, checker


def has_won(checker, seat, kinds):
    if kinds == (goals.HOLD_SHARE,):
        percent = checker.rules.win_percent
        return percent < 100 and 100 * len(checker.held(seat)) >= percent * len(checker.land)
    if kinds == (goals.HOLD_CAPITALS,):
        return checker.rules.capitals != "none" and checker.capitals_met(seat)
    return bool(checker.missions) and checker.mission_met(seat)


def with_land(checker, seat, land, armies):
    """The checker's game, had the seat also taken these territories."""
    after = copy(checker)
    after.owner, after.armies = list(checker.owner), list(checker.armies)
    for t in land:
        after.owner[t], after.armies[t] = seat, max(armies, checker.armies[t])
    gone = {other for other in checker.seats if not after.held(other)} - checker.out
    after.out, after.killer = checker.out | gone, checker.killer | dict.fromkeys(gone, seat)
    return after


def alone(checker, seat, kind):
    """The checker, with the seat's mission cut down to the part that is this way."""
    cut = copy(checker)
    if kind in goals.MISSION_WAYS:
        target, land, named, in_all = checker.missions[seat]
        parts = {
            goals.DESTROY_TARGET: (target, None, frozenset(), 0),
            goals.HOLD_TERRITORIES: (target if target not in checker.out else None, land, named, 0),
            goals.HOLD_CONTINENTS: (None, None, named, in_all),
        }
        cut.missions = {seat: parts[kind]}
    return cut


def land_of(checker, kind, place):
    if kind == goals.HOLD_CONTINENTS:
        return checker.continents[place][2]
    return checker.held(place) if kind == goals.DESTROY_TARGET else [place]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_goal_needs_nothing_just_when_the_checker_calls_it_met(seed):
    for game, checker in moments(seed):
        for seat in checker.living_from(0):
            ways = ways_to_win(game.position(), seat)
            for kinds in ((goals.HOLD_SHARE,), (goals.HOLD_CAPITALS,), goals.MISSION_WAYS):
                met = any(kind in ways and not ways[kind].lacking for kind in kinds)
                assert met == has_won(checker, seat, kinds)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_lacking_is_the_fewest_places_that_win(seed):
    for game, checker in moments(seed, missions=True):
        seat = checker.living_from(checker.mover)[0]
        for kind, way in ways_to_win(game.position(), seat).items():
            cut = alone(checker, seat, kind)
            if kind in (goals.HOLD_SHARE, goals.HOLD_TERRITORIES):  # any will do, so try one order
                held = [t for t in checker.held(seat) if checker.armies[t] >= way.armies_each]
                rest = [t for t in checker.land if t not in held]
                choices = [rest[:count] for count in range(len(rest) + 1)]
            else:
                sizes = range(len(way.places) + 1)
                choices = [some for count in sizes for some in combinations(way.places, count)]
            for choice in choices:
                land = [t for place in choice for t in land_of(checker, kind, place)]
                if has_won(with_land(cut, seat, land, way.armies_each), seat, (kind,)):
                    assert way.lacking == len(choice)
                    break
            else:
                assert way.lacking > len(choices[-1])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_territories_wanted_on_an_imagined_board_win_at_the_least_price(seed):
    rng = Random(seed)
    for game, checker in moments(seed, missions=True, capitals="in-turn"):
        seat = checker.living_from(checker.mover)[0]
        state = pilot.sampled_state(game.view(seat))
        imagined = with_land(checker, seat, rng.sample(checker.land, 2), 1)
        owner = array("i", [len(checker.seats) if o is None else o for o in imagined.owner])
        needs, ways = pilot.new_needs(state.board), ways_to_win(game.position(), seat)
        for kind in (goals.HOLD_CAPITALS, goals.DESTROY_TARGET, goals.HOLD_CONTINENTS):
            assert needs.find(state.goals, seat, kind, state.playing) == (kind in ways)
            if kind not in ways:
                continue
            for place in range(len(needs.price)):
                needs.price[place] = rng.random()
            chosen = list(needs.chosen[: needs.choose(owner)])
            wanted = [t for t, mark in enumerate(needs.wanted) if mark]
            cut = alone(imagined, seat, kind)
            assert has_won(with_land(cut, seat, wanted, 1), seat, (kind,))
            assert all(imagined.owner[t] != seat for t in wanted)
            if kind == goals.HOLD_CONTINENTS:
                way = ways[kind]
                prices = [
                    sum(needs.price[place] for place in some)
                    for some in combinations(way.places, way.quota)
                    if set(way.required) <= set(some)
                ]
                assert sum(needs.price[place] for place in chosen) == pytest.approx(min(prices))


@pytest.mark.parametrize("seed", range(8))
def test_the_compiled_and_the_plain_test_of_an_enemy_agree(seed):
    for game, _ in moments(seed):
        sides = game.position()._sides
        for t in game.view(0).territories:
            if t.owner is not None:
                assert t.enemies == [n for n in t.neighbours if sides.is_enemy(t.owner, n.owner)]
