"""How long it takes to read maps with their pictures, and how large their outlines are."""

import sys
import time
import timeit
from functools import partial

import warroom
from warroom.maps.shapes import as_path

for path in sys.argv[1:]:
    check = warroom.check_map(path)
    read = partial(warroom.load_map, path)
    seconds = min(timeit.repeat(read, timer=time.process_time, number=1, repeat=5))
    shapes = check.map.shapes
    cells = (
        check.map.name,
        check.format,
        f"{check.shapes} of {check.territories}",
        f"{seconds * 1000:.0f} ms",
        f"{sum(len(ring) for shape in shapes for ring in shape):,}",
        f"{sum(len(as_path(shape)) for shape in shapes):,}",
    )
    print("|", " | ".join(cells), "|")
