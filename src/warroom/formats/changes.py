"""A position with other rules, another player to move, or other cards."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.formats.marks import check_capitals
from warroom.formats.mission_words import read_mission
from warroom.game import scoring
from warroom.game.hands import HandLike, read_hand
from warroom.game.position import Position
from warroom.game.positions.bare import grounds
from warroom.game.positions.checks import MOST_HELD, MOST_SET_VALUE
from warroom.reading import Count, blaming, quote, read_count
from warroom.rules.values import Rules


def under_rules(position: Position, rules: Rules) -> Position:
    old = position.rules
    if rules == old:
        return position
    before, after = grounds(position.map, old), grounds(position.map, rules)
    modifiers = [after[t] if own == before[t] else own for t, own in enumerate(position.modifiers)]
    changes: dict[str, Any] = {"rules": rules, "modifiers": modifiers}
    if rules.game.cards != old.game.cards:  # another deck may not have these cards
        changes |= {"hands": (), "discards": ()}
    if position.phase == "defend" and rules.defender_picks != "best":
        changes |= {"phase": "attack", "pending_roll": None}
    if position.set_values == tuple(scoring.set_value(old.game, n) for n in position.sets_traded):
        changes["set_values"] = [scoring.set_value(rules.game, n) for n in position.sets_traded]
    return replace(position, **changes | _within_modes(position, rules))


def _within_modes(position: Position, rules: Rules) -> dict[str, Any]:
    """The changes that take away what the new rules have no place for."""
    game = rules.game
    changes: dict[str, Any] = {}
    if not game.has_missions:
        changes |= {"missions": (), "eliminated_by": ()}
    if game.capitals == "none":
        changes["capitals"] = ()
    if game.fortify_twice:
        changes["arrived"] = ()
    if not game.trench:
        changes["taken"] = ()
    if position.phase == "capital" and game.capitals == "none":
        changes |= {"phase": None, "to_move": position.first_seat}
    if position.phase == "fortify" and position.fortified >= game.fortify_moves:
        raise InputError(
            f"The mover has made all the moves to fortify that the rules {rules.name} allow. "
            "Start from the beginning of a turn.",
            argument="rules",
        )
    return changes


def with_mover(position: Position, player: Count) -> Position:
    """The position at the start of the player's turn, or as it is if they are moving already."""
    with blaming(argument="to_move"):
        seat = position.find_player(player)
    if seat == position.to_move or position.phase in ("claim", "set-up", "capital"):
        return replace(position, to_move=seat)
    return position._at_start_of_turn(seat)


def with_goals(position: Position, missions: object, capitals: object) -> Position:
    if missions is None and capitals is None:
        return position
    rules, unknown = position.rules, [None] * len(position.players)
    with blaming(argument="capitals"):
        if given := _by_seat(position, capitals, "capitals"):
            check_capitals(rules)
            places = list(position.capitals or unknown)
            for seat, name in given.items():
                places[seat] = position.map.find(name)
            position = replace(position, capitals=tuple(places))
    with blaming(argument="missions"):
        if given := _by_seat(position, missions, "missions"):
            if not rules.game.has_missions:
                raise InputError(
                    f"The rules {rules.name} have no missions. Add the preset missions.",
                    see_also=("rules",),
                )
            known = list(position.missions or unknown)
            for seat, words in given.items():
                known[seat] = read_mission(words, position, seat)
            position = replace(position, missions=tuple(known))
    return position


def with_cards(
    position: Position,
    hands: Mapping[Any, HandLike] | None,
    cards: Mapping[Any, Count] | None,
    next_set: Count | None,
) -> Position:
    if hands is None and cards is None and next_set is None:
        return position
    rules, seats = position.rules, len(position.players)
    for argument, value in (("hands", hands), ("cards", cards), ("next_set", next_set)):
        if value not in (None, {}) and rules.game.cards == "none":
            raise InputError(f"The rules {rules.name} have no cards.", argument=argument)
    counts, known = list(position.cards or [0] * seats), list(position.hands or [()] * seats)
    with blaming(argument="cards"):
        counted = _by_seat(position, cards)
        for seat, count in counted.items():
            counts[seat], known[seat] = read_count(count, "A number of cards", MOST_HELD), None
    with blaming(argument="hands"):
        given = {seat: read_hand(hand) for seat, hand in _by_seat(position, hands).items()}
        for seat, hand in given.items():
            if seat in counted and counts[seat] != len(hand):
                raise InputError(
                    f"{position.labels[seat]} is given a hand of {len(hand)} and a count of "
                    f"{counts[seat]}. Keep one."
                )
            counts[seat], known[seat] = len(hand), hand
        if counted or given:
            position = _dealt(position, counts, known, set(given))
    if rules.game.cards == "deck" and counted and sum(counts) > len(position.map.cards):
        deck = f"the deck has only {len(position.map.cards):,}"
        raise InputError(f"The players hold {sum(counts):,} cards, but {deck}.", argument="cards")
    if next_set is None:
        return position
    with blaming(argument="next_set"):
        if rules.game.fixed_values:
            raise InputError(f"Under the rules {rules.name}, each kind of set has a fixed value.")
        value = read_count(next_set, "The value of the next set", MOST_SET_VALUE, least=1)
    traded = max(scoring.place_on_scale(rules.game, value) - 1, 0)
    return replace(position, set_values=(value,) * seats, sets_traded=(traded,) * seats)


def _by_seat(position: Position, values: object, what: str = "cards") -> dict[int, Any]:
    if not isinstance(values, Mapping | None):
        raise InputError(f"{what.title()} go by player, as in {{'Bob': ...}}, not {quote(values)}.")
    found: dict[int, Any] = {}
    for player, value in (values or {}).items():
        seat = position.find_player(player)
        if seat in found:
            raise InputError(f"{position.labels[seat]} is given {what} twice. Keep one.")
        if what == "cards" and seat not in position.owners:
            raise InputError(f"{position.labels[seat]} holds no territory, so has no cards.")
        found[seat] = value
    return found


def _dealt(position: Position, counts: list[int], known: list[Any], given: set[int]) -> Position:
    """Cards that the `given` hands need come out of the discards, and then out of other hands."""
    discards = list(position.discards)

    def short() -> set[str]:
        cards = [*discards, *(card for hand in known for card in hand or ())]
        return {card.kind for card in scoring.lacking(position.map, position.rules.game, cards)}

    for card in position.discards:
        if card.kind in short():
            discards.remove(card)
    for seat, hand in enumerate(known):
        if seat not in given and short() & {card.kind for card in hand or ()}:
            known[seat] = None
    return replace(position, cards=tuple(counts), hands=tuple(known), discards=tuple(discards))
