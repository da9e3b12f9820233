"""Times one conversation, with a turn for each feature, through each interface. The page needs Chromium on PATH."""

import itertools
import os
import re
import shutil
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio.from_thread import start_blocking_portal
from figures import publish
from mcp import Client, StdioServerParameters
from playwright.sync_api import sync_playwright
from remote import remote
from tables import SAYSO, SIZES, add_seed, cores, table

import sayso
from sayso.runtime.robots import open_robot
from sayso.sim.scene import load_scene

OPENING = "where is the {block}?"
FEATURES = {
    "Question": "how many blocks are there?",
    "Fact by sight": "is the {bowl} empty?",
    "Command": "put the {block} in the {bowl}",
    "Follow-up": "undo that",
    "With a constraint": "put the {block} in the {bowl} and stay 10 cm away from the button",
    "Job with marks": "press the button",
}
METHOD = """Seconds from sending each turn to having its reply, at the client, on {cores}. Python is the baseline: the
others hold the same conversation in the same scene (seed {seed}), with no cache of replies. An opening question, which
loads the models and names the objects, is not timed. The page runs at `--speed 100` in headless Chromium, with the 3D
view connected but behind the camera's, as there is no GPU to draw it. Through rosbridge the simulation is in another
process and moves as fast as it can. A turn that does not end `done` or `answered` has its status beside it. The turns
are: {turns}."""

NEXT_STATUS = """(before) => new Promise((done) => {
    const check = () => {
        const status = document.querySelectorAll(".reply small")[before];
        if (status) observer.disconnect(), done(status.textContent);
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { childList: true, subtree: true });
    check();
})"""
"""Playwright's own waits poll, up to half a second apart."""

Say = Callable[[str], str]
"""From an instruction to the turn's status."""


@contextmanager
def python(scene: Path, seed: int) -> Iterator[Say]:
    with sayso.Simulation(scene, seed) as robot:
        agent = sayso.Agent(robot, seed=seed)
        yield lambda text: agent.run(text).status


@contextmanager
def terminal(scene: Path, seed: int) -> Iterator[Say]:
    words = [*SAYSO, "chat", f"--scene={scene}", f"--seed={seed}", f"--out={scene.parent}/chat", "--no-clip"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def say(text: str) -> str:
            print(text, file=process.stdin, flush=True)
            return next(end[1] for line in process.stdout or () if (end := re.search(r"\((\w+), [\d.]+ s\)$", line)))

        yield say
        process.communicate()


@contextmanager
def page(scene: Path, seed: int) -> Iterator[Say]:
    words = [*SAYSO, "ui", f"--scene={scene}", f"--seed={seed}", f"--out={scene.parent}/page", "--no-clip"]
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen([*words, "--port=0", "--speed=100"], stdout=subprocess.PIPE, text=True)
        )
        stack.callback(process.terminate)
        address = next(iter(process.stdout or ())).split()[-1]
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-background-networking"])
        tab = stack.enter_context(browser).new_page(viewport={"width": 800, "height": 480})
        tab.set_default_timeout(300_000)
        with tab.expect_websocket(lambda socket: socket.url.endswith("/view")):
            tab.goto(address)
        tab.get_by_role("radio", name="Camera").check()
        tab.get_by_role("textbox").focus()
        replies = itertools.count()

        def say(text: str) -> str:
            tab.keyboard.insert_text(text)
            tab.keyboard.press("Enter")
            return tab.evaluate(NEXT_STATUS, next(replies))

        yield say


@contextmanager
def mcp(scene: Path, seed: int) -> Iterator[Say]:
    words = [*SAYSO[1:], "mcp", f"--scene={scene}", f"--seed={seed}"]
    client = Client(StdioServerParameters(command=SAYSO[0], args=words, env=dict(os.environ)))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield lambda text: portal.call(client.call_tool, "command", {"instruction": text}).structured_content["status"]


@contextmanager
def rosbridge(scene: Path, seed: int) -> Iterator[Say]:
    with remote(load_scene(scene), seed, real_time=False) as served, open_robot(served.file) as robot:
        agent = sayso.Agent(robot, seed=seed, confirm=False)
        yield lambda text: agent.run(text).status


INTERFACES = {"Python": python, "Terminal": terminal, "Page": page, "MCP": mcp, "rosbridge": rosbridge}


def converse(interface: str, count: int, seed: int) -> tuple[dict[str, object], float]:
    """The cell for each feature, and the seconds in all."""
    scene, block, bowl = table(count, seed)
    cells, total = dict[str, object](), 0.0
    with TemporaryDirectory() as folder:
        (file := Path(folder, "scene.json")).write_text(scene.model_dump_json(exclude_defaults=True))
        with INTERFACES[interface](file, seed) as say:
            say(OPENING.format(block=block))
            for feature, text in FEATURES.items():
                began = time.perf_counter()
                status = say(text.format(block=block, bowl=bowl))
                total += (seconds := time.perf_counter() - began)
                cells[feature] = seconds if status in ("done", "answered") else f"{seconds:.3g} ({status})"
    return cells, total


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, nargs="+", default=SIZES)
    parser.add_argument("--through", nargs="+", choices=list(INTERFACES)[1:], default=list(INTERFACES)[1:])
    add_seed(parser)
    arguments, rows = parser.parse_args(), []
    for count in arguments.objects:
        runs = {name: converse(name, count, arguments.seed) for name in ("Python", *arguments.through)}
        for name, (cells, total) in runs.items():
            rows.append({"Objects": count, "Through": name, **cells, "Times Python's": total / runs["Python"][1]})
    turns = ", ".join(f'"{text.format(block="block", bowl="bowl")}"' for text in FEATURES.values())
    method = METHOD.format(cores=cores(), seed=arguments.seed, turns=turns)
    publish("speed-interfaces", "Each feature through each interface", method, rows)


if __name__ == "__main__":
    main()
