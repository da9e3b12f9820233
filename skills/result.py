"""How a step went. The agent decides by the code; the reason is only shown to people and models."""

from typing import Any, Literal

from pydantic import model_validator

from ..world.belief import Belief
from ..world.data import Data

Code = Literal["ok", "collided", "blocked", "slipped", "changed", "unsafe", "interrupted", "failed"]
"""`collided` is of the hand, and `blocked` of a thing that is being set down. `changed` is of the scene."""


class StepResult(Data):
    code: Code
    reason: str
    """The step's `outcome` in records and events, such as "the fingers closed on nothing"."""

    @property
    def ok(self) -> bool:
        return self.code == "ok"

    @model_validator(mode="before")
    @classmethod
    def _from_reason(cls, value: Any) -> Any:
        """The checkpoints of 0.3.1 hold only the reason."""
        return {"code": "ok" if value == "ok" else "failed", "reason": value} if isinstance(value, str) else value


def failed(reason: str) -> StepResult:
    """A failure that has no code of its own."""
    return StepResult(code="failed", reason=reason)


OK = StepResult(code="ok", reason="ok")
INTERRUPTED = StepResult(code="interrupted", reason="interrupted")
COLLIDED = StepResult(code="collided", reason="the hand met something")
SLIPPED = StepResult(code="slipped", reason="it slipped out of the hand")


class SkillFailed(Exception):
    """A try went wrong in a way that the agent can recover from. `belief` is what is now believed."""

    def __init__(self, reason: str | StepResult, belief: Belief | None = None) -> None:
        self.result = reason if isinstance(reason, StepResult) else failed(str(reason))
        self.reason, self.belief = self.result.reason, belief
        super().__init__(self.reason)
