"""`basics` through rosbridge's protocol, with the robot in another process, against the same episodes run directly."""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from figures import publish
from remote import remote

from sayso.evals.episode import Episode, run_episode
from sayso.evals.suites.basics import SUITE
from sayso.evals.tasks import Task
from sayso.runtime.robots import open_robot
from sayso.runtime.settings import Settings
from sayso.runtime.store import Record

METHOD = """Episodes of `basics` on the Panda, with cameras and the embedded models. Each is run directly, and again
through roslibpy against `sayso serve`'s server in another process, on loopback. The real-time episodes are among
those through the bridge. The two runs share a cache of the language model's replies, so their times are not alike."""


def bridged(task: Task, seed: int, settings: Settings, real_time: bool) -> Record:
    with remote(task.scene, seed, real_time) as witness, open_robot(witness.file) as robot:
        return Episode(robot, settings, seed=seed, witness=witness, confirm=False).play_task(task, {})


def row(name: str, records: list[Record]) -> dict[str, object]:
    successes = sum(bool(record["success"]) for record in records)
    return {
        "Robot": name,
        "Successes": f"{successes}/{len(records)}",
        "Rate": f"{successes / len(records):.0%}",
        "False done": sum(record["false_done"] for record in records),
        "Errors": sum(bool(record["error"]) for record in records),
        "Median steps": median(len(record["turns"][0]["steps"]) for record in records),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=6, help="of each task")
    parser.add_argument("--real-time", type=int, default=3, help="how many episodes run in real time")
    arguments = parser.parse_args()
    episodes = [(make(seed), seed) for seed in range(arguments.episodes) for make in SUITE.tasks.values()]
    direct, through = [], []
    with TemporaryDirectory() as cache:
        settings = Settings(cache=Path(cache))
        settings.load()
        for number, (task, seed) in enumerate(episodes):
            direct.append(run_episode(task, seed, settings, {}))
            through.append(bridged(task, seed, settings, number < arguments.real_time))
            endings = [(r["success"], r["success"] or r["turns"][-1]["reply"]) for r in (direct[-1], through[-1])]
            print(task.name, seed, *endings, flush=True)
    rows = [row("Direct", direct), row("Through rosbridge", through)]
    rows += [row("Of which in real time", through[: arguments.real_time])] if arguments.real_time else []
    publish("rosbridge", "Through rosbridge", METHOD, rows)


if __name__ == "__main__":
    main()
