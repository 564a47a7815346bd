"""A picture's pixels."""

import io
import warnings
from collections.abc import Callable
from math import ceil, sqrt
from typing import NamedTuple

from warroom.errors import InputError, LimitError

ENDINGS = (".bmp", ".gif", ".png", ".jpg", ".jpeg")
MOST_BYTES = 50_000_000
MOST_SIDE = 10_000
MOST_PIXELS = 25_000_000
DAMAGED = "It is damaged, or is no BMP, GIF, PNG or JPEG."
HUGE = f"It is past the limit of {MOST_PIXELS:,} pixels, or of {MOST_SIDE:,} on a side."

_MOST_TRACED = 1_500_000
"""The pixels of a larger picture are sampled, since no screen would show the difference."""


class Picture(NamedTuple):
    width: int
    height: int
    pixels: bytes
    """Red, green, blue and opacity for each, row by row."""

    @property
    def step(self) -> int:
        """One pixel in so many is traced, in each direction."""
        return ceil(sqrt(self.width * self.height / _MOST_TRACED))

    def sampled(self, values: bytes) -> list[bytes]:
        """The rows to trace, of one value for each pixel."""
        starts = range(0, self.width * self.height, self.width * self.step)
        return [values[start : start + self.width : self.step] for start in starts]


Decoder = Callable[[bytes], Picture]


def decode(data: bytes) -> Picture:
    """The size is checked before any pixel is unpacked."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("BMP", "GIF", "PNG", "JPEG"))
            if max(image.size) <= MOST_SIDE and image.width * image.height <= MOST_PIXELS:
                return Picture(*image.size, image.convert("RGBA").tobytes())
    except Image.DecompressionBombError:
        raise LimitError(HUGE) from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise InputError(DAMAGED) from None
    raise LimitError(HUGE)


def misfit(picture: Picture, need: str) -> InputError:
    return InputError(
        f"At {picture.width:,} by {picture.height:,} pixels, it does not fit the territories' x "
        f"and y. {need} It may have been resized, or belong to another map."
    )
