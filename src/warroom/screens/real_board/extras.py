"""What the real board has besides land: cards, missions and capitals, as far as the rules do.

The page keeps them whatever the rules, so that a change of rules loses nothing.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from warroom.formats import changes
from warroom.game import goals
from warroom.game.position import Position
from warroom.game.seats import MOST_PLAYERS
from warroom.maps import missions
from warroom.maps.map import Card
from warroom.maps.missions import Mission, with_names
from warroom.reading import Count
from warroom.rules.values import Rules
from warroom.screens import Json
from warroom.screens.notation import read_number
from warroom.screens.plan_goals import has_quick_win


class BoardExtras(NamedTuple):
    """The parts as the page sends them."""

    cards: dict[int, int | list[Any]]
    """By seat, only the number of cards, or each card: its kind, or its kind and its territory."""
    next_set: Count | None
    missions: dict[int, str | Json]
    """By seat, the mission in words or as a saved position has it. Blank words are no mission."""
    capitals: dict[int, int | None] | None
    """By territory, the seat whose capital it is, or None for a player who has no seat."""


def features(rules: Rules) -> dict[str, bool]:
    """What there is to enter under these rules."""
    game = rules.game
    return {
        "cards": game.cards != "none",
        "next_set": game.cards != "none" and not game.fixed_values,
        "missions": game.has_missions,
        "capitals": game.capitals != "none",
        "blizzards": bool(game.blizzards),
        "portals": bool(game.portals),
        "portal_pairs": game.portal_links == "pairs",
        "fog": game.has_fog,
        "fogged_owners": game.fog_owners != "all",
        "quick_win": has_quick_win(game),
    }


def extras_data(position: Position) -> Json:
    """The cards and the missions of a position, as `BoardExtras` takes them back."""
    held = enumerate(zip(position.cards, position.hands, strict=True))
    return {
        "cards": {
            seat: count if hand is None else [card._asdict() for card in hand]
            for seat, (count, hand) in held
        },
        "missions": {
            seat: missions.as_data(own) for seat, own in enumerate(position.missions) if own
        },
    }


def _hand(cards: list[Any]) -> list[Any]:
    return [
        Card(card.get("kind", ""), card.get("territory")) if isinstance(card, dict) else card
        for card in cards
    ]


def _mission(given: str | Json) -> str | Mission:
    return given if isinstance(given, str) else missions.from_data(given)


def with_extras(position: Position, extras: BoardExtras) -> Position:
    has, seats = features(position.rules), len(position.players)
    for seat in (*extras.cards, *extras.missions):
        read_number(seat, seats, "seat")
    if has["capitals"] and extras.capitals is not None:
        position = replace(position, capitals=_capitals(position, extras.capitals))
    if has["missions"] and extras.missions:
        given = {seat: _mission(own) for seat, own in extras.missions.items() if own}
        position = changes.with_goals(position, given, None)
    if not has["cards"]:
        return position
    if extras.cards:  # then a seat with no entry, or with no land, is known to hold none
        position = replace(position, cards=(0,) * seats)
    held = {seat: own for seat, own in extras.cards.items() if seat in position.owners}
    hands = {seat: _hand(own) for seat, own in held.items() if isinstance(own, list)}
    counts = {seat: own for seat, own in held.items() if not isinstance(own, list)}
    next_set = extras.next_set if has["next_set"] else None
    return changes.with_cards(position, hands or None, counts or None, next_set)


def _capitals(position: Position, marked: dict[int, int | None]) -> tuple[int | None, ...]:
    capitals: list[int | None] = [None] * len(position.players)
    for t, seat in marked.items():
        if seat is not None:
            capitals[read_number(seat, len(position.players), "seat")] = t
    seatless = [t for t, seat in marked.items() if seat is None]
    return (*capitals, *seatless)[:MOST_PLAYERS]


def mission_choices(position: Position) -> list[list[str]]:
    """For each seat, the words of every mission that it could have been dealt."""
    if not position.rules.game.has_missions:
        return [[] for _ in position.players]
    deck = goals.mission_cards(position.map, position.rules.game, len(position.players))
    return [[*dict.fromkeys(with_names(c.text, position.players) for c in own)] for own in deck]
