"""Under rules with claims, the seed must vary the opening, or a tournament measures one board."""

from collections import Counter

import pytest

import warroom
from warroom import Bot, Claim, Game, Place
from warroom.bots.starter import starter_source

NAMES = [entry.name for entry in warroom.list_bots().bots]


def opening(game):
    """Who claimed what, and who then placed how many armies where, in whatever order."""
    claims, armies = set(), Counter()
    for event in game.history:
        if isinstance(event.move, Claim):
            claims.add((event.player, event.move.territory))
        elif isinstance(event.move, Place) and not event.turn:
            armies[event.player, event.move.territory] += event.move.armies
    return frozenset(claims), frozenset(armies.items())


def starter():
    names = {}
    exec(starter_source(), names)
    return names["Starter"]


@pytest.mark.parametrize("bot", [*NAMES, Bot, starter()])
def test_claims_and_placing_vary_with_the_seed(bot):
    openings = [opening(Game(4, seed=seed).run(bot, turns=1)) for seed in range(20)]
    claims, placings = map(set, zip(*openings, strict=True))
    assert len(claims) >= 16
    assert len(placings) >= 10


@pytest.mark.parametrize("bot", [name for name in NAMES if name != "random"])
def test_a_game_resumed_during_set_up_opens_as_it_would_have(bot, tmp_path):
    whole = Game(4, seed=3).run(bot, turns=1)
    for moves in (5, 43):
        whole.at(moves).save(tmp_path / f"{moves}.jsonl")
        resumed = Game.load(tmp_path / f"{moves}.jsonl").run(bot, turns=1)
        assert opening(resumed) == opening(whole)


def test_capitals_vary_with_the_seed():
    games = [Game(4, rules="capitals", seed=seed).run(Bot, turns=1) for seed in range(20)]
    assert len({tuple(t.name for t in game.view().capitals) for game in games}) >= 10


def test_the_claims_draw_on_neither_the_dice_nor_the_cards():
    played = Game(4, seed=7).run(Bot, turns=8)
    typed = Game(4, seed=7)
    for event in played.history:
        typed.play(event.move)
    assert list(typed.history) == list(played.history)


def test_no_seat_of_four_greedy_is_doomed_or_blessed():
    result = warroom.tournament(["greedy"] * 4, games=800, seed=1)
    assert all(0.15 < seat.share < 0.35 for seat in result.seats)


class InOrder(Bot):
    """Claims as `greedy` does, but with no chance: always the first of the best."""

    def claim(self, view):
        def merit(t):
            free = sum(not other.armies for other in t.continent)
            return 2 * t.continent.share(view.me) + (free + 1) / len(t.continent)

        return max(view.unclaimed, key=merit)


def test_varied_claims_beat_fixed_ones():
    result = warroom.tournament(["greedy", *[InOrder] * 3], games=200, seed=1, hang_limit=None)
    assert result.players[0].low > 0.25
