"""Makes SIGTERM, and the SIGHUP of a closed terminal, halt the arm and save the run as Ctrl-C does."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event


@contextmanager
def interrupted_on_termination() -> Iterator[Event]:
    """The event is set by the first such signal. Later ones are ignored, so that they cannot cut the saving short."""
    terminated = Event()

    def interrupt(*_: object) -> None:
        if not terminated.is_set():
            terminated.set()
            raise KeyboardInterrupt

    heeded = [each for each in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(each) != signal.SIG_IGN]  # nohup
    before = {each: signal.signal(each, interrupt) for each in heeded}
    try:
        yield terminated
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
