"""Curves made of plain arithmetic, which rounds alike on every machine, as `math.exp` does not.

Cython can inline across modules only what a .pxd file spells out, so `curves.pxd` repeats them for
compiled callers, and this module is not compiled.
"""


def truncate(x: float) -> int:
    return int(x)


def root(x: float) -> float:
    """Near the square root, from 0 to a few thousand."""
    guess = 1.0 + x / (4.0 + x / 40.0)
    guess = 0.5 * (guess + x / guess)
    return 0.5 * (guess + x / guess)


def exp(x: float) -> float:
    """Near e to the power of `x`, which is at most 0."""
    y = max(x, -32.0) / 32.0
    y = 1.0 + y + 0.5 * y * y
    y *= y
    y *= y
    y *= y
    y *= y
    return y * y


def logistic(x: float) -> float:
    return 1.0 / (1.0 + exp(-x)) if x > 0.0 else 1.0 - 1.0 / (1.0 + exp(x))


def upper_hand(ours: float, theirs: float) -> float:
    """How far our force outweighs theirs: from 0 to 1, and a half when they are equal."""
    return ours * ours / (ours * ours + theirs * theirs + 1e-9)


def relative_gap(ours: float, theirs: float) -> float:
    """Like the logarithm of their ratio, but between -2 and 2."""
    return 2.0 * (ours - theirs) / (ours + theirs + 1e-9)
