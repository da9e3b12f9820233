"""`sayso prompts`: list the templates, copy them out, or show what one sends for a scene."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.table import Table

from ..errors import BadInput, Unreachable
from ..files import one_of
from ..models.protocol import Prompt, Reply, Scores, Vocabulary
from ..prompts import templates
from .display import plain, terminal

SCENE = "blocks"


@dataclass(frozen=True)
class Occasion:
    """A turn in which the agent sends a prompt."""

    purpose: str
    instruction: str = "pick something up"
    program: str = 'pick(a("thing"))'
    agent: str = "full"
    slips: bool = False
    """Whether the hand fails to close."""
    vision: bool = False


_PRESS = {"instruction": "press something", "program": 'do("press", a("thing"))', "vision": True}
OCCASIONS = {
    "interpret": Occasion("write the program for an instruction"),
    "function": Occasion("write a function that a program calls", "tidy up", 'tidy_up(every("thing"))'),
    "weigh": Occasion("score the next step"),
    "step": Occasion("propose a step after a failure", slips=True),
    "saycan": Occasion("score the next pair, for --agent saycan", agent="saycan"),
    "name": Occasion("name the objects in view", vision=True),
    "predicate": Occasion("judge a fact", "is anything shiny?", 'answer(exists("shiny thing"))', vision=True),
    "subtask": Occasion("choose a job's objects in a photograph", **_PRESS),
    "marks": Occasion("choose among marked points", **_PRESS),
}


def prompts(arguments: Namespace) -> int:
    folder = arguments.prompts
    if folder:
        templates.check(folder)
    try:
        name = arguments.name and one_of(arguments.name.removesuffix(".md"), templates.names(), "prompt")
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    if arguments.export:
        _export([name] if name else templates.names(), folder, arguments.export)
    elif arguments.scene or arguments.instruction:
        if not name:
            raise BadInput(f"Name the prompt to render: {', '.join(templates.names())}.")
        _show(_overheard(name, arguments))
    elif name:
        for file, text in templates.sources(f"{name}.md", folder).items():
            print(f"==> {file} <==\n{text}")
    else:
        _list(folder)
    return 0


def _list(folder: Path | None) -> None:
    table = Table("prompt", "read by", "to", "variables", box=None, header_style="dim", pad_edge=False)
    for name in templates.names():
        occasion = OCCASIONS[name.removeprefix(templates.TUNED)]
        reader = "embedded" if name.startswith(templates.TUNED) else "--vlm" if occasion.vision else "--model"
        changed = templates.fingerprint(name, folder) != templates.fingerprint(name)
        title = plain(f"{name} (yours)", "bold cyan") if changed else plain(name, "bold")
        table.add_row(title, reader, occasion.purpose, ", ".join(templates.variables(name)))
    terminal().print(table)


def _export(names: Sequence[str], folder: Path | None, out: Path) -> None:
    texts = {out / file: text for name in names for file, text in templates.sources(f"{name}.md", folder).items()}
    if taken := [str(path) for path in texts if path.exists()]:
        raise BadInput(f"Nothing was exported, as that would overwrite {', '.join(taken)}.")
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        print(path)
    print(f"Edit them, delete those that you leave alone, and run with --prompts {out}")


class _Listener:
    """Stands in for the model until the wanted prompt comes, and then ends the turn."""

    name = "listener"

    def __init__(self, wanted: str, instruction: str, program: str | None) -> None:
        self._wanted, self._instruction, self._program = wanted, instruction, program
        self.tuned = wanted.startswith(templates.TUNED)
        self.heard: Prompt | None = None

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        from ..models.load import load_model

        self._listen(prompt)
        if self._program:
            return Reply(self._program)
        prompt = templates.render("tuned/interpret", instruction=self._instruction)
        return load_model("embedded").write(prompt, vocabulary)

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        self._listen(prompt)
        return Scores((1 / len(options),) * len(options), "stated")

    def _listen(self, prompt: Prompt) -> None:
        if prompt.name == self._wanted:
            self.heard = self.heard or prompt
            raise Unreachable("The prompt has been heard.")


def _overheard(name: str, arguments: Namespace) -> Prompt:
    """The agent itself is run as far as the prompt, so that what is shown is what would be sent."""
    from ..evals.settings import Settings
    from ..sim.simulation import Simulation

    occasion = OCCASIONS[name.removeprefix(templates.TUNED)]

    class Table(Simulation):
        def grip(self, opening: float) -> None:
            super().grip(max(opening, 0.08) if occasion.slips else opening)

    instruction = arguments.instruction or occasion.instruction
    listener = _Listener(name, instruction, None if arguments.instruction and name != "function" else occasion.program)
    settings = Settings(
        agent=occasion.agent,
        perception="camera" if name == "name" else "oracle",
        prompts=arguments.prompts,
        plugins=tuple(arguments.plugins),
    )
    settings.check()
    models: dict[str, Any] = {"model": listener} | ({"vlm": listener} if occasion.vision else {})
    with Table(arguments.scene or SCENE, arguments.seed) as table:
        result = settings.make_agent(table, **models).run(instruction)
    if listener.heard is None:
        raise BadInput(f"The turn ended without the prompt {name}: {result.reply} Try another scene or instruction.")
    return listener.heard


def _show(prompt: Prompt) -> None:
    from ..evals.store import new_folder

    print("\n\n".join(filter(None, (prompt.preamble, prompt.text))))
    if prompt.images:
        folder = new_folder(None)
        for number, image in enumerate(prompt.images, 1):
            (path := folder / f"image-{number}.png").write_bytes(image)
            print(f"Image: {path}")
