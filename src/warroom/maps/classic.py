"""The classic board, with 42 territories, 83 borders and 6 continents, and the sites' own."""

from collections.abc import Mapping, Sequence

from warroom.maps import conquer_club
from warroom.maps.map import Map

# A territory's row has its point, then its neighbours further down the list. So each border is
# written once, and stands for both directions.
_BOARD = {
    ("North America", 5): (
        ("Alaska", 62, 89, "Northwest Territory, Alberta, Kamchatka"),
        ("Northwest Territory", 156, 92, "Greenland, Alberta, Ontario"),
        ("Greenland", 350, 52, "Ontario, Quebec, Iceland"),
        ("Alberta", 134, 158, "Ontario, Western United States"),
        ("Ontario", 198, 164, "Quebec, Western United States, Eastern United States"),
        ("Quebec", 278, 172, "Eastern United States"),
        ("Western United States", 142, 222, "Eastern United States, Central America"),
        ("Eastern United States", 232, 252, "Central America"),
        ("Central America", 168, 299, "Venezuela"),
    ),
    ("South America", 2): (
        ("Venezuela", 262, 378, "Brazil, Peru"),
        ("Brazil", 320, 444, "Peru, Argentina, North Africa"),
        ("Peru", 246, 462, "Argentina"),
        ("Argentina", 269, 533, ""),
    ),
    ("Africa", 3): (
        ("North Africa", 464, 408, "Egypt, East Africa, Congo, Western Europe, Southern Europe"),
        ("Egypt", 556, 380, "East Africa, Southern Europe, Middle East"),
        ("East Africa", 598, 444, "Congo, South Africa, Madagascar, Middle East"),
        ("Congo", 546, 486, "South Africa"),
        ("South Africa", 560, 569, "Madagascar"),
        ("Madagascar", 663, 555, ""),
    ),
    ("Europe", 5): (
        ("Iceland", 435, 111, "Great Britain, Scandinavia"),
        ("Great Britain", 427, 200, "Scandinavia, Northern Europe, Western Europe"),
        ("Scandinavia", 508, 132, "Ukraine, Northern Europe"),
        ("Ukraine", 616, 196, "Northern Europe, Southern Europe, Middle East, Afghanistan, Ural"),
        ("Northern Europe", 516, 212, "Western Europe, Southern Europe"),
        ("Western Europe", 456, 268, "Southern Europe"),
        ("Southern Europe", 552, 276, "Middle East"),
    ),
    ("Asia", 7): (
        ("Middle East", 635, 323, "Afghanistan, India"),
        ("Afghanistan", 693, 248, "India, China, Ural"),
        ("India", 740, 338, "Siam, China"),
        ("Siam", 813, 362, "China, Indonesia"),
        ("China", 800, 288, "Mongolia, Siberia, Ural"),
        ("Mongolia", 842, 226, "Japan, Kamchatka, Irkutsk, Siberia"),
        ("Japan", 949, 268, "Kamchatka"),
        ("Kamchatka", 942, 89, "Irkutsk, Yakutsk"),
        ("Irkutsk", 823, 159, "Yakutsk, Siberia"),
        ("Yakutsk", 832, 85, "Siberia"),
        ("Siberia", 760, 104, "Ural"),
        ("Ural", 702, 135, ""),
    ),
    ("Australia", 2): (
        ("Indonesia", 832, 462, "New Guinea, Western Australia"),
        ("New Guinea", 950, 454, "Eastern Australia, Western Australia"),
        ("Eastern Australia", 940, 566, "Western Australia"),
        ("Western Australia", 864, 556, ""),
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
    points = [(x, y) for _, x, y, _ in rows]
    return Map(title, list(numbers), continents, borders, points)._with_packed(title)


def _as_in_turborisk(classic: Map) -> Map:
    """Two of the classic borders are missing there, and one is new."""
    borders = [set(row) for row in classic.borders]
    for pair in (("China", "Ural"), ("China", "Siberia"), ("Mongolia", "Ural")):
        one, other = map(classic.territories.index, pair)
        borders[one] ^= {other}
        borders[other] ^= {one}
    rows = [sorted(row) for row in borders]
    board = Map("turborisk", classic.territories, classic.continents, rows, classic.points)
    return board._with_packed(board.name)


CLASSIC_MAP = _build("classic", _BOARD)
TURBORISK_MAP = _as_in_turborisk(CLASSIC_MAP)
CONQUER_CLUB_MAP = _build("conquer-club", conquer_club.BOARD)
BUILT_IN_MAPS = {board.name: board for board in (CLASSIC_MAP, TURBORISK_MAP, CONQUER_CLUB_MAP)}
