"""Begin: make a turn's first state, from the conversation so far or from the journal's last checkpoint."""

from ...errors import BadInput
from ..context import Context
from ..request import LIFT_HALT, Request, go_on_command
from ..state import State, Update
from .resume import reminder


def begin(context: Context, request: Request, thread: str) -> State:
    """`thread` is the one under which LangGraph keeps this turn's checkpoints."""
    supervisor, robot = context.supervisor, context.robot
    command = go_on_command(request.instruction) if robot.halted and not request.dry_run else None
    if command:
        robot.resume()
    state = State.following(supervisor.latest, **dict(request), said=request.instruction, max_steps=context.max_steps)
    supervisor.begin(state)
    if command == LIFT_HALT:
        reply = f"The arm may move again. {reminder(state.memory)}".strip()
        return state.update({"status": "answered", "reply": reply, "cut_short": True})
    state.premise = state.belief if request.reading else None
    supervisor.write(
        {"event": "turn", "state": request.model_dump(mode="json", exclude_defaults=True), "thread": thread}
    )
    return _ready(context, state)


def carry_on(context: Context, thread: str) -> State:
    """The journal's unfinished turn, to go on from a fresh look."""
    supervisor = context.supervisor
    if supervisor.journal is None:
        raise BadInput("There is nothing to carry on: the agent was made without `journal=`.")
    state, trail = supervisor.journal.restore(supervisor.latest)
    state.max_steps, context.arm.taken_at = context.max_steps, state.grasp_pose or context.arm.taken_at
    supervisor.begin(state)
    supervisor.interruptions.restore(trail)
    supervisor.write({"event": "carrying on", "thread": thread})
    return _ready(context, state)


def _ready(context: Context, state: State) -> State:
    """With the hand clear of whatever an interrupted motion has left it at."""

    def get_clear() -> Update:
        context.supervisor.interruptions.get_clear(state)
        return {}

    context.supervisor.run(None, get_clear)
    return state
