"""Commands and questions that depend on what cannot be seen at first: in cups, in drawers, under lids, and weight."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...planning.vocabulary import COLORS
from ..drafts import Draft, Redraw, command, generated, into
from ..tasks import Suite, Task, Turn

Case = tuple[Turn, float]
"""A turn, and the fewest steps that would do without knowing the hidden facts: on average, where luck comes in."""

LENS = (0.0, -0.01)
"""Over this point the wrist camera rests."""
PLAIN = 0.16
"""So near to it, a marble anywhere in a cup is in sight."""
SMALL = ("block", "block", "ball", "lemon", "apple")
NUMBERS = ("zero", "one", "two", "three", "four")


def empty_cups(draft: Draft) -> Case:
    vessel = draft.add(draft.rng.choice(("bin", "bin", "tray")))
    empty, _ = _cups(draft, draft.rng.randint(1, 2), draft.rng.randint(1, 2))
    return _removal(draft, empty, vessel), _looks(draft, empty) + 2 * len(empty)


def disturbed_cups(draft: Draft) -> Case:
    """Two empty cups are out of plain sight. After the first or second look, someone fills or moves one."""
    vessel = draft.add(draft.rng.choice(("bin", "tray")))
    empty, full = _cups(draft, 2, 1)
    if _looks(draft, empty) < 2 or math.dist(*map(draft.at, empty)) < 0.3:
        raise Redraw
    step = draft.rng.randint(1, 2)
    if draft.seed % 2:
        draft.move_later(moved := draft.rng.choice([*empty, *full]), step)
        return _removal(draft, empty, vessel, [moved, *_in(draft, moved)]), 6
    draft.events.append({"after_step": step, "fill": empty.pop(), "with": draft.rng.choice(("ball", "marbles"))})
    return _removal(draft, empty, vessel), 4


def clear_drawer(draft: Draft) -> Case:
    """Every fifth drawer has a block in its way."""
    blocked, vessel = draft.seed % 5 == 4, _anywhere(draft, draft.rng.choice(("bowl", "tray", "bin")))
    x = round(draft.rng.choice((-1, 1)) * draft.rng.uniform(0.15, 0.22), 3)
    drawer = _anywhere(draft, "drawer", None, **({"at": (x, 0.15), "yaw": -90} if blocked else {}))
    things = [_anywhere(draft, draft.rng.choice(SMALL[:3]), inside=drawer) for _ in range(draft.rng.randint(1, 3))]
    other = _anywhere(draft, "block", None, **({"at": (x, 0.02)} if blocked else {}))
    words = draft.say(
        f"empty the drawer into the {vessel} and close it again",
        f"Put everything that is in the drawer {into(vessel)}, then shut the drawer.",
        f"take it all out of the drawer, put it {into(vessel)} and close the drawer",
    )
    program = f'put(every("thing", inside("drawer")), inside("{vessel}"))\ndo("close", "drawer")'
    expect, moving = f'inside({things}, "{vessel}") and is_shut("{drawer}")', [*things, *[other] * blocked]
    if draft.seed % 3 == 2:
        words, program = "clear the drawer and close it again", program.replace(f'inside("{vessel}")', "table()")
        expect = f'on_table({things}) and is_shut("{drawer}")'
    return command(words, program, expect, [drawer, *moving]), 2 + 2 * len(moving)


def by_weight(draft: Draft) -> Case:
    rng, form = draft.rng, draft.seed % 3
    masses = [rng.uniform(0.03, 0.06), rng.uniform(0.11, 0.18), rng.uniform(0.3, 0.45)]
    if form == 1:
        heavy = rng.randint(1, 2)
        masses = [rng.uniform(0.04, 0.06) for _ in range(rng.randint(1, 2))] + [rng.uniform(0.3, 0.4)] * heavy
        first, second = draft.add("bin"), draft.add("tray")
        boxes = _boxes(draft, masses)
        words = draft.say(
            "put the heavy boxes in the bin and the light ones on the tray",
            "Sort the boxes by weight: heavy ones in the bin, light ones on the tray.",
        )
        program = 'put(every("heavy block"), inside("bin"))\nput(every("light block"), on("tray"))'
        expect = f'inside({boxes[-heavy:]}, "{first}") and inside({boxes[:-heavy]}, "{second}")'
        return command(words, program, expect, boxes), 3 * len(boxes)
    if form == 2:
        vessel, boxes, most = draft.add("bowl"), _boxes(draft, masses), rng.choice(("heaviest", "lightest"))
        box = boxes[-1 if most == "heaviest" else 0]
        words = draft.say(f"put the {most} box in the bowl", f"Find the {most} block and move it to the {vessel}.")
        return command(words, f'put({most}("block"), inside("bowl"))', f'inside("{box}", "{vessel}")', [box]), 5
    boxes = _boxes(draft, masses)
    words = draft.say("line up the boxes from lightest to heaviest", "Sort the boxes by weight, lightest on the left.")
    expect = f'in_line({boxes}, "horizontal", ordered=True)'
    return command(words, 'arrange(by_weight("block", "light"), "line")', expect, boxes), 3 + 2 * 2


def find_hidden(draft: Draft) -> Case:
    """It is in one of two shut places. The other may hold something else."""
    kinds = draft.rng.choice((("drawer", "pot"), ("drawer", "pot"), ("pot", "pot"), ("drawer", "drawer")))
    place, other = draft.rng.sample([_shut(draft, kind) for kind in kinds], 2)
    kind = draft.rng.choice(SMALL[:4] if "pot" in place else SMALL)
    thing = _anywhere(draft, kind, {"apple": "red", "lemon": "yellow"}.get(kind), inside=place)
    decoys = [_anywhere(draft, "block", inside=other)] if draft.rng.random() < 0.5 else []
    name, free = thing if kind in ("block", "ball") else kind, [*_lids(draft), *decoys, thing, place, other]
    if draft.seed % 2:
        words = draft.say(f"find the {name}", f"Where is the {name}?", f"can you find my {name}?")
        return _question(words, f'where("{name}")', f'mentions("{place}") and not mentions("{other}")', free), 1.5
    vessel = _anywhere(draft, "plate")
    words = draft.say(f"find the {name} and put it on the plate", f"Put the {name} on the {vessel}.")
    return command(words, f'put("{name}", on("plate"))', f'inside("{thing}", "{vessel}")', free), 3.5


def conditional(draft: Draft) -> Case:
    so, form = draft.rng.random() < 0.5, draft.seed % 3
    if form == 0:
        first, second = draft.add("bin"), draft.add("tray")
        empty, full = _cups(draft, 1, 1, distinct=True)
        cup = (empty if so else full)[0]
        words = f"if the {cup} is empty, put it in the bin, otherwise put it on the tray"
        test, steps, free = f'is_so("{cup}", "empty")', _looks(draft, empty) * so, _in(draft, cup)
        thing = cup
    elif form == 1:
        first, second, drawer = _anywhere(draft, "bowl"), _anywhere(draft, "plate"), _shut(draft, "drawer")
        free, thing = [drawer, _anywhere(draft, "ball" if so else "lemon", inside=drawer)], _anywhere(draft, "block")
        words = f"If there is a ball in the drawer, put the {thing} in the bowl. If not, put it on the plate."
        test, steps = 'exists(every("ball", inside("drawer")))', 1
    else:
        first, second, masses = draft.add("bowl"), draft.add("plate"), (0.3, 0.05) if so else (0.05, 0.3)
        thing, other = (draft.add("block", mass=mass) for mass in masses)
        words = f"if the {thing} is heavier than the {other}, put it in the bowl, else on the plate"
        test, steps, free = f'weight("{thing}") > weight("{other}")', 2, []
    program = f'if {test}:\n    put("{thing}", inside("{first}"))\nelse:\n    put("{thing}", inside("{second}"))'
    return command(words, program, f'inside("{thing}", "{first if so else second}")', [thing, *free]), steps + 2


def questions(draft: Draft) -> Case:
    so, form = draft.rng.random() < 0.5, draft.seed % 6
    verdict = f'mentions("{"yes" if so else "no"}") and not mentions("{"no" if so else "yes"}")'
    if form == 0:
        empty, full = _cups(draft, 1, 1, distinct=True)
        cup = (full if so else empty)[0]
        asked = f'exists(every("thing", inside("{cup}")))'
        return _question(f"is there anything in the {cup}?", asked, verdict), _looks(draft, empty) * (not so)
    if form == 1:
        empty, _ = _cups(draft, draft.rng.randint(1, 3), draft.rng.randint(1, 2))
        expect = f'mentions("{len(empty)}", "{NUMBERS[len(empty)]}")'
        return _question("How many cups are empty?", 'count("empty cup")', expect), _looks(draft, empty)
    if form == 2:
        place, decoy = _shut(draft, draft.rng.choice(("drawer", "pot"))), _anywhere(draft, "can")
        things = [_anywhere(draft, kind, inside=place) for kind in ("block", "ball")[: 1 + so]]
        expect = " and ".join([*(f'mentions("{thing}")' for thing in things), f'not mentions("{decoy}", "lid")'])
        asked, free = f'every("thing", inside("{place}"))', [place, *things, *_lids(draft)]
        return _question(f"what is in the {place.split()[1]}?", asked, expect, free), 1
    if form == 3:
        light, heavy = (draft.add("block", mass=mass) for mass in (0.05, draft.rng.uniform(0.1, 0.4)))
        pair = sorted([light, heavy])
        words = f"which is heavier, the {pair[0]} or the {pair[1]}?"
        return _question(words, f"heaviest({pair})", f'mentions("{heavy}") and not mentions("{light}")'), 2
    if form == 4:
        _anywhere(draft, "drawer", open=so)
        _anywhere(draft, "cup")
        return _question("is the drawer open?", 'is_so("drawer", "open")', verdict), 0
    plate, _ = draft.add("plate", dirty=so), draft.add("plate", dirty=not so)
    return _question(f"Is the {plate} dirty?", f'is_so("{plate}", "dirty")', verdict), 0


def _removal(draft: Draft, empty: list[str], vessel: str, shifted: Sequence[str] = ()) -> Turn:
    words = draft.say("throw away the empty cups", "Remove the empty cups.", f"put all the empty cups {into(vessel)}")
    words = words if "bin" in vessel else draft.say(f"put the empty cups {into(vessel)}", "Empty cups go on the tray.")
    others = [name for name, item in draft.objects.items() if item["kind"] == "cup" and name not in empty]
    expect = " and ".join([f'inside({empty}, "{vessel}")', *(f'not inside("{cup}", "{vessel}")' for cup in others)])
    return command(words, f'put(every("empty cup"), inside("{vessel}"))', expect, [*empty, *shifted])


def _question(words: str, asked: str, expect: str, moving: Sequence[str] = ()) -> Turn:
    return command(words, f"answer({asked})", f'status == "answered" and {expect}', moving)


def _cups(draft: Draft, empty: int, full: int, distinct: bool = False) -> tuple[list[str], list[str]]:
    color = None if distinct or draft.rng.random() < 0.6 else draft.rng.choice(COLORS)
    cups = draft.rng.sample([draft.add("cup", color) for _ in range(empty + full)], empty + full)
    for cup in cups[empty:]:
        _anywhere(draft, draft.rng.choice(("ball", "marbles", "marbles")), inside=cup)
    return cups[:empty], cups[empty:]


def _boxes(draft: Draft, masses: Sequence[float]) -> list[str]:
    """Look-alikes, in the order of the masses."""
    color, side = draft.rng.choice(COLORS), round(draft.rng.uniform(0.04, 0.05), 3)
    order = draft.rng.sample(range(len(masses)), len(masses))
    names = {k: draft.add("block", color, size=(side, side, side), mass=round(masses[k], 3)) for k in order}
    return [names[k] for k in sorted(names)]


def _shut(draft: Draft, kind: str) -> str:
    place = _anywhere(draft, kind)
    if kind == "pot":
        _anywhere(draft, "lid", draft.rng.choice((None, place.split()[0])), on_top_of=place)
    return place


def _anywhere(draft: Draft, kind: str, color: str | None = None, **keys: Any) -> str:
    """An object that the simulator finds a place for."""
    unused = [each for each in COLORS if f"{each} {kind}" not in draft.objects]
    color = color or ("yellow" if kind == "lemon" else draft.rng.choice(unused))
    if f"{color} {kind}" in draft.objects:
        raise Redraw
    draft.objects[f"{color} {kind}"] = {"kind": kind, "color": color} | keys
    return f"{color} {kind}"


def _in(draft: Draft, vessel: str) -> list[str]:
    return [name for name, item in draft.objects.items() if item.get("inside") == vessel]


def _lids(draft: Draft) -> list[str]:
    return [name for name, item in draft.objects.items() if item["kind"] == "lid"]


def _looks(draft: Draft, empty: Sequence[str]) -> int:
    """Only the empty cups count, since a glimpse may show what is in another."""
    return sum(math.dist(draft.at(cup), LENS) > PLAIN for cup in empty)


def _counted(name: str, generator: Callable[[Draft], Case]) -> Callable[[int], Task]:
    def make(seed: int) -> Task:
        cases: list[Case] = []

        def draw(draft: Draft) -> Turn:
            cases.append(generator(draft))
            return cases[-1][0]

        return replace(generated(name, draw)(seed), fewest=cases[-1][1])

    return make


_TASKS = {
    "empty-cups": empty_cups,
    "clear-drawer": clear_drawer,
    "by-weight": by_weight,
    "find-hidden": find_hidden,
    "conditional": conditional,
    "questions": questions,
    "disturbed-cups": disturbed_cups,
}
SUITE = Suite("belief", {name: _counted(name, generator) for name, generator in _TASKS.items()}, episodes=30)
