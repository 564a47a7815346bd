"""What the rivals may do before a player's next turn, as the trials found it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from warroom.judge.look_ahead import Trial

_LEAST_CHANCE, _MOST_LISTED = 0.15, 5
_USUAL_WAY = 2 / 3
"""A win is put down to one territory if that decided so large a part of those wins."""
_GRAVITY = ("win", "eliminate", "break")


class RivalThreat(NamedTuple):
    """Something grave that a rival may do before your next turn."""

    player: str
    """The rival's name."""
    kind: str
    """`"win"`, `"eliminate"`, or `"break"` for a continent of yours."""
    target: str | None
    """The player put out, or the continent. For a win, the capital that decides it, if one does."""
    chance: float
    """The part of the trials in which it happened."""
    text: str
    """The threat in a sentence."""

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


ThreatKey = tuple[int, str, int | str | None]
"""The rival's seat, the kind, and the seat or continent that it falls on."""


def threat_chances(trials: Sequence[Trial]) -> dict[ThreatKey, float]:
    counts = Counter[ThreatKey](
        (seat, kind, None if kind == "win" else target)
        for trial in trials
        for seat, kind, target in trial.blows
    )
    return {key: count / len(trials) for key, count in counts.items()}


def as_rivals(names: Sequence[str]) -> list[str]:
    """The names for a sentence that speaks to another player, where a pronoun would mislead."""
    return [f"“{name}”" if name.casefold() in ("you", "me", "i") else name for name in names]


def deed(key: ThreatKey, names: Sequence[str], viewer: int) -> str:
    """A threat without its chance, such as `Cy wins next turn`."""
    seat, kind, target = key
    names = as_rivals(names)
    if kind == "win":
        return f"{names[seat]} wins next turn"
    if isinstance(target, int):
        return f"{names[seat]} eliminates {'you' if target == viewer else names[target]} next turn"
    return f"{names[seat]} breaks {target} next turn"


def how_often(chance: float) -> str:
    """Some dozens of trials cannot show that anything is certain."""
    return "nearly always" if chance > 0.99 else f"{chance:.0%} of the time"


def threats_in(
    trials: Sequence[Trial], names: Sequence[str], viewer: int
) -> tuple[RivalThreat, ...]:
    """The gravest first."""
    threats = []
    for key, chance in threat_chances(trials).items():
        seat, kind, target = key
        if chance < _LEAST_CHANCE:
            continue
        way = _usual_way(trials, seat) if kind == "win" else None
        text = f"{deed(key, names, viewer)} {how_often(chance)}"
        text += f", by taking {way}." if way else "."
        named = names[target] if isinstance(target, int) else target or way
        threats.append(RivalThreat(names[seat], kind, named, chance, text))
    threats.sort(key=lambda threat: (_GRAVITY.index(threat.kind), -threat.chance))
    return tuple(threats[:_MOST_LISTED])


def _usual_way(trials: Sequence[Trial], winner: int) -> str | None:
    wins = [blow for trial in trials for blow in trial.blows if blow[:2] == (winner, "win")]
    way, count = Counter(blow.target for blow in wins).most_common(1)[0]
    return way if isinstance(way, str) and count >= _USUAL_WAY * len(wins) else None
