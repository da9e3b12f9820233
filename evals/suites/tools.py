"""Jobs for the general motion, with brushes and hooks of styles that no training saw, lying any way round."""

import math
from typing import Any

import numpy as np

from ...planning.vocabulary import COLORS, PLACES
from ...sim.tool_kinds import HELD_OUT, STYLES
from ..drafts import Draft, Point, Redraw, command, generated
from ..tasks import Suite, Turn
from .affordances import BASE

INNER = ((-0.22, 0.22), (-0.14, 0.16))
BRUSH_LENGTH, HOOK_LENGTH = 0.18, 0.26


def sweep(draft: Draft) -> Turn:
    kind, start = draft.rng.choice(("crumbs", "crumbs", "marbles")), draft.free_place(0, None, INNER)
    debris = draft.add(kind, draft.rng.choice(("brown", "black", "white") if kind == "crumbs" else COLORS), at=start)
    if draft.rng.random() < 0.7:
        place = draft.rng.choice(list(PLACES))
        end, goal, there = PLACES[place], f'at("{place}")', f'share_near("{debris}", "{place}", 0.07) == 1'
        words = f"to the {place}{'' if place == 'middle' else ' corner' if ' ' in place else ' side'}"
    else:
        beside = draft.add(draft.rng.choice(("block", "bowl")), area=INNER)
        end, goal, there = draft.at(beside), f'near("{beside}")', f'share_near("{debris}", "{beside}", 0.09) == 1'
        words = f"next to the {beside}"
    if math.dist(start, end) < 0.2:
        raise Redraw
    lane(draft, start, end, BRUSH_LENGTH)
    brush = _held_out(draft, "brush")
    clutter(draft, draft.rng.randint(1, 2))
    instruction = draft.say(
        f"sweep the {kind} {words}",
        f"Sweep the {kind} {words} with the brush.",
        f"use the {brush} to sweep the {kind} {words}",
        f"please brush the {debris} {words}",
    )
    expect = f'{there} and untouched("{debris}") and not held()'
    return command(instruction, f'do("sweep", "{kind}", {goal}, "brush")', expect, [debris, brush])


def wipe(draft: Draft) -> Turn:
    kind = draft.rng.choice(("plate", "plate", "tray"))
    dirty = draft.add(kind, area=INNER, dirty=True)
    sponge = lying(draft, "sponge", draft.rng.choice(("yellow", "pink", "blue", "orange")))
    clutter(draft, draft.rng.randint(1, 3), ("block", "ball", "can", "apple", "bowl"))
    instruction = draft.say(
        f"wipe the {kind}",
        f"Wipe the {dirty} with the sponge.",
        f"use the sponge to wipe the {kind} clean",
        f"can you wipe down the {dirty}?",
    )
    return command(instruction, f'do("wipe", "{dirty}")', f'dirt("{dirty}") == 0 and not held()', [sponge])


def press(draft: Draft) -> Turn:
    button, *others = (draft.add("button", color) for color in draft.rng.sample(("red", "green", "blue", "yellow"), 2))
    expect = f'pressed("{button}") and not pressed({others}) and not held()'
    if draft.rng.random() < 0.6:
        clutter(draft, draft.rng.randint(1, 3))
        instruction = draft.say(f"press the {button}", f"Push the {button}.", f"please press the {button} once")
        return command(instruction, f'do("press", "{button}")', expect, [])
    kind = draft.rng.choice(("brush", "brush", "hook", "sponge"))
    tool = _held_out(draft, kind) if kind in STYLES else lying(draft, kind, "yellow")
    clutter(draft, draft.rng.randint(1, 2))
    instruction = draft.say(f"press the {button} with the {kind}", f"Use the {kind} to press the {button}.")
    return command(instruction, f'do("press", "{button}", "{tool}")', f'{expect} and untouched("{button}")', [tool])


def pull(draft: Draft) -> Turn:
    kind, at = draft.rng.choice(("block", "block", "ball", "lemon")), far_place(draft, (-0.42, -0.33))
    if math.dist(at, BASE) < 0.84:
        raise Redraw
    thing = draft.add(kind, "yellow" if kind == "lemon" else None, at=at)
    hook = _held_out(draft, "hook")
    clutter(draft, draft.rng.randint(1, 2), ("can", "apple", "bowl", "cup"))
    instruction = draft.say(
        f"pull the {thing} closer with the hook",
        f"Use the hook to pull the {kind} into reach.",
        f"pull the {thing} into reach",
        f"drag the {kind} closer using the {hook}",
    )
    expect = f'distance("{thing}", {list(BASE)}) < 0.79 and on_table("{thing}") and not held()'
    return command(instruction, f'do("pull", "{thing}", "hook")', expect, [thing, hook])


def pour(draft: Draft) -> Turn:
    kind = draft.rng.choice(("cup", "cup", "mug", "bowl"))
    colors = draft.rng.sample(COLORS, 3)
    source = lying(draft, kind, colors[0])
    vessel = draft.add(draft.rng.choice(("bowl", "bowl", "cup", "bin")), colors[1])
    marbles = f"{colors[2]} marbles"
    draft.objects[marbles] = {"kind": "marbles", "color": colors[2], "inside": source}
    clutter(draft, draft.rng.randint(1, 2), ("block", "ball", "can", "apple"))
    instruction = draft.say(
        f"pour the marbles from the {source} into the {vessel}",
        f"Pour the {source} into the {vessel}.",
        f"tip the marbles out of the {source} into the {vessel}",
        f"pour the marbles into the {vessel}",
    )
    expect = f'inside("{marbles}", "{vessel}") and on_table("{source}") and upright("{source}") and not held()'
    return command(instruction, f'do("pour", "{source}", "{vessel}")', expect, [marbles, source])


def close(draft: Draft) -> Turn:
    yaw, opening = draft.rng.randint(-150, -30), round(draft.rng.uniform(0.04, 0.12), 3)
    drawer = draft.add("drawer", area=((-0.2, 0.2), (0.03, 0.13)), yaw=yaw, open=opening)
    x, y = draft.at(drawer)
    lane(draft, (x, y), (x + 0.2 * math.cos(math.radians(yaw)), y + 0.2 * math.sin(math.radians(yaw))), 0.05, 0.13)
    clutter(draft, draft.rng.randint(1, 2))
    instruction = draft.say(
        "close the drawer", "Push the drawer shut.", f"shut the {drawer}", "please close the drawer"
    )
    return command(instruction, 'do("close", "drawer")', f'is_shut("{drawer}") and not held()', [drawer])


def handle(draft: Draft) -> Turn:
    mug = lying(draft, "mug")
    clutter(draft, draft.rng.randint(1, 3))
    instruction = draft.say(
        "lift the mug by its handle",
        f"Pick up the {mug} by the handle.",
        "grab the mug by the handle",
        f"pick the {mug} up by its handle",
    )
    expect = f'held_by_handle("{mug}") and z("{mug}") > 0.1'
    return command(instruction, f'pick("{mug}", "handle")', expect, [mug])


def lying(draft: Draft, kind: str, color: str | None = None, **keys: Any) -> str:
    """Any way round, and with all of it within reach."""
    area = ((-0.27, 0.27), (-0.15, 0.19)) if kind in STYLES else ((-0.28, 0.28), (-0.19, 0.22))
    return draft.add(kind, color, area, yaw=draft.rng.randint(-180, 179), **keys)


def lane(draft: Draft, start: Point, end: Point, behind: float, half_width: float = 0.055) -> None:
    """Keep the way from `start` to `end` free, and so much before it."""
    back = np.subtract(start, end) / math.dist(start, end) * behind
    for x, y in np.linspace(start + back, end, 12).tolist():
        draft.keep_free((x, y), half_width)


def far_place(draft: Draft, depths: tuple[float, float]) -> Point:
    """A point beyond the work area, with room to draw something in from it."""
    x, y = draft.free_place(0, None, ((-0.2, 0.2), depths))
    lane(draft, (x, y), (x * 0.7, HOOK_LENGTH - 0.24), 0.0)
    return x, y


def clutter(draft: Draft, n: int, kinds: tuple[str, ...] = ("block", "ball", "can", "apple", "bowl", "cup")) -> None:
    """Bystanders, of kinds that are not yet on the table."""
    unused = [kind for kind in kinds if all(each["kind"] != kind for each in draft.objects.values())]
    for kind in draft.rng.sample(unused, min(n, len(unused))):
        draft.add(kind, draft.rng.choice(("red", "green")) if kind == "apple" else None)


def _held_out(draft: Draft, kind: str) -> str:
    return lying(draft, kind, style=draft.rng.choice(sorted(HELD_OUT & STYLES[kind].keys())))


_TASKS = {"sweep": sweep, "wipe": wipe, "press": press, "pull": pull, "pour": pour, "close": close, "handle": handle}
SUITE = Suite("tools", {name: generated(name, generator) for name, generator in _TASKS.items()}, episodes=20)
