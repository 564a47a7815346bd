"""The playouts of a turn plan, as one turn in a player's words."""

from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from warroom.game.view import View
from warroom.judge.playouts import Deed, Playout
from warroom.plan.asking import some
from warroom.show.words import armies, counted, listed

_ALIKE = 0.75
"""Two turns are the same idea if they share this part of their conquests."""


class TurnStep(NamedTuple):
    """One step of a turn. Its armies are those of a typical trial in which the turn succeeds."""

    kind: str
    """`"trade"`, `"place"`, `"attack"`, `"move in"` or `"fortify"`; `"play on"` for what follows
    the last elimination; in set-up, also `"claim"` or `"capital"`.
    An attack includes its move-in."""
    source: str | None
    target: str | None
    armies: int
    """Those traded for, placed or moved; for an attack, those on the source as it begins."""
    move_in: int | None
    """The armies that move in after an attack."""
    gain: float
    """What the step adds to the player's win chance on average, against ending the turn before it.
    Trading and placing count against putting the armies on the largest stack. A step that only
    opens the way may lose."""
    text: str
    """The step in words."""


def _attacks(playout: Playout) -> list[Deed]:
    return [deed for deed in playout.deeds if deed.kind == "attack"]


def conquests(playout: Playout) -> frozenset[str | None]:
    return frozenset(deed.target for deed in _attacks(playout) if deed.moved)


def victims(playout: Playout) -> frozenset[int]:
    return frozenset(deed.out for deed in playout.deeds if deed.out is not None)


def _to_last_elimination(playout: Playout) -> Playout:
    """What follows it hangs on the cards captured, and so is no advice."""
    deeds = playout.deeds
    end = max((n + 1 for n, deed in enumerate(deeds) if deed.out is not None), default=len(deeds))
    if not any(deed.kind == "trade" for deed in deeds[end:]):
        return playout
    rest = Deed("play on", None, None, 0, deeds[-1].win)
    return playout._replace(deeds=[*deeds[:end], rest], won=False)


def typical(playouts: Sequence[Playout], seat: int) -> Playout:
    """Of those that went as intended, one with the usual conquests and a middling end."""
    told = [*map(_to_last_elimination, playouts)]
    clean = [p for p in told if {deed.target for deed in _attacks(p)} == conquests(p)]
    intended = [p for p in clean if p.on_course] or clean or told
    usual = median_low([len(conquests(p)) for p in intended])
    alike = [p for p in intended if len(conquests(p)) == usual]
    return sorted(alike, key=lambda p: p.chances[seat])[len(alike) // 2]


def succeeds(playout: Playout, shown: Playout) -> bool:
    """Whether it got what `shown` is after: the game, or players out, or else the conquests."""
    if shown.won or victims(shown):
        return playout.won or (not shown.won and victims(shown) <= victims(playout))
    return conquests(shown) <= conquests(playout)


def same_idea(first: Playout, second: Playout) -> bool:
    if first.won or second.won or victims(first) or victims(second):
        return succeeds(first, second) and succeeds(second, first)
    ours, theirs = conquests(first), conquests(second)
    trades = {any(deed.kind == "trade" for deed in p.deeds) for p in (first, second)}
    return len(trades) == 1 and len(ours & theirs) >= _ALIKE * len(ours | theirs)


def _move_in(deed: Deed) -> str:
    return "all" if deed.left == 1 else f"{deed.moved:,}, leaving {deed.left:,}"


def _text(deed: Deed, names: Sequence[str]) -> str:
    if deed.kind == "trade":
        return f"Trade a set for {armies(deed.armies)}."
    if deed.kind == "play on":
        return "Trade the captured cards, and play on."
    if deed.kind == "place":
        return f"Place {deed.armies:,} on {deed.target}."
    if deed.kind == "fortify":
        return f"Fortify {deed.target} with {deed.armies:,} from {deed.source}."
    if deed.kind == "move in":
        return f"Into {deed.target}, move {_move_in(deed)}."
    battle = f"{deed.target} from {deed.source}, {deed.armies:,} against {deed.defenders:,}"
    if deed.moved is None:
        return f"Attack {battle}."
    out = "" if deed.out is None else f" That puts {names[deed.out]} out."
    return f"Take {battle}; move in {_move_in(deed)}.{out}"


def _gains(shown: Playout, playouts: Sequence[Playout], start: float) -> list[float]:
    """A deed that is not shown counts toward the step before it, so the gains add up."""
    gains = [0.0] * len(shown.deeds)
    keys = [(d.kind, d.target if d.kind == "attack" else None) for d in shown.deeds]
    for playout in playouts if gains else ():
        at, before = -1, start
        for deed in playout.deeds:
            key = deed.kind, deed.target if deed.kind == "attack" else None
            if keys[at + 1 : at + 2] == [("play on", None)] and deed.kind != "attack":
                at += 1
            elif (key in keys[at + 1 :] and deed.kind != "trade") or keys[at + 1 : at + 2] == [key]:
                at = keys.index(key, at + 1)
            gains[max(at, 0)] += (deed.win - before) / len(playouts)
            before = deed.win
    return gains


def steps(
    shown: Playout, playouts: Sequence[Playout], start: float, names: Sequence[str]
) -> tuple[TurnStep, ...]:
    """`start` is the mover's chance if the turn ended at once."""
    return tuple(
        TurnStep(*deed[:4], deed.moved if deed.kind == "attack" else None, gain, _text(deed, names))
        for deed, gain in zip(shown.deeds, _gains(shown, playouts, start), strict=True)
    )


def _aims(shown: Playout, view: View, names: Sequence[str]) -> Iterator[str]:
    """The conquests, by what they bring: players put out, and continents won or broken."""
    taken = [view[deed.target] for deed in _attacks(shown) if deed.moved and deed.target]
    out = [deed.out for deed in shown.deeds if deed.out is not None]
    paying = [c for c in view.continents if c.bonus > 0 and any(t in taken for t in c)]
    whole = [c for c in paying if all(t in taken for t in c.missing(view.me))]
    broken = [c for c in paying if c not in whole and c.owner not in (None, *out)]
    if len(taken) > 4:
        yield f"take {len(taken)} territories, first {taken[0].name} and last {taken[-1].name}"
    elif taken:
        yield f"take {listed(t.name for t in taken)}"
    if held := [d.target for d in _attacks(shown) if d.target and view[d.target] not in taken]:
        yield f"attack {some([*dict.fromkeys(held)])}"
    if out:
        yield f"eliminate {listed(names[seat] for seat in out)}"
    if whole and not shown.won:
        yield f"complete {some([c.name for c in whole])}"
    if broken and not shown.won:
        yield f"break {some([c.name for c in broken])}"


def summary(shown: Playout, view: View, names: Sequence[str]) -> str:
    deeds = shown.deeds
    parts = [f"move {d.armies:,} into {d.target}" for d in deeds if d.kind == "move in"]
    first = deeds[: next((n for n, d in enumerate(deeds) if d.kind == "attack"), len(deeds))]
    if sets := sum(deed.kind == "trade" for deed in first):
        parts.append("trade a set" if sets == 1 else f"trade {counted(sets, 'set')}")
    elif view.may_trade:
        parts.append("keep the set")
    if posts := [f"{d.armies:,} on {d.target}" for d in first if d.kind == "place"]:
        parts.append(f"place {some(posts)}")
    parts += [*_aims(shown, view, names)] or ["attack nothing"] * (view.phase != "fortify")
    if posts := [d.target for d in deeds if d.kind == "fortify" and d.target]:
        parts.append(f"fortify {some([*dict.fromkeys(posts)])}")
    parts += ["play on with the cards" for deed in deeds if deed.kind == "play on"]
    text = "; ".join(parts + ["win the game"] * shown.won) or "end the turn"
    return f"{text[0].upper()}{text[1:]}."
