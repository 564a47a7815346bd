"""Moves as the page writes them: territories are numbers, and cards are places in the hand."""

from collections import Counter
from itertools import combinations
from typing import Any

from warroom.errors import InputError
from warroom.game import move_data as stored_moves
from warroom.game import moves
from warroom.game.history import Event
from warroom.game.view import View
from warroom.reading import quote

_TERRITORIES = ("territory", "source", "target")
_WHOLE_HAND = 12
"""Of a larger hand, only three cards of each kind are looked at."""


def read_number(value: object, count: int, what: str = "territory") -> int:
    if type(value) is not int or not 0 <= value < count:
        shown = value if type(value) is int else quote(value)
        raise InputError(f"There is no {what} number {shown}.")
    return value


def read_move(data: dict[str, Any], view: View) -> moves.Move:
    names = view.map.territories
    named = {key: names[read_number(data[key], len(names))] for key in _TERRITORIES if key in data}
    if data.get("move") == "forfeit":
        return moves.Forfeit(view.me, "resigned")
    if data.get("move") == "trade" and data.get("cards") != []:  # none: a real set, not named
        places, hand = data.get("cards"), view.hand
        if not isinstance(places, list) or len(places) != 3:
            raise InputError("A trade takes three cards.")
        if len({read_number(place, len(hand), "card") for place in places}) < 3:
            raise InputError("A trade takes three different cards.")
        return moves.Trade([hand[place] for place in places])
    return stored_moves.read_move(data | named)


def move_data(event: Event, view: View) -> dict[str, Any]:
    """The move of an event, for a player who has yet to make it."""
    data = stored_moves.event_data(event._replace(rolls=(), seen=(), drew=None))
    del data["player"]
    if isinstance(event.move, moves.Trade):
        hand, places = view.hand, []
        for card in event.move.cards:
            places.append(next(n for n, own in enumerate(hand) if own == card and n not in places))
        data["cards"] = places
    return data | {key: view.map.find(data[key]) for key in _TERRITORIES if key in data}


def sets_of(view: View) -> list[dict[str, Any]]:
    """The sets in a hand, as places in it: the best set first, and then the others by value."""
    hand, best = view.hand, Counter(view.best_set)
    # Any bonus goes to a set's first pictured territory, and does most good on a front.
    fronts, mine = {t.name for t in view.fronts}, {t.name for t in view.mine}
    order = [(card.territory not in fronts, card.territory not in mine) for card in hand]
    places = sorted(range(len(hand)), key=order.__getitem__)
    if len(hand) > _WHOLE_HAND:
        kinds = [hand[n].kind for n in places]
        places = [n for at, n in enumerate(places) if kinds[:at].count(kinds[at]) < 3]
    ranked = []
    for three in combinations(places, 3):
        if value := view.set_value(cards := [hand[n] for n in three]):
            ranked.append((Counter(cards) != best, -value, list(three)))
    return [{"cards": three, "value": -value} for _, value, three in sorted(ranked)]
