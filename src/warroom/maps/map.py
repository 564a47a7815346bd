"""The board: territories, continents, borders and the deck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, cast, final

from warroom import files
from warroom.errors import InputError
from warroom.maps import building, migration, packing, stored, validation
from warroom.maps import missions as mission_cards
from warroom.maps.missions import Mission
from warroom.maps.names import (
    CLASSIC_NAMES,
    OTHER_NAMES,
    Index,
    name_key,
    refuse_club_city,
    typed,
    unknown,
)
from warroom.maps.shapes import Rings, Shape
from warroom.maps.validation import KINDS as KINDS
from warroom.reading import FilePath, quote
from warroom.show.words import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Card(NamedTuple):
    """One card of the deck."""

    kind: str
    """`"infantry"`, `"cavalry"`, `"artillery"` or `"wild"`."""
    territory: str | None = None
    """The name of the territory pictured, if any. A wild card has none."""


class MapContinent(NamedTuple):
    """Territories that together earn a bonus."""

    name: str
    bonus: int
    """Extra armies a turn for holding it all. It can be 0, or below 0 for a penalty."""
    territories: tuple[int, ...]
    """Territory numbers, in order; never empty."""


def standard_deck(territories: Sequence[str]) -> tuple[Card, ...]:
    """A card for each territory, in the three kinds by turns, and two wild."""
    pictured = (Card(KINDS[place % 3], name) for place, name in enumerate(territories))
    return (*pictured, Card("wild"), Card("wild"))


_compared = attrgetter(
    *("name", "territories", "continents", "borders", "points", "cards", "missions"),
    *("blizzards", "portals", "_packed"),
)
"""Shapes count, because a game takes its `map` from a cache that equal maps share."""


def _unpacked_shapes(map: "Map") -> tuple[Shape, ...]:
    return packing.unpack(map._packed, map.territories)


@final
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Map:
    """A board and its deck. A territory's number is its place in `territories`, from 0.

    Get one from `load_map` or `Map.build`, or give its fields: lists will do for tuples. Every map
    is checked as it is made, and one that is unsound, in separate pieces or past a limit raises
    `InputError`.
    """

    name: str
    territories: tuple[str, ...]
    """Their names, distinct even in another case."""
    continents: tuple[MapContinent, ...]
    """Each territory is in exactly one."""
    borders: tuple[tuple[int, ...], ...]
    """For each territory, the numbers of those that it can attack, in order. A border can be
    one-way, so a territory may have none."""
    points: tuple[tuple[float, float], ...]
    """Where to draw each territory: x to the right and y down, at any scale."""
    cards: tuple[Card, ...]
    """The whole deck, unshuffled."""
    missions: tuple[Mission, ...]
    """Its own secret missions, which take the place of the rule book's cards."""
    shapes: tuple[Shape, ...] = cast(Any, cached_property(_unpacked_shapes))
    """Each territory's outline, or `()` if the map has none. An outline is its rings, filled by
    the even-odd rule, and a ring is its corners, each an x and y on the scale of `points`."""
    blizzards: tuple[int, ...] = field(init=False)
    """The numbers of the frozen territories, which have no border, continent or card."""
    portals: tuple[tuple[int, ...], ...] = field(init=False)
    """Groups of territories that all border each other, as `borders` shows."""

    def __init__(
        self,
        name: str,
        territories: Sequence[str],
        continents: Sequence[tuple[str, int, Sequence[int]]],
        borders: Sequence[Sequence[int]],
        points: Sequence[tuple[float, float]],
        cards: Sequence[tuple[str, str | None]] | None = None,
        missions: Sequence[Mission] = (),
        shapes: Sequence[Rings] = (),
    ) -> None:
        """Without `cards`, the deck has one for each territory and two wild."""
        if vars(self):
            raise TypeError("A Map cannot be changed. Use dataclasses.replace for a changed copy.")
        names = validation.territories(territories)
        deck = standard_deck(names) if cards is None else cards
        vars(self).update(
            name=validation.name(name, "the map"),
            territories=names,
            continents=tuple(
                MapContinent(*row) for row in validation.continents(continents, names)
            ),
            borders=validation.borders(borders, names),
            points=validation.points(points, names),
            cards=tuple(Card(*row) for row in validation.cards(deck, names)),
            _packed=packing.pack(shapes, names),
            blizzards=(),
            portals=(),
        )
        titles = [continent.name for continent in self.continents]
        given = validation.items(missions, "The map's missions", mission_cards.MOST_MISSIONS)
        vars(self)["missions"] = tuple(mission_cards.checked(row, titles) for row in given)

    @classmethod
    def build(
        cls,
        name: str,
        continents: Mapping[str, tuple[int, Iterable[str]]],
        borders: building.NamedBorders,
        *,
        one_way: building.NamedBorders = (),
        points: Mapping[str, tuple[float, float]] | None = None,
        cards: Sequence[tuple[str, str | None]] | None = None,
        missions: Sequence[Mission] = (),
        shapes: Mapping[str, Rings] | None = None,
    ) -> "Map":
        """Make a map from names alone.

        `continents` gives each one's bonus and territories, as in `{"Hills": (3, ["Peak"])}`, and
        the territories are numbered in that order. `borders` is a list of pairs, or a dict from a
        territory to its neighbours. Each works both ways, so it need be given only once. `one_way`
        has the same forms, and lets only the first territory attack the second. `points` is a dict
        from a territory to its x and y, and `shapes` one to its rings. A territory with a shape
        needs no point, and with neither dict they are all drawn in a circle. `cards` and `missions`
        are as the fields. An unknown name or an unsound map raises `InputError`.
        """
        *parts, rings = building.parts(continents, borders, one_way, points, shapes)
        names, homes, links, places = parts
        return cls(name, names, homes, links, places, cards, missions, rings)

    @property
    def _packed(self) -> packing.Packed:
        packed: packing.Packed = vars(self)["_packed"]
        return packed

    def _with_packed(self, shapes: packing.Packed) -> "Map":
        """The last step in making a map whose shapes are already packed."""
        vars(self)["_packed"] = shapes
        return self

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be assumed in reading it: that the deck is standard, for want of its own."""
        caveats: tuple[str, ...] = vars(self.in_clear_weather).get("_caveats", ())
        return caveats

    @property
    def shape_notes(self) -> tuple[str, ...]:
        """What went wrong in reading its outlines, such as a picture that is missing."""
        notes: tuple[str, ...] = vars(self.in_clear_weather).get("_shape_notes", ())
        return notes

    @property
    def in_clear_weather(self) -> "Map":
        """The map without its blizzards and portals."""
        clear: Map = vars(self).get("_clear", self)
        return clear

    def with_weather(
        self, blizzards: Sequence[int | str] = (), portals: Sequence[Sequence[int | str]] = ()
    ) -> "Map":
        """A copy with these blizzards and groups of portals, by name or number, and no others.

        Every territory keeps its number. A game on the copy draws no weather of its own. The rest
        must stay connected and keep a part of each continent, or this raises `InputError`.
        """
        clear = self.in_clear_weather
        frozen = clear._several(blizzards, "The blizzards")
        groups = validation.items(portals, "The portals", validation.MOST_PORTALS)
        linked = tuple(sorted(clear._several(group, "The portals") for group in groups))
        if not frozen and not linked:
            return clear
        borders = validation.borders_in_weather(clear.borders, clear.territories, frozen, linked)
        continents = tuple(
            home._replace(territories=tuple(t for t in home.territories if t not in frozen))
            for home in clear.continents
        )
        for home in continents:
            if not home.territories:
                raise InputError(f"Blizzards cannot cover all of {quote(home.name)}.")
        gone = {clear.territories[t] for t in frozen}
        copy = object.__new__(Map)
        vars(copy).update(
            {key: getattr(clear, key) for key in ("name", "territories", "points", "missions")},
            _packed=clear._packed,
            continents=continents,
            borders=borders,
            cards=tuple(card for card in clear.cards if card.territory not in gone),
            blizzards=frozen,
            portals=linked,
            _clear=clear,
        )
        return copy

    def _several(self, given: object, what: str) -> tuple[int, ...]:
        last = len(self.territories) - 1
        found = {
            self.find(t)
            if isinstance(t, str)
            else validation.whole(t, "A territory's number", last)
            for t in validation.items(given, what, validation.MOST_TERRITORIES)
        }
        return tuple(sorted(found))

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Map cannot be subclassed: the engine relies on its checks.")

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy is made by the constructor, which checks it and leaves the cached hash behind.
        if self.in_clear_weather is not self:
            return Map.with_weather, (self.in_clear_weather, self.blizzards, self.portals)
        parts = self.territories, self.continents, self.borders, self.points, self.cards
        return Map, (self.name, *parts, self.missions), {"_packed": self._packed}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Map):
            return NotImplemented
        return self is other or _compared(self) == _compared(other)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        lands = counted(len(self.territories), "territory", "territories")
        return f"<Map {self.name!r}: {lands}, {counted(len(self.continents), 'continent')}>"

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.territories, self.continents, self.borders, self.cards))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.territories)}

    @cached_property
    def _territory_index(self) -> Index:
        return self._index(self.territories)

    @cached_property
    def _continent_index(self) -> Index:
        return self._index([continent.name for continent in self.continents])

    def _index(self, names: Sequence[str]) -> Index:
        return Index(names, OTHER_NAMES if self.name in CLASSIC_NAMES else {})

    def _unknown(self, name: str, what: str, known: Sequence[str]) -> InputError:
        if self.name in CLASSIC_NAMES:
            refuse_club_city(name)
        return unknown(name, what, known)

    def find(self, name: str) -> int:
        """A territory's number.

        Case, stray spaces and `_` for a space make no difference. Nor do hyphens and accents,
        unless they tell two names apart. The built-in boards also know other editions' names,
        RisiKo's Italian ones among them. An unknown name raises `InputError` with a suggestion.
        """
        try:
            return self._numbers[name]
        except (KeyError, TypeError):
            pass
        number = self._territory_index.get(typed(name, "territory"))
        if number is not None:
            return number
        if (continent := self._continent_index.get(name)) is not None:
            members = validation.some(self.territories, self.continents[continent].territories)
            raise InputError(f"{quote(name)} is a continent. Name a territory: it has {members}.")
        raise self._unknown(name, "territory", self.territories)

    def find_continent(self, name: str) -> int:
        """A continent's place in `continents`. Names match as in `find`."""
        number = self._continent_index.get(typed(name, "continent"))
        if number is None:
            raise unknown(name, "continent", self._continent_index.names)
        return number

    def region(self, name: str) -> tuple[int, ...]:
        """The territory numbers of a continent, or the number of one territory.

        Where a territory is named like a continent, the name means the continent. Write
        `territory:Iceland` for the territory; `continent:Iceland` is understood too.
        """
        prefix, colon, rest = typed(name, "territory or continent").partition(":")
        if colon and name_key(prefix) == "territory":
            return (self.find(rest),)
        if colon and name_key(prefix) == "continent":
            return self.continents[self.find_continent(rest)].territories
        for match in (Index.strictly, Index.loosely):
            if (number := match(self._continent_index, name)) is not None:
                return self.continents[number].territories
            if (number := match(self._territory_index, name)) is not None:
                return (number,)
        known = [*self._continent_index.names, *self.territories]
        raise self._unknown(name, "territory or continent", known)

    def to_dict(self) -> dict[str, Any]:
        """The whole map as plain JSON values."""
        return stored.as_data(self, packing.paths(self._packed))

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the board, with its names, routes, continents and bonuses.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.maps.plotting.board import map_picture
        from warroom.show.picture.saving import plot_picture

        return plot_picture(map_picture(self), file, ax)

    def _repr_svg_(self) -> str:
        from warroom.maps.plotting.board import map_picture
        from warroom.show.picture.svg import as_svg

        return as_svg(map_picture(self))

    def save(self, path: FilePath) -> None:
        """Write it as JSON, which `load_map` reads back equal.

        It replaces no file but another saved map. Otherwise, or if the file cannot be written,
        it raises `InputError`.
        """
        files.write_whole(
            files.full_path(path), stored.as_text(self.to_dict()), "map", stored.is_map
        )

    @classmethod
    def from_dict(cls, data: Any) -> "Map":
        """The map that `to_dict` described. Anything unsound raises `InputError`."""
        clear = cls(*stored.fields(data))
        clear._with_packed(stored.packed_shapes(data, clear.territories))
        if not clear._packed and (board := migration.board_with_outlines(clear)):
            clear = replace(clear, points=board.points)._with_packed(board._packed)
        return clear.with_weather(data.get("blizzards", ()), data.get("portals", ()))
