"""The page's HTML. Every text is escaped by the template; none goes through viser's markdown, which runs code."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from ...world.belief import Belief

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=jinja2.StrictUndefined
)
_environment.filters["base64"] = lambda data: b64encode(data).decode()


@dataclass
class Entry:
    """A turn of the conversation so far, or with only a `reply`, a note from the page."""

    instruction: str = ""
    program: str = ""
    steps: list[tuple[str, str]] = field(default_factory=list)
    """Each step's call and outcome, which is empty while it runs."""
    status: str = ""
    reply: str = ""


def html(panel: str, *arguments: Any) -> str:
    macro = getattr(_environment.get_template("panels.html").module, panel)
    return f'<div class="sayso">{macro(*arguments)}</div>'


def numbers(belief: Belief) -> dict[int, tuple[float, float]]:
    """Where the top of each thing in view is in the first camera's picture, as shares of its width and height."""
    frame, things = next(iter(belief.frames.values()), None), [t for t in belief.things.values() if t.seen]
    if frame is None or not things:
        return {}
    shares = frame.project(np.array([(*thing.xy, thing.top) for thing in things]))[0] / frame.depth.shape[::-1]
    return {thing.id: (x, y) for thing, (x, y) in zip(things, shares.tolist(), strict=True)}
