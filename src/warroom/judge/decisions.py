"""What each decision of a turn seems to cost, and what the dice then added, by the quick search.

A decision's worth is the chance after it, over all the dice that it could have met, less the
chance with the best play instead. The dice that it did meet count only as luck. These figures are
the network's, so they say where to look, and `verdicts` then plays the suspects out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from warroom.bots.base import Bot
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import (
    Attack,
    Correct,
    Defend,
    EndTurn,
    Forfeit,
    Fortify,
    Move,
    Occupy,
    Pass,
    Place,
    Trade,
)
from warroom.game.view import View
from warroom.judge.estimator import knows_hand
from warroom.judge.prospects import Prospector
from warroom.judge.samples import best_guess
from warroom.pace import spend
from warroom.show.words import counted

_BATTLES, _ROLLS, _LEAST_BATTLES, _STRATA = 48, 36, 24, 3
_BATTLE_WORK = 2_000
"""For each territory."""
_DEALS = 50
_SEEDS_A_TURN = 100
_KINDS = {Trade: Place, Pass: Place, EndTurn: Fortify, Defend: Attack}


class Decision(NamedTuple):
    """One battle or move-in, a run of trades and placings, or the moves that end the turn."""

    start: int
    """The moves of the game before it."""
    end: int
    """The moves of the game after it."""
    move: Move
    """Its last move. Single rolls at one territory are one attack."""
    cost: float
    suspicion: float
    """The cost, if the planner could make an elimination surer."""
    luck: float


def stretches(first: int, events: Sequence[Event]) -> list[tuple[int, list[Event]]]:
    """The parts of a turn that can be judged, each with the number of moves before it.

    A correction is no decision, and no plan leads across one. It may stand for any moves, so
    beside it a bare trade or end of the turn says nothing of what the player chose.
    """
    if not any(isinstance(event.move, Correct) for event in events):
        return [(first, list(events))]
    found = []
    for _, group in groupby(events, lambda event: isinstance(event.move, Correct)):
        part = list(group)
        if any(isinstance(event.move, Place | Attack | Occupy | Fortify) for event in part):
            found.append((first, part))
        first += len(part)
    return found


def unjudged_note(turns: int) -> list[str]:
    """A sentence, if so many turns have no `stretches`."""
    if not turns:
        return []
    return [f"Not judged: {counted(turns, 'turn')} entered only as corrections, without the moves."]


def view_at(game: Game, moves: int, seat: int) -> View:
    """With real dice a hand may not be known. It is then taken to hold no set, if it can."""
    view = game.at(moves).view(seat)
    if knows_hand(view):
        return view
    samples = (view.sample(seed).view(seat) for seed in range(_DEALS))
    return next((own for own in samples if not own.best_set), view.sample(0).view(seat))


def _same_battle(event: Event, before: Event) -> bool:
    single = isinstance(event.move, Attack) and event.move.once
    return single and event.battle == before.battle


def _spans(events: Sequence[Event]) -> Iterator[tuple[int, int, int]]:
    """For each decision, the events before it, before its last choice, and after it."""
    starts: list[int] = []
    kinds = [_KINDS.get(type(event.move), type(event.move)) for event in events]
    for n, event in enumerate(events):
        new_battle = n and isinstance(event.move, Attack) and not _same_battle(event, events[n - 1])
        if not n or kinds[n] is not kinds[n - 1] or new_battle:
            starts.append(n)
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        last = start if kinds[start] is Attack else end - 1
        if not isinstance(events[last].move, Forfeit | Defend):
            yield start, last, end


def _as_one_attack(events: Sequence[Event], view: View) -> Move:
    """Single rolls count as an attack that goes on for as long as the player did."""
    attack, rolls = events[0].move, [roll for event in events for roll in event.rolls]
    attacks = sum(isinstance(event.move, Attack) for event in events)
    if not isinstance(attack, Attack) or attacks == 1:
        return attack
    last_with = view[attack.source].armies - sum(roll.attacker_loses for roll in rolls[:-1])
    return replace(attack, stop_at=last_with - 1, dice=rolls[0].attack_dice, once=False)


def _battle_ends(view: View, move: Attack, seeds: range, strata: float) -> list[tuple[float, View]]:
    """A few ends that stand for all that the attack may have, each with its chance."""
    ends = []
    for seed in seeds:
        spend(_BATTLE_WORK * len(view.territories))
        game = view.sample(seed)
        game.play(move)
        own = game.view(view.me)
        while own.phase == "defend":
            game.play(Defend(Bot().defend(game.view())))
        source, target = own[move.source], own[move.target]
        taken = target.owner == view.me
        ends.append((taken, source.armies + (target.armies if taken else -target.armies), own))
    ends.sort(key=lambda end: end[:2])
    views, chances = {end[:2]: end[2] for end in ends}, defaultdict[tuple[bool, int], float](float)
    for (taken, _), stratum in groupby(
        enumerate(ends), lambda end: (end[1][0], int(end[0] * strata / len(ends)))
    ):
        leads = [lead for _, (_, lead, _) in stratum]
        # The two ends on either side of the mean share the stratum, so as to keep that mean.
        mean = fmean(leads)
        low, high = max(n for n in leads if n <= mean), min(n for n in leads if n >= mean)
        upper = (mean - low) / (high - low or 1)
        chances[taken, low] += (1 - upper) * len(leads) / len(ends)
        chances[taken, high] += upper * len(leads) / len(ends)
    return [(chance, views[end]) for end, chance in chances.items()]


def screened(
    game: Game, first: int, events: Sequence[Event], seat: int, effort: float
) -> Iterator[Decision]:
    """The decisions among the `events` of a seat's turn, which came after `first` moves."""
    seen = cache(lambda moves: best_guess(view_at(game, moves, seat)))
    prospector = Prospector(seen(first), min(effort, 1))
    prospect = cache(lambda moves: prospector.prospect(seen(moves)))
    # In fog, the number of moves that the rivals have made is itself hidden.
    first_seed = events[0].turn * _SEEDS_A_TURN if game.rules.game.has_fog else first
    for start, last, end in _spans(events):
        before, view = game.at(first + start), seen(first + last)
        if before.mover != seat or before.player != seat:
            continue
        if game.at(first + end).public_view().phase == "defend":
            continue
        best, luck, move = prospect(first + start), 0.0, events[last].move
        if isinstance(move, Attack):
            move = _as_one_attack(events[start:end], view)
            assert isinstance(move, Attack)
            count = max(round(effort * (_ROLLS if move.once else _BATTLES)), _LEAST_BATTLES)
            seeds = range((first_seed + start) * count, (first_seed + start + 1) * count)
            ends = _battle_ends(view, move, seeds, _STRATA * sqrt(max(effort, 0.25)))
            weighed = [[chance * value for value in prospector.prospect(e)] for chance, e in ends]
            win, hoped = map(fsum, zip(*weighed, strict=True))
            luck = prospect(first + end).win - win
        elif isinstance(move, Fortify | EndTurn):
            closing = move if isinstance(move, Fortify) else None
            win = hoped = prospector.estimator.stopping(view, closing)[seat]
        else:
            win, hoped = prospect(first + end)
        cost = best.win - win
        yield Decision(first + start, first + end, move, cost, max(cost, best.hoped - hoped), luck)
