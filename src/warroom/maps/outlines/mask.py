"""Domination's mask, in which a pixel's blue value is its territory's id."""

from warroom.maps.draft import Draft
from warroom.maps.outlines.canvas import SEA, Canvas, mark
from warroom.maps.outlines.picture import Picture, misfit
from warroom.maps.shapes import Shape

_NO_TERRITORY = 255
_REACH = 12
"""In pixels. A small territory's armies often stand beside it."""
_LEAST_FITTING = 0.6
"""The share of the territories that must be near their armies, for this to be the map's mask."""


def shapes_in_mask(picture: Picture, draft: Draft) -> list[Shape]:
    marks = [SEA] * 256
    for key, territory in draft.ids.items():
        if key < _NO_TERRITORY:
            marks[key] = mark(territory)
    rows = [row.decode("latin-1").translate(marks) for row in picture.sampled(picture.pixels[2::4])]
    canvas = Canvas(rows, picture.step).without_fringes()
    if points := draft.points:
        fitting = sum(canvas.is_near(number, point, _REACH) for number, point in enumerate(points))
        if fitting < _LEAST_FITTING * (len(marks) - marks.count(SEA)):
            raise misfit(picture, "Each needs its id as the blue value near there.")
    return canvas.with_lines_closed(draft.borders).shapes(len(draft.territories))
