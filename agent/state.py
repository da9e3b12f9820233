"""The graph's state: all that a turn works on.

Each stage is given its own copy. It returns what it has decided, and writes what it sees and does into the copy as
that happens, so that a stage that is cut short loses its decisions and keeps its observations. Fields are replaced,
never changed in place, since earlier copies and checkpoints share their values.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from ..models.embedded.verdict import Kind
from ..motion.infeasible import Infeasible
from ..perception.cameras.coverage import table_points
from ..planning.goal import Goal, Need
from ..planning.problem import Action
from ..planning.progress import Progress
from ..skills.attempt import Attempt
from ..skills.call import SkillCall
from ..skills.result import INTERRUPTED, StepResult
from ..tools.memory import Memory
from ..tools.reading import Reading
from ..world.belief import Belief
from ..world.data import Data
from ..world.pose import Pose
from .result import Result, Status
from .script import Script

Update = dict[str, Any]
"""New values for fields of the state."""


class Option(Data):
    """A candidate for the next step."""

    call: str
    step: SkillCall | None = None
    """None for `done`."""
    destinations: tuple[SkillCall, ...] = ()
    """For a pick that is part of a move: the places, of which one must be feasible."""
    barred: str = ""
    """Why it may not be taken, whatever its scores."""
    language: float = 1.0
    affordance: float | None = None
    """None if it was not sampled, since it could not have won."""
    doubt: str = ""
    """A sentence on why its affordance is zero."""
    opens: Goal | None = None
    """If it is the model's own step program: that program's first subgoal."""

    @property
    def product(self) -> float:
        return 0.0 if self.barred else self.language * (self.affordance or 0.0)


class Check(Data):
    """What the check made of the instruction and its program."""

    kind: Kind
    fit: float
    left_over: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """A step that has been begun, and how it went."""

    call: SkillCall
    evidence: str
    result: StepResult = INTERRUPTED


@dataclass(kw_only=True)
class Decisions:
    """What the stages have made of the instruction: its program, its goal, the progress and the next step."""

    instruction: str = ""
    program: str = ""
    """Given in the place of an instruction, so that no model is asked for one."""
    dry_run: bool = False
    programs: tuple[str, ...] = ()
    """What the model wrote, best first."""
    calibrated: bool = False
    """Whether those are all that a calibrated model finds plausible."""
    reading: Reading | None = None
    check: Check | None = None
    foreseen: tuple[str, ...] = ()
    """The steps that would be taken, if only the plan was asked for."""
    unsure: tuple[Need, ...] = ()
    """What has to be found out before the program can be read to its end."""
    needs: tuple[Need, ...] = ()
    """The same, once the hand is free to find them out. The `goal_steps` are then the steps that would reveal them."""
    unresolved: tuple[int, ...] = ()
    """The open vessels and doubtful things that the robot has given up looking at more closely."""
    handled: tuple[int, ...] | None = None
    """The things concerned in the steps towards the goal. None until one has been taken."""
    plan: tuple[tuple[Action, SkillCall], ...] = ()
    """What is left of the planner's last plan: each action in its own terms, and as a step."""
    planned: tuple[SkillCall, ...] = ()
    """The part of that which leads to the present `goal_steps`."""
    cleared: tuple[int, ...] = ()
    """The things that plans have meant to move only because they were in the way."""
    progress: Progress = field(default_factory=Progress)
    feedback: bool = False
    """Whether the instruction's program is a feedback loop, which states its goals one by one as it runs."""
    subgoal: Goal | None = None
    """The goal of the call at which the running program is suspended."""
    subprogress: Progress = field(default_factory=Progress)
    goal_steps: tuple[SkillCall, ...] = ()
    """The steps that would advance the goal directly, whether or not they can be taken yet."""
    each: bool = False
    """Whether every thing that they concern has to be moved, rather than any one."""
    fallbacks: tuple[SkillCall, ...] = ()
    """Longer ways round, for when none of the `goal_steps` can be taken."""
    options: tuple[Option, ...] = ()
    evidence: str = ""
    choice: Option | None = None
    """From when a step is chosen until its outcome is judged."""
    record: dict[str, Any] = field(default_factory=dict)
    """The chosen step's row for `steps`, once it is grounded."""
    carrying: tuple[SkillCall, ...] = ()
    """Without a goal: the place that completes the chosen pair."""
    pairs: tuple[str, ...] = ()
    """Without a goal: the pairs chosen so far."""
    tries: dict[str, tuple[StepResult, ...]] = field(default_factory=dict)
    """The outcomes of each step that has been tried for the present clause without meeting it."""
    extra_looks: int = 0
    """How often a lost thing has been looked for since the last step."""
    consult: bool = False
    """Whether to ask the model for a step of its own."""
    consulted: tuple[int, ...] = ()
    """After how many steps it was asked, each time."""
    obstacle: str = ""
    """Why there is no step to take."""
    next_stage: str = ""
    """Where `recover` sends the turn."""
    stop_reason: str = ""
    """Why no more may be tried: a budget has run out, a constraint is broken, or a feedback loop has stopped."""
    status: Status | None = None
    reply: str = ""

    @property
    def goal(self) -> Goal:
        return self.reading.goal if self.reading else Goal()

    @property
    def agenda(self) -> tuple[SkillCall, ...]:
        """The `goal_steps`, after the plan's next move if that only makes way for them."""
        move = next((step for step in self.planned if not step.definition.grasps), None)
        return (move, *self.goal_steps) if move and move.clearing and move not in self.goal_steps else self.goal_steps

    def outcomes(self, step: SkillCall) -> tuple[StepResult, ...]:
        return self.tries.get(_key(step), ())

    def tried(self, step: SkillCall, outcome: StepResult) -> dict[str, tuple[StepResult, ...]]:
        return self.tries | {_key(step): (*self.outcomes(step), outcome)}


@dataclass(frozen=True)
class Suspended:
    """A turn that was stopped or that failed, with the memory and the beliefs that it was working from."""

    decisions: Decisions
    memory: Memory
    premise: Belief | None = None
    before: Belief | None = None
    script: Script | None = None


@dataclass(kw_only=True)
class ConversationState:
    """What one turn hands on to the next."""

    belief: Belief = field(default_factory=Belief)
    memory: Memory = field(default_factory=Memory)
    functions: dict[str, str] = field(default_factory=dict)
    """The source of each function that the model has written, by name."""
    earlier: list[Result] = field(default_factory=list)
    suspended: Suspended | None = None
    hold_pose: bool = False
    """Whether the gripper is where the user sent it, and so is not to go back to rest."""
    grasp_pose: Pose | None = None
    """Where the hand was when it last took hold of something."""


@dataclass(kw_only=True)
class State(ConversationState, Decisions):
    """The conversation, the decisions, and what this turn has seen and done."""

    said: str = ""
    """The user's own words. `instruction` becomes that of the suspended turn if they resume one."""
    max_steps: int = 0
    in_place: bool = False
    """Whether to look from where the arm is, as it must while it is halted."""
    cut_short: bool = False
    """Whether a stop, an outage or a budget has ended the turn, so that its other stages are skipped."""
    before: Belief | None = None
    """The belief before the turn's first step."""
    premise: Belief | None = None
    """The belief against which the program was last read."""
    unjudged: Belief | None = None
    """The belief before the last step, from when that begins until its outcome is judged."""
    history: list[Step] = field(default_factory=list)
    """Each step, from before the arm moves. The agent decides by these."""
    steps: list[dict[str, Any]] = field(default_factory=list)
    """The same steps as rows of the record, for people."""
    hovering: bool = False
    """Whether the hand has just been brought over something, for the next look."""
    unviewed: np.ndarray = field(default_factory=table_points)
    """The points of the table that have been in no camera's frame, shape (n, 2), in metres."""
    surveyed: bool = False
    """Whether the program depends on those, and they have been looked at as far as they can be."""
    looks: list[dict[str, Any]] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    calls: list[dict[str, Any]] = field(default_factory=list)
    stages: dict[str, float] = field(default_factory=dict)
    pddl: dict[str, str] | None = None
    """These five are as in `Result`."""
    journal_lines: int = 0
    """How many lines of the motion journal this state allows for."""

    # The fields of `TRANSIENT`.
    script: Script | None = None
    """The program that is suspended in the sandbox."""
    samples: dict[SkillCall, Attempt | Infeasible] = field(default_factory=dict)
    """A cache of each step's best attempt, until the next look. It alone is filled in place."""
    attempt: Attempt | None = None
    """The continuous parameters of the chosen step."""
    token: object = None
    """Made anew for each turn. A state that comes from a checkpoint lacks it, and no stage runs on that."""

    @classmethod
    def following(cls, last: ConversationState, **given: Any) -> Self:
        """The first state of the turn after `last`."""
        return cls(**values_of(last, ConversationState), **given)

    @property
    def decisions(self) -> Decisions:
        return Decisions(**values_of(self, Decisions))

    @property
    def last_result(self) -> StepResult:
        return self.history[-1].result

    def update(self, changes: Update) -> Self:
        """Set these fields in place."""
        if unknown := changes.keys() - vars(self).keys():
            raise KeyError(f"The state has no field {sorted(unknown)}.")
        vars(self).update(changes)
        return self

    @contextmanager
    def assuming(self, changes: Update) -> Iterator[None]:
        """Work with other decisions for a while. What is observed meanwhile is kept."""
        kept = values_of(self, Decisions)
        try:
            self.update(changes)
            yield
        finally:
            self.update(kept)

    def note_result(self, result: StepResult) -> None:
        """Set how the last step went, in the history and in its record."""
        self.history = [*self.history[:-1], replace(self.history[-1], result=result)]
        self.steps = [*self.steps[:-1], self.steps[-1] | {"outcome": result.reason}]

    def end_script(self) -> None:
        if self.script:
            self.script.close()
        self.script = None


TRANSIENT: dict[type, tuple[str, ...]] = {
    State: ("script", "samples", "attempt", "token"),
    Suspended: ("script",),
    Belief: ("frames", "views"),
}
"""The only fields that a checkpoint leaves out: the next look makes them again, or they cannot outlive the process."""


def values_of(value: Any, part: type) -> Update:
    """The value's fields that the dataclass `part` declares."""
    return {each.name: getattr(value, each.name) for each in fields(part)}


def _key(step: SkillCall) -> str:
    return step.model_dump_json(exclude={"degrees", "clearing"}, exclude_defaults=True)
