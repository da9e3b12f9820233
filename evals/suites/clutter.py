"""Commands that cannot be done as they stand: something is in the way, room is short, or the thing is too far.

No instruction mentions the obstacle. An `expect` asks only for the outcome, since the robot has to move things that
nobody named; what it moves by accident is counted apart, in `bystanders.py`.
"""

import math
from typing import Any

import numpy as np

from ...planning.vocabulary import COLORS, PLACES
from ...sim.catalogue import SIZES
from ..drafts import Draft, Point, Redraw, generated, into
from ..judging.world import rotate
from ..tasks import Suite, Turn
from .affordances import BASE
from .tools import INNER, clutter, far_place, lying

FRUIT_COLORS = {"apple": ("red", "green"), "lemon": ("yellow",)}
TALL = ("can", "can", "bottle", "cup")
TAKEN = (
    ("plate", ("can", "apple", "lemon"), ("cup", "mug")),
    ("bowl", ("can", "apple", "lemon"), ("cup", "mug")),
    ("tray", ("can", "apple", "block", "block"), ("bowl",)),
)
"""A vessel, what lies in it but for one, and what is to go there."""
PACKED = {"sponge": SIZES["sponge"], "can": SIZES["can"], "block": (0.05, 0.05, 0.05), "apple": SIZES["apple"]}
PALM = 0.05
"""From the middle of a thing to a tall one that the palm can just pass."""
IN_SIGHT = ((-0.12, 0.12), (-0.11, 0.09))
"""Here the resting wrist camera sees down between tall things."""
SPARE = 0.012
"""Between packed things, and from them to the outside of the tray, in the layout that the tray is cut to."""


def blocked_grasp(draft: Draft) -> Turn:
    """Tall things stand within a centimetre of it on three or four sides. In every fifth scene one is to be left."""
    kind, centre = draft.rng.choice(("block", "block", "ball")), draft.free_place(0, None, IN_SIGHT)
    yaw, around = draft.rng.randint(-45, 45), []
    leaving = draft.seed % 5 == 4
    for side in (1, 0, 2) if leaving else draft.rng.sample(range(4), draft.rng.randint(3, 4)):
        tall, gap = draft.rng.choice(TALL), SIZES[kind][0] / 2 + draft.rng.uniform(0.005, 0.01)
        gap = PALM if leaving and not around else gap
        around.append(_sized(draft, tall, at=_beside(centre, gap + SIZES[tall][0] / 2, yaw + 90 * side)))
    thing = _sized(draft, kind, at=centre, yaw=yaw)
    vessel = draft.add(draft.rng.choice(("bowl", "plate", "tray", "bin")))
    clutter(draft, draft.rng.randint(0, 2), ("apple", "sponge", "block"))
    words, program, expect = _put(draft, thing, vessel)
    if leaving:
        left = around[0]
        words = f"put the {thing} {into(vessel)}{draft.say(' without touching', ', but do not move')} the {left}"
        return _turn(words, f'leave("{left}")\n{program}', f'{expect} and unmoved("{left}")')
    return _turn(words, program, expect)


def occupied_target(draft: Draft) -> Turn:
    """Where it is to go is taken: things lie all over a plate, bowl or tray, or stand at a place on the table."""
    form = draft.seed % 4
    if form == 3:
        place = draft.rng.choice(("middle", "left", "right", "bottom"))
        for k, kind in enumerate(draft.rng.sample(("can", "bottle", "apple"), 2)):
            _sized(draft, kind, at=_beside(PLACES[place], 0.036, draft.seed * 37 + 180 * k))
        draft.keep_free(PLACES[place], 0.11)
        thing = draft.add(draft.rng.choice(("bowl", "plate")))
        where = "in the middle of the table" if place == "middle" else f"on the {place} side"
        words = draft.say(f"put the {thing} {where}", f"Could you set the {thing} down {where}?")
        turn = _turn(words, f'put("{thing}", at("{place}"))', f'at("{thing}", "{place}") and on_table("{thing}")')
    else:
        kind, occupants, things = TAKEN[form]
        vessel = _sized(draft, kind, area=INNER)
        for occupant in draft.rng.sample(occupants, len(occupants) - 1):
            _within(draft, occupant, vessel)
        thing = draft.add(draft.rng.choice(things))
        words, program, expect = _put(draft, thing, vessel)
        turn = _turn(words, program, f'{expect} and upright("{thing}")')
    clutter(draft, draft.rng.randint(1, 3), ("ball", "lemon", "sponge", "can"))
    return turn


def packing(draft: Draft) -> Turn:
    """The tray is cut to hold five or six things in two rows, with a finger's thickness to spare."""
    kinds = draft.rng.sample(("sponge", "sponge", "can", "can", "block", "block", "block", "apple"), 6)
    rows = [[PACKED[kind] for kind in row] for row in (kinds[:3], kinds[3 : draft.rng.randint(5, 6)])]
    length = max(sum(size[0] + SPARE for size in row) for row in rows) + SPARE
    width = sum(max(size[1] for size in row) + SPARE for row in rows) + SPARE
    tray = draft.add("tray", area=INNER, size=(round(length, 3), round(width, 3), SIZES["tray"][2]))
    things = [draft.add(kind, _color(draft, kind), size=PACKED[kind]) for kind in kinds[: sum(map(len, rows))]]
    words = draft.say(
        "put everything on the tray",
        f"Put all the things on the {tray}.",
        "move everything onto the tray, please",
        "can you get all of the objects onto the tray?",
    )
    standing = [thing for thing in things if "can" in thing]
    expect = f'inside({things}, "{tray}") and upright({[tray, *standing]})'
    return _turn(words, 'put(every("thing"), on("tray"))', expect)


def hidden_fruit(draft: Draft) -> Turn:
    """Of three fruit, one or two are under a lid. Something stands before the drawer, or against a fruit."""
    side = draft.rng.choice((-1, 1))
    x = round(side * draft.rng.uniform(0.17, 0.22), 3)
    drawer = draft.add("drawer", at=(x, 0.16), yaw=-90)
    if draft.seed % 2:
        draft.add(draft.rng.choice(("block", "can")), at=(round(x + draft.rng.uniform(-0.06, 0.06), 3), -0.005))
    draft.keep_free((x, 0.0), 0.13)
    centre = draft.free_place(0.09, "can", IN_SIGHT)
    for turn in () if draft.seed % 2 else (0, 120, 240):
        _sized(draft, draft.rng.choice(("can", "bottle")), at=_beside(centre, 0.062, draft.seed * 37 + turn))
    fruit = [_sized(draft, "apple", at=centre)]
    pot = _sized(draft, "pot", area=((-0.27, 0.27), (-0.17, 0.2)))
    _within(draft, "lid", pot, "on_top_of")
    fruit += [_within(draft, "lemon", pot) for _ in range(draft.rng.randint(1, 2))]
    fruit += [draft.add("apple", _color(draft, "apple")) for _ in range(3 - len(fruit))]
    words = draft.say(
        "put all the fruit in the drawer",
        f"Put every piece of fruit into the {drawer}.",
        "all of the fruit goes in the drawer, please",
    )
    program, expect = 'put(every("fruit"), inside("drawer"))', f'inside({fruit}, "{drawer}")'
    if draft.seed % 3 == 2:
        words, program = "put all the fruit in the drawer and close it", f'{program}\ndo("close", "drawer")'
        expect += f' and is_shut("{drawer}")'
    return _turn(words, program, expect)


def out_of_reach(draft: Draft) -> Turn:
    kind, at = draft.rng.choice(("block", "block", "ball", "lemon")), far_place(draft, (-0.42, -0.33))
    if math.dist(at, BASE) < 0.84:
        raise Redraw
    thing = draft.add(kind, _color(draft, kind), at=at)
    lying(draft, "hook")
    vessel = draft.add(draft.rng.choice(("bowl", "plate", "bin")))
    clutter(draft, draft.rng.randint(1, 2), ("can", "apple", "sponge", "cup"))
    return _turn(*_put(draft, thing, vessel))


def _put(draft: Draft, thing: str, vessel: str) -> tuple[str, str, str]:
    """The words, the program and what is expected."""
    words = draft.say(
        f"put the {thing} {into(vessel)}",
        f"Move the {thing} to the {vessel}.",
        f"could you place the {thing} {into(vessel)}?",
        f"I'd like the {thing} {into(vessel)}, please",
    )
    return words, f'put("{thing}", inside("{vessel}"))', f'inside("{thing}", "{vessel}")'


def _turn(instruction: str, reference: str, expect: str) -> Turn:
    return Turn(instruction=instruction, reference=reference, expect=(f"{expect} and not held()",))


def _sized(draft: Draft, kind: str, **keys: Any) -> str:
    """Of exactly its usual size, so that the gaps round it are the ones meant."""
    return draft.add(kind, _color(draft, kind), size=SIZES[kind], **keys)


def _within(draft: Draft, kind: str, vessel: str, relation: str = "inside") -> str:
    color = _color(draft, kind) or draft.rng.choice(COLORS)
    name = f"{color} {kind}" + " 2" * (f"{color} {kind}" in draft.objects)
    draft.objects[name] = {"kind": kind, "color": color, relation: vessel}
    return name


def _color(draft: Draft, kind: str) -> str | None:
    return draft.rng.choice(FRUIT_COLORS[kind]) if kind in FRUIT_COLORS else None


def _beside(centre: Point, distance: float, degrees: float) -> Point:
    x, y = (centre + rotate(np.array([distance, 0]), degrees)).round(3).tolist()
    return x, y


_TASKS = {
    "blocked-grasp": blocked_grasp,
    "occupied-target": occupied_target,
    "packing": packing,
    "hidden-fruit": hidden_fruit,
    "out-of-reach": out_of_reach,
}
SUITE = Suite("clutter", {name: generated(name, generator) for name, generator in _TASKS.items()}, episodes=20)
