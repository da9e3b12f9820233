"""The robot's tasks, as the steps that they take, and how much practice at each step would help them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ...agent.refinement.domain import means
from ...planning.goal import Do, Goal, Use
from ...planning.job import Job
from ...planning.parts import is_narrow
from ...skills.call import SkillCall, can_slide, to_do, to_set_down, to_slide
from ...skills.keypoints.aim import imagine_job
from ...skills.tuning.practice import Practice, Subject
from ...tools.imagine import MAX_STEPS, imagine
from ...tools.progress.assess import advance, assess
from ...world.belief import Belief
from ...world.relations import above
from ...world.spot import TABLE, Spot
from .competence import competence, extrapolated

Way = frozenset[Subject]
Task = tuple[frozenset[Way], ...]
"""Its stages. Any one of a stage's ways will do, and a way needs a success at each of its subjects."""


@dataclass
class Agenda:
    practice: Practice
    tasks: list[Task] = field(default_factory=list)
    steps: dict[Subject, SkillCall] = field(default_factory=dict)
    """For each subject, a step of some task that is an example of it."""

    def add_goal(self, goal: Goal, belief: Belief) -> None:
        """Add the task of meeting the goal from this belief, unless it handles no thing."""
        self._add(list(_stages(goal, belief)))

    def add_usual(self, belief: Belief, opening: float) -> None:
        """For a bare scene: each thing moved, if it fits a hand with this opening, and pushed; each cup poured."""
        things = [t for t in belief.things.values() if not (t.form.fixed or t.form.loose or t.lost)]
        for thing in things:
            goal_steps = []
            if thing.hollow or thing.form.lid or thing.form.slender or min(thing.size[:2]) < opening:
                goal_steps.append(to_set_down(thing.id, TABLE))
            if can_slide() and thing.portable and not (thing.form.rolls or thing.form.slender):
                goal_steps.append(to_slide(thing.id, TABLE))
            vessels = [other for other in things if other.hollow and other is not thing]
            if is_narrow(thing) and vessels and (contents := tuple(t.id for t in above(belief, thing.id))):
                target = min(vessels, key=lambda other: (not is_narrow(other), math.dist(other.xy, thing.xy)))
                spot = Spot(relation="inside", anchor=target.id)
                goal_steps.append(to_do(Job(verb="pour", thing=thing.id, spot=spot, contents=contents)))
            for goal_step in goal_steps:
                self._add([(belief, [goal_step])])

    def value(self, chance: Callable[[Subject], float]) -> float:
        """The mean chance that a task goes without a failure, each planned afresh to cost the least in -log chance."""
        costs = [sum(min(sum(-math.log(chance(s)) for s in way) for way in stage) for stage in t) for t in self.tasks]
        return sum(math.exp(-cost) for cost in costs) / len(costs)

    def gains(self) -> dict[Subject, float]:
        """The expected rise in `value` from a little more practice at each subject."""
        practice = self.practice
        now = {subject: competence(practice.of(subject)) for subject in self.steps}
        value = self.value(now.__getitem__)
        later = {subject: extrapolated(practice.of(subject)) for subject in self.steps}
        return {s: self.value(lambda t, s=s: later[t] if t == s else now[t]) - value for s in self.steps}

    def _add(self, stages: Sequence[tuple[Belief, Sequence[SkillCall]]]) -> None:
        ways = [frozenset(self._way(belief, goal_step) for goal_step in goal_steps) for belief, goal_steps in stages]
        if task := tuple(stage for stage in ways if any(stage)):
            self.tasks.append(task)

    def _way(self, belief: Belief, goal_step: SkillCall) -> Way:
        """The step, and those that bring about its preconditions."""
        steps = [step for step in means(belief, [goal_step], {}) if not step.definition.sets_down or step == goal_step]
        subjects = [self.practice.subject(step.skill, belief, step.arguments) for step in steps]
        for subject, step in zip(subjects, steps, strict=True):
            if subject:
                self.steps.setdefault(subject, step)
        return frozenset(filter(None, subjects))


def _stages(goal: Goal, belief: Belief) -> Iterator[tuple[Belief, Sequence[SkillCall]]]:
    """The steps open to the robot at each point, as the goal is met in the imagination."""
    assessment = assess(goal, belief)
    for _ in range(MAX_STEPS):
        if not (goal_steps := assessment.steps):
            return
        first = goal_steps[0]
        yield belief, [goal_step for goal_step in goal_steps if not assessment.each or goal_step.thing == first.thing]
        clause = next(iter(goal.clauses[assessment.progress.met :]), None)
        if isinstance(clause, Do | Use):
            belief = imagine_job(belief, clause.job) if isinstance(clause, Use) else belief
            assessment = assess(goal, belief, advance(assessment.progress, ()))
        else:
            belief = imagine(belief, first)
            assessment = assess(goal, belief, assessment.progress, first.skill)
