"""Moves as the page writes them: territories are numbers, and cards are places in the hand."""

from itertools import combinations
from typing import Any

from warroom.errors import InputError
from warroom.game import moves, record
from warroom.game.game import Game
from warroom.game.view import View
from warroom.reading import quote

_TERRITORIES = ("territory", "source", "target")
_WHOLE_HAND = 12
"""Of a larger hand, only three cards of each kind are looked at."""


def read_number(value: object, count: int, what: str) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise InputError(f"There is no {what} {quote(value)}.")
    return value


def read_move(data: object, view: View) -> moves.Move:
    if not isinstance(data, dict):
        raise InputError(f"{quote(data)} is not a move.")
    names = view.map.territories
    values = data | {
        key: names[read_number(data[key], len(names), "territory")]
        for key in _TERRITORIES
        if key in data
    }
    if data.get("move") == "forfeit":
        return moves.Forfeit(view.me, "resigned")
    if data.get("move") == "trade":
        places, hand = data.get("cards"), view.hand
        if not isinstance(places, list) or len(places) != 3:
            raise InputError("A trade takes three cards.")
        if len({read_number(place, len(hand), "card") for place in places}) < 3:
            raise InputError("A trade takes three different cards.")
        return moves.Trade([hand[place] for place in places])
    return record.read_move(values)


def move_data(event: record.Event, view: View) -> dict[str, Any]:
    """The move of an event, for a player who has yet to make it."""
    data = record.event_data(event._replace(rolls=(), seen=(), drew=None))
    del data["player"]
    if isinstance(event.move, moves.Trade):
        hand, places = view.hand, []
        for card in event.move.cards:
            places.append(next(n for n, own in enumerate(hand) if own == card and n not in places))
        data["cards"] = places
    return data | {key: view.map.find(data[key]) for key in _TERRITORIES if key in data}


def sets_of(game: Game, seat: int) -> list[dict[str, Any]]:
    """Best first: by value, then the wild cards kept, then the bonus for a territory."""
    view = game.view(seat)
    hand = view.hand
    bonus = view.rules.game.pictured_bonus
    held = [bool(bonus and c.territory and view[c.territory].owner == seat) for c in hand]
    # The bonus goes to the first card that can have it, and does most good on a front.
    useful = [
        own and bool(view[str(c.territory)].enemies) for own, c in zip(held, hand, strict=True)
    ]
    places = sorted(range(len(hand)), key=lambda n: (not useful[n], not held[n]))
    if len(hand) > _WHOLE_HAND:
        kinds = [hand[n].kind for n in places]
        places = [n for at, n in enumerate(places) if kinds[:at].count(kinds[at]) < 3]
    ranked = []
    for three in combinations(places, 3):
        if value := view.set_value([hand[n] for n in three]):
            wilds = sum(hand[n].kind == "wild" for n in three)
            rank = -value, wilds, not useful[three[0]], not held[three[0]]
            ranked.append((rank, list(three), value))
    return [{"cards": three, "value": value} for _, three, value in sorted(ranked)]
