"""The routes under /api/play."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.types import ASGIApp

from warroom.errors import InputError, TooMuchWorkError
from warroom.web.play import automatic, editor, hints, limits, plans, review, starting
from warroom.web.play.door import Door
from warroom.web.play.limits import RefusedError
from warroom.web.play.maps import map_data
from warroom.web.play.moving import read_move
from warroom.web.play.review import AsciiJson
from warroom.web.play.state import state_of
from warroom.web.play.store import Store
from warroom.web.play.table import Table

Json = dict[str, Any]


async def _body(request: Request) -> Json:
    try:
        body = json.loads(await request.body() or b"{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError("The request must be a JSON object.")
    return body


Body = Annotated[Json, Depends(_body)]


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RefusedError):
        return AsciiJson(error.body, error.status)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return AsciiJson({"detail": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."}, 400)
    return AsciiJson({"detail": str(error)}, 422 if isinstance(error, TooMuchWorkError) else 400)


def _add_games(router: APIRouter, store: Store) -> None:
    one_at_a_time = threading.Lock()  # a large upload takes memory as well as time

    @router.get("/options")
    def options() -> Response:
        most = {"most_games": limits.MOST_GAMES, "longest_name": limits.LONGEST_NAME}
        most["most_bytes"] = limits.MOST_RECORD_BYTES
        return AsciiJson(store.shelf.to_dict() | {"games": store.games()} | most)

    @router.post("/games")
    def create(body: Body) -> Response:
        return state(store.add(starting.new_game(body, store.shelf)))

    @router.post("/games/open")
    def upload(body: Body) -> Response:
        with one_at_a_time:
            return state(store.add(starting.uploaded(body.get("record"))))

    @router.get("/games/{id}")
    def state(id: str) -> Response:
        with store.table(id) as table:
            return AsciiJson(state_of(table))

    @router.get("/games/{id}/map")
    def board(id: str) -> Response:
        with store.table(id) as table:
            return AsciiJson(map_data(table.game.map))

    @router.get("/games/{id}/download")
    def download(id: str) -> Response:
        record = store.download(id)
        headers = {"Content-Disposition": f'attachment; filename="warroom-{id}.jsonl"'}
        return Response(record, headers=headers, media_type="application/jsonl")

    @router.delete("/games/{id}")
    def delete(id: str) -> Response:
        store.delete(id)
        return AsciiJson({})


def _add_moves(router: APIRouter, store: Store) -> None:
    @contextmanager
    def current(id: str, body: Json) -> Iterator[Table]:
        """The table, if the page has seen it as it stands."""
        with store.table(id) as table:
            if type(body.get("version")) is not int:
                raise InputError("The request lacks the game's version, a whole number.")
            if body["version"] != table.version:
                raise RefusedError(409, "The game has moved on.", state=state_of(table))
            yield table

    def change(name: str, act: Callable[[Table, Json], str | None]) -> None:
        @router.post(f"/games/{{id}}/{name}", name=name)
        def route(id: str, body: Body) -> Response:
            with current(id, body) as table:
                table.check_size()
                followed = act(table, body)
                return AsciiJson(state_of(table) | ({"followed": followed} if followed else {}))

    def move(table: Table, body: Json) -> None:
        table.expect_person()  # first, or the complaint could tell of a bot's hand
        table.play(read_move(body.get("move"), table.game.view()))

    change("move", move)
    change("undo", lambda table, _: table.undo())
    change("bots", lambda table, body: automatic.play_bots(table, bool(body.get("all"))))
    change("auto", lambda table, body: automatic.do_chore(table, body.get("what")))
    change("follow", lambda table, body: plans.follow(table, *_goal(body)))

    @router.post("/games/{id}/hint")
    def hint(id: str, body: Body) -> Response:
        with current(id, body) as table:
            return AsciiJson(hints.hint(table))

    @router.post("/games/{id}/plan")
    def plan(id: str, body: Body) -> Response:
        with current(id, body) as table:
            return AsciiJson(plans.show(table, *_goal(body)))


def _goal(body: Json) -> tuple[object, object]:
    return body.get("take"), body.get("eliminate")


def play_api(store: Store, host: str) -> ASGIApp:
    """`host` is where the server listens, which decides the names that it answers to."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    for kind in (InputError, RefusedError, RequestValidationError, TooMuchWorkError):
        app.add_exception_handler(kind, _refuse)
    router = APIRouter(prefix="/api/play")
    _add_games(router, store)
    _add_moves(router, store)
    review.add_routes(router, store)
    editor.add_routes(router, store)
    app.include_router(router)
    return Door(app, host)
