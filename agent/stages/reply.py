"""Reply: say truthfully how the turn ended."""

from ...planning.goal import KeepAway
from ...tools.memory import changes
from ...tools.wording import named
from ..context import Context
from ..state import State, Update


def reply(context: Context, state: State) -> Update:
    reading = state.reading
    if state.status == "failed":
        return {"reply": " ".join([state.reply, *_left(context)])}
    if state.status != "done" or reading is None:
        return {}
    unseen = [i for i in state.waived if i in context.belief.unseen]
    caveat = f" I could not see into {named(context.belief, unseen)}." if unseen else ""
    if not reading.goal.clauses:
        return {"status": "answered", "reply": reading.reply + caveat}
    done = f"Done: {reading.summary}." if context.steps else "That is already so."
    if aside := [thing for thing in _moved(context) if thing in state.cleared] if state.cleared else []:
        done += f" I moved {named(context.belief, aside)} out of the way."
    return {"reply": f"{done} {reading.reply}".strip() + caveat}


def _moved(context: Context) -> list[int]:
    poses = changes(context.before, context.belief) if context.before else ()
    shunned = {i for each in context.arm.monitor.constraints if isinstance(each, KeepAway) for i in each.things}
    return [pose.thing for pose in poses if pose.thing not in (context.belief.held, *shunned)]


def _left(context: Context) -> list[str]:
    """How things stand after a failure."""
    if not context.steps:
        return []
    belief, moved = context.belief, _moved(context)
    sentences = [f"I moved {named(belief, moved)}."] if moved else []
    return sentences + ([] if belief.held is None else [f"I am still holding {named(belief, [belief.held])}."])
