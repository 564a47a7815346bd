"""Who is whose enemy."""


class Sides:
    """How a table divides. Each player is a side alone, and so are the neutral armies.

    A `Board` is one, and a position has one as `_sides`. Ask `is_enemy` about what may be attacked
    or may attack. Compare owners only for what is a player's very own, such as a stack to move.
    """

    def is_enemy(self, seat: int | None, owner: int | None) -> bool:
        """Whether the two are on different sides.

        Cython can inline across modules only what a .pxd file spells out, so `engine/board.pxd`
        repeats this line for compiled callers.
        """
        return seat != owner
