import json

from warroom.match.offer import Offer
from warroom.web import editor
from warroom.web.request import Request


def read_back(data):
    """The position that a route makes of a board that the page sends."""
    return editor._position(Request(json.loads(json.dumps(data))), Offer().maps)
