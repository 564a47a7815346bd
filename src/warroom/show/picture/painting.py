"""A picture painted by Matplotlib, on axes or into an array of pixels."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, Transform
from numpy.typing import NDArray

from warroom.show.picture import marks
from warroom.show.picture.marks import Group, Lines, Mark, Picture, Shape, Text

_REMEMBERED = 8192
_Pixels = tuple[int, ...]
"""The left, top, right and bottom of those that a stroke may touch."""


class _Stroke(NamedTuple):
    """One path to paint, with its groups' scales and moves worked in."""

    path: Path
    x: float
    y: float
    scale: float
    fill: str
    stroke: str = ""
    width: float = 0
    dashes: tuple[float, ...] = ()


def _wound(ring: Path, rings: Sequence[Path]) -> NDArray[Any]:
    """Matplotlib fills by winding and not even-odd, so a hole must turn against its land."""
    points = np.asarray(ring.vertices)
    depth = sum(other.contains_points(points).mean() > 0.5 for other in rings if other is not ring)
    x, y = points.T
    is_clockwise = x @ np.roll(y, -1) > y @ np.roll(x, -1)
    return points if is_clockwise == depth % 2 else points[::-1]


@lru_cache(maxsize=_REMEMBERED)
def _path(lines: Lines, is_filled: bool) -> Path:
    paths = [Path(line) for line in lines.lines]
    if lines.closed:
        rings = [_wound(path, paths) if is_filled else path.vertices for path in paths]
        paths = [Path([*ring, ring[0]], closed=True) for ring in map(np.asarray, rings)]
    return Path.make_compound_path(*paths)


@lru_cache(maxsize=_REMEMBERED)
def _lettering(text: str, size: float, bold: bool, anchor: str, font: FontProperties) -> Path:
    """Outlines, which scale with the picture. A wide font is squeezed into the room laid out."""
    font = font.copy()
    font.set_weight("bold" if bold else "normal")
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    if not len(points):
        return Path(np.empty((0, 2)))
    outline = np.array(points) * (size / text_to_path.FONT_SCALE) * (1, -1)
    width = outline[:, 0].max()
    room = min(width, marks.text_width(text, size, bold) + 0.1 * size)
    outline[:, 0] = outline[:, 0] * room / width - (room / 2 if anchor == "middle" else 0)
    return Path(outline, codes)


def _strokes(group: Group, font: FontProperties) -> Iterator[_Stroke]:
    scale = group.scale
    for mark in group.marks:
        if isinstance(mark, Shape):
            if mark.lines.lines:
                path = _path(mark.lines, bool(mark.fill))
                yield _Stroke(path, group.x, group.y, scale, *mark[1:])
        elif isinstance(mark, Text):
            path = _lettering(mark.text, mark.size, mark.bold, mark.anchor, font)
            x, y = group.x + mark.x * scale, group.y + mark.baseline * scale
            if mark.halo:
                yield _Stroke(path, x, y, scale, "", mark.halo, marks.HALO_WIDTH)
            yield _Stroke(path, x, y, scale, mark.colour)
        else:
            x, y = group.x + mark.x * scale, group.y + mark.y * scale
            yield from _strokes(Group(mark.marks, x, y, mark.scale * scale), font)


def _paint(
    renderer: RendererBase, strokes: Sequence[_Stroke], to_pixels: Transform, clip: Bbox | None
) -> None:
    matrix = to_pixels.get_affine().get_matrix()
    points = abs(matrix[0, 0]) / float(np.asarray(renderer.points_to_pixels(1)))
    pen = renderer.new_gc()
    pen.set_joinstyle("round")
    pen.set_capstyle("round")
    pen.set_snap(False)
    pen.set_clip_rectangle(clip)
    for path, x, y, scale, fill, stroke, width, dashes in strokes:
        pen.set_linewidth(width * scale * points if stroke else 0)
        pen.set_foreground(stroke or fill)
        pen.set_dashes(0, [dash * scale * points for dash in dashes] or None)
        moved = Affine2D(matrix @ np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]]))
        renderer.draw_path(pen, path, moved, to_rgba(fill) if fill else None)
    pen.restore()


class _Painting(Artist):
    """Its lines and letters keep their proportions on axes of any size."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        super().__init__()
        self._strokes = list(_strokes(Group(marks), FontProperties()))
        self.set_zorder(0)  # whatever the user adds lies on top

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            _paint(renderer, self._strokes, self.get_transform(), self.get_clip_box())


def paint_on(axes: Axes, picture: Picture) -> None:
    axes.add_artist(_Painting(picture.marks))
    axes.set(xlim=(0, picture.width), ylim=(picture.height, 0), aspect="equal", label=picture.title)
    axes.set_axis_off()


@lru_cache(maxsize=_REMEMBERED)
def _extent(path: Path) -> marks.Box:
    points = np.asarray(path.vertices)
    return (*points.min(0).tolist(), *points.max(0).tolist()) if len(points) else (0, 0, 0, 0)


def _pixels(stroke: _Stroke) -> _Pixels:
    left, top, right, bottom = _extent(stroke.path)
    x, y, scale, pad = stroke.x, stroke.y, stroke.scale, stroke.width * stroke.scale / 2 + 2
    sides = x + left * scale - pad, y + top * scale - pad, x + right * scale + pad
    return tuple(max(round(side), 0) for side in (*sides, y + bottom * scale + pad))


class Film:
    """Frames of one size. Each repaints only the parts where it differs from the one before."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._renderer = RendererAgg(width, height, 72)  # type: ignore[no-untyped-call]
        self._font = FontProperties()
        self._boxes: dict[_Stroke, _Pixels] = {}
        self._frame = np.zeros((height, width, 3), np.uint8)

    def frame(self, picture: Picture, paper: str) -> NDArray[np.uint8]:
        """The picture in the middle of the `paper`, as rows of red, green and blue."""
        width, height = self._width, self._height
        scale = min(width / picture.width, height / picture.height)
        x, y = (width - scale * picture.width) / 2, (height - scale * picture.height) / 2
        sheet = Shape(_sheet(width, height), paper)
        strokes = list(_strokes(Group([sheet, Group(picture.marks, x, y, scale)]), self._font))
        before, self._boxes = self._boxes, {}  # after an interruption, all is painted afresh
        now = {stroke: before.get(stroke) or _pixels(stroke) for stroke in strokes}
        changed = {before.get(stroke) or now[stroke] for stroke in before.keys() ^ now.keys()}
        if not before:
            changed = {(0, 0, width, height)}
        if changed:
            self._repaint(strokes, np.array([now[stroke] for stroke in strokes]), changed)
        self._boxes = now
        return self._frame.copy()

    def _repaint(self, strokes: list[_Stroke], boxes: NDArray[Any], changed: set[_Pixels]) -> None:
        """Strokes are painted whole and then cut out, as clipping would shift their edges."""
        own, other = boxes[:, None], np.array(list(changed))
        meets = (own[..., :2] < other[:, 2:]) & (own[..., 2:] > other[:, :2])
        touching = [strokes[at] for at in np.flatnonzero(np.any(meets.all(2), axis=1))]
        _paint(self._renderer, touching, Affine2D().scale(1, -1).translate(0, self._height), None)
        painted = np.asarray(self._renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        for left, top, right, bottom in changed:
            self._frame[top:bottom, left:right] = painted[top:bottom, left:right, :3]


_sheet = lru_cache(maxsize=8)(marks.rectangle)
