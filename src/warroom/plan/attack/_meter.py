"""Tells `pace` of a search's work, seldom enough that the search is no slower for it."""

from warroom.pace import spend

_STEPS_IN_A_UNIT = 4
"""The multiply-and-adds in one unit of the planner's work."""
_FIRST_GAP, _WIDEST_GAP = 16_384, 1_000_000


class Meter:
    """A search calls `tell` whenever its work has reached `due`.

    The gaps start narrow and widen, so that many short searches count as one long one does.
    """

    def __init__(self) -> None:
        self.told, self.due = 0, _FIRST_GAP

    def tell(self, work: int) -> None:
        """The search has done so much work in all."""
        untold, self.told, self.due = work - self.told, work, work + min(work, _WIDEST_GAP)
        spend(_STEPS_IN_A_UNIT * untold)
