"""A picture as a figure or a file."""

import os
from typing import TYPE_CHECKING

from warroom.errors import InputError
from warroom.files import start_of
from warroom.reading import FilePath
from warroom.show import plots
from warroom.show.picture.marks import Picture
from warroom.show.picture.svg import SIGNATURE, as_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PIXELS_AN_INCH = 96
_MOST_INCHES = 40


def check_picture_file(file: FilePath) -> None:
    """A map's own artwork often has the very name that its plot would get, and must not be lost."""
    plots.check_plot_file(file)
    start = start_of(os.path.expanduser(file))
    if start and not any(maker.encode() in start for maker in (SIGNATURE, "Matplotlib")):
        raise InputError(
            f"{os.fspath(file)!r} is a picture that Warroom did not draw. Pick another name.",
            argument="file",
        )


def _is_svg(file: FilePath) -> bool:
    return os.fspath(file).lower().endswith(".svg")


def _figure_of(picture: Picture, ax: "Axes | None") -> "Figure":
    plots.check_plot(None, ax)
    from warroom.show.picture.painting import paint_on

    if ax is None:
        pixels = max(_PIXELS_AN_INCH, max(picture.width, picture.height) / _MOST_INCHES)
        figure = plots.new_figure(picture.width / pixels, picture.height / pixels)
        figure.set_layout_engine("none")
        ax = figure.add_axes((0, 0, 1, 1))
    paint_on(ax, picture)
    return ax.figure.figure


def save_picture(picture: Picture, file: FilePath) -> None:
    """An SVG file needs no Matplotlib, and its names are text that can be searched and edited."""
    check_picture_file(file)
    if _is_svg(file):
        text = as_svg(picture)
        with plots.writing(file) as path, open(path, "w", encoding="utf-8") as svg:
            svg.write(text)
    else:
        plots.save(_figure_of(picture, None), file)


def plot_picture(picture: Picture, file: FilePath | None, ax: "Axes | None") -> "Figure":
    if file is not None:
        check_picture_file(file)
    figure = _figure_of(picture, ax)
    if file is not None and ax is None and _is_svg(file):
        save_picture(picture, file)
    elif file is not None:
        plots.save(figure, file)
    return figure
