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
    """Whether the language model weighs steps."""
    asks: bool = True
    """Whether the user is asked between plausible programs."""
    check: bool = True
    """Whether a model checks the program against the instruction before anything moves."""
    affordances: bool = True
    belief: bool = True
    """Whether a fact can be unknown. If not, the vision model must answer from the view that it has."""
    planner: bool = True
    """Whether a planner proposes steps. With no `scores`, it alone decides."""
    refinement: bool = True
    """Whether the planner's steps are tried out on imagined beliefs, so that it learns what is in their way."""
    marks: bool = True
    """Whether the general motion is grounded by marked points. If not, by the things' centres."""
    verifies: bool = True
    """Whether a goal must be seen to hold. If not, the program goes on to its next call regardless."""
    tries: int = 4
    """How often one step may be tried."""


_OPEN_LOOP = Method(scores=False, asks=False, affordances=False, belief=False, planner=False, verifies=False, tries=1)
PRESETS = {
    "full": Method(),
    "saycan": Method(goals=False, belief=False, planner=False, verifies=False),
    "code": replace(_OPEN_LOOP, marks=False),
    "belief": Method(scores=False),
    "moka": _OPEN_LOOP,
}
ABLATIONS = ("affordances", "belief", "check", "marks", "planner", "refinement")


def choose_method(agent: str, without: Iterable[str]) -> Method:
    try:
        method = PRESETS[one_of(agent, PRESETS, "agent")]
        left_out = [one_of(part, ABLATIONS, "part") for part in ([without] if isinstance(without, str) else without)]
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    return replace(method, **dict.fromkeys(left_out, False))
