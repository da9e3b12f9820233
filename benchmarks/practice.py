"""How many tries practice takes to reach 90% on scenes that the shipped skills fail on, against random practice.

python benchmarks/practice.py [--seeds 5] [--keep DIR]

It takes about ten minutes on one core. `--keep` is a folder for finished runs, which are not made again.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from figures import publish

from sayso.agent.agent import Agent
from sayso.evals.episode import run_episode
from sayso.evals.reference import Reference
from sayso.evals.task_files import load_tasks
from sayso.learning.practice.agenda import Agenda
from sayso.learning.practice.drills import somewhere
from sayso.learning.practice.folder import save_curve, save_tries
from sayso.learning.practice.learner import Learner
from sayso.learning.practice.session import Session
from sayso.motion.infeasible import Infeasible
from sayso.perception.camera import CameraPerception
from sayso.runtime.settings import Settings
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.skills.pick import PICK
from sayso.skills.place import PLACE
from sayso.skills.push import PUSH, TOPPLED
from sayso.skills.result import SkillFailed
from sayso.skills.skill import DISTURBED
from sayso.skills.tuning.practice import Practice
from sayso.world.belief import Belief
from sayso.world.spot import Spot

SCENES = ("slippery", "bulky")
PRACTISED, HELD_OUT = 1_000_300, 2_000_300  # the first seed of each
LAYOUTS, EVERY, MOST = 5, 3, 60
GOAL = 0.9
TASKS, EPISODES = Path(__file__).parents[1] / "examples" / "practice.yaml", 3


@dataclass(frozen=True, eq=False)
class Case:
    """One task of the scene, on a layout that is never practised on."""

    simulation: Simulation
    belief: Belief
    skill: str
    thing: int
    spot: Spot
    pushes: dict[str, bool] = field(default_factory=dict)
    """How each push that has been made here went. The same one is not made again."""

    def works(self, practice: Practice | None) -> bool:
        """At the first attempt, by simulator truth."""
        arm = Arm(self.simulation)
        arm.practice = practice
        if self.skill == "place":
            return self._judged(lambda: self._move(arm))
        if isinstance(attempt := PUSH.best(arm, self.belief, self.thing, self.spot), Infeasible):
            return False
        if (key := repr(attempt.parameters)) not in self.pushes:
            self.pushes[key] = self._judged(lambda: PUSH.run(arm, self.belief, attempt, self.thing, self.spot))
        return self.pushes[key]

    def _move(self, arm: Arm) -> None:
        belief = self.belief
        for skill, arguments in ((PICK, (self.thing,)), (PLACE, (self.thing, self.spot))):
            if isinstance(attempt := skill.best(arm, belief, *arguments), Infeasible):
                return
            belief = skill.run(arm, belief, attempt, *arguments)

    def _judged(self, act: Callable[[], object]) -> bool:
        before = self.simulation.truth()
        with self.simulation.rewinding():
            with suppress(SkillFailed):
                act()
            after = self.simulation.truth()
        xy = self.belief.things[self.thing].xy
        own = min(before, key=lambda name: np.linalg.norm(xy - before[name]["position"][:2]))
        moves = [np.subtract(after[name]["position"], before[name]["position"]) for name in before if name != own]
        arrived = np.linalg.norm(np.subtract(after[own]["position"][:2], self.spot.point)) <= self.spot.tolerance
        upright = abs(after[own]["position"][2] - before[own]["position"][2]) < TOPPLED / 2
        return bool(arrived and upright and np.linalg.norm(moves, axis=1).max() <= DISTURBED)


def cases(scene: str, stack: ExitStack) -> Iterator[Case]:
    for seed in range(HELD_OUT, HELD_OUT + LAYOUTS):
        simulation, rng = stack.enter_context(Simulation(scene, seed)), np.random.default_rng(seed)
        belief, agenda = CameraPerception(simulation).look(Belief()), Agenda(Practice())
        agenda.add_usual(belief, simulation.description.gripper.opening)
        for step in (step for step in agenda.steps.values() if step.skill != "pick"):
            spot = somewhere(belief, belief.things[step.thing], rng, sliding=step.skill == "push")
            yield Case(simulation, belief, step.skill, step.thing, spot)


class Exam:
    """Whether a learner passes enough cases. It stops once that is settled, and repeats no case in vain."""

    def __init__(self, held_out: list[Case], learner: Learner) -> None:
        self._cases, self._learner = held_out, learner
        self._results: dict[Case, tuple[int, bool]] = {}
        """With how many tries on its thing each was got."""

    def passed(self) -> bool:
        practice, failures = Practice(self._learner.tries), 0
        counts = Counter(each.subject for each in practice.tries)
        things = {case: case.belief.things[case.thing] for case in self._cases}
        tries = {case: sum(n for s, n in counts.items() if s.is_about(thing)) for case, thing in things.items()}
        last = {case: self._results.get(case, (-1, False)) for case in self._cases}
        for case in sorted(self._cases, key=lambda case: (last[case][0] != tries[case], last[case][1])):
            if last[case][0] != tries[case]:
                self._results[case] = tries[case], case.works(practice)
            failures += not self._results[case][1]
            if failures > round((1 - GOAL) * len(self._cases), 6):
                return False
        return True


def practise(scene: str, seed: int, active: bool, held_out: list[Case], folder: Path) -> int | None:
    """The tries after which it first reaches the goal. None if it does not."""
    if (kept := folder / "reached.json").exists():
        return json.loads(kept.read_text())
    with Simulation(scene, seed) as robot:
        learner = Learner((), seed, active)
        session = Session(partial(Agent, robot, model=Reference(), seed=seed), learner, scene, lambda made: None)
        session.adopt_usual_tasks(robot.description.gripper.opening)
        exam, reached, before = Exam(held_out, learner), None, -1
        while reached is None and before < session.tries < MOST:
            before = session.tries
            session.practise(before + EVERY)
            reached = session.tries if exam.passed() else None
    folder.mkdir(parents=True, exist_ok=True)
    save_tries(folder, robot.description.name, learner.tries)
    save_curve(folder, learner.tries)
    kept.write_text(json.dumps(reached))
    print(scene, seed, "chosen" if active else "random", reached, session.set_aside or "", flush=True)
    return reached


def tries_needed(folder: Path, seeds: int) -> None:
    rows = []
    for scene in SCENES:
        with ExitStack() as stack:
            held_out, needed = list(cases(scene, stack)), {"chosen": [], "random": []}
            shipped = sum(case.works(None) for case in held_out)
            print(scene, "as shipped:", shipped, "of", len(held_out), flush=True)
            for seed in range(PRACTISED, PRACTISED + seeds):
                for name, counts in needed.items():
                    counts.append(practise(scene, seed, name == "chosen", held_out, folder / f"{scene}-{seed}-{name}"))
        row = {"Scene": scene, "Shipped skills": f"{shipped} of {len(held_out)}"}
        row |= {f"Tries, {name}": ", ".join(str(n or "never") for n in counts) for name, counts in needed.items()}
        chosen, random = (np.mean([n or MOST for n in counts]) for counts in needed.values())
        rows.append(row | {"Means": f"{chosen:.0f} and {random:.0f}", "Ratio": chosen / random})
    method = f"""The tries until {GOAL:.0%} of the held-out tries succeed, for each of {seeds} seeds; the aim
        is a ratio of at most 0.5. Practice uses the cameras, judges itself by them, and has no resets. Every step
        counts, also one that leads up to another. Random practice is the same learner with the same tests, choosing
        uniformly among the same subjects and settings. The held-out tries are each of the scene's default tasks on
        {LAYOUTS} other layouts, seen through the cameras, at the first attempt, judged by simulator truth, after about
        every {EVERY} tries. A run that has not got there in {MOST} tries counts as {MOST}."""
    publish("practice", "Practice on things that the shipped skills fail with", method, rows)


def with_the_agent(folder: Path) -> None:
    rows = []
    for scene in SCENES:
        for learned in (None, folder / f"{scene}-{PRACTISED}-chosen"):
            settings, makers = Settings(practice=learned), load_tasks(TASKS, [scene]).tasks.values()
            seeds = range(HELD_OUT + LAYOUTS, HELD_OUT + LAYOUTS + EPISODES)
            records = [run_episode(make(seed), seed, settings, {}) for make in makers for seed in seeds]
            done = sum(bool(record["success"]) for record in records)
            steps = np.mean([len(record["turns"][0]["steps"]) for record in records])
            row = {"Scene": scene, "`--practice`": "with" if learned else "without"}
            rows.append(row | {"Done": f"{done} of {len(records)}", "Mean steps": steps})
    method = """The whole agent, with the embedded models and the cameras, on `examples/practice.yaml` in further
        layouts. It may try again after a failure. The practice is that of the first seed, stopped on reaching 90%."""
    publish("practice-agent", "The agent after practice", method, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        tries_needed(arguments.keep or Path(scratch), arguments.seeds)
        with_the_agent(arguments.keep or Path(scratch))


if __name__ == "__main__":
    main()
