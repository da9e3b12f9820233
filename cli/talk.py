"""`sayso run` and `sayso chat`."""

import json
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path

from pydantic import TypeAdapter

from ..agent.agent import Agent, checked
from ..agent.result import Result
from ..errors import BadInput
from ..evals.episode import Episode
from ..evals.report import caveats
from ..evals.robots import open_robot
from ..evals.settings import REFERENCE, Settings
from ..evals.store import Record, check_usable, new_folder, write_json
from ..sim.simulation import Simulation
from .arguments.common import settings
from .display import Narrator, plain, stdout_kept_clear, terminal
from .robots import confirmation

EXIT = {"done": 0, "answered": 0, "error": 3}
JOURNAL, SETTINGS = "journal", "settings.json"
HISTORY = 1000


def run(arguments: Namespace) -> int:
    if arguments.resume:
        record = _converse(arguments, lambda agent: [agent.carry_on()], arguments.resume, journalled=True)
    else:
        checked(arguments.instruction)
        record = _converse(arguments, lambda agent: [agent.run(arguments.instruction)], journalled=True)
    return EXIT.get(record["turns"][-1]["status"], 1)


def chat(arguments: Namespace) -> int:
    return EXIT["error"] if _converse(arguments, _chat)["error"] else 0


def _converse(
    arguments: Namespace,
    turns: Callable[[Agent], Iterable[Result]],
    folder: Path | None = None,
    journalled: bool = False,
) -> Record:
    """`folder` is that of a run to go on with."""
    with stdout_kept_clear() if arguments.json else nullcontext():
        chosen, console = settings(arguments), terminal()
        if folder:
            chosen = _recalled(folder, chosen)
        else:
            check_usable(arguments.out)
        if chosen.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} is for `sayso eval`, whose tasks have reference programs.")
        with open_robot(chosen.robot, arguments.scene, arguments.seed, arguments.clip, chosen.rough) as robot:
            chosen.load()
            config, narrator, journal = chosen.config(), Narrator(console), None
            if isinstance(robot, Simulation):
                heading = f"On the table: {', '.join(robot.scene.named()) or 'nothing'}."
            else:
                heading = f"Connected to {robot.description.name}. Ctrl-C halts it."
                if journalled:
                    folder = folder or _prepared(arguments.out, chosen)
                    journal = folder / JOURNAL
                    heading += f" If this is cut off: sayso run --resume {shlex.quote(str(folder))}"
            confirm = confirmation(arguments, robot)
            episode = Episode(robot, chosen, narrator.event, seed=arguments.seed, confirm=confirm, journal=journal)
            for line in (heading, *caveats(config)):
                console.print(plain(line, "dim"), soft_wrap=True)
            try:
                for result in turns(episode.agent):
                    narrator.end(episode.add(result))
            finally:
                if episode.turns:
                    report = episode.save(folder or new_folder(arguments.out), config, arguments.clip)
                    console.print(plain(f"Report: {report}", "dim"), soft_wrap=True)
    record = episode.record(config)
    if arguments.json:
        print(json.dumps(record))
    return record


def _prepared(out: Path | None, chosen: Settings) -> Path:
    """A new run's folder, with the settings by which it can be resumed from any directory."""

    def full(name: str) -> str:
        return str(Path(name).resolve()) if Path(name).is_file() else name

    folder = new_folder(out)
    kept = asdict(chosen) | {"robot": full(chosen.robot), "plugins": [full(plugin) for plugin in chosen.plugins]}
    (folder / JOURNAL).mkdir()
    write_json(
        folder / JOURNAL / SETTINGS, {k: str(v.resolve()) if isinstance(v, Path) else v for k, v in kept.items()}
    )
    return folder


def _recalled(folder: Path, given: Settings) -> Settings:
    """The run's settings, but for those that are given now."""
    path = folder / JOURNAL / SETTINGS
    if not path.is_file():
        raise BadInput(
            f"{folder} holds no journal. Only `sayso run` on a robot outside the process keeps one (a real arm, or "
            "`sayso serve`): a local simulation ends with its process, so give the command again."
        )
    try:
        saved = TypeAdapter(Settings).validate_json(path.read_bytes())
    except ValueError:
        raise BadInput(f"{path} is damaged.") from None
    usual = asdict(Settings())
    return replace(saved, **{name: value for name, value in asdict(given).items() if value != usual[name]})


def _chat(agent: Agent) -> Iterator[Result]:
    for instruction in _typed() if sys.stdin.isatty() else _piped():
        if instruction.lower().rstrip(".!") == "resume":
            print("The arm may move again." if agent.halted else "The arm is not halted.")
            agent.resume()
            continue
        yield agent.run(instruction)
        if agent.halted:
            print('The arm is halted. Say "resume" to let it move again.')


def _typed() -> Iterator[str]:
    readline = import_module("readline")  # gives `input` its editing and history
    history = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "sayso", "history")
    readline.set_history_length(HISTORY)
    with suppress(OSError):
        readline.read_history_file(history)
    print('Say what to do. Ctrl-C halts the arm. "quit" or Ctrl-D ends the conversation.')
    try:
        for instruction in _instructions(iter(lambda: input("> "), None)):
            with suppress(OSError):
                history.parent.mkdir(parents=True, exist_ok=True)
                readline.write_history_file(history)
            yield instruction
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
