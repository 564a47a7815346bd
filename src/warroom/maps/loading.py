"""From a name or a file to a map."""

from warroom.errors import InputError
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.map import Map
from warroom.reading import FilePath, quote

MapLike = Map | FilePath | None


def load_map(map: MapLike = None) -> Map:
    """The classic board, for `None` or `"classic"`."""
    if isinstance(map, Map):
        return map
    if map is None or map == "classic":
        return CLASSIC_MAP
    raise InputError(f"Unknown map {quote(map)}. Choose classic.")
