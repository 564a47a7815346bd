"""Finding the table in a CSV file: what separates its cells, and which column holds what."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from warroom.errors import InputError
from warroom.game.positions.telling import ESCAPED
from warroom.maps.map import Map
from warroom.reading import quote, tidy
from warroom.show.words import listed

Rows = dict[int, list[str]]
"""The cells of each row that is not blank, by its line."""

NEEDED = ("territory", "owner", "armies")
COUNT = re.compile(r"[+-]?\d[\d.,' ]*(:.*)?$")
"""The start of a cell that has had an apostrophe added, so as not to be run as a formula."""
MOST_NOTES = 1_000
_TOP_ROWS = 100
_FILLERS = {"name", "number", "count", "size", "no", "nr", "num", "n", "of", "by", "total"}
# The likeliest meaning comes first: beside `owner`, a column `colour` is only a note.
_HEADINGS = {
    "territory": "territory territories country countries region province land area place name",
    "owner": "owner player owned held holder controlled controller occupied occupier who colour "
    "color team faction side seat",
    "armies": "armies army troops troop units soldiers forces strength pieces count number size",
    "modifiers": "modifiers modifier mods mod",
}


def _rows(text: str, separator: str, wrapped: bool) -> Iterator[tuple[int, list[str]]]:
    """A `wrapped` row is one quoted cell, as after a spreadsheet took the wrong separator."""
    if separator == " ":
        text, separator = re.sub(r"[^\S\n]{2,}", "\t", re.sub(r"(?m)^[^\S\n]+", "", text)), "\t"
    # The blank line at the end is a row of its own, unless an open quote swallows it.
    lines = [f"{line}\n" for line in (*text.split("\n"), "")]
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    with suppress(csv.Error):
        for cells in reader:
            if reader.line_num == len(lines):
                break
            if wrapped and cells and not any(cells[1:]):
                cells = next(csv.reader(cells[:1], delimiter=separator, skipinitialspace=True))
            cells = [re.sub(r"^(?:“(.*)”|‘(.*)’)$", r"\1\2", c.strip()).strip() for c in cells]
            if any(cells):
                yield line, [cell[1:] if ESCAPED.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    if line < len(lines):
        raise InputError(f'line {line}: A cell is far too long, or a quote mark (") never closes.')


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> tuple[int, str] | None:
    """The rank of a heading among the names for its column, and what that column holds."""
    spaced = re.sub(r"\(.*?\)|\[.*?\]|(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    words = re.findall(r"[^\W_]+", tidy(spaced))
    word = " ".join([word for word in words if word not in _FILLERS] or words)
    for kind, names in _HEADINGS.items():
        if word in names.split():
            return 2 * names.split().index(word) + (len(words) > 1), kind
    # Only this column may be missing, so a typing mistake would drop it without a word.
    return (99, "modifiers") if get_close_matches(word, ["modifiers"], 1, 0.8) else None


def kind_of(heading: str) -> str | None:
    """What a column holds, if it is one of the usual four."""
    meaning = _meaning(heading)
    return meaning[1] if meaning else None


def is_territory(cell: str, map: Map) -> bool:
    return map._territory_index.get(cell) is not None


def find_header(rows: Rows, map: Map) -> tuple[int, int]:
    """How many of the needed columns the best header names, and its line. Zeros for no header."""
    best = 0, 0
    for line, cells in islice(rows.items(), _TOP_ROWS):
        named = len({m[1] for cell in cells[:1000] if (m := _meaning(cell))}.intersection(NEEDED))
        if named > max(best[0], 1) and all(_meaning(c) for c in cells if is_territory(c, map)):
            best = named, line
    return best


def row_above_territories(rows: Rows, map: Map) -> tuple[int, list[str]]:
    """The likeliest row of headings before the first territory, and its line."""
    above: tuple[int, list[str]] = 0, []
    for line, cells in islice(rows.items(), _TOP_ROWS):
        if any(is_territory(cell, map) for cell in cells[:1000]):
            return above
        if len(cells) - cells.count("") > 2 and any(kind_of(c) == "territory" for c in cells[:9]):
            return line, cells
        words = [cell for cell in cells if re.search(r"[^\W_]", cell)]
        if len(words) > 1 and not any(COUNT.match(cell) for cell in words):
            above = line, cells
    return 0, []


def split_rows(text: str, map: Map) -> tuple[str, Rows]:
    """The separator under which the top of the text looks most like a position, and all rows."""

    def likeness(dialect: tuple[str, bool]) -> tuple[int, int, int]:
        top: Rows = {}
        with suppress(InputError):  # it is raised again below if this dialect is the best
            top.update(islice(_rows(text, *dialect), _TOP_ROWS))
        wide = [cells[:9] for cells in top.values() if len(cells) > 2]
        named = sum(any(is_territory(cell, map) for cell in cells) for cells in wide)
        return find_header(top, map)[0], named, sum(any(COUNT.match(c) for c in r) for r in wide)

    text = re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", text)  # pasted text has invisible marks
    separators = [*re.findall(r'(?i)^\s*"?sep=([^\w"\n])', text), *",;\t| "]
    best = max([(s, wrapped) for wrapped in (False, True) for s in separators], key=likeness)
    if not any(likeness(best)):
        raise InputError(
            "It is neither a saved game nor a table of territories. A table has the header "
            "territory,owner,armies and then rows such as Siam,Ann,9."
        )
    return best[0], dict(_rows(text, *best))


def headed_columns(header: list[str], needed: tuple[str, ...] = NEEDED) -> dict[str, int]:
    """The place of each column, by its heading."""
    meanings = [_meaning(cell) for cell in header[:1000]]
    columns: dict[str, int] = {}
    for meaning in sorted(filter(None, meanings)):
        places, kind = [at for at, other in enumerate(meanings) if other == meaning], meaning[1]
        if columns.setdefault(kind, places[0]) == places[0] and len(places) > 1:
            raise InputError(
                f"Columns {listed(str(at + 1) for at in places[:5])} are each headed "
                f"{quote(header[places[0]])}. Keep one for the {kind}."
            )
    if missing := [kind for kind in needed if kind not in columns]:
        near = get_close_matches(
            missing[0], [c for c in header[:50] if c and not _meaning(c)], 1, 0
        )
        hint = f"Add one, or rename {quote(near[0])} if that is it." if near else "Add one."
        raise InputError(f"The header has no column {missing[0]}. {hint}")
    return columns


def guessed_columns(rows: Rows, map: Map) -> dict[str, int]:
    """The first three columns, told apart by what they hold, or else in the usual order."""
    wide = [row for row in islice(rows.values(), _TOP_ROWS) if len(row) - row.count("") > 2]
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in wide), default=0)
    places = range(margin, margin + 3)
    territory = max(places, key=lambda at: sum(is_territory(row[at], map) for row in wide))
    counts = {at: sum(bool(COUNT.match(row[at])) for row in wide) for at in places}
    owner, armies = (at for at in places if at != territory)
    if counts[owner] - counts[armies] > len(wide) / 2:
        owner, armies = armies, owner
    return {"territory": territory, "owner": owner, "armies": armies}
