"""Why a step cannot be refined, and what would put that right. Both are found by trying it on a changed table."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ...motion.free_space.outlines import within
from ...motion.infeasible import Infeasible
from ...motion.placing.candidates import ELBOW_ROOM, LOW
from ...motion.placing.packing import layouts
from ...perception.recognition.words import matches
from ...planning.job import Job
from ...planning.parts import WITHIN_REACH
from ...skills.call import SkillCall, can_slide, to_do, to_hold, to_slide
from ...skills.skill import SIGHT
from ...tools.landing import landing
from ...tools.progress.ahead import arranged
from ...tools.wording import named
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import beneath, gap, load, moving_with, support, turned
from ...world.spot import TABLE, Spot, rounded
from ...world.truth import Truth
from ..context import Context
from ..sampling import sample
from ..state import State
from .domain import Obstruction, aside, is_obstructed, plain
from .lookahead import areas, lanes, vessel_of
from .trials import SURE, SearchLimit, Trial, Trials, without

FAIR = 0.6
"""A step with less chance than this is examined. Once there is reason to be wary, so is any that is not sure."""
GAIN = 0.2
"""How much more chance a change to the table must give a step, to be worth making."""
RASH = 0.2
"""A step with less chance than this is not tried among things that are in its way and cannot be moved."""
BUMPS = 2
"""When a step has met something this often, what stands closest is in its way, whatever the samplers say."""
SLIDES = (0.05, 0.1, 0.16)
"""How far a thing may be slid, in metres."""
MOST_SLIDES = 6
"""In one turn."""

Remedy = tuple[Obstruction, Belief]
"""What has to happen first, and the table once it has."""


class Diagnosis:
    """`found` has an obstruction for each step that is poor as it stands and can be helped."""

    def __init__(self, context: Context, state: State, trials: Trials) -> None:
        self.found: dict[SkillCall, Obstruction] = {}
        self._context, self._state, self._trials, self._arm = context, state, trials, context.arm
        belief, left = state.belief, state.goal.untouchable
        self._left = {j for i in left for j in (*moving_with(belief, i), *(base.id for base in beneath(belief, i)))}
        wanted = {goal_step.thing for goal_step in (*state.goal_steps, *state.fallbacks)}
        self._settled = arranged(state.goal, belief, state.progress) - wanted
        self._fixed = {i for i, thing in belief.things.items() if thing.form.fixed or thing.form.loose}
        self._kept = self._left | self._settled | self._fixed
        self._suspected: list[int] = []

    def is_fair(self, *steps: SkillCall) -> bool:
        """Whether they stand a fair chance together, as the samplers have them now."""
        attempts = [sample(self._context, self._state, step) for step in steps]
        chance = np.prod([0.0 if isinstance(attempt, Infeasible) else attempt.chance for attempt in attempts])
        return bool(chance >= max(map(self._bar, steps)))

    def is_worn_out(self, step: SkillCall) -> bool:
        return len(self._state.outcomes(step)) >= self._context.method.tries

    def examine(self, step: SkillCall) -> None:
        """If nothing can help it, its sample becomes the reason, with the things that are in the way."""
        belief = self._state.belief
        parts = [to_hold(step.thing), step] if _is_move(belief, step) else [step]
        if step.thing in self._left or is_obstructed(belief, step) or self.is_fair(*parts):
            return
        try:
            self._clear(belief, step, self._kept)
            for part in [part for part in parts if plain(part) not in self.found and not self.is_fair(part)][:1]:
                self._explain(part)
        except SearchLimit as limit:
            cause = f". {self._in_the_way(self._suspected).capitalize()}" if self._suspected else ""
            if not self.is_fair(*parts):
                self._state.samples[step] = self._state.samples[parts[0]] = Infeasible(f"{limit}{cause}")

    def make_room(self, belief: Belief, steps: Sequence[SkillCall], coming: Sequence[Object]) -> bool:
        """Whether the things would all fit in the steps' vessel if something in it gave way, or lay elsewhere in it."""
        vessel = vessel_of(belief, steps[0])
        assert vessel
        contents = load(belief, vessel.id)
        loose = [thing for thing in contents if thing.id not in self._left | self._fixed]
        loose.sort(key=lambda thing: thing.id in self._settled)
        if not loose or layouts(vessel, contents, coming, 1):
            return False
        for out in [*([thing] for thing in loose), *([loose] if len(loose) > 1 else [])]:
            back = [thing for thing in out if thing.id in self._settled]
            rest, blockers = [thing for thing in contents if thing not in out], tuple(thing.id for thing in out)
            if layouts(vessel, rest, [*coming, *back], 1) and not self._stuck(belief, blockers, self._kept):
                obstruction = Obstruction(f"{named(belief, blockers)} must make room", blockers)
                self.found |= {plain(step): obstruction for step in steps}
                return True
        return False

    def _clear(self, belief: Belief, step: SkillCall, kept: set[int]) -> Belief | None:
        """The table on which the step can be taken, without moving what is to be `kept`. None if there is none."""
        if known := self.found.get(plain(step)):
            return _applied(self._trials, belief, known)
        if is_obstructed(belief, step):
            return belief
        kept, picking = kept | _own(belief, step), None
        if _is_move(belief, step):
            if (freed := self._clear(belief, to_hold(step.thing), kept)) is None:
                return self._note(step, self._pushed_there(belief, step))
            belief, picking = freed, self.found.get(to_hold(step.thing))
        trial = self._trials.of(step, belief)
        self._trials.adopt(trial)
        if trial.chance < self._bar(step) and step.definition.reveals != SIGHT and step.spot != TABLE:
            remedies = [self._made_way] if step.job else [self._regrasped, self._hooked, self._unblocked, self._slid]
            if remedy := next(filter(None, (each(trial, kept) for each in remedies)), None):
                return self._note(step, remedy)
        if trial.failure or trial.chance < RASH and not step.job:
            return None
        return self._note(step, (Obstruction(picking.reason), belief)) if picking else belief

    def _regrasped(self, trial: Trial, kept: set[int]) -> Remedy | None:
        """No grasp that can be had where it is, or the one that it is held by, suits the place."""
        if not trial.step.definition.sets_down:
            return None
        rest = self._trials.of(aside(trial.step.thing), trial.before)
        if rest.chance < FAIR or not self._helps(trial, rest.after):
            return None
        return Obstruction("it needs another grasp", first=(rest.step,)), rest.after

    def _hooked(self, trial: Trial, kept: set[int]) -> Remedy | None:
        belief = trial.before
        far = [i for i in trial.step.things if i != belief.held and self._is_far(belief, i)]
        tools = (t for t in belief.things.values() if far and not t.lost and t.id not in (*self._left, *far))
        for hook in (tool.id for tool in tools if matches("hook", tool) is Truth.TRUE):
            pull = to_do(Job(verb="pull", thing=far[0], tool=hook), clearing=True)
            if self._clear(belief, pull, kept) is not None:
                obstruction = Obstruction(f"{named(belief, far[:1])} is out of reach", first=(pull,))
                return obstruction, _applied(self._trials, belief, obstruction)
        return None

    def _unblocked(self, trial: Trial, kept: set[int]) -> Remedy | None:
        """The fewest things that can be taken away. One that cannot be gripped may be slid."""
        belief = trial.before
        while blockers := self._blockers(trial, kept) or self._met(trial, kept):
            stuck = self._stuck(belief, blockers, kept)
            taken = tuple(i for i in blockers if i not in stuck)
            obstruction, cleared = Obstruction(self._in_the_way(blockers), taken), without(belief, taken)
            if not stuck:
                return obstruction, cleared
            if len(stuck) == 1 and (push := self._slide(trial, cleared, stuck[0])):
                self.found[plain(push.step)] = obstruction
                return replace(obstruction, first=(push.step,)), push.after
            kept = kept | set(stuck)
        return None

    def _slid(self, trial: Trial, kept: set[int]) -> Remedy | None:
        """Out from among things that cannot be moved, to where the fingers get at it."""
        belief, step = trial.before, trial.step
        if not step.definition.grasps or step.thing is None:
            return None
        alone = without(belief, [i for i in self._near(trial) if i not in moving_with(belief, step.thing)])
        push = self._helps(trial, alone) and self._slide(trial, belief, step.thing)
        return (Obstruction("it cannot be gripped where it lies", first=(push.step,)), push.after) if push else None

    def _pushed_there(self, belief: Belief, step: SkillCall) -> Remedy | None:
        """What is too wide or too flat to grip may still be slid to a place on the table."""
        assert step.thing is not None and step.spot
        if step.spot.relation in ("inside", "on", "table") or support(belief, step.thing) or not self._may_slide():
            return None
        point = rounded(landing(belief, belief.things[step.thing], step.spot)[0])
        push = to_slide(step.thing, Spot(relation="at", point=point, tolerance=0.03))
        if is_obstructed(belief, push) or self._trials.of(push, belief).chance < FAIR:
            return None
        return Obstruction("it cannot be gripped", instead=push), belief

    def _made_way(self, trial: Trial, kept: set[int]) -> Remedy | None:
        """A job that has a motion keeps it. Otherwise its tool is freed, and the strip that its stroke takes."""
        belief, job = trial.before, trial.step.job
        assert job
        if not trial.failure or kept.intersection(trial.failure.blockers):
            return None
        strips = lanes(belief, job)
        blockers = [i for i in self._standing(belief, kept) if any(gap(belief.things[i], s) < 0 for s in strips)]
        if job.grasped is not None:
            grasp = self._trials.of(to_hold(job.grasped), belief)
            blockers += (
                self._blockers(grasp, kept | set(moving_with(belief, job.grasped))) if grasp.chance < FAIR else []
            )
        blockers = list(dict.fromkeys([*blockers, *trial.failure.blockers]))
        if not blockers or self._stuck(belief, blockers, kept):
            return None
        return Obstruction(self._in_the_way(blockers), tuple(blockers)), without(belief, blockers)

    def _blockers(self, trial: Trial, kept: Collection[int]) -> list[int]:
        """Things without which the step would do, none of them needlessly. The furthest are the first to be spared."""
        belief, step = trial.before, trial.step
        gone, best = [i for i in self._near(trial) if i not in kept], trial
        while gone:
            best = self._trials.of(step, without(belief, gone))
            if not (more := [i for i in (best.failure.blockers if best.failure else ()) if i not in [*kept, *gone]]):
                break
            gone += more
        if best.chance < max(trial.chance + GAIN, FAIR):
            return []
        self._suspected = self._suspected or gone
        enough = max(trial.chance + GAIN, FAIR, min(best.chance - 0.05, SURE))
        for spared in list(gone):
            rest = [i for i in gone if i != spared]
            if rest and self._trials.of(step, without(belief, rest)).chance >= enough:
                gone = rest
        return gone

    def _met(self, trial: Trial, kept: Collection[int]) -> list[int]:
        step, belief = trial.step, trial.before
        if step.thing is None or self._bumps(step) < BUMPS:
            return []
        thing = trial.after.things[step.thing]
        gaps = {i: gap(belief.things[i], thing) for i in self._standing(belief, kept)}
        return sorted((i for i in gaps if gaps[i] < ELBOW_ROOM[0]), key=lambda i: gaps[i])[:1]

    def _stuck(self, belief: Belief, blockers: Sequence[int], kept: set[int]) -> list[int]:
        """Those that cannot be taken up, even after more has been cleared, or that have been tried often enough."""
        free = belief if belief.held is None else without(belief, [belief.held])
        moves = [(aside(i), to_hold(i)) for i in blockers]
        stuck = [any(map(self.is_worn_out, move)) or self._clear(free, move[1], kept) is None for move in moves]
        return list(compress(blockers, stuck))

    def _slide(self, trial: Trial, belief: Belief, thing_id: int) -> Trial | None:
        """The shortest push of the thing that helps the step."""
        for push in self._pushes(belief, thing_id) if self._may_slide() else ():
            if (pushed := self._trials.of(push, belief)).chance >= FAIR and self._helps(trial, pushed.after):
                return pushed
        return None

    def _pushes(self, belief: Belief, thing_id: int) -> Iterator[SkillCall]:
        thing = belief.things[thing_id]
        for far in SLIDES if thing.size[2] < LOW and belief.held is None else ():
            for xy in (thing.xy + turned(np.array([far, 0]), thing.yaw + turn) for turn in range(0, 360, 90)):
                if within(xy):
                    spot = Spot(relation="at", point=rounded(xy), tolerance=0.03)
                    yield to_slide(thing_id, spot, clearing=True)

    def _explain(self, step: SkillCall) -> None:
        """A poor step is still tried, unless it would be rash or might disturb what is to be left alone."""
        belief, trial = self._state.belief, self._trials.of(step, self._state.belief)
        blockers = [] if step.job or step.definition.reveals == SIGHT else self._blockers(trial, _own(belief, step))
        left = [i for i in blockers if i in self._left]
        if blockers and not (trial.failure and trial.failure.blockers) and trial.chance < (FAIR if left else RASH):
            which = named(belief, left) if left != blockers else "it" if len(left) == 1 else "them"
            why = f"I am to leave {which} alone" if left else "I cannot clear the way"
            reason = f"{trial.doubt}. {self._in_the_way(blockers).capitalize()}, and {why}"
            self._state.samples[step] = Infeasible(reason, tuple(blockers))

    def _near(self, trial: Trial) -> list[int]:
        """What the hand or its load could meet in the step, the furthest first."""
        belief, places = trial.before, areas(trial.before, trial.step, trial.before.held)
        gaps = {i: min((gap(belief.things[i], each) for each in places), default=1) for i in self._standing(belief, ())}
        named_by_sampler = trial.failure.blockers if trial.failure else ()
        return sorted((i for i in gaps if gaps[i] < ELBOW_ROOM[1] or i in named_by_sampler), key=lambda i: -gaps[i])

    def _standing(self, belief: Belief, but: Collection[int]) -> list[int]:
        return [i for i, thing in belief.things.items() if not thing.lost and i != belief.held and i not in but]

    def _note(self, step: SkillCall, remedy: Remedy | None) -> Belief | None:
        if remedy is None:
            return None
        self.found[plain(step)], after = remedy
        return after

    def _helps(self, trial: Trial, belief: Belief) -> bool:
        return self._trials.of(trial.step, belief).chance >= max(trial.chance + GAIN, FAIR)

    def _is_far(self, belief: Belief, thing_id: int) -> bool:
        thing = belief.things[thing_id]
        beyond = self._arm.reach(thing.xy) > self._arm.description.reach - 0.03 and not within(thing.xy, WITHIN_REACH)
        return bool(beyond) and thing_id not in self._left | self._fixed and not support(belief, thing_id)

    def _may_slide(self) -> bool:
        return can_slide() and sum(step.call.definition.slides for step in self._state.history) < MOST_SLIDES

    def _bar(self, step: SkillCall) -> float:
        """The chance under which the step is examined. One that keeps meeting something always is."""
        wary = self._state.outcomes(step) or self._state.cleared or self._left
        return np.inf if self._bumps(step) >= BUMPS else SURE if wary else FAIR

    def _bumps(self, step: SkillCall) -> int:
        return sum(result.code in ("collided", "blocked") for result in self._state.outcomes(step))

    def _in_the_way(self, blockers: Sequence[int]) -> str:
        return f"{named(self._state.belief, blockers)} {'is' if len(blockers) == 1 else 'are'} in the way"


def _own(belief: Belief, step: SkillCall) -> set[int]:
    """The step's things, what they stand on, and what moves with its own."""
    bases = {base.id for i in step.things for base in beneath(belief, i)}
    return {*step.things, *bases, *(() if step.thing is None else moving_with(belief, step.thing))}


def _is_move(belief: Belief, step: SkillCall) -> bool:
    return step.definition.sets_down and step.thing != belief.held


def _applied(trials: Trials, belief: Belief, obstruction: Obstruction) -> Belief:
    belief = without(belief, obstruction.blockers)
    for step in obstruction.first:
        belief = trials.of(step, belief).after
    return belief
