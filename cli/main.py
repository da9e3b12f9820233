"""The `sayso` command. Each subcommand's module is imported only when it is run."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import BadInput, Unreachable
from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    root = parser()
    arguments, extra = root.parse_known_args(argv)
    if extra:
        hint = "" if any(word.startswith("-") for word in extra) else ". Text of several words needs quotes round it."
        root.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    module, function = arguments.handler.split(":")
    try:
        return getattr(import_module(f".commands.{module}", __package__), function)(arguments)
    except BadInput as error:
        return _fail(str(error), 2)
    except Unreachable as error:
        return _fail(str(error), 3)
    except KeyboardInterrupt:
        return _fail("Stopped.", 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if os.environ.get("SAYSO_DEBUG"):
            raise
        if isinstance(error, OSError) and error.filename:
            return _fail(f"{error.filename}: {error.strerror}.", 2)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return _fail(f"A file could not be written: {error.strerror}. What was saved before is intact.", 2)
        return _fail(f"A fault in Sayso: {type(error).__name__}: {error}. SAYSO_DEBUG=1 shows where.", 1)


def _fail(message: str, status: int) -> int:
    print(f"sayso: {message}", file=sys.stderr)
    return status
