"""Facts from views: what a view can show, how views combine, and when they are forgotten."""

import io
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sayso.errors import BadInput
from sayso.learning.shipped.data.viewpoints import true_things
from sayso.models.protocol import Scores
from sayso.perception.plugins import predicate
from sayso.perception.predicates.evaluator import PredicateEvaluator
from sayso.robot.camera import intrinsics
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.conditions import CONDITIONS
from sayso.world import predicates
from sayso.world.belief import Belief
from sayso.world.frame import Frame
from sayso.world.predicates import lookup, meaning
from sayso.world.truth import Truth

FAR, NEAR = [0.26, 0.16], [0.0, 0.0]


class Viewer:
    """A hosted model that gives the chances of "yes" that it is told to, the last one for ever."""

    name, tuned = "viewer", False

    def __init__(self, *chances):
        self.chances, self.prompts = list(chances), []

    def score(self, prompt, options):
        self.prompts.append(prompt)
        yes = self.chances.pop(0) if len(self.chances) > 1 else self.chances[0]
        return Scores(tuple({"yes": yes, "no": 1 - yes}.get(option, 0.0) for option in options), "stated")


@pytest.fixture(autouse=True)
def no_added_predicates():
    before = dict(predicates.ADDED)
    yield
    predicates.ADDED.clear()
    predicates.ADDED.update(before)


def world(*objects):
    return Simulation(Scene.model_validate({"objects": objects}), 3)


def look(evaluator, simulation, belief=None, over=None):
    """A look with true poses: from the rest pose, or by the wrist camera alone from just over a point."""
    belief = replace(belief or Belief(), things=true_things(simulation))
    frames = {camera: simulation.capture(camera) for camera in simulation.description.cameras if over is None}
    if over is not None:
        lens, pose = simulation.description.cameras["wrist"], simulation.camera_pose("wrist")
        pose[:3, 3] = (*over, 0.4)
        picture = simulation.world.render(lens, pose)
        frames["wrist"] = Frame(picture.color, picture.depth, intrinsics(lens), pose)
    return evaluator.note(replace(belief, looks=belief.looks + 1, frames=frames))


def truth(evaluator, belief, name, thing=0):
    return evaluator.fill(belief, [(name, thing)]).truth(name, thing)


def cup(at):
    return {"kind": "cup", "color": "blue", "at": at}


def test_a_sure_model_leaves_unknown_what_no_view_shows_until_the_robot_looks():
    model = Viewer(0.999)
    evaluator = PredicateEvaluator(model)
    with world(cup(FAR)) as simulation:
        belief = evaluator.fill(look(evaluator, simulation), [("empty", 0)])
        assert belief.facts["empty", 0].truth is Truth.UNKNOWN and not model.prompts
        assert truth(PredicateEvaluator(Viewer(0.6), forced=True), look(evaluator, simulation), "empty") is Truth.TRUE
        belief = look(evaluator, simulation, look(evaluator, simulation, belief, over=FAR))
    fact = evaluator.fill(belief, [("empty", 0)]).facts["empty", 0]
    assert fact.truth is Truth.TRUE and (fact.source.camera, fact.source.look, belief.looks) == ("wrist", 2, 3)


def test_the_same_view_again_is_neither_asked_about_nor_counted_but_another_is():
    model = Viewer(0.8)
    evaluator = PredicateEvaluator(model)
    with world(cup(NEAR)) as simulation:
        belief = None
        for _ in range(3):
            belief = evaluator.fill(look(evaluator, simulation, belief), [("empty", 0)])
        fact = belief.facts["empty", 0]
        assert (fact.truth, fact.source.look, len(model.prompts)) == (Truth.UNKNOWN, 3, 1)
        assert fact.probability == pytest.approx(0.8, abs=0.01)
        belief = look(evaluator, simulation, belief, over=[0.03, 0])
    assert truth(evaluator, belief, "empty") is Truth.TRUE and len(model.prompts) == 2


@pytest.mark.parametrize("over", [None, [0.03, 0.02]])
def test_a_cup_filled_unseen_loses_its_old_views_and_facts(over):
    evaluator = PredicateEvaluator(Viewer(0.99, 0.1))
    with world(cup(NEAR)) as before, world(cup(NEAR), {"kind": "ball", "color": "blue", "inside": "blue cup"}) as after:
        belief = evaluator.fill(look(evaluator, before), [("empty", 0)])
        assert belief.truth("empty", 0) is Truth.TRUE
        belief = look(evaluator, after, replace(belief, weights={0: 0.07}), over)
    assert belief.truth("empty", 0) is Truth.UNKNOWN and not belief.weights
    assert evaluator.fill(belief, [("empty", 0)]).facts["empty", 0].probability < 0.15


def test_facts_go_with_a_thing_that_is_moved():
    evaluator = PredicateEvaluator(Viewer(0.99))
    with world(cup(NEAR)) as before, world(cup(FAR)) as after:
        belief = look(evaluator, after, look(evaluator, before))
    assert truth(evaluator, belief, "empty") is Truth.TRUE
    assert truth(evaluator, belief.forgetting(0), "empty") is Truth.UNKNOWN


def test_a_cover_hides_the_inside_and_what_was_seen_is_remembered():
    evaluator, pot = PredicateEvaluator(Viewer(0.99)), {"kind": "pot", "color": "red", "at": NEAR}
    with world(pot) as bare, world(pot, {"kind": "lid", "on_top_of": "red pot"}) as covered:
        assert truth(evaluator, look(evaluator, covered), "empty") is Truth.UNKNOWN
        belief = evaluator.fill(look(evaluator, bare), [("empty", 0), ("open", 0)])
        belief = look(evaluator, covered, belief)
    assert (belief.truth("empty", 0), belief.truth("open", 0)) == (Truth.TRUE, Truth.UNKNOWN)
    assert truth(PredicateEvaluator(Viewer(0.01)), belief, "open") is Truth.FALSE


def test_part_of_a_view_can_show_that_something_is_there_but_not_that_nothing_is():
    bin_ = {"kind": "bin", "color": "gray", "at": [0.27, -0.2]}
    with world(bin_, {"kind": "can", "inside": "gray bin"}) as simulation:
        for chance, expected in ((0.01, Truth.FALSE), (0.99, Truth.UNKNOWN)):
            evaluator = PredicateEvaluator(Viewer(chance))
            assert truth(evaluator, look(evaluator, simulation), "empty") is expected


def test_a_hosted_model_is_asked_about_any_adjective_with_a_picture():
    model = Viewer(0.02)
    evaluator = PredicateEvaluator(model)
    with world({"kind": "plate", "color": "red", "at": NEAR}) as simulation:
        assert truth(evaluator, look(evaluator, simulation), "chipped") is Truth.FALSE
    assert "Is the red plate chipped?" in model.prompts[0].text
    picture = np.asarray(Image.open(io.BytesIO(model.prompts[0].images[0])))
    red, green, _ = picture[picture.shape[0] // 2, picture.shape[1] // 2].tolist()
    assert red > 2 * green


def test_the_example_declares_predicates_that_the_model_is_asked():
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "predicate.py"))
    model = Viewer(0.97)
    evaluator = PredicateEvaluator(model)
    with world({"kind": "banana", "at": NEAR}, cup(FAR)) as simulation:
        belief = evaluator.fill(look(evaluator, simulation), [("ripe", 0), ("ripe", 1), ("wet", 1)])
    assert [fact.truth for fact in belief.facts.values()] == [Truth.TRUE, Truth.UNKNOWN, Truth.UNKNOWN]
    assert all("banana ripe enough to eat" in prompt.text for prompt in model.prompts)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("very ripe", "Is it?"), "one word"), (("ripe", " "), "question"), (("ripe", "Is it?", "side"), "any, top")],
)
def test_a_bad_declaration_names_its_fault(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        predicate(*arguments)
    assert lookup("ripe").question == "Is the {thing} ripe?"


def test_the_embedded_heads_tell_the_built_in_predicates():
    objects = [
        {"kind": "cup", "color": "green", "at": [0.05, 0]},
        {"kind": "cup", "color": "red", "at": [-0.05, 0]},
        {"kind": "plate", "color": "white", "at": [-0.2, -0.12], "dirty": True},
        {"kind": "block", "color": "yellow", "at": [0, -0.15], "marked": True},
        {"kind": "pot", "color": "blue", "at": [0.2, -0.13]},
        {"kind": "drawer", "at": [-0.22, 0.2], "open": True},
        {"kind": "marbles", "color": "red", "inside": "red cup"},
        {"kind": "lid", "on_top_of": "blue pot"},
    ]
    true = [("empty", 0), ("contains marbles", 1), ("dirty", 2), ("empty", 2), ("marked", 3), ("open", 5), ("empty", 5)]
    false = [("empty", 1), ("contains ball", 1), ("marked", 2), ("dirty", 3), ("open", 4)]
    expected = dict.fromkeys(true, Truth.TRUE) | dict.fromkeys(false, Truth.FALSE) | {("empty", 4): Truth.UNKNOWN}
    evaluator = PredicateEvaluator()
    with world(*objects) as simulation:
        belief = evaluator.fill(look(evaluator, simulation), expected)
    assert {key: belief.truth(*key) for key in expected} == expected


def test_a_users_word_comes_first_in_instructions_and_leaves_the_skills_conditions_alone():
    assert lookup("clear").question == "Is the {thing} clear?" and meaning("shut") == (lookup("open"), True)
    clear, clean = predicate("clear", "Is the {thing} transparent?"), predicate("clean", "Is the {thing} spotless?")
    assert meaning("clear") == (clear, False) and meaning("clean") == (clean, False)
    with world({"kind": "bottle", "at": NEAR}) as simulation:
        belief = Belief(true_things(simulation))
    assert clear.holds(belief, 0) is Truth.UNKNOWN
    assert predicates.BUILTIN["clear"] is CONDITIONS["clear"] and CONDITIONS["clear"].holds(belief, 0) is Truth.TRUE


def test_the_heads_leave_printed_and_rounded_things_to_asking():
    box = {"kind": "block", "color": "white", "at": NEAR, "size": [0.1, 0.07, 0.08], "marked": True}
    evaluator = PredicateEvaluator()
    with world(box, {"kind": "ball", "at": [0.15, -0.1]}) as simulation:
        belief = look(evaluator, simulation)
    assert not evaluator.asks(belief, "marked", 0) and evaluator.asks(belief, "marked", 1)
    assert evaluator.asks(belief, "open", 0)
    for view in belief.views[0]:
        view.image[np.arange(len(view.image)) % 16 < 6] = (200, 30, 30)
    assert evaluator.asks(belief, "marked", 0) and evaluator.asks(belief, "dirty", 0)


def test_the_embedded_model_answers_a_plain_question_and_not_one_that_no_picture_settles():
    predicate("handled", "Does the {thing} have a handle?")
    evaluator = PredicateEvaluator()
    objects = {"kind": "mug", "color": "blue", "at": [0.1, -0.1], "yaw": 0}, {"kind": "ball", "at": [-0.1, -0.1]}
    with world(*objects) as simulation:
        belief = evaluator.fill(look(evaluator, simulation), [("handled", 0), ("handled", 1), ("borrowed", 0)])
    assert (belief.truth("handled", 0), belief.truth("borrowed", 0)) == (Truth.TRUE, Truth.UNKNOWN)
    assert belief.facts["handled", 1].probability < 0.5
