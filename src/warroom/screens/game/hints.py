"""What the best bot would do. It plays on sampled games, and so sees nothing that is hidden."""

import time
from collections import Counter
from typing import Any

from warroom.bots import catalogue
from warroom.bots.base import Bot
from warroom.errors import InputError
from warroom.game import moves
from warroom.game.history import Event
from warroom.game.view import View
from warroom.match import cover
from warroom.match.match import Match
from warroom.screens.arrows import arrow
from warroom.screens.game.choices import fortify_moves_left, has_slider
from warroom.screens.notation import move_data
from warroom.show.words import armies, counted, listed

_TRIES = 3
"""The turn shown is the middle one of so many, so that it is neither lucky nor unlucky."""
_SECONDS = 3.0
"""For all the tries together, so that a slow machine finishes one where it would cut each short."""
_MOST_NAMED = 5


def adviser() -> type[Bot]:
    return catalogue.built_in("marshal")


def _imagined(view: View, seed: int, deadline: float) -> list[Event]:
    """The rest of the turn, as far as any elimination: the cards that it brings are not known."""
    one_move, game = not view.turn or view.phase == "defend", view.sample(seed)

    def enough(event: Event) -> bool:
        ended = game.turns != view.turn or event.eliminated is not None
        return one_move or ended or time.monotonic() > deadline

    game.run([adviser() if p.seat == view.me else Bot for p in view.players], until=enough)
    return list(game.history)


def _in_words(move: moves.Move, view: View) -> str:
    match move:
        case moves.Capital(territory):
            return f"Make {territory} your capital."
        case moves.Pass() if not view.reserve:
            return "Keep your cards."
        case moves.Attack(source, target, stop_at, None, False) if has_slider(view):
            return f"Blitz {target} from {source} with {armies(view[source].armies - stop_at)}."
        case moves.Claim(territory):
            return f"Claim {territory}."
        case moves.Trade():
            return "Trade a set."
        case moves.Place(territory, count):
            return f"Place {armies(count or 0)} on {territory}."
        case moves.Attack(source, target, stop_at, dice, once):
            limit = f", while you have more than {stop_at:,} there" * (stop_at > 1)
            how = " with one roll" if once else limit
            few = f", with {counted(dice, 'die', 'dice')}" if dice else ""
            return f"Attack {target} from {source}{how}{few}."
        case moves.Defend(dice):
            return f"Defend with {counted(dice, 'die', 'dice')}."
        case moves.Occupy(count):
            return f"Move in {armies(count)}."
        case moves.Fortify(source, target, count):
            ends = ", which ends the turn" * (fortify_moves_left(view, view.position()) == 1)
            return f"Move {armies(count or 0)} from {source} to {target}{ends}."
    return "End the turn."


def _intent(events: list[Event], names: tuple[str, ...]) -> str:
    first = events[0].move
    taken = [event.took for event in events if event.took]
    if isinstance(first, moves.Attack) and first.target in taken:
        taken.remove(str(first.target))
    if len(taken) > _MOST_NAMED:
        taken[_MOST_NAMED - 1 :] = [f"{len(taken) - _MOST_NAMED + 1} more"]
    aims = [f"take {listed(taken)}"] if taken else []
    if events[-1].eliminated is not None:
        aims.append(f"eliminate {names[events[-1].eliminated]}")
    if aims:
        return f" Then, if the dice allow, {', and '.join(aims)}."
    quiet = not any(isinstance(event.move, moves.Attack) for event in events)
    ends = isinstance(events[-1].move, moves.Fortify | moves.EndTurn)
    more = bool(events[1:]) and not isinstance(first, moves.Fortify)
    return " Then end the turn, with no more attacks." if quiet and ends and more else ""


def hint(match: Match, show: int | None = None) -> dict[str, Any]:
    match.expect_person()
    game = match.game
    # Every move of a turn serves the mission, so a hint that left it out would mislead.
    if game.rules.game.missions and game.player == game.mover and cover.is_covered(match, show):
        raise cover.CoveredError("A hint would tell of your mission. Show it first.")
    cover.expect_cards_shown(match, show, "A hint")
    view = cover.known_view(match, show)
    tries: list[list[Event]] = []
    deadline = time.monotonic() + _SECONDS
    for n in range(_TRIES if view.turn else 1):
        events = _imagined(view, _TRIES * match.version + n, deadline)
        if time.monotonic() > deadline:
            tries = tries or [events]
            break
        tries.append(events)
    events = sorted(tries, key=lambda events: sum(bool(e.took) for e in events))[len(tries) // 2]
    first = events[0].move
    if isinstance(first, moves.Forfeit):
        raise InputError("There is no hint for this position.")
    ways: dict[tuple[moves.Where, moves.Where], str] = {
        event.battle: "plan" for event in events if event.took and event.battle
    }
    if isinstance(first, moves.Attack | moves.Fortify):
        ways[first.source, first.target] = "attack" if isinstance(first, moves.Attack) else "move"
    placed: Counter[int] = Counter()
    for event in events:
        if isinstance(event.move, moves.Place | moves.Claim):
            placed[view[event.move.territory].number] += getattr(event.move, "armies", 1)
    return {
        "text": _in_words(first, game.view()) + _intent(events, game.players),
        "move": move_data(events[0], view),
        "arrows": [arrow(game.map, way, kind) for way, kind in ways.items()],
        "labels": {t: f"+{count:,}" for t, count in placed.items()},
    }
