"""The separate areas of a picture that has only open and closed pixels.

A pixel is its place in one long row. A closed frame surrounds the picture, so that each open pixel
has four neighbours.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from warroom.maps.outlines.canvas import MOST_RUNS, too_detailed

OPEN = b"\1"


@dataclass(eq=False)
class Area:
    runs: list[tuple[int, int]]
    """Where each run of its pixels starts and ends, from the top down."""

    @cached_property
    def size(self) -> int:
        return sum(end - start for start, end in self.runs)


def shrunk(pixels: bytes, steps: list[int]) -> bytes:
    """For each step in turn, close the pixels that have a closed one that far from them."""
    bits = int.from_bytes(pixels, "little")
    for step in steps:
        bits &= bits >> 8 * step if step > 0 else bits << -8 * step
    return bits.to_bytes(len(pixels), "little")


class Areas:
    def __init__(self, pixels: bytes, width: int) -> None:
        self.width, self.height = width, len(pixels) // width
        runs = [run.span() for run in islice(re.finditer(OPEN + b"+", pixels), MOST_RUNS + 1)]
        if len(runs) > MOST_RUNS:
            raise too_detailed()
        self.all = self._joined(runs)
        self.at: list[Area | None] = [None] * len(pixels)
        for area in self.all:
            for start, end in area.runs:
                self.at[start:end] = [area] * (end - start)

    def _joined(self, runs: list[tuple[int, int]]) -> list[Area]:
        leaders = list(range(len(runs)))

        def leader(run: int) -> int:
            while leaders[run] != run:
                leaders[run] = leaders[leaders[run]]
                run = leaders[run]
            return run

        first = 0
        for run, (start, end) in enumerate(runs):
            while runs[first][1] <= start - self.width:
                first += 1
            above = first
            while runs[above][0] < end - self.width:
                leaders[leader(run)] = leader(above)
                above += 1
        groups = defaultdict(list)
        for run, span in enumerate(runs):
            groups[leader(run)].append(span)
        return [Area(group) for group in groups.values()]

    def sides_reached(self, area: Area, within: int = 0) -> int:
        """How many sides of the picture the area touches, or comes `within` so many pixels of."""
        left = min(start % self.width for start, _ in area.runs)
        right = self.width - max(end % self.width for _, end in area.runs)
        top = area.runs[0][0] // self.width
        bottom = self.height - 1 - area.runs[-1][0] // self.width
        return sum(margin <= 1 + within for margin in (left, right, top, bottom))
