"""`sayso ui`."""

import time
from argparse import Namespace
from contextlib import ExitStack, suppress

from ..evals.live import Options
from .arguments.common import settings
from .page.page import Page
from .page.server import Server
from .signals import interrupted_on_termination

MIRROR_PERIOD = 0.05  # seconds


def serve(arguments: Namespace) -> int:
    """Until Ctrl-C, SIGTERM or SIGHUP, which halt the arm and save the conversation."""
    chosen = settings(arguments)
    options = Options(arguments.scene, arguments.seed, arguments.confirm, True, arguments.out, arguments.clip)
    with interrupted_on_termination(), suppress(KeyboardInterrupt), ExitStack() as stack:
        server = Server(arguments.port)
        stack.callback(server.stop)
        page = Page(server, chosen, options, arguments.speed)
        stack.callback(page.live.close)
        page.live.open().result()
        print(f"Sayso is at {server.address}\nCtrl-C ends it.", flush=True)
        while True:
            page.mirror()
            time.sleep(MIRROR_PERIOD)
    return 0
