"""A position from a CSV file, as people and their spreadsheets save one."""

import re

from warroom.errors import InputError, LimitError
from warroom.game.position import Position, owner_key
from warroom.game.positions.entries import BLANK, Entries, read_modifiers
from warroom.game.positions.layout import (
    Layout,
    Row,
    find_layout,
    is_count,
    is_territory,
    opens_with_territory,
    rows_of,
)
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
        raise InputError(
            "It is a workbook, such as .xlsx or .ods, or a zip file. In your spreadsheet, "
            "choose Save As and then CSV."
        )
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"The table is past the limit of {MOST_CHARACTERS:,} characters.")
    if not text.strip():
        raise InputError("It is empty. Write territory,owner,armies and rows such as Siam,Ann,9.")
    reader = _Reader(find_layout(text, map), Entries(map, rules))
    for row in rows_of(text, reader.layout.separator, reader.layout.wrapped):
        if row.line >= reader.layout.start:
            with blaming(f"line {row.line}"):
                reader.read(row)
    return reader.entries.position()


class _Reader:
    def __init__(self, layout: Layout, entries: Entries) -> None:
        self.layout, self.entries = layout, entries
        self.columns = layout.columns
        headed = [at for at, cell in enumerate(layout.header) if cell]
        self.width = max([*headed, *self.columns.values()]) + 1
        self.notes = 0

    def read(self, row: Row) -> None:
        cells = self._mended(row.cells)
        territory, owner, armies = (
            cells[self.columns[k]] for k in ("territory", "owner", "armies")
        )
        if not is_territory(territory, self.entries.map):
            if self._is_note(row.cells, territory, owner, armies):
                self.notes += 1
                if self.notes > MOST_NOTES:
                    raise LimitError(
                        f"Rows without a territory are past the limit of {MOST_NOTES:,}."
                    )
                return
            if not any(row.cells[1:]) and re.search(r"\w\W+\w.*\W\d|\W\d+\W+\w", row.cells[0]):
                raise InputError(
                    f"{quote(row.cells[0])} is all in one cell. Part its cells as in the other "
                    "rows, or start it with # if it is a note."
                )
            if not territory:
                raise InputError("The row has no territory. Name one, or remove the row.")
        modifiers = [cells[self.columns["modifiers"]]] if "modifiers" in self.columns else []
        modifiers += self._beyond(cells)
        written = ",".join(cell for cell in modifiers if name_key(cell) not in BLANK)
        self.entries.add(f"on line {row.line}", territory, owner, armies, written)

    def _mended(self, cells: list[str]) -> list[str]:
        """A full row, with `1,200` and `capital,wall` whole again if they lacked their quotes."""
        cells = [*cells, *[""] * (self.width - len(cells))]
        if self.layout.separator != ",":
            return cells
        for at in sorted(
            at for at in map(self.columns.get, ("armies", "modifiers")) if at is not None
        ):
            while self._runs_on(cells, at):
                cells[at : at + 2] = [f"{cells[at]},{cells[at + 1]}"]
                cells += [""] * (self.width - len(cells))
        return cells

    def _runs_on(self, cells: list[str], at: int) -> bool:
        if at + 1 >= len(cells) or not cells[at + 1] or len(cells[at]) > 1000:
            return False
        spare = len(cells) > max(self.width, len(self.layout.header))
        if at != self.columns["armies"] or ":" in cells[at]:
            return spare and at + 1 < self.width and self._are_modifiers(cells[at + 1])
        grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(:.*)?", f"{cells[at]},{cells[at + 1]}")
        return bool(grouped) and (spare or self.columns.get("modifiers") == at + 1)

    def _are_modifiers(self, cell: str) -> bool:
        try:
            return read_modifiers(cell, self.entries.rules) is not None
        except InputError:
            return False

    def _beyond(self, cells: list[str]) -> list[str]:
        """The modifiers among the cells that have no heading."""
        found = []
        follows = self.columns.get("modifiers") == self.width - 1 or ":" in cells[self.width - 1]
        for at, cell in enumerate(cells[self.width :], self.width):
            if cell.startswith("#"):
                break
            if name_key(cell) in BLANK:
                continue
            padded = at < len(self.layout.header)  # a spreadsheet's column of notes
            if self._are_modifiers(cell) or (follows and not padded and cells[at - 1]):
                found.append(cell)
            elif not padded:
                reason = ""
                try:
                    read_modifiers(cell, self.entries.rules)
                except InputError as error:
                    reason = f" {error}" if "Did you mean" in str(error) else ""
                way = "Give its column a heading" if self.layout.header else "Add a header"
                raise InputError(
                    f"The cell {quote(cell)} is in no named column.{reason} {way}, or put quotes "
                    "around a cell that has a comma in it."
                )
        return found

    def _is_note(self, cells: list[str], territory: str, owner: str, armies: str) -> bool:
        """Whether a row with no known territory is a title, a heading, a total or a remark."""
        board = self.entries.map
        filled = [cell for cell in cells if cell]
        if filled[0].startswith(("#", "//")) or not any(c.isalnum() for c in "".join(filled)):
            return True
        if [name_key(c) for c in filled] == [name_key(c) for c in self.layout.header if c]:
            return True
        if any(is_territory(cell, board) for cell in filled[:20]) and territory:
            return False
        if _TOTAL.search(territory or filled[0]) or (not territory and _TOTAL.search(owner)):
            return True
        if not territory and not owner and armies.isdecimal() and len(armies) < 20:
            return int(armies) == sum(self.entries.armies)
        if board._continent_index.get(territory or filled[0]) is not None:
            return not (owner and armies)
        if any(opens_with_territory(cell, board) for cell in filled[:3]):
            return False
        if not self.layout.header and not self.entries.places:  # perhaps a header in other words
            return not (len(filled) > 2 and is_count(armies))
        return not is_count(armies) and not (territory and owner and (armies or self._plays(owner)))

    def _plays(self, owner: str) -> bool:
        return owner_key(owner) in self.entries.seats
