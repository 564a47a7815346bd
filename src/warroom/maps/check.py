"""Is this map sound?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warroom.maps import packing
from warroom.maps.files import read_file
from warroom.maps.graph import pieces, zones
from warroom.maps.loading import MapLike, locate
from warroom.maps.map import KINDS, Map
from warroom.maps.missions import as_data, described
from warroom.maps.validation import some
from warroom.reading import quote
from warroom.show.report import Grid, Report, Result
from warroom.show.words import counted, listed

_MOST_OF_A_KIND = 50
_MOST_ROWS = 50


@dataclass(frozen=True, repr=False)
class MapCheck(Result):
    """The size of a map that can be played, and whatever is odd about it."""

    map: Map
    format: str | None
    """`"Domination"`, `"Conquest"`, `"Lux"` or `"Warroom"`; `None` if it came from no file."""
    warnings: tuple[str, ...]
    """Up to 50 of each kind, then one that counts the rest."""

    @property
    def territories(self) -> int:
        """How many territories there are."""
        return len(self.map.territories)

    @property
    def continents(self) -> int:
        """How many continents there are, without any that the file left empty."""
        return len(self.map.continents)

    @property
    def borders(self) -> int:
        """Distinct directed pairs: a border that works both ways counts twice."""
        return sum(len(targets) for targets in self.map.borders)

    @property
    def shapes(self) -> int:
        """How many territories have an outline."""
        return sum(map(bool, packing.paths(self.map._packed)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.map.name,
            "format": self.format,
            "territories": self.territories,
            "continents": self.continents,
            "borders": self.borders,
            "shapes": self.shapes,
            "cards": len(self.map.cards),
            "missions": [as_data(own) | {"rule": described(own)} for own in self.map.missions],
            "warnings": list(self.warnings),
        }

    def _report(self) -> Report:
        one_way = len(_one_way(self.map))
        sizes = (
            counted(self.territories, "territory", "territories"),
            counted(self.continents, "continent"),
            counted((self.borders + one_way) // 2, "border"),
        )
        verdict = "can be played, with warnings" if self.warnings else "is sound"
        rows = [
            (continent.name, f"{len(continent.territories):,}", f"{continent.bonus:,}")
            for continent in self.map.continents[:_MOST_ROWS]
        ]
        if self.continents > _MOST_ROWS:
            rows.append((f"and {self.continents - _MOST_ROWS:,} more", "", ""))
        kinds = Counter(card.kind for card in self.map.cards)
        blocks: list[str | Grid] = [
            Grid("", ("Continent", "Territories", "Bonus"), rows, text_columns=(0,)),
            f"Cards: {listed(f'{kinds[kind]:,} {kind}' for kind in KINDS)}.",
        ]
        if self.shapes:
            blocks.append(f"Shapes: {self.shapes:,} of the {sizes[0]} have an outline.")
        if self.map.missions:
            blocks.append("\n".join(["Missions", *_mission_lines(self.map)]))
        if self.warnings:
            blocks.append("\n".join(["Warnings", *(f"- {text}" for text in self.warnings)]))
        source = f"Read as a {self.format} map. " if self.format else ""
        return Report(
            f"The map {quote(self.map.name)} {verdict}: {listed(sizes)}.",
            blocks,
            f"{source}Counting each direction, there are {counted(self.borders, 'border')}.",
        )


def _mission_lines(map: Map) -> Iterator[str]:
    """Each rule, and under it the card's own text, which may say something else."""
    for number, mission in enumerate(map.missions[:_MOST_ROWS], 1):
        yield f"{number}. {described(mission)}"
        if mission.text != described(mission):
            yield f"   Its card says: {mission.text}"
    if len(map.missions) > _MOST_ROWS:
        yield f"and {len(map.missions) - _MOST_ROWS:,} more"


def _one_way(map: Map) -> list[tuple[int, int]]:
    pairs = {(source, target) for source, targets in enumerate(map.borders) for target in targets}
    return sorted(pair for pair in pairs if pair[::-1] not in pairs)


def _traps(map: Map) -> Iterator[str]:
    """The parts of the map that one-way borders close to armies coming in, or going out."""
    parts = zones(map.borders)
    if len(parts) == 1:
        return
    zone = {territory: number for number, part in enumerate(parts) for territory in part}
    crossings = [(zone[a], zone[b]) for a, b in _one_way(map) if zone[a] != zone[b]]
    exits, entries = (set(ends) for ends in zip(*crossings, strict=True))
    for number, part in enumerate(parts):
        # With two zones, a warning about the larger would only repeat that about the smaller.
        if number == 0 and len(parts) == 2:
            continue
        names = some(map.territories, part)
        if number not in entries:
            yield f"No border leads into {names} from the rest of the map, so a game may never end."
        elif number not in exits:
            yield f"No border leads out of {names} to the rest of the map, so a game may never end."


def _oddities(map: Map) -> dict[str, list[str]]:
    map = map.in_clear_weather
    names = [quote(name) for name in map.territories]
    split = pieces(map.borders, [continent.territories for continent in map.continents])
    return {
        "closed parts of the map": list(_traps(map)),
        "one-way borders": [
            f"One-way border: {names[source]} can attack {names[target]}, but not the reverse."
            for source, target in _one_way(map)
        ],
        "continents in pieces": [
            f"The continent {quote(continent.name)} is in {len(parts):,} pieces."
            for continent, parts in zip(map.continents, split, strict=True)
            if len(parts) > 1
        ],
        "missions that ask too much": [
            f"Mission {number} asks for more territories or continents than the map has."
            for number, mission in enumerate(map.missions, 1)
            if mission.territories > len(names) or mission.continents_in_all > len(map.continents)
        ],
    }


def _warnings(oddities: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for kind, texts in oddities.items():
        yield from texts[:_MOST_OF_A_KIND]
        if len(texts) > _MOST_OF_A_KIND:
            yield f"That is the first {_MOST_OF_A_KIND} of {len(texts):,} {kind}."


def check_map(map: MapLike = None) -> MapCheck:
    """Count a map's parts and list what is odd about it. `map` is as for `load_map`.

    A file that cannot be played raises `InputError` with the line and the cause.
    """
    found = locate(map)
    if isinstance(found, Map):
        return MapCheck(found, None, tuple(_warnings(_oddities(found))))
    board, draft = read_file(found)
    return MapCheck(board, draft.format, tuple(_warnings(_oddities(board) | draft.oddities)))
