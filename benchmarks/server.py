"""A usual campaign against an empty route, over HTTP on loopback: python benchmarks/server.py"""

import http.client
import multiprocessing
import socket
from functools import partial

import uvicorn
from fastapi import FastAPI, Response
from timing import header, slower

from warroom.web.server import create_app


def serve(listener: socket.socket) -> None:
    async def empty() -> Response:
        return Response()

    app: FastAPI = create_app()
    app.add_api_route("/empty", empty)
    app.router.routes.insert(0, app.router.routes.pop())  # first in line, as /api/odds is
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


def get(connection: http.client.HTTPConnection, path: str) -> None:
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    assert response.status == 200


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    multiprocessing.Process(target=serve, args=[listener], daemon=True).start()
    connection = http.client.HTTPConnection(*listener.getsockname())
    get(connection, "/empty")
    header("Work", "Warroom", "Other", "Ratio")
    slower(
        "`/api/odds` for 20 against 3, 5:bunker, 2, against an empty route",
        partial(get, connection, "/api/odds?armies=20&vs=3&vs=5:bunker&vs=2"),
        partial(get, connection, "/empty"),
    )
