"""Moves and cards as people type them, such as `attack India from Siam until 5`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from warroom.errors import IllegalMoveError, InputError, LimitError
from warroom.game import moves
from warroom.game.hands import read_hand
from warroom.maps.map import Card, Map
from warroom.reading import quote, read_count, suggest

MOST_LETTERS = 1_000
_MOST = 10**15
_COUNT = r"(-?\d[\d,.]*)"
_ARMIES = r"(?: arm(?:y|ies))?"


class Referents(NamedTuple):
    """What words such as `trade` and `all` refer to, for the player who is to move."""

    map: Map
    hand: Sequence[Card]
    """The cards that are known, those that picture the player's land first."""
    best_set: Sequence[Card] | None
    """It is empty where only cards that are not known could make a set."""
    most_to_move_in: int


def read_words(text: str, referents: Referents) -> moves.Move:
    if len(text) > MOST_LETTERS:
        raise LimitError(f"A move in words has a limit of {MOST_LETTERS:,} letters.")
    words = " ".join(text.split())
    verb, _, rest = words.removesuffix(".").partition(" ")
    if verb.lower() not in _VERBS:
        raise InputError(f"Unknown move {quote(words)}. {suggest(verb, _VERBS)}")
    read, example = _VERBS[verb.lower()]
    if (move := read(rest, referents)) is None:
        raise InputError(f"The move {quote(words)} is not understood. Write it as in '{example}'.")
    return move


def read_cards(text: str, map: Map) -> list[Card]:
    """Cards by their kinds, or by the territories that they picture."""
    pictured = {card.territory: card for card in map.cards}
    cards: list[Card] = []
    for part in text.split(","):
        try:
            cards += read_hand(part)
        except InputError as error:
            with suppress(InputError, KeyError):
                cards.append(pictured[_territory(part.strip(), map)])
                continue
            raise error from None
    return cards


def armies_left_behind(text: str) -> int | None:
    """The armies that stay after `move in all` or `move in all but 3`. None for other words."""
    found = _match(rf"move in all(?: but {_COUNT})?{_ARMIES}\.?", " ".join(text.split()))
    return read_count(found[0] or 1, "The armies that stay", _MOST, 1) if found else None


def _match(pattern: str, text: str) -> tuple[str, ...] | None:
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    return found and found.groups("")


def _territory(name: str, map: Map) -> str:
    return map.territories[map.find(name)]


def _count(text: str, what: str) -> int | None:
    """None stands for `all`."""
    return None if text.lower() in ("", "all") else read_count(text, what, _MOST)


def _target_and_source(text: str, map: Map) -> tuple[str, str] | None:
    """A name may itself hold the word `from`, so each way to split the text is tried."""
    error = None
    for word in re.finditer(" from ", text, re.IGNORECASE):
        try:
            return _territory(text[: word.start()], map), _territory(text[word.end() :], map)
        except InputError as refusal:
            error = error or refusal
    if error:
        raise error
    return None


def _claim(rest: str, referents: Referents) -> moves.Move | None:
    return moves.Claim(_territory(rest, referents.map)) if rest else None


def _capital(rest: str, referents: Referents) -> moves.Move | None:
    return moves.Capital(_territory(rest, referents.map)) if rest else None


def _trade(rest: str, referents: Referents) -> moves.Move | None:
    if not rest:
        if referents.best_set is None:
            raise IllegalMoveError("There is no set in the hand.")
        return moves.Trade(referents.best_set)
    named, left = read_cards(rest, referents.map), list(referents.hand)
    # A real card may pair its territory with another kind than the map's deck does.
    pictured = {card.territory: card for card in left if card.territory}
    named = [card if card in left else pictured.get(card.territory or "", card) for card in named]
    if len(named) != 3:
        raise IllegalMoveError(f"A set is three cards, not {len(named):,}.")
    left = [card for card in left if card not in named or not card.territory]
    for place, card in enumerate(named):
        if not card.territory and (own := next((c for c in left if c.kind == card.kind), None)):
            left.remove(own)
            named[place] = own
    return moves.Trade(tuple(named))


def _place(rest: str, referents: Referents) -> moves.Move | None:
    if not (found := _match(rf"(?:{_COUNT}|all){_ARMIES} (?:on|in) (.+)", rest)):
        return None
    return moves.Place(_territory(found[1], referents.map), _count(found[0], "The armies to place"))


def _attack(rest: str, referents: Referents) -> moves.Move | None:
    found = _match(rf"(.+?)(?: with {_COUNT} (?:die|dice))?(?: (once)| until {_COUNT})?", rest)
    if not found or not (pair := _target_and_source(found[0], referents.map)):
        return None
    stop_at = _count(found[3] or "1", "The armies to stop at") or 0
    return moves.Attack(pair[1], pair[0], stop_at, _count(found[1], "The dice"), bool(found[2]))


def _move_in(rest: str, referents: Referents) -> moves.Move | None:
    if (staying := armies_left_behind(f"move {rest}")) is not None:
        return moves.Occupy(referents.most_to_move_in + 1 - staying)
    found = _match(rf"in {_COUNT}{_ARMIES}", rest)
    return moves.Occupy(read_count(found[0], "The armies to move in", _MOST)) if found else None


def _fortify(rest: str, referents: Referents) -> moves.Move | None:
    found = _match(rf"(.+?)(?: with (?:{_COUNT}|all){_ARMIES})?", rest)
    if not found or not (pair := _target_and_source(found[0], referents.map)):
        return None
    return moves.Fortify(pair[1], pair[0], _count(found[1], "The armies to move"))


def _defend(rest: str, referents: Referents) -> moves.Move | None:
    found = _match(rf"with {_COUNT}(?: die| dice)?", rest)
    return moves.Defend(read_count(found[0], "The dice", _MOST)) if found else None


def _end(rest: str, referents: Referents) -> moves.Move | None:
    return moves.EndTurn() if rest.lower() in ("", "turn", "the turn") else None


def _pass(rest: str, referents: Referents) -> moves.Move | None:
    return None if rest else moves.Pass()


_VERBS: dict[str, tuple[Callable[[str, Referents], moves.Move | None], str]] = {
    "claim": (_claim, "claim Siam"),
    "capital": (_capital, "capital Siam"),
    "trade": (_trade, "trade infantry, cavalry, wild"),
    "place": (_place, "place 8 on Siam"),
    "attack": (_attack, "attack India from Siam"),
    "move": (_move_in, "move in 5"),
    "fortify": (_fortify, "fortify Siam from China with 12"),
    "defend": (_defend, "defend with 1"),
    "end": (_end, "end turn"),
    "pass": (_pass, "pass"),
}
