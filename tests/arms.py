"""Robots for tests: a user's own class, and a simulation behind rosbridge's protocol."""

import threading
from contextlib import contextmanager

from scripted import ScriptedModel

from sayso import Agent, Simulation
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene

SCENE = Scene(
    objects=[{"kind": "block", "color": "red", "at": (-0.1, 0)}, {"kind": "bowl", "color": "blue", "at": (0.12, 0)}]
)
PUT = 'put("red block", inside("blue bowl"))'


class Own:
    """Only what the protocol asks for, as a user's class for a real arm would have."""

    def __init__(self, simulation):
        self.simulation, self.paths, self.grips = simulation, [], []
        self.description = simulation.description.model_copy(update={"confirm": True})

    def capture(self, camera):
        return self.simulation.capture(camera)

    def state(self):
        return self.simulation.state()

    def follow(self, path, period, force_limit):
        self.paths.append((path, period, force_limit))
        return self.simulation.follow(path, period, force_limit)

    def grip(self, opening):
        self.grips.append(opening)
        self.simulation.grip(opening)

    def end_step(self):
        self.simulation.end_step()


def agent_for(robot, simulation, *programs, **options):
    return Agent(robot, model=ScriptedModel(*programs), perception=Oracle(simulation), **options)


def in_bowl(simulation):
    block = simulation.truth()["red block"]
    return block["touching"] == ["blue bowl"] and not block["held"]


def once(simulation, condition, action):
    """Call `action` at the first physics step at which `condition` holds. The list gains the time at which it did."""
    times = []

    def watch():
        if not times and condition():
            times.append(simulation.seconds)
            action()

    simulation.watchers.append((4, watch))
    return times


def carrying(simulation):
    return simulation.is_held(simulation.world.bodies["red block"]) and simulation.gripper_position()[2] > 0.1


@contextmanager
def serving(folder, scene=SCENE, **options):
    """The server, at work on a thread, and its robot file."""
    from sayso.sim.server import Server

    with Simulation(scene) as simulation, Server(simulation, **options) as server:
        server.write_robot_file(folder / "robot.yaml")
        over = threading.Event()

        def work():
            while not over.is_set():
                server.work()

        thread = threading.Thread(target=work)
        thread.start()
        try:
            yield server, folder / "robot.yaml"
        finally:
            over.set()
            thread.join()
