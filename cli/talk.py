"""`sayso run` and `sayso chat`."""

import json
import shlex
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ..agent.agent import checked
from ..evals.episode import Episode
from ..evals.report import caveats
from ..evals.robots import open_robot
from ..evals.store import Record, check_usable, new_folder
from ..sim.simulation import Simulation
from .arguments.common import settings
from .display import Narrator, say, stdout_kept_clear
from .keyboard import instructions
from .resuming import JOURNAL, resumable_folder, saved_settings
from .robots import confirmation

_EXIT = {"done": 0, "answered": 0, "error": 3}


def run(arguments: Namespace) -> int:
    if not arguments.resume:
        checked(arguments.instruction)
    with _conversation(arguments, resumable=True, folder=arguments.resume) as episode:
        turn = episode.carry_on() if arguments.resume else episode.run(arguments.instruction)
    return exit_status(turn)


def chat(arguments: Namespace) -> int:
    with _conversation(arguments) as episode:
        for instruction in instructions():
            if instruction.lower().rstrip(".!") == "resume":
                print("The arm may move again." if episode.agent.halted else "The arm is not halted.")
                episode.agent.resume()
                continue
            episode.run(instruction)
            if episode.agent.halted:
                print('The arm is halted. Say "resume" to let it move again.')
    return _EXIT["error"] if any(turn["status"] == "error" for turn in episode.turns) else 0


def exit_status(turn: Record) -> int:
    return _EXIT.get(turn["status"], 1)


@contextmanager
def _conversation(arguments: Namespace, resumable: bool = False, folder: Path | None = None) -> Iterator[Episode]:
    """Open the robot, load the models and give an episode that shows its turns. On leaving, save and report it.

    A `resumable` run on a real robot keeps a journal. `folder` is that of an earlier one, to carry on with.
    """
    with stdout_kept_clear() if arguments.json else nullcontext():
        chosen = settings(arguments)
        if folder:
            chosen = saved_settings(folder, chosen)
        else:
            check_usable(arguments.out)
        chosen.check_conversational()
        with open_robot(chosen.robot, arguments.scene, arguments.seed, arguments.clip, chosen.rough) as robot:
            chosen.load()
            config, narrator, journal = chosen.config(), Narrator(), None
            if isinstance(robot, Simulation):
                heading = f"On the table: {', '.join(robot.scene.named()) or 'nothing'}."
            else:
                heading = f"Connected to {robot.description.name}. Ctrl-C halts it."
                if resumable:
                    folder = folder or resumable_folder(arguments.out, chosen)
                    journal = folder / JOURNAL
                    heading += f" If this is cut off: sayso run --resume {shlex.quote(str(folder))}"
            options = {"seed": arguments.seed, "confirm": confirmation(arguments, robot), "journal": journal}
            episode = Episode(robot, chosen, narrator.event, narrator.end, **options)
            say("\n".join([heading, *caveats(config)]), "dim")
            try:
                yield episode
            finally:
                if episode.turns:
                    say(f"Report: {episode.save(folder or new_folder(arguments.out), config, arguments.clip)}", "dim")
    if arguments.json:
        print(json.dumps(episode.record(config)))
