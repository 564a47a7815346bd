"""Figures and names as they appear in sentences."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def percent(chance: float, *, sure: bool = False, digits: int = 2) -> str:
    """A chance as a percentage. Only one known to be `sure` may read 0% or 100%."""
    if sure and chance in (0, 1):
        return f"{chance:.0%}"
    step = 10.0**-digits
    if chance * 100 < step:
        return f"<{step:.{digits}f}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:.{digits}f}%"
    return f"{chance:.{digits}%}"


def fraction(value: Fraction) -> str:
    """`155/648`, at any length: Decimal has no cap on digits, as `str(int)` does."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"


def signed(value: Fraction) -> str:
    """`+35/18`, `-1` or `0`."""
    return f"+{value}" if value > 0 else str(value)


def counted(number: int, one: str, many: str = "") -> str:
    """`1 army`, `1,200 armies`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def armies(number: int) -> str:
    return counted(number, "army", "armies")


def listed(names: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `most` parts."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if span <= step * most:
                return step
        scale *= 10
