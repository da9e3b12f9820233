"""Things worth doing next, and how a clause stands."""

from dataclasses import dataclass
from typing import Any, Literal

from ..planning.goal import Data, Placement
from ..planning.spot import Spot
from ..planning.truth import Truth


class Want(Data):
    """A skill with its arguments. A `place` whose thing is not yet in the hand needs a `pick` first."""

    skill: Literal["pick", "place", "push", "turn", "move_gripper"]
    thing: int | None = None
    spot: Spot | None = None
    degrees: float | None = None
    point: tuple[float, float, float] | None = None
    clearing: bool = False
    """Whether it only gets something out of the way."""

    @property
    def arguments(self) -> tuple[Any, ...]:
        """In the order of the skill's parameters."""
        return tuple(value for value in (self.thing, self.spot, self.degrees, self.point) if value is not None)


@dataclass(frozen=True)
class Standing:
    """How one clause stands."""

    truth: Truth
    wants: tuple[Want, ...] = ()
    facts: tuple[Placement, ...] = ()
    """The placements that count towards it."""
    reason: str = ""
    """Why there are no wants, although it is not met."""
