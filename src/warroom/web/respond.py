"""From a route and a query to a status and JSON: the one door for the server and for Pyodide."""

import json
from collections.abc import Callable

from warroom.errors import InputError, TooMuchWorkError
from warroom.odds.build import COMPILED
from warroom.pace import allowing
from warroom.web import api, calculator
from warroom.web.query import Query

ROUTES = api.ROUTES | calculator.ROUTES

MOST_WORK = 2e9 if COMPILED else 6e7
"""A second or two compiled; several seconds interpreted."""

_encode = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":")).encode

_REFUSAL = (
    "This question is past the limit on work for one request. Use fewer armies or simulations, "
    "or ask the warroom command."
)


def attempt(
    name: str, text: str, work: float, encode: Callable[[api.Json], str] = _encode
) -> tuple[int, str]:
    """Raises `TooMuchWorkError` past `work`."""
    route, query = ROUTES[name], Query()
    try:
        with allowing(work, _REFUSAL):
            query.read(text, route.parameters)
            return 200, encode(route.answer(query))
    except InputError as error:
        return 400, json.dumps({"detail": str(error), "field": query.field})


def respond(name: str, text: str) -> tuple[int, str]:
    try:
        return attempt(name, text, MOST_WORK)
    except TooMuchWorkError as error:
        return 422, json.dumps({"detail": str(error), "field": None})
