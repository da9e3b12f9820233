"""`sayso run` and `sayso chat`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from rich.console import Console

from ..agent.agent import checked
from ..errors import BadInput
from ..evals.episode import Episode, Record
from ..evals.report import caveats, write_report
from ..evals.settings import REFERENCE
from ..evals.store import CLIP, RECORD, check_usable, new_folder, write_json
from ..evals.tasks import Turn
from ..sim.simulation import Simulation
from .arguments.common import settings
from .display import Narrator, plain, stdout_kept_clear, terminal

EXIT = {"done": 0, "answered": 0, "error": 3}


def run(arguments: Namespace) -> int:
    checked(arguments.instruction)
    record = _converse(arguments, [arguments.instruction])
    return EXIT.get(record["turns"][-1]["status"], 1)


def chat(arguments: Namespace) -> int:
    record = _converse(arguments, _typed() if sys.stdin.isatty() else _piped())
    return EXIT["error"] if record["error"] else 0


def _converse(arguments: Namespace, instructions: Iterable[str]) -> Record:
    with stdout_kept_clear() if arguments.json else nullcontext():
        chosen, console = settings(arguments), terminal()
        if chosen.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} is for `sayso eval`, whose tasks have reference programs.")
        check_usable(arguments.out)
        with Simulation(arguments.scene, arguments.seed, film=arguments.clip) as simulation:
            chosen.load()
            config, narrator = chosen.config(), Narrator(console)
            episode = Episode(simulation, chosen, narrator.event)
            for line in (f"On the table: {', '.join(simulation.scene.named()) or 'nothing'}.", *caveats(config)):
                console.print(plain(line, "dim"), soft_wrap=True)
            try:
                for instruction in instructions:
                    narrator.end(episode.play(Turn(instruction=instruction)))
            finally:
                record = episode.record(config)
                if episode.turns:
                    _save(record, new_folder(arguments.out), simulation if arguments.clip else None, console)
    if arguments.json:
        print(json.dumps(record))
    return record


def _save(record: Record, folder: Path, filmed: Simulation | None, console: Console) -> None:
    write_json(folder / RECORD, record)
    if filmed:
        filmed.save_clip(folder / CLIP)
    console.print(plain(f"Report: {write_report(folder)}", "dim"), soft_wrap=True)


def _typed() -> Iterator[str]:
    import_module("readline")  # gives `input` its editing and history
    print('Say what to do. "quit" or Ctrl-D ends the conversation.')
    try:
        yield from _instructions(iter(lambda: input("> "), None))
    except (EOFError, KeyboardInterrupt):
        print()


def _piped() -> Iterator[str]:
    for instruction in _instructions(line.decode(errors="replace") for line in sys.stdin.buffer):
        terminal().print(plain(f"> {instruction}", "bold"), soft_wrap=True)
        yield instruction


def _instructions(lines: Iterable[str]) -> Iterator[str]:
    """A line that cannot be used is refused, and the conversation goes on."""
    for line in filter(str.strip, lines):
        if line.strip().lower() in ("quit", "exit"):
            return
        try:
            yield checked(line)
        except BadInput as error:
            print(f"sayso: {error}", file=sys.stderr)
