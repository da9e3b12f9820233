"""What came of one instruction."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .state import Status


@dataclass(frozen=True)
class Result:
    instruction: str
    status: "Status"
    reply: str
    seconds: float
    goal: dict[str, Any]
    program: str
    steps: list[dict[str, Any]]
    calls: list[dict[str, Any]] = field(repr=False)
    """Every model call, as `models.recorded.Recorded` logs it."""

    def to_json(self) -> dict[str, Any]:
        """A turn of the record."""
        return asdict(self)
