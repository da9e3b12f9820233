"""`sayso replay`."""

import json
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict, replace

from rich.console import Console

from ..evals.divergence import divergence
from ..evals.episode import Episode
from ..evals.replay import Cut, Diverged, Tape, find_record, task_of
from ..evals.settings import Settings
from ..evals.store import Record, check_usable, differences, new_folder
from ..evals.summary import outcome
from ..sim.simulation import Simulation
from .display import Narrator, plain, stdout_kept_clear, terminal
from .talk import EXIT

_CHANGEABLE = ("model", "vlm", "base_url", "prompts", "plugins")


def replay(arguments: Namespace) -> int:
    with stdout_kept_clear() if arguments.json else nullcontext():
        console, old = terminal(), find_record(arguments.run, arguments.task, arguments.seed)
        live = arguments.from_step is not None or arguments.turn or arguments.model or arguments.vlm
        cut = Cut(arguments.turn or 1, arguments.from_step or 0) if live else None
        try:
            new = _play(old, cut, arguments, console)
        except Diverged as stop:
            console.print(plain(str(stop), "bold red"), soft_wrap=True)
            for line in stop.diff:
                console.print(plain(line, {"+": "green", "-": "red"}.get(line[:1], "dim")), soft_wrap=True)
            console.print("To go on with a live model, give --from-step.", style="dim")
            return 1
        if parting := divergence(old, new):
            text = f"It parts from the record at {parting.where}.\n  recorded: {parting.first}\n  now: {parting.second}"
            console.print(plain(text, "yellow"), soft_wrap=True)
        else:
            console.print("The same as the record, step for step.", style="green")
        if new["success"] is not None:
            console.print(f"Judged: {outcome(old)} then, {outcome(new)} now.")
    if arguments.json:
        print(json.dumps(new))
    return EXIT.get(new["turns"][-1]["status"], 1) if cut else int(parting is not None)


def _play(old: Record, cut: Cut | None, arguments: Namespace, console: Console) -> Record:
    given = {name: value for name in _CHANGEABLE if (value := getattr(arguments, name))}
    settings = replace(Settings.of(old["config"]), **{k: tuple(v) if k == "plugins" else v for k, v in given.items()})
    settings.check_simulated()
    check_usable(arguments.out)
    task, tape, narrator = task_of(old), Tape(old, cut), Narrator(console)
    config = settings.config() | {"replay": {"of": str(arguments.run), "live_from": cut and asdict(cut)}}
    if changes := differences(old["config"], config | {"replay": old["config"].get("replay")}):
        console.print(plain(f"Since the record: {'; '.join(changes)}.", "dim"), soft_wrap=True)
    settings.load_eyes()
    with Simulation(task.scene, old["seed"], arguments.clip, settings.robot, rough=settings.rough) as simulation:
        episode = Episode(simulation, settings, narrator.event, **tape.models(settings))
        record = episode.play_task(task, config, narrator.end)
        report = episode.save(new_folder(arguments.out, "replay"), config, arguments.clip, task)
    console.print(plain(f"Report: {report}", "dim"), soft_wrap=True)
    return record
