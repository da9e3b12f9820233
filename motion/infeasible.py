"""What a sampler or the path planner gives when it finds no motion."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Infeasible:
    """No motion passes the kinematic checks."""

    reason: str
    blockers: tuple[int, ...] = ()
    """The things that are in the way, by track id."""


OUT_OF_REACH = Infeasible("it is out of reach")
NO_ROOM = Infeasible("there is no room for it there")
