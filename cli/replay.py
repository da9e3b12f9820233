"""`sayso replay`."""

import json
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict

from ..evals.divergence import divergence
from ..evals.episode import Episode
from ..evals.provenance import differences
from ..evals.replay import Diverged, Handover, RecordedCalls, find_record, task_of
from ..evals.settings import Settings
from ..evals.store import Record, check_usable, new_folder
from ..evals.summary import outcome
from ..sim.simulation import Simulation
from .display import Narrator, say, stdout_kept_clear
from .talk import exit_status

_CHANGEABLE = ("model", "vlm", "base_url", "prompts", "plugins")


def replay(arguments: Namespace) -> int:
    with stdout_kept_clear() if arguments.json else nullcontext():
        old = find_record(arguments.run, arguments.task, arguments.seed)
        live = arguments.from_step is not None or arguments.turn or arguments.model or arguments.vlm
        handover = Handover(arguments.turn or 1, arguments.from_step or 0) if live else None
        try:
            new = _play(old, handover, arguments)
        except Diverged as stop:
            say(str(stop), "bold red")
            for line in stop.diff:
                say(line, {"+": "green", "-": "red"}.get(line[:1], "dim"))
            say("To go on with a live model, give --from-step.", "dim")
            return 1
        if parting := divergence(old, new):
            text = f"It parts from the record at {parting.where}.\n  recorded: {parting.first}\n  now: {parting.second}"
            say(text, "yellow")
        else:
            say("The same as the record, step for step.", "green")
        if new["success"] is not None:
            say(f"Judged: {outcome(old)} then, {outcome(new)} now.")
    if arguments.json:
        print(json.dumps(new))
    return exit_status(new["turns"][-1]) if handover else int(parting is not None)


def _play(old: Record, handover: Handover | None, arguments: Namespace) -> Record:
    given = {name: value for name in _CHANGEABLE if (value := getattr(arguments, name))}
    settings = Settings.of(old["config"] | given)
    settings.check_simulated()
    check_usable(arguments.out)
    task, recorded, narrator = task_of(old), RecordedCalls(old, handover), Narrator()
    config = settings.config() | {"replay": {"of": str(arguments.run), "live_from": handover and asdict(handover)}}
    if changes := differences(old["config"], config | {"replay": old["config"].get("replay")}):
        say(f"Since the record: {'; '.join(changes)}.", "dim")
    settings.load_vision()
    with Simulation(task.scene, old["seed"], arguments.clip, settings.robot, rough=settings.rough) as simulation:
        episode = Episode(simulation, settings, narrator.event, narrator.end, **recorded.models(settings))
        record = episode.play_task(task, config)
        report = episode.save(new_folder(arguments.out, "replay"), config, arguments.clip, task)
    say(f"Report: {report}", "dim")
    return record
