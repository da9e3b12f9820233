"""Propose: the skills that would advance the goal, the planner's step, a few that would not, and the model's own."""

from contextlib import suppress

from ...models.protocol import Reply
from ...models.recorded import OverBudget
from ...models.replies import InvalidReply, NoValidReply, ask, read_code
from ...tools.progress.assess import assess
from ...tools.sandbox.checks import ProgramError
from ...tools.stops import Stop, ToolError
from ...world.relations import NEAR, gap
from ..context import Context
from ..options import bind, openings, others, pairs
from ..prompting import prompts
from ..refinement.domain import Obstructions, aside, plain
from ..refinement.plan import is_needed, plan
from ..refinement.refine import Refinement
from ..script import Script, step_calls
from ..state import Option, State, Update
from .interpret import with_functions


def propose(context: Context, state: State) -> Update:
    belief = state.belief
    if not context.method.goals:
        return {"options": tuple(pairs(belief) if belief.held is None else bind(belief, state.carrying))}
    options, update = _bound(context, state)
    if state.subgoal or state.program or not context.method.scores:
        return update | {"options": tuple(options)}
    if state.consult:
        update |= {"consult": False, "consulted": (*state.consulted, len(state.steps))}
        with suppress(NoValidReply, OverBudget):  # The bound skills remain.
            prompt = prompts.step_prompt(context, state)
            options += ask(context.model, prompt, lambda reply: _own_step(context, state, reply))
    return update | {"options": (*options, *others(belief, options)) if options else ()}


def _bound(context: Context, state: State) -> tuple[list[Option], Update]:
    """The goal's steps that can be seen to now, and the planner's next step. Those that have to wait are barred."""
    belief, method = state.belief, context.method
    options = bind(belief, state.goal_steps)
    if not method.planner:
        return options + (openings(belief) if method.scores and not options and state.goal_steps else []), {}
    if not state.goal_steps:
        return options, {"planned": ()}
    if not method.refinement:
        return _planned(context, state, options, {}, stuck=False)
    if belief.held in state.cleared and all(goal_step.clearing for goal_step in state.goal_steps):
        # The goal would have it set down in the nearest free place, where it may be in the way again.
        state.goal_steps = (aside(belief.held),)
        options = bind(belief, state.goal_steps)
    refinement = Refinement(context, state)
    obstructions = refinement.obstructions(options)
    stuck = bool(obstructions) and not refinement.has_fair(options)
    waiting = {
        goal_step: obstructions[plain(goal_step)].reason
        for goal_step in state.goal_steps
        if plain(goal_step) in obstructions
    }
    ready = (
        bind(belief, [goal_step for goal_step in state.goal_steps if goal_step not in waiting]) if waiting else options
    )
    ready, update = _planned(context, state, ready, obstructions, stuck)
    refinement.look_ahead(ready, update["planned"] or [step for _, step in state.plan])
    barred = [
        option.model_copy(update={"barred": waiting[next(iter(option.destinations), option.step)]})
        for option in bind(belief, list(waiting))
        if option.step and method.scores and ready and all(option.step != other.step for other in ready)
    ]
    cleared = sorted({*state.cleared, *refinement.blockers(update["planned"])})
    return ready + barred, update | {"cleared": tuple(cleared)}


def _planned(
    context: Context, state: State, options: list[Option], obstructions: Obstructions, stuck: bool
) -> tuple[list[Option], Update]:
    if context.method.scores and not stuck and not is_needed(state):
        return options, {"planned": ()}
    update = plan(context, state, obstructions)
    steps = update["planned"][:2]
    moves = len(steps) == 2 and steps[0].definition.grasps and steps[1].definition.sets_down
    planned = bind(state.belief, steps[1:] if moves else steps[:1])
    if not context.method.scores or not planned:
        return planned, update
    return [*options, *(option for option in planned if all(option.step != o.step for o in options))], update


def _own_step(context: Context, state: State, reply: Reply) -> list[Option]:
    """The model's program, run as far as its first motion."""
    code = read_code(reply.text)
    try:
        program, _ = with_functions(context, state, code, step_calls())
        script = Script(program, state.belief, state.memory, movable=_movable(state))
        first = script.advance(state.belief)
    except (ProgramError, ToolError, Stop) as error:
        raise InvalidReply(str(error).rstrip(".")) from None
    if first is None:
        return []
    state.script = script
    options = bind(state.belief, assess(first, state.belief).steps)
    return [option.model_copy(update={"call": code, "opens": first}) for option in options]


def _movable(state: State) -> frozenset[int]:
    """What the goal wants moved, and whatever stands close enough to be in its way."""
    things = state.belief.things
    wanted = [things[goal_step.thing] for goal_step in state.goal_steps if goal_step.thing is not None]
    anchors = {goal_step.spot.anchor for goal_step in state.goal_steps if goal_step.spot}
    close = {i for i, thing in things.items() if i not in anchors and any(gap(thing, w) <= NEAR for w in wanted)}
    return frozenset(close | {thing.id for thing in wanted}) - state.goal.untouchable
