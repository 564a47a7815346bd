"""What is learned of the players from a game's events."""

import pytest

import warroom
from warroom.evaluate.habits import Habits


class Idler(warroom.Bot):
    def attack(self, view):
        return None


class Raider(warroom.Bot):
    def place(self, view):
        return max(view.fronts, key=lambda t: t.armies)

    def attack(self, view):
        return None if view.conquered else super().attack(view)


def watched(view):
    habits = Habits(len(view.players))
    habits.watch(view)
    return habits


def played(turns, rules="classic"):
    return warroom.Game(3, rules=rules, seed=4).run([Idler, Raider, "greedy"], turns=turns)


def test_it_tells_an_idler_from_a_raider_and_a_conqueror():
    game = played(9)
    idler, raider, greedy = map(watched(game.view(0)).of, range(3))
    conquests = [event for event in game.history if event.took and event.player == 2]
    assert (idler["seen"], idler["active"], idler["spends"]) == (0.5, 0, 0)
    assert raider["raids"] == raider["active"] == raider["pace"] > 0
    assert raider["masses"] == 1
    assert greedy["pace"] == len(conquests) / 3 > 1


@pytest.mark.parametrize("rules", ["classic", "fog", "capitals"])
def test_watching_move_by_move_and_through_undoing_gives_what_one_look_does(rules):
    game = played(2, rules)
    view, habits = game.view(1), Habits(3)
    for step in range(60):
        game.run("greedy" if step % 2 else "random", until=lambda _: True)
        habits.watch(view)
        if step % 25 == 24:
            for _ in range(20):
                game.undo()
            game.run("greedy", turns=3)
            habits.watch(view)
        assert habits.features == watched(view).features
    assert any(habits.features)


def test_frozen_habits_watch_no_further():
    game = played(4)
    habits = watched(game.view(0))
    frozen, before = habits.frozen(), list(habits.features)
    view = game.run("greedy", turns=4).view(0)
    frozen.watch(view)
    habits.watch(view)
    assert list(frozen.features) == before != list(habits.features)
