"""What the tests of the page and of the MCP server share."""

import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
from scripted import ScriptedModel

from sayso.runtime import live, settings
from sayso.runtime.oracle import Oracle
from sayso.sim.simulation import Simulation

SCENE = "objects: [{kind: block, color: red, at: [-0.1, 0]}, {kind: bowl, color: blue, at: [0.12, 0]}]"
COMMAND = "put the red block in the blue bowl"
PUT = 'put("red block", inside("blue bowl"))'


class Rig:
    """Settings whose model is scripted, and the simulations that a live session has opened."""

    def __init__(self, scene):
        self.scene, self.model, self.robots, self.asks = str(scene), ScriptedModel(), [], False
        self.settings = settings.Settings(model="scripted", perception="oracle")

    def open(self, robot, scene, seed, film, rough):
        simulation = Simulation(scene, seed, film, robot, rough=rough)
        simulation.description = simulation.description.model_copy(update={"confirm": self.asks})
        self.robots.append(simulation)
        return simulation

    @property
    def robot(self):
        return self.robots[-1]


@pytest.fixture
def rig(tmp_path, monkeypatch):
    (tmp_path / "scene.yaml").write_text(SCENE)
    rig = Rig(tmp_path / "scene.yaml")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(live, "open_robot", rig.open)
    for module in ("runtime.settings", "agent.agent"):
        monkeypatch.setattr(f"sayso.{module}.load_model", lambda *_: rig.model)
    return rig


@pytest.fixture
def pictures(monkeypatch):
    """The oracle's looks come with the front camera's picture."""
    look = Oracle.look

    def with_picture(oracle, expected):
        return replace(look(oracle, expected), frames={"front": oracle._simulation.capture("front")})

    monkeypatch.setattr(Oracle, "look", with_picture)


@pytest.fixture
def serve(rig, tmp_path):
    """Starts `sayso ui` with the rig's settings, and gives its page and its server. `serve.end()` ends it."""
    from sayso.cli.commands.ui import serving

    def start(port=0, speed=100):
        options = live.LiveOptions(rig.scene, out=tmp_path / f"out-{port}")
        return stack.enter_context(serving(rig.settings, options, port, speed))

    with ExitStack() as stack:
        start.end = stack.close
        yield start


def until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")
