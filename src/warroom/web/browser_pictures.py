"""The static site has no Pillow, so the browser decodes pictures for it."""

import zlib
from base64 import b64decode, b64encode
from hashlib import sha256

from warroom.errors import InputError
from warroom.maps.outlines import picture
from warroom.web.request import Json


class BrowserPictures:
    """Python cannot wait for the page. It lists what is `wanted`, and the page then asks again."""

    def __init__(self, decoded: dict[str, Json | None]) -> None:
        self.decoded = decoded
        self.wanted: list[Json] = []

    def decode(self, data: bytes) -> picture.Picture:
        key = sha256(data).hexdigest()
        if key not in self.decoded:
            limits = {"most_side": picture.MOST_SIDE, "most_pixels": picture.MOST_PIXELS}
            self.wanted.append({"key": key, "data": b64encode(data).decode(), **limits})
        if (found := self.decoded.get(key)) is None:
            raise InputError(picture.DAMAGED)
        if "pixels" not in found:
            raise InputError(picture.HUGE)
        pixels = zlib.decompress(b64decode(found["pixels"]))
        return picture.Picture(found["width"], found["height"], pixels)
