"""The agent: one robot, one conversation."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..errors import BadInput, Unreachable
from ..models.load import load_model
from ..models.protocol import Model
from ..models.recorded import Budget, OverBudget, Recorded
from ..perception.belief import Belief, Perception
from ..robot.protocol import Robot
from ..tools.reading import remember
from .context import Context
from .graph import build, states
from .method import choose_method
from .result import Result
from .senses import make_senses
from .state import State

MAX_INSTRUCTION = 2000
MAX_STEPS = 100
MAX_CALLS = 300
REMEMBERED_TURNS = 8


class Agent:
    """Carries out instructions. Successive calls of `run` are one conversation; the limits are for each of them.

    `model` and `vlm` are models or their names. `prompts` is a folder of templates that replace the shipped ones, and
    `cache` a folder for model replies. `on_event` is told of the program and of each step as they happen.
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
        on_event: Callable[[dict[str, Any]], object] | None = None,
    ) -> None:
        method = choose_method(agent, without)
        folder = None if prompts is None else Path(prompts)
        if folder and not folder.is_dir():
            raise BadInput(f"{folder}: there is no such folder of prompts.")
        for name, limit in (("steps", max_steps), ("calls", max_calls), ("tokens", max_tokens)):
            if limit is not None and limit < 1:
                raise BadInput(f"The limit on {name} must be at least 1, not {limit}.")
        self._calls: list[dict[str, Any]] = []
        self._budget = Budget(max_calls, max_tokens)

        def recorded(given: str | Model) -> Model:
            loaded = load_model(given, base_url) if isinstance(given, str) else given
            return Recorded(loaded, self._calls, self._budget, None if cache is None else Path(cache))

        language = recorded(model)
        senses = make_senses(robot, None if vlm == "embedded" else recorded(vlm), method, perception, folder, seed)
        self.perception = senses.perception
        emit = on_event or (lambda event: None)
        self._context = Context(robot, senses, language, method, max_steps, folder, emit, self._calls)
        self._graph = build(self._context)

    @property
    def belief(self) -> Belief:
        """What is believed after the last look."""
        return self._context.belief

    def run(self, instruction: str) -> Result:
        """An outage ends in the status `error` and Ctrl-C in `stopped`, with the arm still and its steps kept."""
        state = State(instruction=checked(instruction))
        context, started = self._context, time.perf_counter()
        context.begin_turn()
        self._budget.reset()
        try:
            for latest in states(self._graph, state):
                state = latest
            status, reply = state.status, state.reply
        except Unreachable as error:
            status, reply = "error", str(error)
        except OverBudget as error:
            status, reply = "failed", str(error)
        except KeyboardInterrupt:
            status, reply = "stopped", "Stopped."
        finally:
            context.end_script()
        assert status
        if state.reading and context.before:
            context.memory = remember(context.memory, state.reading, context.before, context.belief, status, reply)
        result = Result(
            instruction=instruction,
            status=status,
            reply=reply,
            seconds=round(time.perf_counter() - started, 3),
            goal=state.goal.model_dump(mode="json"),
            program=state.reading.program if state.reading else "",
            steps=context.steps,
            calls=list(self._calls),
            stages={stage: round(seconds, 4) for stage, seconds in context.stages.items()},
            looks=context.looks,
            pictures=context.pictures,
        )
        context.earlier = [*context.earlier, result][-REMEMBERED_TURNS:]
        context.emit({"event": "end", "status": status, "reply": reply})
        return result


def checked(instruction: str) -> str:
    """The instruction on one line."""
    if len(instruction) > MAX_INSTRUCTION:
        raise BadInput(f"The instruction has {len(instruction):,} characters; the limit is {MAX_INSTRUCTION:,}.")
    if not instruction.strip():
        raise BadInput('The instruction is empty. Say what to do, such as "put the red block in the blue bowl".')
    return " ".join(instruction.encode(errors="replace").decode().split())
