"""Finding the table in a CSV file: what parts its cells, where it starts, and its columns."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from warroom.errors import InputError
from warroom.game.position import ESCAPED
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.reading import quote
from warroom.show.words import listed

_TOP = 100
"""The rows in which a header is looked for."""
_SPACES = "  "
_SEPARATORS = (",", ";", "\t", "|", _SPACES)
_END = "\0end"

# The likeliest meaning comes first: beside `owner`, a column `colour` is only a note.
_HEADINGS = {
    "territory": "territory territories country countries region province land area place name",
    "owner": "owner player owned held holder controlled controller occupied occupier who colour "
    "color team faction side seat",
    "armies": "armies army troops troop units soldiers forces strength pieces count number size",
    "modifiers": "modifiers modifier mods mod",
}
_FILLERS = {"name", "number", "count", "size", "no", "nr", "num", "n", "of", "by", "total"}
_NEEDED = ("territory", "owner", "armies")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Layout(NamedTuple):
    separator: str
    wrapped: bool
    """Whether each row is one quoted cell, as after a spreadsheet took the wrong separator."""
    start: int
    """The first line that can hold a territory."""
    columns: dict[str, int]
    header: Sequence[str] = ()


def _plain(cell: str) -> str:
    if not cell.isascii():  # pasted text brings marks that cannot be seen
        cell = re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", cell)
    cell = cell.strip()
    if len(cell) > 1 and cell[0] + cell[-1] in ("“”", "‘’"):
        return cell[1:-1].strip()
    return cell[1:] if ESCAPED.match(cell) else cell


def rows_of(text: str, separator: str, wrapped: bool = False) -> Iterator[Row]:
    """The rows that are not blank."""
    lines = text.split("\n")
    if separator == _SPACES:
        lines, separator = [re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines], "\t"
    pieces = (f"{line}\n" for line in (*lines, _END))
    reader = csv.reader(pieces, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > len(lines):
                if cells == [_END]:
                    return
                raise csv.Error
            if wrapped and cells and not any(cells[1:]):
                cells = next(csv.reader(cells[:1], delimiter=separator, skipinitialspace=True))
            if any(cells) and any(cells := [_plain(cell) for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'line {line}: A cell is far too long, or a quote mark (") opens and never closes. '
            "Close it or remove it."
        ) from None


def is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d[\d.,' ]*(:.*)?", cell))


def is_territory(cell: str, map: Map) -> bool:
    return map._territory_index.get(cell) is not None


def opens_with_territory(cell: str, map: Map) -> bool:
    """Even a misspelt one. Such a row is never passed over as a title or a note."""
    words = re.findall(r"\w+", name_key(cell[:200]))[:4]
    starts = [" ".join(words[: n + 1]) for n in range(len(words))]
    if any(is_territory(start, map) for start in (cell, *starts)):
        return True
    return any(get_close_matches(start, map._territory_index.keys, 1, 0.8) for start in starts)


def _heading(cell: str) -> tuple[str, int] | None:
    """What a column holds, and how far down the list of its names the heading comes."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cell[:100]))
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|\[.*?\]", "", spaced).lower())
    telling = [word for word in words if word not in _FILLERS] or words
    for column, names in _HEADINGS.items():
        if len(telling) == 1 and telling[0] in names.split():
            return column, 2 * names.split().index(telling[0]) + (len(words) > 1)
    # The one column that may be missing would otherwise be dropped for a slip of the pen.
    slip = len(telling) == 1 and get_close_matches(telling[0], ["modifiers"], 1, 0.8)
    return ("modifiers", 99) if slip else None


def _headings(row: Row) -> dict[str, list[int]]:
    """For each kind of column, the places of those with the best claim to be it."""
    found = [(meaning, at) for at, cell in enumerate(row.cells) if (meaning := _heading(cell))]
    best = dict(sorted((meaning for meaning, _ in found), reverse=True))
    return {kind: [at for meaning, at in found if meaning == (kind, best[kind])] for kind in best}


def _columns(row: Row) -> dict[str, int]:
    headings = _headings(row)
    for kind, places in headings.items():
        if len(places) > 1:
            raise InputError(
                f"line {row.line}: Columns {listed(str(at + 1) for at in places[:5])} are each "
                f"headed {quote(row.cells[places[0]])}. Keep one for the {kind}."
            )
    if missing := [kind for kind in _NEEDED if kind not in headings]:
        others = [cell for cell in row.cells[:50] if cell and not _heading(cell)]
        near = get_close_matches(missing[0], others, 1, 0)
        hint = f"Add one, or rename {quote(near[0])} if that is it." if near else "Add one."
        raise InputError(f"line {row.line}: The header has no column {missing[0]}. {hint}")
    return {kind: places[0] for kind, places in headings.items()}


def _top(text: str, separator: str, wrapped: bool) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in islice(rows_of(text, separator, wrapped), _TOP):
            rows.append(Row(row.line, row.cells[:1000]))
    except InputError:  # it comes up again if this is the separator
        pass
    return rows


def find_layout(text: str, map: Map) -> Layout:
    """By the header. Without one, the first three columns are told apart by what they hold."""
    declared = re.match(r'(?i)\s*"?sep=([^\w"\n])', text)
    separators = dict.fromkeys([*(declared.groups() if declared else ()), *_SEPARATORS])
    tops = {(s, w): _top(text, s, w) for w in (False, True) for s in separators}
    headers = [
        (sum(kind in headings for kind in _NEEDED), dialect, row)
        for dialect, rows in tops.items()
        for row in rows
        if len(headings := _headings(row)) > 1
        and not any(is_territory(c, map) and not _heading(c) for c in row.cells)
    ]
    count, dialect, row = max(headers, key=lambda header: header[0], default=(0, ("", False), None))
    if row is None or count < 2:
        dialect = max(tops, key=lambda d: _likeness(tops[d], map))
        return Layout(*dialect, 1, _guess_columns(tops[dialect], map))
    layout = Layout(*dialect, row.line + 1, _columns(row), row.cells)
    for above in tops[dialect]:
        if above.line < row.line and _is_entry(above, map):  # sorting can bury the header
            return layout._replace(start=above.line)
    return layout


def _is_entry(row: Row, map: Map) -> bool:
    cells = [cell for cell in row.cells if cell]
    counts = any(is_count(cell) for cell in cells)
    return len(cells) > 2 and counts and any(is_territory(cell, map) for cell in cells)


def _likeness(rows: Sequence[Row], map: Map) -> tuple[int, int]:
    """How much rows look like a position, even if all its names are wrong."""
    wide = [row for row in rows if len(row.cells) > 2]
    named = sum(any(is_territory(cell, map) for cell in row.cells[:9]) for row in wide)
    return named, sum(any(is_count(cell) for cell in row.cells[:9]) for row in wide)


def _guess_columns(rows: Sequence[Row], map: Map) -> dict[str, int]:
    if not any(_likeness(rows, map)):
        raise InputError(
            "It is neither a saved game nor a table of territories. A table has the header "
            "territory,owner,armies and then rows such as Siam,Ann,9."
        )
    wide = [row.cells for row in rows if sum(bool(cell) for cell in row.cells) > 2]
    margin = min((next(at for at, c in enumerate(cells) if c) for cells in wide), default=0)
    places = range(margin, margin + 3)
    # Where the contents leave it open, the order is territory, owner, armies.
    territory = max(places, key=lambda at: sum(is_territory(cells[at], map) for cells in wide))
    owner, armies = (at for at in places if at != territory)
    if sum(is_count(cells[owner]) - is_count(cells[armies]) for cells in wide) > len(wide) / 2:
        owner, armies = armies, owner
    return {"territory": territory, "owner": owner, "armies": armies}
