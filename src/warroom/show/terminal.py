"""Reports as text."""

from warroom.show.colours import shade
from warroom.show.layout import Grid, Report
from warroom.show.words import printable

_WIDTH = 88
_BAR = 28


def as_text(report: Report, *, colour: bool = False) -> str:
    parts = [_styled(_wrapped(report.headline), "1", colour)]
    for block in report.blocks:
        parts.append(_wrapped(block) if isinstance(block, str) else _grid(block, colour))
    if report.assumed:
        parts.append(_styled(printable(report.assumed), "2", colour))
    return "\n\n".join(parts)


def _styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and text else text


def _wrapped(text: str) -> str:
    lines = printable(text).split("\n")
    if max(map(len, lines)) <= _WIDTH:  # the usual case, which is spared the import
        return "\n".join(line.rstrip(" ") for line in lines)
    from textwrap import fill

    return "\n".join(fill(n, _WIDTH, break_long_words=False, break_on_hyphens=False) for n in lines)


def _bar(share: float) -> str:
    full, eighths = divmod(round(share * _BAR * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()


def _grid(grid: Grid, colour: bool) -> str:
    rows = [
        [printable(cell).replace("\n", " ") for cell in row] for row in (grid.header, *grid.rows)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    longest = max(grid.bars, default=0) or 1
    lines = [_wrapped(grid.title)] if grid.title else []
    for number, row in enumerate(rows, start=-1):
        cells = [
            cell.ljust(width) if column in grid.text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        if grid.shades:
            cells[1:] = [f" {cell}" for cell in cells[1:]]
        if grid.shades and number >= 0:
            for column, chance in enumerate(grid.shades[number], start=1):
                style = "38;2;0;0;0;48;2;{};{};{}".format(*shade(chance))
                cells[column] = _styled(cells[column], style, colour)
        if grid.bars and number >= 0:
            cells.append(_styled(_bar(grid.bars[number] / longest), "36", colour))
        line = ("" if grid.shades else "  ").join(cells).rstrip()
        lines.append(_styled(line, "2", colour and number < 0))
    return "\n".join(lines)
