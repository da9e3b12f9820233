"""Plain-language commands to robot motion. Each name loads its module when first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .agent.agent import Agent as Agent
    from .errors import BadInput as BadInput
    from .errors import Unreachable as Unreachable
    from .perception.belief import Thing as Thing
    from .robot.protocol import Robot as Robot
    from .sim.simulation import Simulation as Simulation
    from .tools.registry import tool as tool

_HOMES = {
    "Agent": "agent.agent",
    "BadInput": "errors",
    "Robot": "robot.protocol",
    "Simulation": "sim.simulation",
    "Thing": "perception.belief",
    "Unreachable": "errors",
    "tool": "tools.registry",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sayso' has no attribute {name!r}; it has {', '.join(_HOMES)}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(_HOMES)
