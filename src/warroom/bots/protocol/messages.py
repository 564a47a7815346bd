# cython: boundscheck=True, wraparound=True, cdivision=False
"""What a bot in another process is told, and how its answer is read. See docs/protocol.md.

A message is mostly what earlier ones were, so each is joined from pieces of JSON that are kept.
The pieces are keyed by all that they say, and so tell nothing of the games that made them.
"""

import json
from functools import lru_cache
from typing import Any

from warroom.bots.protocol.prose import Prose
from warroom.errors import InputError
from warroom.game import moves
from warroom.game.history import Event
from warroom.game.legal import Legal, Row, row_data
from warroom.game.move_data import event_data, read_move
from warroom.game.phases import Outcome
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.game.referents import referents_of
from warroom.game.view import View
from warroom.game.words import read_words
from warroom.maps.map import KINDS, Card, Map
from warroom.maps.stored import as_bots_data
from warroom.reading import quote
from warroom.rules.document import stored_rules
from warroom.rules.values import Rules

PROTOCOL = 1

_KEPT = 1 << 14
_ANSWERS = (
    'Answer with a move object, a move in words in double quotes such as "end turn", or null.'
)
_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_MOST_ROLLS_KEPT = 3
_events: dict[tuple[Any, ...], tuple[moves.Move, str]] = {}
"""Each entry holds its move, so that no other object can come to have that identity."""


class Conversation:
    """The messages to one seat in one game. Each is a whole line of ASCII."""

    def __init__(self) -> None:
        self._told = 0
        self._news: tuple[Event, ...] = ()
        self._last: Position | None = None
        self._position = _PositionWriter()
        self._prose: Prose | None = None

    def start(self, view: View) -> bytes:
        players = _json([player.name for player in view.players])
        return (
            f'{{"ask":"start","protocol":{PROTOCOL},"seat":{view.me},"players":{players},'
            f"{_table_json(view.rules, view.map)}}}\n"
        ).encode()

    def move(self, view: View, error: str | None = None) -> bytes:
        """`error` says why the last answer was refused."""
        history, position, legal = view.history, view.position(), Legal(view)
        events = tuple(history[self._told :])
        self._told = len(history)
        if error is None or events:  # a model that is asked again may have kept no memory
            self._news = events
        if self._prose is None:
            self._prose = Prose(position, view.me)
        changed, self._last = _changed_land(self._last, position), position
        self._prose.update(position, changed)
        text = self._prose.escaped(view, position, self._news, legal, error)
        refusal = "" if error is None else f',"error":{_json(str(error))}'
        return (
            f'{{"ask":"move","position":{self._position.write(position, changed)},'
            f'"events":[{",".join([_event_json(event) for event in events])}],'
            f'"legal":[{",".join(map(_row_json, legal.rows))}],"text":"{text}"{refusal}}}\n'
        ).encode()

    def end(self, outcome: Outcome | None) -> bytes:
        """The outcome is None for a game that was stopped."""
        return f"{_json({'ask': 'end', 'outcome': outcome and outcome._asdict()})}\n".encode()


def _changed_land(old: Position | None, position: Position) -> list[int]:
    """The numbers of the territories whose owners, armies, modifiers or fog may differ."""
    owners, armies = position.owners, position.armies
    if old is None or position.last_seen or _differs(position.modifiers, old.modifiers):
        return list(range(len(owners)))
    old_owners, old_armies = old.owners, old.armies
    changed = []
    for t in range(len(owners)):
        if _differs(armies[t], old_armies[t]) or _differs(owners[t], old_owners[t]):
            changed.append(t)
    return changed


def _differs(value: object, old: object) -> bool:
    """Most values are the very same object, and that is much the quicker test."""
    return value is not old and value != old


class _PositionWriter:
    """Gives the JSON of `Position.to_dict`, and encodes only what has changed."""

    def __init__(self) -> None:
        self._keys: tuple[str, ...] = ()
        self._values: list[Any] = []
        self._members: list[str] = []
        self._land: list[str] = []

    def write(self, position: Position, changed: list[int]) -> str:
        keys, fields = stored.keys_of(position), vars(position)
        if fresh := keys != self._keys:
            self._keys, self._values, self._members = keys, [...] * len(keys), [""] * len(keys)
        for place in range(len(keys)):
            key = keys[place]
            if key not in fields:
                if changed or fresh:
                    self._members[place] = self._territories(position, changed)
            elif _differs(value := fields[key], self._values[place]):
                self._values[place] = value
                self._members[place] = _member_json(key, value, position.map)
        return f"{{{','.join(self._members)}}}"

    def _territories(self, position: Position, changed: list[int]) -> str:
        if position.last_seen:
            return f'"territories":{_json(stored.land_data(position))}'
        names, owners, armies, modifiers, usual = stored.land_columns(position)
        self._land = self._land or [""] * len(names)
        for t in changed:
            self._land[t] = _territory_json(names[t], owners[t], armies[t], modifiers[t], usual[t])
        return f'"territories":[{",".join([row for row in self._land if row])}]'


@lru_cache(maxsize=_KEPT // 16)
def _member_json(key: str, value: Any, map: Map) -> str:
    return f'"{key}":{_json(stored.field_data(key, value, map))}'


def _event_json(event: Event) -> str:
    """Games share their `Move` objects, whose own hash is slow. So a move goes by its identity."""
    if len(event.rolls) > _MOST_ROLLS_KEPT:
        return _json(event_data(event))
    key = event.player, id(event.move), tuple(event.rolls), event.losses, event.seen, event.drew
    if (kept := _events.get(key)) is None:
        if len(_events) >= _KEPT:
            _events.clear()
        kept = _events[key] = event.move, _json(event_data(event))
    return kept[1]


@lru_cache(maxsize=8)
def _table_json(rules: Rules, map: Map) -> str:
    return f'"rules":{_json(stored_rules(rules))},"map":{_json(as_bots_data(map))}'


@lru_cache(maxsize=_KEPT)
def _territory_json(*columns: Any) -> str:
    data = stored.territory_data(*columns)
    return _json(data) if data else ""


@lru_cache(maxsize=_KEPT)
def _row_json(row: Row) -> str:
    return _json(row_data(row))


def read_answer(line: str | bytes, view: View) -> moves.Move | None:
    """The move in an answer, or None for the default. Whether the rules allow it is not checked."""
    if line == b"null":  # the commonest answer is not worth a parser
        return None
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        text = line if isinstance(line, str) else line.decode(errors="replace")
        raise InputError(f"The answer {quote(text.strip())} is not JSON. {_ANSWERS}") from None
    if answer is None:
        return None
    if isinstance(answer, str):
        return read_words(answer, referents_of(view))
    if not isinstance(answer, dict):
        raise InputError(f"The answer {quote(answer)} is not a move. {_ANSWERS}")
    if answer.get("move") in ("forfeit", "correct"):
        raise InputError(f"The move {answer['move']} is not for a bot to make. {_ANSWERS}")
    move = read_move(answer, strictly=True)
    if answer.get("player", view.me) != view.me:
        raise InputError(f"You play seat {view.me}, not {quote(answer['player'])}.")
    if isinstance(move, moves.Attack) and not isinstance(move.once, bool):
        raise InputError(f"An attack's once is true or false, not {quote(move.once)}.")
    if isinstance(move, moves.Trade) and not _are_cards(move.cards):
        raise InputError("A trade takes three card objects, as the position's hands give them.")
    return move


def _are_cards(cards: object) -> bool:
    return isinstance(cards, list) and all(
        isinstance(card, Card) and card.kind in KINDS and isinstance(card.territory, str | None)
        for card in cards
    )
