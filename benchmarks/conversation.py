"""Whether a long conversation keeps its speed and memory: `python benchmarks/conversation.py`."""

import argparse
import os
import statistics
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from figures import publish

from sayso.evals.episode import Episode
from sayso.evals.reports.run import write_report
from sayso.runtime.settings import Settings
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation

OBJECTS = [("block", "red"), ("block", "green"), ("ball", "yellow"), ("bowl", "blue"), ("plate", "white")]
ROUND = (
    "put the red block in the blue bowl",
    "where is it?",
    "how many blocks are there?",
    "what is in the bowl?",
    "sing me a song",
    "put the red block on the plate",
    "is the bowl empty?",
    "what color is the ball?",
    "what did you just do?",
    "is the green block on the plate?",
)
PART = 40


def resident() -> int:
    """Megabytes, on Linux."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200, metavar="N")
    turns, settings, rows = parser.parse_args().turns, Settings(), []
    scene = Scene.model_validate({"objects": [{"kind": kind, "color": color} for kind, color in OBJECTS]})
    settings.load()
    with Simulation(scene, 100, film=True) as robot, TemporaryDirectory() as folder:
        episode = Episode(robot, settings)
        for first in range(0, turns, PART):
            seconds, statuses = {True: list[float](), False: list[float]()}, Counter[str]()
            for number in range(first, last := min(first + PART, turns)):
                started = time.process_time()
                turn = episode.run(ROUND[number % len(ROUND)])
                seconds[bool(turn["steps"])].append(time.process_time() - started)
                statuses[turn["status"]] += 1
            rows.append(
                {
                    "Turns": f"{first + 1} to {last}",
                    "A command, s": statistics.median(seconds[True] or [0.0]),
                    "Talk, s": statistics.median(seconds[False] or [0.0]),
                    "Memory, MB": resident(),
                    "Things believed": len(episode.agent.belief.things),
                    "Endings": ", ".join(f"{count} {status}" for status, count in sorted(statuses.items())),
                }
            )
        episode.save(Path(folder), episode.record(settings.config()))
        report = write_report(Path(folder)).stat().st_size / 2**20
    method = f"""One conversation as `sayso chat` holds it, filmed and recorded, with the embedded models, camera
    perception and {len(OBJECTS)} objects. {len(ROUND)} sentences, two of them commands, are said round and round, with
    no reply cache. Times are medians of CPU time; memory is what is resident after each part. The report at the end
    took {report:.1f} MB."""
    publish("conversation", "A long conversation", method, rows)


if __name__ == "__main__":
    main()
