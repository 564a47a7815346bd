"""A position from a CSV file, as people and their spreadsheets save one."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.formats import layout
from warroom.formats.entries import BLANK, MOST_FAULTS, Entries, read_modifiers
from warroom.formats.further_columns import FurtherColumns, further_columns
from warroom.formats.layout import COUNT, MOST_NOTES, NEEDED, is_territory
from warroom.formats.marks import split_marks
from warroom.formats.player_columns import PlayerColumns, find_player_columns
from warroom.game.position import Position
from warroom.game.positions.players import NEUTRAL, OUT, is_unseen, owner_key
from warroom.maps.map import Map
from warroom.maps.names import name_key
from warroom.reading import blaming, quote
from warroom.rules.values import Rules

MOST_CHARACTERS = 2_000_000
_LONGEST_REJOINED = 1000

_TOTAL = re.compile(r"(?i)\b((sub|grand)?totals?|sum)\b")


class _Table(NamedTuple):
    separator: str
    header: list[str]
    at: dict[str, int]
    """The place of each of the usual columns."""
    players: PlayerColumns | None
    further: FurtherColumns


def read_sheet(text: str, map: Map, rules: Rules) -> Position:
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"The table is past the limit of {MOST_CHARACTERS:,} characters.")
    if not text.strip():
        raise InputError("It is empty. Write territory,owner,armies and rows such as Siam,Ann,9.")
    separator, rows = layout.split_rows(text, map)
    named, header_line = layout.find_header(rows, map)
    players = None if named == len(NEEDED) else find_player_columns(rows, map, rules)
    header_line = players.header_line if players else header_line
    header = rows.get(header_line, [])
    with blaming(f"line {header_line}"):
        if players:
            at = layout.headed_columns(header, ()) | {"territory": players.territory}
        else:
            at = layout.headed_columns(header) if header else layout.guessed_columns(rows, map)
    # A header in another language may still have a column such as `capital`.
    headings = (header or layout.row_above_territories(rows, map)[1])[:1000]

    def read(unread: Collection[str]) -> Position:
        further = FurtherColumns(headings, at.values(), Entries(map, rules), unread)
        return _read_rows(rows, header_line, _Table(separator, header, at, players, further))

    try:
        return read(())
    except InputError as error:
        found = further_columns(headings, rules)
        kinds = [*dict.fromkeys(kind for n, kind in found.items() if n not in at.values())]
        if kinds and not isinstance(error, LimitError):
            with suppress(InputError):
                return _with_usable_columns(read, kinds)
        raise


def _with_usable_columns(read: Callable[[Collection[str]], Position], kinds: list[str]) -> Position:
    """The position without the further columns that cannot be used, and a caveat for each.

    A column headed `capital` or `cards` may hold the user's own notes, so it must not keep the
    file from opening.
    """
    position, unread, caveats = read(kinds), set(kinds), []
    for kind in kinds:
        try:
            position = read(unread - {kind})
            unread.remove(kind)
        except InputError as error:
            faults = str(error).splitlines()
            first = faults[1] if len(faults) > 1 else faults[0]  # several come under a heading
            caveats.append(f"The column {quote(kind)} does not count, for this reason: {first}")
    return replace(position, _of_its_file=(*position._of_its_file, *caveats))


def _read_rows(rows: layout.Rows, header_line: int, table: _Table) -> Position:
    entries, map = table.further.entries, table.further.entries.map
    if table.players:
        with blaming(f"line {header_line}"):
            for name in table.players.names.values():
                if owner_key(name) not in NEUTRAL:
                    entries.seat(name)
    for count, (line, cells) in enumerate(rows.items(), 1):
        # Above the header are titles, but sorting a sheet can also put entries there.
        entry = any(is_territory(c, map) for c in cells) and any(COUNT.match(c) for c in cells)
        with entries.noting_faults(f"line {line}"):
            if line > header_line or entries.places or (entry and len(cells) - cells.count("") > 2):
                _read_row(entries, line, cells, table)
            if count - len(entries.places) > MOST_NOTES + 1:
                raise LimitError(f"Rows without a territory are past the limit of {MOST_NOTES:,}.")
        if len(entries.faults) == MOST_FAULTS:
            break
    return table.further.position()


def _rejoin(cells: list[str], spare: int, at: dict[str, int], rules: Rules) -> None:
    """Join cells such as 1,200 and capital,wall, which were split for lack of quotes."""
    for n in sorted({at["armies"], at.get("modifiers", at["armies"])}):
        while cells[n + 1] and len(joined := f"{cells[n]},{cells[n + 1]}") < _LONGEST_REJOINED:
            if n == at["armies"] and ":" not in cells[n]:
                room = spare > 0 or at.get("modifiers") == n + 1
                split = room and bool(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(:.*)?", joined))
            else:
                split = spare > 0 and _are_modifiers(cells[n + 1], rules)
            if not split:
                break
            cells[n : n + 2], spare = [joined], spare - 1


def _read_row(entries: Entries, line: int, row: list[str], table: _Table) -> None:
    header, at = table.header, table.at
    headed = (place for place, cell in enumerate(header) if cell)
    width = max([*at.values(), *headed, *table.further.kinds]) + 1
    cells, spare = [*row, *[""] * (width + 1)], len(row) - max(width, len(header))
    if table.separator == "," and not table.players:
        _rejoin(cells, spare, at, entries.rules)
    territory = cells[at["territory"]]
    known = is_territory(territory, entries.map)
    if not table.players:
        owner, armies = cells[at["owner"]], cells[at["armies"]]
    elif spare > 0 and any(COUNT.match(cell) for cell in row[-spare:]):
        raise InputError("The row has more cells than the header. Write 1,200 as 1200.")
    elif known:
        owner, armies = table.players.holder(cells)
    else:
        owner, armies = "", next((cells[n] for n in table.players.names if cells[n]), "")
    is_player = owner_key(owner) not in ("", *NEUTRAL) and not is_unseen(owner)
    if is_player and name_key(territory) == OUT and name_key(armies) in (*BLANK, "0", "0.0"):
        if entries.rules.game.team_size > 1:  # without teams, an empty seat changes nothing
            entries.out.add(entries.seat(owner))
            table.further.read(cells, territory, owner)
        return
    if is_unseen(territory) and is_player and entries.rules.game.has_fog:
        entries.seat(owner)  # all of their land is in the fog
        table.further.read(["" if is_unseen(cell) else cell for cell in cells], territory, owner)
        return
    if not known:
        if _is_note(entries, row, header, territory, owner, armies):
            return
        if not any(row[1:]) and re.search(r"\w\W+\w.*\W\d|\W\d+\W+\w", row[0]):
            raise InputError(
                f"{quote(row[0])} is all in one cell. Part it, or start a note with #."
            )
        if not territory:
            raise InputError("The row has no territory. Name one, or remove the row.")
    modifiers = [cells[at["modifiers"]]] if "modifiers" in at else []
    modifiers += _unheaded_modifiers(cells, width, len(header), entries.rules)
    modifiers += table.further.read(cells, territory, owner) if known else []
    written = ",".join(cell for cell in modifiers if name_key(cell) not in BLANK)
    if known and not owner and not armies and not split_marks(written, entries.rules)[1]:
        if entries.map._continent_index.get(territory) is not None:
            return  # it heads the continent of the same name
        raise InputError(
            f"{entries.map.territories[entries.map.find(territory)]} has no owner and no armies. "
            "Fill them in, or remove the row to leave it out."
        )
    entries.add(f"on line {line}", territory, owner, armies, written)


def _unheaded_modifiers(cells: list[str], start: int, header_size: int, rules: Rules) -> list[str]:
    """Those from the cell at `start` on. Anything else past the header's end is refused."""
    modifiers = []
    for place, cell in enumerate(cells[start:], start):
        if cell.startswith("#"):
            break
        if _are_modifiers(cell, rules):
            modifiers.append(cell)
        elif place >= header_size and name_key(cell) not in BLANK:
            near = get_close_matches(cell[:100].lower(), rules.known_modifiers(), 1)
            way = (
                f"Did you mean {quote(near[0])}?"
                if near
                else "Head it, or quote it with its comma."
            )
            raise InputError(f"The cell {quote(cell)} is in no named column. {way}")
    return modifiers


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
    if territory and is_unseen(armies) and entries.rules.game.has_fog:
        return False
    if not header and not entries.places:  # it may be a header in another language
        return not (len(filled) > 2 and COUNT.match(armies))
    known = armies or owner_key(owner) in entries.seats
    return not COUNT.match(armies) and not (territory and owner and known)
