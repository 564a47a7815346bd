"""A phone's own way to a server, which keeps all that it carries and can be cut."""

import http.client
import http.server
import json
import socket
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field

HOP_BY_HOP = {"connection", "transfer-encoding", "accept-encoding", "date", "server"}


@dataclass
class Reply:
    path: str
    status: int
    headers: list
    body: bytearray = field(default_factory=bytearray)

    @property
    def is_stream(self):
        return any(value.startswith("text/event-stream") for _, value in self.headers)

    def text(self):
        return f"{self.headers}\n{self.body.decode(errors='replace')}"

    def data(self):
        """The JSON of the reply, or of each whole event in it."""
        if self.is_stream:
            lines = self.body.split(b"\n")[:-1]
            return [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]
        with suppress(ValueError):
            return [json.loads(self.body)]
        return []


class _Carrier(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def carry(self):
        line = self.server
        if line.is_cut:
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {k: v for k, v in self.headers.items() if k.lower() not in HOP_BY_HOP}
        line.sockets.append(self.connection)
        onward = http.client.HTTPConnection("127.0.0.1", line.target)
        with suppress(OSError, http.client.HTTPException), closing(onward):
            onward.request(self.command, self.path, body or None, headers)
            line.sockets.append(onward.sock)
            self.pass_back(onward.getresponse())

    def pass_back(self, response):
        reply = Reply(self.path, response.status, response.getheaders())
        self.server.replies.append(reply)
        if self.command == "POST":
            time.sleep(self.server.answer_lag)
        self.send_response(reply.status)
        for name, value in reply.headers:
            if name.lower() not in HOP_BY_HOP:
                self.send_header(name, value)
        self.end_headers()
        while part := response.read1():
            reply.body += part
            if reply.is_stream:
                self.server.stream_flows.wait()
            if not (self.server.is_silent and reply.is_stream):
                self.wfile.write(part)

    do_GET = do_POST = do_DELETE = carry


class Line(http.server.ThreadingHTTPServer):
    """What it records does not depend on the page's scripts, or on what they choose to read."""

    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Carrier)
        self.target, self.url = target, f"http://127.0.0.1:{self.server_port}"
        self.replies, self.sockets = [], []
        self.is_cut = self.is_silent = False
        self.answer_lag = 0
        self.stream_flows = threading.Event()
        self.stream_flows.set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def cut(self):
        self.is_cut = True
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_cut = False

    def close(self):
        self.cut()
        self.stream_flows.set()
        self.shutdown()
        self.server_close()
