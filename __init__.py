"""Plain-language commands to robot motion. Each name loads its module when first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .agent.agent import Agent as Agent
    from .agent.checkpoints.serializer import Serializer as Serializer
    from .agent.photos.photograph import ground as ground
    from .agent.photos.seeing import see as see
    from .errors import BadInput as BadInput
    from .errors import Unreachable as Unreachable
    from .perception.plugins import load_taught as load_taught
    from .perception.plugins import predicate as predicate
    from .robot.conformance import check_robot as check_robot
    from .robot.loading import load_description as load_description
    from .robot.protocol import Robot as Robot
    from .sim.simulation import Simulation as Simulation
    from .skills.arm import Arm as Arm
    from .skills.declare import skill as skill
    from .skills.result import SkillFailed as SkillFailed
    from .tools.registry import tool as tool
    from .world.objects import Thing as Thing
    from .world.pose import Pose as Pose
    from .world.spot import Spot as Spot

_HOMES = {
    "Agent": "agent.agent",
    "Arm": "skills.arm",
    "BadInput": "errors",
    "Pose": "world.pose",
    "Robot": "robot.protocol",
    "Serializer": "agent.checkpoints.serializer",
    "Simulation": "sim.simulation",
    "SkillFailed": "skills.result",
    "Spot": "world.spot",
    "Thing": "world.objects",
    "Unreachable": "errors",
    "check_robot": "robot.conformance",
    "ground": "agent.photos.photograph",
    "load_description": "robot.loading",
    "load_taught": "perception.plugins",
    "predicate": "perception.plugins",
    "see": "agent.photos.seeing",
    "skill": "skills.declare",
    "tool": "tools.registry",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sayso' has no attribute {name!r}; it has {', '.join(_HOMES)}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(_HOMES)
