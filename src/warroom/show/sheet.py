"""Rows as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row]
        for row in rows
    )
    return text.getvalue()


def records_as_csv(records: Sequence[Mapping[str, object]]) -> str:
    """One row for each record, under the keys of the first."""
    return as_csv([records[0].keys(), *(record.values() for record in records)])
