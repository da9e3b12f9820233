"""What a `Live` robot tells the page or the MCP server, and what it asks of them."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex

from ..agent.events import Event
from ..errors import BadInput, Unreachable
from ..robot.protocol import Robot
from ..world.belief import Belief
from ..world.objects import Object


@dataclass
class Question:
    """The robot is waiting for permission to move."""

    text: str
    id: str = field(default_factory=lambda: token_hex(8))
    allowed: bool = False
    answered: threading.Event = field(default_factory=threading.Event)

    def answer(self, allowed: bool) -> None:
        """Only the first answer counts."""
        if not self.answered.is_set():
            self.allowed = allowed
            self.answered.set()


class FrontEnd:
    """Override what you need. All but `on_state` run on the robot's thread, which alone may touch a simulation."""

    def on_open(self, robot: Robot, scene: str) -> None:
        """A new conversation begins."""

    def on_instruction(self, instruction: str, pointed: Object | None) -> None:
        """A turn begins."""

    def on_event(self, event: Event, belief: Belief) -> None:
        """The agent has looked, written a program, chosen or taken a step, or ended its turn."""

    def on_state(self) -> None:
        """`Live.busy`, `halted` or `question` has changed."""

    def on_disturbance(self, name: str, refusal: str) -> None:
        """A thing has been moved by hand, or else `refusal` says why not."""

    def on_saved(self, folder: Path) -> None:
        """A conversation is over, and saved there."""

    def on_error(self, error: BaseException) -> None:
        """Something went wrong between commands, such as saving."""


def explained(error: BaseException) -> str:
    """For whoever is at the front end, who cannot see the log."""
    known = isinstance(error, BadInput | Unreachable)
    return str(error) if known else f"A fault in Sayso: {type(error).__name__}: {error}"
