"""The planner's paths, held against geometry worked out another way: dense points on the hand and its load."""

from itertools import pairwise

import numpy as np
import pytest

from sayso.motion.infeasible import Infeasible
from sayso.planning.goal import Face, Height, KeepAway, PassBy, Slow, Steady
from sayso.sim.catalogue import FORMS, SIZES
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.pose import Pose
from sayso.world.relations import gap, outline, outside, turned
from sayso.world.spot import Spot

LEFT, RIGHT = Pose(-0.28, 0, 0.02), Pose(0.28, 0, 0.07)


@pytest.fixture(scope="module", params=["panda", "xarm6"])
def any_arm(request):
    with Simulation(Scene(objects=()), robot=request.param) as robot:
        yield Arm(robot)


@pytest.fixture
def arm(any_arm):
    any_arm.monitor.begin()
    return any_arm


def thing(index, kind, x, y, yaw=0.0, size=None):
    size = size or SIZES[kind]
    return Object(index, kind, "red", (x, y, size[2] / 2), size, yaw, form=FORMS[kind])


def table(*others):
    """A block at the left, with the things numbered from 1."""
    things = [thing(0, "block", LEFT.x, LEFT.y), *(thing(k, *each) for k, each in enumerate(others, 1))]
    return Belief({each.id: each for each in things})


def crowded(rng):
    others = [("bottle", *rng.uniform(-0.02, 0.02, 2))]
    for _ in range(rng.integers(12)):
        kind = rng.choice(["block", "cup", "can", "bottle", "sponge", "bin"])
        new = (kind, *rng.uniform((-0.3, -0.25), (0.3, 0.25)), rng.uniform(-90, 90))
        ends = np.array([LEFT.point[:2], RIGHT.point[:2]])
        if outside(thing(0, *new), ends).min() > 0.13 and all(gap(thing(0, *new), thing(0, *o)) > 0 for o in others):
            others.append(new)
    return table(*others)


def dense(start, route):
    assert not isinstance(route, Infeasible), route
    return np.vstack([np.linspace(a.row, b.row, 40) for a, b in pairwise([start, *route])])


def underside(arm, load, start):
    """Points on the undersides of the palm, the fingers and the load, in the hand's frame."""
    (width, thickness, tip), (depth, span, above) = arm.gripper.finger, arm.gripper.palm
    grid = np.mgrid[-0.5:0.5:15j, -0.5:0.5:5j].reshape(2, -1).T
    palm = np.c_[grid * (span, depth), np.full(len(grid), above)]
    fingers = np.c_[grid * (arm.gripper.opening + 2 * thickness, width), np.full(len(grid), -tip)]
    edge = turned(outline(load, 32) - start.point[:2], -start.yaw)
    return np.vstack([palm, fingers, np.c_[edge, np.full(32, load.bottom - start.z)]])


def least_gaps(arm, belief, start, poses):
    local = underside(arm, belief.things[0], start)
    points = np.vstack([np.c_[turned(local[:, :2], yaw) + (x, y), local[:, 2] + z] for x, y, z, yaw, _ in poses])
    return {
        i: np.hypot(np.maximum(outside(each, points[:, :2]), 0), np.maximum(points[:, 2] - each.top, 0)).min()
        for i, each in belief.things.items()
        if i
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_path_clears_every_thing_and_keeps_its_distance(arm, seed):
    rng = np.random.default_rng(seed)
    belief, distance = crowded(rng), rng.uniform(0.03, 0.11)
    start, end = (Pose(*pose.point, rng.uniform(-80, 100)) for pose in (LEFT, RIGHT))
    arm.monitor.constraints = (KeepAway(things=(1,), distance=distance),)
    poses = dense(start, arm.route(belief, start, end, 0))
    gaps = least_gaps(arm, belief, start, poses)
    assert gaps[1] >= distance and min(gaps.values()) > 0.004
    assert np.allclose(poses[-1], end.row) and arm.reachable(poses[::5]).all()


@pytest.mark.parametrize("seed", range(8))
def test_under_a_ceiling_a_path_goes_round_or_names_what_walls_it_off(arm, seed):
    belief = crowded(np.random.default_rng(seed))
    arm.monitor.constraints = (Height(type="stay_below", height=0.07),)
    route = arm.route(belief, LEFT, RIGHT, 0)
    if isinstance(route, Infeasible):
        assert route.blockers and all(belief.things[i].top > 0.05 for i in route.blockers)
    else:
        poses = dense(LEFT, route)
        assert poses[:, 2].max() - LEFT.z <= 0.07 and min(least_gaps(arm, belief, LEFT, poses).values()) > 0.004


def test_a_clear_line_is_taken_as_it_is(arm):
    assert arm.route(table(("bowl", 0.1, 0.1)), arm.home, RIGHT) == [RIGHT]


def test_a_wall_is_crossed_or_else_named(arm):
    belief = table(("block", 0, 0, 0, (0.04, 0.9, 0.15)))
    assert dense(LEFT, arm.route(belief, LEFT, RIGHT, 0))[:, 2].max() > 0.17
    arm.monitor.constraints = (Height(type="stay_below", height=0.1),)
    assert arm.route(belief, LEFT, RIGHT, 0) == Infeasible("the red block is in the way at that height", (1,))


def test_an_end_in_a_thing_or_a_zone_is_refused(arm):
    assert arm.route(table(("bottle", RIGHT.x, 0)), LEFT, RIGHT, 0).blockers == (1,)
    arm.monitor.constraints = (KeepAway(things=(1,), distance=0.15),)
    assert "15 cm of the red bottle" in arm.route(table(("bottle", 0.15, 0)), LEFT, RIGHT, 0).reason


def test_an_end_that_is_straight_above_but_out_of_reach_is_refused(arm):
    start = Pose(0, -0.25, 0.1)
    assert arm.route(Belief(), start, start.at_height(0.15)) == [start.at_height(0.15)]
    assert "out of reach" in arm.route(Belief(), start, start.at_height(0.6)).reason


def test_the_links_are_kept_off_a_post_that_the_hand_is_far_from(arm):
    start, end = Pose(-0.25, -0.1, 0.1), Pose(0.25, -0.1, 0.1)
    assert arm.route(Belief({1: thing(1, "bottle", 0, 0.2)}), start, end) == [end]
    post = Belief({1: thing(1, "bottle", 0, 0.2, size=(0.05, 0.05, 0.9))})
    assert arm.route(post, start, end).blockers == (1,)


def test_stops_are_passed_in_order_and_above_the_least_height(arm):
    stops = [(0.1, 0.2), (-0.1, -0.2)]
    passes = (PassBy(spot=Spot(relation="at", point=stop)) for stop in stops)
    arm.monitor.constraints = (*passes, Height(type="stay_above", height=0.2))
    poses = dense(LEFT, arm.route(table(), LEFT, RIGHT, 0))
    first, second = (np.linalg.norm(poses[:, :2] - stop, axis=1) for stop in stops)
    assert first.min() < 1e-6 and second.min() < 1e-6 and first.argmin() < second.argmin()
    assert poses[np.abs(poses[:, 0]) < 0.275, 2].min() - LEFT.z >= 0.2


def test_the_rotation_map_is_read_along_the_path(arm):
    arm.monitor.constraints = (Face(spot=Spot(relation="at", point=(0, 0)), distance=0.1, degrees=60),)
    poses = dense(LEFT, arm.route(table(), LEFT, RIGHT, 0))
    assert np.allclose(poses[np.abs(poses[:, 0]) < 0.09, 3], 60) and poses[-1, 3] == 0


def test_what_keeps_its_heading_has_no_way_that_turns_it(arm):
    arm.monitor.constraints = (Steady(type="keep_heading", things=(0,)),)
    assert arm.route(table(), LEFT, Pose(*RIGHT.point, 30), 0) == Infeasible("I am not to turn it")


def test_the_speed_map_is_low_within_its_distance_and_rises_beyond(arm):
    belief = table(("cup", 0.1, 0))
    arm.monitor.constraints = (Slow(things=(1,), distance=0.1, speed=0.05),)
    poses = np.linspace(LEFT.row, (-0.05, 0, LEFT.z, 0, 0), 40)
    speeds = arm.maps(belief, LEFT, 0).speeds(poses)
    near = np.array([least_gaps(arm, belief, LEFT, [pose])[1] < 0.1 for pose in poses])
    assert near.any() and speeds[near].max() <= 0.05 and speeds[0] > 0.3 and (np.diff(speeds) <= 0).all()
