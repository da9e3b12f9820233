"""What the docstring of a user's tool or skill tells a model: its purpose, and lines of `sentence => program`."""

import inspect
from collections.abc import Callable
from typing import Any

ARROW = " => "
EXAMPLES: dict[str, list[tuple[str, str]]] = {}
"""For each of the user's tools and skills, the place and text of its examples. `sayso train` learns from them."""


def described(function: Callable[..., Any]) -> str:
    """The docstring on one line, less its examples, which go to `EXAMPLES`."""
    lines = [line.strip() for line in (inspect.getdoc(function) or "").splitlines()]
    place = f"the docstring of {function.__name__}"
    examples = [line for line in lines if ARROW in line]
    EXAMPLES[function.__name__] = [(f"{place}, example {n}", line) for n, line in enumerate(examples, 1)]
    return " ".join(" ".join(line for line in lines if ARROW not in line).split())
