"""Moves the hand, pointing down or tilted, along checked lines and planned paths, under the constraints in force."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from ..motion.grasping.sampler import Grasps, sample_grasps
from ..motion.infeasible import Infeasible
from ..motion.monitor import ExecutionMonitor
from ..motion.paths import PathPlanner, interpolate, lengths
from ..motion.value_maps import AS_SET, CLOSED, OPEN, ValueMaps
from ..robot.kinematics import Kinematics, downward, tilted, yaw_of
from ..robot.protocol import EMPTY_HAND, Robot
from ..world.belief import Belief
from ..world.pose import Pose
from .attempt import Attempt
from .marker import Marker

PERIOD = 1 / 60  # seconds between the joint angles that are sent to the robot
SPACING = np.array([0.03, 0.03, 0.03, 15, 10])  # between the poses of a line at which inverse kinematics is solved
GLANCE_EVERY = ((0.15, 0.35), (0.045, 0.15))  # under constraints: two heights, and the travel between glances at each
MAX_STRETCHES = 200  # between pauses, in one motion
TURNING_RADIUS = 0.25  # a speed limit also holds for a point this far from the hand, and so limits turning
CAREFUL = 0.25  # metres a second, near things
TILT_STEP = 30  # degrees between the tilts through which inverse kinematics is led


class SampleImprover(Protocol):
    """Re-ranks and adds to a sampler's attempts. `tuning.practice.Practice` is one."""

    def improve(
        self, skill: str, arm: "Arm", belief: Belief, attempts: Sequence[Attempt], arguments: Sequence[Any]
    ) -> list[Attempt]: ...


class Arm:
    """What every skill moves the robot through, and asks what it can reach.

    `learned=False` sets every chance of success to 1, which leaves only the kinematic checks. `marker` puts the marks
    of the skill `use` to a vision model, by default the embedded one.
    """

    def __init__(self, robot: Robot, seed: int = 0, learned: bool = True, marker: Marker | None = None) -> None:
        self.marker = marker
        self.robot, self.description, self.learned = robot, robot.description, learned
        self.gripper = robot.description.gripper
        self.kinematics = Kinematics(robot.description)
        self.rng = np.random.default_rng(abs(seed))
        self.home = Pose(*robot.description.rest)
        self.taken_at = self.home
        """Where the hand last closed on something."""
        self.missed = deque[Pose](maxlen=8)
        """The latest grasps that came to nothing."""
        self.blocked = deque[Pose](maxlen=4)
        """Where the hand was stopped on its way down with what it now holds."""
        self.practice: SampleImprover | None = None
        """What has been learned in practice, which every skill's samples then pass through."""
        self.monitor = ExecutionMonitor(self.gripper)
        self._planner = PathPlanner(robot.description, self.kinematics, self.joints)
        self._yaw = 0.0
        """The last yaw commanded. The wrist turns more than a circle, so the measured yaw is unwrapped towards it."""

    @property
    def pose(self) -> Pose:
        tool = self.kinematics.forward(self.robot.state().joints)
        x, y, z = tool[:3, 3].tolist()
        tilt = float(np.degrees(np.arctan2(-tool[2, 0], -tool[2, 2])))
        return Pose(x, y, z, self._yaw + (yaw_of(tool) - self._yaw + 180) % 360 - 180, tilt * (abs(tilt) > 2))

    def holding(self) -> bool:
        """Whether closed fingers are kept apart by something."""
        return self.robot.state().opening > EMPTY_HAND

    def reach(self, xy: np.ndarray) -> np.ndarray:
        """How far points (..., 2) are from the arm's base."""
        return self.description.distance_from_base(xy)

    def reachable(self, poses: np.ndarray) -> np.ndarray:
        """Whether each row (x, y, z, yaw, and perhaps tilt) is in the workspace, has checked joint angles, and keeps
        the constraints with what the hand now holds."""
        reached = self._reaches(poses)
        if self.monitor.constraints:
            reached[reached] = ~self.monitor.maps().forbids(poses[reached])
        return reached

    def maps(self, belief: Belief, hand: Pose, load: int | None = None, free_move: bool = False) -> ValueMaps:
        """The value maps for a load, by default what is held, that the belief shows with the hand at `hand`."""
        load = belief.held if load is None else load
        return ValueMaps(self.gripper, belief, self.monitor.constraints, hand.row, load, free_move)

    def grasps(self, belief: Belief, thing: int) -> Grasps:
        """Grasps of a thing. Those that break a constraint, or resemble one that has just failed, cost more."""
        maps = self.maps(belief, self.home) if self.monitor.constraints else None
        return sample_grasps(self.description, belief, thing, self.missed, maps)

    def see(self, belief: Belief) -> None:
        """Told of each look, so that motions which are given no belief know what to avoid."""
        self.monitor.see(belief, *self._hand())

    def joints(self, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Joint angles for such rows, and whether each gets there. A tilt is reached by degrees from pointing down."""
        joints, reached = self.kinematics.inverse(poses[:, :3], poses[:, 3])
        tilts = poses[:, 4:].sum(axis=1)
        if (rows := np.flatnonzero(tilts)).size:
            upright = downward(poses[rows, :3], poses[rows, 3])
            for share in np.linspace(0, 1, int(np.abs(tilts).max() / TILT_STEP) + 2)[1:]:
                joints[rows], reached[rows] = self.kinematics.solve(tilted(upright, share * tilts[rows]), joints[rows])
        return joints, reached

    def route(
        self, belief: Belief, start: Pose, end: Pose, load: int | None = None, free_move: bool = False
    ) -> list[Pose] | Infeasible:
        """The poses after `start` of a way that is clear for arm, hand and load and keeps the constraints.

        The belief shows the load as it is with the hand at `start`. For `free_move`, see `ValueMaps`. Moves nothing.
        """
        maps, path = self.maps(belief, start, load, free_move), start.row[None]
        for stop in (*maps.waypoints(start.yaw), end.row):
            leg = self._planner.plan(maps, path[-1], stop)
            if isinstance(leg, Infeasible):
                return leg
            path = np.vstack([path, leg[1:]])
        return [Pose(*row) for row in path[1:].tolist()]

    def travel(
        self, belief: Belief, end: Pose, load: int | None = None, speed: float = np.inf, free_move: bool = False
    ) -> bool:
        """Go by such a route. Under constraints, look on the way and plan again when something has moved.

        False if there is no way, the hand met something, or what the step is about has moved.
        """
        self.monitor.expect(belief, belief.held if load is None else load, *self._hand())
        yaw = self.pose.yaw
        stops = range(len(self.monitor.maps(free_move).waypoints(yaw))) if self.monitor.constraints else ()
        passed = all(self._go(lambda maps, k=k: maps.waypoints(yaw)[k], speed, free_move) for k in stops)
        return passed and self._go(lambda maps: end.row, speed, free_move)

    def move(self, *poses: Pose, speed: float = np.inf, force: float = np.inf) -> bool:
        """Pass through the poses in straight lines, without stopping, and no higher than a load may be carried.

        False if one is out of bounds, the way would break a constraint, or the hand met something. It has met something
        when it feels `force` newtons, or the robot's own limit.
        """
        self.monitor.targets = ()  # the hand has come to work on them, so they may move from now on
        corners = np.array([pose.row for pose in poses])
        if not self._reaches(corners).all():
            return False
        if self.monitor.constraints:
            maps = self._current_maps()
            lowered = corners[:, 2] > maps.ceiling
            corners[lowered, 2] = maps.ceiling
            if objection := maps.objection_along(interpolate(np.vstack([self.pose.row, corners])), bool(lowered.any())):
                self.monitor.trouble = self.monitor.trouble or objection.reason
                return False
        return self._follow(corners, speed, force)

    def withdraw(self, height: float, speed: float = np.inf) -> None:
        """Straight up to `height`, and on to the resting pose. Contact does not stop the way out.

        Where the constraints or the scene leave no way to the resting pose, the hand only rises.
        """
        for _ in range(3):
            maps, here = self._current_maps(), self.pose
            home = self.home if maps.heading is None else replace(self.home, yaw=here.yaw)
            above = here.at_height(max(min(height, maps.ceiling), here.z))
            above = above if self._reaches(above.row[None])[0] else here
            if maps.guided or isinstance(way := self._planner.plan(maps, above.row, home.row), Infeasible):
                return self._rise(maps, speed)
            if self._go(lambda maps, home=home: home.row, speed, homeward=True, path=np.vstack([here.row, way])):
                return None
        return None

    def rest(self) -> None:
        """Go to the resting pose, unless the hand is there."""
        here = self.pose
        if np.linalg.norm(here.point - self.home.point) > 0.003 or abs(here.yaw) > 1 or here.tilt:
            self.withdraw(min(here.z + 0.15, 0.3))

    def located(self, belief: Belief) -> Belief:
        """The belief, with the hand where it now is."""
        here = self.pose
        return replace(belief, gripper=(here.x, here.y, here.z))

    def _hand(self) -> tuple[np.ndarray, float]:
        """Its pose as a row, and the fingers' opening."""
        return self.pose.row, self.robot.state().opening

    def _current_maps(self, free_move: bool = False) -> ValueMaps:
        """The maps for what the fingers now hold."""
        self.monitor.track_load(*self._hand())
        return self.monitor.maps(free_move)

    def _reaches(self, poses: np.ndarray) -> np.ndarray:
        low, high = np.array(self.description.workspace).T
        inside = np.all((poses[:, :3] >= low - 1e-6) & (poses[:, :3] <= high + 1e-6), axis=1) & np.isfinite(poses[:, 3])
        if inside.any():
            inside[inside] = self.joints(poses[inside])[1]
        return inside

    def _rise(self, maps: ValueMaps, speed: float) -> None:
        """Straight up, as far towards the height of the resting pose as the arm can and may go."""
        here = self.pose
        way = interpolate(
            np.array([here.row, here.at_height(max(min(self.home.z, maps.ceiling), here.z)).row]), SPACING
        )
        if len(reached := way[self._reaches(way)]):
            self._follow(reached[-1:], speed)

    def _go(
        self,
        goal: Callable[[ValueMaps], np.ndarray],
        speed: float,
        free_move: bool = False,
        homeward: bool = False,
        path: np.ndarray | None = None,
    ) -> bool:
        """Plan, follow a stretch, glance, and plan again if anything has moved, until the hand is at `goal(maps)`.

        It begins by `path` if one has been planned. If `homeward`, the step is over and can no longer be failed.
        """
        monitor, fingers, loaded = self.monitor, AS_SET, self.monitor.load is not None
        openings = {CLOSED: 0.0, AS_SET: self.robot.state().opening, OPEN: self.gripper.opening}
        for _ in range(MAX_STRETCHES):
            maps = self._current_maps(free_move)
            plan = self._planner.plan(maps, self.pose.row, goal(maps)) if path is None else path
            if isinstance(plan, Infeasible):
                monitor.trouble = monitor.trouble or ("" if homeward else plan.reason)
                return False
            stretch, path = _split_at_pause(maps, plan) if monitor.constraints else (plan, plan[-1:])
            before, fingers = fingers, int(maps.fingers(stretch[-1:])[0])
            if fingers != before and (fingers != AS_SET or not loaded):
                self.robot.grip(openings[fingers])
            if not self._follow(stretch[1:], speed):
                return False
            moved = monitor.glance()
            if monitor.trouble and moved and not homeward:
                return False
            if len(path) == 1 and not moved:
                if fingers != AS_SET and not free_move:  # the skill needs them as it set them
                    self.robot.grip(openings[AS_SET])
                return True
            path = None if moved else path
        return False

    def _follow(self, corners: np.ndarray, speed: float, force: float = np.inf) -> bool:
        """Send the robot through hand poses in straight lines, within all speed limits. False if it stopped short."""
        start = self.pose
        self.monitor.track_load(start.row, self.robot.state().opening)
        maps = self.monitor.maps() if self.monitor.constraints else None
        line = interpolate(np.vstack([start.row, corners]), SPACING)
        joints, reached = self.joints(line[1:])
        joints = np.vstack([self.robot.state().joints, joints[reached]])
        line = line[np.r_[True, reached]]
        limits = np.minimum(speed, maps.speeds(line) if maps else np.full(len(line), np.inf))
        times = self._times(line, joints, limits)
        path = np.stack([np.interp(_speed_profile(times[-1]), times, joint) for joint in joints.T], axis=1)
        arrived = self.robot.follow(path, PERIOD, min(force, self.description.max_force))
        self._yaw = float(corners[-1, 3] if arrived else (start.yaw + corners[-1, 3]) / 2)
        hand, opening = self._hand()
        if maps:
            gone = len(line) if arrived else int(np.linalg.norm(line[:, :3] - hand[:3], axis=1).argmin()) + 1
            self.monitor.record(line[:gone], maps, limits[:gone])
        self.monitor.track_load(hand, opening)
        return arrived

    def _times(self, line: np.ndarray, joints: np.ndarray, limits: np.ndarray) -> np.ndarray:
        """The earliest time at each pose of a line, by the speed `limits` there and those of the robot."""
        speeds = np.minimum(limits[:-1], limits[1:])
        moving = np.diff(lengths(line)) / np.minimum(speeds, self.description.max_speed)
        turning = np.abs(np.radians(np.diff(line[:, 3:], axis=0))).max(axis=1) * TURNING_RADIUS / speeds
        by_joints = (np.abs(np.diff(joints, axis=0)) / self.kinematics.max_velocity).max(axis=1)
        return np.r_[0, np.cumsum(np.max([moving, turning, by_joints], axis=0) + 1e-6)]


def _split_at_pause(maps: ValueMaps, path: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The path up to where the next glance is due or the fingers are to change, and from there on."""
    poses = interpolate(path)
    far, fingers = lengths(poses)[1:], maps.fingers(poses[1:])
    due = (far > np.interp(poses[1:, 2], *GLANCE_EVERY)) & (far < far[-1] - SPACING[0]) | (fingers != fingers[0])
    cut = max(int(due.argmax()), 1) if due.any() else len(far)
    return poses[: cut + 1], poses[cut:]


def _speed_profile(duration: float, ramp: float = 0.18) -> np.ndarray:
    """Progress, in seconds at full speed, at each period of a motion that speeds up and slows down."""
    times = np.arange(PERIOD / 2, duration + ramp + PERIOD, PERIOD)
    progress = np.cumsum(np.clip(np.minimum(times, times[-1] + PERIOD / 2 - times) / ramp, 0, 1))
    return progress / progress[-1] * duration
