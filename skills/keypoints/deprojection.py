"""Lifts a choice among a picture's marks from 2D to 3D: a motion, checked against the scene and the arm's reach."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ...motion.free_space.height_map import WALL, height_map
from ...motion.grasping.near_point import MeasuredGrasp, grasp_near
from ...motion.infeasible import Infeasible
from ...perception.marks.choice import Choice
from ...perception.marks.points import Marks
from ...planning.job import Job
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import moving_with, outside, turned
from ...world.spot import Spot
from ..arm import Arm
from .aim import Aim, bystanders, unit
from .marking import table_region
from .motion import MEASURES, Motion, first_reachable
from .pouring import tip
from .strokes import ContactScene, press, push, rub
from .tool import Tool, finger_tips, tools

MANNERS = ("lift", "push", "press", "rub", "tip")
TILE_SLACK = 0.2  # the share of its side by which a waypoint may lie outside its tile
STROKE = 0.05  # how far a thing is pushed that is to go nowhere but its own tile


class Deprojector:
    """For one job and one marked picture."""

    def __init__(self, arm: Arm, belief: Belief, job: Job, aim: Aim | None, marks: Marks) -> None:
        self._arm, self._belief, self._job, self._aim, self._marks = arm, belief, job, aim, marks
        self._held = None if job.grasped is None else belief.things[job.grasped]
        self._thing = aim.thing if aim else None if job.target is None else belief.things[job.target]
        self._hold = cache(self._snapped)

    def motions(self, choice: Choice) -> list[tuple[Motion, tuple[float, ...]]] | Infeasible:
        """A motion for each way that the tool can point, with what its chance of success depends on."""
        if self._held is None:
            options = [finger_tips(self._arm)]
        elif choice.grasp is None or (hold := self._hold(choice.grasp)) is None:
            return Infeasible(f"I find no way to grip the {self._held.name} there")
        elif hold.clearance < -0.004:
            return Infeasible(f"the things round the {self._held.name} leave no room for the hand")
        else:
            options = tools(self._held, self._points, hold, self._point(choice.function or choice.grasp))
        found, reason = [], "the things around leave no room for that"
        for tool in options:
            if planned := list(self._planned(choice, tool)):
                reason = "it is out of reach"
            if motion := first_reachable(self._arm, planned):
                found.append((motion, self._features(motion, tool)))
            if choice.target is None:
                break
        return found or Infeasible(reason)

    def spot(self, choice: Choice, load: Object) -> Spot:
        """Where on the target to set the load down: as near to the mark as it has room to stand."""
        assert self._thing and self._job.spot and choice.target
        base = self._thing
        margin = max(load.size[:2]) * (0.72 if base.hollow else 0.4) + (WALL + 0.004) * base.hollow
        xy = base.xy + np.mgrid[-1:1:41j, -1:1:41j].reshape(2, -1).T * np.hypot(*base.size[:2]) / 2
        xy = np.vstack([base.xy, xy[outside(base, xy) < -margin]])
        x, y = xy[np.linalg.norm(xy - self._point(choice.target)[:2], axis=1).argmin()].tolist()
        return self._job.spot.model_copy(update={"point": (x, y), "tolerance": 0.025 if base.hollow else 0.004})

    def _planned(self, choice: Choice, tool: Tool) -> Iterator[Motion]:
        """The choice's direction and the heights of its waypoints say which manner of motion it is."""
        if choice.target is None:
            yield from [Motion("lift", (), tool.hold.grasp)] if tool.hold else []
            return
        belief, target = self._belief, self._point(choice.target)
        tallest = max((thing.top for thing in belief.things.values() if not thing.lost), default=0.0)
        scene = ContactScene(self._arm, self._thing, target, bystanders(belief, self._job), max(tallest + 0.025, 0.06))
        among = replace(scene, obstacles=height_map(belief, moving_with(belief, self._held.id) if self._held else ()))
        if choice.direction == "down":
            yield from tip(among, tool, self._held) if self._held else ()
        elif choice.before_height == "same":
            yield from push(scene, tool, *self._waypoints(choice, target), choice.direction)
        elif choice.after_height == "same":
            yield from rub(among, tool, table_region(self._job))
        else:
            yield from press(scene, tool)

    def _waypoints(self, choice: Choice, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The direction of approach and the shift: those within the chosen tiles that are nearest to the ideal."""
        origin = self._aim.thing.xy if self._aim else target[:2]
        before, after = (
            self._tile(tile or self._marks.tile_at(self._marks.q[0].pixel)) for tile in (choice.before, choice.after)
        )
        goal = after.mean(axis=0)
        if self._aim:
            nearest = after[np.linalg.norm(after - self._aim.goal, axis=1).argmin()]
            within = np.linalg.norm(nearest - self._aim.goal) < np.linalg.norm(after[0] - after[1]) * 1.5
            goal = self._aim.goal if within else nearest
        elif np.linalg.norm(goal - origin) < STROKE:
            goal = origin + unit(goal - before.mean(axis=0)) * STROKE
        way, ways = unit(goal - origin), unit(origin - before)
        approach = ways[(ways @ way).argmax()]
        return way if approach @ way > 0.85 else approach, goal - origin

    def _tile(self, tile: str) -> np.ndarray:
        """Points of the table all over the tile, shape (n, 2)."""
        frame, (low, high) = self._marks.frame, self._marks.tile_box(tile)
        assert frame is not None
        shares = np.mgrid[-TILE_SLACK : 1 + TILE_SLACK : 12j, -TILE_SLACK : 1 + TILE_SLACK : 12j].reshape(2, -1).T
        pose, pixels = frame.world_from_camera, np.c_[low + shares * (high - low), np.ones(len(shares))]
        rays = pixels @ (pose[:3, :3] @ np.linalg.inv(frame.intrinsics)).T
        return pose[:2, 3] - rays[:, :2] * pose[2, 3] / rays[:, 2:]

    def _point(self, label: str) -> np.ndarray:
        return np.array(self._marks[label].point)

    @cached_property
    def _points(self) -> np.ndarray:
        """All that has been seen of what is to be held."""
        assert self._held and self._marks.frame and self._marks.grasped is not None
        return np.vstack([self._held.points, self._marks.frame.points[self._marks.grasped]])

    def _snapped(self, label: str) -> MeasuredGrasp | None:
        assert self._held
        return grasp_near(self._arm.gripper, self._belief, self._held, self._points, self._point(label))

    def _features(self, motion: Motion, tool: Tool) -> tuple[float, ...]:
        held, thing, hold, arm = self._held, self._thing, tool.hold, self._arm
        measures = dict(motion.measures)
        if self._aim:
            measures["miss"] = min(float(np.linalg.norm(self._aim.thing.xy + motion.shift - self._aim.goal)), 0.1)
        grip = [0.0] * 8
        if held and hold:
            lever = np.abs(turned(self._points[:, :2].mean(axis=0) - hold.grasp.pose.point[:2], -tool.heading))
            grip = [1, hold.grasp.width, hold.skew, hold.clearance, *lever, abs(tool.hand[0]), held.hollow]
        traits = [thing.form.loose, thing.form.rolls, thing.hollow, *thing.size] if thing else [0.0] * 6
        reach = arm.description.reach - arm.reach(motion.poses[:, :2]).max()
        values = [*(motion.manner == name for name in MANNERS), *(measures.get(name, 0.0) for name in MEASURES)]
        return tuple(map(float, [*values, *grip, *traits, min(reach, 0.1)]))
