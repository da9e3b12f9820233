"""Tries of the general motion in simulation, and the labels that they give to marks, tiles and manners.

A scripted first guess, made with simulator truth, is tried. If it works, one part of it at a time is changed, and the
world is wound back after each try. Whether the job then gets done is the label of that part. Nothing else is a label.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from ....motion.free_space.outlines import radius
from ....motion.infeasible import Infeasible
from ....perception.marks.choice import Choice
from ....perception.marks.embedded import DIRECTIONS, HEIGHTS, ROLES
from ....perception.marks.features import background_color, box_positions, crops, tile_features
from ....perception.marks.points import TILES, Marks
from ....perception.marks.subtask import subtask_of
from ....perception.recognition.words import matches
from ....planning.goal import Use
from ....planning.parts import is_at_part
from ....planning.vocabulary import DIRECTIONS as BEARINGS
from ....runtime.oracle import Oracle
from ....skills.arm import Arm
from ....skills.attempt import Attempt
from ....skills.keypoints.aim import Aim, aim
from ....skills.keypoints.deprojection import Deprojector
from ....skills.keypoints.marking import views
from ....skills.keypoints.motion import Motion
from ....skills.marker import Asked, Marker
from ....skills.pick import PICK
from ....skills.result import SkillFailed
from ....skills.skill import DISTURBED
from ....skills.use import attempts, moved
from ....tools.next_steps import ClauseContext
from ....tools.progress.jobs import assess_job
from ....world.belief import Belief
from ....world.objects import Object
from ....world.relations import holds, moving_with, outside
from ....world.truth import Truth
from .batches import Batch, tabulated
from .mark_scenes import MIX, PLACE_PARTS, Setting, lift_mug, settings

SCENES_PER_BATCH = 16
TRIES = {"sweep": 6, "pull": 6, "press": 8}  # the most motions that are run for one scene of the job; for any other, 3
MANNERS: dict[str, tuple[Any, ...]] = {
    "sweep": ("same", "same", "forward"),
    "close": ("same", "same", "any"),
    "pull": ("same", "same", "backward"),
    "wipe": ("above", "same", "any"),
    "pour": ("above", "above", "down"),
}
"""The first guess for each job: the heights of the waypoints before and after, and the tool's direction."""

Labels = dict[str, bool]
"""Whether a try did the job, for each part that the instruction might have named."""


def batch(number: int) -> Batch:
    return _rows(settings(number, MIX))


def mug_batch(number: int) -> Batch:
    """A mug has one good mark among nine, so the other scenes hold too few handles to learn them from."""
    return _rows(settings(2**20 + number, [lift_mug]))


def _rows(jobs: Iterator[Setting]) -> Batch:
    return tabulated(row for setting in islice(jobs, SCENES_PER_BATCH) for row in Trial(setting).rows())


class Trial:
    """The tries at one job, from one marked picture."""

    def __init__(self, setting: Setting) -> None:
        self.simulation, self.job = setting.simulation, setting.job
        self.rng, self.oracle = np.random.default_rng(setting.simulation.seed), Oracle(setting.simulation)
        self.arm, self.belief = Arm(self.simulation, learned=False, marker=Marker()), self._look(Belief())
        if self.job.verb == "put" and isinstance(attempt := PICK.best(self.arm, self.belief, 0), Attempt):
            with suppress(SkillFailed):
                self.belief = self._look(PICK.run(self.arm, self.belief, attempt, 0))
        aimed = aim(self.belief, self.job)
        self.aim = aimed if isinstance(aimed, Aim) else None
        camera = "front" if self.rng.random() < 0.35 else "wrist"
        shown = (views(self.belief, self.job, self.aim, {c: self.simulation.capture(c)}) for c in (camera, "front"))
        self.marks = next((marks for each in shown for marks in each), None)
        self.deprojector = self.marks and Deprojector(self.arm, self.belief, self.job, self.aim, self.marks)
        self.runs: list[tuple[Attempt, Labels]] = []

    def rows(self) -> Iterator[tuple[str, object]]:
        """Rows for the tables of a `Batch`, which `learning.marks` reads.

        "crop", "mark", "mark label" and "mark words" run in step, as do "manner label" and "manner words". Words are
        verb|part|whether a thing is held|whether there is a target|scene. "tile" and "use" end with their labels.
        """
        if (marks := self.marks) is None or self.job.verb == "put" and self.belief.held is None:
            return
        labelled = self._by_part(marks) if self.job.part else self._varied(marks)
        told = f"{self.job.verb}|{{}}|{int(bool(marks.p))}|{int(bool(marks.q))}|{self.simulation.seed}"
        for key, value, labels in labelled:
            for part, worked in labels.items():
                if key in ROLES:
                    mask = marks.target if key == "target" else marks.grasped
                    assert mask is not None
                    yield "crop", crops(marks.image, mask, [marks[str(value)]])[0]
                    yield "mark", (*box_positions(mask, [marks[str(value)]])[0], *background_color(marks.image, mask))
                    yield from (("mark label", (ROLES.index(key), worked)), ("mark words", told.format(part)))
                elif key in ("before", "after"):
                    yield "tile", (*tile_features(marks)[TILES.index(value)], key == "after", worked)
                else:
                    column = HEIGHTS.index(value) if key == "heights" else len(HEIGHTS) + DIRECTIONS.index(value)
                    yield from (("manner label", (column, worked)), ("manner words", told.format(part)))
        for attempt, labels in self.runs:
            motion = attempt.parameters.motion
            if isinstance(motion, Motion) and motion.manner == self.runs[0][0].parameters.motion.manner:
                yield "use", (*attempt.features, labels.get("held", any(labels.values())))

    def judge(self, choice: Choice, spare: bool = True) -> Labels | None:
        """Whether it works. A motion is run only once; None if it is new and there are no tries to `spare`."""
        assert self.marks and self.deprojector
        asked = Asked(subtask_of(self.job, self.belief), self.marks, choice)
        found = attempts(self.arm, self.belief, self.job, self.deprojector, asked, self.aim)
        if isinstance(found, Infeasible):
            return dict.fromkeys(self._parts(), False)
        attempt = found[self.rng.integers(len(found))]
        if known := next((labels for earlier, labels in self.runs if _alike(earlier, attempt)), None):
            return known
        if not spare:
            return None
        with self.simulation.rewinding():
            try:
                labels = self._worked(moved(self.arm, self.belief, attempt.parameters, self.job))
            except SkillFailed:
                labels = dict.fromkeys(self._parts(), False)
        self.runs.append((attempt, labels))
        return labels

    def guess(self, marks: Marks) -> Choice:
        """The scripted first guess."""
        verb = self.job.verb
        tile, manner = marks.tile_at(marks.q[0].pixel), MANNERS.get(verb, ())
        choice = Choice(None, None, "Q0", tile, tile, *manner)
        if marks.goal is not None:
            target = np.array(marks.q[0].pixel)
            u, v = target + 12 * (target - marks.goal) / max(float(np.linalg.norm(target - marks.goal)), 1)
            choice = replace(choice, before=marks.tile_at((u, v)), after=marks.tile_at(marks.goal))
        if not marks.p or self.job.grasped is None:
            return choice
        held, points = self.belief.things[self.job.grasped], np.array([mark.point for mark in marks.p])
        along, grasp, function = self._along(points), 0, 0
        if held.hollow:
            grasp = int(np.argmax(points[:, 2] + self.rng.uniform(0, 0.004, len(points))))
            function = int(np.argmin(np.abs(np.linalg.norm(points - points[grasp], axis=1) - held.size[0] * 0.7)))
        elif held.form.slender and verb != "press":
            behind = 0.04 if matches("brush", held) is Truth.TRUE else 1  # a hook is held by its very end
            grasp, function = int(np.argmin(np.abs(along + behind))), int(along.argmax())
        return replace(choice, grasp=f"P{grasp}", function=f"P{function}")

    def _varied(self, marks: Marks) -> Iterator[tuple[str, object, Labels]]:
        """The guess and changes of it: each as the field of the choice, its value, and how that went."""
        first = self.guess(marks)
        if not (labels := self.judge(first)) or not labels[""]:
            return
        options: dict[str, list] = {"grasp": [m.label for m in marks.p], "function": [m.label for m in marks.p]}
        options |= {"target": [m.label for m in marks.q], "heights": [*HEIGHTS]}
        options["direction"] = [*DIRECTIONS] if marks.p else []
        options |= dict.fromkeys(("before", "after"), list(TILES) if marks.goal else [])
        changes = []
        for key, values in options.items():
            own = (first.before_height, first.after_height) if key == "heights" else getattr(first, key)
            yield from [(key, own, labels)] if values else []
            others = [value for value in values if value != own]
            picked = self.rng.permutation(len(others))[: {"grasp": 5, "function": 4}.get(key, 2)]
            changes += [(key, others[index]) for index in picked]
        for key, value in (changes[index] for index in self.rng.permutation(len(changes))):
            change = {"before_height": value[0], "after_height": value[1]} if key == "heights" else {key: value}
            if labels := self.judge(replace(first, **change), len(self.runs) < TRIES.get(self.job.verb, 3)):
                yield key, value, labels

    def _by_part(self, marks: Marks) -> Iterator[tuple[str, object, Labels]]:
        """These motions are short, so every mark is tried, and each try is judged for every part."""
        role = "grasp" if marks.p else "target"
        for mark in marks.p or marks.q:
            labels = self.judge(Choice(grasp=mark.label) if marks.p else Choice(target=mark.label)) or {}
            yield role, mark.label, {part: worked for part, worked in labels.items() if part != "held"}

    def _parts(self) -> tuple[str, ...]:
        """Those that an instruction might name for this job; "" for none."""
        if self.job.verb != "pick":
            return PLACE_PARTS if self.job.part else ("",)
        thing = self.belief.things[0]
        if thing.hollow:
            return (*["handle"] * bool(thing.form.handles), "rim", "edge", "left end", "right end")
        return (*["handle"] * thing.form.slender, "left end", "right end", "middle")

    def _worked(self, expected: Belief) -> Labels:
        job, before = self.job, self.belief
        truth, after = list(self.simulation.truth().values()), self._look(expected)
        free = {j for i in (job.thing, job.tool) if i is not None for j in moving_with(before, i)}
        shifts = (np.linalg.norm(after.things[i].xy - t.xy) for i, t in before.things.items() if i not in free)
        calm = all(shift < DISTURBED for shift in shifts)
        if job.verb == "pick":
            held, at = calm and after.held == 0, self.arm.taken_at.point
            return {part: held and self._is_gripped_by(at, part) for part in self._parts()} | {"held": held}
        if job.verb == "put":
            assert job.spot
            thing, base = after.things[0], after.things[1]
            there = calm and holds(after, 0, job.spot) is Truth.TRUE
            parts = [part for part in PLACE_PARTS if there and _squarely(base.xy, thing.xy, part)]
            at_part = {part: is_at_part(base, thing.xy, part, radius(thing)) is Truth.TRUE for part in parts}
            return dict.fromkeys(PLACE_PARTS, False) | at_part
        done = assess_job(Use(job=job), ClauseContext(after, frozenset(), (), frozenset()), True).truth is Truth.TRUE
        done &= {"press": truth[0].get("pressed"), "wipe": not truth[0].get("dirt")}.get(job.verb, True) is True
        return {"": calm and done}

    def _is_gripped_by(self, point: np.ndarray, part: str) -> bool:
        thing = self.belief.things[0]
        if part == "handle" and thing.form.handles != 1:
            return bool(outside(thing, point[:2]) > 0.005 if thing.hollow else self._along(point[None])[0] < -0.015)
        return is_at_part(thing, point[:2], part) is Truth.TRUE

    def _along(self, points: np.ndarray) -> np.ndarray:
        """How far the points are from the middle of what is held, towards the working end that it was made with."""
        index = self.job.grasped or 0
        yaw = np.radians(list(self.simulation.scene.objects)[index].yaw or 0)
        return (points[:, :2] - self.belief.things[index].xy) @ (np.cos(yaw), np.sin(yaw))

    def _look(self, expected: Belief) -> Belief:
        """With what lies in vessels known, since the labels must be true."""
        hidden = {i: Object(i, "", "", (0, 0, 0), (0, 0, 0)) for i in range(len(self.simulation.world.bodies))}
        return replace(self.oracle.look(replace(expected, things=hidden | expected.things)), unseen=())


def _alike(one: Attempt, other: Attempt) -> bool:
    a, b = (attempt.parameters.motion for attempt in (one, other))
    if not isinstance(a, Motion) or not isinstance(b, Motion):
        return not isinstance(a, Motion) and not isinstance(b, Motion) and a[0] == b[0]
    return a.poses.shape == b.poses.shape and bool((np.abs(a.poses - b.poses) < (0.005, 0.005, 0.002, 3, 1)).all())


def _squarely(centre: np.ndarray, xy: np.ndarray, part: str) -> bool:
    """A corner is not what is meant by an end."""
    way = BEARINGS.get(part.removesuffix(" end"))
    return way is None or (xy - centre) @ way > 0.88 * np.linalg.norm(xy - centre) * np.hypot(*way)
