import json

import numpy as np
import pytest
from standin import StandIn

from sayso.errors import BadInput, Unreachable
from sayso.models.load import load_model
from sayso.models.recorded import Recorded
from sayso.perception.marks.choice import Choice, RegionAssignment, Subtask, Unsure
from sayso.perception.marks.hosted import HostedChooser
from sayso.perception.marks.points import mark

IMAGE = np.full((60, 160, 3), 120, np.uint8)
BRUSH, CRUMBS = np.zeros((2, 60, 160), bool)
BRUSH[5:15, 10:60] = CRUMBS[25:35, 75:86] = True
MARKS = mark(IMAGE, BRUSH, CRUMBS, (10, 30))
SWEEP = Subtask("sweep", "sweep the crumbs to the left", "brush", "crumbs")
PATH = {"target": "Q1", "before": "d3", "after": "a3", "before_height": "same", "after_height": "same"}
GOOD = {"grasp": "P1", "function": "P2", **PATH, "direction": "forward"}
CAST = {"verb": "Sweep", "wording": SWEEP.wording, "grasped": {"region": 1, "name": "brush"}}
CAST["target"] = {"region": "2", "name": "crumbs"}


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


def chooser(server, spec="openai:m", **options):
    log = []
    return HostedChooser(Recorded(load_model(spec, server.url), log), **options), log


def reply(*rows):
    return f"P1 is on the handle.\n```json\n{json.dumps({'choices': rows})}\n```"


@pytest.mark.parametrize("spec", ["openai:m", "anthropic:m"])
def test_the_leading_choices_come_best_first(server, spec):
    odds = {"p1": 0.2, "P2": 0.9, "P3": 0.1, "P4": 0.8}
    server.script = [reply(*(GOOD | {"grasp": grasp, "probability": p} for grasp, p in odds.items()))]
    hosted, log = chooser(server, spec)
    choices = hosted.choose(SWEEP, MARKS)
    assert [(each.grasp, each.probability) for each in choices] == [("P2", 0.45), ("P4", 0.4), ("P1", 0.1)]
    assert choices[2] == Choice(**GOOD, probability=0.1)
    assert len(log[0]["images"]) == 1 and "Q0: tile c3" in log[0]["prompt"] and "G: tile a3" in log[0]["prompt"]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (GOOD | {"grasp": "P9"}, "'P9', which is not offered; choose from P0, P1"),
        (GOOD | {"function": "Q1"}, "'Q1', which is not offered"),
        (GOOD | {"after": "f6"}, "choose from a1"),
        (GOOD | {"before_height": ["same"]}, "choose from same, above"),
        (PATH, '"grasp" is missing'),
        (GOOD | {"probability": 80}, "between 0 and 1"),
        (GOOD | {"probability": 0}, "above 0"),
        ("P1", "list of one or more objects"),
    ],
)
def test_a_reply_outside_the_marks_goes_back(server, row, complaint):
    server.script = [reply(row), reply(GOOD)]
    assert chooser(server)[0].choose(SWEEP, MARKS) == (Choice(**GOOD),)
    assert complaint in server.requests[1].text


def test_it_gives_up_on_a_model_that_never_keeps_to_the_marks(server):
    with pytest.raises(Unreachable, match="no usable reply"):
        chooser(server)[0].choose(SWEEP, MARKS)


def test_only_what_the_marks_call_for_is_taken(server):
    server.write, hosted = lambda request: reply(GOOD), chooser(server)[0]
    assert hosted.choose(SWEEP, mark(IMAGE, BRUSH, None)) == (Choice("P1"),)
    assert hosted.choose(SWEEP, mark(IMAGE, None, CRUMBS)) == (Choice(**PATH),)


def test_unsure_is_passed_on_and_a_hidden_thing_is_not_asked_about(server):
    server.script, hosted = ['{"unsure": "That is no brush."}'], chooser(server)[0]
    with pytest.raises(Unsure, match="no brush"):
        hosted.choose(SWEEP, MARKS)
    with pytest.raises(Unsure, match="crumbs"):
        hosted.choose(SWEEP, mark(IMAGE, BRUSH, BRUSH & CRUMBS))
    assert len(server.requests) == 1


def test_a_failure_is_in_the_retry_and_a_success_becomes_an_example(server, tmp_path):
    server.write = lambda request: reply(GOOD)
    hosted, log = chooser(server, examples=tmp_path / "kept")
    hosted.failed(SWEEP, MARKS, Choice(**GOOD), "the brush slipped")
    hosted.choose(SWEEP, MARKS)
    assert "It failed: the brush slipped" in log[0]["prompt"] and len(set(log[0]["images"])) == 2
    hosted.succeeded(SWEEP, MARKS, Choice(**GOOD | {"grasp": "P4"}))
    hosted.choose(SWEEP, MARKS)
    assert "slipped" not in log[1]["prompt"] and '"grasp": "P4"' in log[1]["prompt"]
    later, later_log = chooser(server, examples=tmp_path / "kept")
    later.choose(SWEEP, MARKS)
    later.choose(Subtask("wipe", "wipe the plate"), MARKS)
    assert all(later_log[0][key] == log[1][key] for key in ("prompt", "images"))
    assert len(later_log[1]["images"]) == 1


def test_a_damaged_example_is_named(server, tmp_path):
    (tmp_path / "a.example.json").write_text("{")
    with pytest.raises(BadInput, match="a.example.json"):
        chooser(server, examples=tmp_path)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [({"target": {"region": 7}}, "choose from 1, 2"), ({"target": 1}, "different regions"), ({"verb": None}, "verb")],
)
def test_objects_are_chosen_among_the_numbered_regions(server, wrong, complaint):
    server.script = [json.dumps({"subtasks": [row]}) for row in (CAST | wrong, CAST | {"goal": 1})]
    hosted, log = chooser(server)
    assert hosted.assign_regions("sweep up", IMAGE, {1: BRUSH, 2: CRUMBS}) == [
        RegionAssignment(SWEEP, 1, 2, MARKS["P0"].pixel)
    ]
    assert complaint in log[1]["prompt"] and len(set(log[0]["images"])) == 2
