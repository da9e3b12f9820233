"""`sayso practice`."""

import shlex
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...agent.agent import Agent
from ...agent.request import checked
from ...agent.result import Result
from ...errors import BadInput
from ...evals.reference import Reference
from ...evals.task_files import load_tasks
from ...evals.tasks import Turn
from ...learning.practice.competence import competence
from ...learning.practice.folder import CURVE, open_folder, save_curve, save_tries
from ...learning.practice.learner import Learner
from ...learning.practice.session import Session
from ...robot.loading import load_description
from ...runtime.robots import open_robot
from ...runtime.settings import REFERENCE
from ...sim.scene import load_scene
from ...skills.tuning.practice import Try
from ..arguments.common import settings
from ..display import say
from .robots import confirmation


def practice(arguments: Namespace) -> int:
    folder = arguments.out or arguments.practice or Path("practice")
    if arguments.practice not in (None, folder):
        raise BadInput("Practice goes on in the folder that it reads: give only --out. Copy the folder to branch off.")
    chosen, turns = settings(Namespace(**vars(arguments) | {"practice": None})), _turns(arguments)
    if chosen.agent != "full" or chosen.without:
        raise BadInput("Practice takes the full agent: leave out --agent and --without. Any agent can use the result.")
    if chosen.model == REFERENCE and not all(turn.reference for turn in turns):
        raise BadInput(f"--model {REFERENCE} needs --tasks that all have reference programs.")
    chosen = chosen if turns else replace(chosen, model=REFERENCE)  # no instruction has to be understood
    scene, description = load_scene(arguments.scene), load_description(chosen.robot)
    with (
        open_folder(folder, description.name) as earlier,
        open_robot(chosen.robot, scene, arguments.seed, rough=chosen.rough) as robot,
    ):
        chosen.load()
        learner = Learner(earlier, arguments.seed)

        def keep(made: Try) -> None:
            save_tries(folder, description.name, learner.tries)
            manner = "explored" if made.exploring else "tested" if made.settings is None else "tested new settings"
            outcome = "worked" if made.score > 0 else "failed"
            say(f"{session.tries:4}  {made.subject}: {manner}, {outcome}", "" if made.score > 0 else "yellow")

        options = {"model": Reference()} if chosen.model == REFERENCE else {}
        make_agent = partial(chosen.make_agent, robot, confirm=confirmation(arguments, robot), **options)
        session = Session(make_agent, learner, Path(arguments.scene).stem, keep)
        if session.tries:
            say(f"{folder} holds {session.tries} tries on this scene, of the {arguments.tries} asked for.", "dim")
        try:
            if session.tries < arguments.tries:
                _take_tasks(session, turns, chosen.model == REFERENCE, description.gripper.opening, arguments.tries)
                session.practise(arguments.tries)
        finally:
            if learner.tries:
                save_curve(folder, learner.tries)
            _report(session, folder, arguments.scene)
    return 0 if session.tries else 1


def _turns(arguments: Namespace) -> list[Turn]:
    turns = [Turn(instruction=checked(instruction)) for instruction in arguments.instructions]
    tasks = load_tasks(arguments.tasks).tasks.values() if arguments.tasks else ()
    return turns + [turn for make in tasks for turn in make(arguments.seed).turns]


def _take_tasks(session: Session, turns: Sequence[Turn], by_reference: bool, opening: float, limit: int) -> None:
    """Attempt each turn once, until there are `limit` tries. With no turns, handle whatever fits the gripper."""

    def play(turn: Turn, agent: Agent) -> Result:
        return agent.run_program(turn.reference or "") if by_reference else agent.run(turn.instruction)

    for turn in turns:
        if session.tries >= limit:
            return
        say(f"> {turn.instruction}", "bold")
        known, result = len(session.agenda.tasks), session.attempt_task(partial(play, turn))
        if len(session.agenda.tasks) == known:
            say(f"There is nothing to practise in that. {result.reply}", "yellow")
    if not turns:
        session.adopt_usual_tasks(opening)
    if not session.agenda.tasks:
        raise BadInput("There is nothing to practise: no task moves a thing in this scene.")


def _report(session: Session, folder: Path, scene: str) -> None:
    learner = session.learner
    for subject in dict.fromkeys([*(each.subject for each in learner.tries), *session.agenda.steps]):
        tries = learner.of(subject)
        estimate = f"competence {competence(tries):.0%} after {len(tries)}" if tries else "not tried"
        aside = f". Set aside: {session.set_aside[subject]}" if subject in session.set_aside else ""
        say(f"{subject}: {estimate}{aside}")
    if not learner.tries:
        return
    say(f"The learning curve is {folder / CURVE}. To use what was learned:", "dim")
    say(f'  sayso run "INSTRUCTION" --scene {shlex.quote(scene)} --practice {shlex.quote(str(folder))}', "dim")
