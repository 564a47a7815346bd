"""Sheets with a column of armies for each player, in place of an owner and a count."""

import re
from itertools import islice
from typing import NamedTuple

from warroom.errors import InputError
from warroom.formats import layout
from warroom.formats.entries import BLANK
from warroom.formats.further_columns import further_columns
from warroom.formats.layout import COUNT, Rows, is_territory
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.reading import quote
from warroom.rules.values import Rules
from warroom.show.words import listed

_NOT_A_PLAYER = re.compile(
    r"(?:game |grand |continent )?(?:turn|round|game|move|total|sum|bonus|continent|income|date"
    r"|time|note|comment|border|neighbou?r|(?:territory )?id|index|row)s?\W*(?:no\.?|number)?"
    r"|x|y|no\.?|nr\.?|#.*|unnamed: \d+"
)
_MOST_COLUMNS = 100
_ARMIES = re.compile(r"(?i)(?:['’]s)?[ _](?:armies|army|troops|units)$")


class PlayerColumns(NamedTuple):
    header_line: int
    territory: int
    """The place of the column of territories."""
    names: dict[int, str]
    """The players, by the place of their columns."""

    def holder(self, cells: list[str]) -> tuple[str, str]:
        """The owner and the armies of a row. Both are blank if it has no armies."""
        held = [(name, cells[at]) for at, name in self.names.items() if _has_armies(cells[at])]
        if len(held) > 1:
            raise InputError(
                f"{cells[self.territory]} has armies under {listed(quote(n) for n, _ in held[:5])}."
                " Keep one. If a column is not a player's, start its heading with #."
            )
        return held[0] if held else ("", "")


def _has_armies(cell: str) -> bool:
    return name_key(cell) not in BLANK and not re.fullmatch(r"0+([.,]0+)?", cell)


def find_player_columns(rows: Rows, map: Map, rules: Rules) -> PlayerColumns | None:
    """None unless the header names no owner, and several columns of numbers that have gaps."""
    line, header = layout.row_above_territories(rows, map)
    meanings = [layout.kind_of(cell) for cell in header]
    if not header or len(header) > _MOST_COLUMNS or "owner" in meanings:
        return None
    top = islice(rows.values(), len(map.territories) + layout.MOST_NOTES)
    padded = ([*row, *[""] * len(header)][: len(header)] for row in top)
    entries = [row for row in padded if any(is_territory(cell, map) for cell in row)]
    columns = [[row[at] for row in entries] for at in range(len(header))]
    territories = [sum(is_territory(cell, map) for cell in column) for column in columns]
    further = further_columns(header, rules)
    names = {
        at: _ARMIES.sub("", heading)
        for at, heading in enumerate(header)
        if heading and not meanings[at] and at not in further
        if not _NOT_A_PLAYER.fullmatch(name_key(heading))
        if any(COUNT.match(cell) for cell in columns[at])
    }
    with_gaps = [at for at in names if not all(_has_armies(cell) for cell in columns[at])]
    if len(with_gaps) < 2:
        return None
    names = {at: name for at, name in names.items() if any(_has_armies(c) for c in columns[at])}
    return PlayerColumns(line, territories.index(max(territories)), names)
