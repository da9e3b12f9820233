"""Reply: say truthfully how the turn ended."""

from ...planning.goal import KeepAway
from ...tools.memory import changes
from ...tools.wording import named
from ..context import Context
from ..state import State, Update


def reply(context: Context, state: State) -> Update:
    reading = state.reading
    if state.status == "failed":
        return {"reply": " ".join([state.reply, *_left(context, state)])}
    if state.status != "done" or reading is None:
        return {}
    unseen = [i for i in state.unresolved if i in state.belief.unseen]
    caveat = f" I could not see into {named(state.belief, unseen)}." if unseen else ""
    if not reading.goal.clauses:
        return {"status": "answered", "reply": reading.reply + caveat}
    done = f"Done: {reading.summary}." if state.steps else "That is already so."
    if aside := [thing for thing in _moved(context, state) if thing in state.cleared] if state.cleared else []:
        done += f" I moved {named(state.belief, aside)} out of the way."
    return {"reply": f"{done} {reading.reply}".strip() + caveat}


def _moved(context: Context, state: State) -> list[int]:
    poses = changes(state.before, state.belief) if state.before else ()
    shunned = {i for each in context.arm.monitor.constraints if isinstance(each, KeepAway) for i in each.things}
    return [pose.thing for pose in poses if pose.thing not in (state.belief.held, *shunned)]


def _left(context: Context, state: State) -> list[str]:
    """How things stand after a failure."""
    if not state.steps:
        return []
    belief, moved = state.belief, _moved(context, state)
    sentences = [f"I moved {named(belief, moved)}."] if moved else []
    return sentences + ([] if belief.held is None else [f"I am still holding {named(belief, [belief.held])}."])
