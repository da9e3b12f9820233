"""`sayso prompts`: list the templates, copy them out, or show what one sends for a scene."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from rich.table import Table

from ...errors import BadInput
from ...files import given_one_of
from ...prompts import templates
from ..display import plain, terminal

PURPOSES = {
    "interpret": ("--model", "write the program for an instruction"),
    "function": ("--model", "write a function that a program calls"),
    "weigh": ("--model", "score the next step"),
    "step": ("--model", "propose a step after a failure"),
    "saycan": ("--model", "score the next pair, for --agent saycan"),
    "name": ("--vlm", "name the objects in view"),
    "predicate": ("--vlm", "judge a fact about one object"),
    "subtask": ("--vlm", "find a job's objects in a photograph"),
    "marks": ("--vlm", "choose among marked points"),
}


def prompts(arguments: Namespace) -> int:
    folder = arguments.prompts
    if folder:
        templates.check(folder)
    name = arguments.name and given_one_of(arguments.name.removesuffix(".md"), templates.names(), "prompt")
    if arguments.export:
        _export([name] if name else templates.names(), folder, arguments.export)
    elif arguments.scene or arguments.instruction:
        if not name:
            raise BadInput(f"Name the prompt to render: {', '.join(templates.names())}.")
        _render(name, arguments)
    elif name:
        for file, text in templates.sources(f"{name}.md", folder).items():
            print(f"==> {file} <==\n{text}")
    else:
        _list(folder)
    return 0


def _list(folder: Path | None) -> None:
    table = Table("prompt", "read by", "to", "variables", box=None, header_style="dim", pad_edge=False)
    for name in templates.names():
        reader, purpose = PURPOSES[name.removeprefix(templates.TUNED)]
        reader = "embedded" if name.startswith(templates.TUNED) else reader
        changed = templates.fingerprint(name, folder) != templates.fingerprint(name)
        title = plain(f"{name} (yours)", "bold cyan") if changed else plain(name, "bold")
        table.add_row(title, reader, purpose, ", ".join(templates.variables(name)))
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


def _render(name: str, arguments: Namespace) -> None:
    from ...runtime.settings import Settings
    from ...runtime.store import new_folder
    from ..rehearsal import rehearse

    settings = Settings(prompts=arguments.prompts, plugins=tuple(arguments.plugins))
    settings.check()
    prompt = rehearse(name, settings, arguments.scene or "blocks", arguments.seed, arguments.instruction)
    print("\n\n".join(filter(None, (prompt.preamble, prompt.text))))
    if prompt.images:
        folder = new_folder(None)
        for number, image in enumerate(prompt.images, 1):
            (path := folder / f"image-{number}.png").write_bytes(image)
            print(f"Image: {path}")
