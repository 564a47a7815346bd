"""What the fog may hide. All advice in fog is a mean over these fills."""

from dataclasses import replace
from functools import lru_cache

from warroom.game.position import Position
from warroom.rules.values import Rules
from warroom.show.words import counted


def unseen(position: Position) -> frozenset[int]:
    """The territories whose owner or armies are only a guess."""
    return frozenset((*position.hidden_armies, *position.hidden_owners))


def known_to(position: Position, seat: int | None) -> Position:
    """What advice for the seat may use. A position with fog on it is somebody's sight already."""
    if not unseen(position) or seat is not None:
        return position.seen_by(seat)
    secrets = in_clear(position).seen_by(None)
    return replace(position, hands=secrets.hands, missions=secrets.missions)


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
    rules = _without_fog(position.rules)
    return replace(position, rules=rules, hidden_armies=(), hidden_owners=(), last_seen=())


def filled(position: Position, seed: int) -> Position:
    """One board that the fog may hide, in the clear. Cards and missions stay as they are known."""
    drawn, hidden = position.game(seed=seed).position(), unseen(position)
    land = [drawn if t in hidden else position for t in range(len(position.owners))]
    return replace(
        in_clear(position),
        owners=tuple([board.owners[t] for t, board in enumerate(land)]),
        armies=tuple([board.armies[t] for t, board in enumerate(land)]),
    )
