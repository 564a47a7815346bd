"""What the real board has besides land: cards, missions and capitals, as far as the rules do.

The page keeps them whatever the rules, so that a change of rules loses nothing.
"""

from dataclasses import replace
from typing import NamedTuple

from warroom.formats import changes
from warroom.game import goals
from warroom.game.position import Position
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.missions import with_names
from warroom.reading import Count
from warroom.rules.values import Rules
from warroom.screens.notation import read_number
from warroom.screens.plan_goals import has_quick_win


class BoardExtras(NamedTuple):
    """Each part is laid over that of the game, if any, that the board was opened from."""

    cards: dict[int, int | list[str]]
    """By seat, the kinds in a hand, or only their number."""
    next_set: Count | None
    missions: dict[int, str]
    """By seat, the mission in words. Blank words take away the game's."""
    capitals: dict[int, int | None] | None
    """By territory, the seat whose capital it is, or None for a player who has no seat."""


def features(rules: Rules) -> dict[str, bool]:
    """What there is to enter under these rules."""
    game = rules.game
    return {
        "cards": game.cards != "none",
        "next_set": game.cards != "none" and not game.fixed_values,
        "missions": game.missions,
        "capitals": game.capitals != "none",
        "blizzards": bool(game.blizzards),
        "portals": bool(game.portals),
        "portal_pairs": game.portal_links == "pairs",
        "quick_win": has_quick_win(game),
    }


def with_extras(position: Position, extras: BoardExtras) -> Position:
    has, seats = features(position.rules), len(position.players)
    for seat in (*extras.cards, *extras.missions):
        read_number(seat, seats, "seat")
    if has["capitals"] and extras.capitals is not None:
        position = replace(position, capitals=_capitals(position, extras.capitals))
    if has["missions"] and extras.missions:
        known = enumerate(position.missions)
        kept = tuple(None if seat in extras.missions else own for seat, own in known)
        given = {seat: words for seat, words in extras.missions.items() if words}
        position = changes.with_goals(replace(position, missions=kept), given, None)
    if not has["cards"]:
        return position
    held = {seat: own for seat, own in extras.cards.items() if seat in position.owners}
    hands = {seat: own for seat, own in held.items() if isinstance(own, list)}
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
    if not position.rules.game.missions:
        return [[] for _ in position.players]
    deck = goals.mission_cards(position.map, position.rules.game, len(position.players))
    return [[*dict.fromkeys(with_names(c.text, position.players) for c in own)] for own in deck]
