"""Check: before anything moves, a model says whether this is an order to act now, and whether the program fits it.

A program that is not to run yet is withheld. It becomes the open question, so that a go-ahead in the next turn runs it.
"""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ...models.embedded.verdict import Kind, Verdict
from ...perception.recognition.nouns import nouns
from ...planning.goal import Goal
from ...skills.library import USERS
from ...tools.library import all_tools, vocabulary
from ...tools.memory import Alternative, Pending
from ...tools.reading import FOLLOW_UPS, Reading
from ...tools.wording import listed
from ..context import Context
from ..foresight import foreseen_calls, plan_in_words
from ..prompting import prompts
from ..prompting.tuned import normalised
from ..script import is_feedback
from ..state import Check, Decisions, State, Update
from .interpret import interpret, read_programs

LEAST_ORDER = 0.5
"""The probability of an order to act now that a motion needs."""
DOUBTFUL_ORDER = 0.15
"""From this probability of an order up, the robot asks whether one was meant."""
LEAST_ASSENT = 0.9
"""The probability of a go-ahead that runs a withheld program, unless the reader too took it for a yes."""
LEAST_FIT = 0.5
RUNNER_UP_FIT, RUNNER_UP_CHANCE, RUNNERS_UP = 0.9, 0.02, 6
"""What the check and the reader must give to a less likely program for it to be taken, and how many are tried."""
GO_AHEAD, NO_PROGRAM = "confirm(True)", "decline()"
ANSWERS = {"confirm", "choose"}
REPLIES: dict[Kind, str] = {
    "remark": "Noted. I did not take that as an order, so I have moved nothing.",
    "greeting": "Hello. Tell me what to move, or ask me about the things on the table.",
    "thanks": "You are welcome.",
    "forbid": "All right, I will not do that.",
}
UNANSWERED = "I took that as a question, but I cannot answer it. I have moved nothing."
STILL_WAITING = 'All right, I will wait. Say "go" when you are ready.'
_COMPUTING = (ast.While, ast.FunctionDef, ast.Lambda, ast.Assign, ast.Attribute, ast.BinOp, ast.comprehension)


def check(context: Context, state: State) -> Update:
    if state.reading is None or state.status or state.check or state.steps:
        return {}
    if context.method.check and not state.program:
        _checked(context, state)
    if state.dry_run and not state.status and _moves(state) and _reading(state).status == "goal":
        _foresee(context, state, "Nothing was moved.")
    return vars(state.decisions)


def judge(context: Context, instruction: str, programs: Sequence[str]) -> list[Verdict]:
    from ...models.embedded.check import load_checker

    said, sighted = normalised(instruction), not context.model.tuned
    worded = [_with_users_nouns(program, said.lower()) for program in programs] if sighted else programs
    verdicts = load_checker().judge(said, worded, sighted)
    pairs = zip(programs, verdicts, strict=True)
    return [verdict if _is_judged(program) else replace(verdict, fit=1.0, left_over=()) for program, verdict in pairs]


def _with_users_nouns(program: str, said: str) -> str:
    """A reader that sees the table may write a thing's listed name. The check is shown the synonym that was said."""

    def as_said(noun: re.Match[str]) -> str:
        words = (noun[0], *nouns().synonyms(noun[0]))
        return next((word for word in words if re.search(rf"\b{re.escape(word)}s?\b", said)), noun[0])

    return re.sub(r"""\b[a-z]+(?=["'])""", as_said, program)


def _checked(context: Context, state: State) -> State:
    programs, reading, pending = state.programs or (NO_PROGRAM,), _reading(state), state.memory.pending
    verdicts, calls = judge(context, state.instruction, programs), _calls(programs[0])
    only_tells = not reading.goal.clauses and ("answer" in calls or _only_looks(state) or not _moves(state))
    kind = _kind(verdicts[0], may_ask=only_tells)
    state = _noted(state, kind, verdicts[0])
    if pending and len(pending.alternatives) == 1:
        if answered := _go_ahead(context, state, pending, verdicts[0], kind):
            return answered
    elif pending and calls & ANSWERS and kind not in ("plan", "wait"):
        return state
    if kind in ("plan", "wait"):
        return _not_now(context, state, verdicts[0], kind)
    harmless = reading.status == "goal" and not _moves(state)
    if (
        harmless
        or kind == "question"
        and only_tells
        or kind == "assent"
        and calls & (FOLLOW_UPS | ANSWERS | {"resume"})
    ):
        return state
    if kind in ("order", "assent"):
        state = _best_fitting(context, state, verdicts)
        return _ask_first(context, state) if _moves(state) and (_is_unfit(state) or kind == "assent") else state
    if verdicts[0].kinds["order"] >= DOUBTFUL_ORDER:
        return _ask_first(context, state) if _moves(state) else state
    if kind == "question":
        return _say(context, state, "refused", UNANSWERED, None)
    return _say(context, state, "answered", REPLIES[kind], None if kind == "forbid" else pending)


def _go_ahead(context: Context, state: State, pending: Pending, verdict: Verdict, kind: Kind) -> State | None:
    """The answer to a question about a withheld program. None if something else was said."""
    withheld, yes = pending.alternatives[0].program, state.programs[:1] == (GO_AHEAD,)
    if verdict.kinds["assent"] >= (LEAST_ORDER if yes else LEAST_ASSENT):
        return _reread(context, state, (withheld if is_feedback(withheld) else GO_AHEAD,))
    if kind == "wait" and not _reading(state).acts:
        return _say(context, state, "asked", STILL_WAITING, pending)
    if kind == "assent" or kind == "order" and yes:
        return _say(context, state, "asked", f"I did not follow that. {pending.question}", pending)
    return None


def _kind(verdict: Verdict, may_ask: bool) -> Kind:
    """An order or a go-ahead if those are likely enough, and otherwise the likeliest of the other kinds."""
    chances = verdict.kinds
    acting: tuple[Kind, ...] = ("order", "assent", "question") if may_ask else ("order", "assent")
    likely = sum(chances[kind] for kind in acting) >= LEAST_ORDER
    return max((kind for kind in chances if (kind in acting) == likely), key=chances.__getitem__)


def _best_fitting(context: Context, state: State, verdicts: Sequence[Verdict]) -> State:
    """With only the programs that fit or, if none does, with the likeliest runner-up that clearly does."""
    judged = zip(state.programs, verdicts, strict=False)
    fitting = {program: verdict for program, verdict in judged if verdict.fit >= LEAST_FIT}
    if not fitting and state.calibrated and (others := _runners_up(context, state)):
        pairs = zip(others, judge(context, state.instruction, others), strict=True)
        fitting = dict([pair for pair in pairs if pair[1].fit >= RUNNER_UP_FIT and _is_judged(pair[0])][:1])
    if not fitting or tuple(fitting) == state.programs:
        return state
    assert state.check
    first = state.decisions
    _noted(_reread(context, state, tuple(fitting)), state.check.kind, next(iter(fitting.values())))
    return state if _reading(state).program else state.update(vars(first))


def _runners_up(context: Context, state: State) -> list[str]:
    words = replace(vocabulary(all_tools().values()), least_chance=RUNNER_UP_CHANCE)
    readings = context.model.write(prompts.interpret_prompt(context, state), words).readings or ()
    return [program for program, _ in readings if program not in state.programs][:RUNNERS_UP]


def _not_now(context: Context, state: State, verdict: Verdict, kind: Kind) -> State:
    """The plan in words, or a wait. If the frame has misled a tuned reader, it is given the action alone."""
    if (_is_unfit(state) or not _moves(state)) and context.model.tuned and verdict.action:
        with state.assuming(vars(Decisions(instruction=verdict.action))):
            update = interpret(context, state)
            moves = not update.get("status") and _moves(state.update(update))
        if moves:
            (verdict,) = judge(context, verdict.action, update["programs"][:1])
            state = _noted(state.update(update), kind, verdict)
    if not _moves(state):
        return state
    if kind == "wait" and _is_unfit(state):
        return _ask_first(context, state)
    if kind == "wait":
        question = f'I am ready to {_reading(state).summary or "start"}. Shall I? Say "go" when you want me to.'
        return _say(context, state, "asked", question, _withholding(state, question))
    rest = f"That leaves out {_quoted(state)}. " if _is_unfit(state) and _quoted(state) else ""
    return _foresee(context, state, f'{rest}I have moved nothing. Say "go ahead" if you want it done.')


def _ask_first(context: Context, state: State) -> State:
    summary = _reading(state).summary
    if _is_unfit(state) and _quoted(state):
        question = f"I cannot account for {_quoted(state)}. Should I go ahead without that"
        question += f", and {summary}?" if summary else "?"
    else:
        question = f"I am not sure that I understood. Should I {summary or 'go ahead'}?"
    return _say(context, state, "asked", question, _withholding(state, question))


def _foresee(context: Context, state: State, ending: str) -> State:
    reading = _reading(state)
    plan = plan_in_words(reading, state.belief)
    pending = _withholding(state, f"Should I {reading.summary or 'go ahead'}?")
    state = _say(context, state, "answered", f"{plan} {ending}", pending)
    return state.update({"foreseen": foreseen_calls(reading, state.belief)})


def _say(
    context: Context, state: State, status: Literal["answered", "asked", "refused"], reply: str, pending: Pending | None
) -> State:
    """End the turn with no motion, and with nothing of the program left for a follow-up to take up."""
    state.end_script()
    reading = Reading(
        status="goal" if status == "answered" else status,
        instruction=state.instruction,
        program=_reading(state).program,
        goal=Goal(maintain=state.memory.ahead),
        reply=reply,
        pending=pending,
    )
    update = {"reading": reading, "status": status, "reply": reply, "unsure": (), "feedback": False, "subgoal": None}
    return state.update(update)


def _withholding(state: State, question: str) -> Pending:
    reading = _reading(state)
    alternative = Alternative(program=reading.program)
    return Pending(instruction=reading.instruction, question=question, alternatives=(alternative,))


def _reread(context: Context, state: State, programs: tuple[str, ...]) -> State:
    state.end_script()
    state = state.update({"feedback": False, "subgoal": None})
    return state.update(read_programs(context, state, programs))


def _noted(state: State, kind: Kind, verdict: Verdict) -> State:
    left_over = verdict.left_over if verdict.fit < LEAST_FIT else ()
    return state.update({"check": Check(kind=kind, fit=round(verdict.fit, 3), left_over=left_over)})


def _reading(state: State) -> Reading:
    assert state.reading
    return state.reading


def _moves(state: State) -> bool:
    """Whether the arm would move: now, or once the reading's question about a thing or a place is answered."""
    reading = _reading(state)
    gap = reading.pending and (reading.pending.key or reading.pending.alternatives)
    return bool(reading.goal.clauses or reading.needs or reading.resumes or state.feedback or gap)


def _only_looks(state: State) -> bool:
    """Whether the program is a way to find something out, such as weighing."""
    strings = {node.value for node in _nodes(_reading(state).program) if isinstance(node, ast.Constant)}
    return bool(strings & {"look into", "weigh"})


def _is_unfit(state: State) -> bool:
    return state.check is not None and state.check.fit < LEAST_FIT


def _quoted(state: State) -> str:
    return listed(f'"{words}"' for words in state.check.left_over) if state.check and state.check.left_over else ""


def _calls(program: str) -> set[str]:
    return {ast.unparse(node.func) for node in _nodes(program) if isinstance(node, ast.Call)}


def _is_judged(program: str) -> bool:
    """The model cannot follow a computation, and does not know what words a user's own tool or skill stands for."""
    own = {name for name, tool in all_tools().items() if not tool.builtin} | set(USERS)
    nodes = _nodes(program)
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return not own & (_calls(program) | strings) and not any(isinstance(node, _COMPUTING) for node in nodes)


def _nodes(program: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(program)))
    except SyntaxError:
        return []
