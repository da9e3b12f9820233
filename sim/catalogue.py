"""Every kind that the simulator can make: its shape, mass, usual colours, size and true form."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..world.objects import BOX, Form
from . import kinds, mechanisms, tool_kinds


@dataclass(frozen=True)
class Kind:
    build: Callable[..., kinds.Shape]
    """From its length, width and height. A tool also takes a random generator and a style."""
    mass: float
    colors: tuple[str, ...] = tuple(kinds.RGB)
    scale: tuple[float, float] = (0.92, 1.08)
    stretch: float = 0.08
    """How far its proportions vary."""
    pieces: tuple[int, int] = (1, 1)
    """The fewest and most in a handful. `build` and `mass` are then those of one piece."""


KINDS = {
    "block": Kind(kinds.block, 0.05, scale=(0.94, 1.03), stretch=0.02),
    "ball": Kind(kinds.ball, 0.02, stretch=0),
    "bowl": Kind(kinds.bowl, 0.12, scale=(1.0, 1.08), stretch=0.03),
    "cup": Kind(kinds.cup, 0.07, scale=(0.96, 1.08), stretch=0.05),
    "mug": Kind(kinds.mug, 0.12, scale=(0.96, 1.06), stretch=0.04),
    "plate": Kind(kinds.plate, 0.12, stretch=0.05),
    "tray": Kind(kinds.open_box, 0.2),
    "bin": Kind(kinds.open_box, 0.25),
    "basket": Kind(kinds.basket, 0.15, ("brown", "white", "gray", "yellow"), stretch=0.05),
    "can": Kind(kinds.can, 0.08),
    "bottle": Kind(kinds.bottle, 0.08),
    "sponge": Kind(kinds.sponge, 0.02, ("yellow", "pink", "blue", "orange")),
    "apple": Kind(kinds.apple, 0.09, ("red", "green"), stretch=0.04),
    "lemon": Kind(kinds.lemon, 0.06, ("yellow",), stretch=0.04),
    "banana": Kind(kinds.banana, 0.08, ("yellow",)),
    "pot": Kind(kinds.pot, 0.2, scale=(1.0, 1.06), stretch=0.02),
    "lid": Kind(kinds.lid, 0.08, scale=(1.0, 1.06), stretch=0.02),
    "drawer": Kind(mechanisms.drawer, 0.3, scale=(1.0, 1.04), stretch=0.02),
    "scale": Kind(kinds.scale, 0.5, ("white", "gray", "black", "red", "blue")),
    "button": Kind(mechanisms.button, 0.05, ("red", "green", "blue", "yellow")),
    "brush": Kind(tool_kinds.brush, 0.05),
    "hook": Kind(tool_kinds.hook, 0.035),
    "marbles": Kind(kinds.ball, 0.005, scale=(0.95, 1.0), stretch=0, pieces=(5, 5)),
    "crumbs": Kind(kinds.crumb, 0.003, ("brown", "black", "white"), scale=(0.96, 1.08), stretch=0.02, pieces=(6, 8)),
}

# Each kind's usual length, width and height, in metres.
SIZES = {
    "block": (0.04, 0.04, 0.04),
    "ball": (0.03, 0.03, 0.03),
    "bowl": (0.14, 0.14, 0.04),
    "cup": (0.075, 0.075, 0.09),
    "mug": (0.105, 0.078, 0.08),
    "plate": (0.16, 0.16, 0.018),
    "tray": (0.22, 0.16, 0.02),
    "bin": (0.18, 0.15, 0.08),
    "basket": (0.19, 0.19, 0.06),
    "can": (0.052, 0.052, 0.085),
    "bottle": (0.05, 0.05, 0.14),
    "sponge": (0.08, 0.05, 0.028),
    "apple": (0.056, 0.056, 0.053),
    "lemon": (0.065, 0.043, 0.043),
    "banana": (0.14, 0.05, 0.03),
    "pot": (0.2, 0.164, 0.052),
    "lid": (0.172, 0.172, 0.042),
    "drawer": (0.19, 0.23, 0.073),
    "scale": (0.14, 0.11, 0.025),
    "button": (0.06, 0.06, 0.03),
    "brush": (0.16, 0.08, 0.03),
    "hook": (0.24, 0.08, 0.02),
    "marbles": (0.04, 0.04, 0.014),
    "crumbs": (0.055, 0.055, 0.012),
}

_DISH = Form(hollow=True, round=True)
FORMS = {
    **dict.fromkeys(("block", "sponge", "scale"), BOX),
    **dict.fromkeys(("ball", "apple"), Form(round=True, rolls=True)),
    **dict.fromkeys(("bowl", "basket"), _DISH),
    **dict.fromkeys(("cup", "plate"), replace(_DISH, tapered=True)),
    **dict.fromkeys(("tray", "bin"), Form(hollow=True)),
    **dict.fromkeys(("brush", "hook"), Form(slender=True)),
    "mug": replace(_DISH, handles=1),
    "pot": replace(_DISH, handles=2),
    "can": Form(round=True, flat_top=True),
    "bottle": Form(round=True),
    "lemon": Form(rolls=True),
    "banana": Form(),
    "lid": Form(round=True, lid=True),
    "drawer": Form(hollow=True, fixed=True, slides=True),
    "button": Form(round=True, fixed=True),
    "marbles": Form(loose=True),
    "crumbs": Form(loose=True),
}
"""The true form of each kind: what the oracle reports, and what perception is trained to find."""

HOLLOW = frozenset(kind for kind, form in FORMS.items() if form.hollow)
ROUND = frozenset(kind for kind, form in FORMS.items() if form.round)
LOOSE = frozenset(kind for kind, form in FORMS.items() if form.loose)
SLENDER = frozenset(kind for kind, form in FORMS.items() if form.slender)
FIXED = frozenset(kind for kind, form in FORMS.items() if form.fixed)

CATEGORIES = {
    "fruit": frozenset({"apple", "lemon", "banana"}),
    "food": frozenset({"apple", "lemon", "banana"}),
    "container": frozenset({"bowl", "cup", "mug", "tray", "bin", "basket", "pot"}),
    "dish": frozenset({"bowl", "cup", "mug", "plate"}),
    "toy": frozenset({"block", "ball"}),
    "drink": frozenset({"can", "bottle"}),
    "tool": frozenset({"brush", "hook", "sponge"}),
}
