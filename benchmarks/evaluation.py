"""Shows that evaluations can be relied on: `python benchmarks/evaluation.py [faults] [memory] [repeat]`. Linux only."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from figures import publish

from sayso.evals.compare import compare
from sayso.evals.reports.run import write_report
from sayso.evals.summary import outcome
from sayso.runtime.store import EPISODES, PICTURES, read_episodes

SAYSO = [sys.executable, "-m", "sayso.cli"]
ON_TWO_NODES = [sys.executable, str(Path(__file__).with_name("two_nodes.py"))]
ORACLE = ["--model", "reference", "--perception", "oracle", "--without", "affordances", "--no-cache"]
BASICS = ["basics", "--episodes", "1", "--seed", "4"]
SCENE = {"objects": [{"kind": "block", "color": "red"}, {"kind": "bowl", "color": "blue"}]}
PUT = {"reference": 'put("red block", inside("blue bowl"))', "expect": 'inside("red block", "blue bowl")'}
ASK = {"reference": 'answer(count("block"))', "expect": 'mentions("1", "one")'}
PLUGIN = '''
import os, time, sayso

@sayso.tool
def crash() -> int:
    """Kills the worker."""
    os.kill(os.getpid(), 9)

@sayso.tool
def hang() -> int:
    """Never returns."""
    time.sleep(3600)
'''


def task_file(path: Path, tasks: dict[str, dict[str, str]]) -> Path:
    entries = [{"name": name, "scene": SCENE, "instruction": name} | task for name, task in tasks.items()]
    path.write_text(json.dumps({"tasks": entries}))
    return path


def start(out: Path, *words: object, program: list[str] = SAYSO) -> subprocess.Popen[bytes]:
    return subprocess.Popen([*program, "eval", *map(str, words), "--out", str(out)], stdout=subprocess.DEVNULL)


def finish(process: subprocess.Popen[bytes]) -> float:
    started = time.perf_counter()
    if process.wait():
        raise SystemExit(f"{process.args} failed.")
    return time.perf_counter() - started


def lines(out: Path) -> list[bytes]:
    return (out / EPISODES).read_bytes().split(b"\n")[:-1] if (out / EPISODES).exists() else []


def alike(first: Path, second: Path) -> str:
    found = compare(first, second)
    return f"{found['pairs'] - len(found['flipped']) - len(found['changed'])} of {len(lines(first))}"


def faults(folder: Path) -> None:
    words = [task_file(folder / "tasks.json", {"put": PUT, "ask": ASK}), "--episodes", 10, *ORACLE]
    finish(start(folder / "unbroken", *words))
    out, finished, rng = folder / "killed", set[bytes](), random.Random(0)
    for _ in range(3):
        process = start(out, *words)
        while len(lines(out)) < len(finished) + 2:
            time.sleep(0.02)
        time.sleep(rng.uniform(0, 0.5))
        process.kill()
        process.wait()
        finished |= set(lines(out))
    finish(start(out, *words))
    # A line holds its episode's times, so one that had been run again would not be the same bytes.
    kept = f"{len(finished & set(lines(out)))} of the {len(finished)} finished before a kill are unchanged"
    rows = [{"Fault": "SIGKILL, three times", "Result": f"{kept}; {alike(folder / 'unbroken', out)} as if unbroken"}]
    (folder / "faults.py").write_text(PLUGIN)
    for fault in ("crash", "hang"):
        tasks = task_file(folder / "tasks.json", {"a": ASK, fault: {"reference": f"answer({fault}())"}, "b": ASK})
        finish(start(folder / fault, tasks, "--plugin", folder / "faults.py", "--timeout", 10, *ORACLE))
        results = [outcome(json.loads(line)) for line in lines(folder / fault)]
        rows.append({"Fault": f"A worker's {fault} in the second of three episodes", "Result": ", ".join(results)})
    method = "Small episodes with reference programs and oracle perception. Each kill falls at a random moment."
    publish("evaluation-faults", "Evaluations that are interrupted", method, rows)


def memory(folder: Path) -> None:
    tasks = task_file(folder / "tasks.json", {"put": PUT} | {f"ask-{number}": ASK for number in range(9)})
    process, rows = start(out := folder / "many", tasks, "--episodes", 100, *ORACLE), []
    for count in (50, 250, 500, 750, 990):
        while process.poll() is None and len(lines(out)) < count:
            time.sleep(0.5)
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        sizes = {"The command, MB": megabytes(process.pid), "Its worker, MB": max(map(megabytes, children))}
        rows.append({"After episode": count} | sizes)
    finish(process)
    method = """Resident memory over 1,000 episodes in one worker, each with a new simulation and agent. They use
    reference programs and oracle perception; one in ten moves a block and the rest answer a question."""
    publish("evaluation-memory", "Memory over a long evaluation", method, rows)


def megabytes(process: int | str) -> float:
    return round(int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6, 1)


def repeat(folder: Path) -> None:
    cached = ["--cache", folder / "cache"]
    ways = {
        "1 worker, with an empty cache": (cached, SAYSO),
        "Again, from the cache": (cached, SAYSO),
        "2 workers": (["--no-cache", "--workers", 2], SAYSO),
        "A two-node Ray cluster on loopback": (["--no-cache"], ON_TWO_NODES),
    }
    rows = []
    for number, (way, (words, program)) in enumerate(ways.items()):
        before, out = sum(os.times()[2:4]), folder / str(number)
        row = {"Run": way, "Seconds": finish(start(out, *BASICS, *words, program=program))}
        row["CPU seconds"] = sum(os.times()[2:4]) - before if program is SAYSO else None
        rows.append(row | {"The same as the first": alike(folder / "0", out)})
    method = f"""`sayso eval {" ".join(BASICS)}` with the embedded models and camera perception, start-up included.
    Episodes are the same if they have the same outcome, goal, steps, step outcomes and reply. {busy()}"""
    publish("evaluation-repeat", "Repeating an evaluation", method, rows)
    method = f"""Five episodes of `basics`, each copied 200 times with pictures of its own, in headless Chromium.
    {busy()}"""
    publish("evaluation-report", "A report of 1,000 episodes", method, [large_report(folder / "0", folder / "large")])


def busy() -> str:
    return f"The machine's load average was {os.getloadavg()[1]:.0f}, on {os.cpu_count()} cores."


def large_report(source: Path, out: Path) -> dict[str, Any]:
    from playwright.sync_api import sync_playwright

    (out / PICTURES).mkdir(parents=True)
    with (out / EPISODES).open("w") as file:
        for copy in range(200):
            for picture in (source / PICTURES).iterdir():
                (out / PICTURES / f"{picture.stem}{copy:03}.jpg").symlink_to(picture)
            for record in read_episodes(source):
                record["seed"] += copy
                print(json.dumps(record).replace('.jpg"', f'{copy:03}.jpg"'), file=file)
    times = [time.perf_counter()]
    path = write_report(out)
    times.append(time.perf_counter())
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet) as it,
    ):
        page = it.new_page()
        times.append(time.perf_counter())
        page.goto(path.as_uri())
        times.append(time.perf_counter())
        episode = page.locator("details.episode").nth(499)
        episode.locator("> summary").click()
        episode.locator(".moment").first.wait_for()
        times.append(time.perf_counter())
    spans = {"Written in, s": 1, "Loads in, s": 3, "An episode opens in, s": 4}
    return {"MB": path.stat().st_size / 1e6} | {title: times[i] - times[i - 1] for title, i in spans.items()}


if __name__ == "__main__":
    parts = {part.__name__: part for part in (faults, memory, repeat)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
