"""Short episodes with Sayso's models against the same with stock parts, which need minutes for each."""

import os
import time
from argparse import ArgumentParser

from figures import publish
from tables import table

from sayso.evals.episode import Episode
from sayso.evals.tasks import Task, Turn
from sayso.runtime.settings import Settings
from sayso.sim.simulation import Simulation

METHOD = """{count} episodes among 3 to 6 objects, by turns "put the block in the bowl" and "pick up the block", from
seed {seed}. Each is run both ways in turn, on one thread, and timed in CPU seconds with physics and rendering but
without loading. The stock parts are transformers' own, in float32, with the same weights: SAM at 1024 pixels on every
frame ({frames} in all), a pass for each option, and plain `generate`. The agent, naming and the skills are the same.
Most of the difference is SAM, which Sayso runs only where depth and colour leave doubt."""


def task(seed: int) -> Task:
    scene, block, bowl = table(3 + seed // 2 % 4, seed)
    if seed % 2:
        return Task("pick", scene, (Turn(instruction=f"pick up the {block}"),), (f'held("{block}")',))
    return Task("put", scene, (Turn(instruction=f"put the {block} in the {bowl}"),), (f'inside("{block}", "{bowl}")',))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--seed", type=int, default=700)
    arguments = parser.parse_args()
    # Huge pages spare stock SAM most of the page faults of its 800 MB attention maps.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", THP_MEM_ALLOC_ENABLE="1")
    from stock_parts import StockModel, StockPerception

    settings, model, frames = Settings(), StockModel(), 0
    settings.load()
    runs: dict[str, list[tuple[bool, float]]] = {"Sayso": [], "Stock parts": []}
    for count, seed in enumerate(range(arguments.seed, arguments.seed + arguments.episodes), 1):
        for side, results in runs.items():
            with Simulation(task(seed).scene, seed) as robot:
                eyes = StockPerception(robot)
                episode = Episode(robot, settings, **{} if side == "Sayso" else {"model": model, "perception": eyes})
                began = time.process_time()
                record = episode.play_task(task(seed), {})
                results.append((record["success"], time.process_time() - began))
                frames += eyes.segmented
        rows = []
        for side, results in runs.items():
            successes, seconds = map(sum, zip(*results, strict=True))
            row = {"Parts": side, "Successes": f"{successes}/{count}", "CPU seconds an episode": seconds / count}
            rows.append(row | {"Times Sayso's": seconds / sum(run[1] for run in runs["Sayso"])})
        method = METHOD.format(count=count, seed=arguments.seed, frames=frames)
        publish("speed-stock", "Against stock parts", method, rows)  # each time, so that a run may be cut short


if __name__ == "__main__":
    main()
