"""A turn plan in a player's words."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from warroom.game.moves import Fortify, Pass, Place, Trade
from warroom.judge.rehearsal import Rehearsal, StepFigures
from warroom.judge.turn_plans import Conquer, MoveIn, PlayOn, TurnPlan, attacks_in, move_in_words
from warroom.plan.asking import some
from warroom.show.words import armies, counted, listed

_MOST_NAMED = 4


class TurnStep(NamedTuple):
    """One step of a turn. A step that the dice have made impossible is left out."""

    kind: str
    """`"trade"`, `"place"`, `"attack"`, `"move in"`, `"fortify"` or `"pass"`; `"play on"` for what
    follows an elimination that brings cards to trade; in set-up, also `"claim"` or `"capital"`.
    An attack includes its move-in."""
    source: str | None
    target: str | None
    armies: int
    """Those traded for, placed or moved; for an attack, those usually on the source by then."""
    move_in: int | None
    """The armies that usually move in after an attack."""
    gain: float
    """Its part in what the whole turn adds to the player's chance, against leaving the board as it
    is. The network's first guess shares that out, so it is rough. A step that only opens the way
    may lose."""
    text: str
    """The step in words."""


def _last_lands(rehearsal: Rehearsal) -> dict[str, int]:
    """For each player that the plan puts out, by the last of their territories to fall."""
    hoped = rehearsal.hoped_for()
    lasts = {hoped.start[name].owner: name for name in rehearsal.targets}
    return {name: seat for seat, name in lasts.items() if seat is not None and seat in hoped.out}


def _attack_text(order: Conquer, earlier: Sequence[Conquer], later: Sequence[Conquer]) -> str:
    source, target = order.attack.source, order.attack.target
    if any(other.attack.target == target for other in earlier):
        text = f"If {target} still stands, attack it from {source}"
    else:
        backed = any(other.attack.target == target for other in later)
        text = f"{'Attack' if backed or order.attack.once else 'Take'} {target} from {source}"
    if order.attack.once:
        text += " with one roll"
    if order.if_taken != "play on":
        text += f", and {move_in_words(order.move_in)}"
    if order.attack.stop_at > 1:
        text += f". Stop if {source} is down to {order.attack.stop_at:,}"
    return f"{text}."


def _texts(rehearsal: Rehearsal, figures: StepFigures, names: Sequence[str]) -> Iterator[str]:
    plan, lasts = rehearsal.plan, _last_lands(rehearsal)
    warned = False
    for place, order in enumerate(plan):
        match order:
            case Trade():
                yield f"Trade a set for {armies(figures.armies[place])}."
            case Place(territory):
                yield f"Place {figures.armies[place]:,} on {territory}."
            case Pass():
                yield "Place nothing more."
            case MoveIn():
                yield f"{move_in_words(order).capitalize()}."
            case Fortify(source, target, count):
                moved = f"{count:,}" if count else "all that can go"
                yield f"Fortify {target} from {source}, with {moved}."
            case PlayOn():
                yield "Trade the captured cards, and play on." if lasts else "Play on."
            case Conquer():
                later = attacks_in(plan[place + 1 :])
                text = _attack_text(order, attacks_in(plan[:place]), later)
                target = str(order.attack.target)
                if target in lasts and all(other.attack.target != target for other in later):
                    text += f" That puts {names[lasts[target]]} out."
                if later and order.if_held == "stop attacking" and not warned:
                    warned, text = True, f"{text} If this or a later attack fails, attack no more."
                yield text


def _kind_and_ends(
    plan: TurnPlan, rehearsal: Rehearsal
) -> Iterator[tuple[str, str | None, str | None]]:
    for order in plan:
        match order:
            case Conquer(attack):
                yield "attack", str(attack.source), str(attack.target)
            case Fortify(source, target):
                yield "fortify", str(source), str(target)
            case Place(territory):
                yield "place", None, str(territory)
            case MoveIn() if battle := rehearsal.start.battle:
                yield "move in", battle[0].name, battle[1].name
            case _:
                yield {Trade: "trade", Pass: "pass"}.get(type(order), "play on"), None, None


def _shared_out(gains: Sequence[float], total: float) -> list[float]:
    """The gains, each changed in proportion to its size, so that they come to the total."""
    sizes = [abs(gain) + 1e-6 for gain in gains]
    more = (total - fsum(gains)) / fsum(sizes) if gains else 0.0
    return [gain + more * size for gain, size in zip(gains, sizes, strict=True)]


def steps(
    rehearsal: Rehearsal, figures: StepFigures, gain: float, names: Sequence[str]
) -> tuple[TurnStep, ...]:
    """`gain` is what the whole turn adds to the mover's chance."""
    rows = zip(
        _kind_and_ends(rehearsal.plan, rehearsal),
        figures.armies,
        figures.move_ins,
        _shared_out(figures.gains, gain),
        _texts(rehearsal, figures, names),
        strict=True,
    )
    return tuple(
        TurnStep(*ends, count, move_in if ends[0] == "attack" else None, part, text)
        for ends, count, move_in, part, text in rows
    )


def _aims(rehearsal: Rehearsal, names: Sequence[str]) -> Iterator[str]:
    """The conquests, by what they bring: players put out, and continents won or broken."""
    hoped = rehearsal.hoped_for()
    start = hoped.start
    taken = [name for name in rehearsal.targets if name in hoped.taken]
    if len(taken) > _MOST_NAMED:
        yield f"take {len(taken)} territories, first {taken[0]} and last {taken[-1]}"
    elif taken:
        yield f"take {listed(taken)}"
    if held := [name for name in rehearsal.targets if name not in hoped.taken and not hoped.won]:
        yield f"attack {some(held)}"
    if hoped.out:
        yield f"eliminate {listed(names[seat] for seat in _last_lands(rehearsal).values())}"
    pairs = zip(start.continents, hoped.view.continents, strict=True)
    changed = [(a, b) for a, b in pairs if a.bonus > 0 and a.owner != b.owner and not hoped.won]
    if whole := [after.name for _, after in changed if after.owner == start.me]:
        yield f"complete {some(whole)}"
    changed = [(a, b) for a, b in changed if rehearsal.shows(a)]
    if broken := [a.name for a, b in changed if b.owner != start.me and a.owner not in hoped.out]:
        yield f"break {some(broken)}"


def summary(rehearsal: Rehearsal, steps: Sequence[TurnStep], names: Sequence[str]) -> str:
    view, hoped = rehearsal.start, rehearsal.hoped_for()
    parts = [f"move {s.armies:,} into {s.target}" for s in steps if s.kind == "move in"]
    first = steps[: next((n for n, s in enumerate(steps) if s.kind == "attack"), len(steps))]
    if sets := sum(step.kind == "trade" for step in first):
        parts.append("trade a set" if sets == 1 else f"trade {counted(sets, 'set')}")
    elif view.may_trade:
        parts.append("keep the set")
    if posts := [f"{s.armies:,} on {s.target}" for s in first if s.kind == "place"]:
        parts.append(f"place {some(posts)}")
    quiet = view.phase != "fortify" and not hoped.plays_on and not hoped.won
    parts += [*_aims(rehearsal, names)] or ["attack nothing"] * quiet
    if posts := [s.target for s in steps if s.kind == "fortify" and s.target]:
        parts.append(f"fortify {some([*dict.fromkeys(posts)])}")
    if hoped.plays_on:
        parts.append("play on with the cards" if hoped.out else "play on")
    text = "; ".join(parts + ["win the game"] * hoped.won) or "end the turn"
    return f"{text[0].upper()}{text[1:]}."
