"""The route that makes a new map for the workshop."""

from warroom.maps.generating.world import generate_map
from warroom.web.request import Json, Request


def generate(request: Request) -> Json:
    """The JSON of a map of so many `territories`. Without a `seed`, it is new each time."""
    territories = request.get("territories", int, str, default=42)
    return generate_map(territories, seed=request.get("seed", int, str, None)).to_dict()
