"""`sayso run` and `sayso chat`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from ...agent.request import checked
from ...errors import BadInput
from ...evals.reports.run import caveats, write_report
from ...runtime.conversation import Conversation
from ...runtime.robots import open_robot
from ...runtime.store import Record, locked, new_folder, reserved
from ...sim.simulation import Simulation
from ..arguments.common import settings
from ..display import Narrator, say, stdout_kept_clear
from ..keyboard import instructions
from ..resuming import JOURNAL, resumable_folder, resuming_command, saved_settings
from ..signals import interrupted_on_termination
from .robots import confirmation

_EXIT = {"done": 0, "answered": 0, "stopped": 1, "error": 3}


def run(arguments: Namespace) -> int:
    if arguments.resume and arguments.dry_run:
        raise BadInput("--dry-run takes an instruction, so it does not go with --resume.")
    if not arguments.resume:
        checked(arguments.instruction)
    with interrupted_on_termination(), _opened(arguments, resumable=True, folder=arguments.resume) as conversation:
        turn = (
            conversation.carry_on() if arguments.resume else conversation.run(arguments.instruction, arguments.dry_run)
        )
    return exit_status(turn)


def chat(arguments: Namespace) -> int:
    with interrupted_on_termination() as terminated, _opened(arguments) as conversation:
        for instruction in instructions():
            conversation.run(instruction)
            if terminated.is_set():
                return _EXIT["stopped"]
            if conversation.agent.halted and conversation.turns[-1]["status"] != "stopped":
                print('The arm is halted. Say "resume" to let it move again.')
    return _EXIT["error"] if any(turn["status"] == "error" for turn in conversation.turns) else 0


def exit_status(turn: Record) -> int:
    return _EXIT.get(turn["status"], 1)


@contextmanager
def _opened(arguments: Namespace, resumable: bool = False, folder: Path | None = None) -> Iterator[Conversation]:
    """Open the robot, load the models and give a conversation that saves and shows its turns. On leaving, report it.

    A `resumable` run on a real robot keeps a journal. `folder` is that of an earlier one, to carry on with.
    """
    with ExitStack() as stack:
        if arguments.json:
            stack.enter_context(stdout_kept_clear())
        chosen = saved_settings(folder, settings(arguments)) if folder else settings(arguments)
        stack.enter_context(locked(folder, "command") if folder else reserved(arguments.out))
        chosen.check_conversational()
        robot = stack.enter_context(
            open_robot(chosen.robot, arguments.scene, arguments.seed, arguments.clip, chosen.rough)
        )
        chosen.load()
        config, narrator, journal = chosen.config(), Narrator(), None
        if isinstance(robot, Simulation):
            heading = f"On the table: {', '.join(robot.scene.named()) or 'nothing'}."
        else:
            heading = f"Connected to {robot.description.name}. Ctrl-C halts it."
            if resumable:
                folder = folder or resumable_folder(arguments.out, chosen)
                journal = folder / JOURNAL
                heading += f" If this is cut off: {resuming_command(folder, chosen)}"
        destination = cache(lambda: folder or new_folder(arguments.out))

        def end_turn(turn: Record) -> None:
            """A turn that has been shown as finished is on disk."""
            try:
                conversation.checkpoint(destination(), config)
            finally:
                narrator.end(turn)

        options = {"seed": arguments.seed, "confirm": confirmation(arguments, robot), "journal": journal}
        conversation = Conversation(robot, chosen, narrator.event, end_turn, **options)
        say("\n".join([heading, *caveats(config)]), "dim")
        try:
            yield conversation
        finally:
            if conversation.turns:
                conversation.save(destination(), conversation.record(config), arguments.clip)
                say(f"Report: {write_report(destination())}", "dim")
    if arguments.json:
        print(json.dumps(conversation.record(config)))
