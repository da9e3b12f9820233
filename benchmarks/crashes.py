"""`sayso run` is killed at random moments, with the robot in another process, and `sayso run --resume` carries on."""

import json
import multiprocessing
import os
import random
import time
from argparse import ArgumentParser
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from figures import publish
from remote import Remote, remote

from sayso.agent.checkpoints.journal import read_entries
from sayso.cli.main import main as sayso
from sayso.cli.resuming import JOURNAL
from sayso.evals.episode import verdict
from sayso.evals.judging.world import World
from sayso.evals.suites.basics import SUITE
from sayso.evals.tasks import Task
from sayso.runtime.settings import Settings
from sayso.runtime.store import RECORD

METHOD = """`sayso run` on episodes of `basics`, with cameras and the embedded models, through rosbridge's protocol to
a Panda in another process. Each episode is first run to its end. Then it is run afresh and sent SIGKILL, at a moment
drawn evenly from that first run's time, and `sayso run --resume` is started. A task has finished if the judge finds
its goal met and the status is `done`. Repeats are counted at the robot: trajectories received twice, and grasps beyond
those of the unbroken run; and in the journal: steps that had ended before the kill and were begun again."""


def start(*words: object) -> BaseProcess:
    """Forked, so that the models are loaded already."""

    def command() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sayso([*map(str, words), "--no-confirm"])

    process = multiprocessing.get_context("fork").Process(target=command)
    process.start()
    return process


def begin(task: Task, robot: Remote, cache: str) -> tuple[BaseProcess, Path]:
    out = robot.file.with_name("run")
    return start("run", task.turns[0].instruction, "--robot", robot.file, "--out", out, "--cache", cache), out


def line_times(process: BaseProcess, out: Path, enough: Callable[[int], bool]) -> list[float]:
    """When each line of the journal was seen, until there are enough or the process ends."""
    times: list[float] = []
    while process.is_alive() and not enough(len(times)):
        time.sleep(0.02)
        times += [time.monotonic()] * (len(read_entries(out / JOURNAL)) - len(times))
    return times


def grasps(robot: Remote) -> int:
    return sum(result.get("stalled", False) for _, result in robot.goals())


def last_turn(out: Path) -> dict[str, Any]:
    return json.loads((out / RECORD).read_text())["turns"][-1]


def unbroken(task: Task, seed: int, real_time: bool, cache: str) -> tuple[np.ndarray, int]:
    """The times of the journal's lines, and the number of grasps. A busy machine can make a reading come too late."""
    for _ in range(3):
        with remote(task.scene, seed, real_time) as robot:
            process, out = begin(task, robot, cache)
            times = line_times(process, out, lambda lines: False)
            if (turn := last_turn(out))["status"] == "done":
                return np.array(times), grasps(robot)
            print(f"{task.name}, unbroken: {turn['reply']}", flush=True)
    raise SystemExit(f"{task.name} does not finish even when it is left alone.")


def trial(task: Task, seed: int, real_time: bool, cache: str, line: int, delay: float) -> dict[str, Any] | None:
    """Kill it `delay` seconds after that line of the journal. None if the turn was over by then."""
    with remote(task.scene, seed, real_time) as robot:
        worlds = [World.of(robot.truth(), robot.gripper_position())]
        process, out = begin(task, robot, cache)
        line_times(process, out, lambda lines: lines > line)
        time.sleep(delay)
        process.kill()
        process.join()
        before = read_entries(out / JOURNAL)
        if before[-1]["event"] == "end":
            return None
        held = any(thing["held"] for thing in robot.truth().values())
        start("run", "--resume", out).join()
        worlds.append(World.of(robot.truth(), robot.gripper_position()))
        turn = last_turn(out)
        unmet = verdict(worlds, turn["status"], turn["reply"], task.turns[0].expect, task.expect)["unmet"]
        paths = [json.dumps(goal) for goal, _ in robot.goals() if "trajectory" in goal]
        ended = steps(before)[: sum(entry["event"] == "step ended" for entry in before)]
        again = set(ended) & set(steps(read_entries(out / JOURNAL)[len(before) :]))
        return {
            "finished": turn["status"] == "done" and not unmet,
            "reply": turn["reply"],
            "held": held,
            "moving": before[-1]["event"] in ("move", "grip"),
            "paths": len(paths) - len(set(paths)),
            "steps": len(again),
            "grasps": grasps(robot),
        }


def steps(entries: list[dict[str, Any]]) -> list[str]:
    return [f"{entry['call']} {entry['objects']}" for entry in entries if entry["event"] == "step"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20, help="shared among the five tasks")
    arguments, rng, trials = parser.parse_args(), random.Random(0), []
    Settings().load()
    with TemporaryDirectory() as cache:
        for seed, make in enumerate(SUITE.tasks.values()):
            seed, real_time = seed % 4, seed == 0  # every fifth seed has a disturbance, which calls for a second try
            task = make(seed)
            times, usual = unbroken(task, seed, real_time, cache)
            for _ in range(arguments.kills // len(SUITE.tasks)):
                result = None
                while result is None:
                    moment = rng.uniform(times[0], times[-1])
                    line = int(np.searchsorted(times, moment, "right")) - 1
                    result = trial(task, seed, real_time, cache, line, moment - times[line])
                trials.append(result | {"grasps": max(result["grasps"] - usual, 0), "real time": real_time})
                print(task.name, seed, f"line {line} of {len(times)}", trials[-1], flush=True)
    columns = {
        "In real time": "real time",
        "During a motion": "moving",
        "With a thing in the hand": "held",
        "Finished": "finished",
        "Trajectories repeated": "paths",
        "Steps repeated": "steps",
        "Extra grasps": "grasps",
    }
    totals = {title: sum(trial[key] for trial in trials) for title, key in columns.items()}
    publish("crashes", "Killed and resumed", METHOD, [{"Kills": len(trials)} | totals])


if __name__ == "__main__":
    main()
