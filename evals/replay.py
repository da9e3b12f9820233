"""A run again from its recorded replies, or from those up to a step and from a live model after it."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import BadInput
from ..files import one_of, parse
from ..models.load import load_model
from ..models.protocol import Model, Prompt, Reply, Scores, Vocabulary
from ..models.recorded import answer_of, request
from ..sim.scene import Scene
from .provenance import digest
from .settings import REFERENCE, Settings
from .store import Record, Saved
from .tasks import Task, Turn

UNDERSTANDING = ("observe", "interpret")


class Diverged(Exception):
    """The agent asked something that the record holds no reply to."""

    def __init__(self, message: str, diff: Sequence[str]) -> None:
        super().__init__(message)
        self.diff = diff


@dataclass(frozen=True)
class Cut:
    """Where a live model takes over. At step 0 it writes the turn's program too."""

    turn: int
    step: int


def find_record(path: Path, task: str | None, seed: int | None) -> Record:
    saved = Saved(path)
    places = {(record["task"], record["seed"]): place for place, record in saved}
    try:
        if task is not None:
            one_of(task, dict.fromkeys(str(name) for name, _ in places), "task")
    except ValueError as error:
        raise BadInput(f"{path}: {error}.") from None
    fitting = [key for key in places if task in (None, key[0]) and seed in (None, key[1])]
    if len(fitting) != 1:
        examples = "".join(f", such as --task {name!r} --seed {number}" for name, number in (fitting or [*places])[:1])
        raise BadInput(f"{path} has {len(fitting)} such episodes. Name one{examples}.")
    return saved.at(places[fitting[0]])


def task_of(record: Record) -> Task:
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


class Tape:
    """The recorded calls. Each is handed out once, to the same request; before a `cut`, whatever its wording."""

    def __init__(self, record: Record, cut: Cut | None = None) -> None:
        turns = record["turns"]
        calls = [call | {"turn": number} for number, turn in enumerate(turns, 1) for call in turn["calls"]]
        self._config, self._cut = record["config"], cut
        self._tuned = any(call["name"].startswith("tuned/") for call in calls)
        if cut:
            _check(cut, turns)
        self._calls = [call for call in calls if not cut or _is_before(call, cut)]

    def __len__(self) -> int:
        return len(self._calls)

    def models(self, settings: Settings) -> dict[str, Any]:
        """The options of `Agent` that stand in for the settings' models. With a cut, those are loaded."""
        options = {"model": _Played(self, self._config["model"], self._tuned, self._live(settings.model, settings))}
        if settings.vlm != "embedded":
            options["vlm"] = _Played(self, self._config["vlm"], False, self._live(settings.vlm, settings))
        return options

    def take(self, asked: Record) -> Record:
        keys = [key for key in asked if not self._cut or key in ("kind", "options")]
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
        if self._cut is None:
            return None
        if spec == REFERENCE:
            raise BadInput(f"--from-step needs a language model, which `{REFERENCE}` is not. Give --model.")
        return load_model(spec, settings.base_url)


class _Played:
    """A `Model` that is the recorded one until the tape runs out."""

    def __init__(self, tape: Tape, name: str, tuned: bool, live: Model | None) -> None:
        self._tape, self._name, self._tuned, self._waiting = tape, name, tuned, live

    @property
    def _live(self) -> Model | None:
        return None if len(self._tape) else self._waiting

    @property
    def name(self) -> str:
        return self._live.name if self._live else self._name

    @property
    def tuned(self) -> bool:
        return self._live.tuned if self._live else self._tuned

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        if self._live:
            return self._live.score(prompt, options)
        return answer_of(Scores, self._tape.take(request(prompt, options)))

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        if self._live:
            return self._live.write(prompt, vocabulary)
        return answer_of(Reply, self._tape.take(request(prompt)))


def _check(cut: Cut, turns: Sequence[Record]) -> None:
    if cut.turn > len(turns):
        raise BadInput(f"--turn {cut.turn}: the run has only {len(turns)}.")
    turn = turns[cut.turn - 1]
    if cut.step > len(turn["steps"]) + 1:
        raise BadInput(f"--from-step {cut.step}: that turn has only {len(turn['steps'])}.")
    if cut.step and not all("steps" in call for call in turn["calls"]):
        raise BadInput("This record does not say which step each model call was for. Only --from-step 0 can be used.")


def _is_before(call: Record, cut: Cut) -> bool:
    if call["turn"] != cut.turn or not cut.step:
        return call["turn"] < cut.turn
    return call["steps"] + 1 < cut.step or (call["steps"] + 1 == cut.step and call["stage"] in UNDERSTANDING)


def _diff(recorded: Record, asked: Record) -> list[str]:
    return list(difflib.unified_diff(_lines(recorded), _lines(asked), "recorded", "now", n=2, lineterm=""))


def _lines(call: Record) -> list[str]:
    texts = (call[key] for key in ("name", "preamble", "prompt") if call.get(key))
    images = (f"[image {digest(image.encode())}]" for image in call.get("images", ()))
    options = (f"[option] {option}" for option in call.get("options", ()))
    return [*(line for text in texts for line in text.split("\n")), *images, *options]
