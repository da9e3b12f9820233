"""A simulated robot in another process, behind rosbridge's protocol, with a private line for the judge."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sayso.sim.scene import Scene
from sayso.sim.server import Server
from sayso.sim.simulation import Simulation

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["sayso.sim.server"])


class Remote:
    """`file` is the robot file, in a folder for scratch. The agent gets nothing else."""

    def __init__(self, pipe: Connection, file: Path) -> None:
        self._pipe, self.file = pipe, file

    def truth(self) -> dict[str, Any]:
        return self._ask("truth")

    def gripper_position(self) -> list[float]:
        return self._ask("gripper_position")

    def goals(self) -> list[tuple[dict[str, Any], dict[str, Any]]]:
        """Each action goal that the robot has carried out, with its result."""
        return self._ask("goals")

    def _ask(self, question: str) -> Any:
        self._pipe.send(question)
        return self._pipe.recv()


@contextmanager
def remote(scene: Scene, seed: int, real_time: bool) -> Iterator[Remote]:
    with TemporaryDirectory() as folder:
        (here, there), file = PROCESSES.Pipe(), Path(folder, "robot.yaml")
        process = PROCESSES.Process(target=_serve, args=(scene, seed, real_time, file, there))
        process.start()
        try:
            robot = Remote(here, file)
            robot.goals()  # answered once it is serving
            yield robot
        finally:
            process.kill()
            process.join()


class _Logging(Server):
    goals: list[tuple[dict[str, Any], dict[str, Any]]] = []

    def carry_out(self, action: str, goal: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        status, result = super().carry_out(action, goal)
        self.goals.append((goal, result))
        return status, result


def _serve(scene: Scene, seed: int, real_time: bool, file: Path, pipe: Connection) -> None:
    with Simulation(scene, seed) as simulation, _Logging(simulation, real_time=real_time) as server:
        server.write_robot_file(file)
        while True:
            server.work()
            if pipe.poll():
                question = pipe.recv()
                pipe.send(server.goals if question == "goals" else getattr(simulation, question)())
