"""Which territories can be reached from which."""

from collections.abc import Collection, Iterable, Sequence

Borders = Sequence[Collection[int]]


def reverse(borders: Borders) -> list[list[int]]:
    """For each territory, those that can attack it."""
    attackers: list[list[int]] = [[] for _ in borders]
    for source, targets in enumerate(borders):
        for target in targets:
            attackers[target].append(source)
    return attackers


def _spread(start: int, left: set[int], *ways: Borders) -> list[int]:
    """Take out of `left`, and return, all that `start` leads to within it."""
    left.remove(start)
    found = [start]
    for territory in found:
        for way in ways:
            new = left.intersection(way[territory])
            left -= new
            found += new
    return sorted(found)


def pieces(borders: Borders, groups: Iterable[Collection[int]]) -> list[list[list[int]]]:
    """For each group of territories, the parts that no border joins either way, largest first."""
    attackers = reverse(borders)
    split = []
    for group in groups:
        left = set(group)
        parts = [_spread(start, left, borders, attackers) for start in group if start in left]
        split.append(sorted(parts, key=len, reverse=True))
    return split


def zones(borders: Borders) -> list[list[int]]:
    """The parts within which armies can get from anywhere to anywhere, largest first.

    This is Kosaraju's algorithm, without recursion because a map can be one long chain.
    """
    finished = []
    left = set(range(len(borders)))
    path = [(-1, iter(range(len(borders))))]
    while path:
        step = next((target for target in path[-1][1] if target in left), None)
        if step is None:
            finished.append(path.pop()[0])
        else:
            left.remove(step)
            path.append((step, iter(borders[step])))
    attackers = reverse(borders)
    left = set(range(len(borders)))
    parts = [_spread(start, left, attackers) for start in reversed(finished) if start in left]
    return sorted(sorted(parts), key=len, reverse=True)
