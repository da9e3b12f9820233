"""What a turn is asked to do."""

from typing import Literal

from ..errors import BadInput
from ..tools.reading import Reading
from ..tools.unfinished import RESUME
from ..world.data import Data

MAX_INSTRUCTION = 2000
LIFT_HALT = "resume"
GO_ON = (LIFT_HALT, "continue", "carry on")
"""The commands that lift a halt. As with a stop, no model has a say in that."""
CarryOn = Literal["carry on"]
CARRY_ON: CarryOn = "carry on"
"""In the place of a request: take up the journal's unfinished turn."""


class Request(Data):
    """The fields with which a turn's state begins. The journal keeps them."""

    instruction: str
    program: str = ""
    reading: Reading | None = None
    dry_run: bool = False


def request_for(instruction: str, dry_run: bool = False) -> Request:
    program = RESUME if go_on_command(instruction) else ""
    return Request(instruction=checked(instruction), program=program, dry_run=dry_run)


def go_on_command(instruction: str) -> str | None:
    """Which of `GO_ON` the whole instruction is, if any."""
    words = " ".join(word for word in instruction.lower().replace(",", " ").rstrip(".! ").split() if word != "please")
    return words if words in GO_ON else None


def checked(instruction: str) -> str:
    """The instruction on one line. Raises `BadInput` if it is empty or too long."""
    if len(instruction) > MAX_INSTRUCTION:
        raise BadInput(f"The instruction has {len(instruction):,} characters; the limit is {MAX_INSTRUCTION:,}.")
    if not instruction.strip():
        raise BadInput('The instruction is empty. Say what to do, such as "put the red block in the blue bowl".')
    return " ".join(instruction.encode(errors="replace").decode().split())
