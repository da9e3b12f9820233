"""A run again from its recorded replies, or from those up to a step and from a live model after it."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import BadInput
from ..files import given_one_of, parse
from ..models.load import load_model
from ..models.protocol import Model, Prompt, Reply, Scores, Vocabulary
from ..models.recorded import answer_of, request
from ..runtime.provenance import digest
from ..runtime.settings import REFERENCE, Settings
from ..runtime.store import Record, Saved
from ..sim.scene import Scene
from .tasks import Task, Turn

BEFORE_WEIGHING = ("observe", "interpret", "check")


class Diverged(Exception):
    """The agent asked something that the record holds no reply to."""

    def __init__(self, message: str, diff: Sequence[str]) -> None:
        super().__init__(message)
        self.diff = diff


@dataclass(frozen=True)
class Handover:
    """Where a live model takes over. At step 0 it writes the turn's program too."""

    turn: int
    step: int


def find_record(path: Path, task: str | None, seed: int | None) -> Record:
    """The one episode there that has this task and seed, either of which may be left open."""
    saved = Saved(path)
    offsets = {(record["task"], record["seed"]): offset for offset, record in saved}
    if task is not None:
        given_one_of(task, dict.fromkeys(str(name) for name, _ in offsets), "task", f"{path}: ")
    fitting = [key for key in offsets if task in (None, key[0]) and seed in (None, key[1])]
    if len(fitting) != 1:
        examples = "".join(f", such as --task {name!r} --seed {number}" for name, number in (fitting or [*offsets])[:1])
        wanted = " that fit --task and --seed" * (task is not None or seed is not None)
        raise BadInput(f"{path} has {len(fitting)} episodes{wanted}. Name one{examples}.")
    return saved.at(offsets[fitting[0]])


def task_of(record: Record) -> Task:
    """The scene, turns and expectations that the record was made from."""
    if not record.get("scene") or not record.get("before"):
        why = f"ended before anything was recorded ({record['error']})" if record.get("scene") else "was not simulated"
        raise BadInput(f"This run {why}, so it cannot be replayed.")
    turns, final = [], tuple(record.get("expect", ()))
    # The first records did not set a task's own `expect` apart, which matters only in a conversation.
    judged = "expect" in record or len(record["turns"]) == 1
    for turn in record["turns"]:
        own = [
            text for text in turn.get("expect", ()) if judged and not (turn is record["turns"][-1] and text in final)
        ]
        turns.append(Turn(instruction=turn["instruction"], expect=tuple(own), reference=turn.get("reference")))
    scene = parse(Scene, record["scene"], "the record's scene")
    return Task(record["task"], scene, tuple(turns), final, record.get("group"), record.get("fewest"))


class RecordedCalls:
    """A run's model calls. Each is handed out once, to the same request; before a `handover`, whatever its wording."""

    def __init__(self, record: Record, handover: Handover | None = None) -> None:
        turns = record["turns"]
        calls = [call | {"turn": number} for number, turn in enumerate(turns, 1) for call in turn["calls"]]
        self._config, self._handover = record["config"], handover
        self._tuned = any(call["name"].startswith("tuned/") for call in calls)
        self.checked = any(turn.get("check") for turn in turns) or handover == Handover(1, 0)
        """A run that was recorded without the check is replayed without it."""
        if handover:
            _check(handover, turns)
        self._calls = [call for call in calls if not handover or _is_before(call, handover)]

    def __len__(self) -> int:
        return len(self._calls)

    def models(self, settings: Settings) -> dict[str, Any]:
        """The options of `Agent` that stand in for the settings' models. With a handover, those are loaded."""
        live = self._live(settings.model, settings)
        options = {"model": _ReplayedModel(self, self._config["model"], self._tuned, live)}
        if settings.vlm != "embedded":
            options["vlm"] = _ReplayedModel(self, self._config["vlm"], False, self._live(settings.vlm, settings))
        return options

    def take(self, asked: Record) -> Record:
        """The first unused call that fits the request."""
        keys = [key for key in asked if not self._handover or key in ("kind", "options")]
        for index, call in enumerate(self._calls):
            if all(call.get(key) == asked[key] for key in keys):
                return self._calls.pop(index)
        if not self._calls:
            raise Diverged(f"The prompt {asked['name']} is one more than the record holds.", _diff({}, asked))
        call = self._calls[0]
        step = f", before step {call['steps'] + 1}" if "steps" in call else ""
        raise Diverged(
            f"The first prompt that differs is {call['name']}, in turn {call['turn']}{step}.", _diff(call, asked)
        )

    def _live(self, spec: str, settings: Settings) -> Model | None:
        if self._handover is None:
            return None
        if spec == REFERENCE:
            raise BadInput(f"--from-step needs a language model, which `{REFERENCE}` is not. Give --model.")
        return load_model(spec, settings.base_url)


class _ReplayedModel:
    """A `Model` that gives the recorded answers while there are any, and then those of the `live` one."""

    def __init__(self, recorded: RecordedCalls, name: str, tuned: bool, live: Model | None) -> None:
        self._recorded, self._name, self._tuned, self._successor = recorded, name, tuned, live
        self.reads = recorded.checked

    @property
    def _live(self) -> Model | None:
        return None if len(self._recorded) else self._successor

    @property
    def name(self) -> str:
        return self._live.name if self._live else self._name

    @property
    def tuned(self) -> bool:
        return self._live.tuned if self._live else self._tuned

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        if self._live:
            return self._live.score(prompt, options)
        return answer_of(Scores, self._recorded.take(request(prompt, options)))

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        if self._live:
            return self._live.write(prompt, vocabulary)
        return answer_of(Reply, self._recorded.take(request(prompt)))


def _check(handover: Handover, turns: Sequence[Record]) -> None:
    if handover.turn > len(turns):
        raise BadInput(f"--turn {handover.turn}: the run has only {len(turns)}.")
    turn = turns[handover.turn - 1]
    if handover.step > len(turn["steps"]) + 1:
        raise BadInput(f"--from-step {handover.step}: that turn has only {len(turn['steps'])}.")
    if handover.step and not all("steps" in call for call in turn["calls"]):
        raise BadInput("This record does not say which step each model call was for. Only --from-step 0 can be used.")


def _is_before(call: Record, handover: Handover) -> bool:
    if call["turn"] != handover.turn or not handover.step:
        return call["turn"] < handover.turn
    step = call["steps"] + 1
    return step < handover.step or (step == handover.step and call["stage"] in BEFORE_WEIGHING)


def _diff(recorded: Record, asked: Record) -> list[str]:
    return list(difflib.unified_diff(_lines(recorded), _lines(asked), "recorded", "now", n=2, lineterm=""))


def _lines(call: Record) -> list[str]:
    texts = (call[key] for key in ("name", "preamble", "prompt") if call.get(key))
    images = (f"[image {digest(image.encode())}]" for image in call.get("images", ()))
    options = (f"[option] {option}" for option in call.get("options", ()))
    return [*(line for text in texts for line in text.split("\n")), *images, *options]
