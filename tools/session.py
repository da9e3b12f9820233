"""The state of one run of one program: it takes the tool calls and builds the goal. It changes nothing outside."""

import inspect
import time
from collections.abc import Mapping, Sequence
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError

from ..planning.goal import Clause, Constraint, Goal, KeepAway, Leave
from ..skills.call import NoSkill
from ..world.belief import Belief
from ..world.objects import Object
from ..world.truth import Truth
from .goals import constraint_checks
from .imagine import play
from .memory import Memory, Unfinished
from .progress.assess import Progress
from .registry import Tool
from .resolving.hidden import fully_seen
from .resolving.oversights import caveats
from .resolving.things import as_group, as_thing, definite
from .sandbox.wire import Wire
from .stops import Refuse, Stop, ToolError
from .unfinished import without
from .values import Act, Group, Place
from .wording import named

MAX_CLAUSES = 60
MAX_CONSTRAINTS = 20
MAX_SENTENCES = 40
MAX_CALL_VALUES, MAX_VALUES = 1000, 20_000  # in the arguments of one tool call, and of all
CHARACTERS_PER_VALUE = 20
TOOL_SECONDS = 4.0  # of processor time, in the calls that state no goal; MAX_CLAUSES bounds the others
LONGEST_CHARGE = 0.5  # seconds that one call counts for, since it may have had to load a model


class Session:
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
        self._skipped: list[tuple[Act, str]] = []
        self._doubtful: set[int] = set()
        self._unopened: set[int] = set()
        self._kept: dict[Constraint, bool] = dict.fromkeys(memory.ahead, False)
        self._progress = Progress()
        self._wire = Wire()
        self._values, self._seconds = 0, 0.0

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Arguments and result are in the form of `sandbox_wire.py`. Raises `ToolError` or a `Stop`."""
        if name not in self.tools:
            raise ToolError(f"There is no tool {name!r}. Choose from: {', '.join(self.tools)}.")
        args, kwargs = self._wire.decode(args, self.future), self._wire.decode(dict(kwargs), self.future)
        self._check_limits(_values_in([*args, *kwargs.values()]))
        goals, started = len(self.goal.clauses), time.thread_time()
        value = self._wire.encode(self.invoke(self.tools[name], args, kwargs), self.future)
        if len(self.goal.clauses) == goals:
            self._seconds += min(time.thread_time() - started, LONGEST_CHARGE)
        return value

    def invoke(self, tool: Tool, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Call the tool with its arguments checked and converted as its annotations say."""
        try:
            bound = tool.signature.bind(*args, **kwargs)
        except TypeError as error:
            raise ToolError(f"{tool.name}(): {error}. Usage: {tool.usage}") from None
        for key, value in bound.arguments.items():
            bound.arguments[key] = self._argument(tool, tool.signature.parameters[key], value)
        args = (self, *bound.args) if tool.builtin else bound.args
        try:
            return tool.function(*args, **bound.kwargs)
        except (ToolError, Stop):
            raise
        except NoSkill as lack:
            raise Refuse(str(lack)) from None
        except Exception as error:
            if tool.builtin and not isinstance(error, ValidationError):
                raise
            raise ToolError(f"{tool.name}() failed: {type(error).__name__}: {error}") from None

    def add(self, clause: Clause) -> None:
        """State the next goal. Raises `Refuse` if it is already plain that it cannot be met."""
        if len(self.goal.clauses) >= MAX_CLAUSES:
            raise Refuse(f"That is more than the limit of {MAX_CLAUSES} goals in one command.")
        self.goal = self.goal.then(clause)
        self.future, assessment = play(self.goal, self.future, self._progress)
        self._progress = assessment.progress
        if assessment.truth is Truth.FALSE and assessment.reason:
            raise Refuse(assessment.reason)

    def skip(self, act: Act, reason: str = "") -> None:
        """Pass over a command that calls for nothing. If the program states no other goal, it is refused after all."""
        self._skipped.append((act, reason or act.things.missing))
        self.passed_over = act.things

    def rely_on(self, things: Group) -> None:
        """Note that the group is taken to be complete, so that the reply can say why it may not be."""
        self.exhaustive |= things.covers is not None
        self.covers.update(things.covers or ())
        self._doubtful.update(things.doubtful)
        self._unopened.update(need.thing for need in things.hidden if need.thing in self.left_alone)

    def take_up(self, unfinished: Unfinished) -> None:
        """Begin with that command's goal, as far as it had come."""
        goal, answer = unfinished.goal, tuple(dict.fromkeys([*self.goal.answer, *unfinished.goal.answer]))
        leave = tuple(each for each in goal.maintain if isinstance(each, Leave))
        self.resumed, self.acts = unfinished, list(unfinished.acts)
        self.goal = goal.model_copy(update={"maintain": leave, "answer": answer})
        self._kept = dict.fromkeys(goal.constraints, False) | self._kept
        self.future, assessment = play(self.goal, self.belief, unfinished.progress)
        self._progress = assessment.progress

    def amend(self, **fields: Any) -> None:
        """Record what the last command has come to, so that a follow-up starts from that."""
        self.acts[-1] = self.acts[-1].model_copy(update=fields)

    @property
    def left_alone(self) -> set[int]:
        """What this program or an earlier turn has said not to touch."""
        return {*self.left, *(i for things in self.leaving for i in things.ids)}

    def keep(self, constraint: Constraint, blanket: bool = False) -> None:
        """State a constraint. A `blanket` one ("everything") leaves out the things that the commands single out."""
        if len(self._kept) >= MAX_CONSTRAINTS:
            raise Refuse(f"That is more than the limit of {MAX_CONSTRAINTS} constraints in one command.")
        self._kept[constraint] = blanket

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        stated = [
            constraint_checks.without_named(each, self.acts) if blanket and isinstance(each, KeepAway) else each
            for each, blanket in self._kept.items()
        ]
        return tuple(stated) or (self.memory.constraints if self.following else ())

    def restart(self) -> list[Act]:
        """Take back the goals stated so far, and return the commands that stated them."""
        acts, self.acts, self.hands_full, self.resumed = self.acts, [], None, None
        self.goal, self.future, self._progress = Goal(answer=self.goal.answer), self.belief, Progress()
        return acts

    def rewind(self) -> list[Act]:
        """Like `restart`, but a command that has been taken up stays."""
        resumed, acts = self.resumed, self.restart()
        if resumed:
            self.take_up(resumed)
        return acts[len(self.acts) :]

    def say(self, text: str) -> None:
        if len(self.goal.answer) >= MAX_SENTENCES:
            raise Refuse(f"That is more than the limit of {MAX_SENTENCES} sentences in one reply.")
        self.goal = self.goal.model_copy(update={"answer": (*self.goal.answer, text[:2000])})

    def finish(self) -> Goal:
        """The whole goal, once the program has ended. Raises `Refuse` if it breaks its own constraints."""
        if self.hands_full:
            raise Refuse("I can hold only one thing at a time. Tell me where to put them.")
        self._account_for_skipped()
        if self.resumed:
            self._check_resumed(self.resumed)
        if self.goal.clauses:
            constraint_checks.check(self.constraints, self.acts, self.belief, self.future)
        elif not self.goal.answer and not self.resumed:
            self._acknowledge()
        self._add_caveats()
        return self.goal.model_copy(update={"maintain": (*self.goal.maintain, *self.constraints)})

    def _account_for_skipped(self) -> None:
        """A drawer may be taken hold of only to be opened or closed."""
        worked = {i for act in self.acts if act.verb in ("do", "use") for i in act.things.ids}
        for act, reason in self._skipped:
            if not self.goal.clauses or not worked.issuperset(act.things.ids):
                self.acts.append(act)
                raise Refuse(reason)
        for words in dict.fromkeys(reason.partition(". ")[0] for act, reason in self._skipped if not act.things.ids):
            self.say(f"{words}, so that part needed nothing.")

    def _add_caveats(self) -> None:
        used = {
            i
            for act in self.acts
            for group in (act.things, *(p.things for p in act.places))
            if group
            for i in group.ids
        }
        for caveat in caveats(self.belief, sorted(self.covers), sorted(self._doubtful - used)):
            if not any(caveat in said for said in self.goal.answer):
                self.say(caveat)
        if self._unopened:
            self.say(f"I have not looked in {named(self.belief, sorted(self._unopened), 'or')}.")

    def _check_resumed(self, unfinished: Unfinished) -> None:
        """What was to be left alone still is, and so is what the user has added since."""
        added = self.goal.clauses or self.leaving or self._kept.keys() - set(unfinished.goal.constraints)
        if added and not unfinished.goal.clauses:
            raise Refuse("I had not yet worked out what to do, so please give me the whole command again.")
        earlier = {i for each in unfinished.goal.maintain if isinstance(each, Leave) for i in each.things}
        if barred := self.left_alone - earlier:
            without(self, barred)
        if (barred or earlier) and unfinished.goal.clauses:
            self.goal = self.goal.model_copy(update={"maintain": (Leave(things=tuple(sorted(earlier | barred))),)})

    def _check_limits(self, values: int) -> None:
        """Tools run outside the sandbox, where its limits do not hold."""
        self._values += values
        if values > MAX_CALL_VALUES:
            raise Refuse(f"That is more than the limit of {MAX_CALL_VALUES:,} values in one call of a tool.")
        if self._values > MAX_VALUES:
            raise Refuse(f"That is more than the limit of {MAX_VALUES:,} values for the tools of one command.")
        if self._seconds > TOOL_SECONDS:
            raise Refuse(f"That takes more than the limit of {TOOL_SECONDS:g} s for the tools of one command.")

    def _acknowledge(self) -> None:
        """Reply to a program that has stated no goal and said nothing."""
        if len(self._kept) > len(self.memory.ahead):
            self.say(
                f"All right, I will do the next command {constraint_checks.in_words(self.belief, self.constraints)}."
            )
        elif self.leaving:
            self.left = tuple(sorted(self.left_alone))
            ids = {i for things in self.leaving for i in things.ids}
            self.say(f"All right, I will leave {named(self.belief, sorted(ids))} alone.")
        elif self.missing:
            raise Refuse(self.missing)
        else:
            self.say("There is nothing to do.")

    def _argument(self, tool: Tool, parameter: inspect.Parameter, value: Any) -> Any:
        annotation = parameter.annotation
        if parameter.kind is parameter.VAR_POSITIONAL:
            single = parameter.replace(kind=parameter.POSITIONAL_ONLY)
            return tuple(self._argument(tool, single, item) for item in value)
        unchecked = get_origin(annotation) is Annotated and get_args(annotation)[0] is Any
        if unchecked or parameter.kind is parameter.VAR_KEYWORD or value is None and parameter.default is None:
            return value
        if annotation in (parameter.empty, Any):
            return value if tool.builtin or not isinstance(value, Group) else self._things(value)
        if annotation is Object or Object in get_args(annotation) and type(None) in get_args(annotation):
            return as_thing(self, value)
        if Object in get_args(annotation):
            return self._things(value)
        try:
            return _adapter(annotation).validate_python((value,))[0]
        except ValidationError as error:
            wanted = "; or ".join(dict.fromkeys(detail["msg"].removeprefix("Input ") for detail in error.errors()))
            raise ToolError(f"{tool.name}(): {parameter.name} {wanted}. Usage: {tool.usage}") from None

    def _things(self, value: Any) -> list[Object]:
        things = fully_seen(self, as_group(self, value, "all"))
        return [self.future.things[i] for i in (definite(self, things).ids if things.ids else ())]


def _values_in(value: Any) -> int:
    """A long text counts as several."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return 1 + sum(map(_values_in, value))
    return 1 + len(value) // CHARACTERS_PER_VALUE if isinstance(value, str) else 1


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    boxed: Any = GenericAlias(tuple, annotation)  # a model or dataclass on its own takes no config
    return TypeAdapter(boxed, config=ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True))
