"""A map while it is being read: each part still knows its line."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.maps.building import ring
from warroom.maps.map import Card, Map
from warroom.maps.missions import Mission
from warroom.maps.names import BUILT_IN_NAMES, name_key
from warroom.maps.sections import Line, display_name, read_whole
from warroom.maps.shapes import Point, Shape
from warroom.reading import quote

MOST_ID = 999_999_999


@dataclass
class DraftContinent:
    line: Line
    name: str
    bonus: int
    territories: list[int] = field(default_factory=list)


@dataclass
class DraftTerritory:
    line: Line
    name: str
    point: tuple[float, float] | None
    borders: set[int] = field(default_factory=set)


class Draft:
    """What a reader has found so far. Each limit is checked at the line that passes it."""

    def __init__(self, format: str, skipped: Sequence[Line] = ()) -> None:
        self.format = format
        self.name = ""
        self.continents: list[DraftContinent] = []
        self.territories: list[DraftTerritory] = []
        self.ids: dict[int, int] = {}
        """The number of the territory with each id, in a format that has ids."""
        self.cards_file = ""
        self.cards: list[Card] | None = None
        self.missions: list[Mission] = []
        self.picture_file = ""
        """The picture that has the territories' outlines."""
        self.artwork: list[str] = []
        """The map's other pictures, which have none."""
        self.polygons: list[Shape] = []
        """The outlines as they are written, in a format that has them."""
        self.shapes: list[Shape] = []
        self.oddities: dict[str, list[str]] = {}
        """Warnings by their kind, such as "unknown sections"."""
        self._border_entries = 0
        for line in skipped:
            self.warn("unknown sections", line, f"The section {quote(line.text)} is skipped.")

    @property
    def borders(self) -> list[set[int]]:
        return [territory.borders for territory in self.territories]

    @property
    def points(self) -> list[Point]:
        """Each territory's x and y, or none if they have no places of their own."""
        points = [territory.point for territory in self.territories if territory.point]
        return points if len(points) == len(self.territories) and len(set(points)) > 1 else []

    def named(self, numbers: Sequence[int]) -> str:
        return validation.some([territory.name for territory in self.territories], numbers)

    def note_on_shapes(self, text: str) -> None:
        self.oddities.setdefault("shapes", []).append(text)

    def warn(self, kind: str, line: Line, text: str) -> None:
        self.oddities.setdefault(kind, []).append(f"Line {line.number}: {text}")

    def add_continent(self, line: Line, name: str, bonus: str) -> None:
        name = validation.name(display_name(name), "a continent")
        _within(len(self.continents), validation.MOST_TERRITORIES, "continents")
        armies = read_whole(
            bonus, f"The bonus of {quote(name)}", validation.MOST_BONUS, -validation.MOST_BONUS
        )
        self.continents.append(DraftContinent(line, name, armies))

    def add_id(self, word: str) -> int:
        """Take the id of the territory that is added next."""
        key = read_whole(word, "A territory's id", MOST_ID)
        if key in self.ids:
            before = self.territories[self.ids[key]].line.number
            raise InputError(f"The id {key} is already used on line {before}. Choose another.")
        self.ids[key] = len(self.territories)
        return key

    def with_id(self, word: str) -> int:
        """The number of the territory that has this id."""
        key = read_whole(word, "A territory's id", MOST_ID)
        if key not in self.ids:
            raise InputError(f"No territory has the id {key}. Correct or remove it.")
        return self.ids[key]

    def add_territory(
        self, line: Line, name: str, continent: int, point: tuple[float, float] | None
    ) -> None:
        name = validation.name(display_name(name), "a territory")
        _within(len(self.territories), validation.MOST_TERRITORIES, "territories")
        self.continents[continent].territories.append(len(self.territories))
        self.territories.append(DraftTerritory(line, name, point))

    def add_border(self, line: Line, source: int, target: int) -> None:
        _within(self._border_entries, validation.MOST_BORDERS, "borders")
        self._border_entries += 1
        territory = self.territories[source]
        if source == target:
            text = f"{quote(territory.name)} lists itself as a neighbour, which is ignored."
            self.warn("territories that list themselves", line, text)
        else:
            territory.borders.add(target)

    def tell_apart(self) -> None:
        """Add its id to each name that is used more than once."""
        self._tell_apart(self.continents, range(1, len(self.continents) + 1))
        self._tell_apart(self.territories, list(self.ids))

    def _tell_apart(
        self, places: Sequence[DraftTerritory | DraftContinent], ids: Sequence[int]
    ) -> None:
        uses = Counter(name_key(place.name) for place in places)
        taken = {key for key, count in uses.items() if count == 1}
        for place, key in zip(places, ids, strict=True):
            if uses[name_key(place.name)] == 1:
                continue
            old, tag, tries = place.name, f" ({key})", 1
            # The file may have a real "Sea (12)" as well.
            while name_key(new := old[: validation.MOST_NAME - len(tag)] + tag) in taken:
                tries += 1
                tag = f" ({key}.{tries})"
            taken.add(name_key(new))
            place.name = new
            text = f"The name {quote(old)} is repeated, so this one is {quote(new)}."
            self.warn("repeated names", place.line, text)

    def finish(self, name: str) -> Map:
        """The map, under `name` unless the file gives it one."""
        names = [territory.name for territory in self.territories]
        borders = [sorted(targets) for targets in self.borders]
        # `Map` checks these two as well, but cannot name the line.
        if len(names) < 2:
            raise self.territories[0].line.fault("A map needs at least 2 territories. Add more.")
        if island := validation.cut_off(borders):
            raise self.territories[island[0]].line.fault(str(validation.in_pieces(names, island)))
        continents = []
        for continent in self.continents:
            if continent.territories:
                continents.append((continent.name, continent.bonus, continent.territories))
            else:
                text = f"The continent {quote(continent.name)} has no territories, and is left out."
                self.warn("empty continents", continent.line, text)
        title = _title(self.name, name)
        parts = names, continents, borders, self._places()
        return Map(title, *parts, self.cards, self.missions, self.shapes)

    def _places(self) -> list[Point]:
        if points := self.points:
            return points
        is_any_placed = any(territory.point for territory in self.territories)
        for territory in self.territories:
            if is_any_placed and not territory.point:
                raise territory.line.fault(
                    f"{quote(territory.name)} has no x and y, as other territories do. Add them."
                )
        if self.shapes:
            outlines = [max(shape, key=len, default=()) for shape in self.shapes]
            everywhere = [corner for outline in outlines for corner in outline]
            return [middle(outline or everywhere) for outline in outlines]
        text = "The territories have no places of their own, so they are drawn in a ring."
        self.warn("places", self.territories[0].line, text)
        return ring([number for continent in self.continents for number in continent.territories])


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return round(fmean(xs), 1), round(fmean(ys), 1)


def _within(count: int, most: int, what: str) -> None:
    if count >= most:
        raise LimitError(f"The map is past the limit of {most:,} {what}.")


def _title(*choices: str) -> str:
    titles = (display_name(choice)[: validation.MOST_NAME].strip() for choice in choices)
    title = next(filter(name_key, titles), "map")
    # Only the built-in boards go by these names.
    return f"{title} (file)" if title in BUILT_IN_NAMES else title
