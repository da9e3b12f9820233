"""A job: sweeping, wiping, pouring or any other contact motion for the skill `use`. Things are track ids."""

from ..world.data import Data
from ..world.spot import Spot


class Job(Data):
    verb: str
    thing: int | None = None
    """What is acted on: for `pour` the vessel to empty, and for `wipe` None is the table."""
    tool: int | None = None
    """What is held to do it. None is the bare hand."""
    spot: Spot | None = None
    part: str = ""
    """The part that matters, in the user's words."""
    words: str = ""
    """How to go about it, if a program has said."""
    contents: tuple[int, ...] = ()
    """What is to be poured."""
    apart: tuple[int, ...] = ()
    """The heaps of marbles or crumbs that are no part of the job. Any other of its thing's colour has split off it."""
    remaining: int = 0
    """A coarse measure of how far what is swept has yet to go. A stroke that lessens it is no failed try."""

    @property
    def arguments(self) -> tuple[int | Spot | str, ...]:
        """As the step is written: the verb is the call."""
        return tuple(value for value in (self.thing, self.spot, self.tool, self.part or None) if value is not None)

    @property
    def phrase(self) -> str:
        """The verb as a reply says it."""
        return "pick up" if self.verb == "pick" else self.verb

    @property
    def grasped(self) -> int | None:
        """What the hand takes hold of for the job."""
        return self.thing if self.verb in ("pour", "pick") else self.tool

    @property
    def target(self) -> int | None:
        """What the hand, or what it holds, is brought to."""
        if self.verb in ("pour", "put"):
            return self.spot.anchor if self.spot else None
        return None if self.verb == "pick" else self.thing
