"""What every open tab shows, as named parts."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from functools import partial
from threading import Lock
from typing import Any


class Board:
    """Any thread may post. A slow tab skips to the latest version of each part, and never holds the robot up."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._parts: dict[str, Any] = {}
        self._wakers: set[Callable[[], object]] = set()

    def post(self, **parts: Any) -> None:
        """Each value is JSON data. None takes a part away."""
        with self._lock:
            self._parts = {name: value for name, value in (self._parts | parts).items() if value is not None}
            for wake in self._wakers:
                wake()

    async def changes(self) -> AsyncGenerator[dict[str, Any], None]:
        """Every part at first, and then those that differ, in the order in which they were first posted."""
        posted, sent = asyncio.Event(), dict[str, Any]()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, posted.set)
        with self._lock:
            self._wakers.add(wake)
        try:
            while True:
                posted.clear()
                parts = self._parts
                if changed := {name: parts.get(name) for name in sent | parts if parts.get(name) != sent.get(name)}:
                    yield changed
                sent = parts
                await posted.wait()
        finally:
            with self._lock:
                self._wakers.remove(wake)
