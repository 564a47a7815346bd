"""The reader of Conquest's `.map` files."""

import re
from collections.abc import Sequence

from warroom.errors import InputError
from warroom.maps.draft import Draft, DraftContinent, DraftTerritory
from warroom.maps.names import name_key
from warroom.maps.sections import Line, Sections, display_name, read_coordinate, read_each
from warroom.reading import quote, suggest, tidy

_COORDINATE = re.compile(r"[+−-]?[\d.]+")


class _Names:
    """Finds the places read so far by name. Conquest has no ids, so no name may be repeated."""

    def __init__(self, what: str, places: Sequence[DraftContinent | DraftTerritory]) -> None:
        self.what = what
        self.places = places
        self.numbers: dict[str, int] = {}

    def register_newest(self) -> None:
        name = self.places[-1].name
        first = self.places[self.numbers.setdefault(name_key(name), len(self.places) - 1)]
        if first is not self.places[-1]:
            raise InputError(
                f"The {self.what} {quote(name)} is already on line {first.line.number}. "
                "Rename or remove one."
            )

    def has(self, written: str) -> bool:
        return name_key(display_name(written)) in self.numbers

    def find(self, written: str) -> int:
        name = display_name(written)
        number = self.numbers.get(name_key(name))
        if number is None:
            hint = suggest(name, (place.name for place in self.places))
            raise InputError(f"The {self.what} {quote(name)} has no line of its own. {hint}")
        return number


def read_conquest(sections: Sections) -> Draft:
    draft = Draft("Conquest", sections.expect(("continents", "territories"), optional="map"))
    settings = (line.text.partition("=") for line in sections["map"])
    draft.picture_file = next(
        (name.strip() for key, _, name in settings if tidy(key) == "image"), ""
    )
    continents = _Names("continent", draft.continents)
    territories = _Names("territory", draft.territories)

    def add_continent(line: Line) -> None:
        name, equals, bonus = line.text.rpartition("=")
        if not equals:
            raise InputError(
                f"A continent needs a name and a bonus, as in 'North America=5', "
                f"not {quote(line.text)}."
            )
        draft.add_continent(line, name, bonus.strip().rstrip(", "))
        continents.register_newest()

    def parts(line: Line) -> tuple[str, list[str], str, list[str]]:
        """A territory's name, its x and y if it has them, its continent and its neighbours."""
        name, *rest = (field.strip() for field in line.text.split(","))
        rest += [""] * 3
        numbers = [bool(_COORDINATE.fullmatch(field)) for field in rest[:2]]
        if continents.has(rest[0]):  # it may be named by a number
            placed = all(numbers) and continents.has(rest[2])
        else:
            placed = any(numbers) or not rest[0] or continents.has(rest[2])
        return (name, rest[:2], rest[2], rest[3:]) if placed else (name, [], rest[0], rest[1:])

    def add_territory(line: Line) -> None:
        name, place, home, _ = parts(line)
        if not home:
            raise InputError(
                "A territory needs a name, x, y, a continent and its neighbours, as in "
                f"'Peru,220,445,South America,Brazil', not {quote(line.text)}."
            )
        point = None
        if any(place):
            x, y = (read_coordinate(field, f"The x or y of {quote(name)}") for field in place)
            point = x, y
        draft.add_territory(line, name, continents.find(home), point)
        territories.register_newest()

    def add_borders(line: Line) -> None:
        name, _, _, neighbours = parts(line)
        source = territories.find(name)
        for neighbour in filter(None, neighbours):
            draft.add_border(line, source, territories.find(neighbour))

    read_each(sections["continents"], add_continent)
    read_each(sections["territories"], add_territory)
    # A second pass, because a neighbour can come later in the file.
    read_each(sections["territories"], add_borders)
    return draft
