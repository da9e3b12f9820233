"""What tools pass to each other: groups of things, places, and the commands made of them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ..planning.goal import Need, Newcomers, Pairing
from ..world.data import Data
from ..world.spot import Relation

# Parameters that take many forms, which the tool itself tells apart. The word is shown in the tool reference.
Things = Annotated[Any, "things"]
Where = Annotated[Any, "place"]
Target = Annotated[Any, "things | place"]
Distance = Annotated[float, Field(gt=0, le=1000)] | Literal["little", "lot"]  # centimetres

ActVerb = Literal[
    "put",
    "pick",
    "move",
    "push",
    "turn",
    "stack",
    "unstack",
    "swap",
    "gather",
    "arrange",
    "move_gripper",
    "undo",
    "reset",
    "do",
    "use",
]


class Group(Data):
    """The tracked things that a description or a list stands for, and how many of them are meant."""

    ids: tuple[int, ...]
    mode: Literal["all", "any", "the"] = "all"
    """All of them; any `n`; or one, which the user has yet to single out."""
    n: int = 1
    ordered: bool = False
    words: str = ""
    """The description that found them."""
    where: str = ""
    """Their filters, in words."""
    newcomers: Newcomers | None = None
    named: bool = False
    """Each was singled out, rather than taken in by `every` or `a`."""
    rest: bool = False
    """Found by `others`."""
    vague: bool = False
    """Found as "thing", so that vessels drop out when they are to be moved."""
    later: tuple[int, ...] | None = None
    """Those that will fit once the program's earlier goals are met, if there are any."""
    within: int | None = None
    """The vessel, if being in it is their only filter."""
    hidden: tuple[Need, ...] = ()
    """Where more of them could lie out of sight."""
    covers: tuple[int, ...] | None = None
    """What more of them could lie under, where the robot cannot look. None unless the whole table was searched."""
    doubtful: tuple[int, ...] = ()
    """Those that were left out, but might be among them."""
    vacuous: bool = False
    """There are none, but only for a condition that none of their sort meets, such as "empty"."""
    missing: str = ""
    """What to tell the user about there being none."""

    @property
    def number(self) -> int:
        """How many are meant."""
        return self.n if self.mode == "any" else len(self.ids)


class Place(Data):
    """A place, a filter or a heading, still in the user's terms."""

    relation: Relation | Literal["under", "between", "outside", "colored_like", "toward", "away_from"]
    things: Group | None = None
    places: tuple["Place", ...] = ()
    """The reference where it is not a thing; the two ends for `between`."""
    point: tuple[float, float] | None = None
    height: float | None = None
    """Of the point, if it was given one. Only the gripper can go there."""
    name: str = ""
    part: str = ""
    """Of the things, such as "left end"."""
    distance: Distance | None = None


class Act(Data):
    """One command with its arguments bound, kept so that a later turn can repeat or correct it."""

    verb: ActVerb
    things: Group = Group(ids=())
    places: tuple[Place, ...] = ()
    pairing: Pairing = "any"
    heading: tuple[float, float, float] | None = None
    """A unit vector."""
    distance: Distance | None = None
    degrees: float = 0
    shape: str = ""
    skill: str = ""
    """For `do`, the name of the skill; for `use`, the job's verb."""
    other: Group | None = None
    """For `do`, the skill's second thing; for `use`, the tool."""
    part: str = ""
    size: float | Literal["big", "small"] | None = None
    skip: int = 0
    """For `undo`: how many later commands this program has undone already."""

    def inverted(self) -> "Act":
        """For "put A on B" or "put A under B": the command "put B on A"."""
        onto = Place(relation="on", things=self.things)
        return self.model_copy(update={"things": self.places[0].things, "places": (onto,)})
