"""Rows as CSV."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t")
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"


def _harmless(text: str) -> str:
    """Text that no terminal obeys as a control code, and no spreadsheet runs as a formula."""
    text = re.sub(_CONTROL, lambda control: ascii(control[0])[1:-1], text)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    import csv

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def records_as_csv(records: Sequence[Mapping[str, object]]) -> str:
    """One row for each record, under the keys of the first."""
    return as_csv([records[0].keys(), *(record.values() for record in records)])
