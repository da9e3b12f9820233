"""An object as the cameras showed it."""

from dataclasses import dataclass, field, replace

import numpy as np

from .pose import Pose

Vector = tuple[float, float, float]
UNRECOGNISED = "thing"
"""The `kind` of an object that no word fits."""


@dataclass(frozen=True)
class Form:
    """What an object's geometry lets the robot do with it, whatever it is called. The default is an irregular solid."""

    hollow: bool = False
    """Open at the top: what is put there is inside."""
    round: bool = False
    """Round when seen from above, leaving its handles aside."""
    handles: int = 0
    """Those of a round vessel: none, one, or two on opposite sides. Its yaw points to one."""
    tapered: bool = False
    """A vessel that narrows enough to nest in its like."""
    flat_top: bool = False
    """Something can stand on it."""
    rolls: bool = False
    slender: bool = False
    """A long handle with a head, so that most of its box is empty. Its yaw points to the head."""
    loose: bool = False
    """Many small pieces that count as one thing."""
    lid: bool = False
    """A wide cover that is held by its knob."""
    fixed: bool = False
    """Fastened to the table."""
    slides: bool = False
    """A cabinet with a tray that is pulled out by a handle. Its yaw is the way that it opens."""

    @property
    def sparse(self) -> bool:
        """Whether its points say better than its box where it is."""
        return self.loose or self.slender


BOX = Form(flat_top=True)


@dataclass(frozen=True)
class Object:
    """One tracked object. Metres and degrees, in the table's frame."""

    id: int
    kind: str
    """Its best name, such as "screwdriver", for people to read. What can be done with it is in `form`."""
    color: str
    position: Vector
    """The centre of its box."""
    size: Vector
    """Its box: along its yaw, across it, and upright."""
    yaw: float = 0.0
    seen: bool = True
    """Whether the last look showed it. If not, it is remembered where it was, hidden or in the hand."""
    lost: bool = False
    """Its last place was seen to be empty and it has not turned up since: facts about it are unknown."""
    points: np.ndarray = field(default_factory=lambda: np.empty((0, 3)), compare=False, repr=False)
    """Points seen on its surface, shape (n, 3)."""
    opening: float = 0.0
    """How far a drawer is pulled out."""
    tipped: bool = False
    """A vessel that lies on its side or upside down. Nothing is in it."""
    form: Form = Form()
    embedding: np.ndarray = field(default_factory=lambda: np.empty(0), compare=False, repr=False)
    """How it looks, averaged over its views, to match words against. Empty if only its `kind` is known."""
    resemblance: dict[str, float] = field(default_factory=dict, compare=False, repr=False)
    """Up to 1, for each word whose examples it is like, or that a hosted model has used of it."""
    other_colors: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Those that cover much of it, besides the main one."""
    close_views: tuple[tuple[float, float], ...] = field(default=(), compare=False, repr=False)
    """The hand's yaw and tilt each time that its camera was taken close to it."""
    inspected: bool = field(default=False, compare=False)
    """Whether no more close views are to be had."""
    occluded: bool = field(default=False, compare=False, repr=False)
    """Whether something lay on it when it was measured and named, so that both are done again once it is clear."""
    measured: bool = field(default=True, compare=False, repr=False)
    """False in a picture that has no depth, where its place and size are only in proportion."""

    @property
    def name(self) -> str:
        if self.kind == UNRECOGNISED:
            return f"unrecognised {self.color} thing"
        return self.kind if self.color in self.kind.split() else f"{self.color} {self.kind}"

    @property
    def hollow(self) -> bool:
        return self.form.hollow

    @property
    def pose(self) -> Pose:
        return Pose(*self.position, self.yaw)

    @property
    def portable(self) -> bool:
        """Whether "everything" takes it in, as something to move."""
        return not (self.form.hollow or self.form.fixed or self.form.lid)

    @property
    def xy(self) -> np.ndarray:
        return np.array(self.position[:2])

    @property
    def bottom(self) -> float:
        return self.position[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.size[2] / 2

    def moved(self, pivot: np.ndarray, to: np.ndarray, degrees: float = 0.0) -> "Object":
        """Turned about the upright through `pivot`, and carried as `pivot` is to `to`."""
        c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
        x, y, z = ((self.position - pivot) @ turn + to).tolist()
        yaw = float((self.yaw + degrees + 180) % 360 - 180)
        return replace(self, position=(x, y, z), yaw=yaw, points=(self.points - pivot) @ turn + to)


Thing = Object
"""Its name in the program language, and in the annotations of a user's tools and skills."""
