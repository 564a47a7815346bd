"""What `render` gives in the mode `rgb_array`."""

from collections.abc import Iterable
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from warroom.game.history import Event
from warroom.game.view import View

if TYPE_CHECKING:
    from warroom.show.picture.painting import Film

_BLOCK = 16
"""Video encoders want each side to be a multiple of this."""
_LONGEST_SIDE = 1920


def this_turn(view: View) -> list[Event]:
    """The moves of the turn under way that the seat has seen."""
    if not view.turn:
        return []
    return [*takewhile(lambda event: event.turn == view.turn, reversed(view.history))][::-1]


class Camera:
    """Takes pictures of one size. It loads nothing until the first, since most go unused."""

    def __init__(self) -> None:
        self._film: Film | None = None

    def frame(self, view: View, events: Iterable[Event] = ()) -> NDArray[np.uint8]:
        from warroom.game.overlays import overlay_of
        from warroom.game.picture import position_picture
        from warroom.maps.plotting.captions import PAPER
        from warroom.show.picture.painting import Film

        picture = position_picture(view.position(), overlay_of(events, view.map), is_frame=True)
        if self._film is None:
            sides = picture.width, picture.height
            scale = min(_LONGEST_SIDE / max(sides), 1)
            self._film = Film(*(_BLOCK * round(side * scale / _BLOCK) for side in sides))
        return self._film.frame(picture, PAPER)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A copy begins with no film, which Matplotlib could not copy."""
        return Camera, ()
