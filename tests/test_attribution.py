"""Each part of the agent is broken in turn, and the failure must be put down to it."""

from dataclasses import replace

import pytest
from scripted import ScriptedModel

from sayso.evals.attribution import attribute
from sayso.evals.episode import run_episode
from sayso.evals.oracle import Oracle
from sayso.evals.settings import Settings
from sayso.evals.tasks import Task, Turn
from sayso.sim.scene import Scene

RIGHT, WRONG = 'put("red block", inside("blue bowl"))', 'put("green block", inside("blue bowl"))'
OBJECTS = [
    {"kind": "block", "color": "red", "at": (-0.1, 0)},
    {"kind": "block", "color": "green", "at": (-0.1, 0.15)},
    {"kind": "bowl", "color": "blue", "at": (0.12, 0)},
]


def play(program, reference=RIGHT, events=(), **options):
    turn = Turn(instruction="do it", reference=reference, expect=('inside("red block", "blue bowl")',))
    task = Task("a", Scene.model_validate({"objects": OBJECTS, "events": events}), (turn,))
    model = ScriptedModel(program, tuned=True)
    return run_episode(task, 0, Settings(model=model, perception="oracle", without=("affordances",), **options), {})


@pytest.fixture(scope="module")
def slipped():
    return play(RIGHT, events=[{"after_step": 1, "slip": True}], agent="code")


def test_a_wrong_program_is_language_by_the_reference_or_by_the_judge():
    by_reference, by_judge = play(WRONG)["failure"], play("decline()", reference=None)["failure"]
    assert by_reference["cause"] == by_judge["cause"] == "language"
    assert "reference" in by_reference["evidence"] and "reference" not in by_judge["evidence"]
    assert "(refused), where this was expected: inside('red block', 'blue bowl')" in by_judge["evidence"]


def test_a_misnamed_object_is_perception(monkeypatch):
    look = Oracle.look

    def colour_blind(self, expected):
        belief = look(self, expected)
        return belief.with_thing(replace(belief.things[0], color="orange"))

    monkeypatch.setattr(Oracle, "look", colour_blind)
    failure = play(RIGHT)["failure"]
    assert (failure["cause"], failure["evidence"]) == ("perception", 'It called the red block "orange block".')


def test_running_out_of_steps_is_planning():
    failure = play(RIGHT, max_steps=1)["failure"]
    assert failure["cause"] == "planning" and "limit of 1 steps" in failure["evidence"]


def test_a_step_that_failed_is_control(slipped):
    assert slipped["failure"]["cause"] == "control" and 'pick("red block")' in slipped["failure"]["evidence"]


def test_a_step_that_failed_at_chosen_marks_is_grounding(slipped):
    (turn,) = slipped["turns"]
    marked = turn | {"steps": [step | {"choice": {"grasp": "P1"}} for step in turn["steps"]]}
    assert attribute(slipped | {"turns": [marked]})["cause"] == "grounding"


def test_with_no_evidence_nothing_is_blamed(slipped):
    bare = slipped["turns"][0] | {"steps": [], "looks": []}
    assert attribute(slipped | {"turns": [bare]})["cause"] == "unattributed"
    assert attribute(slipped | {"success": True}) is None
