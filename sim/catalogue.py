"""Every kind that the simulator can make: its shape, its mass, its usual colours and how its size varies."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..planning.vocabulary import CATEGORIES as CATEGORIES
from ..planning.vocabulary import SIZES as SIZES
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
