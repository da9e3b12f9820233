"""A skill with its arguments: what is proposed, scored, journalled and shown."""

from typing import Any

from ..planning.data import Data
from ..planning.job import Job
from ..planning.spot import Spot


class SkillCall(Data):
    """Things are track ids. A `place` whose thing is not in the hand needs a `pick` first."""

    skill: str
    thing: int | None = None
    other: int | None = None
    spot: Spot | None = None
    degrees: float | None = None
    point: tuple[float, float, float] | None = None
    job: Job | None = None
    clearing: bool = False
    """Whether it only gets something out of the way."""

    @property
    def arguments(self) -> tuple[Any, ...]:
        """In the order of the skill's parameters."""
        values = (self.thing, self.other, self.spot, self.degrees, self.point, self.job)
        return tuple(value for value in values if value is not None)

    @property
    def things(self) -> tuple[int, ...]:
        """All that it concerns."""
        whole = self.job or self
        ids = (whole.thing, self.job.tool if self.job else self.other, whole.spot.anchor if whole.spot else None)
        return tuple(i for i in ids if i is not None)
