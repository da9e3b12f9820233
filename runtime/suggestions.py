"""A few commands for a newcomer to try, made from what the robot believes is on the table."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, permutations, product

from ..motion.free_space.outlines import within
from ..tools.resolving.things import GRASP
from ..world.belief import Belief
from ..world.objects import UNRECOGNISED, Object
from ..world.relations import is_shut, load, support

MOST_COMMANDS = 3
ALWAYS = "what do you see?"
LOWEST = 0.015  # metres: a flatter thing is hard to pick up
SHALLOW = 0.03  # metres: things go "on" a vessel that is no higher
OVERHANG = 1.2  # times the width of its base that a stacked thing may be
ROOM = 0.03  # metres by which a vessel is wider than what is to go in it


def suggest(belief: Belief) -> list[str]:
    """Each names only things that have no look-alike, and asks for what their shapes allow."""
    return [*islice(_commands(belief), MOST_COMMANDS), ALWAYS]


def _commands(belief: Belief) -> Iterator[str]:
    """At most one of each sort."""
    names = Counter(thing.name for thing in belief.things.values())
    named = [t for t in belief.things.values() if t.seen and t.kind != UNRECOGNISED and names[t.name] == 1]
    free = [t for t in named if within(t.xy) and not support(belief, t.id) and not load(belief, t.id)]
    handy = sorted(filter(_is_easy_to_hold, free), key=lambda thing: (not thing.form.flat_top, max(thing.size)))
    vessels = [t for t in free if t.hollow and not t.tipped and not is_shut(belief, t.id)]
    vessels.sort(key=lambda vessel: (vessel.size[2] < SHALLOW, -min(vessel.size[:2])))
    for thing, vessel in product(handy, vessels):
        if max(thing.size) + ROOM < min(vessel.size[:2]):
            yield f"put the {thing.name} {'on' if vessel.size[2] < SHALLOW else 'in'} the {vessel.name}"
            break
    for cup, vessel in product(filter(partial(_is_easy_to_pour, belief), named), vessels):
        if 2 * cup.size[1] < min(vessel.size[:2]):
            yield f"empty the {cup.name} into the {vessel.name}"
            break
    for drawer in (thing for thing in named if thing.form.slides):
        yield f"{'open' if is_shut(belief, drawer.id) else 'close'} the {drawer.name}"
        break
    for top, base in permutations([thing for thing in reversed(handy) if thing.form.flat_top], 2):
        if max(top.size) < OVERHANG * min(base.size[:2]):
            yield f"stack the {top.name} on the {base.name}"
            break
    for thing in handy[-1:]:
        yield f"pick up the {thing.name}"
    for vessel in [thing for thing in named if thing.hollow and load(belief, thing.id)][:1]:
        yield f"what is in the {vessel.name}?"
    for thing in [thing for thing in named if not thing.form.loose][:1]:
        yield f"where is the {thing.name}?"


def _is_easy_to_hold(thing: Object) -> bool:
    return thing.portable and not thing.form.sparse and min(thing.size[:2]) < GRASP and thing.size[2] > LOWEST


def _is_easy_to_pour(belief: Belief, thing: Object) -> bool:
    return thing.hollow and thing.size[2] > thing.size[1] and any(each.form.loose for each in load(belief, thing.id))
