"""Serves the page on loopback, to that page alone."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any

import numpy as np
import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.exceptions import ConnectionClosed

from ...errors import BadInput
from ...models import speech
from ...runtime.front_end import explained
from .messages import read_message
from .page import Page
from .viewer import LOOPBACK, PROTOCOL, client_html

NAMES = (LOOPBACK, "localhost")
STATIC = Path(__file__).with_name("static")
POLICY = "default-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
VIEW_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
"""Neither page fetches anything from elsewhere, and no other page can frame one to borrow a click."""
MAX_MESSAGE_BYTES = 1 << 20
SAMPLE = np.dtype("<f4")
MAX_AUDIO_BYTES = speech.MAX_SECONDS * speech.RATE * SAMPLE.itemsize
SHUTDOWN_SECONDS = 2


def listen(port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise BadInput(f"Port {port} cannot be used: {cause}. Give another --port, or 0 for any free one.") from None


class Server:
    """Serves from a thread of its own until it is closed."""

    def __init__(self, page: Page, listener: socket.socket) -> None:
        self._page, self.port = page, listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{self.port}"
        routes = [
            WebSocketRoute("/socket", self._talk),
            Route("/stop", self._stop, methods=["POST"]),
            Route("/speech", self._transcribe, methods=["POST"]),
            Route("/view", self._view),
            WebSocketRoute("/view", self._relay),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ]
        config = uvicorn.Config(
            Starlette(routes=routes, middleware=[Middleware(OwnPageOnly)]),
            log_config=None,
            lifespan="off",
            proxy_headers=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = Thread(target=self._uvicorn.run, args=([listener],), name="sayso-page", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join()

    async def _talk(self, tab: WebSocket) -> None:
        """The board goes to the tab. Its messages are heeded in order, and only it is told of a refusal."""

        async def show() -> None:
            async with aclosing(self._page.board.changes()) as changes:
                async for parts in changes:
                    await tab.send_json({"parts": parts})

        async def heed() -> None:
            while (received := await tab.receive())["type"] == "websocket.receive":
                message = None
                try:
                    self._page.receive(message := read_message(received.get("text") or ""))
                except ValidationError:
                    await tab.send_json({"refusal": "Sayso could not read that message. Reload the page."})
                except BadInput as error:
                    await tab.send_json({"refusal": str(error), "unsent": getattr(message, "text", "")})

        with self._page.open_tab():
            await tab.accept()
            await _until_one_ends(show(), heed())

    async def _stop(self, request: Request) -> Response:
        """For a tab whose socket is down."""
        self._page.live.stop()
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _transcribe(self, request: Request) -> Response:
        """The body is bare samples, so that no decoder of audio files runs here."""
        audio = bytearray()
        async for chunk in request.stream():
            audio += chunk
            if len(audio) > MAX_AUDIO_BYTES:
                refusal = f"The recording is longer than the limit of {speech.MAX_SECONDS} seconds."
                return JSONResponse({"refusal": refusal}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        samples = np.frombuffer(audio, SAMPLE, len(audio) // SAMPLE.itemsize)
        try:
            words = await run_in_threadpool(speech.transcribe, samples)
        except Exception as error:
            status = HTTPStatus.BAD_REQUEST if isinstance(error, BadInput) else HTTPStatus.SERVICE_UNAVAILABLE
            return JSONResponse({"refusal": explained(error)}, status)
        return JSONResponse({"words": words, "stopped": self._page.live.stop_if_told(words)})

    async def _view(self, request: Request) -> Response:
        if request.url.query:  # with ?websocket= or ?playbackPath=, viser's page runs scripts from another server
            return RedirectResponse("/view")
        return HTMLResponse(client_html())

    async def _relay(self, tab: WebSocket) -> None:
        async with self._page.viewer.connect() as viewer:

            async def show() -> None:
                while True:
                    await tab.send_bytes(await viewer.recv(decode=False))

            async def heed() -> None:
                async for message in tab.iter_bytes():
                    await viewer.send(message)

            await tab.accept(PROTOCOL)
            await _until_one_ends(show(), heed())


class OwnPageOnly:
    """Refuses a host name that has been rebound to this machine, and any action that another origin asks for."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = VIEW_POLICY if scope["path"] == "/view" else POLICY
                headers = {
                    "content-security-policy": f"{policy}; form-action 'none'; base-uri 'none'",
                    "cache-control": "no-cache",
                }
                message["headers"] = [*message["headers"], *Headers(headers).raw]
            await send(message)

        if not (refusal := _refusal(scope)):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            await PlainTextResponse(refusal, HTTPStatus.FORBIDDEN)(scope, receive, send)


def _refusal(scope: Scope) -> str:
    headers = Headers(scope=scope)
    host = ",".join(headers.getlist("host"))
    name, _, port = host.partition(":")
    if name not in NAMES or (port and not port.isdecimal()):
        return f"Open this page as {' or '.join(NAMES)}.\n"
    if scope.get("method") not in ("GET", "HEAD") and headers.getlist("origin") != [f"http://{host}"]:
        return "Only Sayso's own page may do that.\n"
    if scope["type"] == "websocket" and scope["path"] not in ("/socket", "/view"):
        return "There is no such socket.\n"
    return ""


async def _until_one_ends(*directions: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(each) for each in directions]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError, WebSocketDisconnect, ConnectionClosed):
                await task
