"""The checks that every `Position` passes, however it was made."""

from typing import Any

from warroom.errors import InputError, LimitError
from warroom.game import phases, ring
from warroom.game.last_seen import LastSeen
from warroom.game.positions.bare import BarePosition
from warroom.game.scoring import lacking, picture
from warroom.game.seats import LONGEST_NAME, MOST_PLAYERS, check_name
from warroom.game.seats import MOST_HELD as MOST_HELD
from warroom.game.sides import Sides
from warroom.maps import missions
from warroom.maps.map import KINDS, Card
from warroom.reading import quote, read_count
from warroom.show.words import counted

MOST_ARMIES = 10**12
MOST_SET_VALUE = 10**9
BY_TERRITORY = ("owners", "armies", "modifiers", "stacks", "arrived", "last_seen")
FOG = ("hidden_armies", "hidden_owners", "sightings")
GOALS = ("missions", "capitals", "eliminated_by")
BY_SEAT = {
    "reserves": MOST_ARMIES,
    "cards": MOST_HELD,
    "set_values": MOST_SET_VALUE,
    "sets_traded": MOST_SET_VALUE,
}
ROWS = (*BY_TERRITORY, *BY_SEAT, *GOALS, *FOG, "players", "hands", "taken")
"""The fields that are tuples, and may be given as lists."""


def whole(value: object, what: str, most: int, least: int = 0) -> None:
    if type(value) is not int or not least <= value <= most:
        read_count(value, what, most, least)
        raise InputError(f"{what} must be an int, not {quote(repr(value))}.")


def check_seats(position: BarePosition) -> None:
    seats = len(position.players)
    most = min(MOST_PLAYERS, len(position.map.territories))
    if seats > most:
        raise LimitError(f"The position has {seats:,} players, past the limit of {most}.")
    Sides(position.rules.game, seats)  # which refuses a table that does not divide into teams
    for name in position.players:
        check_name(name)
    for field in (*BY_SEAT, "hands", "missions", "eliminated_by"):
        if len(getattr(position, field)) not in (0, seats):
            raise InputError(f"A position's {field} must have an entry for each player.")
    for field, limit in BY_SEAT.items():
        for count in getattr(position, field):
            whole(count, f"Each of a position's {field}", limit)


def check_land(position: BarePosition) -> None:
    names = position.map.territories
    for field in BY_TERRITORY:
        size = len(getattr(position, field))
        if size != len(names) and (size or field not in ("stacks", "arrived", "last_seen")):
            raise InputError(
                f"A position's {field} must have an entry for each of the map's "
                f"{len(names)} territories, not {size:,}."
            )
    seats = range(len(position.players))
    for name, owner, armies in zip(names, position.owners, position.armies, strict=True):
        if owner is not None and (type(owner) is not int or owner not in seats):
            raise InputError(f"The owner of {name} must be a seat or None, not {quote(owner)}.")
        if type(armies) is not int or not (owner is not None) <= armies <= MOST_ARMIES:
            whole(armies, f"The number of armies on {name}", MOST_ARMIES, owner is not None)
    for t in position.map.blizzards:
        if position.armies[t]:
            raise InputError(f"{names[t]} is frozen, so it can have no owner or armies.")
    for name, arrived, armies in zip(names, position.arrived, position.armies, strict=False):
        whole(arrived, f"The number of armies that have moved to {name}", armies)
    for t in position.taken:
        whole(t, "The number of a territory that was taken", len(names) - 1)


def checked_fog(position: BarePosition) -> dict[str, Any]:
    """What is hidden and what was seen, in their plain forms."""
    names, seats = position.map.territories, len(position.players)
    for t in (*position.hidden_armies, *position.hidden_owners):
        whole(t, "The number of a hidden territory", len(names) - 1)
        if not position.armies[t]:
            raise InputError(f"{names[t]} is hidden, so it needs a guess of at least 1 army.")
    hidden = tuple(sorted({*position.hidden_armies, *position.hidden_owners}))
    if (viewer := position.viewer) is not None:
        whole(viewer, "A position's viewer", seats - 1)
        for t in hidden:
            if not position._sides.is_enemy(viewer, position.owners[t]):
                raise InputError(f"{names[t]} cannot be hidden from the side that holds it.")
    if position.sightings and len(position.sightings) != position._sides.teams + 1:
        raise InputError(
            "A position's sightings need an entry for each team, and one for spectators."
        )
    return {
        "hidden_armies": hidden,
        "hidden_owners": tuple(sorted({*position.hidden_owners})),
        "last_seen": _checked_sightings(position, position.last_seen),
        "sightings": tuple(_checked_sightings(position, row) for row in position.sightings),
    }


def _checked_sightings(position: BarePosition, row: object) -> tuple[LastSeen | None, ...]:
    if not isinstance(row, tuple | list) or len(row) not in (0, len(position.owners)):
        raise InputError("What a team last saw must have an entry for each territory.")
    for name, seen in zip(position.map.territories, row, strict=False):
        if seen is None:
            continue
        if not isinstance(seen, tuple) or len(seen) != len(LastSeen._fields):
            raise InputError(f"What was last seen of {name} must be a LastSeen, not {quote(seen)}.")
        owner, armies, turn = seen
        if owner is not None:
            whole(owner, f"The seat last seen on {name}", len(position.players) - 1)
        if armies is not None:
            whole(armies, f"The number of armies last seen on {name}", MOST_ARMIES)
        whole(turn, f"The turn in which {name} was last seen", 10**9)
    return tuple(None if seen is None else LastSeen(*seen) for seen in row)


def check_turn(position: BarePosition) -> None:
    mover = position.to_move
    if mover is not None and (type(mover) is not int or not 0 <= mover < len(position.players)):
        raise InputError(f"The position has no seat {quote(mover)} to move.")
    whole(position.first_seat, "A position's first_seat", max(len(position.players) - 1, 0))
    if position.phase not in (None, *phases.NAMES):
        known = ", ".join(phases.NAMES)
        raise InputError(f"Unknown phase {quote(position.phase)}. Choose from: {known}.")
    for field in ("conquest", "battle"):
        pair = getattr(position, field)
        if pair is not None and not (
            type(pair) is tuple
            and len(pair) == 2
            and all(type(t) is int and 0 <= t < len(position.owners) for t in pair)
        ):
            raise InputError(f"A position's {field} must be the numbers of two territories.")
    for field in ("turn", "round", "passes", "fortified"):
        whole(getattr(position, field), f"A position's {field}", 10**9)
    for field in ("card_earned", "bonus_taken", "placing", "cards_captured"):
        if type(getattr(position, field)) is not bool:
            raise InputError(f"A position's {field} must be true or false.")


def checked_goals(position: BarePosition) -> dict[str, Any]:
    """The missions, capitals and outcome in their plain forms. What says nothing is left empty."""
    seats, map = len(position.players), position.map
    if position.capitals and not seats <= len(position.capitals) <= MOST_PLAYERS:
        raise InputError(
            f"A position's capitals need an entry for each player, {MOST_PLAYERS} at most."
        )
    for t in position.capitals:
        if t is not None:
            whole(t, "The number of a capital", len(map.territories) - 1)
            if t in map.blizzards:
                raise InputError(f"{map.territories[t]} is frozen, so it cannot be a capital.")
            if position.capitals.count(t) > 1:
                raise InputError(f"{map.territories[t]} is the capital of two players. Keep one.")
    continents = [continent.name for continent in map.continents]
    most_text = missions.MOST_TEXT * LONGEST_NAME  # a mission's text now has the players' names
    own = tuple(
        None if mission is None else missions.checked(mission, continents, most_text)
        for mission in position.missions
    )
    outcome = position.outcome if position.phase == "over" else None
    if outcome is not None:
        if not isinstance(outcome, tuple) or len(outcome) != 2 or outcome[1] not in phases.REASONS:
            raise InputError(f"A position's outcome must be an Outcome, not {quote(outcome)}.")
        outcome = phases.Outcome(*outcome)
    named = [*position.eliminated_by, *(m and m.target for m in own), outcome and outcome.winner]
    for seat in named:
        if seat is not None:
            whole(seat, "A seat in the position's missions or outcome", seats - 1)
    if position.rules.game.assassin:
        living = {owner for owner in position.owners if owner is not None}
        living |= {seat for seat, armies in enumerate(position.reserves) if armies}
        ring.check(own, living, position.labels)
    if outcome is not None:
        outcome = position._sides.outcome(*outcome)
    goals: dict[str, tuple[Any, ...]] = {"missions": own, "capitals": position.capitals}
    goals["eliminated_by"] = position.eliminated_by
    told = {key: row if row.count(None) < len(row) else () for key, row in goals.items()}
    return told | {"outcome": outcome}


def checked_cards(position: BarePosition, cards: object) -> tuple[Card, ...]:
    """With each territory under the map's own spelling."""
    if not isinstance(cards, tuple | list):
        raise InputError(f"A position's cards must be a tuple of Card, not {quote(cards)}.")
    for card in cards:
        if not isinstance(card, Card) or card.kind not in KINDS:
            given = card.kind if isinstance(card, Card) else card
            raise InputError(f"{quote(given)} is not a card. The kinds are {', '.join(KINDS)}.")
    names, find = position.map.territories, position.map.find
    return tuple(Card(kind, None if name is None else names[find(name)]) for kind, name in cards)


def check_deck(position: BarePosition) -> None:
    cards = [*position.discards, *(card for hand in position.hands for card in hand or ())]
    for card in lacking(position.map, position.rules.game, cards) if cards else ():
        if card.territory:
            count = sum(picture(other) == picture(card) for other in position.map.cards)
            sort = "wild card" if card.kind == "wild" else "card"
            there = f"{counted(count, sort)} of {card.territory}"
        else:
            count = sum(other.kind == card.kind for other in position.map.cards)
            there = counted(count, f"{card.kind} card")
        raise InputError(
            f"The deck has {there}, and more are in play. "
            "Check the cards, or choose rules with an endless deck."
        )
