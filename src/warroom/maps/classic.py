"""The classic board, with 42 territories, 83 borders and 6 continents, and the sites' own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from warroom.maps import conquer_club
from warroom.maps.map import Map

# A territory's row has its point, then its neighbours further down the list. So each border is
# written once, and stands for both directions.
_BOARD = {
    ("North America", 5): (
        ("Alaska", 50, 95, "Northwest Territory, Alberta, Kamchatka"),
        ("Northwest Territory", 155, 85, "Greenland, Alberta, Ontario"),
        ("Greenland", 330, 55, "Ontario, Quebec, Iceland"),
        ("Alberta", 125, 160, "Ontario, Western United States"),
        ("Ontario", 210, 160, "Quebec, Western United States, Eastern United States"),
        ("Quebec", 295, 165, "Eastern United States"),
        ("Western United States", 130, 235, "Eastern United States, Central America"),
        ("Eastern United States", 235, 250, "Central America"),
        ("Central America", 160, 315, "Venezuela"),
    ),
    ("South America", 2): (
        ("Venezuela", 235, 365, "Brazil, Peru"),
        ("Brazil", 315, 425, "Peru, Argentina, North Africa"),
        ("Peru", 220, 445, "Argentina"),
        ("Argentina", 255, 530, ""),
    ),
    ("Africa", 3): (
        ("North Africa", 450, 385, "Egypt, East Africa, Congo, Western Europe, Southern Europe"),
        ("Egypt", 540, 350, "East Africa, Southern Europe, Middle East"),
        ("East Africa", 595, 420, "Congo, South Africa, Madagascar, Middle East"),
        ("Congo", 515, 465, "South Africa"),
        ("South Africa", 540, 545, "Madagascar"),
        ("Madagascar", 640, 530, ""),
    ),
    ("Europe", 5): (
        ("Iceland", 415, 105, "Great Britain, Scandinavia"),
        ("Great Britain", 405, 190, "Scandinavia, Northern Europe, Western Europe"),
        ("Scandinavia", 505, 95, "Ukraine, Northern Europe"),
        ("Ukraine", 595, 160, "Northern Europe, Southern Europe, Middle East, Afghanistan, Ural"),
        ("Northern Europe", 500, 195, "Western Europe, Southern Europe"),
        ("Western Europe", 415, 280, "Southern Europe"),
        ("Southern Europe", 520, 270, "Middle East"),
    ),
    ("Asia", 7): (
        ("Middle East", 625, 315, "Afghanistan, India"),
        ("Afghanistan", 675, 230, "India, China, Ural"),
        ("India", 725, 325, "Siam, China"),
        ("Siam", 815, 355, "China, Indonesia"),
        ("China", 785, 265, "Mongolia, Siberia, Ural"),
        ("Mongolia", 850, 210, "Japan, Kamchatka, Irkutsk, Siberia"),
        ("Japan", 945, 215, "Kamchatka"),
        ("Kamchatka", 935, 85, "Irkutsk, Yakutsk"),
        ("Irkutsk", 835, 135, "Yakutsk, Siberia"),
        ("Yakutsk", 835, 55, "Siberia"),
        ("Siberia", 750, 100, "Ural"),
        ("Ural", 680, 135, ""),
    ),
    ("Australia", 2): (
        ("Indonesia", 805, 445, "New Guinea, Western Australia"),
        ("New Guinea", 915, 430, "Eastern Australia, Western Australia"),
        ("Eastern Australia", 945, 525, "Western Australia"),
        ("Western Australia", 840, 540, ""),
    ),
}


def _build(title: str, board: Mapping[tuple[str, int], Sequence[tuple[str, int, int, str]]]) -> Map:
    rows = [row for members in board.values() for row in members]
    numbers = {row[0]: number for number, row in enumerate(rows)}
    borders: list[list[int]] = [[] for _ in rows]
    for number, (*_, neighbours) in enumerate(rows):
        for neighbour in filter(None, neighbours.split(", ")):
            borders[number].append(numbers[neighbour])
            borders[numbers[neighbour]].append(number)
    continents = [
        (name, bonus, [numbers[row[0]] for row in members])
        for (name, bonus), members in board.items()
    ]
    return Map(title, list(numbers), continents, borders, [(x, y) for _, x, y, _ in rows])


def _as_in_turborisk(classic: Map) -> Map:
    """Two of the classic borders are missing there, and one is new."""
    borders = [set(row) for row in classic.borders]
    for pair in (("China", "Ural"), ("China", "Siberia"), ("Mongolia", "Ural")):
        one, other = map(classic.territories.index, pair)
        borders[one] ^= {other}
        borders[other] ^= {one}
    return replace(classic, name="turborisk", borders=tuple(tuple(sorted(row)) for row in borders))


CLASSIC_MAP = _build("classic", _BOARD)
TURBORISK_MAP = _as_in_turborisk(CLASSIC_MAP)
CONQUER_CLUB_MAP = _build("conquer-club", conquer_club.BOARD)
BUILT_IN_MAPS = {board.name: board for board in (CLASSIC_MAP, TURBORISK_MAP, CONQUER_CLUB_MAP)}
