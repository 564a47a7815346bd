"""A map's picture, bare or with what stands on it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from warroom.maps.map import Map
from warroom.maps.plotting import palette, signs
from warroom.maps.plotting.arrows import arrow_boxes, arrow_labels, arrow_shapes
from warroom.maps.plotting.captions import captioned
from warroom.maps.plotting.ground import Ground, ground_of
from warroom.maps.plotting.room import Room, box_around
from warroom.show.picture.marks import Group, Mark, Picture, Point, Shape
from warroom.show.words import counted


class Land(NamedTuple):
    """How one territory looks."""

    fill: str
    marks: Sequence[Mark] = ()
    """Its counter and badges, around the origin."""
    half_width: float = 0
    """That of its counter."""
    tags: Sequence[tuple[str, str]] = ()
    """Each is a text and its colour."""


def _weather(map: Map, lands: Sequence[Land], points: Sequence[Point]) -> Iterator[Mark]:
    for t in map.blizzards:
        yield Group([signs.BLIZZARD], *points[t])
    for group, ends in enumerate(map.portals):
        for t in ends:
            (x, y), half = points[t], lands[t].half_width
            yield Group(signs.portal(group, len(map.portals)), x + (half and half + 8), y)


def _tags(
    lands: Sequence[Land], points: Sequence[Point], room: Room, lines: Room
) -> Iterator[Mark]:
    for land, (x, y) in zip(lands, points, strict=True):
        for text, colour in land.tags:
            width, height = signs.tag_width(text), signs.TAG_HEIGHT
            aside, up = land.half_width + width / 2, signs.HALF + height / 2
            ways = (aside - 4, 4 - up), (aside, 0), (4 - aside, 4 - up), (-aside, 0), (0, -up)
            spots = [(x + dx, y + dy) for dx, dy in (*ways, (aside - 4, up - 4), (0, up))]
            spot, _ = room.take_best(spots, width - 6, height - 6, lines)
            yield Group(signs.tag(text, colour), *spot)


def board_marks(
    map: Map,
    ground: Ground,
    lands: Sequence[Land],
    arrows: Sequence[Mapping[str, Any]] = (),
    *,
    is_frame: bool = False,
) -> list[Mark]:
    """Names make way for the arrows, except in a film, where they would jump about."""
    lettering, under_arrows = ground.lettering, [*arrow_boxes(ground, arrows)]
    if arrows and not is_frame:
        lettering = ground.lettering_clear_of(under_arrows)
    points, frozen = ground.points, set(map.blizzards)
    marks = [*ground.below]
    for t in ground.drawing.order:
        fill = palette.ICE if t in frozen else lands[t].fill
        marks.append(Shape(ground.lands[t], fill, palette.BORDER))
    marks += [*ground.above, *arrow_shapes(ground, arrows)]
    marks += [Group(land.marks, *point) for land, point in zip(lands, points, strict=True)]
    marks += [*_weather(map, lands, points), *lettering.marks]
    if arrows or any(land.tags for land in lands):
        room = Room(ground.width, ground.height, lettering.taken)
        for t in (t for ends in map.portals for t in ends):
            room.take(box_around((points[t][0] + lands[t].half_width + 8, points[t][1]), 20, 20))
        lines = Room(ground.width, ground.height, under_arrows)
        marks += [*_tags(lands, points, room, lines), *arrow_labels(ground, arrows, room)]
    return marks


def map_picture(map: Map) -> Picture:
    """With no owners to show, the lands have their continents' colours."""
    ground = ground_of(map, has_counters=bool(map.blizzards or map.portals))
    count = len(map.territories)
    lands = [Land(palette.mixed(ground.tints[t], 0.42, palette.WASH)) for t in range(count)]
    parts = counted(count, "territory", "territories"), counted(len(map.continents), "continent")
    title = f"{map.name}: {' in '.join(parts)}"
    return captioned(board_marks(map, ground, lands), (ground.width, ground.height), title)
