"""How far a goal has come, as JSON data. `tools/progress/` keeps it up to date."""

from ..world.data import Data
from ..world.objects import Object
from .goal import Do, Hold, Placement, Turn, Use

SHOVED = 0.016  # metres: any smaller shift may be the noise of perception
TOPPLED = 0.8  # of its height: what is lower than this has fallen over


class Stance(Data):
    """How a thing stood on the table before a job."""

    thing: int
    point: tuple[float, float] | None
    """None for what the job takes up, which goes back wherever there is room."""
    upright: bool
    """False for a vessel that had tipped already."""
    height: float = 0.0

    def has_fallen(self, thing: Object) -> bool:
        """A vessel has tipped, or a solid is clearly lower than it was."""
        return self.upright and (thing.tipped or thing.top < min(TOPPLED * self.height, self.height - SHOVED))


class Result(Data):
    """A clause that was seen to be met, and that leaves something other than a placement to be checked at the end."""

    clause: Turn | Use | Do | Hold
    thing: int | None = None
    """The one that was picked up."""
    yaw: float = 0.0
    """Of the thing that was turned, once it was."""


class Progress(Data):
    """What beliefs alone cannot tell. Start from `Progress()` and pass on what `assess` returns."""

    met: int = 0
    """How many clauses have been met, in order."""
    facts: tuple[Placement, ...] = ()
    """What those clauses brought about and later ones have had no need to undo. It must hold at the end."""
    results: tuple[Result, ...] = ()
    """What else they brought about, such as a shut drawer. That must hold at the end too."""
    displaced: tuple[Placement, ...] = ()
    """The facts that were undone only to make way. Each is restored at the end, or reported."""
    joined: dict[int, tuple[int, ...]] = {}
    """The things that have joined each clause since the instruction, by its order."""
    used: tuple[int, ...] = ()
    """The things that those clauses placed."""
    wanted: tuple[int, ...] = ()
    """The things that the present clause last asked to have moved."""
    yaw: float | None = None
    """Of the thing to be turned, before it was."""
    owed: float = 0.0
    """About how many degrees it has still to turn, after a turn that was cut short."""
    acted: bool = False
    """Whether the present clause's skill has run."""
    looked: bool = False
    """Whether the hand has been brought over something for a look since."""
    stood: tuple[Stance, ...] | None = None
    """How the things round the present clause's job stood before it."""
