"""`sayso teach`: lessons from photographs, scenes and meshes, and their use."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.learning.viewpoints import true_things
from sayso.perception import taught
from sayso.perception.examiner import Examiner
from sayso.perception.taught import load_taught
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.world import predicates
from sayso.world.belief import Belief
from sayso.world.truth import Truth


@pytest.fixture(autouse=True)
def own_folder_and_nothing_taught(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    registries = (predicates.ADDED, taught.TAUGHT_KINDS, taught.TAUGHT_PREDICATES)
    before = [dict(registry) for registry in registries]
    yield
    for registry, contents in zip(registries, before, strict=True):
        registry.clear()
        registry.update(contents)


def test_a_predicate_taught_from_a_scene_is_told_of_new_things(capsys):
    warm, cold = ["red", "orange", "yellow"], ["blue", "cyan", "purple"]
    Path("blocks.yaml").write_text(json.dumps({"objects": [{"kind": "block", "color": c} for c in warm + cold]}))
    yes, no = ([f"{color} block" for color in colors] for colors in (warm, cold))
    command = ["teach", "warm", "--scene", "blocks.yaml", "--yes", *yes, "--no", *no]
    assert main(command) == 0
    assert "--plugin taught/warm.safetensors" in capsys.readouterr().out
    written = Path("taught/warm.safetensors").read_bytes()
    assert main(command) == 2 and "already there" in capsys.readouterr().err
    assert Path("taught/warm.safetensors").read_bytes() == written

    examiner = Examiner()
    assert load_taught(Path("taught/warm.safetensors")).card == json.loads(Path("taught/warm.json").read_text())
    scene = Scene.model_validate({"objects": [{"kind": "block", "color": color} for color in ("orange", "blue")]})
    with Simulation(scene, 11) as simulation:
        frames = {camera: simulation.capture(camera) for camera in simulation.description.cameras}
        belief = examiner.note(replace(Belief(true_things(simulation)), frames=frames))
    belief = examiner.fill(belief, [("warm", 0), ("warm", 1)])
    assert (belief.truth("warm", 0), belief.truth("warm", 1)) == (Truth.TRUE, Truth.FALSE)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ripe", "--yes and --no"),
        ("ripe --yes a.jpg b.jpg --mesh duck.obj", "--yes and --no"),
        ("ripe --yes a.jpg --no b.jpg c.jpg", "2 to 60"),
        ("ripe --yes a.jpg b.jpg --no b.jpg c.jpg", "b.jpg is given twice"),
        ("ripe --yes a.jpg b.jpg --no c.jpg d.jpg", "a.jpg"),
        ("ripe --scene blocks --yes w x --no y z", "unknown object 'w'"),
        ("cup --mesh duck.obj", "already has a meaning"),
        ("../duck --mesh duck.obj", "one word"),
        ("duck --mesh duck.obj", "no file duck.obj"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(arguments, cause, capsys):
    assert main(["teach", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_a_file_that_is_no_lesson_is_refused():
    Path("duck.safetensors").write_bytes(b"not a lesson")
    weights = Path(predicates.__file__).parents[1] / "models" / "weights" / "naming.safetensors"
    for path in (Path("duck.safetensors"), Path("missing.safetensors"), weights):
        with pytest.raises(BadInput, match="sayso teach"):
            load_taught(path)
