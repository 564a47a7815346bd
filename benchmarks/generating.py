"""How long a map takes to generate, and how large its file is.

python benchmarks/generating.py
"""

import time
from statistics import mean

from timing import duration, header, row

import warroom
from warroom.maps.stored import as_text

SEEDS = {6: 20, 42: 20, 200: 10, 1000: 3, 5000: 1}

if __name__ == "__main__":
    warroom.generate_map(2)
    header("Territories", "CPU time", "File", "Borders of a territory")
    for size, seeds in SEEDS.items():
        began = time.process_time()
        maps = [warroom.generate_map(size, seed=900 + n) for n in range(seeds)]
        spent = (time.process_time() - began) / seeds
        kilobytes = mean(len(as_text(board.to_dict())) for board in maps) / 1000
        borders = mean(len(others) for board in maps for others in board.borders)
        row(f"{size:,}", duration(spent), f"{kilobytes:,.0f} kB", f"{borders:.1f}")
