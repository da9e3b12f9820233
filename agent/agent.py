"""The agent: one robot, one conversation."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import BadInput
from ..models.load import load_model
from ..models.protocol import Model
from ..models.recorded import Budget, Recorded
from ..perception.marks.hosted import HostedChooser
from ..perception.predicates.evaluator import PredicateEvaluator
from ..planning.goal import Goal
from ..prompts import templates
from ..robot.guard import Confirm, Guard, Stopped
from ..robot.protocol import Robot
from ..skills.arm import Arm
from ..skills.attempt import Attempt
from ..skills.marker import Marker
from ..skills.result import StepResult
from ..tools.reading import Reading
from ..world.belief import Belief, Perception
from . import events
from .cameras import camera_perception, glance
from .checkpoints.journal import Journal
from .context import Context
from .limits import MAX_CALLS, MAX_STEPS
from .method import choose_method
from .request import CARRY_ON, CarryOn, Request, checked, request_for
from .result import Result
from .stages.observe import observe
from .state import State
from .supervisor import Supervisor

if TYPE_CHECKING:
    from ..skills.tuning.practice import Practice


class Agent:
    """Carries out instructions. Successive calls of `run` are one conversation; the limits are for each of them.

    `model` and `vlm` are models or their names. `prompts` is a folder of templates that replace the shipped ones, and
    `cache` a folder for model replies. `on_event` is told of the program and of each step as they happen, and
    `listener` of every event that `stream` gives.

    `examples` is a folder in which a hosted vision model's successful marks are kept.
    `confirm` is asked before each step moves the arm. A real robot does not move without it, unless it is False.
    `journal` is a folder in which to keep what `carry_on` needs after a crash.
    `practice` is a folder that `sayso practice` has written. It is only read.

    `graph` is the compiled LangGraph graph, which may be drawn, or be a node of another graph.
    """

    def __init__(
        self,
        robot: Robot,
        *,
        model: str | Model = "embedded",
        vlm: str | Model = "embedded",
        base_url: str | None = None,
        agent: str = "full",
        without: Iterable[str] = (),
        perception: Perception | None = None,
        prompts: str | Path | None = None,
        seed: int = 0,
        max_steps: int = MAX_STEPS,
        max_calls: int | None = MAX_CALLS,
        max_tokens: int | None = None,
        cache: str | Path | None = None,
        examples: str | Path | None = None,
        on_event: Callable[[dict[str, Any]], object] | None = None,
        listener: events.Listener | None = None,
        confirm: Confirm = None,
        journal: str | Path | None = None,
        practice: "str | Path | Practice | None" = None,
    ) -> None:
        method = choose_method(agent, without)
        folder = None if prompts is None else Path(prompts)
        if folder:
            templates.check(folder)
        for name, limit in (("steps", max_steps), ("calls", max_calls), ("tokens", max_tokens)):
            if limit is not None and limit < 1:
                raise BadInput(f"The limit on {name} must be at least 1, not {limit}.")
        if isinstance(practice, str | Path):
            from ..skills.tuning.practice import Practice, read_log

            practice = Practice(read_log(Path(practice), robot.description.name).tries)
        calls: list[dict[str, Any]] = []
        budget = Budget(max_calls, max_tokens)

        def recorded(given: str | Model) -> Model:
            loaded = load_model(given, base_url) if isinstance(given, str) else given
            return Recorded(loaded, calls, budget, None if cache is None else Path(cache))

        if not getattr(model, "reads", True):
            method = replace(method, check=False)
        language, vision = recorded(model), None if vlm == "embedded" else recorded(vlm)
        guard = self._guard = Guard(robot, confirm, lambda entry: self._supervisor.note(entry))
        chooser = None if vision is None else HostedChooser(vision, folder, Path(examples) if examples else None)
        marker = Marker(chooser, centres=not method.marks, leading=None if method.verifies else 1)
        capture = guard.capture
        if perception is None:
            perception = camera_perception(guard, vision, folder)
            capture = perception.capture
        arm = Arm(guard, seed=seed, learned=method.affordances, marker=marker)
        arm.monitor.look = partial(glance, guard, perception, capture) if method.verifies else None
        self.perception, arm.practice = perception, practice
        evaluator = PredicateEvaluator(vision, folder, forced=not method.belief)

        supervisor = Supervisor(guard, arm, None if journal is None else Journal(Path(journal)), calls, budget)
        supervisor.listeners += [listener] if listener else []
        if on_event:
            supervisor.listeners.append(lambda event: event["event"] in ("program", "step") and on_event(event))
        self._supervisor = supervisor
        self._context = Context(
            guard, arm, perception, evaluator, marker, language, method, max_steps, folder, supervisor
        )
        from .runner import Runner

        self._runner = Runner(self._context)
        self.graph = self._runner.graph

    @property
    def _state(self) -> State:
        return self._supervisor.latest

    @property
    def belief(self) -> Belief:
        """What is believed after the last look, and after any motion that has been cut short since."""
        return self._state.belief

    @property
    def attempt(self) -> Attempt | None:
        """The parameters of the step that was last chosen."""
        return self._state.attempt

    @property
    def step_result(self) -> StepResult:
        """How the last step of this turn went."""
        return self._state.last_result

    @property
    def halted(self) -> bool:
        return self._guard.halted

    def stop(self) -> None:
        """From any thread: halt the arm within one segment, with the fingers as they are. The turn ends `stopped`."""
        self._guard.stop()

    def wind_up(self) -> None:
        """From a listener: let this step be the turn's last, but for putting down what is held."""
        self._state.max_steps = len(self._state.steps)

    def resume(self) -> None:
        """Let the arm move again. Until then, questions are answered and commands end `stopped`.

        It moves nothing. `run("continue")` lifts the halt too, and finishes the command that was stopped.
        """
        self._guard.resume()

    @property
    def unfinished(self) -> str:
        """The instruction that was stopped, and that "continue" would finish. Empty if there is none."""
        unfinished = self._state.memory.unfinished
        return unfinished.instruction if unfinished and not unfinished.failed else ""

    @property
    def choices(self) -> tuple[int, ...]:
        """The ids of the things among which the last turn asked the user to choose."""
        pending = self._state.memory.pending
        return pending.choices if pending else ()

    @property
    def numbers(self) -> dict[int, int]:
        """The number to show by each thing, by id. The `choices` come first, so that "number 2" is the second."""
        return {thing: k for k, thing in enumerate(dict.fromkeys([*self.choices, *self.belief.things]), start=1)}

    def point(self, thing: int | None) -> None:
        """In the next turn, "this" means the thing of that id in `belief`, as does a description that fits several."""
        if thing is not None and thing not in self.belief.things:
            raise BadInput(f"There is no thing {thing} to point at. The ids are {sorted(self.belief.things)}.")
        self._state.memory = self._state.memory.model_copy(update={"pointed": () if thing is None else (thing,)})

    def run(self, instruction: str, dry_run: bool = False) -> Result:
        """An outage ends in the status `error` and Ctrl-C in `stopped`, with the arm still and its steps kept.

        A dry run gives the program and the steps `foreseen`. It moves nothing, and later turns do not follow from it.
        """
        if dry_run and not self._context.method.goals:
            raise BadInput("A dry run shows a program, and this agent writes none. Use another --agent.")
        return self._turn(request_for(instruction, dry_run))

    def run_program(self, program: str) -> Result:
        """A turn whose program is given, and not written by the model."""
        return self._turn(Request(instruction=checked(program), program=program))

    def run_goal(self, goal: Goal, summary: str) -> Result:
        """A turn whose goal is given, over the ids in `belief`. It calls no language model."""
        reading = Reading(status="goal", instruction=summary, program="", goal=goal, summary=summary)
        return self._turn(Request(instruction=summary, program=summary, reading=reading))

    def stream(self, instruction: str) -> Generator[events.Event, None, None]:
        """`run`, as its events. The last has the result. Leaving before that stops the arm."""
        request = request_for(instruction)
        return events.stream(lambda listen: self._turn(request, listen), self.stop)

    def carry_on(self) -> Result:
        """Take up the journal's unfinished turn: look at the world again, and do what the goal still needs."""
        return self._turn(CARRY_ON)

    def look(self) -> Belief:
        """Look, from the resting pose if the arm may go there and otherwise from where it is."""
        supervisor = self._supervisor

        def look(state: State) -> None:
            try:
                supervisor.interruptions.get_clear(state)
                observe(self._context, state)
            except BaseException as error:
                supervisor.after_error(error)
                raise

        with supervisor.driving():
            state = supervisor.begin(State.following(self._state))
            try:
                look(state)
            except Stopped:
                look(state.update({"in_place": True}))
        return state.belief

    def _turn(self, request: Request | CarryOn, *listeners: events.Listener) -> Result:
        supervisor = self._supervisor
        with supervisor.driving():
            usual = supervisor.listeners
            told = supervisor.listeners = [*usual, *listeners]
            try:
                result = self._runner.run(request)
            finally:
                supervisor.listeners = usual
        for listen in told:
            listen(events.end_event(result))
        return result
