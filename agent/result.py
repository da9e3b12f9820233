"""What came of one instruction."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Status = Literal["done", "answered", "asked", "refused", "failed", "stopped", "error"]


@dataclass(frozen=True)
class Result:
    instruction: str
    status: Status
    reply: str
    seconds: float
    goal: dict[str, Any]
    program: str
    steps: list[dict[str, Any]]
    calls: list[dict[str, Any]] = field(repr=False)
    """Every model call, as `models.recorded.Recorded` logs it, with its `stage` and how many `steps` came before."""
    stages: dict[str, float] = field(default_factory=dict, repr=False)
    """Seconds in each stage of the loop."""
    looks: list[dict[str, Any]] = field(default_factory=list, repr=False)
    """For each look: how many `steps` came before, the camera's `view`, and the `things` and `facts` believed."""
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The JPEG files that the looks and steps name."""
    pddl: dict[str, str] | None = field(default=None, repr=False)
    """The `domain` and `problem` of the planner's last search, if it searched."""
    check: dict[str, Any] | None = None
    """The `kind` of utterance, the program's `fit` to it and the words `left_over`. None if nothing was checked."""
    foreseen: list[str] = field(default_factory=list)
    """The steps that would be taken, after a dry run or a request for the plan."""

    def to_json(self) -> dict[str, Any]:
        """A turn of the record."""
        return {name: value for name, value in asdict(self).items() if name != "pictures"}
