"""Times how soon each way of starting Sayso answers, in a new process with the files in the system's cache."""

import asyncio
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from figures import publish
from mcp import Client, StdioServerParameters
from tables import SAYSO, cores

PLUGIN = """
import time
from sayso.sim.machine import Machine

def follow(*_):
    print("moving at", time.time())
    raise KeyboardInterrupt

Machine.follow = follow
"""
STOCK = """
from transformers import LlamaForCausalLM, SamModel
from sayso.models.embedded import llama, sam
LlamaForCausalLM.from_pretrained(llama.REPO, revision=llama.REVISION, dtype="float32")
SamModel.from_pretrained(sam.REPO, revision=sam.REVISION)
print("loaded at", __import__("time").time())
"""


def seconds(*words: str, mark: str = "") -> float:
    """Until the process ends, or until the time that it prints after `mark`."""
    began = time.time()
    printed = subprocess.run(words, capture_output=True, text=True, check=not mark).stdout
    return (float(printed.split(mark)[1].split()[0]) if mark else time.time()) - began


def first_motion() -> float:
    with TemporaryDirectory() as folder:
        Path(folder, "timing.py").write_text(PLUGIN)
        options = "--plugin", f"{folder}/timing.py", "--out", f"{folder}/run", "--no-clip"
        return seconds(*SAYSO, "run", "put the red block in the blue bowl", *options, mark="moving at")


async def tools_listed() -> float:
    began = time.time()
    async with Client(
        StdioServerParameters(command=SAYSO[0], args=[*SAYSO[1:], "mcp"], env=dict(os.environ))
    ) as client:
        await client.list_tools()
        return time.time() - began


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats

    def python(code: str, times: int = repeats, mark: str = "") -> float:
        return median(seconds(sys.executable, "-c", code, mark=mark) for _ in range(times))

    bare = "Python doing nothing", python("pass")
    stock = "transformers loading the language model and SAM (once)", python(STOCK, 1, "loaded at")
    cases = {
        "`sayso --help`": (lambda: seconds(*SAYSO, "--help"), bare),
        "`import sayso`": (lambda: python("import sayso", 1), bare),
        "`sayso run`, to the first motion": (first_motion, stock),
        "`sayso mcp`, to the list of tools": (
            lambda: asyncio.run(tools_listed()),
            ("`import mcp.server`", python("import mcp.server")),
        ),
    }
    rows = [
        {"What": name, "Seconds": median(run() for _ in range(repeats)), "Baseline": other, "Its seconds": theirs}
        for name, (run, (other, theirs)) in cases.items()
    ]
    method = f"Wall time in a new process, as the median of {repeats}, on {cores()}, with the models downloaded."
    publish("speed-launch", "Launching", method, rows)


if __name__ == "__main__":
    main()
