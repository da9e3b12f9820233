"""The planner's part in the loop: keep the plan while it holds, and search for another when it does not."""

import math
from collections.abc import Iterator, Sequence

from ..perception.belief import Belief
from ..planning.goal import Need
from ..planning.pddl import domain_text, problem_text
from ..planning.problem import Literal
from ..planning.search import search
from ..skills.library import SKILLS
from ..tools.wants import Want
from ..tools.wording import named
from .chances import chance
from .context import Context
from .domain import Translation, means
from .state import State, Update

STEP = 100
"""What a sure step costs. One with chance p costs -ln p times as much again."""
MAX_DOUBTS = 2


def plan(context: Context, state: State) -> Update:
    """The steps to the open wants or needs. If there are none, `obstacle` says why."""
    belief, doubts = context.belief, list[str]()
    names = Translation(belief, means(belief, state.wants), state.needs)

    def cost(step: Want) -> int | None:
        if step.thing in state.goal.untouchable and step.skill != "look":
            doubts.append(f"That would mean moving {named(belief, [step.thing or 0])}, which I am to leave alone.")
            return None
        if _hindered(belief, step):
            return STEP if len(state.outcomes(step)) < context.method.tries else None
        likelihood, doubt = chance(context, state, step)
        doubts.append(doubt)
        return round(STEP * (1 - math.log(likelihood))) if likelihood else None

    problems = [names.problem(goal, cost) for goal in _goals(names, state)]
    kept = [action for action, _ in state.plan]
    if length := next(filter(None, (problem.solved_by(kept) for problem in problems)), None):
        return {"planned": tuple(names.steps[action] for action in kept[:length])}
    for problem in problems:
        texts = {"domain": domain_text(problem), "problem": problem_text(problem)}
        context.pddl.append(texts)
        if found := search(**texts):
            steps = tuple(names.steps[action] for action in found)
            return {"plan": tuple(zip(found, steps, strict=True)), "planned": steps}
    reasons = list(dict.fromkeys(filter(None, doubts)))[:MAX_DOUBTS] or ["I cannot find a way to do that."]
    return {"plan": (), "planned": (), "obstacle": " ".join([state.obstacle, *reasons]).strip()}


def is_needed(context: Context, state: State) -> bool:
    """Whether something has to be found out, or stands in the way of a want. Otherwise there is nothing to search."""
    return bool(state.needs) or any(_hindered(context.belief, want) for want in state.wants)


def _hindered(belief: Belief, step: Want) -> bool:
    """Whether it cannot be done now, or by simply picking up its thing first."""
    unmet = SKILLS[step.skill].unmet(belief, *step.arguments)
    return any(each[0] != "holding" or _hindered(belief, Want(skill="pick", thing=each[1])) for each in unmet)


def _goals(names: Translation, state: State) -> Iterator[list[list[Literal]]]:
    """The whole of what is open and, failing that, any part of it."""
    if state.needs:
        yield _knowing(names, state.needs)
        return
    by_thing: dict[int | None, list[Literal]] = {}
    for want in state.wants:
        by_thing.setdefault(want.thing, []).append(names.did(want))
    if state.each and len(by_thing) > 1:
        yield list(by_thing.values())
    yield [[literal for group in by_thing.values() for literal in group]]


def _knowing(names: Translation, needs: Sequence[Need]) -> list[list[Literal]]:
    """A search needs one good outcome. Anything else must be known, whichever way it turns out."""
    if needs[0].search:
        return [[("known_true", names.name(need)) for need in needs]]
    return [[("not", "unknown", names.name(need))] for need in needs]
