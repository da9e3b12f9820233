"""The general motion and its jobs, with true poses and the embedded chooser."""

from dataclasses import replace

import numpy as np
import pytest

from sayso.agent.agent import Agent
from sayso.evals.judging.expect import unmet
from sayso.evals.judging.judge import Judge
from sayso.evals.judging.world import World
from sayso.evals.reference import Reference
from sayso.evals.suites.tools import SUITE
from sayso.motion.grasping.near_point import grasp_near
from sayso.perception.marks.choice import Choice, Unsure
from sayso.perception.marks.embedded import EmbeddedChooser
from sayso.perception.marks.masks import mask_of
from sayso.perception.marks.subtask import subtask_of
from sayso.planning.goal import Goal, Use
from sayso.planning.job import Job
from sayso.runtime.oracle import Oracle
from sayso.sim import tool_kinds
from sayso.sim.catalogue import FORMS
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.skills.keypoints.aim import next_heap
from sayso.skills.keypoints.marking import views
from sayso.skills.marker import Marker
from sayso.skills.result import SkillFailed
from sayso.skills.use import USE
from sayso.tools.progress.assess import assess
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.pose import Pose
from sayso.world.relations import outside, turned
from sayso.world.spot import Spot
from sayso.world.truth import Truth

MUG = {"kind": "mug", "color": "blue", "at": [0.1, 0.0], "yaw": 150}
BRUSH = {"kind": "brush", "color": "green", "at": [0.18, -0.08], "yaw": 70}
PLATE = {"kind": "plate", "color": "white", "at": [-0.1, 0.0], "size": [0.145, 0.145, 0.017], "dirty": True}
SPONGE = {"kind": "sponge", "color": "pink", "at": [0.15, 0.05], "yaw": 20}
CRUMBS = {"kind": "crumbs", "color": "brown", "at": [-0.02, 0.05]}


def table(*objects, robot="panda", events=()):
    return Simulation(Scene.model_validate({"objects": objects, "events": events}), robot=robot)


def run(simulation, program, **options):
    """The result, and a judge of what really happened."""
    model = Reference()
    model.program = program
    before = World.of(simulation.truth(), simulation.gripper_position())
    result = Agent(simulation, model=model, perception=Oracle(simulation), **options).run("do it")
    after = World.of(simulation.truth(), simulation.gripper_position())
    return result, Judge([before, after], 1, result.status, result.reply)


def marked(simulation, job):
    belief = Oracle(simulation).look(Belief())
    return belief, subtask_of(job, belief), next(views(belief, job, None, {"wrist": simulation.capture("wrist")}))


@pytest.mark.parametrize("name", SUITE.tasks)
def test_each_job_is_done_and_recorded_with_its_marks(name):
    task = SUITE.tasks[name](100)
    with Simulation(task.scene, 100) as simulation:
        result, judge = run(simulation, task.turns[0].reference)
    assert result.status == "done", result.reply
    assert not unmet(task.turns[0].expect[0], judge)
    assert any(step.get("marks") in result.pictures and step["choice"] for step in result.steps)


def test_another_arm_pours():
    cup, bowl = {"kind": "cup", "color": "red", "at": [-0.12, 0]}, {"kind": "bowl", "color": "blue", "at": [0.1, 0]}
    with table(cup, bowl, {"kind": "marbles", "inside": "red cup"}, robot="xarm6") as simulation:
        result, judge = run(simulation, 'do("pour", "cup", "bowl")')
    assert result.status == "done" and judge.inside("marbles", "blue bowl")


def test_a_mug_held_by_its_handle_can_be_put_down():
    with table(MUG, {"kind": "tray", "color": "red", "at": [-0.15, 0]}) as simulation:
        result, judge = run(simulation, 'pick("mug", "handle")\nput("mug", on("tray"))')
    assert result.status == "done" and judge.inside("blue mug", "red tray") and judge.upright("blue mug")


@pytest.mark.parametrize(("part", "way"), [("left end", (-1, 0)), ("top right", (1, 1))])
def test_a_thing_is_put_on_the_named_part(part, way):
    with table({"kind": "tray", "at": [0, 0]}, {"kind": "block", "at": [0.25, 0.1]}) as simulation:
        result, judge = run(simulation, f'put("block", on("tray", "{part}"))')
    assert result.status == "done" and judge.inside("block", "tray")
    assert np.dot((judge.x("block"), judge.y("block")), way) > 0.05


def test_sweeping_goes_round_what_is_in_the_way():
    crumbs, block = CRUMBS | {"at": [0.08, 0.0]}, {"kind": "block", "at": [-0.08, 0.0]}
    with table(crumbs, block, BRUSH | {"at": [0.22, -0.17], "yaw": 0}) as simulation:
        result, judge = run(simulation, 'do("sweep", "crumbs", at("left"))')
    assert result.status == "done", result.reply
    assert judge.share_near("brown crumbs", "left") == 1 and judge.unmoved("block")


def test_what_stands_where_the_crumbs_are_to_go_is_moved_unless_it_is_fixed():
    for kind, status in (("plate", "done"), ("button", "refused")):
        objects = CRUMBS, {"kind": kind, "at": [-0.25, 0.0]}, {"kind": "block", "at": [-0.13, 0.02]}, BRUSH
        with table(*objects) as simulation:
            result, judge = run(simulation, 'do("sweep", "crumbs", at("left"))')
        assert result.status == status, result.reply
        assert judge.share_near("brown crumbs", "left") == 1 if status == "done" else not result.steps


def test_a_piece_that_is_left_behind_is_taken_to_lie_on_the_table():
    tops = np.array([[x, y, 0.012] for x in (-0.2, -0.19, 0.05, 0.06) for y in (0.0, 0.01)])
    crumbs = Object(
        0, "crumbs", "brown", (-0.195, 0.005, 0.006), (0.02, 0.02, 0.012), points=tops, form=FORMS["crumbs"]
    )
    job = Job(verb="sweep", thing=0, spot=Spot(relation="at", point=(-0.2, 0)))
    left = next_heap(Belief({0: crumbs}), crumbs, job)
    assert left.xy == pytest.approx((0.055, 0.005), abs=1e-3) and left.bottom == pytest.approx(0)


@pytest.mark.parametrize("style", tool_kinds.STYLES["brush"])
def test_the_fingers_close_on_a_brush_wherever_it_is_marked(style):
    with table(BRUSH | {"at": [0.0, 0.0], "style": style}) as simulation:
        arm, belief, frame = Arm(simulation), Oracle(simulation).look(Belief()), simulation.capture("wrist")
        points = frame.points[mask_of(belief, 0, frame)]
        holds = [
            grasp_near(arm.gripper, belief, belief.things[0], points, mark) for mark in points[:: len(points) // 25]
        ]
    assert any(holds)
    for grasp in (hold.grasp for hold in holds if hold):
        along, across = np.abs(turned(points[:, :2] - grasp.pose.point[:2], -grasp.pose.yaw)).T
        under_a_finger = (across < 0.008) & (np.abs(along - grasp.opening / 2 - 0.004) < 0.004)
        assert not (under_a_finger & (points[:, 2] > grasp.pose.z)).any()


@pytest.mark.parametrize("function", ["P0", "P1", "P3"])
def test_wiping_leaves_a_small_plate_in_its_place_whichever_end_of_the_sponge_is_chosen(function):
    class Fixed:
        def choose(self, subtask, marks):
            return (Choice("P0", function, "Q0", "c3", "c3", "above", "same"),)

    with table(PLATE, SPONGE) as simulation:
        arm, belief = Arm(simulation, marker=Marker(Fixed())), Oracle(simulation).look(Belief())
        job = Job(verb="wipe", thing=0, tool=1)
        USE.run(arm, belief, USE.best(arm, belief, job), job)
        plate = simulation.truth()["white plate"]
    assert plate["dirt"] == 0 and np.linalg.norm(np.subtract(plate["position"][:2], PLATE["at"])) < 0.015


def test_what_is_shoved_during_a_job_is_put_back_and_what_is_carried_off_is_not():
    others = {"kind": "block", "color": "red", "at": [0.1, -0.15]}, {"kind": "can", "color": "red", "at": [0.25, 0.2]}
    moves = {"white plate": [-0.14, 0.0], "red block": [0.13, -0.15], "red can": [-0.25, 0.2]}
    events = [{"after_step": 1, "move": name, "to": to} for name, to in moves.items()]
    with table(PLATE, SPONGE, *others, events=events) as simulation:
        result, judge = run(simulation, 'do("wipe", "plate")')
    assert result.status == "done", result.reply
    assert judge.unmoved(["white plate", "red block"]) and judge.at("red can", "top left")


@pytest.mark.parametrize("kind", ["cup", "mug", "can", "bottle"])
def test_a_job_that_leaves_a_thing_on_its_side_is_not_done(kind):
    with table({"kind": kind, "color": "red", "at": [0, 0]}, {"kind": "button", "at": [0.2, 0]}) as simulation:
        oracle, goal = Oracle(simulation), Goal(perform=(Use(job=Job(verb="press", thing=1)),))
        belief = oracle.look(Belief())
        progress = assess(goal, belief).progress
        assert assess(goal, belief, progress, "use").truth is Truth.TRUE
        body = simulation.world.bodies[f"red {kind}"].id
        simulation.world.client.resetBasePositionAndOrientation(body, (0, 0, 0.04), (0.7071, 0, 0, 0.7071))
        after = assess(goal, oracle.look(belief), progress, "use")
    assert after.truth is Truth.FALSE and f"red {kind} has fallen over" in after.reason


def test_the_table_is_wiped_round_what_stands_on_it():
    with table(MUG | {"at": [-0.1, 0.0]}, SPONGE, {"kind": "block", "at": [0.2, -0.12]}) as simulation:
        result, judge = run(simulation, 'do("wipe")')
    assert result.status == "done" and len(result.steps) == 1 and judge.only_moved("pink sponge")


def test_a_program_can_ask_for_a_motion_by_a_verb_of_its_own():
    with table({"kind": "block", "at": [0.1, 0.05]}) as simulation:
        result, judge = run(simulation, 'use("nudge", "block", to=at("middle"), how="with the finger tips")')
    assert result.status == "done" and judge.at("block", "middle", 0.045)


@pytest.mark.parametrize(
    ("objects", "program", "why"),
    [
        ([CRUMBS], 'do("sweep", "crumbs")', "need a brush"),
        ([CRUMBS, BRUSH, {"kind": "bowl"}], 'do("sweep", "crumbs", "bowl")', "over the edge"),
        ([{"kind": "bowl"}, {"kind": "tray"}], 'do("pour", "bowl", "tray")', "empty"),
        ([{"kind": "cup"}], 'pick("cup", "handle")', "no handle"),
        ([{"kind": "plate"}, BRUSH], 'do("wipe", "plate", "brush")', "sponge"),
        ([MUG], 'pick("mug", "spout")', "not learned"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(objects, program, why):
    with table(*objects) as simulation:
        result, judge = run(simulation, program)
    assert result.status == "refused" and why in result.reply and judge.nothing_moved()


def test_a_press_that_does_not_give_is_not_called_done():
    with table({"kind": "block", "at": [0, 0]}) as simulation:
        arm, belief = Arm(simulation, learned=False), Oracle(simulation).look(Belief())
        belief, job = belief.with_thing(replace(belief.things[0], form=FORMS["button"])), Job(verb="press", thing=0)
        with pytest.raises(SkillFailed, match="did not give way"):
            USE.run(arm, belief, USE.best(arm, belief, job), job)


def test_centres_alone_do_not_find_a_handle():
    with table(MUG) as simulation:
        result, judge = run(simulation, 'pick("mug", "handle")', without=["marks"])
    assert result.status != "done" and not judge.held_by_handle("blue mug")


def test_another_instruction_moves_the_point():
    with table(MUG) as simulation:
        belief, subtask, marks = marked(simulation, Job(verb="pick", thing=0, part="handle"))
    chosen = (EmbeddedChooser().choose(replace(subtask, part=part), marks)[0] for part in ("handle", "rim"))
    handle, rim = (outside(belief.things[0], np.array(marks[choice.grasp].point[:2])) for choice in chosen)
    assert handle > 0.005 > rim


def test_a_blank_image_lowers_success():
    def ends_told_apart(marks, subtask, yaw):
        try:
            choice = EmbeddedChooser().choose(subtask, marks)[0]
        except Unsure:
            return False
        way = np.subtract(marks[choice.function].point, marks[choice.grasp].point)
        return way[:2] @ (np.cos(np.radians(yaw)), np.sin(np.radians(yaw))) > 0.04

    seen, blank = 0, 0
    for yaw, style in zip(range(10, 360, 60), ["yoke", "knobbed"] * 3, strict=True):
        with table(CRUMBS, BRUSH | {"yaw": yaw, "style": style}) as simulation:
            job = Job(verb="sweep", thing=0, tool=1, spot=Spot(relation="at", point=(-0.2, 0)))
            _, subtask, marks = marked(simulation, job)
        seen += ends_told_apart(marks, subtask, yaw)
        blank += ends_told_apart(replace(marks, image=np.full_like(marks.image, 128)), subtask, yaw)
    assert seen >= 5 and blank <= 3


def test_the_chooser_hears_of_a_motion_that_did_not_work():
    class Listening(EmbeddedChooser):
        def failed(self, subtask, marks, choice, reason):
            heard.append(choice)
            super().failed(subtask, marks, choice, reason)

    heard, job = [], Job(verb="pick", thing=0, part="rim")
    with table(MUG) as simulation:
        arm, belief = Arm(simulation, learned=False, marker=Marker(Listening())), Oracle(simulation).look(Belief())
        belief = replace(belief, frames={"wrist": simulation.capture("wrist")})
        first = USE.best(arm, belief, job)
        with simulation.rewinding():
            USE.run(arm, belief, first, job)
        second = USE.best(arm, belief, job)
    assert heard == [first.parameters.asked.choice]
    assert second.marks.choice["grasp"] != first.marks.choice["grasp"]


@pytest.mark.parametrize("robot", ["panda", "xarm6"])
def test_the_hand_tilts_and_comes_back_to_rest(robot):
    with table(robot=robot) as simulation:
        arm, pose = Arm(simulation), Pose(0.05, 0.0, 0.2, 90, 70)
        assert arm.move(pose)
        np.testing.assert_allclose(arm.pose.row, pose.row, atol=0.5)
        pointing = arm.kinematics.forward(simulation.state().joints)[:3, 2]
        np.testing.assert_allclose(pointing, (-np.sin(np.radians(70)), 0, -np.cos(np.radians(70))), atol=0.02)
        arm.rest()
        assert arm.pose.tilt == 0


@pytest.mark.parametrize(("kind", "style"), [(k, s) for k, styles in tool_kinds.STYLES.items() for s in styles])
def test_a_tool_fills_its_size(kind, style):
    shape = getattr(tool_kinds, kind)(0.2, 0.08, 0.025, np.random.default_rng(0), style)
    points = np.vstack(shape.hulls)
    np.testing.assert_allclose(
        [points.min(axis=0), points.max(axis=0)], [(-0.1, -0.04, 0), (0.1, 0.04, 0.025)], atol=1e-9
    )
