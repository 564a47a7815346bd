"""What can be drawn on a position's picture: an answer, or moves in any of their forms."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Protocol

from warroom.errors import InputError, LimitError
from warroom.game import move_data, moves, words
from warroom.game.arrows import Overlay, arrows_in_sight, placing_labels
from warroom.game.history import Event
from warroom.game.seen_history import HIDDEN
from warroom.maps.map import Map
from warroom.reading import blaming, quote

MOST_MOVES = 10_000


class Answer(Protocol):
    def _overlay(self, map: Map) -> Overlay: ...


Drawable = Answer | str | Iterable[moves.Move | Event | str | Mapping[str, Any]]


def _read_move(given: object, map: Map) -> moves.AnyMove:
    if isinstance(given, Event):
        return given.move
    if isinstance(given, str):  # neither trades nor moves in are drawn, so any will do
        return words.read_words(given, words.Referents(map, (), (), 1))
    if isinstance(given, Mapping):
        return move_data.read_move(given)
    if not isinstance(given, moves.AnyMove):
        raise InputError(f"A move or an event is needed, not {quote(given)}.")
    return given


def _read_moves(given: object, map: Map) -> list[moves.AnyMove]:
    if isinstance(given, str):
        given = filter(str.strip, given.replace("\n", ";").split(";"))
    if isinstance(given, Event | Mapping | moves.AnyMove):
        given = [given]
    if not isinstance(given, Iterable):
        raise InputError(f"A plan, an analysed turn or moves are needed, not {quote(given)}.")
    listed = list(islice(given, MOST_MOVES + 1))
    if len(listed) > MOST_MOVES:
        raise LimitError(f"The moves to draw are past the limit of {MOST_MOVES:,}.")
    return [_read_move(move, map) for move in listed]


def _of_moves(made: list[moves.AnyMove], map: Map) -> Overlay:
    """Attacks are numbered in order, and all the rolls of one battle make one arrow."""
    battles = [(str(m.source), str(m.target)) for m in made if isinstance(m, moves.Attack)]
    ways = {(a["source"], a["target"]): a for a in arrows_in_sight(map, battles, "plan")}
    arrows = [way | {"label": str(number)} for number, way in enumerate(ways.values(), 1)]
    placed, named = Counter[int](), {}
    for move in made:
        if isinstance(move, moves.Fortify):
            label = "move all" if move.armies is None else f"move {move.armies:,}"
            marches = arrows_in_sight(map, [(move.source, move.target)], "move")
            arrows += [march | {"label": label} for march in marches]
        elif isinstance(move, moves.Place | moves.Claim | moves.Capital):
            if move.territory == HIDDEN:
                continue
            t = map.find(str(move.territory))
            if not isinstance(move, moves.Place):
                named[t] = type(move).__name__.lower()
            elif move.armies is None:
                named[t] = "+all"
            else:
                placed[t] += move.armies
    return Overlay(arrows, placing_labels(placed) | named)


def overlay_of(given: Drawable, map: Map) -> Overlay:
    with blaming(argument="moves"):
        if hasattr(given, "_overlay"):
            overlay: Overlay = given._overlay(map)
            return overlay
        return _of_moves(_read_moves(given, map), map)
