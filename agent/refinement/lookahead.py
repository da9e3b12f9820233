"""Refine a step together with those that will follow it, so that where it sets a thing down leaves room for them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

import numpy as np

from ...motion.placing.candidates import Outlook
from ...motion.placing.packing import is_tight, layouts
from ...planning.job import Job
from ...skills.call import SkillCall
from ...skills.keypoints.aim import final_shift, next_heap
from ...world.belief import Belief
from ...world.objects import Form, Object
from ...world.relations import BEARINGS, NEAR, load
from ...world.spot import TABLE
from .domain import is_obstructed
from .trials import SURE, Trial, Trials, without

ALTERNATIVES = 3
"""How many layouts of a vessel, or places for a thing that is put aside, are tried."""
BACKTRACKS = 4
HORIZON = 12
"""How many steps ahead are refined."""
LANE = 0.1
"""The width of table that a tool takes as it drags something."""

Slots = dict[int, Object | None]
"""Where each thing is to lie in its vessel. None is wherever it fits best."""


class Lookahead:
    """A depth-first search over samples, which goes back only to a placement that is to blame."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._backtracks = trials, BACKTRACKS

    def refine(self, belief: Belief, steps: Sequence[SkillCall], slots: Slots | None = None) -> list[Trial]:
        """The best way found. A step with no sample leaves the table as it was, and one that is hindered is skipped."""
        steps = steps[:HORIZON]
        while steps and is_obstructed(belief, steps[0]):
            steps = steps[1:]
        ways: list[list[Trial]] = []
        for trial, chosen, matters in self._choices(belief, steps, slots or {}) if steps else ():
            ways.append([trial, *(self.refine(trial.after, steps[1:], chosen) if matters else [])])
            weakest = min(ways[-1], key=lambda each: each.chance)
            if weakest.chance >= SURE or not self._backtracks or not self._blames(trial, weakest, chosen != slots):
                break
            self._backtracks -= 1
        return max(ways, key=lambda way: prod(max(trial.chance, 0.01) for trial in way), default=[])

    def _choices(self, belief: Belief, steps: Sequence[SkillCall], slots: Slots) -> Iterator[tuple[Trial, Slots, bool]]:
        """Samples of the first step, each with the slots that it settles, and whether it bears on what follows."""
        step = steps[0]
        if (aside := put_aside(belief, step)) is not None:
            outlook = Outlook(spared=tuple(area for later in steps[1:] for area in areas(belief, later, aside)))
            for _ in range(ALTERNATIVES):
                trial = self._trials.of(step, belief, outlook)
                there = trial.after.things[aside]
                yield trial, slots, bool(outlook.intrusion(there, there.xy) > 0)
                outlook = Outlook(spared=(*outlook.spared, there))
        elif step.thing not in slots and (coming := packed(belief, steps)):
            vessel = vessel_of(belief, step)
            assert vessel and step.thing is not None
            for layout in [*layouts(vessel, load(belief, vessel.id), coming, ALTERNATIVES), {}]:
                chosen = slots | {thing.id: layout.get(thing.id) for thing in coming}
                yield self._trials.of(step, belief, Outlook(chosen[step.thing])), chosen, True
        else:
            slot = slots.get(step.thing) if step.definition.sets_down and step.thing is not None else None
            yield self._trials.of(step, belief, slot and Outlook(slot)), slots, True

    def _blames(self, trial: Trial, weakest: Trial, laid_out: bool) -> bool:
        """Whether another sample of the one step could help the other."""
        aside = put_aside(trial.before, trial.step)
        if aside is None:
            return laid_out and weakest.step.spot == trial.step.spot
        if weakest is trial or aside in weakest.step.things:
            return False
        return self._trials.of(weakest.step, without(weakest.before, [aside])).chance > weakest.chance + 0.1


def put_aside(belief: Belief, step: SkillCall) -> int | None:
    """The thing that the step sets down wherever there is room on the table."""
    if step.thing is None or step.definition.sets_down and step.spot == TABLE:
        return step.thing
    return step.definition.sets_aside(belief, step.thing)


def vessel_of(belief: Belief, step: SkillCall) -> Object | None:
    """The vessel that the step puts its thing into."""
    if not step.definition.sets_down or not step.spot or step.spot.anchor is None:
        return None
    anchor = belief.things[step.spot.anchor]
    inside = step.spot.relation == "inside" or step.spot.relation == "on" and not anchor.form.slides
    return anchor if anchor.hollow and inside else None


def packed(belief: Belief, steps: Sequence[SkillCall]) -> list[Object]:
    """The things that the steps put into the first one's vessel, if they will have little room there."""
    if (vessel := vessel_of(belief, steps[0])) is None:
        return []
    ids = dict.fromkeys(step.thing for step in steps if step.thing is not None and vessel_of(belief, step) is vessel)
    coming = [belief.things[i] for i in ids]
    lidded = any(thing.form.lid for thing in coming)
    return coming if not lidded and is_tight(vessel, load(belief, vessel.id), coming) else []


def areas(belief: Belief, step: SkillCall, but: int | None = None) -> list[Object]:
    """The outlines at which the hand works in the step, other than that of one thing."""
    found = [belief.things[i] for i in step.things if i != but]
    if step.job:
        return found + lanes(belief, step.job)
    if step.thing is None or not (spot := step.spot):
        return found
    thing = belief.things[step.thing]
    if spot.anchor is not None and spot.relation in BEARINGS:
        anchor = belief.things[spot.anchor]
        return [*found, _at(thing, anchor.xy + np.multiply(BEARINGS[spot.relation], max(anchor.size[:2]) / 2 + NEAR))]
    return found + ([_at(thing, np.array(spot.point))] if spot.point else [])


def lanes(belief: Belief, job: Job) -> list[Object]:
    """The strip of table that the job's stroke takes, with the tool ahead of the thing or behind it, if it has one."""
    if job.thing is None:
        return []
    thing = next_heap(belief, belief.things[job.thing], job)
    shift = final_shift(belief.with_thing(thing), job)
    if not (far := float(np.linalg.norm(shift))):
        return []
    tool = 0.0 if job.tool is None else max(belief.things[job.tool].size)
    middle = thing.xy + shift / far * (far + (tool if job.verb == "pull" else -tool)) / 2
    strip = replace(thing, form=Form(), size=(far + tool, LANE, 0.0), yaw=float(np.degrees(np.arctan2(*shift[::-1]))))
    return [_at(strip, middle)]


def _at(thing: Object, xy: np.ndarray) -> Object:
    return replace(thing, position=(float(xy[0]), float(xy[1]), thing.position[2]))
