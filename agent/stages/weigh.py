"""Weigh: probability under the language model times the learned chance of success. The best product wins."""

from collections.abc import Sequence

from ...models.recorded import OverBudget
from ...planning.progress import Progress
from ..chances import chance
from ..context import Context
from ..prompting import prompts
from ..state import Option, State, Update

SURE = 0.95
"""With one destination this good, a pick needs no other."""
FLOOR = 0.25
"""A step that the goal wants counts as at least this share of the likeliest such step."""
DONE_VALUE = 0.2
"""SayCan's fixed affordance for finishing."""
LEADING = 3
"""So many options are always sampled, to be shown."""
MAX_DOUBTS = 4


def weigh(context: Context, state: State) -> Update:
    options, evidence = list(state.options), "plan" if state.planned else "program"
    if options and context.method.scores and not (state.subgoal or state.carrying or state.program):
        try:
            options, evidence = _language(context, state)
        except OverBudget as error:
            return {"stop_reason": str(error)}
    options = _affordances(context, state, options)
    best = options[0] if options and options[0].product > 0 else None
    if not state.subgoal and not (best and best.opens):
        state.end_script()
    if best is None:
        return {"obstacle": " ".join([state.obstacle * bool(state.needs), _doubts(options)]).strip() or state.obstacle}
    if best.step is None:
        return {"status": "done", "reply": "Done."}
    update = {"options": tuple(options), "evidence": evidence, "choice": best}
    if best.opens:
        return update | {"subgoal": best.opens, "subprogress": Progress()}
    if not context.method.goals and best.destinations:
        return update | {"carrying": best.destinations, "pairs": (*state.pairs, best.call)}
    return update


def _language(context: Context, state: State) -> tuple[list[Option], str]:
    """Look-alikes share a text, and so a probability. Options are sorted, so that their order gives nothing away."""
    calls = sorted({option.call for option in state.options})
    if len(calls) == 1:
        return list(state.options), "only option"
    scores = context.model.score(prompts.weigh_prompt(context, state), calls)
    probability = dict(zip(calls, scores.probabilities, strict=True))
    # The short prompt names only the first few open conditions, so the model cannot know that the rest would do too.
    likeliest = max(probability[option.call] for option in state.options if not option.barred)
    floor = max(FLOOR * likeliest, 1e-9) if context.method.goals else 0.0
    return [
        option.model_copy(update={"language": max(probability[option.call], 0.0 if option.barred else floor)})
        for option in state.options
    ], scores.evidence


def _affordances(context: Context, state: State, options: Sequence[Option]) -> list[Option]:
    """Best first. An option whose language probability alone is below the best product so far is not sampled."""
    weighed: list[Option] = []
    best = 0.0
    for rank, option in enumerate(sorted(options, key=lambda option: -option.language)):
        if rank < LEADING or (not option.barred and (option.language > best or best == 0)):
            affordance, doubt = _affordance(context, state, option)
            option = option.model_copy(update={"affordance": affordance, "doubt": doubt})
            best = max(best, option.product)
        weighed.append(option)
    return sorted(weighed, key=lambda option: (-option.product, option.affordance is None))


def _affordance(context: Context, state: State, option: Option) -> tuple[float, str]:
    if option.step is None:
        return 0.0 if option.barred else DONE_VALUE, ""
    first, doubt = chance(context, state, option.step)
    if not first or not option.destinations:
        return first, doubt
    places: list[tuple[float, str]] = []
    for place in option.destinations:
        places.append(chance(context, state, place))
        if places[-1][0] >= SURE:
            break
    then, doubt = max(places, key=lambda pair: pair[0])
    return first * then, doubt


def _doubts(options: Sequence[Option]) -> str:
    doubts = list(dict.fromkeys(option.doubt for option in options if option.doubt and not option.barred))
    rest = [f"{len(doubts) - MAX_DOUBTS} more cannot be done either."] if len(doubts) > MAX_DOUBTS else []
    return " ".join(doubts[:MAX_DOUBTS] + rest)
