"""`sayso replay`."""

import json
import shlex
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict

from ...errors import BadInput
from ...evals.divergence import divergence
from ...evals.episode import Episode, run_reference
from ...evals.replay import Diverged, Handover, RecordedCalls, find_record, task_of
from ...evals.reports.run import write_report
from ...evals.summary import outcome
from ...models.endpoint import is_hosted
from ...runtime.options import CODE_OPTIONS
from ...runtime.provenance import differences
from ...runtime.settings import REFERENCE, Settings
from ...runtime.store import Record, new_folder, reserved
from ...sim.simulation import Simulation
from ..display import Narrator, say, stdout_kept_clear
from .talk import exit_status

_NEVER_FROM_RECORD = (*CODE_OPTIONS, "examples", "cache")
"""A record may be anyone's. These would run its code, or write where it says."""
_SHIPPED = ("embedded", REFERENCE)


def replay(arguments: Namespace) -> int:
    with stdout_kept_clear() if arguments.json else nullcontext():
        old = find_record(arguments.run, arguments.task, arguments.seed)
        live = arguments.from_step is not None or arguments.turn or arguments.model or arguments.vlm
        handover = Handover(arguments.turn or 1, arguments.from_step or 0) if live else None
        try:
            with reserved(arguments.out):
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
        if failure := new["failure"]:
            say(f"Cause: {failure['cause']}. {failure['evidence']}", "dim")
    if arguments.json:
        print(json.dumps(new))
    return exit_status(new["turns"][-1]) if handover else int(parting is not None)


def _play(old: Record, handover: Handover | None, arguments: Namespace) -> Record:
    task, recorded, narrator = task_of(old), RecordedCalls(old, handover), Narrator()
    settings = _settings(old["config"], arguments, live=handover is not None)
    settings.check_simulated()
    config = settings.config() | {"replay": {"of": str(arguments.run), "live_from": handover and asdict(handover)}}
    if changes := differences(old["config"], config | {"replay": old["config"].get("replay")}):
        say(f"Since the record: {'; '.join(changes)}.", "dim")
    settings.load_vision()
    with Simulation(task.scene, old["seed"], arguments.clip, settings.robot, rough=settings.rough) as simulation:
        episode = Episode(simulation, settings, narrator.event, narrator.end, **recorded.models(settings))
        record = episode.play_task(task, config)
        run_reference(record, task, settings)
        folder = new_folder(arguments.out, "replay")
        episode.save(folder, episode.record(config, task), arguments.clip)
        report = write_report(folder)
    say(f"Report: {report}", "dim")
    return record


def _settings(config: Record, arguments: Namespace, live: bool) -> Settings:
    """The record's, except that only the command line names code to run, and models and servers to ask."""
    models = {name: value for name in ("model", "vlm", "base_url") if (value := getattr(arguments, name))}
    settings = Settings.of(config | models | {name: vars(arguments).get(name) for name in _NEVER_FROM_RECORD})
    if left_out := Settings.of(config).code_options(unless=settings):
        say(f"Not loaded, since only the record names it: {shlex.join(left_out)}. If you trust it, give it.", "yellow")
    asked = {name: spec for name in ("model", "vlm") if (spec := getattr(settings, name)) not in _SHIPPED}
    if settings.base_url and any(map(is_hosted, asked.values())):
        asked["base_url"] = settings.base_url
    unnamed = [word for name in asked if name not in models for word in (f"--{name.replace('_', '-')}", asked[name])]
    if live and unnamed:
        raise BadInput(f"Going live asks only what the command line names. The record has: {shlex.join(unnamed)}")
    return settings
