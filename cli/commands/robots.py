"""`sayso serve` and `sayso check-robot`."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

from ...errors import BadInput
from ...robot.conformance import check_robot
from ...robot.guard import Confirm
from ...runtime.robots import open_robot
from ...sim.simulation import Simulation
from ..display import plain, say, terminal


def serve(arguments: Namespace) -> int:
    from ...sim.server import Server

    with (
        Simulation(arguments.scene, arguments.seed, robot=arguments.robot) as simulation,
        Server(simulation, arguments.port, arguments.real_time) as server,
        suppress(KeyboardInterrupt),
    ):
        server.write_robot_file(arguments.out)
        print(f"On the table: {', '.join(simulation.scene.named()) or 'nothing'}.")
        print(f"Serving at {server.bridge.url} until Ctrl-C. In another terminal:")
        print(f"  sayso chat --robot {arguments.out}", flush=True)
        while True:
            server.work()
    return 0


def check(arguments: Namespace) -> int:
    with _opened(arguments.robot) as robot:
        findings = check_robot(robot, confirmation(arguments, robot))
    for finding in findings:
        line = f"FAIL  {finding.check}: {finding.problem}" if finding.problem else f"ok    {finding.check}"
        say(line, "red" if finding.problem else "")
    return int(any(finding.problem for finding in findings))


def confirmation(arguments: Namespace, robot: Any) -> Confirm:
    """The agent's `confirm`. Only a person at a terminal is asked: piped input cannot give permission to move."""
    if not arguments.confirm or not getattr(getattr(robot, "description", None), "confirm", True):
        return False
    return _ask if sys.stdin.isatty() else None


def _ask(question: str) -> bool:
    terminal(stderr=True).print(plain(f"{question} [y/N] ", "bold"), end="", soft_wrap=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _opened(robot: str) -> AbstractContextManager[Any]:
    """A robot's name or file, or FILE_OR_MODULE:NAME of a class or function, which may make anything."""
    source, _, name = robot.rpartition(":")
    if not source or Path(robot).is_file():
        return open_robot(robot)
    from ...runtime.plugins import import_plugin

    if not callable(make := getattr(import_plugin(source), name, None)):
        raise BadInput(f"{source} has no class or function {name!r}.")
    made = make()
    return made if isinstance(made, AbstractContextManager) else nullcontext(made)
