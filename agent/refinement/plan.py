"""The planner's part in the loop: keep the plan while it holds, and search for another when it does not."""

import math
from collections.abc import Iterator, Sequence

from ...planning.goal import Need
from ...planning.pddl import domain_text, problem_text
from ...planning.problem import Literal
from ...planning.search import search
from ...skills.call import SkillCall
from ...tools.wording import named, sentence
from ...world.belief import Belief
from ...world.relations import moving_with
from ..chances import chance
from ..context import Context
from ..state import State, Update
from .domain import Obstructions, Translation, is_obstructed, means, plain

STEP = 100
"""What a sure step costs. One with chance p costs -ln p times as much again."""
MAX_DOUBTS = 2


def plan(context: Context, state: State, obstructions: Obstructions) -> Update:
    """The steps to the goal's open steps or needs. If there are none, `obstacle` says why."""
    belief, doubts = state.belief, list[str]()
    goal_steps = [
        (found := obstructions.get(plain(goal_step))) and found.instead or goal_step for goal_step in state.goal_steps
    ]
    names = Translation(belief, means(belief, goal_steps, obstructions), state.needs, obstructions)

    def cost(step: SkillCall) -> int | None:
        if left := [i for i in _moved_by(belief, step) if i in state.goal.untouchable]:
            doubts.append(f"That would mean moving {named(belief, left[:1])}, which I am to leave alone.")
            return None
        if is_obstructed(belief, step) or plain(step) in obstructions:
            return STEP if len(state.outcomes(step)) < context.method.tries else None
        likelihood, doubt = chance(context, state, step)
        doubts.append(doubt)
        return round(STEP * (1 - math.log(likelihood))) if likelihood else None

    problems = [names.problem(goal, cost) for goal in _goals(names, state, goal_steps)]
    actions = {plain(step): action for action, step in names.steps.items()}
    kept = [action if action in names.steps else actions.get(plain(step), action) for action, step in state.plan]
    if length := next(filter(None, (problem.solved_by(kept) for problem in problems)), None):
        return {"planned": tuple(names.steps[action] for action in kept[:length])}
    for problem in problems:
        texts = {"domain": domain_text(problem), "problem": problem_text(problem)}
        state.pddl = texts
        if found := search(**texts):
            steps = tuple(names.steps[action] for action in found)
            return {"plan": tuple(zip(found, steps, strict=True)), "planned": steps}
    waits = [
        sentence(obstructions[goal_step].reason)
        for goal_step in map(plain, state.goal_steps)
        if goal_step in obstructions
    ]
    reasons = list(dict.fromkeys(filter(None, doubts)))[:MAX_DOUBTS] or ["I cannot find a way to do that."]
    reasons = waits[:1] + reasons
    return {"plan": (), "planned": (), "obstacle": " ".join([state.obstacle, *reasons]).strip()}


def is_needed(state: State) -> bool:
    """Whether something has to be found out, or stands in the way of a goal step. If not, there is no search."""
    return bool(state.needs) or any(is_obstructed(state.belief, goal_step) for goal_step in state.goal_steps)


def _moved_by(belief: Belief, step: SkillCall) -> list[int]:
    """Of a vessel that is opened, that is the vessel itself and its lid."""
    skill = step.definition
    if step.thing is None or skill.only_looks:
        return []
    if (other := skill.sets_aside(belief, step.thing)) is not None:
        return [step.thing, other]
    return moving_with(belief, step.thing) if skill.grasps or skill.slides else [step.thing]


def _goals(names: Translation, state: State, goal_steps: Sequence[SkillCall]) -> Iterator[list[list[Literal]]]:
    """The whole of what is open and, failing that, any part of it."""
    if state.needs:
        yield _knowing(names, state.needs)
        return
    by_thing: dict[int | None, list[Literal]] = {}
    for goal_step in goal_steps:
        by_thing.setdefault(goal_step.thing, []).append(names.did(goal_step))
    if state.each and len(by_thing) > 1:
        yield list(by_thing.values())
    yield [[literal for group in by_thing.values() for literal in group]]


def _knowing(names: Translation, needs: Sequence[Need]) -> list[list[Literal]]:
    """A search needs one good outcome. Anything else must be known, whichever way it turns out."""
    if needs[0].search:
        return [[("known_true", names.name(need)) for need in needs]]
    return [[("not", "unknown", names.name(need))] for need in needs]
