"""What the fog may hide. All advice in fog is a mean over these fills."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from warroom.errors import InputError
from warroom.formats.fogged import as_seen_by, could_have_seen
from warroom.game.position import Position
from warroom.game.positions.checks import FOG
from warroom.game.view import View
from warroom.rules.values import Rules
from warroom.show.words import counted


def unseen(position: Position) -> frozenset[int]:
    """The territories whose owner or armies are only a guess."""
    return frozenset(position.hidden_armies)


def own_seat(source: object, position: Position) -> int | None:
    """The seat whose view the `source` is, or whose sight a position with fog on it has."""
    if isinstance(source, View):
        seat: int | None = source.me
        return seat
    return position.viewer


def known_to(position: Position, seat: int | None) -> Position:
    """What advice for the seat may use.

    One side's guesses are no sight of another's, and advice would take them for the truth.
    """
    if not unseen(position) or seat is None or seat == position.viewer:
        return position.seen_by(seat)
    if not any(position.last_seen) and seat in could_have_seen(position):
        out = set(range(len(position.players))).difference(position.owners)
        return as_seen_by(position, seat, out).seen_by(seat)
    if position._viewer >= 0 and not position._sides.is_enemy(seat, position._viewer):
        return replace(position, viewer=seat).seen_by(seat)
    whose = "a spectator" if position._viewer < 0 else position.labels[position._viewer]
    raise InputError(
        f"This position is as {whose} sees it through the fog, so it cannot give advice to "
        f"{position.labels[seat]}. Enter the board as that player sees it.",
        argument="player",
    )


def fog_note(position: Position) -> list[str]:
    """A sentence, if the position has fog on it."""
    if not (hidden := unseen(position)):
        return []
    land = counted(len(hidden), "territory", "territories")
    return [f"Fog hides {land}, so the chances are averages over what may be there."]


@lru_cache(maxsize=16)
def _without_fog(rules: Rules) -> Rules:
    return replace(rules, game=replace(rules.game, fog_owners="all", fog_armies="all"))


def in_clear(position: Position) -> Position:
    """The position under rules without fog, with any guesses taken for the truth."""
    if not position.rules.game.has_fog:
        return position
    nothing: dict[str, Any] = dict.fromkeys((*FOG, "last_seen"), ())
    return replace(position, rules=_without_fog(position.rules), viewer=None, **nothing)


def filled(position: Position, seed: int) -> Position:
    """One board that the fog may hide, in the clear. Cards and missions stay as they are known."""
    drawn, hidden = position.game(seed=seed).position(), unseen(position)
    land = [drawn if t in hidden else position for t in range(len(position.owners))]
    return replace(
        in_clear(position),
        owners=tuple([board.owners[t] for t, board in enumerate(land)]),
        armies=tuple([board.armies[t] for t, board in enumerate(land)]),
        reserves=drawn.reserves if position.phase else position.reserves,
    )
