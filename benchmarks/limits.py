"""Gives `sayso` input far past each limit, under a cap on memory and time: `python benchmarks/limits.py`."""

import json
import os
import resource
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from tempfile import TemporaryDirectory

from figures import publish
from PIL import Image

MEMORY, SECONDS = 4 * 2**30, 20
QUICK = ["--model", "reference", "--perception", "oracle", "--without", "affordances", "--no-cache"]
TASK = {"name": "a", "scene": {"objects": [{"kind": "block"}]}, "instruction": "go"}
SCENES = {
    "Nesting of 900,000 levels": ("[" * 900_000, "30 levels"),
    "Aliases that expand to 9^20 values": (
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
        "200,000 values",
    ),
    "Aliases that expand to 1 GB of text": (f"a: &a {'x' * 100_000}\nb: [{'*a,' * 10_000}]", "20,000,000 characters"),
    "900,000 values, written out": (f"[{'1,' * 900_000}]", "200,000 values"),
    "1,000 objects": (f"objects: [{'{kind: ball},' * 1000}]", "at most 60"),
    "1,000 events": (f"{{objects: [], events: [{'{after_step: 1, slip: true},' * 1000}]}}", "at most 200"),
    "A mesh of 10 GB": ("objects: [{mesh: huge.obj}]", "50 MB"),
}
PROGRAMS = {
    "A program of 42,000 characters": ("x = 1\n" * 7000, "20,000 characters"),
    "A program that never ends": ("while True:\n    pass", "time limit"),
    "A program that fills memory": ("xs = []\nwhile True:\n    xs.append([0] * 100000)", "memory limit"),
    "A program that calls tools for ever": ('while True:\n    count("block")', "2,000 tool calls"),
}


def cases(folder: Path) -> dict[str, tuple[list[str], str]]:
    """For each input, the command's arguments and what it must say."""

    def written(text: str) -> str:
        (path := folder / f"{len(list(folder.iterdir()))}.yaml").write_text(text)
        return path.name

    def task(**keys: object) -> list[str]:
        return ["eval", written(json.dumps({"tasks": [TASK | keys]})), *QUICK, "--workers", "1"]

    for name in ("huge.yaml", "huge.obj", "huge.png"):
        with (folder / name).open("wb") as file:
            file.truncate(10**10)  # sparse, so it takes no room
    Image.new("1", (12_000, 12_000)).save(folder / "wide.png")
    lifts = 'for _ in range(9):\n    pick("block")\n    put("block", table())'
    return {
        "An instruction of 100,000 characters": (["run", "go " * 33_333], "2,000"),
        "A scene file of 10 GB": (["scenes", "huge.yaml"], "2,000,000 bytes"),
        "A robot file of 10 GB": (["run", "go", "--robot", "huge.yaml"], "2,000,000 bytes"),
        **{name: (["scenes", written(text)], said) for name, (text, said) in SCENES.items()},
        "Variables that expand to 10 GB": (task(vary={"v": ["x" * 100_000]}, instruction="$v" * 100_000), "20,000,000"),
        "A billion episodes": ([*task(reference="pass"), "--episodes", "1000000000"], "100,000"),
        "An image file of 10 GB": (["ground", "huge.png", "wipe it"], "300 MB"),
        "An image of 144 megapixels": (["ground", "wide.png", "wipe it"], "64 megapixels"),
        **{name: (task(reference=text), said) for name, (text, said) in PROGRAMS.items()},
        "A job of more steps than `--max-steps 2`": ([*task(reference=lifts), "--max-steps", "2"], "limit of 2 steps"),
    }


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def tried(arguments: list[str], expected: str, folder: Path, number: int) -> dict[str, object]:
    """An evaluation that runs says it in its record."""
    out = ["--out", f"run-{number}"] * (arguments[0] == "eval")
    command = [sys.executable, "-m", "sayso.cli", *arguments, *out]
    with Popen(command, cwd=folder, preexec_fn=cap, text=True, stdout=PIPE, stderr=STDOUT) as process:
        said = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    said += "".join(path.read_text() for path in folder.glob(f"run-{number}/*.jsonl"))
    return {
        "Names the limit": "yes" if expected in said else f"no: {said[-200:]!r}",
        "Exit status": os.waitstatus_to_exitcode(status),
        "CPU, s": round(usage.ru_utime + usage.ru_stime, 1),
        "Peak, MB": usage.ru_maxrss // 1024,
    }


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = [{"Input": what} | tried(*case, folder, n) for n, (what, case) in enumerate(cases(folder).items())]
    method = f"""One run of the `sayso` command for each, on Linux, with every process capped at {MEMORY // 2**30} GB of
    data and {SECONDS} s of CPU. Times include starting Python. Programs and steps are tried as a task's `reference`
    under oracle perception: the turn fails and the evaluation goes on, so its exit status is 0."""
    publish("limits", "Input past the limits", method, rows)


if __name__ == "__main__":
    main()
