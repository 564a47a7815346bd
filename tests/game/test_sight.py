"""A spectator's view, and the events as each seat saw them."""

from dataclasses import replace

import pytest
from tables import rules_with
from test_secrets import properties

import warroom
from warroom import Capital, Game
from warroom.game.bulk import BulkGame
from warroom.game.pilot import sampled_state


def all_that_a_spectator_gets(game):
    view = game.public_view()
    things = [view, *view.players, *view.territories]
    sample = view.sample(1).position()
    return [repr(properties(thing)) for thing in things], view.position(), sample


@pytest.mark.parametrize("rules", ["missions", "missions,turborisk", "capitals"])
def test_no_secret_reaches_a_spectator(rules):
    game = Game(4, rules=rules, seed=1).run("greedy", turns=9)
    known = game.public_view().position()
    tables = [known.game(seed=seed).position().game(seed=1) for seed in range(3)]
    assert len({table.position().hands for table in tables}) == 3
    first, *others = map(all_that_a_spectator_gets, tables)
    assert others == [first, first]


def test_a_spectator_has_nothing_of_their_own():
    game = Game(4, rules="missions", seed=1).run("greedy", turns=13)
    view = game.public_view()
    assert (view.me, view.mission, view.best_set, view.to_move, view.reserve) == (
        None,
        None,
        None,
        False,
        0,
    )
    assert view.hand == view.sets == view.mine == view.attacks == view.legal_moves() == []
    assert view.rivals == list(view.players)
    assert warroom.load_position(view) == game.position().seen_by(None)
    assert warroom.win_chances(view) == warroom.win_chances(game)


def test_a_seat_sees_only_its_own_draws():
    game = Game(3, seed=2).run("greedy", turns=20)
    for view in (game.view(0), game.view(2), game.public_view()):
        expected = [e if e.player == view.me else e._replace(drew=None) for e in game.history]
        assert list(view.history) == expected != list(game.history)
        assert (view.history[-1], view.history[5:9]) == (expected[-1], tuple(expected[5:9]))
        assert list(reversed(view.history)) == expected[::-1]
        assert [e.earned_card for e in view.history] == [bool(e.drew) for e in game.history]


def test_a_secret_capital_is_hidden_until_all_are_chosen():
    game = Game(3, rules="capitals", seed=3)
    game.run("greedy", until=lambda event: isinstance(event.move, Capital))
    chosen, place = game.history[-1].move, len(game.history) - 1
    assert game.view(0).history[-1].move == chosen
    assert game.view(1).history[-1].move == game.public_view().history[-1].move == Capital("")
    assert game.run("greedy", turns=1).view(1).history[place].move == chosen


def test_a_failing_bot_tells_no_secret_in_any_form():
    class Blurts(warroom.Bot):
        def attack(self, view):
            raise ValueError(view.mission.text.upper())

    game = Game(3, rules="missions", seed=1).run([Blurts, "greedy", "greedy"], turns=1)
    assert game.view(0).mission.text.upper() in game.view(0).history[-1].move.reason
    assert game.view(1).history[-1].move.reason == "attack() raised"


def test_a_search_gets_the_same_state_whatever_is_hidden():
    position = Game(4, rules="missions", seed=1).run("greedy", turns=9).position()
    other = position.seen_by(1).game(seed=5).position()
    assert (other.hands, other.missions) != (position.hands, position.missions)
    same_deck = [replace(own, discards=()).game(seed=n) for n, own in enumerate([position, other])]
    one, another = (sampled_state(game.view(1)) for game in same_deck)
    assert [one.cards.hand(seat) for seat in range(4)] == [
        another.cards.hand(seat) for seat in range(4)
    ]
    assert [mission is not None for mission in one.goals.missions] == [False, True, False, False]
    assert one.decision_seed() == another.decision_seed()


class Historian(warroom.Bot):
    """Its play depends on every event, so that any difference in them changes the game."""

    def place(self, view):
        told = sum(e.player + e.lost + 2 * e.killed + bool(e.drew) for e in view.history[-40:])
        return view.fronts[(len(view.history) + told) % len(view.fronts)]


@pytest.mark.parametrize("rules", ["classic", "dutch,turborisk", "global-domination,blizzards"])
def test_a_bot_has_the_same_history_in_a_tournament(rules):
    bots = [warroom.load_bot("greedy"), Historian, warroom.load_bot("random"), Historian]
    bulk = BulkGame(4, rules=rules_with(rules, round_limit=8))
    for seed in range(3):
        bulk.play_anew(seed, bots)
        game = Game(4, rules=bulk.rules, seed=seed).run(bots)
        assert bulk.faults == game.faults == ()
        assert (bulk.history, bulk.position()) == (game.history, game.position())


def test_a_sample_keeps_its_history_when_a_bot_asks_in_mid_run():
    view = Game(3, rules="turborisk", seed=1).run("greedy", turns=3).view()
    lazy, eager = view.sample(1), view.sample(1)
    assert not eager.history
    for game in (lazy, eager):
        game.run("greedy", turns=2).run([Historian, "greedy", "greedy"], turns=5)
        game.play(game.view().legal_moves()[0])
    assert lazy.history == eager.history and lazy.position() == eager.position()
