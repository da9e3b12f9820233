import numpy as np
import pytest

from sayso import Simulation
from sayso.motion.infeasible import Infeasible
from sayso.runtime.oracle import Oracle
from sayso.sim.catalogue import FIXED, KINDS, LOOSE
from sayso.sim.scene import Scene
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.skills.result import SkillFailed
from sayso.world.belief import Belief
from sayso.world.relations import cover, holds, in_the_way, is_shut
from sayso.world.spot import Spot
from sayso.world.truth import Truth

BLOCK = {"kind": "block", "at": (-0.15, 0)}


def look(robot):
    return Oracle(robot).look(Belief())


def do(arm, name, *arguments):
    skill, belief = SKILLS[name], look(arm.robot)
    assert skill.ready(belief, *arguments)
    expected = skill.run(arm, belief, skill.best(arm, belief, *arguments), *arguments)
    arm.robot.end_step()
    return expected


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in {*FIXED, *LOOSE, "scale"}])
def test_each_kind_is_picked_and_placed_and_ends_where_expected(kind):
    tray = {"kind": "tray", "at": (0.17, -0.1), "size": (0.28, 0.24, 0.02)}
    with Simulation(Scene(objects=[{"kind": kind, "at": (-0.15, 0), "yaw": 20}, tray])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=1)
        assert do(arm, "pick", 0).held == look(robot).held == 0
        expected = do(arm, "place", 0, spot)
        assert holds(look(robot), 0, spot)
        found, foreseen = look(robot).things[0], expected.things[0]  # a plate droops in the fingers, and then lies flat
        assert (*found.xy, found.bottom) == pytest.approx((*foreseen.xy, foreseen.bottom), abs=0.015)


@pytest.mark.parametrize(("kind", "n", "vessel"), [("ball", 1, "cup"), ("ball", 1, "mug"), ("apple", 2, "plate")])
def test_small_vessels_are_filled_and_stay_where_they_are(kind, n, vessel):
    things = [{"kind": kind, "at": (0.15 * k, -0.1)} for k in range(n)]
    with Simulation(Scene(objects=[*things, {"kind": vessel, "at": (0, 0.1)}])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=n)
        for thing in range(n):
            do(arm, "pick", thing)
            do(arm, "place", thing, spot)
        assert all(holds(look(robot), thing, spot) is Truth.TRUE for thing in range(n))
        assert look(robot).things[n].xy == pytest.approx((0, 0.1), abs=0.015)


def test_a_long_thing_is_not_set_down_across_the_wall_of_a_bin():
    objects = [{"kind": "bin", "at": (0.18, 0.14)}, {"kind": "can", "at": (-0.2, -0.13)}]
    objects += [{"kind": "sponge", "at": (-0.03, -0.13)}]
    with Simulation(Scene(objects=[each | {"yaw": 0} for each in objects])) as robot:
        arm = Arm(robot, learned=False)
        for thing in (1, 2):
            do(arm, "pick", thing)
            do(arm, "place", thing, Spot(relation="inside", anchor=0))
        assert look(robot).things[0].xy == pytest.approx((0.18, 0.14), abs=0.015)


def test_four_blocks_lie_flat_in_a_bowl():
    with Simulation("blocks", seed=2) as robot:
        arm = Arm(robot)
        for block in range(4):
            do(arm, "pick", block)
            do(arm, "place", block, Spot(relation="inside", anchor=4))
        assert all(
            "blue bowl" in robot.truth()[f"{color} block"]["touching"] for color in ("red", "green", "yellow", "blue")
        )


@pytest.mark.parametrize("kind", ["block", "ball", "cup", "tray"])
def test_a_push_slides_the_thing_to_the_point(kind):
    with Simulation(Scene(objects=[{"kind": kind, "at": (0, 0)}])) as robot:
        do(Arm(robot), "push", 0, Spot(relation="at", point=(0.08, 0.05)))
        assert robot.truth()[kind]["position"][:2] == pytest.approx((0.08, 0.05), abs=0.015)


@pytest.mark.parametrize("degrees", [45, -90, 180])
def test_a_turn_leaves_the_thing_in_place(degrees):
    with Simulation(Scene(objects=[{"kind": "sponge", "at": (0.1, 0)}])) as robot:
        do(Arm(robot), "turn", 0, degrees)
        sponge = robot.truth()["sponge"]
    assert (sponge["yaw"] - degrees + 180) % 360 - 180 == pytest.approx(0, abs=5)
    assert sponge["position"][:2] == pytest.approx((0.1, 0), abs=0.005)


def test_a_slip_and_a_miss_are_noticed():
    with Simulation(Scene(objects=[BLOCK], events=[{"after_step": 1, "slip": True}])) as robot:
        with pytest.raises(SkillFailed, match="slipped"):
            do(Arm(robot), "pick", 0)
        arm, belief = Arm(robot), look(robot)
        wrong = belief.with_thing(belief.things[0].moved(np.zeros(3), np.array([0.2, 0, 0])))
        with pytest.raises(SkillFailed, match="closed on nothing"):
            SKILLS["pick"].run(arm, wrong, SKILLS["pick"].best(arm, wrong, 0), 0)


def test_what_is_too_wide_is_refused_and_what_is_hemmed_in_has_a_low_chance():
    walls = [{"kind": "block", "at": (0.15 + x, y), "size": (0.04, 0.04, 0.12)} for x, y in [(0.05, 0), (0, 0.05)]]
    wide, far = {"kind": "block", "at": (0, -0.15), "size": (0.09, 0.09, 0.04)}, {"kind": "block", "at": (0, -0.4)}
    with Simulation(Scene(objects=[BLOCK, wide, {"kind": "block", "at": (0.15, 0)}, far, *walls])) as robot:
        easy, wide, hemmed, far = (SKILLS["pick"].best(Arm(robot), look(robot), thing) for thing in range(4))
    assert easy.chance > 0.9
    assert wide == Infeasible("it is 9 cm across at its narrowest, and the hand opens 8 cm")
    assert hemmed.chance < 0.15 and "no room" in hemmed.doubt
    assert far == Infeasible("it is out of reach")


def test_preconditions_follow_the_belief():
    with Simulation(Scene(objects=[BLOCK, {"kind": "block", "on_top_of": "block"}])) as robot:
        belief = look(robot)
    assert [SKILLS["pick"].ready(belief, thing) for thing in (0, 1)] == [Truth.FALSE, Truth.TRUE]
    assert SKILLS["place"].ready(belief, 1, Spot(relation="table")) is Truth.FALSE


@pytest.mark.parametrize(("kind", "reason"), [("drawer", "fixed"), ("button", "fixed"), ("marbles", "swept or poured")])
def test_what_cannot_be_picked_says_why(kind, reason):
    with Simulation(Scene(objects=[{"kind": kind}])) as robot:
        assert reason in SKILLS["pick"].best(Arm(robot), look(robot), 0).reason


def test_a_lid_set_aside_keeps_out_of_a_drawers_way_and_goes_back_on_its_pot():
    objects = [{"kind": "pot"}, {"kind": "lid", "on_top_of": "pot"}, {"kind": "drawer"}]
    with Simulation(Scene(objects=objects), seed=1) as robot:
        arm = Arm(robot)
        do(arm, "lift", 0)
        assert not is_shut(look(robot), 0) and not in_the_way(look(robot), 2)
        do(arm, "pick", 1)
        do(arm, "place", 1, Spot(relation="on", anchor=0))
        assert cover(look(robot), 0).kind == "lid"


@pytest.mark.parametrize("relation", ["inside", "on"])
def test_in_a_drawer_is_its_tray_and_on_it_is_its_top(relation):
    with Simulation(Scene(objects=[{"kind": "block"}, {"kind": "drawer", "open": True}])) as robot:
        arm = Arm(robot)
        do(arm, "pick", 0)
        do(arm, "place", 0, Spot(relation=relation, anchor=1))
        assert [r for r in ("inside", "on") if holds(look(robot), 0, Spot(relation=r, anchor=1))] == [relation]


def test_two_cups_go_into_one_bin():
    with Simulation(Scene(objects=[{"kind": "cup"}, {"kind": "cup"}, {"kind": "bin"}])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=2)
        for cup in (0, 1):
            do(arm, "pick", cup)
            do(arm, "place", cup, spot)
        assert [look(robot).things[cup].bottom for cup in (0, 1)] == pytest.approx([0.004] * 2, abs=0.003)


def test_a_thing_that_the_arm_cannot_raise_is_let_go():
    with Simulation(Scene(objects=[BLOCK | {"mass": 8, "friction": 2}])) as robot:
        arm = Arm(robot)
        with pytest.raises(SkillFailed, match="too heavy"):
            do(arm, "pick", 0)
        assert look(robot).held is None
        assert arm.pose.point == pytest.approx(arm.home.point, abs=0.003)
