"""A mission as people type it: `Asia and Africa`, `destroy Bob`, `18 territories with 2`."""

import re

from warroom.errors import InputError
from warroom.game import goals
from warroom.game.position import Position
from warroom.maps.map import Map
from warroom.maps.missions import MOST_TEXT, Mission, described, with_names
from warroom.maps.names import name_key
from warroom.reading import quote, read_count

_FORMS = "Write it as in 'Asia and Africa', 'destroy Bob', '24 territories' or '18 with 2'."
_DESTROY = re.compile(r"(?:destroy|kill|eliminate|knock out|wipe out) (.+)", re.IGNORECASE)
_TAKE = re.compile(r"^(?:conquer|hold|occupy|take|capture|own) (?:the continents (?:of )?)?")
_LAND = re.compile(
    r"(?:any )?(\d+)(?: ?(?:territories|territory|countries|country))?(?: of your choice)?"
    r"(?:,? (?:each )?(?:with|of|x) (?:at least )?(\d+|two)\+?"
    r"(?: (?:or more|armies|army|troops|on|in|each))*)?"
)
_ANY = re.compile(
    r"(?:(?:any|a|an|one|another|other|more|third|continents?|of your choice|([1-9]))(?: |$))+"
)


def read_mission(given: object, position: Position, seat: int) -> Mission:
    """The mission of `seat`. It may also be a `Mission`, or the number of one of the map's own."""
    if isinstance(given, Mission):
        return given
    if (
        type(given) not in (str, int)
        or not 0 < len(text := " ".join(str(given).split())) < MOST_TEXT
    ):
        raise InputError(f"{quote(given)} is not a mission. {_FORMS}")
    mission = _read(text, position, seat)
    return mission._replace(text=with_names(mission.text or described(mission), position.players))


def _key(text: str) -> str:
    return name_key(text).removesuffix(".")


def _read(text: str, position: Position, seat: int) -> Mission:
    map, key = position.map, _key(text)
    if position.rules.game.assassin:
        return _assassins_target(text, position)
    if map.missions and key.isdecimal():
        card = map.missions[read_count(key, "The mission's number", len(map.missions), 1) - 1]
        if (card.target or 0) >= len(position.players):
            raise InputError(f"Mission {key} is to destroy a player who has no seat here.")
        return card._replace(target=None) if card.target == seat else card
    deck = goals.mission_cards(map, position.rules.game, len(position.players))[seat]
    for card in deck:
        if _key(with_names(card.text, position.players)) == key:
            return card
    if found := _DESTROY.fullmatch(text):
        return _to_destroy(found[1], position, seat, deck)
    key = _TAKE.sub("", key)
    if found := _LAND.fullmatch(key):
        count = read_count(found[1], "The mission's territories", len(map.territories), 1)
        each = read_count((found[2] or "1").replace("two", "2"), "The mission's armies", 10**6, 1)
        return Mission("", territories=count, armies=each)
    wanted = _continents(key, map)
    # The deck's own card, if there is one, so that it is dealt to nobody else.
    same = (card for card in deck if _sorted(card)[1:] == _sorted(wanted)[1:])
    return next(same, wanted)


def _assassins_target(text: str, position: Position) -> Mission:
    """The target's name will do, as there is no other kind of mission."""
    found = _DESTROY.fullmatch(text)
    for target, name in enumerate(position.players):
        if _key(name) in (_key(text), found and _key(found[1])):
            return goals.to_destroy(target)
    try:
        return goals.to_destroy(position.find_player(found[1] if found else text))
    except InputError as error:
        raise InputError(f"{error} An assassin's mission is a target: 'destroy Bob'.") from None


def _sorted(mission: Mission) -> Mission:
    return mission._replace(continents=tuple(sorted(mission.continents)))


def _to_destroy(name: str, position: Position, seat: int, deck: tuple[Mission, ...]) -> Mission:
    land = "If your target is out or is you, give the mission that you have in its place."
    try:
        target = position.find_player(name)
    except InputError as error:
        raise InputError(f"{error} {land}") from None
    if target == seat:
        raise InputError(f"{position.labels[seat]} cannot be their own target. {land}")
    return next((card for card in deck if card.target == target), Mission("", target))


def _continents(key: str, map: Map) -> Mission:
    names, more = [], 0
    for piece in key.split(","):
        whole = map._continent_index.get(piece) is not None
        for part in [piece] if whole else re.split(r"\band\b|\bplus\b|[&+;/]", piece):
            if found := _ANY.fullmatch(part.strip()):
                more += int(found[1] or 1)
            elif part.strip():
                try:
                    names.append(map.continents[map.find_continent(part.strip())].name)
                except InputError as error:
                    raise InputError(f"{error} {_FORMS}") from None
    named = tuple(dict.fromkeys(names))
    if not 0 < len(named) + more <= len(map.continents):
        raise InputError(f"A mission has from 1 to {len(map.continents)} continents. {_FORMS}")
    return Mission("", continents=named, continents_in_all=len(named) + more if more else 0)
