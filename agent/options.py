"""Skills bound to objects, as options for the next step."""

from collections.abc import Sequence
from itertools import islice

from ..skills.call import SkillCall, achievers, to_hold, to_set_down
from ..skills.conditions import OPENED
from ..tools.step_text import describe
from ..world.belief import Belief
from ..world.relations import holds, is_shut
from ..world.spot import TABLE, Spot
from ..world.truth import Truth
from .prompting.tuned import DONE, saycan_steps, saycan_text
from .state import Option

OTHER_STEPS = 3


def bind(belief: Belief, goal_steps: Sequence[SkillCall]) -> list[Option]:
    """The step that each goal step calls for now, if no precondition of either is known to be false."""
    steps: dict[SkillCall, list[SkillCall]] = {}
    for goal_step in goal_steps:
        if any(literal[0] != "holding" for literal in goal_step.definition.unmet(belief, *goal_step.arguments)):
            continue
        if goal_step.definition.sets_down and goal_step.thing != belief.held:
            steps.setdefault(to_hold(goal_step.thing), []).append(goal_step)
        else:
            steps.setdefault(goal_step, [])
    return [
        Option(call=describe(belief, step), step=step, destinations=tuple(destinations))
        for step, destinations in steps.items()
        if step.definition.ready(belief, *step.arguments) is not Truth.FALSE
    ]


def openings(belief: Belief) -> list[Option]:
    """Without a planner, whatever would open something is offered, and the language model has to choose."""
    return bind(belief, [step for i in belief.things if is_shut(belief, i) for step in achievers(OPENED, i)])


def others(belief: Belief, wanted: Sequence[Option]) -> list[Option]:
    """A few steps that the goal does not ask for, and `done`. They are scored beside the rest, but never taken."""
    if belief.held is None:
        steps = [to_hold(thing) for thing in belief.things if not belief.things[thing].form.fixed]
    else:
        vessels = [Spot(relation="inside", anchor=thing.id) for thing in belief.things.values() if thing.hollow]
        spots = [spot for spot in (TABLE, *vessels) if spot.anchor != belief.held]
        steps = [to_set_down(belief.held, spot) for spot in spots]
    taken = {option.call for option in wanted}
    rest = islice((option for option in bind(belief, steps) if option.call not in taken), OTHER_STEPS)
    barred = [option.model_copy(update={"barred": "the goal has no use for it"}) for option in rest]
    return [*barred, Option(call=DONE, barred="the goal is not known to hold")]


def pairs(belief: Belief) -> list[Option]:
    """SayCan's options: every pick-and-place pair that can begin and is not already so, and `done`."""
    ready = [option.step for option in bind(belief, [to_hold(thing) for thing in belief.things])]
    options = [
        Option(
            call=saycan_text(belief, thing, spot),
            step=pick,
            destinations=(to_set_down(thing, spot),),
        )
        for thing, spot in saycan_steps(belief)
        if (pick := to_hold(thing)) in ready and holds(belief, thing, spot) is Truth.FALSE
    ]
    return [*options, Option(call=DONE)]
