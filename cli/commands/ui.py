"""`sayso ui`."""

import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from ...runtime.live import LiveOptions
from ...runtime.settings import Settings
from ..arguments.common import settings
from ..page.page import Page
from ..page.server import Server, listen
from ..signals import interrupted_on_termination

MIRROR_PERIOD = 0.05  # seconds


def serve(arguments: Namespace) -> int:
    """Until Ctrl-C, SIGTERM or SIGHUP, which halt the arm and save the conversation."""
    chosen = settings(arguments)
    options = LiveOptions(arguments.scene, arguments.seed, arguments.confirm, True, arguments.out, arguments.clip)
    with (
        interrupted_on_termination(),
        suppress(KeyboardInterrupt),
        serving(chosen, options, arguments.port, arguments.speed) as (page, server),
    ):
        print(f"Sayso is at {server.address}\nCtrl-C ends it.", flush=True)
        while True:
            page.mirror()
            time.sleep(MIRROR_PERIOD)
    return 0


@contextmanager
def serving(chosen: Settings, options: LiveOptions, port: int, speed: float) -> Iterator[tuple[Page, Server]]:
    """The page, once the robot has had its first look. The server outlasts it, to tell the tabs that it has ended."""
    with listen(port) as listener, ExitStack() as servers, closing(Page(chosen, options, speed)) as page:
        server = servers.enter_context(closing(Server(page, listener)))
        page.live.open().result()
        yield page, server
