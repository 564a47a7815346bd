"""Matching the names that people type to those on a map."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from warroom.errors import InputError
from warroom.maps import conquer_club
from warroom.reading import quote, suggest
from warroom.show.words import listed

CLASSIC_NAMES = ("classic", "turborisk")
"""The built-in boards whose places have the classic names."""
BUILT_IN_NAMES = (*CLASSIC_NAMES, "conquer-club")

# What other editions, and players in a hurry, call the places of the classic board.
_ENGLISH = {
    "Northwest Territory": (
        "Northwest Territories",
        "North West Territory",
        "North West Territories",
        "NW Territory",
    ),
    "Alberta": ("Western Canada",),
    "Ontario": ("Central Canada",),
    "Quebec": ("Eastern Canada",),
    "Western United States": ("Western US", "Western USA", "West US"),
    "Eastern United States": ("Eastern US", "Eastern USA", "East US"),
    "Central America": ("Mexico",),
    "Congo": ("Central Africa",),
    "Great Britain": ("Britain", "UK", "United Kingdom"),
    "Ukraine": ("Russia", "Eastern Europe"),
    "Siam": ("Southeast Asia", "South East Asia", "SE Asia"),
    "Ural": ("Urals", "Yamal-Nemets"),
    "Afghanistan": ("Kazakhstan",),
    "Siberia": ("Taymyr",),
    "Yakutsk": ("Yakut",),
    "Irkutsk": ("Buryat",),
    "Kamchatka": ("Koryak",),
    "New Guinea": ("Papua New Guinea",),
    "Australia": ("Oceania", "Australasia"),
}
# RisiKo's names, where they differ.
_ITALIAN = {
    "Northwest Territory": "Territori del Nord Ovest",
    "Greenland": "Groenlandia",
    "Western United States": "Stati Uniti Occidentali",
    "Eastern United States": "Stati Uniti Orientali",
    "Central America": "America Centrale",
    "Brazil": "Brasile",
    "Iceland": "Islanda",
    "Great Britain": "Gran Bretagna",
    "Northern Europe": "Europa Settentrionale",
    "Western Europe": "Europa Occidentale",
    "Southern Europe": "Europa Meridionale",
    "Ukraine": "Ucraina",
    "North Africa": "Africa del Nord",
    "Egypt": "Egitto",
    "East Africa": "Africa Orientale",
    "South Africa": "Africa del Sud",
    "Ural": "Urali",
    "Yakutsk": "Jacuzia",
    "Irkutsk": "Čita",
    "Japan": "Giappone",
    "Middle East": "Medio Oriente",
    "China": "Cina",
    "New Guinea": "Nuova Guinea",
    "Eastern Australia": "Australia Orientale",
    "Western Australia": "Australia Occidentale",
    "North America": "Nord America",
    "South America": "Sud America",
    "Europe": "Europa",
}
OTHER_NAMES = _ENGLISH | {name: (*_ENGLISH.get(name, ()), own) for name, own in _ITALIAN.items()}


def name_key(name: str) -> str:
    """A name without case, stray spaces or underscores. No two places may have the same key."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def loose_key(name: str) -> str:
    """The key, also without hyphens, points, apostrophes and the accents of Latin letters."""
    plain = unicodedata.normalize("NFKD", name).replace("-", " ").replace("–", " ")
    return name_key(re.sub(r"[\u0300-\u036f'’]|\.(?!\d)", "", plain))


class Index:
    """Finds a name's place in a list."""

    def __init__(self, names: Sequence[str], others: Mapping[str, Iterable[str]]) -> None:
        self.names = names
        self.keys = {name_key(name): place for place, name in enumerate(names)}
        self.loose: dict[str, set[int]] = {}
        for place, name in enumerate(names):
            for spelling in (name, *others.get(name, ())):
                self.loose.setdefault(loose_key(spelling), set()).add(place)

    def strictly(self, name: str) -> int | None:
        return self.keys.get(name_key(name))

    def loosely(self, name: str) -> int | None:
        places = self.loose.get(loose_key(name), ())
        return min(places) if len(places) == 1 else None

    def get(self, name: str) -> int | None:
        place = self.strictly(name)
        return self.loosely(name) if place is None else place


def typed(name: object, what: str) -> str:
    """`name`, once it is known to be text."""
    if not isinstance(name, str):
        raise InputError(f"The name of a {what} must be text, not {quote(name)}.")
    return name


def refuse_club_city(name: str) -> None:
    """Point a player who gives Conquer Club's names on the classic board to that site's map."""
    cities = (row[0] for rows in conquer_club.BOARD.values() for row in rows)
    if loose_key(name) in map(loose_key, cities):
        raise InputError(
            f"{quote(name)} is not on this board, but on Conquer Club's, whose borders differ. "
            "Choose the map conquer-club.",
            see_also=("map",),
        )


def unknown(name: str, what: str, known: Sequence[str]) -> InputError:
    """The refusal of a name that is not one of the `known`, with the likeliest meaning."""
    key = loose_key(name)
    alike = [other for other in known if loose_key(re.sub(r" \(\d+\)$", "", other)) == key]
    if len(alike) > 1:
        some = [*map(quote, alike[:8]), *["another"] * (len(alike) > 8)]
        return InputError(f"{quote(name)} could be {listed(some, 'or')}. Give one in full.")
    hint = suggest(name_key(name), alike or known)
    return InputError(f"Unknown {what} {quote(name)}. {hint}")
