"""The territories' outlines, from the pictures and polygons that come with a map.

Each format is painted onto a `Canvas`, which is then traced and simplified. Only decoding a picture
uses a library, because the static site has no compiled one for geometry.
"""
