"""What is wrong or odd about a map in the making, and where."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from warroom.maps.graph import pieces, zones
from warroom.maps.workshop.edits import parts_of
from warroom.maps.workshop.sheet import Land, Sheet
from warroom.show.words import listed

_MOST_OF_A_KIND = 5
_MOST_NAMED = 3


class Problem(NamedTuple):
    text: str
    lands: Sequence[Land] = ()
    """Where to look."""
    stops_play: bool = False
    can_connect: bool = False
    """Whether sea routes would mend it."""


def named(lands: Sequence[Land]) -> str:
    if len(lands) <= _MOST_NAMED:
        return listed(land.name for land in lands)
    return f"{lands[0].name} and {len(lands) - 1:,} more"


def _cut_off(parts: Sequence[Sequence[Land]]) -> Iterator[Problem]:
    for part in parts[1:]:
        verb = "is" if len(part) == 1 else "are"
        text = f"{named(part)} {verb} cut off from the rest. Add a sea route."
        yield Problem(text, part, stops_play=True, can_connect=True)


def _traps(sheet: Sheet) -> Iterator[Problem]:
    """One-way borders can close a part to armies that would come in, or go out."""
    for zone in zones(sheet.numbered_borders())[1:]:
        lands = [sheet.lands[place] for place in zone]
        within = set(lands)
        if all(land.borders <= within for land in lands):
            yield Problem(f"No border leads out of {named(lands)}, so a game may never end.", lands)
        elif all(land in within or land.borders.isdisjoint(within) for land in sheet.lands):
            yield Problem(f"No border leads into {named(lands)}, so a game may never end.", lands)


def _scattered(sheet: Sheet) -> Iterator[Problem]:
    split = pieces(sheet.numbered_borders(), sheet.numbered_members().values())
    for continent, (_, *others) in zip(sheet.continents, split, strict=True):
        if strays := [sheet.lands[place] for part in others for place in part]:
            text = f"The continent {continent.name} is in pieces: no border joins {named(strays)}"
            yield Problem(f"{text} to the rest of it.", strays)


def _missions(sheet: Sheet) -> Iterator[Problem]:
    names = {continent.name for continent in sheet.continents}
    for number, mission in enumerate(sheet.missions, 1):
        if gone := [name for name in mission.continents if name not in names]:
            yield Problem(f"Mission {number} is left out, as no continent is named {gone[0]}.")
        elif mission.territories > len(sheet.lands) or mission.continents_in_all > len(names):
            yield Problem(f"Mission {number} asks for more than the map has.")


def problems(sheet: Sheet) -> list[Problem]:
    """The first few of each kind. Those that stop play come first."""
    if len(sheet.lands) < 2:
        mend = "Draw another, or split this one." if sheet.lands else "Draw a loop on the water."
        return [Problem(f"A map needs at least 2 territories. {mend}", sheet.lands, True)]
    parts = parts_of(sheet)
    kinds = [_cut_off(parts) if len(parts) > 1 else _traps(sheet), _scattered(sheet)]
    found = [one for kind in (*kinds, _missions(sheet)) for one in islice(kind, _MOST_OF_A_KIND)]
    if len(sheet.continents) == 1:
        found.append(Problem("All the land is one continent, so nobody earns a bonus. Paint more."))
    return found
