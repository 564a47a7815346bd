"""From a route's name and request data to a status and JSON, for the server and for Pyodide."""

import json
from collections.abc import Callable
from typing import Any

from warroom.errors import InputError, TooMuchWorkError
from warroom.pace import AbandonedError, ShuttingDown, allowing, spend
from warroom.web.refusal import RefusedError
from warroom.web.request import Request
from warroom.web.routes import ROOM_ROUTES, ROUTES

Response = tuple[int, str | bytes]

# The output is ASCII, because a name may hold half of a surrogate pair, which UTF-8 cannot carry.
_encode = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":")).encode

_TOO_MUCH = (
    "This question is past the limit on work for one request. Make it smaller, or ask the "
    "warroom command."
)


def refusal(error: InputError | TooMuchWorkError | RefusedError) -> Response:
    """The one place where an error gets its status. The `argument` at fault is the `field`."""
    body = {"detail": str(error), "field": getattr(error, "argument", None)}
    if isinstance(error, RefusedError):
        return error.status, _encode(body | error.more)
    return 400 if isinstance(error, InputError) else 422, _encode(body)


WITHDRAWN = refusal(RefusedError(499, "The question was withdrawn."))


def respond(
    name: str,
    query: str = "",
    body: bytes = b"",
    request: Request | None = None,
    share: float = 1,
    encode: Callable[[Any], str | bytes] = _encode,
) -> Response:
    """Answer the route `name`, allowing it a `share` of its limit on work.

    The `query` and the JSON `body` add to what the transport has put in `request`. A route that
    answers with a file gives its bytes.
    """
    route, request = ROUTES.get(name) or ROOM_ROUTES[name], request or Request({})
    try:
        request.read_query(query, route.parameters)
        if body:
            request.read_body(body)
        with allowing(share * route.work, _TOO_MUCH):
            spend(0)  # the asker may have left while the question waited its turn
            answer = route.answer(request)
        return 200, answer if isinstance(answer, bytes) else encode(answer)
    except (InputError, TooMuchWorkError, RefusedError) as error:
        return refusal(error)
    except (AbandonedError, ShuttingDown):
        return WITHDRAWN
