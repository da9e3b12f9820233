"""The state of one run of one program: the goal so far, and what its words refer to."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..planning.goal import Constraint, Goal, KeepAway
from ..planning.progress import Progress
from ..world.belief import Belief
from .memory import Memory, Unfinished
from .registry import Tool
from .stops import Refuse
from .values import Act, Group, Place

MAX_CONSTRAINTS = 20
MAX_SENTENCES = 40
MAX_SENTENCE_LENGTH = 2000  # characters


class Session:
    """Tools read and change it. Nothing outside it changes, so a program can be run any number of times."""

    def __init__(
        self,
        belief: Belief,
        memory: Memory,
        tools: Mapping[str, Tool],
        answers: Mapping[str, Group | tuple[Place, ...]],
    ) -> None:
        self.belief, self.memory, self.tools, self.answers = belief, memory, tools, answers
        self.goal = Goal()
        self.acts: list[Act] = []
        """The commands so far."""
        self.future = belief
        """The table as it should be once the goal so far is met."""
        self.topic: tuple[int, ...] = ()
        """What "it" means."""
        self.pointed = tuple(i for i in memory.pointed if i in belief.things)
        """What the user points at, until the program has taken it as a thing. Till then it is what "there" means."""
        self.leaving: list[Group] = []
        """What this program has said to leave alone."""
        self.left = tuple(i for i in memory.left if i in belief.things)
        """What is to be left alone in later turns too."""
        self.missing = ""
        """The refusal to give if the program comes to nothing after looking for something that is not there."""
        self.unfound: list[str] = []
        """For each thing that is to be left out but is not seen, the sentences that say so."""
        self.consulted: set[tuple[str, int]] = set()
        """The facts, by predicate and thing, that a vision model has a say in and that the program went by."""
        self.counting = False
        """Whether the program handles a group from `every` itself, so that all of it must be known at once."""
        self.told: tuple[Any, str] | None = None
        """The last value that a question gave, with a sentence that says it."""
        self.hands_full: Group | None = None
        """Several things to pick up, which makes sense only if a later goal says where they go."""
        self.answering = False
        """Whether the program answers the robot's question, so that descriptions mean the things asked about."""
        self.eager = False
        """Whether `a` must choose at once, because the program refers to its choice."""
        self.reported: set[str] = set()
        """The tools whose value the program passes straight to `answer`."""
        self.following = False
        """Whether the program repeats or corrects the last command, whose constraints hold unless it has its own."""
        self.resumed: Unfinished | None = None
        """The unfinished command, if the program has taken it up. Its acts and clauses come first."""
        self.cancelled = False
        """Whether the program calls off whatever is unfinished."""
        self.exhaustive = False
        """Whether the program goes by there being no more of some sort on the table than have been found."""
        self.covers: set[int] = set()
        """What more could lie under, where the robot cannot look."""
        self.passed_over: Group | None = None
        """The things of the last command, if that was skipped."""
        self.skipped: list[tuple[Act, str]] = []
        """The commands that called for no motion, each with the refusal to give if nothing else does."""
        self.doubtful: set[int] = set()
        """The things that were left out of an "all", though its description might fit them."""
        self.unopened: set[int] = set()
        """The vessels that were not searched, because they are to be left alone."""
        self.kept: dict[Constraint, bool] = dict.fromkeys(memory.ahead, False)
        """The constraints so far, each with whether it is a blanket one."""
        self.progress = Progress()
        """How far the goal has come in `future`."""

    def skip(self, act: Act, reason: str = "") -> None:
        """Pass over a command that calls for nothing. If the program states no other goal, it is refused after all."""
        self.skipped.append((act, reason or act.things.missing))
        self.passed_over = act.things

    def rely_on(self, things: Group) -> None:
        """Note that the group is taken to be complete, so that the reply can say why it may not be."""
        self.exhaustive |= things.covers is not None
        self.covers.update(things.covers or ())
        self.doubtful.update(things.doubtful)
        self.unopened.update(need.thing for need in things.hidden if need.thing in self.left_alone)

    def amend(self, **fields: Any) -> None:
        """Record what the last command has come to, so that a follow-up starts from that."""
        self.acts[-1] = self.acts[-1].model_copy(update=fields)

    @property
    def after_stop(self) -> bool:
        """Whether the last command was stopped and this program has stated none yet, so a follow-up refers to that."""
        unfinished = self.memory.unfinished
        return unfinished is not None and not unfinished.failed and not self.acts

    @property
    def left_alone(self) -> set[int]:
        """What this program or an earlier turn has said not to touch."""
        return {*self.left, *(i for things in self.leaving for i in things.ids)}

    def keep(self, constraint: Constraint, blanket: bool = False) -> None:
        """State a constraint. A `blanket` one ("everything") leaves out the things that the commands single out."""
        if len(self.kept) >= MAX_CONSTRAINTS:
            raise Refuse(f"That is more than the limit of {MAX_CONSTRAINTS} constraints in one command.")
        self.kept[constraint] = blanket

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        stated = [
            _without_named(each, self.acts) if blanket and isinstance(each, KeepAway) else each
            for each, blanket in self.kept.items()
        ]
        return tuple(stated) or (self.memory.constraints if self.following else ())

    def restart(self) -> list[Act]:
        """Take back the goals stated so far, and return the commands that stated them."""
        acts, self.acts, self.hands_full, self.resumed = self.acts, [], None, None
        self.goal, self.future, self.progress = Goal(answer=self.goal.answer), self.belief, Progress()
        return acts

    def say(self, text: str) -> None:
        if len(self.goal.answer) >= MAX_SENTENCES:
            raise Refuse(f"That is more than the limit of {MAX_SENTENCES} sentences in one reply.")
        self.goal = self.goal.model_copy(update={"answer": (*self.goal.answer, text[:MAX_SENTENCE_LENGTH])})


def _without_named(zone: KeepAway, acts: Sequence[Act]) -> KeepAway:
    """A blanket "keep away" without the things that the commands single out."""
    groups = [group for act in acts for group in (act.things, act.other, *(place.things for place in act.places))]
    singled = {i for group in groups if group and group.named for i in group.ids}
    return zone.model_copy(update={"things": tuple(i for i in zone.things if i not in singled)})
