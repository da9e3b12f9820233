"""`sayso teach`: lessons from photographs, scenes and meshes, and their use."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.learning.shipped.data.viewpoints import true_things
from sayso.models.embedded import siglip, vision
from sayso.perception.camera import CameraPerception
from sayso.perception.plugins import load_taught
from sayso.perception.predicates.evaluator import PredicateEvaluator
from sayso.perception.recognition.concepts import read_concept
from sayso.perception.recognition.naming import EmbeddedNamer, Label
from sayso.perception.recognition.words import chance, matches
from sayso.perception.teaching import taught
from sayso.perception.teaching.taught import TaughtNamer
from sayso.robot.camera import mounting
from sayso.robot.description import Camera
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.tools.resolving.descriptions import parse
from sayso.world import predicates
from sayso.world.belief import Belief
from sayso.world.truth import Truth

RELEASED = Path(__file__).with_name("taught-0.3.1")
"""Written by 0.3.1, from fewer pictures than usual: a kind from the ball's mesh, and a predicate from blocks."""
BALL = {"mesh": "soccerball.obj", "scale": 0.055, "at": (-0.15, 0)}
OTHERS = [{"kind": "cup", "at": (0, 0)}, {"kind": "banana", "at": (0.17, 0)}]


def scene_of(*objects):
    return Scene.model_validate({"objects": objects}).found_in("test", Path())


def seen(first, namer=None):
    """That object, a cup and a banana, as the cameras and the lessons make them out."""
    with Simulation(scene_of(first, *OTHERS), 3) as simulation:
        things = CameraPerception(simulation, TaughtNamer(namer or EmbeddedNamer())).look(Belief()).things
    return sorted(things.values(), key=lambda thing: thing.position)


def warmth():
    evaluator = PredicateEvaluator()
    with Simulation(scene_of(*({"kind": "block", "color": c} for c in ("orange", "blue"))), 11) as simulation:
        frames = {camera: simulation.capture(camera) for camera in simulation.description.cameras}
        belief = evaluator.note(replace(Belief(true_things(simulation)), frames=frames))
    belief = evaluator.fill(belief, [("warm", 0), ("warm", 1)])
    return [belief.facts["warm", index].probability for index in (0, 1)]


@pytest.fixture(scope="module")
def lucky(tmp_path_factory):
    out = tmp_path_factory.mktemp("taught")
    assert main(["teach", "My little red Kicker", "--mesh", "soccerball.obj", "--out", str(out)]) == 0
    return out / "little-red-kicker.safetensors"


@pytest.fixture(autouse=True)
def own_folder_and_nothing_taught(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    registries = (predicates.ADDED, taught.TAUGHT_KINDS, taught.TAUGHT_PREDICATES)
    before = [dict(registry) for registry in registries]
    yield
    for registry, contents in zip(registries, before, strict=True):
        registry.clear()
        registry.update(contents)


def test_a_taught_phrase_fits_only_the_like_of_its_mesh_and_changes_no_other_word(lucky):
    before = seen(BALL)
    load_taught(lucky)
    after = seen(BALL)
    assert [thing.kind for thing in after] == ["little red kicker", "cup", "banana"]
    assert [matches("little red kickers", thing) for thing in after] == [Truth.TRUE, Truth.FALSE, Truth.FALSE]
    for phrase in ("ball", "cup", "patterned sphere"):
        assert [chance(phrase, thing) for thing in after] == pytest.approx([chance(phrase, t) for t in before])
    for text in ("my little red kicker", "the little red kickers", "big white little red kicker"):
        assert parse(text, after).noun == "little red kicker"
    assert parse("my little red kicker", after).candidates(after) == after[:1]


def test_a_command_moves_the_taught_thing_or_says_that_there_is_none(lucky, capsys, registries):
    command = ["run", "put my little red kicker in the bowl", "--scene", "table.yaml", "--plugin", str(lucky)]
    Path("table.yaml").write_text(json.dumps({"objects": [OTHERS[1], {"kind": "bowl"}]}))
    assert main(command) != 0 and "I do not see a little red kicker" in capsys.readouterr().out
    Path("table.yaml").write_text(json.dumps({"objects": [BALL, {"kind": "bowl"}]}))
    assert main(command) == 0


def test_photographs_add_to_a_word_of_the_vocabulary():
    with Simulation(scene_of(BALL), 5) as simulation:
        for index, bearing in enumerate(np.radians([-150, -90, -30])):
            place = (0.15 * np.cos(bearing) - 0.15, 0.15 * np.sin(bearing), 0.15)
            lens = Camera(position=place, look_at=(-0.15, 0, 0.027), up=(0, 0, 1), fov=45)
            cv2.imwrite(f"{index}.jpg", simulation.world.render(lens, mounting(lens)).color[..., ::-1])
    assert main(["teach", "cup", "--images", "0.jpg", "1.jpg", "2.jpg"]) == 0
    load_taught(Path("taught/cup.safetensors"))
    things = seen(BALL)
    assert [matches("cup", thing) for thing in things] == [Truth.TRUE, Truth.TRUE, Truth.FALSE]
    assert matches("ball", things[0]) is Truth.TRUE


def test_a_taught_word_is_added_to_those_of_a_namer_that_gives_no_embedding(lucky):
    class InWords:
        def name(self, sightings):
            return [Label("toy", "white")] * len(sightings)

    load_taught(lucky)
    things = seen(BALL, InWords())
    assert [matches("little red kicker", thing) for thing in things] == [Truth.TRUE, Truth.FALSE, Truth.FALSE]
    assert matches("toy", things[0]) is Truth.TRUE


def test_another_model_reads_the_pictures_again(lucky):
    lesson = read_concept(lucky)
    (key,) = lesson.cache
    assert siglip.REPO in key and siglip.REVISION in key
    stale = replace(lesson, cache={"other/model@1": {"embeddings": np.ones((3, 5))}})
    Path("stale.safetensors").write_bytes(stale.to_bytes())
    loaded = load_taught(Path("stale.safetensors"))
    assert seen(BALL)[0].kind == "little red kicker"
    assert loaded.cache[key]["embeddings"] == pytest.approx(lesson.cache[key]["embeddings"], abs=0.01)


def test_files_that_0_3_1_taught_still_work():
    for name in ("kicker", "warm"):
        load_taught(RELEASED / f"{name}.safetensors")
    assert [matches("kicker", thing) for thing in seen(BALL)] == [Truth.TRUE, Truth.FALSE, Truth.FALSE]
    orange, blue = warmth()
    assert orange > 0.5 > blue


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

    lesson = load_taught(Path("taught/warm.safetensors"))
    assert lesson.card == json.loads(Path("taught/warm.json").read_text())
    orange, blue = warmth()
    assert orange > 0.85 and blue < 0.15
    del lesson.cache[f"{vision.REPO}@{vision.REVISION}"]
    assert warmth() == pytest.approx([orange, blue], abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ripe", "--yes and --no"),
        ("ripe --yes a.jpg b.jpg --mesh duck.obj", "--yes and --no"),
        ("ripe --yes a.jpg --no b.jpg c.jpg", "2 to 60"),
        ("ripe --yes a.jpg b.jpg --no b.jpg c.jpg", "b.jpg is given twice"),
        ("ripe --yes a.jpg b.jpg --no c.jpg d.jpg", "a.jpg"),
        ("ripe --scene blocks --yes w x --no y z", "unknown object 'w'"),
        ("cup --yes a.jpg b.jpg --no c.jpg d.jpg", "already has a meaning"),
        ("red --mesh duck.obj", "already has a meaning"),
        ("../duck --mesh duck.obj", "a word or phrase"),
        ("duck --mesh drake.obj", "no file drake.obj"),
        ("duck --mesh duck.obj --up w", "up"),
        ("duck --scale 2", "--scale describes a --mesh"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(arguments, cause, capsys):
    assert main(["teach", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_a_file_that_is_no_lesson_is_refused():
    Path("duck.safetensors").write_bytes(b"not a lesson")
    weights = Path(predicates.__file__).parents[1] / "models" / "weights" / "words.safetensors"
    for path in (Path("duck.safetensors"), Path("missing.safetensors"), weights):
        with pytest.raises(BadInput, match="sayso teach"):
            load_taught(path)
