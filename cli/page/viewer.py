"""viser, as the 3D view alone. Browsers reach it only through the page's server.

viser takes any WebSocket from any origin and has no hook for refusing one, so the call by which it listens is wrapped.
"""

from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from secrets import token_hex
from typing import Any
from unittest.mock import patch

import viser
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.typing import Origin, Subprotocol

LOOPBACK = "127.0.0.1"
PROTOCOL = Subprotocol(f"viser-v{viser.__version__}")


class Viewer(viser.ViserServer):
    def __init__(self) -> None:
        self._secret, guarded = Origin(token_hex(16)), []

        def guarded_serve(handler: Any, *_: object, **options: Any) -> serve:
            guarded.append(True)
            return serve(handler, LOOPBACK, 0, **options | {"origins": [self._secret], "process_request": None})

        with patch("websockets.asyncio.server.serve", guarded_serve), redirect_stdout(StringIO()):
            super().__init__(LOOPBACK, 0, verbose=False)
        if not guarded:
            self.stop()
            raise RuntimeError(f"viser {viser.__version__} cannot be kept from other origins. Install viser 1.1")

    def connect(self) -> connect:
        """A connection on behalf of one tab."""
        address = f"ws://{LOOPBACK}:{self.get_port()}"
        return connect(
            address, origin=self._secret, subprotocols=[PROTOCOL], proxy=None, max_size=None, ping_interval=None
        )

    def request_share_url(self, verbose: bool = True) -> None:
        """viser would open a public tunnel to the robot. It never does here."""

    def stop(self) -> None:
        with redirect_stdout(StringIO()):
            super().stop()


@cache
def client_html() -> str:
    """viser's own page, with a style sheet that leaves only its canvas."""
    page = (Path(viser.__file__).parent / "client" / "build" / "index.html").read_text(encoding="utf-8")
    return page.replace("<title>Viser</title>", '<title>3D view</title><link rel="stylesheet" href="/view.css">', 1)
