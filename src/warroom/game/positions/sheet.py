"""A position from a CSV file, as people and their spreadsheets save one."""

import re
from contextlib import suppress
from difflib import get_close_matches

from warroom.errors import InputError, LimitError
from warroom.game.position import Position
from warroom.game.positions import layout
from warroom.game.positions.entries import BLANK, MOST_FAULTS, Entries, read_modifiers
from warroom.game.positions.layout import COUNT, NEEDED, is_territory
from warroom.game.positions.marks import split_marks
from warroom.game.positions.players import owner_key
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.reading import blaming, quote
from warroom.rules.values import Rules

MOST_CHARACTERS = 2_000_000
MOST_NOTES = 1_000

# How zipped and older workbooks begin, in each way that their bytes may have been decoded.
_WORKBOOKS = tuple(
    start.decode(encoding)
    for start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
    for encoding in ("latin-1", "utf-16-le", "utf-16-be")
)
_TOTAL = re.compile(r"(?i)\b((sub|grand)?totals?|sum)\b")


def read_sheet(text: str, map: Map, rules: Rules) -> Position:
    if text.startswith(_WORKBOOKS):
        raise InputError("It is a workbook or a zip file. In your spreadsheet, Save As CSV.")
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"The table is past the limit of {MOST_CHARACTERS:,} characters.")
    if not text.strip():
        raise InputError("It is empty. Write territory,owner,armies and rows such as Siam,Ann,9.")
    separator, rows = layout.split_rows(text, map)
    _, header_line = layout.find_header(rows, map)
    header = rows.get(header_line, [])
    with blaming(f"line {header_line}"):
        columns = layout.headed_columns(header) if header else layout.guessed_columns(rows, map)
    entries = Entries(map, rules)
    for count, (line, cells) in enumerate(rows.items(), 1):
        # Above the header are titles, but sorting a sheet can also put entries there.
        entry = any(is_territory(c, map) for c in cells) and any(COUNT.match(c) for c in cells)
        with entries.noting_faults(f"line {line}"):
            if line > header_line or entries.places or (entry and len(cells) - cells.count("") > 2):
                _read_row(entries, line, cells, header, columns, separator)
            if count - len(entries.places) > MOST_NOTES + 1:
                raise LimitError(f"Rows without a territory are past the limit of {MOST_NOTES:,}.")
        if len(entries.faults) == MOST_FAULTS:
            break
    return entries.position()


def _read_row(
    entries: Entries, line: int, row: list[str], header: list[str], at: dict[str, int], mark: str
) -> None:
    """`at` has the place of each column, and `mark` is the separator."""
    width = max([*at.values(), *(place for place, cell in enumerate(header) if cell)]) + 1
    cells, spare = [*row, *[""] * (width + 1)], len(row) - max(width, len(header))
    # Without their quotes, 1,200 and capital,wall have been split at the comma.
    for n in sorted({at["armies"], at.get("modifiers", at["armies"])}) if mark == "," else ():
        while cells[n + 1] and len(joined := f"{cells[n]},{cells[n + 1]}") < 1000:
            if n == at["armies"] and ":" not in cells[n]:
                room = spare > 0 or at.get("modifiers") == n + 1
                split = room and bool(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(:.*)?", joined))
            else:
                split = spare > 0 and _are_modifiers(cells[n + 1], entries.rules)
            if not split:
                break
            cells[n : n + 2], spare = [joined], spare - 1
    territory, owner, armies = (cells[at[kind]] for kind in NEEDED)
    if not is_territory(territory, entries.map):
        if _is_note(entries, row, header, territory, owner, armies):
            return
        if not any(row[1:]) and re.search(r"\w\W+\w.*\W\d|\W\d+\W+\w", row[0]):
            raise InputError(
                f"{quote(row[0])} is all in one cell. Part it, or start a note with #."
            )
        if not territory:
            raise InputError("The row has no territory. Name one, or remove the row.")
    modifiers = [cells[at["modifiers"]]] if "modifiers" in at else []
    for place, cell in enumerate(cells[width:], width):
        if cell.startswith("#"):
            break
        if _are_modifiers(cell, entries.rules):
            modifiers.append(cell)
        elif place >= len(header) and name_key(cell) not in BLANK:
            near = get_close_matches(cell[:100].lower(), entries.rules.known_modifiers(), 1)
            way = (
                f"Did you mean {quote(near[0])}?"
                if near
                else "Head it, or quote it with its comma."
            )
            raise InputError(f"The cell {quote(cell)} is in no named column. {way}")
    written = ",".join(cell for cell in modifiers if name_key(cell) not in BLANK)
    entries.add(f"on line {line}", territory, owner, armies, written)


def _are_modifiers(cell: str, rules: Rules) -> bool:
    with suppress(InputError):
        rest, marks = split_marks(cell, rules)
        return read_modifiers(rest, rules) is not None or bool(marks)
    return False


def _is_note(
    entries: Entries, row: list[str], header: list[str], territory: str, owner: str, armies: str
) -> bool:
    """Whether a row with no known territory is a title, a heading, a total or a remark."""
    board, filled = entries.map, [cell for cell in row if cell]
    again = [name_key(cell) for cell in filled] == [name_key(cell) for cell in header if cell]
    if again or filled[0].startswith(("#", "//")) or not re.search(r"[^\W_]", "".join(filled)):
        return True
    if territory and any(is_territory(cell, board) for cell in filled[:20]):
        return False
    if _TOTAL.search(territory or f"{filled[0]} {owner}"):
        return True
    if not territory and not owner and armies.isdecimal():
        return bool(entries.faults) or armies == str(sum(entries.armies))
    if board._continent_index.get(territory or filled[0]) is not None:
        return not (owner and armies)
    for cell in filled[:3]:  # a misspelt territory must be refused, and not passed over
        words = re.findall(r"\w+", name_key(cell[:200]))
        for start in {" ".join(words[:n]) for n in range(1, 5)}:
            near = get_close_matches(start, board._territory_index.keys, 1, 0.8)
            if near or is_territory(start, board):
                return False
    if not header and not entries.places:  # it may be a header in another language
        return not (len(filled) > 2 and COUNT.match(armies))
    known = armies or owner_key(owner) in entries.seats
    return not COUNT.match(armies) and not (territory and owner and known)
