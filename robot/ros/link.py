"""One connection to rosbridge. It is never made again by itself: what was queued for an arm must not arrive late."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ...errors import BadInput, Unreachable
from .messages import Message

try:
    import roslibpy
except ImportError:
    raise BadInput("A robot behind rosbridge needs roslibpy: in Sayso's folder, pip install '.[ros]'.") from None

CONNECTING = 4.0  # seconds


class Link:
    """Callbacks run on roslibpy's thread while `changed` is held, and then wake whoever waits on it."""

    def __init__(self, url: str, changed: threading.Condition) -> None:
        self.url = f"ws://{urlsplit(url).netloc}"
        """For messages. The path is left out, since it may be a secret."""
        self.dropped, self._changed = False, changed
        self._ros: Any = roslibpy.Ros(url, transport="twisted")
        self._ros.factory.maxRetries = 0
        self._ros.on("close", self._told(lambda _: setattr(self, "dropped", True)))
        try:
            self._ros.run(CONNECTING)
        except TimeoutError:
            raise Unreachable(
                f"Nothing answers at {self.url}. Is rosbridge, or `sayso serve`, running there?"
            ) from None

    def close(self) -> None:
        with suppress(TimeoutError):
            self._ros.close(1)

    def subscribe(self, topic: str, kind: str, callback: Callable[[Message], object]) -> Callable[[], None]:
        """Returns what ends the subscription."""
        subscription = roslibpy.Topic(self._ros, topic, kind, reconnect_on_close=False)
        subscription.subscribe(self._told(callback))
        return subscription.unsubscribe

    def advertise(self, topic: str, kind: str) -> Callable[[Any], None]:
        """Returns what publishes a message."""
        publisher = roslibpy.Topic(self._ros, topic, kind, reconnect_on_close=False)
        publisher.advertise()
        return publisher.publish

    def send_goal(self, action: str, kind: str, goal: Message, ended: Callable[[int, Any], object]) -> Callable:
        """`ended` gets the status and the result, which is text if there is none. Returns what cancels the goal."""
        client = roslibpy.ActionClient(self._ros, action, kind)
        told = self._told(lambda result: ended(result["status"].value, result["values"]))
        name = client.send_goal(roslibpy.Goal(goal), told, lambda feedback: None, told)
        return lambda: client.cancel_goal(name)

    def wait(self, ready: Callable[[], object], seconds: float) -> bool:
        """Whether `ready` came true in time. If this process was held up, what has come meanwhile is read first."""
        with self._changed:
            for patience in (seconds, 0.1):
                self._changed.wait_for(lambda: self.dropped or ready(), patience)
        if self.dropped:
            raise Unreachable(f"The connection to the robot at {self.url} was dropped.")
        return bool(ready())

    def _told(self, callback: Callable[[Any], object]) -> Callable[[Any], None]:
        def tell(message: Any) -> None:
            with self._changed:
                callback(message)
                self._changed.notify_all()

        return tell
