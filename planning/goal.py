"""What an instruction asks for, as JSON data. Things are track ids; lengths are metres and angles degrees."""

from typing import Annotated, Literal

from pydantic import Field

from ..world.data import Data
from ..world.spot import Spot
from .job import Job

Pairing = Literal["any", "matching", "mismatched", "different", "same"]
"""Which thing may go to which spot: any; by colour; each to a spot of its own; all to one."""


class Newcomers(Data):
    """Which other things join a selection, if they turn up after the instruction."""

    kinds: tuple[str, ...]
    """Nouns, of which one must fit."""
    color: str | None = None
    portable: bool = False
    """Whether vessels and fixtures are left out."""
    known: tuple[int, ...] = ()
    """Those that had been passed over by then."""
    spots: tuple[Spot, ...] = ()
    """At one of which they must be, if any are given."""


class Selection(Data):
    """The things that a clause is about."""

    ids: tuple[int, ...]
    count: int | None = None
    """How many of them will do. None is all."""
    newcomers: Newcomers | None = None
    rest: bool = False
    """Whether those that earlier clauses turn out to use drop out."""


class Placement(Data):
    thing: int
    spot: Spot


class Put(Data):
    """Each thing is at one of the spots."""

    type: Literal["put"] = "put"
    order: int = 0
    things: Selection
    spots: tuple[Spot, ...]
    pairing: Pairing = "any"


class Arrange(Data):
    """Each thing is at a spot of its own."""

    type: Literal["arrange"] = "arrange"
    order: int = 0
    placements: tuple[Placement, ...]
    count: int | None = None
    """How many of the placements will do. None is all."""


class Stack(Data):
    """The things form one tower, whose bottom is at one of the spots if any are given."""

    type: Literal["stack"] = "stack"
    order: int = 0
    things: Selection
    ordered: bool = False
    spots: tuple[Spot, ...] = ()


class Hold(Data):
    """One of the things is in the hand."""

    type: Literal["hold"] = "hold"
    order: int = 0
    things: Selection


class Push(Data):
    """The thing has been slid to the spot."""

    type: Literal["push"] = "push"
    order: int = 0
    thing: int
    spot: Spot


class Turn(Data):
    """The thing has been turned by this much, anticlockwise."""

    type: Literal["turn"] = "turn"
    order: int = 0
    thing: int
    degrees: float


class MoveGripper(Data):
    type: Literal["move_gripper"] = "move_gripper"
    order: int = 0
    point: tuple[float, float, float]


class Use(Data):
    """A job is done with the general motion."""

    type: Literal["use"] = "use"
    order: int = 0
    job: Job


class Do(Data):
    """A skill's effects hold or, if it declares none, it has run without failing."""

    type: Literal["do"] = "do"
    order: int = 0
    skill: str
    things: tuple[int, ...] = ()
    spot: Spot | None = None


class Need(Data):
    """Something unknown about a thing, on which the meaning of an instruction depends."""

    thing: int
    about: str
    """`CONTENTS`, `WEIGHT`, `NAME`, or the name of a predicate."""
    search: str = ""
    """Needs that share this are one search, which ends when any of them turns out as hoped."""
    optional: bool = False
    """Whether the command may go on, saying so, if it cannot be found out."""


CONTENTS, WEIGHT, NAME = "contents", "weight", "name"


class Leave(Data):
    """The things are not touched."""

    type: Literal["leave"] = "leave"
    things: tuple[int, ...]


class KeepAway(Data):
    """The hand, and what it holds, come no nearer to the things than this."""

    type: Literal["keep_away"] = "keep_away"
    things: tuple[int, ...]
    distance: float = Field(gt=0)


class Slow(Data):
    """The hand keeps under this speed while it or its load is that near to the things or, with none, everywhere."""

    type: Literal["slow"] = "slow"
    things: tuple[int, ...] = ()
    distance: float = Field(default=0.1, gt=0)
    speed: float = Field(gt=0)


class Steady(Data):
    """While one of the things is carried, it is not tilted, or else not turned about the upright."""

    type: Literal["keep_upright", "keep_heading"]
    things: tuple[int, ...]


class Height(Data):
    """What is carried has its underside no higher than this above the table, or no lower while it goes sideways."""

    type: Literal["stay_below", "stay_above"]
    height: float = Field(gt=0)


class PassBy(Data):
    """What is carried goes over the spot on its way."""

    type: Literal["pass_by"] = "pass_by"
    spot: Spot


class Face(Data):
    """In transit, the hand has this yaw while it is that near to the spot, as seen from above."""

    type: Literal["face"] = "face"
    spot: Spot
    distance: float = Field(gt=0)
    degrees: float


class Grip(Data):
    """In transit, the fingers are closed or open while the hand is that near to the spot, as seen from above."""

    type: Literal["grip"] = "grip"
    spot: Spot
    distance: float = Field(gt=0)
    closed: bool


Constraint = KeepAway | Slow | Steady | Height | PassBy | Face | Grip
"""What shapes the paths of a whole command."""
StateClause = Put | Arrange | Stack | Hold
ActionClause = Push | Turn | MoveGripper | Use | Do
Clause = StateClause | ActionClause
"""One part of a goal: a state to achieve or an action to perform. Its `order` is its place in the sequence."""


def subjects(clause: Clause) -> tuple[int, ...]:
    """The things that the clause may move or change for their own sake."""
    match clause:
        case Put() | Stack() | Hold():
            return clause.things.ids
        case Arrange():
            return tuple(each.thing for each in clause.placements)
        case Push() | Turn():
            return (clause.thing,)
        case Do():
            return clause.things
        case Use() if clause.job.thing is not None:
            return (clause.job.thing, *clause.job.contents)
    return ()


def spots_of(clause: Clause) -> tuple[Spot, ...]:
    """Where it may send them."""
    match clause:
        case Put() | Stack():
            return clause.spots
        case Arrange():
            return tuple(each.spot for each in clause.placements)
        case Push() | Do() if clause.spot:
            return (clause.spot,)
        case Use() if clause.job.spot:
            return (clause.job.spot,)
    return ()


class Goal(Data):
    achieve: tuple[Annotated[StateClause, Field(discriminator="type")], ...] = ()
    perform: tuple[Annotated[ActionClause, Field(discriminator="type")], ...] = ()
    maintain: tuple[Annotated[Leave | Constraint, Field(discriminator="type")], ...] = ()
    answer: tuple[str, ...] = ()
    """Sentences for the reply."""

    @property
    def clauses(self) -> list[Clause]:
        """What is to be achieved and performed, in the order in which it is to be met."""
        return sorted([*self.achieve, *self.perform], key=lambda clause: clause.order)

    @property
    def untouchable(self) -> frozenset[int]:
        return frozenset(thing for each in self.maintain if isinstance(each, Leave | KeepAway) for thing in each.things)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(each for each in self.maintain if not isinstance(each, Leave))

    def then(self, clause: Clause) -> "Goal":
        """The goal with this clause after all its others."""
        part = "achieve" if isinstance(clause, StateClause) else "perform"
        last = clause.model_copy(update={"order": len(self.clauses)})
        return self.model_copy(update={part: (*getattr(self, part), last)})
