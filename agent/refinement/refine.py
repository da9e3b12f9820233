"""Refinement's part in the loop. It samples beyond the next step only when something calls for that."""

from collections.abc import Sequence
from contextlib import suppress

from ...motion.placing.candidates import Outlook
from ...skills.call import SkillCall, to_hold
from ...tools.progress.ahead import upcoming
from ...world.spot import TABLE
from ..context import Context
from ..state import Option, State
from .domain import Obstruction, Obstructions, is_obstructed, means, plain
from .lookahead import Lookahead, packed, put_aside, vessel_of
from .obstructions import FAIR, Diagnosis
from .trials import SearchLimit, Trials

TALLER = 0.015
"""In a tight vessel, a thing that is this much taller than another goes in after it, so that the hand has room."""


class Refinement:
    """For one look at the table. The samples that it settles on are those that are weighed and run."""

    def __init__(self, context: Context, state: State) -> None:
        self._context, self._state, self._trials = context, state, Trials(context, state)
        self._diagnosis = Diagnosis(context, state, self._trials)

    def obstructions(self, options: Sequence[Option]) -> Obstructions:
        """What the goal's steps must wait for. Nothing is examined while one of the options will do as it is."""
        with suppress(SearchLimit):
            self._pack()
        belief, found = self._state.belief, self._diagnosis.found
        if not self.has_fair(options):
            examined: set[SkillCall] = set()
            while fresh := [step for step in means(belief, self._state.goal_steps, found) if step not in examined]:
                examined.update(fresh)
                for step in (step for step in fresh if step.spot != TABLE or step in self._state.goal_steps):
                    self._diagnosis.examine(step)
        return found

    def has_fair(self, options: Sequence[Option]) -> bool:
        """Whether one of them need not wait, and stands a fair chance."""
        diagnosis = self._diagnosis
        ways = [(option.step, *place) for option in options if option.step for place in _each(option.destinations)]
        ready = (way for way in ways if not any(plain(s) in diagnosis.found or diagnosis.is_worn_out(s) for s in way))
        return any(diagnosis.is_fair(*way) for way in ready)

    def blockers(self, planned: Sequence[SkillCall]) -> set[int]:
        """The things that the plan moves only because they are in the way."""
        found = self._diagnosis.found
        things = {i for step in map(plain, planned) if step in found for i in found[step].blockers}
        things.update(step.things[0] for step in planned if step.definition.slides and step.clearing)
        return things and things - {i for step in self._upcoming() for i in step.things}

    def look_ahead(self, options: Sequence[Option], planned: Sequence[SkillCall]) -> None:
        """Whatever is about to be put aside goes where it spares the plan, and the rest of the goal."""
        belief = self._state.belief
        for step in (option.step for option in options if option.step and not option.barred):
            if (thing := put_aside(belief, step)) is not None:
                own = (plain(step), to_hold(thing))
                later = [each for each in _moves([*planned, *self._upcoming()]) if each not in own]
                with suppress(SearchLimit):
                    for trial in Lookahead(self._trials).refine(belief, [step, *later])[:1] if later else ():
                        self._trials.adopt(trial)

    def _pack(self) -> None:
        """Lay out the first vessel that is short of room for all that is to go into it, low things first."""
        belief, state = self._state.belief, self._state
        goal_steps = [
            goal_step
            for goal_step in state.goal_steps
            if vessel_of(belief, goal_step) and not is_obstructed(belief, goal_step)
        ]
        if not goal_steps:
            return
        goal_steps.sort(key=self._height)
        vessel = vessel_of(belief, goal_steps[0])
        goal_steps = [goal_step for goal_step in goal_steps if vessel_of(belief, goal_step) is vessel]
        later = [each for each in self._upcoming() if vessel_of(belief, each) is vessel]
        steps = [goal_steps[0], *(each for each in later if each.thing != goal_steps[0].thing)]
        if not (coming := packed(belief, steps)):
            return
        way = Lookahead(self._trials).refine(belief, steps)
        self._trials.adopt(way[0])
        if min(trial.chance for trial in way) < FAIR and self._diagnosis.make_room(belief, goal_steps, coming):
            return
        able = [each for each in goal_steps if not any(map(self._diagnosis.is_worn_out, (each, to_hold(each.thing))))]
        for goal_step in goal_steps[1:] if state.each and way[0].chance >= FAIR else ():
            if lower := tuple(each for each in able if self._height(each) < self._height(goal_step) - TALLER):
                self._diagnosis.found[plain(goal_step)] = Obstruction("lower things go in first", first=lower)
            elif own := next((trial for trial in way if trial.step == goal_step and not trial.failure), None):
                self._trials.adopt(self._trials.of(goal_step, belief, Outlook(own.after.things[own.step.things[0]])))

    def _upcoming(self) -> list[SkillCall]:
        state = self._state
        return [] if state.feedback else upcoming(state.goal, self._state.belief, state.progress)

    def _height(self, step: SkillCall) -> float:
        return self._state.belief.things[step.things[0]].size[2]


def _each(destinations: Sequence[SkillCall]) -> list[tuple[SkillCall, ...]]:
    return [(place,) for place in destinations] or [()]


def _moves(steps: Sequence[SkillCall]) -> list[SkillCall]:
    """Each once, and without the picks that a place includes."""
    placed = {step.thing for step in steps if step.definition.sets_down}
    return [step for step in dict.fromkeys(map(plain, steps)) if not step.definition.grasps or step.thing not in placed]
