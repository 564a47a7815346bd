"""Changes to the land. Each keeps the borders right, and gives the territories that it made."""

from collections.abc import Sequence
from itertools import combinations

from warroom.errors import InputError
from warroom.maps.workshop import cutting
from warroom.maps.workshop.plane import Outline, Point
from warroom.maps.workshop.sheet import Land, Sheet, in_order
from warroom.maps.workshop.touching import apart, border_length, shared, touch

_CUTS_NOTHING = "That line cuts nothing. Draw it right across a territory, from side to side."


def _connect(one: Land, other: Land) -> None:
    one.borders.add(other)
    other.borders.add(one)


def _reshape(land: Land, outline: Outline) -> None:
    land.outline, land.point = outline, outline.middle


def _raise_land(sheet: Sheet, outline: Outline) -> Land:
    """It joins the continent of its chief neighbour. An island begins a new one."""
    beside = [land for land in sheet.lands if touch(land.outline, outline)]
    chief = max(
        beside,
        key=lambda land: border_length(shared(land.outline.path, outline.path)),
        default=None,
    )
    new = sheet.add_land(outline, chief.continent if chief else sheet.add_continent())
    for land in beside:
        _connect(land, new)
    return new


def _divide(sheet: Sheet, land: Land, outlines: Sequence[Outline]) -> list[Land]:
    """Each part inherits the borders along its own edge, and so the walls and one-way ones too.

    A sea route goes to the nearest part.
    """
    whole = land.outline
    attackers = {other for other in sheet.lands if land in other.borders}
    targets, land.borders = land.borders, set()
    _reshape(land, outlines[0])
    parts = [land, *(sheet.add_land(outline, land.continent) for outline in outlines[1:])]
    for other in in_order(attackers | targets):
        other.borders.discard(land)
        heirs = [part for part in parts if touch(part.outline, other.outline)]
        if not heirs or not touch(whole, other.outline):
            heirs = [min(parts, key=lambda part: apart(part.outline, other.outline))]
        for heir in heirs:
            if other in targets:
                heir.borders.add(other)
            if other in attackers:
                other.borders.add(heir)
    for one, other in combinations(parts, 2):
        if touch(one.outline, other.outline):
            _connect(one, other)
    for part in parts[1:]:
        if part.borders.isdisjoint(parts):  # an island keeps a way to the rest
            _connect(part, land)
    return parts


def _cut(sheet: Sheet, stroke: Sequence[Point], reach: float) -> list[Land]:
    cuts = {land: cutting.pieces(stroke, land.outline, reach) for land in sheet.lands}
    if not any(cuts.values()):
        cuts = {land: cutting.islands_parted(stroke, land.outline) for land in sheet.lands}
    return [part for land, cut in cuts.items() if cut for part in _divide(sheet, land, cut)]


def split(sheet: Sheet, stroke: Sequence[Point], reach: float) -> list[Land]:
    """Cut every territory that the stroke crosses."""
    if parts := _cut(sheet, cutting.without_overrun(stroke, reach), reach):
        return parts
    raise InputError(_CUTS_NOTHING)


def _is_meant_to_cut(sheet: Sheet, stroke: Sequence[Point]) -> bool:
    """A straight line that reaches land, or any other that stays on it."""
    spots = stroke[0], stroke[len(stroke) // 2], stroke[-1]
    on_land = [any(land.outline.has(spot) for land in sheet.lands) for spot in spots]
    return any(on_land) if cutting.is_straight(stroke) else all(on_land)


def draw(sheet: Sheet, stroke: Sequence[Point], reach: float) -> list[Land]:
    """Make land of the water that the stroke goes round. A stroke across land splits it."""
    stroke = cutting.without_overrun(stroke, reach)
    if cutting.is_straight(stroke) and (parts := _cut(sheet, stroke, reach)):
        return parts
    if outline := cutting.enclosed(stroke, [land.outline for land in sheet.lands], reach):
        return [_raise_land(sheet, outline)]
    if parts := _cut(sheet, stroke, reach):
        return parts
    if _is_meant_to_cut(sheet, stroke):
        raise InputError(_CUTS_NOTHING)
    raise InputError("That goes round too little water. Draw a larger loop, or zoom in.")


def join(sheet: Sheet, lands: Sequence[Land]) -> Land:
    """The first keeps its name, continent and card, and gains the others' land and borders."""
    if len(lands) < 2:
        raise InputError("Pick two territories to join.")
    kept, *gone = lands
    for land in sheet.lands:
        if not land.borders.isdisjoint(gone):
            land.borders.add(kept)
    kept.borders = kept.borders.union(*(land.borders for land in gone)) - {kept}
    _reshape(kept, cutting.united([land.outline for land in lands]))
    sheet.remove(gone)
    return kept
