"""Opens whichever robot was chosen: a simulation of it, or the arm that its robot file says how to reach."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import BadInput
from ..robot.loading import load_description
from ..sim.scene import Scene
from ..sim.simulation import Simulation

if TYPE_CHECKING:
    from ..robot.ros.driver import RosRobot


def open_robot(
    robot: str | Path, scene: str | Path | Scene = "blocks", seed: int = 0, film: bool = False, rough: bool = False
) -> "Simulation | RosRobot":
    """Use it in a `with`. All but `robot` are for a simulation."""
    description = load_description(robot)
    if description.rosbridge is None:
        return Simulation(scene, seed, film, robot, rough=rough)
    if rough:
        raise BadInput(f"--rough is for a simulation, and {robot} connects to a real arm.")
    from ..robot.ros.driver import RosRobot

    return RosRobot(description)
