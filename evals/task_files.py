"""Reads a task file. It finds all of the file's mistakes at once, before any episode runs.

A task with `vary` or `clutter` is drawn afresh for each seed. Each `expect` is tried on its scene's first state.
"""

import ast
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import Field

from ..agent.request import checked
from ..errors import BadInput
from ..files import Parsed, Strict, parse, read_yaml
from ..sim.scene import Events, Scene, load_scene
from ..sim.simulation import Simulation
from . import varying
from .judging.expect import check_form, unmet
from .judging.judge import Judge
from .judging.world import World
from .tasks import Expect, Suite, Task, Turn, matches

DRAWS_CHECKED = 20
"""A task that varies is checked with this many seeds when the file is read."""


class _Entry(Strict):
    """Every key has a default, so that one mistake does not hide the others."""

    name: Annotated[str, Field(min_length=1, max_length=200)] = ""
    group: str | None = None
    scene: Any = "blocks"
    events: Events = ()
    clutter: Annotated[int, Field(ge=0, le=12)] = 0
    vary: dict[str, Any] = {}
    instruction: str | None = None
    turns: tuple[Any, ...] = ()
    expect: Expect = ()
    reference: str | None = None
    fewest: Annotated[float, Field(ge=0)] | None = None


class _File(Strict):
    scenes: dict[str, Any] = {}
    tasks: tuple[Any, ...] = ()


def load_tasks(path: Path, patterns: Sequence[str] = ()) -> Suite:
    """The file's tasks that match. Raises one BadInput that lists every mistake in them."""
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise BadInput(f"{path}: a task file starts with the key `tasks`, which lists them.")
    reader = _Reader(path, data)
    tasks = {name: make for index in range(len(reader.file.tasks)) for name, make in reader.read(index, patterns)}
    reader.raise_mistakes()
    return Suite(path.stem, tasks)


class _Reader:
    """Notes each mistake and reads on. A `place` is how a message begins: the file, the task and the key."""

    def __init__(self, path: Path, data: dict[str, Any]) -> None:
        self._path, self._index = path, -1
        self._mistakes: list[tuple[int, str]] = []
        """Each with the index of its task."""
        self._names: set[str] = set()
        self._truths: dict[object, tuple[list[dict[str, Any]], Sequence[float]]] = {}
        self.file, whole = self._parse(_File, data, str(path))
        if whole and not self.file.tasks:
            self._note(f"{path}: tasks: list at least one.")

    def read(self, index: int, patterns: Sequence[str]) -> Iterator[tuple[str, Callable[[int], Task]]]:
        """The task's name and maker, if it matches. Its mistakes are noted."""
        data, self._index = self.file.tasks[index], index
        place = f"{self._path}: tasks[{index}]"
        if not isinstance(data, dict):
            return self._note(f"{place}: expected keys with values.")
        fixed = {key: value for key, value in data.items() if key.strip().lower() in ("name", "group", "vary")}
        if isinstance(fixed.get("name"), str):
            place += f" ({fixed['name'][:60]})"
        before = len(self._mistakes)
        heading, whole = self._parse(_Entry, fixed, place)
        if heading.name in self._names or (whole and not heading.name):
            self._note(f"{place}: name: {'an earlier task has this name' if heading.name else 'give it one'}.")
        self._names |= {heading.name} - {""}
        if not matches(heading.name, heading.group, patterns):
            return None
        before_vary = len(self._mistakes)
        for name, choices in heading.vary.items():
            with self._noting(f"{place}: vary.{name}: "):
                varying.check(name, choices)
        if len(self._mistakes) > before_vary:
            return None
        body = {key: value for key, value in data.items() if key not in fixed}
        task = self._draw(heading, body, place, 0)
        for seed in range(1, DRAWS_CHECKED if heading.vary else 0):
            if len(self._mistakes) == before:
                self._draw(heading, body, place, seed)
        varies = heading.vary or any(key.strip().lower() == "clutter" for key in body)
        if task:
            yield heading.name, partial(self._make, index, heading, body, place) if varies else lambda seed: task
        return None

    def raise_mistakes(self) -> None:
        mistakes, self._mistakes = dict.fromkeys(self._mistakes), []
        if mistakes:
            lines = _task_lines(self._path)
            raise BadInput("\n".join(f"{text} [line {lines[i]}]" if i in lines else text for i, text in mistakes))

    def _make(self, index: int, heading: _Entry, body: dict[str, Any], place: str, seed: int) -> Task:
        """`_draw`, once the file has been read: a mistake is raised."""
        self._index = index
        task = self._draw(heading, body, place, seed)
        self.raise_mistakes()
        assert task
        return task

    def _draw(self, heading: _Entry, body: dict[str, Any], place: str, seed: int) -> Task | None:
        """The task under this seed. `heading` has its name, group and variables, and `body` its other keys."""
        rng = random.Random(f"{heading.name} {seed}")
        values = varying.draw(heading.vary, rng)
        place += f" with seed {seed}" if seed and values else ""
        entry, whole = self._parse(_Entry, body, place, values)
        turns = self._turns(entry, place, whole)
        scene = world = None
        with self._noting():
            scene = self._scene(entry, place, values)
            world = self._world(scene, laid_out=seed == 0)
        expects = [(f"turns[{i}].expect", turn.expect, i + 1) for i, turn in enumerate(turns)]
        for key, texts, turn in [*expects, ("expect", entry.expect, max(len(turns), 1))]:
            for text in texts:
                with self._noting(f"{place}: {key}: "):
                    if world:
                        unmet(text, Judge([world] * (turn + 1), 1, "done", ""))
                    check_form(text)
        with self._noting(f"{place}: clutter: "):
            if scene:
                scene = varying.cluttered(scene, entry.clutter, rng)
                return Task(heading.name, scene, turns, entry.expect, heading.group, entry.fewest)
        return None

    def _turns(self, entry: _Entry, place: str, whole: bool) -> tuple[Turn, ...]:
        if whole and (entry.instruction is None) == (not entry.turns):
            self._note(f"{place}: give either `instruction` or `turns`.")
        if entry.turns and entry.reference:
            self._note(f"{place}: reference: give each turn its own, beside its `instruction`.")
        given = {f"turns[{index}]": turn for index, turn in enumerate(entry.turns)}
        if entry.instruction is not None and not given:
            given = {"": {"instruction": entry.instruction, "reference": entry.reference}}
        turns = []
        for key, data in given.items():
            turns.append(Turn(instruction=""))
            with self._noting():
                turns[-1] = parse(Turn, {"instruction": data} if isinstance(data, str) else data, f"{place}: {key}")
                with self._noting(f"{place}: {key or 'instruction'}: "):
                    checked(turns[-1].instruction)
                with self._noting(f"{place}: {key}{key and '.'}reference: "):
                    ast.parse(turns[-1].reference or "", "the program")
        return tuple(turns)

    def _scene(self, entry: _Entry, place: str, values: dict[str, Any]) -> Scene:
        given, source = entry.scene, f"{place}: scene"
        try:
            if isinstance(given, str) and given in self.file.scenes:
                source = f"{source}s.{given}" if values else f"{self._path}: scenes.{given}"
                given = varying.fill(self.file.scenes[given], values) if values else self.file.scenes[given]
            if isinstance(given, str):
                given = load_scene(given, self._path.parent)
        except ValueError as error:
            raise BadInput("\n".join(f"{source}: {line}" for line in str(error).splitlines())) from None
        scene = given if isinstance(given, Scene) else parse(Scene, given, source).found_in(source, self._path.parent)
        if not entry.events:
            return scene
        parse(Scene, dict(scene) | {"events": entry.events}, place)
        return scene.model_copy(update={"events": scene.events + entry.events})

    def _world(self, scene: Scene, laid_out: bool) -> World:
        """To try an `expect` on. Unless it must be `laid_out`, an earlier one of the same kinds is renamed."""
        named = scene.named()
        exact, alike = scene.model_dump_json(), tuple(item.kind for item in named.values())
        key = exact if laid_out else alike
        if key not in self._truths:
            with Simulation(scene) as simulation:
                truth = simulation.truth()
                self._truths[key] = self._truths[alike] = [truth[name] for name in named], simulation.gripper_position()
        states, gripper = self._truths[key]
        colors = [{"color": item.color} if item.color else {} for item in named.values()]
        return World.of(
            {name: state | color for name, state, color in zip(named, states, colors, strict=True)}, gripper
        )

    def _parse(
        self, model: type[Parsed], data: dict[str, Any], place: str, values: dict[str, Any] | None = None
    ) -> tuple[Parsed, bool]:
        """What can be made of the keys that are right, and whether all of them are."""
        right = {}
        for key, value in data.items():
            with self._noting(f"{place}: {key}: "):
                value = varying.fill(value, values) if values else value
                with self._noting():
                    parse(model, right | {key: value}, place)
                    right[key] = value
        return parse(model, right, place), len(right) == len(data)

    def _note(self, mistake: str) -> None:
        shared = mistake.startswith(f"{self._path}: scenes.")
        self._mistakes.append((-1 if shared else self._index, mistake))

    @contextmanager
    def _noting(self, place: str = "") -> Iterator[None]:
        """An error in the block is noted as a mistake, and ends only the block."""
        try:
            yield
        except (ValueError, SyntaxError) as error:
            for line in str(error).splitlines():
                self._note(place + line)


def _task_lines(path: Path) -> dict[int, int]:
    """The line at which each task begins."""
    root = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    lists = [node for key, node in root.value if key.value.lower() == "tasks" and isinstance(node, yaml.SequenceNode)]
    return {index: task.start_mark.line + 1 for node in lists for index, task in enumerate(node.value)}
