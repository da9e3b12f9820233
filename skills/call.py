"""A skill with its arguments, and the call that has a given effect. Other code finds a skill here, not by its name."""

from collections.abc import Callable
from typing import Any

from ..planning.job import Job
from ..world.data import Data
from ..world.objects import Vector
from ..world.spot import Spot
from .library import SKILLS
from .skill import SIGHT, Skill


class SkillCall(Data):
    """What is proposed, scored, journalled and shown. Things are track ids."""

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
    def definition(self) -> Skill:
        return SKILLS[self.skill]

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


class NoSkill(LookupError):
    """No registered skill has the effect that is needed. The message is for the user."""


def to_hold(thing: int | None) -> SkillCall:
    return _call("pick things up", lambda skill: skill.grasps, thing=thing)


def to_set_down(thing: int | None, spot: Spot, clearing: bool = False) -> SkillCall:
    """If the thing is not yet in the hand, the agent takes it up first."""
    return _call("set things down", lambda skill: skill.sets_down, thing=thing, spot=spot, clearing=clearing)


def to_slide(thing: int, spot: Spot, clearing: bool = False) -> SkillCall:
    return _call("push things", lambda skill: skill.slides, thing=thing, spot=spot, clearing=clearing)


def to_turn(thing: int, degrees: float) -> SkillCall:
    return _call("turn things", lambda skill: skill.achieves("turned"), thing=thing, degrees=degrees)


def to_reach(point: Vector) -> SkillCall:
    return _call("move the gripper to a point", lambda skill: skill.achieves("gripper_at"), point=point)


def to_see(thing: int | None) -> SkillCall:
    return _call("look from above", lambda skill: skill.reveals == SIGHT, thing=thing)


def to_do(job: Job, clearing: bool = False) -> SkillCall:
    return _call(f"{job.verb} things", lambda skill: skill.takes_job, job=job, clearing=clearing)


def to_achieve(effect: tuple[str, ...], thing: int | None) -> SkillCall:
    """`effect` is a condition of one thing, such as `("not", "covered")`."""
    if calls := achievers(effect, thing):
        return calls[0]
    raise NoSkill(f"I have no skill to make a thing {' '.join(effect)}.")


def achievers(effect: tuple[str, ...], thing: int | None) -> list[SkillCall]:
    """Every call on that thing alone that has the effect on it, the built-in ones first."""
    able = (skill for skill in SKILLS.values() if len(skill.parameters) == 1 and skill.achieves(*effect))
    return [SkillCall(skill=skill.name, thing=thing) for skill in able]


def can_slide() -> bool:
    return any(skill.slides for skill in SKILLS.values())


def _call(purpose: str, fits: Callable[[Skill], bool], **arguments: Any) -> SkillCall:
    """A call of the first skill that fits."""
    for skill in SKILLS.values():
        if fits(skill):
            return SkillCall(skill=skill.name, **arguments)
    raise NoSkill(f"I have no skill to {purpose}.")
