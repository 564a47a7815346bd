"""Reports as HTML."""

from collections.abc import Sequence
from html import escape

from warroom.show.colours import WIN, shade
from warroom.show.layout import Grid, Report


def as_html(report: Report) -> str:
    parts = [f"<p><strong>{escape(report.headline)}</strong></p>"]
    for block in report.blocks:
        if isinstance(block, str):
            parts.append("<p>" + escape(block).replace("\n", "<br>") + "</p>")
        else:
            parts.append(_table(block))
    if report.assumed:
        parts.append(f"<p><small>{escape(report.assumed)}</small></p>")
    return f"<div>{''.join(parts)}</div>"


def as_illustrated_html(svg: str, report: Report, caveats: Sequence[str]) -> str:
    warnings = "".join(f"<p>{escape(caveat)}</p>" for caveat in caveats)
    details = f"<details><summary>As a table</summary>{as_html(report)}</details>"
    return f"<div>{warnings}{svg}{details}</div>"


def _table(grid: Grid) -> str:
    longest = max(grid.bars, default=0) or 1
    rows = []
    for number, row in enumerate((grid.header, *grid.rows), start=-1):
        tag = "th" if number < 0 else "td"
        cells = []
        for column, text in enumerate(row):
            style = (
                f"padding:1px 6px;text-align:{'left' if column in grid.text_columns else 'right'}"
            )
            if grid.shades and number >= 0 and column:
                style += f";color:#000;background:rgb{shade(grid.shades[number][column - 1])}"
            cells.append(f'<{tag} style="{style}">{escape(text)}</{tag}>')
        if grid.bars and number >= 0:
            width = 14 * grid.bars[number] / longest
            cells.append(
                f'<td><div style="width:{width:.2f}em;height:1em;background:{WIN}"></div></td>'
            )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    title = f"<p>{escape(grid.title)}</p>" if grid.title else ""
    return f'{title}<table style="border-collapse:collapse">{"".join(rows)}</table>'
