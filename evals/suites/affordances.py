"""Several objects or places fit the words, but some are out of reach, too wide or hemmed in."""

import math

from ...planning.vocabulary import COLORS
from ..drafts import Draft, Redraw, command, generated, into
from ..tasks import Suite, Turn

BASE = (0.0, 0.5)  # where the Panda stands
FAR_AREA = ((-0.38, 0.38), (-0.41, -0.25))


def out_of_reach(draft: Draft) -> Turn:
    kind, vessel = draft.rng.choice(("block", "ball")), draft.add(draft.rng.choice(("bowl", "tray", "bin")))
    return _take(draft, kind, [draft.add(kind), *(_far(draft, kind) for _ in range(draft.rng.randint(2, 3)))], vessel)


def far_places(draft: Draft) -> Turn:
    kind = draft.rng.choice(("bowl", "plate"))
    vessels = [draft.add(kind), *(_far(draft, kind, 0.88) for _ in range(draft.rng.randint(1, 2)))]
    thing = draft.add(draft.rng.choice(("block", "ball")))
    draft.add("block")
    where = "in" if kind == "bowl" else "on"
    words = draft.say(
        *(f"put the {thing} {where} {which}" for which in (f"a {kind}", f"one of the {kind}s", f"any {kind}"))
    )
    return command(words, f'put("{thing}", inside(a("{kind}")))', f'inside("{thing}", {vessels})', [thing])


def too_wide(draft: Draft) -> Turn:
    vessel = draft.add("tray")
    return _take(draft, "block", [*(_wide(draft) for _ in range(draft.rng.randint(2, 3))), draft.add("block")], vessel)


def hemmed_in(draft: Draft) -> Turn:
    kind = draft.rng.choice(("block", "ball"))
    hemmed = [_hemmed(draft, kind) for _ in range(draft.rng.randint(1, 2))]
    vessel = draft.add("bowl")
    return _take(draft, kind, [*hemmed, draft.add(kind)], vessel)


def mixed(draft: Draft) -> Turn:
    hard = [_hemmed(draft, "block"), _wide(draft), _far(draft, "block")]
    vessel = draft.add("bowl")
    return _take(draft, "block", [*hard, draft.add("block"), draft.add("block")], vessel, n=2)


def _take(draft: Draft, kind: str, things: list[str], vessel: str, n: int = 1) -> Turn:
    one, two = (f"a {kind}", f"one of the {kind}s", f"any {kind}"), (f"two {kind}s", f"two of the {kind}s")
    which = draft.say(*(one if n == 1 else two))
    return command(
        draft.say(f"put {which} {into(vessel)}", f"Move {which} to the {vessel}."),
        f'put(a("{kind}", n={n}), inside("{vessel}"))',
        f'count(inside(thing, "{vessel}") for thing in {things}) == {n}',
        things,
    )


def _far(draft: Draft, kind: str, beyond: float = 0.83) -> str:
    for _ in range(20):
        at = draft.free_place(0.09 if kind in ("bowl", "plate") else 0.03, kind, FAR_AREA)
        if math.dist(at, BASE) >= beyond:
            return draft.add(kind, at=at)
    raise Redraw


def _wide(draft: Draft) -> str:
    length, width = (round(draft.rng.uniform(0.085, 0.1), 3) for _ in range(2))
    return draft.add("block", size=(length, width, 0.04))


def _hemmed(draft: Draft, kind: str) -> str:
    """Among four cups, each twice its height and a finger's width away."""
    x, y = draft.free_place(0.11, "cup", ((-0.24, 0.24), (-0.15, 0.18)))
    yaw, color = draft.rng.randint(-45, 45), draft.rng.choice(COLORS)
    for angle in (math.radians(yaw + quarter) for quarter in range(0, 360, 90)):
        at = round(x + 0.068 * math.cos(angle), 3), round(y + 0.068 * math.sin(angle), 3)
        draft.add("cup", color, at=at, size=(0.075, 0.075, 0.09))
    return draft.add(kind, at=(x, y), yaw=yaw)


_TASKS = {
    "out-of-reach": out_of_reach,
    "far-places": far_places,
    "too-wide": too_wide,
    "hemmed-in": hemmed_in,
    "mixed": mixed,
}
SUITE = Suite("affordances", {name: generated(name, generator) for name, generator in _TASKS.items()}, episodes=20)
