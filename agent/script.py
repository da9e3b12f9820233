"""A program that runs alongside the robot: it is suspended at each control call, and resumed after a fresh look."""

import ast
import inspect
from collections.abc import Sequence
from functools import reduce
from typing import Any

from ..planning.goal import Goal
from ..skills.call import SkillCall
from ..skills.library import step_skills
from ..tools.dispatch import Dispatcher
from ..tools.goals.constraint_checks import hoisted
from ..tools.goals.finishing import finish
from ..tools.library import all_tools, readers
from ..tools.memory import Memory
from ..tools.progress.assess import assess
from ..tools.reading import Reading
from ..tools.sandbox import runner
from ..tools.session import Session
from ..tools.stops import ToolError
from ..tools.summary import summary
from ..tools.values import Act
from ..world.belief import Belief
from ..world.truth import Truth


class Script:
    """Each control call becomes a small goal, which the graph checks, carries out and verifies like any other.

    With `movable`, it is a step program: it calls skills, and may move only those things.
    """

    def __init__(self, source: str, belief: Belief, memory: Memory, movable: frozenset[int] | None = None) -> None:
        self._source, self._movable = source, movable
        self._calls = goal_calls() if movable is None else step_calls()
        self._program = runner.start(hoisted(source, self._calls), self._calls)
        self._session = Session(belief, memory, all_tools(), {})
        self._session.eager = True
        self._dispatcher = Dispatcher(self._session)
        self._value: Any = None
        self._goal, self._acts = Goal(), list[Act]()

    def advance(self, belief: Belief) -> Goal | None:
        """Run on to the next call that needs motion; None at the end. Any fault or refusal ends the program."""
        session = self._session
        session.belief = belief
        session.restart()
        try:
            while request := runner.resume(self._program, self._value):
                self._value = self._dispatcher.call(*self._as_command(*request))
                if not session.acts:
                    continue
                goal, acts = finish(session), session.restart()
                if (assessment := assess(goal, belief)).truth is not Truth.TRUE:
                    self._permit(assessment.steps, belief)
                    self._goal, self._acts = reduce(Goal.then, goal.clauses, self._goal), self._acts + acts
                    return goal
        except Exception:
            self.close()
            raise
        return None

    def reading(self, instruction: str) -> Reading:
        """All that the program has asked for so far."""
        answer, acts = self._session.goal.answer, tuple(self._acts)
        return Reading(
            status="goal",
            instruction=instruction,
            program=self._source,
            goal=self._goal.model_copy(update={"answer": answer, "maintain": self._session.constraints}),
            reply=" ".join(answer),
            summary=", then ".join(dict.fromkeys(summary(self._session.belief, [act]) for act in acts)),
            acts=acts,
            left=self._session.left,
            consulted=tuple(sorted(self._session.consulted)),
        )

    def close(self) -> None:
        self._program.close()

    def _as_command(self, name: str, args: list[Any], kwargs: dict[str, Any]) -> runner.Request:
        if self._movable is None or name not in step_skills():
            return name, args, kwargs
        try:
            return "do", [name, *self._calls[name].bind(*args, **kwargs).args], {}
        except TypeError as error:
            raise ToolError(f"{name}(): {error}") from None

    def _permit(self, goal_steps: Sequence[SkillCall], belief: Belief) -> None:
        if self._movable is None:
            return
        for goal_step in goal_steps:
            if goal_step.thing is not None and goal_step.thing not in self._movable:
                raise ToolError(f"The goal gives no reason to move the {belief.things[goal_step.thing].name}.")


def goal_calls() -> runner.Signatures:
    return {name: tool.signature for name, tool in all_tools().items()}


def step_calls() -> runner.Signatures:
    """The tools that only look, and a stub for each skill."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    stubs = {
        name: inspect.Signature([inspect.Parameter(each, kind) for each in skill.parameters])
        for name, skill in step_skills().items()
    }
    return {name: tool.signature for name, tool in readers().items()} | stubs


def is_feedback(program: str) -> bool:
    """Whether a goal program has a `while` loop. Stating goals changes nothing, so such a loop must see them met."""
    return any(isinstance(node, ast.While) for node in ast.walk(ast.parse(program)))
