"""Each part of the agent is broken in turn, and the failure must be put down to it."""

import json
from dataclasses import replace

import pytest
from scripted import ScriptedModel

from sayso.cli.main import main
from sayso.evals.causes.attribution import attribute
from sayso.evals.causes.belief_errors import hiding_place, mistakes
from sayso.evals.episode import run_episode
from sayso.evals.tasks import Task, Turn
from sayso.runtime.oracle import Oracle
from sayso.runtime.settings import Settings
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
    settings = Settings(perception="oracle", without=("affordances",), **options)
    return run_episode(task, 0, settings, settings.config(), model=ScriptedModel(program, tuned=True))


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
    assert failure["cause"] == "perception"
    assert failure["evidence"] == "It saw the red block as orange, though it is red."


BANANA = {"kind": "banana", "color": "green", "position": [0, 0, 0.02], "size": [0.14, 0.05, 0.03], "held": False}
SEEN = {"id": 0, "name": "green banana", "where": "on the table", "position": [0, 0, 0.02], "size": BANANA["size"]}


@pytest.mark.parametrize(
    ("name", "believed", "command", "said"),
    [
        ("banana", {"name": "yellow banana"}, 'pick("banana")', None),
        ("banana", {"name": "yellow banana"}, 'pick("green one")', "It saw the banana as yellow, though it is green."),
        ("banana", {"name": "red banana"}, 'put(a, b, "matching")', "It saw the banana as red, though it is green."),
        ("banana", {"name": "green sponge"}, "", 'It took the banana for "green sponge".'),
        ("sponge", {"name": "green sponge"}, "", 'It took the sponge (green banana) for "green sponge".'),
        ("banana", {"name": "unrecognised green thing"}, "", "It did not recognise the banana."),
        (
            "banana",
            {"where": "in the hand"},
            "",
            "It believed the banana to be in the hand, and the hand did not hold it.",
        ),
    ],
)
def test_a_wrong_belief_is_set_against_the_truth_and_counts_only_if_it_can_matter(name, believed, command, said):
    found = mistakes({"things": [SEEN | believed], "facts": []}, {name: BANANA}, command)
    assert [text for _, text in found] == ([said] if said else [])


@pytest.mark.parametrize("own", [{}, {"own": True}])
def test_what_lies_in_a_vessel_that_was_not_looked_into_is_not_missed(own):
    pot = SEEN | {"name": "gray pot", "size": [0.2, 0.2, 0.08], "contents": "unknown"}
    assert hiding_place({"things": [pot]}, BANANA | own) == "gray pot"
    assert hiding_place({"things": [pot]}, BANANA | own | {"size": pot["size"]}) is None


def test_a_replay_gives_the_cause_that_the_evaluation_gave(tmp_path):
    record = play(WRONG)
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert main(["replay", str(tmp_path), "--no-clip", "--out", str(tmp_path / "again")]) == 0
    assert json.loads((tmp_path / "again" / "record.json").read_text())["failure"] == record["failure"]
    assert record["failure"]["cause"] == "language" and "reference" in record["failure"]["evidence"]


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
