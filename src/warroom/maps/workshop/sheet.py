"""A map in the making. Unlike a `Map`, it may be empty or in pieces."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from zlib import crc32

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.maps.generating.bonuses import usual_bonus
from warroom.maps.generating.naming import Namer
from warroom.maps.missions import Mission
from warroom.maps.workshop.plane import Outline, Point
from warroom.maps.workshop.touching import touching_pairs

MOST_TERRITORIES = 1_000
MOST_CORNERS = 100_000
"""In all the outlines together."""
MOST_SIDE = 50_000
"""The width or the height of the sheet."""


@dataclass(eq=False)
class Continent:
    id: int
    name: str
    bonus: int | None = None
    """None until the maker sets it. Till then it follows the continent's size and doors."""


@dataclass(eq=False)
class Land:
    """A territory. Its `id` stays the same while others come and go."""

    id: int
    name: str
    continent: Continent
    outline: Outline
    point: Point
    borders: set["Land"] = field(default_factory=set, repr=False)
    """Those that it can attack."""


def in_order(lands: Iterable[Land]) -> list[Land]:
    return sorted(lands, key=lambda land: land.id)


@dataclass
class Sheet:
    name: str
    bounds: tuple[int, int, int, int]
    """The left, top, width and height of the water that there is to draw on."""
    lands: list[Land] = field(default_factory=list)
    continents: list[Continent] = field(default_factory=list)
    cards: list[tuple[str, Land | None]] | None = None
    """None for the standard deck."""
    missions: list[Mission] = field(default_factory=list)

    def land(self, id: int) -> Land:
        for land in self.lands:
            if land.id == id:
                return land
        raise InputError("That territory is no longer on the map.")

    def continent(self, id: int) -> Continent:
        for continent in self.continents:
            if continent.id == id:
                return continent
        raise InputError("That continent is no longer on the map.")

    def members(self) -> dict[Continent, list[Land]]:
        found: dict[Continent, list[Land]] = {continent: [] for continent in self.continents}
        for land in self.lands:
            found[land.continent].append(land)
        return found

    def doors(self) -> set[Land]:
        """The territories that can be attacked from another continent."""
        return {
            target
            for land in self.lands
            for target in land.borders
            if target.continent is not land.continent
        }

    def bonuses(self) -> dict[Continent, int]:
        borders = self.numbered_borders()
        return {
            continent: usual_bonus(places, borders) if continent.bonus is None else continent.bonus
            for continent, places in self.numbered_members().items()
        }

    def numbered_members(self) -> dict[Continent, list[int]]:
        places = {land: place for place, land in enumerate(self.lands)}
        return {home: [places[land] for land in lands] for home, lands in self.members().items()}

    def numbered_borders(self) -> list[list[int]]:
        places = {land: place for place, land in enumerate(self.lands)}
        return [sorted(places[target] for target in land.borders) for land in self.lands]

    def touching(self) -> list[tuple[Land, Land]]:
        pairs = touching_pairs([land.outline for land in self.lands])
        return [(self.lands[a], self.lands[b]) for a, b in sorted(map(sorted, pairs))]

    @cached_property
    def _namer(self) -> Namer:
        taken = [place.name for place in self.lands] + [home.name for home in self.continents]
        return Namer(crc32(" ".join([self.name, *taken]).encode()), taken)

    def add_continent(self) -> Continent:
        # The page colours a continent by its id, and the lowest have the clearest colours.
        taken = {continent.id for continent in self.continents}
        id = next(id for id in count() if id not in taken)
        continent = Continent(id, self._namer.continent())
        self.continents.append(continent)
        return continent

    def add_land(self, outline: Outline, continent: Continent) -> Land:
        if len(self.lands) >= MOST_TERRITORIES:
            raise too_many_territories()
        id = max((land.id for land in self.lands), default=-1) + 1
        land = Land(id, self._namer.territory(continent.id), continent, outline, outline.middle)
        self.lands.append(land)
        if self.cards is not None and any(pictured for _, pictured in self.cards):
            kinds = [kind for kind, _ in self.cards]
            self.cards.append((min(validation.KINDS[:3], key=kinds.count), land))
        return land

    def remove(self, gone: Collection[Land]) -> None:
        self.lands = [land for land in self.lands if land not in gone]
        for land in self.lands:
            land.borders.difference_update(gone)
        if self.cards is not None:
            self.cards = [card for card in self.cards if card[1] not in gone]
            if len(self.cards) < validation.LEAST_CARDS:
                self.cards = None
        self.drop_empty_continents()

    def drop_empty_continents(self) -> None:
        self.continents = [continent for continent, lands in self.members().items() if lands]

    def expect_few_corners(self) -> None:
        if sum(len(land.outline.segments) for land in self.lands) > MOST_CORNERS:
            raise LimitError(
                f"The outlines are past the workshop's limit of {MOST_CORNERS:,} corners."
            )


def too_many_territories() -> LimitError:
    return LimitError(f"The map is past the workshop's limit of {MOST_TERRITORIES:,} territories.")
