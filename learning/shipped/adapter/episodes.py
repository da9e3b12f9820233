"""Commands played out on synthetic tables with idealised motion, to teach the model which step comes next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from ....motion.free_space.outlines import radius
from ....planning.goal import Goal, Use
from ....planning.parts import is_unsteady
from ....planning.vocabulary import COLORS, WORK_AREA
from ....sim.catalogue import CATEGORIES, FORMS, KINDS, SIZES
from ....skills.call import SkillCall, to_hold, to_set_down
from ....tools.imagine import imagine
from ....tools.library import all_tools
from ....tools.memory import Memory
from ....tools.progress.assess import assess
from ....tools.reading import Call, interpret
from ....tools.stops import ToolError
from ....world.belief import Belief
from ....world.objects import Object
from ....world.spot import Spot
from ....world.truth import Truth

LONGEST = 20
_DESCRIPTION = re.compile(r'(every\(|a\(|st\(|nth\(|middle\(|size\()?"([a-z ]+)"')
_COMMON_KINDS = ("block", "block", "block", "bowl", "bowl", *KINDS)


@dataclass(frozen=True)
class Moment:
    belief: Belief
    goal_steps: tuple[SkillCall, ...]
    history: tuple[tuple[SkillCall, str], ...]
    """The steps so far, each with "ok" or "failed"."""
    step: SkillCall | None
    """Drawn evenly among those that advance the goal; None when it is met."""


def table_for(program: str, rng: Random, piles: bool) -> Belief:
    """What the program names, several where it chooses among them, and a few other things."""
    palette = rng.sample(COLORS, len(COLORS))
    named: list[tuple[str, str]] = []
    descriptions = [(bool(several), text.split()) for several, text in _DESCRIPTION.findall(program) if text.strip()]
    for several, (*words, noun) in sorted(descriptions, key=lambda entry: (entry[0], -len(entry[1]))):
        kinds = [noun] if noun in KINDS else sorted(CATEGORIES.get(noun, KINDS if noun in ("thing", "one") else ()))
        color = next((word for word in words if word in COLORS), None)
        fitting = sum(kind in kinds and color in (None, shade) for shade, kind in named)
        for index in range(fitting, (rng.choice((2, 2, 3, 3, 4, 4, 5)) if several else 1) * bool(kinds)):
            named.append((color or palette[index], rng.choice(kinds)))
    vague = {words[-1] for _, words in descriptions if len(words) == 1}
    extras = [(rng.choice(palette[:6]), rng.choice(_COMMON_KINDS)) for _ in range(rng.randint(0, 6))]
    extras += [(rng.choice(palette), kind) for _, kind in named if rng.random() < 0.4]
    named += [extra for extra in dict.fromkeys(extras) if extra not in named and extra[1] not in vague]

    belief = Belief()
    for index, (color, kind) in enumerate(rng.sample(named, len(named))):
        belief = belief.with_thing(
            _set_down(belief, Object(index, kind, color, (0, 0, 0), SIZES[kind], form=FORMS[kind]), rng)
        )
    if piles and len(named) > 1:
        top, base = rng.sample(list(belief.things.values()), 2)
        if radius(top) <= radius(base) and not is_unsteady(base):
            belief = imagine(belief, to_set_down(top.id, Spot(relation="on", anchor=base.id)))
    return belief


def _set_down(belief: Belief, thing: Object, rng: Random) -> Object:
    """At the roomiest of a few points."""

    def room(point: tuple[float, ...]) -> float:
        others = belief.things.values()
        gaps = (abs(complex(*point) - complex(*other.position[:2])) - radius(other) for other in others)
        return min(gaps, default=1.0)

    x, y = max((tuple(rng.uniform(*bounds) for bounds in WORK_AREA) for _ in range(12)), key=room)
    return replace(thing, position=(x, y, thing.size[2] / 2))


def goal_of(program: str, belief: Belief) -> Goal | None:
    """None if the program moves nothing here, or has a job, which cannot be imagined. It must be tool calls alone."""
    try:
        reading = interpret("", program, belief, Memory(), _run)
    except ToolError:
        return None
    clauses = reading.goal.clauses
    return reading.goal if clauses and not any(isinstance(clause, Use) for clause in clauses) else None


def _run(program: str, call: Call) -> None:
    """Our own programs need no sandbox, which would be the slowest part."""
    exec(program, {name: partial(lambda name, *args, **kwargs: call(name, args, kwargs), name) for name in all_tools()})


def play_out(goal: Goal, belief: Belief, rng: Random, failures: float) -> Iterator[Moment]:
    """Each step fails with chance `failures`, and then whatever is held falls somewhere."""
    history: tuple[tuple[SkillCall, str], ...] = ()
    standing = assess(goal, belief)
    while standing.steps and len(history) < LONGEST:
        steps = (
            to_hold(goal_step.thing) if goal_step.definition.sets_down and goal_step.thing != belief.held else goal_step
            for goal_step in standing.steps
        )
        step = rng.choice(list(dict.fromkeys(steps)))
        yield Moment(belief, standing.steps, history, step)
        ok = rng.random() >= failures
        if ok:
            belief = imagine(belief, step)
        elif belief.held is not None and rng.random() < 0.7:
            belief = replace(belief, held=None).with_thing(_set_down(belief, belief.things[belief.held], rng))
        history += ((step, "ok" if ok else "failed"),)
        standing = assess(goal, belief, standing.progress, step.skill if ok else "")
    if standing.truth is Truth.TRUE:
        yield Moment(belief, (), history, None)
