import threading
from functools import partial

import pytest

from warroom import Bot, InputError, compare, play_game, tournament


def timid():
    """Made in a function, so that it travels as a notebook's class does."""

    class Timid(Bot):
        def __init__(self, least):
            self.least, self.turns = least, []

        def attack(self, view):
            assert view.turn >= max(self.turns, default=0), "These notes are from another game."
            self.turns.append(view.turn)
            return next((pair for pair in view.attacks if view.odds(*pair) > self.least), None)

    return Timid


@pytest.mark.parametrize("more", [{"hang_limit": None}, {"jobs": 2}])
def test_instances_and_partials_play_as_subclasses_do(more):
    kind = timid()

    def fixed(least):
        return type("Fixed", (kind,), {"__init__": lambda self: kind.__init__(self, least)})

    instance = kind(0.5)
    result = tournament([instance, partial(kind, least=0.9)], games=8, seed=1, **more)
    wanted = list(tournament([fixed(0.5), fixed(0.9)], games=8, seed=1, **more).each_game())
    assert list(result.each_game()) == wanted
    assert result.names == ("Timid(least=0.5)", "Timid(least=0.9)")
    assert (result.faults, instance.turns) == ((), [])
    instance.least = 2
    assert result.replay(3).turns == wanted[2]["turns"]


def test_single_games_and_comparisons():
    kind = timid()
    assert play_game([kind(2), partial(kind, 0.6)], seed=1).winner == 1
    assert compare(kind(2), partial(kind, 0.6), seed=1).better == "Timid(0.6)"


def test_a_class_given_to_play_game_shares_the_callers_variables():
    seen = []

    class Watches(Bot):
        def fortify(self, view):
            seen.append(view.turn)

    play_game([Watches, "greedy"], seed=1)
    assert seen[0] == 1


def test_refusals():
    kind = timid()
    for bot, said in [
        (partial(kind, lest=1), "cannot be made with those arguments"),
        (partial(print, 1), "not a subclass"),
        (kind(threading.Lock()), r"Give functools.partial\(Timid"),
    ]:
        with pytest.raises(InputError, match=said):
            tournament([bot, "greedy"], games=1)


@pytest.mark.parametrize("limit", ["3", "off"])
def test_what_cannot_be_printed_only_forfeits_and_names_its_turn(cli, write, limit):
    line = f"tournament misfits.py:Mumbles misfits.py:Chokes greedy --games 3 --hang-limit {limit}"
    result = cli.json(line, "--seed", 1)
    assert [player["forfeits"] for player in result["players"]] == [3, 3, 0]
    assert sorted(fault["turn"] for fault in result["faults"]) == [1, 1, 2, 2, 3, 3]
    first = result["faults"][0]
    assert f"(seed {first['seed']}) in turn {first['turn']}:" in cli.text(line, "--seed", 1)
