"""An outline and a counter's place for every territory, whether or not the map has outlines."""

from collections.abc import Sequence
from math import sqrt
from statistics import median

from warroom.maps import graph
from warroom.maps.drawing.anchors import settled
from warroom.maps.drawing.cells import AMONG_SHORES, Shores, cells
from warroom.maps.drawing.contacts import Stretch, contacts, stretches
from warroom.maps.drawing.plane import SPACING, Land, Line, area, as_land, box, usual_gap
from warroom.maps.drawing.spread import push_apart, spread
from warroom.maps.map import Map

_USUAL_GAP = 1.25 * SPACING  # Between the middles of a land and of the nearest other.
_WIDEST = 4000 * SPACING


def _at_our_scale(lands: list[Land], points: Line) -> tuple[list[Land], Line]:
    mainlands = [max(land, key=area) for land in lands if land]
    missing = len(lands) - len(mainlands)
    across = sqrt(median(map(area, mainlands)))
    gap = usual_gap([sum(box(ring)) / 2 for ring in mainlands])
    # Lands may all have one middle, as rings do, and a few lands say little by their gaps.
    gap = min(max(gap, 0.7 * across), (1.2 if missing else 4) * across)
    if missing > len(mainlands):
        gap = max(min(gap, usual_gap(points)), gap / 20)
    low, high = box(point for land in lands for ring in land for point in ring)
    scale = min(_USUAL_GAP / gap, _WIDEST / abs(high - low))
    reach, size = SPACING * (1 + 2 * sqrt(missing)), (high - low) * scale

    def within_reach(point: complex) -> complex:
        """A stray point must not dwarf the map."""
        x, y = max(point.real, -reach), max(point.imag, -reach)
        return complex(min(x, size.real + reach), min(y, size.imag + reach))

    return (
        [[[(point - low) * scale for point in ring] for ring in land] for land in lands],
        [within_reach((point - low) * scale) for point in points],
    )


def lands_of(map: Map, homes: Sequence[int]) -> tuple[list[Land], Line, list[Stretch]]:
    """The outlines, the counters and the stretches where lands meet, in the drawing's unit."""
    leads = [set(targets) for targets in map.borders]

    def joined(a: int, b: int) -> bool:
        return homes[a] == homes[b] and b in leads[a] and a in leads[b]

    points = [complex(x, y) for x, y in map.points]
    lands = [[ring for ring in as_land(shape) if area(ring) > 1e-9] for shape in map.shapes]
    if not any(lands):
        attackers = graph.reverse(map.borders)
        points = spread(points, [a.union(b) for a, b in zip(leads, attackers, strict=True)])
        rings = list(cells(points, joined))
        met = [stretch for t, ring in enumerate(rings) for stretch in stretches(t, ring)]
        return [[[side[0] for side in ring]] for ring in rings], points, met

    lands, points = _at_our_scale(lands, points)
    points = settled(lands, points)
    if missing := [t for t, land in enumerate(lands) if not land]:
        shores = Shores([land.copy() for land in lands])
        push_apart(points, set(missing))
        homeless = [shores.clear_of(points[t]) for t in missing]
        hosts = [shores.host(point) for point in homeless]
        # A cell that has to give way to a shore could no longer share a side cleanly.
        whole = [
            host is None and shores.are_far_from(at)
            for host, at in zip(hosts, homeless, strict=True)
        ]
        made_up = cells(
            homeless,
            lambda a, b: whole[a] and whole[b] and joined(missing[a], missing[b]),
            AMONG_SHORES,
        )
        for t, point, host, cell in zip(missing, homeless, hosts, made_up, strict=True):
            ring = shores.fitted([side[0] for side in cell], point, enclave=host is not None)
            points[t], lands[t] = point, [ring]
            if host is not None:
                lands[host].append(ring)  # A ring within a shape is a hole in it.
    return lands, points, contacts(lands)
