"""The question that grounds a step: which of these marks make the motion?"""

from dataclasses import dataclass
from typing import Literal, Protocol

from .points import Marks, Pixel

Height = Literal["same", "above"]
"""Level with the target point, or clear above it."""
Direction = Literal["any", "forward", "backward", "sideways", "down"]
"""Which way the tool points at contact, from its grasp point to its function point, relative to the motion.

Its working end leads (forward) or trails (backward), it lies across the motion (sideways), or it is tipped over
towards its function point (down). "any" is no constraint.
"""
LEADING = 3
"""The most choices that a chooser gives."""
MAX_SUBTASKS = 8
"""The most motions that are marked on one photograph."""


@dataclass(frozen=True)
class Subtask:
    """One motion, in words."""

    verb: str
    wording: str
    """Such as "sweep the brown crumbs to the left side with the blue brush"."""
    grasped: str = ""
    """What is held. Empty for the bare hand."""
    target: str = ""
    """What is acted on. Empty if something is only grasped."""
    part: str = ""
    """The part that matters, in the user's words."""
    direction: str = ""
    """Which way the motion goes, or where to, in words."""


@dataclass(frozen=True)
class Choice:
    """One motion, as labels. Without P marks there is no grasp or function; without Q marks there is only a grasp."""

    grasp: str | None = None
    function: str | None = None
    """The point of the tool that does the work, and that passes through the waypoints."""
    target: str | None = None
    before: str | None = None
    """The tile that the function point comes from."""
    after: str | None = None
    """The tile that it goes on to."""
    before_height: Height = "above"
    after_height: Height = "above"
    direction: Direction = "any"
    probability: float = 1.0

    def path(self, marks: Marks) -> list[Pixel]:
        """The pixels before, at and after contact. Empty if the choice has no tiles.

        A tile gives its centre, with two exceptions: "above" the target's own tile gives the target, and an `after`
        tile that holds the goal gives the goal.
        """
        if not (self.target and self.before and self.after):
            return []
        target = marks[self.target].pixel
        before, after = (
            target if (tile, height) == (marks.tile_at(target), "above") else marks.tile_pixel(tile)
            for tile, height in ((self.before, self.before_height), (self.after, self.after_height))
        )
        return [before, target, marks.goal if marks.goal and marks.tile_at(marks.goal) == self.after else after]


class Unsure(Exception):
    """The chooser has no choice that it trusts. The message says why, and is fit to show."""


class Chooser(Protocol):
    def choose(self, subtask: Subtask, marks: Marks) -> tuple[Choice, ...]:
        """From one to `LEADING` choices, the likeliest first, naming only marks offered. Raises `Unsure`."""
        ...

    def failed(self, subtask: Subtask, marks: Marks, choice: Choice, reason: str) -> None:
        """The choice was tried and did not work. The same subtask may be asked again, with new marks."""
        ...

    def succeeded(self, subtask: Subtask, marks: Marks, choice: Choice) -> None: ...


@dataclass(frozen=True)
class RegionAssignment:
    """A subtask, with the numbers of the regions of a photograph that are grasped and acted on."""

    subtask: Subtask
    grasped: int | None
    target: int | None
    goal: Pixel | None = None

    @property
    def roles(self) -> dict[int, str]:
        """What each of its regions is called."""
        pairs = ((self.grasped, self.subtask.grasped), (self.target, self.subtask.target))
        return {number: name for number, name in pairs if number is not None}
