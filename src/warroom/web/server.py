"""The FastAPI application."""

import mimetypes
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from pydantic_core import to_json
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import warroom
from warroom.errors import TooMuchWorkError
from warroom.web import api
from warroom.web.pages import STATIC, calculator_page, play_page
from warroom.web.query import LISTS
from warroom.web.respond import MOST_WORK, ROUTES, attempt, respond

if TYPE_CHECKING:
    from warroom.web.play.store import Store

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_MOST_WAITING = 16


def _quick_json(answer: api.Json) -> str:
    """The json module takes longer to write a usual answer's floats than it takes to find them."""
    return to_json(answer).decode()


class _Lanes:
    """Runs each question in the quickest lane that can finish it, so none waits on a bigger one.

    A usual question costs less than handing it to a thread, so it is answered at once. Only
    two of the largest run together, which bounds memory.
    """

    def __init__(self) -> None:
        self.middling = CapacityLimiter(4)
        self.large = CapacityLimiter(2)

    async def answer(self, name: str, query: str) -> tuple[int, str]:
        try:
            return attempt(name, query, MOST_WORK / 500, _quick_json)
        except TooMuchWorkError:
            pass
        try:
            return await to_thread.run_sync(
                attempt, name, query, MOST_WORK / 20, limiter=self.middling
            )
        except TooMuchWorkError:
            pass
        if self.large.statistics().tasks_waiting >= _MOST_WAITING:
            return 429, '{"detail": "Too many large questions are waiting. Ask again shortly."}'
        return await to_thread.run_sync(respond, name, query, limiter=self.large)


class _PlainRoute(APIRoute):
    """Hands the request straight over: there are no parameters for FastAPI to work out."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


def _body(description: str, keys: str) -> dict[str, Any]:
    kinds = dict(key.split(":") for key in keys.split())
    properties = {
        key: {"type": [kind[:-1], "null"] if kind.endswith("?") else kind}
        for key, kind in kinds.items()
    }
    schema = {"type": "object", "properties": properties}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _described(route: api.Route) -> dict[str, Any]:
    """Queries are read by the code that Pyodide also runs, so FastAPI must be told their shape."""
    parameters = []
    for name in route.parameters:
        schema: dict[str, Any] = {"type": "boolean" if name in api.FLAGS else "string"}
        if name in LISTS:
            schema = {"type": "array", "items": schema}
        parameters.append(
            {"name": name, "in": "query", "description": api.PARAMETERS[name], "schema": schema}
        )
    responses = {
        "200": _body("What the command prints with --json.", f"{route.keys} assumed:string"),
        "400": _body("Bad input, with the command's message.", "detail:string field:string?"),
        "422": _body("Past the limit on work for one request.", "detail:string"),
        "429": _body("Too many large questions are waiting.", "detail:string"),
    }
    return {"parameters": parameters, "responses": responses}


def _endpoint(name: str, lanes: _Lanes) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        query = request.scope["query_string"].decode("utf-8", "replace")
        status, body = await lanes.answer(name, query)
        # A browser logs every 4xx as an error, and half-typed numbers are no error of the page's.
        return Response(body, status if name in api.ROUTES else 200, media_type="application/json")

    return endpoint


class _Games:
    """The game page's routes. They load on first use, so that the calculator starts without."""

    def __init__(self, store: "Store | None", host: str) -> None:
        self.store, self.host = store, host
        self.app: ASGIApp | None = None
        self.loading = threading.Lock()

    def _load(self) -> ASGIApp:
        from warroom.web.play.routes import play_api
        from warroom.web.play.store import Store

        with self.loading:
            self.app = self.app or play_api(self.store or Store(), self.host)
            return self.app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app or await to_thread.run_sync(self._load)
        await app(scope, receive, send)


class _Files(StaticFiles):
    """A page's own file is here too, and must be no easier to frame."""

    def file_response(self, *arguments: Any, **more: Any) -> Response:
        response = super().file_response(*arguments, **more)
        response.headers.update(PAGE_HEADERS)
        return response


def create_app(store: "Store | None" = None, host: str = "127.0.0.1") -> FastAPI:
    """Without a `store`, games are in the user's data folder. `host` is where it will listen."""
    # FastAPI's own documentation pages load from other hosts.
    app = FastAPI(title="Warroom", version=warroom.__version__, docs_url=None, redoc_url=None)
    lanes = _Lanes()
    for name, route in ROUTES.items():
        public = name in api.ROUTES
        app.router.add_api_route(
            f"/api/{name}",
            _endpoint(name, lanes),
            name=name,
            operation_id=name,
            description=route.answer.__doc__,
            include_in_schema=public,
            openapi_extra=_described(route) if public else None,
            route_class_override=_PlainRoute,
        )

    @app.get("/", include_in_schema=False)
    def calculator() -> Response:
        return HTMLResponse(calculator_page(offline=False), headers=PAGE_HEADERS)

    @app.get("/play", include_in_schema=False)
    def play() -> Response:
        return HTMLResponse(play_page(), headers=PAGE_HEADERS)

    app.router.routes.append(Route("/api/play/{rest:path}", _Games(store, host)))
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text
    app.mount("/static", _Files(directory=STATIC))
    return app
