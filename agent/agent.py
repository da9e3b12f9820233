"""The agent: one robot, one conversation."""

import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import BadInput, Unreachable
from ..models.load import load_model
from ..models.protocol import Model
from ..models.recorded import Budget, OverBudget, Recorded
from ..planning.goal import Goal
from ..prompts import templates
from ..robot.guard import Confirm, Entry, Guard, Stopped
from ..robot.protocol import Robot
from ..skills.attempt import Attempt
from ..skills.result import StepResult
from ..tools.memory_update import remember
from ..tools.reading import Reading
from ..tools.unfinished import RESUME
from ..world.belief import Belief, Perception
from . import events
from .checkpoints.interruption import Interruptions
from .checkpoints.journal import Journal
from .checkpoints.resuming import LIFT_HALT, go_on_command, halt_lifted, how_to_finish, suspend
from .context import Context
from .graph import Flow, build, states
from .method import choose_method
from .result import Result
from .senses import make_senses
from .stages.observe import observe
from .state import State, Status

if TYPE_CHECKING:
    from ..skills.tuning.practice import Practice

MAX_INSTRUCTION = 2000
MAX_STEPS = 100
MAX_CALLS = 300
REMEMBERED_TURNS = 8


class Agent:
    """Carries out instructions. Successive calls of `run` are one conversation; the limits are for each of them.

    `model` and `vlm` are models or their names. `prompts` is a folder of templates that replace the shipped ones, and
    `cache` a folder for model replies. `on_event` is told of the program and of each step as they happen, and
    `listener` of every event that `stream` gives.

    `examples` is a folder in which a hosted vision model's successful marks are kept.
    `confirm` is asked before each step moves the arm. A real robot does not move without it, unless it is False.
    `journal` is a folder in which to keep what `carry_on` needs after a crash.
    `practice` is a folder that `sayso practice` has written. It is only read.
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
        self._max_steps = max_steps
        calls: list[dict[str, Any]] = []
        self._budget = Budget(max_calls, max_tokens)

        def recorded(given: str | Model) -> Model:
            loaded = load_model(given, base_url) if isinstance(given, str) else given
            return Recorded(loaded, calls, self._budget, None if cache is None else Path(cache))

        if not getattr(model, "reads", True):
            method = replace(method, check=False)
        language = recorded(model)
        robot = self._guard = Guard(robot, confirm, self._note)
        senses = make_senses(
            robot, None if vlm == "embedded" else recorded(vlm), method, perception, folder, seed, examples
        )
        self.perception, senses.arm.practice = senses.perception, practice
        self._listeners: list[events.Listener] = [listener] if listener else []
        if on_event:
            self._listeners.append(lambda event: event["event"] in ("program", "step") and on_event(event))
        self._context = Context(robot, senses, language, method, max_steps, folder, self._emit, calls)
        self._journal = None if journal is None else Journal(Path(journal))
        self._graph = build(self._context, self._guard.check, self._journal)
        self._interruptions = Interruptions(self._context, self.stop)

    @property
    def belief(self) -> Belief:
        """What is believed after the last look, and after any motion that has been cut short since."""
        return self._context.belief

    @property
    def attempt(self) -> Attempt | None:
        """The parameters of the step that was last chosen."""
        return self._context.attempt

    @property
    def step_result(self) -> StepResult:
        """How the last step of this turn went."""
        return self._context.last_result

    @property
    def halted(self) -> bool:
        return self._guard.halted

    def stop(self) -> None:
        """From any thread: halt the arm within one segment, with the fingers as they are. The turn ends `stopped`."""
        self._guard.stop()

    def wind_up(self) -> None:
        """From a listener: let this step be the turn's last, but for putting down what is held."""
        self._context.max_steps = len(self._context.steps)

    def resume(self) -> None:
        """Let the arm move again. Until then, questions are answered and commands end `stopped`.

        It moves nothing. `run("continue")` lifts the halt too, and finishes the command that was stopped.
        """
        self._guard.resume()

    @property
    def unfinished(self) -> str:
        """The instruction that was stopped, and that "continue" would finish. Empty if there is none."""
        unfinished = self._context.memory.unfinished
        return unfinished.instruction if unfinished and not unfinished.failed else ""

    @property
    def choices(self) -> tuple[int, ...]:
        """The ids of the things among which the last turn asked the user to choose."""
        pending = self._context.memory.pending
        return pending.choices if pending else ()

    @property
    def numbers(self) -> dict[int, int]:
        """The number to show by each thing, by id. The `choices` come first, so that "number 2" is the second."""
        return {thing: k for k, thing in enumerate(dict.fromkeys([*self.choices, *self.belief.things]), start=1)}

    def point(self, thing: int | None) -> None:
        """In the next turn, "this" means the thing of that id in `belief`, as does a description that fits several."""
        if thing is not None and thing not in self.belief.things:
            raise BadInput(f"There is no thing {thing} to point at. The ids are {sorted(self.belief.things)}.")
        self._context.memory = self._context.memory.model_copy(update={"pointed": () if thing is None else (thing,)})

    def run(self, instruction: str, dry_run: bool = False) -> Result:
        """An outage ends in the status `error` and Ctrl-C in `stopped`, with the arm still and its steps kept.

        A dry run gives the program and the steps `foreseen`. It moves nothing, and later turns do not follow from it.
        """
        if dry_run and not self._context.method.goals:
            raise BadInput("A dry run shows a program, and this agent writes none. Use another --agent.")
        return self._turn(_told(instruction).model_copy(update={"dry_run": dry_run}))

    def run_program(self, program: str) -> Result:
        """A turn whose program is given, and not written by the model."""
        return self._turn(Flow(instruction=checked(program), program=program))

    def run_goal(self, goal: Goal, summary: str) -> Result:
        """A turn whose goal is given, over the ids in `belief`. It calls no language model."""
        reading = Reading(status="goal", instruction=summary, program="", goal=goal, summary=summary)
        return self._turn(Flow(instruction=summary, program=summary, reading=reading))

    def stream(self, instruction: str) -> Generator[events.Event, None, None]:
        """`run`, as its events. The last has the result. Leaving before that stops the arm."""
        state = _told(instruction)
        return events.stream(lambda listen: self._turn(state, listen), self.stop)

    def carry_on(self) -> Result:
        """Take up the journal's unfinished turn: look at the world again, and do what the goal still needs."""
        return self._turn(None)

    def look(self) -> Belief:
        """Look, from the resting pose if the arm may go there and otherwise from where it is."""
        context, state = self._context, Flow(instruction="")
        with self._guard.driving():
            context.begin_turn()
            try:
                with self._interruptions.mended(in_place=self.halted):
                    observe(context, state)
            except Stopped:
                with self._interruptions.mended(in_place=True):
                    observe(context, state)
        return context.belief

    def _turn(self, first: Flow | None, *listeners: events.Listener) -> Result:
        context, started = self._context, time.perf_counter()
        with self._guard.driving():
            context.begin_turn()
            context.max_steps = self._max_steps
            self._budget.reset()
            self._listeners += listeners
            try:
                state, status, reply = self._converse(first)
                said = state.model_copy(update={"instruction": (first or state).instruction})
                result = _result(context, said, status, reply, time.perf_counter() - started)
                context.earlier = [*context.earlier, result][-REMEMBERED_TURNS:]
                told = list(self._listeners)
            finally:
                context.end_script()
                del self._listeners[len(self._listeners) - len(listeners) :]
        for listen in told:
            listen({"event": "end", "status": status, "reply": reply, "result": result})
        return result

    def _converse(self, first: Flow | None) -> tuple[State, Status, str]:
        """Play the turn, and keep what later turns need of it."""
        context = self._context
        if first and first.dry_run:
            return self._play(self._begin(first))
        if first and self.halted and (command := go_on_command(first.instruction)):
            self.resume()
            if command == LIFT_HALT:
                return first, "answered", halt_lifted(context.memory)
        state, status, reply = self._play(self._begin(first))
        memory = context.memory
        if state.reading and context.before:
            context.memory = remember(memory, state.reading, context.before, context.belief, status, reply)
        suspend(context, state, status, memory)
        return state, status, f"{reply} {how_to_finish(context.memory, state, status, self.halted)}".strip()

    def _begin(self, state: Flow | None) -> Flow:
        """Journal the start of a new turn or, given None, restore the unfinished one. Returns its first state."""
        if state:
            self._context.premise = state.reading and self.belief
            self._write({"event": "turn", "state": state.model_dump(mode="json", exclude_defaults=True)})
            return state
        if self._journal is None:
            raise BadInput("There is nothing to carry on: the agent was made without `journal=`.")
        state, trail = self._journal.restore(self._context)
        self._interruptions.restore(trail)
        self._write({"event": "carrying on"})
        return state

    def _play(self, state: State) -> tuple[State, Status, str]:
        try:
            with self._interruptions.mended(in_place=self.halted):
                snapshot = self._journal.snapshot(self._context) if self._journal else ""
                for latest in states(self._graph, state.model_copy(update={"snapshot": snapshot}), self._journal):
                    state = latest
        except Unreachable as error:
            return state, "error", str(error)
        except OverBudget as error:
            return state, "failed", str(error)
        except Stopped as stop:
            return state, stop.status, str(stop)
        except KeyboardInterrupt:
            return state, "stopped", "Stopped."
        assert state.status
        self._write({"event": "end"})
        return state, state.status, state.reply

    def _emit(self, event: dict[str, Any]) -> None:
        if event["event"] in ("look", "choice"):
            self._interruptions.belief_is_current()
        for listen in self._listeners:
            listen(event)
        if event["event"] == "choice":
            self._guard.announce(event["call"])
            self._note({key: value for key, value in event.items() if key != "pictures"} | {"event": "step"})

    def _note(self, entry: Entry) -> None:
        """Told of each step and motion."""
        self._write(entry)
        self._interruptions.note(entry)
        if entry["event"] == "step ended" and self._guard.refusal and not self._context.last_result.ok:
            self._context.note_result(StepResult(code="unsafe", reason=f"it is not safe: {self._guard.refusal}"))

    def _write(self, entry: Entry) -> None:
        if self._journal:
            self._journal.write(entry)


def _told(instruction: str) -> Flow:
    return Flow(instruction=checked(instruction), program=RESUME if go_on_command(instruction) else "")


def _result(context: Context, state: State, status: Status, reply: str, seconds: float) -> Result:
    return Result(
        instruction=state.instruction,
        status=status,
        reply=reply,
        seconds=round(seconds, 3),
        goal=state.goal.model_dump(mode="json"),
        program=state.reading.program if state.reading else "",
        steps=context.steps,
        calls=list(context.calls),
        stages={stage: round(spent, 4) for stage, spent in context.stages.items()},
        looks=context.looks,
        pictures=context.pictures,
        pddl=context.pddl[-1] if context.pddl else None,
        check=state.check.model_dump(mode="json") if state.check else None,
        foreseen=list(state.foreseen),
    )


def checked(instruction: str) -> str:
    """The instruction on one line."""
    if len(instruction) > MAX_INSTRUCTION:
        raise BadInput(f"The instruction has {len(instruction):,} characters; the limit is {MAX_INSTRUCTION:,}.")
    if not instruction.strip():
        raise BadInput('The instruction is empty. Say what to do, such as "put the red block in the blue bowl".')
    return " ".join(instruction.encode(errors="replace").decode().split())
