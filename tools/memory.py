"""What a conversation remembers from turn to turn. JSON data, of bounded size."""

import math

from ..planning.goal import Constraint, Goal
from ..planning.progress import Progress
from ..world.belief import Belief
from ..world.data import Data
from ..world.relations import is_inside, support
from ..world.spot import Spot
from .values import Act, Group, Place

MAX_COMMANDS = 20
MOVED = 0.012  # metres; any less may be the noise of perception


class Pose(Data):
    """Where a thing stood."""

    thing: int
    position: tuple[float, float, float]
    support: Spot | None = None
    held: bool = False


class Command(Data):
    """A turn in which the robot set out to move something."""

    instruction: str
    acts: tuple[Act, ...]
    status: str
    subjects: tuple[int, ...]
    """The things that the command was about, as opposed to those that were only in the way."""
    before: tuple[Pose, ...]
    """Of everything that moved."""
    gripper: tuple[float, float, float]
    turned: tuple[tuple[int, float], ...] = ()
    undone: bool = False

    @property
    def undoable(self) -> bool:
        return not self.undone and any(act.verb != "undo" for act in self.acts)


class Alternative(Data):
    """One way to read an instruction."""

    program: str
    things: tuple[int, ...] = ()
    places: tuple[Place, ...] = ()


class Pending(Data):
    """A question that awaits its answer: a gap in one program, or a choice between several."""

    instruction: str
    program: str = ""
    question: str = ""
    key: str = ""
    choices: tuple[int, ...] = ()
    proposed: int | None = None
    """The thing that a yes or no is about."""
    answers: dict[str, Group | tuple[Place, ...]] = {}
    alternatives: tuple[Alternative, ...] = ()
    pointed: tuple[int, ...] = ()
    """What the user pointed at with the instruction."""


class Unfinished(Data):
    """A command that was stopped or that failed, and how far it had come. It has no clauses if it had not been read."""

    instruction: str
    program: str
    goal: Goal
    acts: tuple[Act, ...]
    progress: Progress
    begun: bool
    """Whether a step towards the goal was taken."""
    failed: bool


class Memory(Data):
    commands: tuple[Command, ...] = ()
    start: tuple[Pose, ...] = ()
    """Where each thing that has ever moved first stood."""
    turned: dict[int, float] = {}
    """How far each thing has been turned, all told."""
    topic: tuple[int, ...] = ()
    """What "it" or "them" means."""
    pointed: tuple[int, ...] = ()
    """What the user points at during this turn."""
    left: tuple[int, ...] = ()
    """What the user has said to leave alone from now on."""
    constraints: tuple[Constraint, ...] = ()
    """Those of the last command, which hold for a follow-up to it too."""
    ahead: tuple[Constraint, ...] = ()
    """Those that were given alone, for the next command."""
    pending: Pending | None = None
    unfinished: Unfinished | None = None
    unmet: tuple[Act, ...] = ()
    """A command that was refused in the last turn, which a correction may mend."""
    reason: str = ""
    """Why the last turn did not end in "done", if it did not."""
    query: Pending | None = None
    """The last turn's program, if it only asked a question."""

    @property
    def disturbed(self) -> tuple[int, ...]:
        """Everything that has ever been moved or turned."""
        return tuple(dict.fromkeys([*(old.thing for old in self.start), *self.turned]))


def pose(belief: Belief, thing_id: int) -> Pose:
    thing, spot = belief.things[thing_id], None
    x, y, z = (round(float(value), 4) for value in thing.position)
    if base := support(belief, thing_id):
        spot = Spot(relation="inside" if is_inside(thing, base, belief) else "on", anchor=base.id)
    return Pose(thing=thing_id, position=(x, y, z), support=spot, held=belief.held == thing_id)


def changes(before: Belief, after: Belief) -> tuple[Pose, ...]:
    """The earlier pose of each thing that has moved."""
    pairs = [
        (pose(before, i), pose(after, i)) for i, t in before.things.items() if i in after.things and not t.form.fixed
    ]
    return tuple(
        old
        for old, new in pairs
        if math.dist(old.position, new.position) > MOVED or (old.support, old.held) != (new.support, new.held)
    )
