"""Tasks and suites, and the reading of task files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ..agent.agent import checked
from ..errors import BadInput
from ..files import Strict, parse, read_yaml
from ..sim.scene import Scene, load_scene, scene_names
from ..sim.simulation import Simulation
from .expect import BadExpect, unmet
from .judge import Judge
from .world import World

Expect = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Turn(Strict):
    instruction: str
    expect: Expect = ()
    reference: str | None = None
    """A program that does what the instruction asks, for `--model reference`."""


@dataclass(frozen=True)
class Task:
    name: str
    scene: Scene
    turns: tuple[Turn, ...]
    expect: tuple[str, ...] = ()
    group: str | None = None


@dataclass(frozen=True)
class Suite:
    name: str
    tasks: dict[str, Callable[[int], Task]]
    """For each task's name, what makes it from an episode's seed."""
    episodes: int = 1


class _Entry(Strict):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    group: str | None = None
    scene: Any = "blocks"
    instruction: str | None = None
    turns: tuple[Annotated[Turn, BeforeValidator(lambda t: {"instruction": t} if isinstance(t, str) else t)], ...] = ()
    expect: Expect = ()
    reference: str | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if (self.instruction is None) == (not self.turns):
            raise ValueError("give either `instruction` or `turns`")
        return self


class _File(Strict):
    scenes: dict[str, Any] = Field(default_factory=dict)
    tasks: Annotated[list[Any], Field(min_length=1)]


def matches(name: str, group: str | None, patterns: Sequence[str]) -> bool:
    """Whether a pattern, which may hold `*`, is found in the task's name or its group. With none, every task fits."""
    return not patterns or any(fnmatchcase(text, f"*{p}*") for p in patterns for text in (name, group or ""))


def load_tasks(path: Path, patterns: Sequence[str] = ()) -> Suite:
    """The file's tasks that match. Raises one BadInput that lists every mistake in them."""
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise BadInput(f"{path}: a task file starts with the key `tasks`, which lists them.")
    file = parse(_File, data, str(path))
    reader = _Reader(path, file.scenes)
    for index, entry in enumerate(file.tasks):
        reader.read(entry, f"{path}: tasks[{index}]", patterns)
    if reader.mistakes:
        raise BadInput("\n".join(dict.fromkeys(reader.mistakes)))
    return Suite(path.stem, {task.name: lambda seed, task=task: task for task in reader.tasks})


class _Reader:
    def __init__(self, path: Path, scenes: dict[str, Any]) -> None:
        self.tasks: list[Task] = []
        self.mistakes: list[str] = []
        self._path, self._scenes = path, scenes
        self._names: set[str] = set()
        self._worlds: dict[str, World] = {}

    def read(self, data: Any, place: str, patterns: Sequence[str]) -> None:
        if isinstance(data, dict) and isinstance(data.get("name"), str):
            place += f" ({data['name'][:60]})"
        with self._noting():
            entry = parse(_Entry, data, place)
            if entry.name in self._names:
                self.mistakes.append(f"{place}: name: an earlier task has this name.")
            self._names.add(entry.name)
            if matches(entry.name, entry.group, patterns):
                self._check(entry, place)

    def _check(self, entry: _Entry, place: str) -> None:
        turns = entry.turns or (Turn(instruction=entry.instruction or "", reference=entry.reference),)
        for index, turn in enumerate(turns):
            with self._noting(f"{place}: {f'turns[{index}]' if entry.turns else 'instruction'}: "):
                checked(turn.instruction)
        scene = self._scene(entry.scene, place)
        world = self._world(scene)
        expects = [(f"turns[{i}].expect", turn.expect, i + 1) for i, turn in enumerate(turns)]
        for key, texts, turn in [*expects, ("expect", entry.expect, len(turns))]:
            for text in texts:
                with self._noting(f"{place}: {key}: "):
                    unmet(text, Judge([world] * (turn + 1), 1, "done", ""))
        self.tasks.append(Task(entry.name, scene, turns, entry.expect, entry.group))

    def _scene(self, given: Any, place: str) -> Scene:
        source = f"{place}: scene"
        if isinstance(given, str) and given in self._scenes:
            given, source = self._scenes[given], f"{self._path}: scenes.{given}"
        if not isinstance(given, str):
            return parse(Scene, given, source).found_in(source, self._path.parent)
        try:
            return load_scene(given if given in scene_names() else self._path.parent / given)
        except BadInput as error:
            raise BadInput(f"{source}: {error}") from None

    def _world(self, scene: Scene) -> World:
        key = scene.model_dump_json()
        if key not in self._worlds:
            with Simulation(scene) as simulation:
                self._worlds[key] = World.of(simulation.truth(), simulation.gripper_position())
        return self._worlds[key]

    @contextmanager
    def _noting(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except (BadInput, BadExpect) as error:
            self.mistakes += [place + line for line in str(error).splitlines()]
