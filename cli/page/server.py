"""A viser server that only its own page, on this machine, can talk to.

viser takes any WebSocket from any origin and has no hook for refusing one, so the call by which it listens is wrapped.
"""

import socket
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from http import HTTPStatus
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import viser
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from ...errors import BadInput

LOOPBACK = "127.0.0.1"
NAMES = (LOOPBACK, "localhost")
HEAD = Path(__file__).with_name("head.html")
POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
"""The page fetches nothing from elsewhere, and no other page can frame it to borrow a click."""

Handler = Callable[[ServerConnection, Request], Response | None]


class Server(viser.ViserServer):
    """Port 0 is any free one."""

    def __init__(self, port: int) -> None:
        listener, guarded = _listen(port), []

        def guarded_serve(handler: Any, *_: object, process_request: Handler, **options: Any) -> serve:
            guarded.append(True)
            return serve(handler, sock=listener, process_request=partial(_admit, process_request), **options)

        with patch("websockets.asyncio.server.serve", guarded_serve), redirect_stdout(StringIO()):
            super().__init__(LOOPBACK, 0, verbose=False)
        if not guarded:
            self.stop()
            raise RuntimeError(f"viser {viser.__version__} cannot be kept from other origins. Install viser 1.1")

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.get_port()}"

    def request_share_url(self, verbose: bool = True) -> None:
        """viser would open a public tunnel to the robot. It never does here."""

    def stop(self) -> None:
        with redirect_stdout(StringIO()):
            super().stop()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise BadInput(f"Port {port} cannot be used: {cause}. Give another --port, or 0 for any free one.") from None


def _admit(viser_handler: Handler, connection: ServerConnection, request: Request) -> Response | None:
    host = ",".join(request.headers.get_all("Host"))
    name, _, port = host.partition(":")
    if name not in NAMES or (port and not port.isdecimal()):  # a name that has been rebound to this machine
        return connection.respond(HTTPStatus.FORBIDDEN, f"Open this page as {' or '.join(NAMES)}.\n")
    if request.path != "/":  # with ?websocket= or ?playbackPath=, viser's page runs scripts from another server
        return connection.respond(HTTPStatus.NOT_FOUND, "The page is at /, with nothing after it.\n")
    if "Upgrade" in request.headers:
        own = request.headers.get_all("Origin") == [f"http://{host}"]
        return None if own else connection.respond(HTTPStatus.FORBIDDEN, "Only Sayso's own page may connect.\n")
    request.headers.pop("Accept-Encoding", None)
    page = viser_handler(connection, request)
    assert page
    page.body = bytes(page.body).replace(b"<title>Viser</title>", HEAD.read_bytes(), 1)
    del page.headers["Content-Length"]
    page.headers.update({"Content-Length": str(len(page.body)), "Content-Security-Policy": POLICY})
    return page
