"""The loop of Practice Makes Perfect (Kumar et al., 2024): estimate, extrapolate, situate, and try."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...agent.agent import Agent
from ...agent.result import Result
from ...errors import Unreachable
from ...planning.goal import Clause, Do, Goal
from ...planning.parts import is_narrow
from ...skills.call import to_hold, to_see
from ...skills.library import PARAMETER_SPACES, SKILLS
from ...skills.skill import DISTURBED
from ...skills.tuning.practice import Origin, Subject, Try
from ...world.belief import Belief
from ...world.relations import moving_with
from .agenda import Agenda
from .competence import competence
from .drills import drill
from .learner import Learner

MASTERED = 0.95  # ten tests out of ten
PATIENCE = 3  # drills in a row that lead to no try, after which a subject is set aside
LOOSE_GRASP = ("slipped", "blocked")
"""How a `place` fails when the thing has slid in the fingers. The pick before it then counts as a near miss."""
NEAR_MISS = -0.3


@dataclass(frozen=True)
class _Pending:
    """A try whose result has not been seen yet."""

    origin: Origin
    before: Belief
    things: list[int]


class Session:
    """`make_agent` takes options for `Agent`. `on_try` is told of each try, once it is among the learner's.

    Every step that handles a thing is a try, also one that only leads up to another.
    """

    def __init__(
        self, make_agent: Callable[..., Agent], learner: Learner, scene: str, on_try: Callable[[Try], object]
    ) -> None:
        self.learner, self.agenda, self._scene, self._on_try = learner, Agenda(learner), scene, on_try
        self.agent = make_agent(practice=learner, listener=self._listen)
        self.set_aside: dict[Subject, str] = {}
        """What the robot has found no way to try, and why."""
        self._misses = Counter[Subject]()
        self._pending: _Pending | None = None
        self._first: Belief | None = None
        """The belief at the first try of the turn."""

    @property
    def tries(self) -> int:
        """On this scene, earlier sessions included."""
        return sum(each.scene == self._scene for each in self.learner.tries)

    def attempt_task(self, turn: Callable[[Agent], Result]) -> Result:
        """Have a go at a task, as far as its first failure, and add it to the agenda."""
        result = self._turn(lambda: turn(self.agent))
        self.agenda.add_goal(Goal.model_validate(result.goal), self._first or self.agent.belief)
        return result

    def adopt_usual_tasks(self, opening: float) -> None:
        """Look into the cups, and take the tasks that the things suggest for a hand with this opening."""
        belief = self.agent.look()
        for cup in (i for i in belief.unseen if is_narrow(belief.things[i])):
            self._pursue(Do(skill=to_see(cup).skill, things=(cup,)), "look into it")
        self.agenda.add_usual(self.agent.belief, opening)

    def practise(self, tries: int) -> None:
        """Until there have been that many, or nothing is left to practise."""
        while self.tries < tries and (subject := self._choose()):
            self.learner.focus, before = subject, len(self.learner.tries)
            clause = drill(self.agent.belief, self.agenda.steps[subject], self.learner.rng)
            reply = self._pursue(clause, f"practise: {subject}").reply if clause else "What it needs is lost or spilt."
            self.learner.focus = None
            # A failure on the way, at something that will itself be practised, is no sign that there is no way.
            made = self.learner.tries[before:]
            tried = any(t.subject == subject or t.score <= 0 and t.subject in self.agenda.steps for t in made)
            self._misses[subject] = 0 if tried else self._misses[subject] + 1
            if self._misses[subject] == PATIENCE:
                self.set_aside[subject] = reply

    def _choose(self) -> Subject | None:
        """Each subject once, and then by gain. A learner that is not active chooses among the same at random."""
        learner, gains = self.learner, self.agenda.gains()
        wanting = [s for s in gains if s not in self.set_aside and competence(learner.of(s)) < MASTERED]
        if not wanting:
            return None
        if not learner.active:
            return wanting[learner.rng.integers(len(wanting))]
        return max(wanting, key=lambda s: (s not in self._misses and not learner.of(s), gains[s]))

    def _pursue(self, clause: Clause, summary: str) -> Result:
        return self._turn(lambda: self.agent.run_goal(Goal().then(clause), summary))

    def _turn(self, run: Callable[[], Result]) -> Result:
        self._pending = self._first = None
        result = run()
        if result.status == "stopped":
            raise KeyboardInterrupt
        if result.status == "error":
            raise Unreachable(result.reply)
        self._settle(-1.0)
        return result

    def _listen(self, event: dict[str, Any]) -> None:
        """A try begins when the agent chooses a step, and is scored once a look shows how it went."""
        belief, attempt = self.agent.belief, self.agent.attempt
        if event["event"] == "choice" and attempt and attempt.origin:
            self._settle(-1.0)
            self._pending, self._first = _Pending(attempt.origin, belief, event["objects"]), self._first or belief
        elif event["event"] == "step" and (pending := self._pending):
            skill, result = SKILLS.get(pending.origin.unscored.subject.skill), self.agent.step_result
            if skill and skill.sets_down and result.code in LOOSE_GRASP:
                self._blame_grasp(pending)
            if (score := _score(pending, belief, result.ok)) is not None:
                self._settle(score)
                if score <= 0:
                    self.agent.wind_up()

    def _settle(self, score: float) -> None:
        """Keep the pending try, if there is one. One that the agent leaves without seeing it work has failed."""
        if self._pending:
            made = self._pending.origin.unscored.model_copy(update={"score": score, "scene": self._scene})
            self._pending = None
            self.learner.tries.append(made)
            self._on_try(made)

    def _blame_grasp(self, placing: _Pending) -> None:
        tries, pick = (
            self.learner.tries,
            self.learner.subject(to_hold(placing.things[0]).skill, placing.before, placing.things),
        )
        if tries and tries[-1].subject == pick and tries[-1].score > 0:
            tries[-1] = tries[-1].model_copy(update={"score": NEAR_MISS})


def _score(pending: _Pending, after: Belief, went_well: bool) -> float | None:
    """By the robot's own senses. None if that takes another look."""
    before, arguments = pending.before, pending.origin.arguments
    own = {i for thing in pending.things for i in moving_with(before, thing)}
    at_rest = (t for t in before.things.values() if not (t.form.loose or t.form.rolls and t.form.round or t.lost))
    others = [t for t in at_rest if t.id not in own]
    if any(np.linalg.norm(after.things[t.id].xy - t.xy) > DISTURBED for t in others):
        return -1.0
    if space := PARAMETER_SPACES.get(pending.origin.unscored.subject.skill):
        score = space.score(before, after, *arguments)
        return score if went_well or score is not None else -1.0
    return 1.0 if went_well else -1.0
