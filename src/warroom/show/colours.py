"""The colours of chances: orange to blue, which colour-blind readers can tell apart."""

LOSS = "#e08a3c"
EVEN = "#f7f4ee"
WIN = "#5a9fd4"


def shade(chance: float) -> tuple[int, ...]:
    """Red, green and blue from 0 to 255, always light enough for black text."""
    end = bytes.fromhex((WIN if chance > 0.5 else LOSS)[1:])
    share = abs(2 * chance - 1)
    return tuple(
        round(middle + (far - middle) * share)
        for middle, far in zip(bytes.fromhex(EVEN[1:]), end, strict=True)
    )
