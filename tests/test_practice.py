import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from sayso import Agent, Simulation
from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.evals.reference import Reference
from sayso.learning.practice.agenda import Agenda
from sayso.learning.practice.competence import competence, extrapolated
from sayso.learning.practice.drills import drill
from sayso.learning.practice.folder import open_folder, save_tries
from sayso.learning.practice.learner import Learner
from sayso.learning.practice.session import Session
from sayso.planning.goal import Goal, Put, Selection
from sayso.planning.job import Job
from sayso.runtime.oracle import Oracle
from sayso.sim.catalogue import FORMS
from sayso.sim.scene import Scene
from sayso.skills.arm import Arm
from sayso.skills.call import SkillCall
from sayso.skills.library import PARAMETER_SPACES
from sayso.skills.pick import PICK
from sayso.skills.result import SkillFailed
from sayso.skills.tuning.practice import Practice, Subject, Try, read_log
from sayso.skills.tuning.region import Region
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.spot import Spot

CAN = {"kind": "can", "color": "green", "size": [0.1, 0.1, 0.09], "mass": 1.5, "at": [0.12, 0]}
BLOCK = {"kind": "block", "color": "red", "at": [-0.2, 0.15]}
PUSH = Subject(skill="push", thing="red block", size=(0.04, 0.04, 0.04))
ORACLE = ["--perception", "oracle"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "scene.yaml").write_text(json.dumps({"objects": [CAN]}))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def made(outcomes, subject=PUSH):
    """A capital is a test and a small letter explores; s is a success."""
    return [Try(subject=subject, inputs=(), exploring=c.islower(), score=1 if c in "sS" else -1) for c in outcomes]


def thing(index, color, kind="block", size=(0.04, 0.04, 0.04)):
    return Object(index, kind, color, (0.15 * index - 0.2, 0, size[2] / 2), size, form=FORMS[kind])


def session_in(robot):
    make_agent = partial(Agent, robot, model=Reference(), perception=Oracle(robot))
    return Session(make_agent, Learner((), 0), "test", lambda each: None)


def world(*objects, seed=100):
    return Simulation(Scene.model_validate({"objects": objects}), seed)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("SFsf", max_size=30))
def test_a_success_never_looks_worse_than_a_failure_and_practice_never_harms(outcomes):
    assert competence(made(outcomes + "S")) > competence(made(outcomes + "F"))
    assert competence(made(outcomes + "f")) == competence(made(outcomes))
    assert 0 < competence(made(outcomes)) < extrapolated(made(outcomes)) < 1


def test_old_failures_are_forgotten_and_little_is_expected_of_what_goes_on_failing():
    assert competence(made("F" * 20 + "S" * 10)) == competence(made("S" * 10))
    fresh, hopeless = (extrapolated(tries) - competence(tries) for tries in (made("F"), made("F" * 60)))
    assert hopeless < fresh / 10


def test_it_gains_most_from_the_weak_step_of_a_task_and_nothing_from_a_way_it_would_not_take():
    belief = Belief({0: thing(0, "red"), 1: thing(1, "green"), 2: thing(2, "blue", "bowl", (0.14, 0.14, 0.04))})
    bowl, practice = (Spot(relation="inside", anchor=2),), Practice()
    red, green = (practice.subject("pick", belief, [i]) for i in (0, 1))
    practice.tries += made("FF", red) + made("SSSS", green)
    gains = {}
    for count in (None, 1):
        agenda = Agenda(practice)
        agenda.add_goal(Goal().then(Put(things=Selection(ids=(0, 1), count=count), spots=bowl)), belief)
        gains[count] = agenda.gains()
    assert max(gains[None], key=gains[None].get) == red
    assert gains[1][red] == 0 < gains[1][green]


def test_a_thing_is_known_again_under_another_kind_but_not_at_another_size():
    practice, slab = Practice(), (0.1, 0.09, 0.04)
    things = [thing(0, "red", "block", slab), thing(1, "red", "sponge", slab), thing(2, "red"), thing(3, "blue")]
    first, *others = (practice.subject("push", Belief(dict(enumerate(things))), [i]) for i in range(4))
    assert [other == first for other in others] == [True, False, False]


def test_a_users_skill_called_pour_does_not_take_the_settings_of_the_job():
    practice, belief = Practice(), Belief({0: thing(0, "red", "cup")})
    assert practice.subject("use", belief, [Job(verb="pour", thing=0)]).skill in PARAMETER_SPACES
    assert practice.subject("pour", belief, [0]).skill not in PARAMETER_SPACES


def test_straddling_finds_a_region_and_its_confident_samples_are_inside_and_apart():
    def score(points):
        return np.tanh(6 * (0.25 - np.linalg.norm(points - (0.7, 0.3), axis=1)))

    grid, sizes, tried = np.random.default_rng(0).random((600, 2)), np.zeros(1), np.empty((0, 2))
    for _ in range(22):
        region = Region(PARAMETER_SPACES["pick"], np.zeros((len(tried), 1)), tried, score(tried))
        tried = np.vstack([tried, grid[region.straddle(sizes, grid).argmax()]])
    assert np.mean((region.chances(sizes, grid) > 0.5) == (score(grid) > 0)) > 0.95
    samples = np.array([point for point, _ in region.confident(sizes, grid)])
    assert (score(samples) > 0).all()
    assert np.linalg.norm(samples[1] - samples[2]) > np.linalg.norm(samples - samples[0], axis=1).mean()
    assert not list(region.confident(np.ones(1), grid))


def test_practice_lets_the_agent_push_what_it_could_not(folder):
    assert main(["practice", "scene.yaml", "--tries", "12", "--seed", "100", *ORACLE]) == 0
    assert Image.open("practice/curve.png").getcolors(3) is None
    kept, misses = (folder / "practice/practice.json").read_bytes(), []
    for practice in (None, "practice"):
        with world(CAN, seed=101) as robot:
            agent = Agent(robot, model=Reference(), perception=Oracle(robot), practice=practice)
            agent.run_program('push("can", at(-0.03, 0.05))')
            misses.append(np.linalg.norm(np.subtract(robot.truth()["green can"]["position"][:2], (-0.03, 0.05))))
    assert misses[1] < 0.02 < misses[0]
    assert (folder / "practice/practice.json").read_bytes() == kept


SLIPPERY = {"kind": "apple", "color": "red", "mass": 0.25, "friction": 0.03, "size": [0.056, 0.056, 0.053]}


def failing_thrice(arm, belief):
    arm.practice = Practice()
    failure = PICK.best(arm, belief, 0).origin.unscored.model_copy(update={"score": -1})
    arm.practice.tries += [failure] * 3
    return failure


def test_failures_lower_the_chance_of_that_thing_only():
    with world(SLIPPERY | {"at": [0, 0]}, BLOCK) as robot:
        arm, belief = Arm(robot), Oracle(robot).look(Belief())
        shipped = [PICK.best(arm, belief, i).chance for i in (0, 1)]
        failing_thrice(arm, belief)
        assert PICK.best(arm, belief, 0).chance < shipped[0] / 2
        assert PICK.best(arm, belief, 1).chance == shipped[1]


def test_a_learned_grasp_holds_what_the_shipped_one_drops():
    def holds_it(x, learned):
        with world(SLIPPERY | {"at": [x, 0]}, BLOCK) as robot:
            arm, belief = Arm(robot), Oracle(robot).look(Belief())
            if learned:
                subject, sizes = failing_thrice(arm, belief).subject, PARAMETER_SPACES["pick"].sizes(belief, 0)
                arm.practice.tries += [
                    Try(subject=subject, inputs=sizes, settings={"height": z, "along": 0}, score=np.sign(0.1 - z))
                    for z in (0.02, 0.08, 0.3, 0.6)
                ]
            with suppress(SkillFailed):
                PICK.run(arm, belief, PICK.best(arm, belief, 0), 0)
            return robot.truth()["red apple"]["held"]

    places = (-0.002, 0, 0.001, 0.003, 0.01)  # whether it slips at any one turns on rounding
    shipped, learned = (sum(holds_it(x, each) for x in places) for each in (False, True))
    assert shipped <= 1 and learned >= 3


def test_it_finds_its_own_way_to_each_try():
    with world(BLOCK, {"kind": "block", "color": "blue", "on_top_of": "red block"}) as robot:
        session = session_in(robot)
        session.adopt_usual_tasks(0.08)
        [push] = [each for each in session.agenda.steps if str(each) == "push red block"]
        session.set_aside = dict.fromkeys(session.agenda.steps.keys() - {push}, "")
        session.practise(3)
    tried = [str(each.subject) for each in session.learner.tries]
    assert tried == ["pick blue block", "place blue block", "push red block"]


@pytest.mark.parametrize("kind", ["ball", "marbles"])
def test_a_pour_is_scored_by_what_arrived_which_is_then_brought_back(kind):
    cup, bowl = thing(0, "red", "cup", (0.075, 0.075, 0.09)), thing(2, "blue", "bowl", (0.14, 0.14, 0.04))
    job, rng = (
        Job(verb="pour", thing=0, spot=Spot(relation="inside", anchor=2), contents=(1,)),
        np.random.default_rng(0),
    )

    def lying_at(x):
        content = Object(1, kind, "green", (x, 0, 0.02), (0.03,) * 3, points=np.array([[x, 0, 0.03]]), form=FORMS[kind])
        return Belief({0: cup, 1: content, 2: bowl})

    full, poured, spilt = (lying_at(x) for x in (cup.xy[0], bowl.xy[0], -0.05))
    assert [np.sign(PARAMETER_SPACES["pour"].score(full, after, job)) for after in (full, poured, spilt)] == [-1, 1, -1]
    assert [PARAMETER_SPACES["pour"].score(full, poured.forgetting(vessel), job) for vessel in (0, 2)] == [None, None]
    assert PARAMETER_SPACES["pour"].score(full, spilt.forgetting(2), job) < 0
    again, back, fetch = (drill(belief, SkillCall(skill="use", job=job), rng) for belief in (full, poured, spilt))
    into_cup = Spot(relation="inside", anchor=0)
    assert again.job == job
    if kind == "ball":
        assert back == fetch == Put(things=Selection(ids=(1,)), spots=(into_cup,))
    else:
        assert (back.job.thing, back.job.spot, fetch) == (2, into_cup, None)


def test_what_cannot_be_tried_is_set_aside_with_the_reason(folder, capsys):
    (folder / "far.yaml").write_text("objects: [{kind: block, color: red, at: [0.4, -0.45]}]")
    assert main(["practice", "far.yaml", *ORACLE]) == 1
    assert "out of reach" in capsys.readouterr().out


def test_a_task_file_is_attempted_only_until_the_tries_are_spent(folder):
    task = {"instruction": "push the can to the middle", "reference": 'push("can", at("middle"))'}
    (folder / "tasks.yaml").write_text(json.dumps({"tasks": [task | {"name": name} for name in "abc"]}))
    assert (
        main(["practice", "scene.yaml", "--tasks", "tasks.yaml", "--tries", "1", "--model", "reference", *ORACLE]) == 0
    )
    assert [str(each.subject) for each in read_log(folder / "practice", "panda").tries] == ["push green can"]


def test_it_survives_a_kill_and_ctrl_c_and_goes_on(folder, monkeypatch):
    command = ["practice", "scene.yaml", *ORACLE, "--tries"]
    running = [sys.executable, "-m", "sayso.cli", *command, "50"]
    with subprocess.Popen(running, stdout=subprocess.PIPE, env=os.environ | {"PYTHONUNBUFFERED": "1"}) as process:
        assert b"push green can" in process.stdout.readline()
        assert main([*command, "50"]) == 2
        process.kill()
    earlier = read_log(folder / "practice", "panda").tries
    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "end_step", lambda robot: signal.raise_signal(signal.SIGINT))
        assert main([*command, "50"]) == 1
    assert read_log(folder / "practice", "panda").tries == earlier
    assert (folder / "practice/curve.png").exists()
    assert main([*command, str(len(earlier) + 1)]) == 0
    assert read_log(folder / "practice", "panda").tries[:-1] == earlier


def test_a_folder_of_other_things_is_left_alone(folder):
    with pytest.raises(BadInput, match="something other than practice"), open_folder(folder, "panda"):
        pass
    assert [path.name for path in folder.iterdir()] == ["scene.yaml"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":2', "later Sayso"),
        ("]}", "", "damaged"),
        ("panda", "xarm6", "learned on the robot xarm6"),
        ('"settings":null', '"settings":{"spin":1}', "not the settings of push"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_kept(folder, capsys, old, new, cause):
    path = folder / "practice.json"
    save_tries(folder, "panda", made("S"))
    path.write_text(text := path.read_text().replace(old, new))
    for command in (["run", "wave", "--practice", "."], ["practice", "scene.yaml", "--out", "."]):
        assert main(command) == 2
        assert cause in capsys.readouterr().err
    assert path.read_text() == text


def test_a_subject_is_known_by_its_form_under_another_name_and_one_of_the_last_release_by_its_name():
    larger = thing(0, "red", size=(0.04, 0.048, 0.04))
    released = Subject.model_validate_json('{"skill": "push", "thing": "red block", "size": [0.04, 0.04, 0.04]}')
    subject = Practice().subject("push", Belief({0: thing(0, "red")}), [0])
    assert released.is_about(larger) and released.is_about(replace(thing(0, "red"), kind="eraser"))
    assert subject.is_about(replace(larger, kind="eraser"))
    assert not subject.is_about(thing(0, "red", "ball", larger.size))
