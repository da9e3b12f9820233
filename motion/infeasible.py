"""What a sampler or the path planner gives when it finds no motion."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Infeasible:
    """No motion passes the kinematic checks."""

    reason: str
    blockers: tuple[int, ...] = ()
    """The things that are in the way, by track id."""
