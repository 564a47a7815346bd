"""A small map in each format, with pictures that the tests draw."""

import io
import struct
import zipfile
import zlib

from PIL import Image, ImageDraw

SIZE = 200, 120
BOXES = [(20, 20, 80, 100), (80, 20, 140, 60), (80, 60, 140, 100), (160, 30, 190, 90)]
"""West, North and South meet, and the Isle is over the sea from North."""
DOMINATION = """[files]
pic art.png
map mask.gif
[continents]
Land 2 red
[countries]
7 West 1 50 60
3 North 1 110 40
9 South 1 110 80
200 Isle 1 175 60
[borders]
7 3 9
3 7 9 200
9 7 3
200 3
"""
IDS = 7, 3, 9, 200
CONQUEST = """[Map]
image=land.bmp
[Continents]
Land=2
[Territories]
West,50,60,Land,North,South
North,110,40,Land,West,South,Isle
South,110,80,Land,West,North
Isle,175,60,Land,North
"""


def saved(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def mask(scale=1, gap=0):
    """Red and green mean nothing, and a GIF's palette is in an order of its own."""
    image = Image.new("RGB", (SIZE[0] * scale, SIZE[1] * scale), "white")
    for key, (left, top, right, bottom) in zip(IDS, BOXES, strict=True):
        box = (left + gap, top + gap, right - gap, bottom - gap)
        image.paste((90, 30, key), [side * scale for side in box])
    return image


def outlined(sea="skyblue", scale=1):
    image = Image.new("RGB", (SIZE[0] * scale, SIZE[1] * scale), sea)
    for box in BOXES:
        ImageDraw.Draw(image).rectangle([side * scale for side in box], "white", "black")
    return image


def claiming(width, height):
    """A small PNG whose header claims this size."""
    data = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def domination_files():
    return {"land.map": DOMINATION.encode(), "mask.gif": saved(mask(), "GIF")}
