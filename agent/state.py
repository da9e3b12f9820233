"""What flows through the graph during one turn. All of it is JSON data."""

from typing import Any, Literal

from ..models.embedded.verdict import Kind
from ..planning.goal import Goal, Need
from ..planning.problem import Action
from ..planning.progress import Progress
from ..skills.call import SkillCall
from ..skills.result import StepResult
from ..tools.reading import Reading
from ..world.data import Data

Status = Literal["done", "answered", "asked", "refused", "failed", "stopped", "error"]
Update = dict[str, Any]
"""The fields of the state that a stage changes."""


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
    """A sentence on why its affordance is nil."""
    opens: Goal | None = None
    """If it is the model's own step program: what that program asks for first."""

    @property
    def product(self) -> float:
        return 0.0 if self.barred else self.language * (self.affordance or 0.0)


class Check(Data):
    """What the check made of the instruction and its program."""

    kind: Kind
    fit: float
    left_over: tuple[str, ...] = ()


class State(Data):
    instruction: str
    program: str = ""
    """Given in the place of an instruction, so that no model is asked for one."""
    programs: tuple[str, ...] = ()
    """What the model wrote, best first."""
    calibrated: bool = False
    """Whether those are all that a calibrated model finds plausible."""
    reading: Reading | None = None
    check: Check | None = None
    dry_run: bool = False
    foreseen: tuple[str, ...] = ()
    """The steps that would be taken, if only the plan was asked for."""
    unsure: tuple[Need, ...] = ()
    """What has to be found out before the program can be read to its end."""
    needs: tuple[Need, ...] = ()
    """Those, once the robot is free to see to them. The wants are then the steps that would reveal them."""
    waived: tuple[int, ...] = ()
    """The open vessels that it has given up seeing into."""
    handled: tuple[int, ...] | None = None
    """The things concerned in the steps towards the goal. None until one has been taken."""
    plan: tuple[tuple[Action, SkillCall], ...] = ()
    """What is left of the planner's last plan: each action in its own terms, and as a step."""
    planned: tuple[SkillCall, ...] = ()
    """The part of that which leads to the present wants."""
    cleared: tuple[int, ...] = ()
    """The things that plans have meant to move only because they were in the way."""
    progress: Progress = Progress()
    feedback: bool = False
    """Whether the instruction's program is a feedback loop, which states its goals one by one as it runs."""
    subgoal: Goal | None = None
    """What the running program is suspended at."""
    subprogress: Progress = Progress()
    wants: tuple[SkillCall, ...] = ()
    each: bool = False
    """Whether every thing that they concern has to go, rather than any one."""
    fallbacks: tuple[SkillCall, ...] = ()
    """Longer ways round, for when none of the wants can be done."""
    options: tuple[Option, ...] = ()
    evidence: str = ""
    choice: Option | None = None
    """From when a step is chosen until its outcome is judged."""
    carrying: tuple[SkillCall, ...] = ()
    """Without a goal: the place that completes the chosen pair."""
    pairs: tuple[str, ...] = ()
    """Without a goal: the pairs chosen so far."""
    tries: dict[str, tuple[StepResult, ...]] = {}
    """The outcomes of each step that has been tried for the present clause without meeting it."""
    looks: int = 0
    """Extra looks since the last step."""
    consult: bool = False
    """Whether to ask the model for a step of its own."""
    consulted: tuple[int, ...] = ()
    """After how many steps it was asked, each time."""
    obstacle: str = ""
    """Why there is no step to take."""
    spent: str = ""
    """Why no more may be tried: a budget has run out, or a feedback loop has stopped."""
    status: Status | None = None
    reply: str = ""

    @property
    def goal(self) -> Goal:
        return self.reading.goal if self.reading else Goal()

    @property
    def agenda(self) -> tuple[SkillCall, ...]:
        """The wants, after the plan's next move if that only makes way for them."""
        move = next((step for step in self.planned if not step.definition.grasps), None)
        return (move, *self.wants) if move and move.clearing and move not in self.wants else self.wants

    def outcomes(self, step: SkillCall) -> tuple[StepResult, ...]:
        return self.tries.get(_key(step), ())

    def tried(self, step: SkillCall, outcome: StepResult) -> dict[str, tuple[StepResult, ...]]:
        return self.tries | {_key(step): (*self.outcomes(step), outcome)}


def _key(step: SkillCall) -> str:
    return step.model_dump_json(exclude={"degrees", "clearing"}, exclude_defaults=True)
