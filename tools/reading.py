"""Where the agent meets the language: a program is run against a belief, and comes to a goal, a question or a refusal.

That result is a `Reading`. Making one has no side effects, so the agent may try as many programs as it likes.
"""

import ast
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, TypeGuard

from ..planning.goal import Goal, Leave, Need
from ..world.belief import Belief
from ..world.data import Data
from ..world.truth import Truth
from .dispatch import Dispatcher
from .goals.constraint_checks import hoisted, in_words
from .goals.finishing import finish
from .imagine import play
from .library import all_tools
from .memory import Alternative, Memory, Pending
from .progress.assess import assess
from .session import Session
from .stops import SAME_QUESTION, Ask, Refuse, Rerun, Stop, ToolError, Unsure
from .summary import summary
from .unfinished import RESUME, is_repeat
from .values import Act, Group
from .wording import listed

Call = Callable[[str, Sequence[Any], dict[str, Any]], Any]
Run = Callable[[str, Call], object]
"""Runs a program, passing each tool call (name, args, kwargs) to the second argument and letting its errors out."""

FOLLOW_UPS = {"again", "instead", "more", "less", "reshape", "undo", "choose"}
MAX_TRIED = 4  # with more candidates than this, it asks without first trying each


class Reading(Data):
    """What one program makes of an instruction. With status `goal` and no clauses, there is only a reply to give."""

    status: Literal["goal", "asked", "refused"]
    instruction: str
    """After an answer to a question, the instruction that raised the question."""
    program: str
    written: str = ""
    """The program that was run. After an answer to a question, that is the answer, which runs the other."""
    goal: Goal = Goal()
    reply: str = ""
    """The question, the refusal, or the goal's answers."""
    summary: str = ""
    """The goal in words: "put the red block in the blue bowl"."""
    acts: tuple[Act, ...] = ()
    topic: tuple[int, ...] = ()
    left: tuple[int, ...] | None = None
    pending: Pending | None = None
    needs: tuple[Need, ...] = ()
    """What must be found out before the program can be read to its end. Until then there is no goal."""
    consulted: tuple[tuple[str, int], ...] = ()
    """The facts that it went by and a vision model has a say in, by predicate and thing."""
    exhaustive: bool = False
    """Whether it goes by an "all", a count or a "none"."""
    covered: bool = False
    """Whether something that would count may lie where the robot cannot look."""
    resumes: bool = False
    """Whether its goal is, or begins with, that of the unfinished command."""
    cancels: bool = False
    """Whether it calls that command off."""

    @property
    def outcome(self) -> str:
        """Equal for readings that come to the same, however their programs differ."""
        if self.status == "refused":
            return self.status
        if not self.goal.clauses:
            return f"{self.status} {self.reply} {self.needs}"
        clauses = (
            clause.model_dump_json(exclude={"order": True, "things": {"newcomers"}}) for clause in self.goal.clauses
        )
        return "\n".join(clauses)


def interpret(instruction: str, program: str, belief: Belief, memory: Memory, run: Run) -> Reading:
    """Run the program. "Which one?" is asked only if the answer would matter.

    Raises `ToolError`, or whatever else `run` raises, if the program needs repair.
    """
    reading = _read(Pending(instruction=instruction, program=program), belief, memory, run)
    while (pending := reading.pending) and 0 < len(pending.choices) <= MAX_TRIED:
        answers = [pending.answers | {pending.key: Group(ids=(choice,), named=True)} for choice in pending.choices]
        tried = [_read(pending.model_copy(update={"answers": each}), belief, memory, run) for each in answers]
        possible = [each for each in tried if each.status != "refused"] or tried
        useful = [each for each in possible if not _already_met(each, belief)] or possible[:1]
        if len(useful) > 1 and (useful[0].pending or len({each.outcome for each in useful}) > 1):
            break
        reading = useful[0]
    return reading.model_copy(update={"written": program})


def agree(first: Reading, second: Reading, belief: Belief) -> bool:
    """Whether two readings come to the same: as they are stated, or because meeting either meets the other."""
    if first.outcome == second.outcome or first.summary == second.summary:
        return True
    if not all(reading.goal.achieve and not reading.goal.perform for reading in (first, second)):
        return False
    return all(_already_met(a, play(b.goal, belief)[0]) for a, b in ((first, second), (second, first)))


def ask_between(readings: Sequence[Reading]) -> Reading:
    """Ask which of several readings is meant or, given one, whether it is. `choose` and `confirm` answer."""
    first = readings[0]
    words = [reading.summary or "just answer" for reading in readings]
    question = f"Should I {listed(words, 'or')}?"
    alternatives = tuple(
        Alternative(
            program=reading.program,
            things=tuple(i for act in reading.acts for i in act.things.ids),
            places=tuple(place for act in reading.acts for place in act.places),
        )
        for reading in readings
    )
    pending = Pending(instruction=first.instruction, question=question, alternatives=alternatives)
    return Reading(
        status="asked", instruction=first.instruction, program=first.program, reply=question, pending=pending
    )


def _read(source: Pending, belief: Belief, memory: Memory, run: Run) -> Reading:
    session = Session(belief, memory, all_tools(), source.answers)
    reading = _run(session, source, run)
    if not reading.resumes and is_repeat(memory, source.program, reading.acts, reading.goal):
        return _read(source.model_copy(update={"program": RESUME}), belief, memory, run).model_copy(
            update={"program": source.program}
        )
    if session.exhaustive:
        reading = reading.model_copy(update={"exhaustive": not reading.needs, "covered": bool(session.covers)})
    return reading.model_copy(update={"consulted": tuple(sorted({*reading.consulted, *session.consulted}))})


def _run(session: Session, source: Pending, run: Run) -> Reading:
    belief, memory = session.belief, session.memory
    _prepare(session, source.program)
    said: dict[str, Any] = {"instruction": source.instruction, "program": source.program}
    try:
        try:
            run(hoisted(source.program, session.tools), Dispatcher(session).call)
        except (Stop, ToolError):
            raise
        except Exception:
            if session.missing:
                raise Refuse(session.missing) from None
            raise
        goal = finish(session)
    except Rerun as rerun:
        pointed = (memory.pending or memory).pointed
        return _read(rerun.pending, belief, memory.model_copy(update={"pending": None, "pointed": pointed}), run)
    except Unsure as unsure:
        goal = Goal(maintain=(Leave(things=tuple(sorted(session.left_alone))), *session.constraints))
        return Reading(status="goal", goal=goal, needs=unsure.needs, **said)
    except Ask as ask:
        gap = {"question": ask.question, "key": ask.key, "choices": ask.choices, "proposed": ask.proposed}
        pending = memory.pending if ask.key == SAME_QUESTION else source.model_copy(update=gap)
        return Reading(status="asked", reply=ask.question, pending=pending, topic=session.topic, **said)
    except Refuse as refusal:
        acts = tuple(session.acts)
        topic = acts[-1].things.ids if acts and acts[-1].things.mode == "all" else session.topic
        return Reading(
            status="refused",
            reply=str(refusal),
            goal=Goal(maintain=session.constraints),
            acts=acts,
            topic=topic,
            **said,
        )
    acts = tuple(session.acts)
    manner = f", {in_words(belief, goal.constraints)}" if goal.constraints and acts else ""
    said |= {"reply": " ".join(goal.answer), "summary": summary(belief, acts) + manner, "left": session.left}
    said |= {"resumes": session.resumed is not None, "cancels": session.cancelled}
    return Reading(status="goal", goal=goal, acts=acts, topic=session.topic, **said)


def _prepare(session: Session, program: str) -> None:
    """Tell the session what it must know of the program as a whole before the first call."""
    try:
        nodes = list(ast.walk(ast.parse(program)))
    except SyntaxError:
        return  # the sandbox reports it
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    session.answering = "choose" in names
    session.following = bool(names & FOLLOW_UPS)
    kept = [node.value for node in nodes if isinstance(node, ast.Assign | ast.Attribute | ast.Subscript)]
    kept += [node.iter for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    calls = {ast.unparse(node.func) for node in kept if isinstance(node, ast.Call)}
    passed = [each for node in nodes if _is_call(node, session.tools) for each in _arguments(node)]
    session.counting = any(_is_call(node, ["every"]) and node not in passed for node in nodes)
    answers = [each for node in nodes if _is_call(node, ["answer"]) for each in node.args]
    session.reported = {ast.unparse(node.func) for node in answers if isinstance(node, ast.Call)}
    session.eager = "a" in calls or "others" in names or "it" in names and "pick" not in names


def _is_call(node: ast.AST, names: Collection[str]) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and ast.unparse(node.func) in names


def _arguments(call: ast.Call) -> list[ast.expr]:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    return [item for each in given for item in (each.elts if isinstance(each, ast.List) else [each])]


def _already_met(reading: Reading, belief: Belief) -> bool:
    return bool(reading.goal.clauses) and assess(reading.goal, belief).truth is Truth.TRUE
