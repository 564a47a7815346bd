"""The HTTP transport: a FastAPI application around the table of routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import fastapi
from anyio import CapacityLimiter, to_thread
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

import warroom
from warroom.errors import InputError
from warroom.match.limits import MOST_RECORD_BYTES
from warroom.pace import until
from warroom.web import api
from warroom.web.owner import Owner
from warroom.web.pages import STATIC, calculator_page, play_page
from warroom.web.rates import Rate
from warroom.web.refusal import RefusedError
from warroom.web.request import Request
from warroom.web.respond import Response, refusal, respond
from warroom.web.routes import BROWSER_ONLY, EVENTS, IN_WORKERS, ROOM_ROUTES, ROUTES
from warroom.web.senders import check_sender, names_for, read_url

if TYPE_CHECKING:
    from warroom.web.rooms.doorman import Doorman
    from warroom.web.store import Store

MOST_BODY_BYTES = 2 * MOST_RECORD_BYTES
"""A body may be larger than the file in it, because JSON escapes a record's quotes."""
MOST_GUESTS_BYTES = 20_000
_MOST_WAITING = 16
_JSON, _FILE = "application/json", "application/octet-stream"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_GAME_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
}


async def _queued(
    work: Callable[[], Response], threads: CapacityLimiter, http: fastapi.Request
) -> Response:
    """Long work, which stops if the asker hangs up, as a page does when its question changes."""
    if threads.statistics().tasks_waiting >= _MOST_WAITING:
        return refusal(RefusedError(429, "Too many large questions are waiting. Ask again soon."))
    hung_up = asyncio.create_task(_hanging_up(http))
    try:
        with until(hung_up.done):
            return await to_thread.run_sync(work, limiter=threads)
    finally:
        hung_up.cancel()


def _in_worker(name: str, **asked: Any) -> Response:
    from warroom.web import workers  # it loads the game engine

    return workers.respond(name, **asked)


async def _hanging_up(http: fastapi.Request) -> None:
    while (await http.receive())["type"] != "http.disconnect":
        pass


async def _body(http: fastapi.Request, is_guests: bool = False) -> bytes:
    """The bytes are counted as they come, because a chunked body does not give its length."""
    body, most = bytearray(), MOST_GUESTS_BYTES if is_guests else MOST_BODY_BYTES
    limit = f"{most:,} bytes in a room" if is_guests else f"{MOST_RECORD_BYTES:,} bytes for a file"
    large = RefusedError(413, f"That is past the limit of {limit}.")
    if int(http.headers.get("content-length", 0)) > most:
        raise large
    try:
        async for chunk in http.stream():
            body += chunk
            if len(body) > most:
                raise large
    except ClientDisconnect:
        raise RefusedError(400, "The request was cut short.") from None
    return bytes(body)


class _Endpoints:
    """Runs the routes. Only two of the largest of each kind run together, which bounds memory."""

    def __init__(self, store: "Store | None", host: str, url: str | None) -> None:
        self.given_store, self.names, self.url = store, names_for(host, url), url
        self.owner = Owner(host, url)
        self.large_questions = Rate("large questions", burst=120, a_minute=60)
        self.middling = CapacityLimiter(4)
        self.large = CapacityLimiter(2)
        self.heavy = CapacityLimiter(2)
        self.brief = CapacityLimiter(2)

    @cached_property
    def store(self) -> "Store":
        from warroom.web.data_folder import DataFolder

        return self.given_store or DataFolder()

    @cached_property
    def doorman(self) -> "Doorman":
        from warroom.web.rooms.doorman import Doorman

        return Doorman(self.store, self.owner)

    @asynccontextmanager
    async def lifespan(self, app: fastapi.FastAPI) -> AsyncIterator[None]:
        """Rooms go on from the start, since their bots and clocks wait for no request."""
        app.state.halt_rooms = self.doorman.hall.halt
        await self.doorman.start()
        yield
        await self.doorman.hall.stop()

    async def calculator(self, name: str, http: fastapi.Request) -> fastapi.Response:
        """Try a question with more and more work allowed, so that none waits for a larger one.

        A usual question costs less than handing it to a thread, so the first try is made here.
        It uses `to_json`, as `json` takes longer to write the floats than it takes to find them.
        """
        query = http.scope["query_string"].decode("utf-8", "replace")
        status, body = respond(name, query, share=1 / 500, encode=to_json)
        if status == 422:
            again = partial(respond, name, query, share=1 / 20)
            status, body = await to_thread.run_sync(again, limiter=self.middling)
        if status == 422:
            status, body = await self._large_question(name, query, http)
        # A browser logs every 4xx as an error, and half-typed numbers are no error of the page's.
        return fastapi.Response(body, status if ROUTES[name].keys else 200, media_type=_JSON)

    async def _large_question(self, name: str, query: str, http: fastapi.Request) -> Response:
        """Anyone may ask, so on a shared server no one address may keep the workers busy."""
        if self.owner.needs_key and http.client:
            try:
                self.large_questions.spend(http.client.host)
            except RefusedError as error:
                return refusal(error)
        return await _queued(partial(_in_worker, name, query=query), self.large, http)

    async def game(self, name: str, http: fastapi.Request) -> fastapi.Response:
        """A route of the game page, or of a room."""
        try:
            check_sender(http.headers, self.names, self.url)
            if name not in ROUTES or http.path_params.get("id", "").startswith("r"):
                visit = await self.doorman.admit(name, http)
                if name == EVENTS:
                    return await self.doorman.stream(visit, http.url.query, _GAME_HEADERS)
                status, body = await self._answer(name, http, visit, visit.run)
            else:
                self.owner.expect(http)
                request = Request(dict(http.path_params))
                request.store = self.store
                status, body = await self._answer(name, http, request, to_thread.run_sync)
        except (InputError, RefusedError) as error:
            status, body = refusal(error)
        if isinstance(body, str):
            challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
            return fastapi.Response(body, status, _GAME_HEADERS | challenge, _JSON)
        saved_as = f'attachment; filename="warroom-{http.path_params["id"]}.jsonl"'
        headers = _GAME_HEADERS | {"Content-Disposition": saved_as}
        return fastapi.Response(body, status, headers, "application/jsonl")

    async def _answer(
        self,
        name: str,
        http: fastapi.Request,
        request: Request,
        in_thread: Callable[[Callable[[], Response]], Awaitable[Response]],
    ) -> Response:
        kind = http.headers.get("content-type", "").partition(";")[0].strip().lower()
        body = await _body(http, is_guests=http.path_params.get("id", "").startswith("r"))
        is_bare_order = name in ROOM_ROUTES and not body and not kind
        if http.method == "POST" and kind not in (_JSON, _FILE) and not is_bare_order:
            # No form can send these.
            raise RefusedError(415, f"The request must be sent as {_JSON} or {_FILE}.")
        if kind == _FILE:
            request.file, body = body, b""
        request.links_for_others = http.app.state.links_for_others
        query = http.url.query if name in ROOM_ROUTES else ""
        answer = _in_worker if name in IN_WORKERS else respond
        work = partial(answer, name, query=query, body=body, request=request)
        if name in ROUTES and ROUTES[name].heavy:
            return await _queued(work, self.heavy, http)
        if name in IN_WORKERS:
            return await _queued(work, self.brief, http)
        return await in_thread(work)


class _PlainRoute(APIRoute):
    """Hands the request straight over: there are no parameters for FastAPI to work out."""

    def get_route_handler(self) -> Callable[..., Coroutine[Any, Any, fastapi.Response]]:
        return self.endpoint


class _StaticFiles(StaticFiles):
    """A page's own HTML file is served here too, so it needs the headers that forbid framing."""

    def file_response(self, *arguments: Any, **more: Any) -> fastapi.Response:
        response = super().file_response(*arguments, **more)
        response.headers.update(_PAGE_HEADERS)
        return response


def create_app(
    store: "Store | None" = None, host: str = "127.0.0.1", url: str | None = None
) -> fastapi.FastAPI:
    """Without a `store`, games are in the user's data folder.

    `host` is where it will listen, and `url` is the address of any proxy in front of it.
    """
    endpoints = _Endpoints(store, host, None if url is None else read_url(url))
    # FastAPI's own documentation pages are off, because they load from other hosts.
    app = fastapi.FastAPI(
        title="Warroom",
        version=warroom.__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=endpoints.lifespan,
    )
    app.state.owner, app.state.url = endpoints.owner, endpoints.url
    app.state.links_for_others = list  # until it listens
    for name in [*ROUTES, *ROOM_ROUTES, EVENTS]:
        if name in BROWSER_ONLY:
            continue
        described = api.described(ROUTES[name]) if name in ROUTES and ROUTES[name].keys else None
        method, _, path = name.rpartition(" ")
        app.router.add_api_route(
            f"/api/{path}",
            partial(
                endpoints.game if path.startswith(("play/", "rooms")) else endpoints.calculator,
                name,
            ),
            methods=[method or "GET"],
            name=name,
            operation_id=name,
            include_in_schema=bool(described),
            openapi_extra=described,
            route_class_override=_PlainRoute,
        )
    for path, page in (("/", calculator_page), ("/play", play_page)):
        app.add_route(path, partial(_page, page))
    for suffix, kind in _TYPES.items():  # on Windows they would come from the registry
        mimetypes.add_type(kind, suffix)
    app.mount("/static", _StaticFiles(directory=STATIC))
    return app


def _page(page: Callable[..., str], _: fastapi.Request) -> fastapi.Response:
    return HTMLResponse(page(offline=False), headers=_PAGE_HEADERS)
