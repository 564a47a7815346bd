"""The route behind every page's "Load a map…"."""

from warroom.errors import LimitError
from warroom.maps.files import read_uploads
from warroom.maps.folder import MOST_FILES
from warroom.match.limits import check_map
from warroom.match.starting import from_base64
from warroom.web.request import Json, Request


def read(request: Request) -> Json:
    """The map among some `files`, or in one zip, with `notes` on what it had to do without."""
    sent = [Request(file) for file in request.each("files", dict)]
    if len(sent) > MOST_FILES:
        raise LimitError(f"That is past the limit of {MOST_FILES:,} files.")
    files = {file.get("name", str): from_base64(file.get("data", str)) for file in sent}
    map = check_map(read_uploads(files, request.store.offer.decode_picture))
    return {"map": map.to_dict(), "notes": [*map.caveats, *map.shape_notes]}
