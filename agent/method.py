"""Which stages of the loop run: the presets, and what can be left out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..errors import BadInput
from ..files import one_of


@dataclass(frozen=True)
class Method:
    goals: bool = True
    """Whether the instruction becomes a program. If not, every pick-and-place pair is scored until `done` wins."""
    scores: bool = True
    """Whether the language model weighs steps, and is asked between readings."""
    affordances: bool = True
    verifies: bool = True
    """Whether a goal must be seen to hold. If not, the program goes on to its next call regardless."""
    tries: int = 4
    """How often one step may be tried."""


PRESETS = {
    "full": Method(),
    "saycan": Method(goals=False, verifies=False),
    "code": Method(scores=False, affordances=False, verifies=False, tries=1),
}
ABLATIONS = ("affordances",)


def choose_method(agent: str, without: Iterable[str]) -> Method:
    try:
        method = PRESETS[one_of(agent, PRESETS, "agent")]
        left_out = [one_of(part, ABLATIONS, "part") for part in ([without] if isinstance(without, str) else without)]
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    return replace(method, **dict.fromkeys(left_out, False))
