"""Moves a program's constraints to its top, puts them in words, and refuses those that plainly cannot be kept."""

import ast
import math
from collections.abc import Collection, Sequence
from typing import assert_never

import numpy as np

from ...planning.goal import Constraint, Face, Grip, Height, KeepAway, PassBy, Slow, Steady
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import gap, outline, outside
from ...world.spot import Spot
from ..stops import Refuse
from ..values import Act, Group, Place
from ..verbs.catalogue import verb_named
from ..wording import listed, named, place_words

CALLS = (
    *("keep_away", "slow_near", "slowly", "keep_upright", "keep_heading"),
    *("pass_by", "stay_below", "stay_above", "face_over", "grip_over"),
)
CONSTRAINT_VERBS = {call.replace("_", " "): call for call in CALLS}
"""What `do` takes for each."""


def hoisted(program: str, tools: Collection[str]) -> str:
    """The program with its constraints first, so that they also bind what is done before the rest has been read.

    One that is in a block, or depends on a variable or on what was last spoken of, stays where it is.
    """
    try:
        body = ast.parse(program).body
    except SyntaxError:
        return program  # the sandbox reports it
    free = {*tools} - {"it", "others"}
    first = [line for line in body if _states_one(line) and _names(line) <= free]
    if first == body[: len(first)]:
        return program
    return "\n".join(ast.unparse(line) for line in [*first, *(line for line in body if line not in first)])


def check(constraints: Sequence[Constraint], acts: Sequence[Act], belief: Belief, future: Belief) -> None:
    """Raise `Refuse` if the commands, which lead from `belief` to `future`, cannot keep one of the constraints."""
    for each, act in ((each, act) for each in constraints for act in acts):
        certain = act.things.ids if act.things.mode != "any" else ()
        if isinstance(each, KeepAway):
            handled = [i for i in certain if act.verb in ("use", "do") or future.things[i] != belief.things[i]]
            _check_zone(each, belief, act, [*handled, *(act.other.ids if act.other else ())])
        elif isinstance(each, Steady) and (ids := [i for i in certain if i in each.things]):
            verb = act.skill or act.verb
            if verb_named(verb).tilts if each.type == "keep_upright" else verb == "turn":
                raise Refuse(f"I cannot {verb} {named(belief, ids)} while {_words(belief, each)}.")
        elif isinstance(each, PassBy) and all(act.verb in ("push", "turn") for act in acts):
            raise Refuse("I can go by a place only while I carry something or move the gripper.")
    heights = [(each.type, each.height) for each in constraints if isinstance(each, Height)]
    ceiling = min((height for kind, height in heights if kind == "stay_below"), default=math.inf)
    if any(kind == "stay_above" and height >= ceiling for kind, height in heights):
        raise Refuse(f"I cannot do that while {in_words(belief, constraints)}.")
    for thing in (thing for thing in future.things.values() if thing != belief.things[thing.id]):
        if max(thing.bottom, belief.things[thing.id].bottom * (thing.id != belief.held)) > ceiling:
            raise Refuse(f"I cannot do that and keep the {thing.name} below {ceiling * 100:g} cm.")


def in_words(belief: Belief, constraints: Sequence[Constraint]) -> str:
    """Such as "staying 10 cm from the green bottle and going slowly"."""
    return listed(_words(belief, each) for each in constraints)


def _states_one(line: ast.stmt) -> bool:
    match line:
        case ast.Expr(ast.Call(ast.Name("do"), [ast.Constant(str(verb)), *_])):
            return verb in CONSTRAINT_VERBS
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in CALLS
    return False


def _names(line: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(line) if isinstance(node, ast.Name)}


def _check_zone(zone: KeepAway, belief: Belief, act: Act, handled: Sequence[int]) -> None:
    for avoided in (belief.things[i] for i in zone.things if not belief.things[i].lost):
        cannot = f"I cannot do that and stay {zone.distance * 100:g} cm from the {avoided.name}"
        for thing in (belief.things[i] for i in handled if i != belief.held):
            apart = math.hypot(max(gap(thing, avoided), 0), max(thing.bottom - avoided.top, 0))
            if apart < zone.distance:
                raise Refuse(f"{cannot}: the {thing.name} is only {apart * 100:.0f} cm from it.")
        if handled and act.places and all(_furthest(belief, place, avoided) < zone.distance for place in act.places):
            raise Refuse(f"{cannot}: {place_words(belief, act.places[0])} is nearer than that.")


def _furthest(belief: Belief, place: Place, avoided: Object) -> float:
    """At most how far from the avoided thing the place lets anything be."""
    if place.relation == "at" and place.point:
        return float(outside(avoided, np.array(place.point)))
    if place.relation not in ("inside", "on") or not place.things:
        return math.inf
    bases = [belief.things[i] for i in place.things.ids]
    ends = [math.hypot(max(outside(avoided, outline(b)).max(), 0), max(b.top - avoided.top, 0)) for b in bases]
    return max(ends, default=math.inf)


def _words(belief: Belief, each: Constraint) -> str:
    match each:
        case KeepAway():
            return f"staying {each.distance * 100:g} cm from {named(belief, each.things)}"
        case Slow():
            near = f" within {each.distance * 100:g} cm of {named(belief, each.things)}" if each.things else ""
            return f"going slowly{near}"
        case Steady():
            return f"keeping {named(belief, each.things)} {'upright' if each.type == 'keep_upright' else 'unturned'}"
        case Height():
            return f"staying {each.type.removeprefix('stay_')} {each.height * 100:g} cm"
        case PassBy():
            return f"passing {_over(belief, each.spot)}"
        case Face():
            return f"facing {each.degrees:g} degrees {_over(belief, each.spot)}"
        case Grip():
            return f"holding the fingers {'closed' if each.closed else 'open'} {_over(belief, each.spot)}"
    assert_never(each)


def _over(belief: Belief, spot: Spot) -> str:
    things = None if spot.anchor is None else Group(ids=(spot.anchor,))
    words = place_words(belief, Place(relation=spot.relation, things=things, point=spot.point))
    return f"over {words.partition(' ')[2]}" if spot.relation in ("on", "at") else words
