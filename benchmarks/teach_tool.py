"""Teaches the embedded model examples/tool.py and measures the result: `python benchmarks/teach_tool.py NEW_DIR`."""

import sys
import time
from pathlib import Path

import torch
from figures import publish
from safetensors.torch import load_file

import sayso
from sayso.cli.main import main as command
from sayso.evals.suites.catalogue import load_suite
from sayso.learning.shipped.adapter.examples import interpret_example
from sayso.learning.shipped.adapter.scores import grade
from sayso.models.embedded.adapter import ADAPTER, WEIGHTS
from sayso.models.embedded.llama import Llama
from sayso.models.load import load_model
from sayso.prompts.templates import render
from sayso.runtime.oracle import Oracle

TOOL = Path(__file__).parent.parent / "examples" / "tool.py"
BASICS = 150
# None of these is a wording of the tool's two examples.
WORDINGS = {
    "what area does the blue bowl cover?": "blue bowl",
    "How big is the footprint of the green cube?": "green block",
    "give me the yellow block's footprint": "yellow block",
    "how much table space does the green bowl occupy": "green bowl",
    "I need to know the area taken up by the red block": "red block",
    "footprint of the blue block, please": "blue block",
    "could you calculate the area of the green bowl for me": "green bowl",
    "how many square centimetres does the red cube cover": "red block",
    "how much surface does the blue bowl use": "blue bowl",
    "measure the footprint of the yellow brick": "yellow block",
}


def used(model: str) -> int:
    """How many of the wordings the agent answers by calling the tool on the right thing."""
    right = 0
    with sayso.Simulation("blocks") as robot:
        for instruction, thing in WORDINGS.items():
            result = sayso.Agent(robot, model=model, perception=Oracle(robot)).run(instruction)
            right += result.status == "answered" and result.program == f'answer(footprint("{thing}"))'
            print(f"{instruction}  ->  {result.program}  {result.reply}")
    return right


def unchanged(weights: Path) -> int:
    """How many `basics` instructions get the same readings as before. Only those in doubt need to be decoded."""
    tasks = list(load_suite("basics").tasks.values())
    turns = [tasks[seed % len(tasks)](seed).turns[0] for seed in range(BASICS)]
    examples = [interpret_example(turn.instruction, turn.reference or "") for turn in turns]
    base = Llama.load(torch.device("cpu"), torch.float32)
    before, after = (grade(base.adapted(load_file(each / ADAPTER)), examples, 4)[0] for each in (WEIGHTS, weights))
    same = 0
    for turn, certainty in zip(turns, map(min, before, after), strict=True):
        if certainty > 0.8:  # Then no other program can reach a threshold of 0.2 or more.
            same += 1
            continue
        prompt = render("tuned/interpret", instruction=turn.instruction)
        replies = (load_model(model).write(prompt) for model in ("embedded", f"embedded:{weights}"))
        old, new = ([program for program, _ in reply.readings or ()] for reply in replies)
        same += old == new
        if old != new:
            print(f"{turn.instruction}  ->  {new}, was {old}")
    return same


def main() -> None:
    weights, started = Path(sys.argv[1]), time.process_time()
    if status := command(["train", "language", "--plugin", str(TOOL), "--out", str(weights)]):
        sys.exit(status)
    row = {
        "Core-minutes to teach": (time.process_time() - started) / 60,
        "Unseen wordings answered with the tool": f"{used(f'embedded:{weights}')} of {len(WORDINGS)}",
        "`basics` instructions read as before": f"{unchanged(weights)} of {BASICS}",
    }
    method = """`sayso train language --plugin examples/tool.py`, a tool with two example lines, timed as CPU time.
        The model-written wordings go through the agent on simulator truth. An instruction of `basics` is read as before
        if both adapters give it the same programs above their threshold."""
    publish("teach-tool", "Teaching the embedded model a tool", method, [row])


if __name__ == "__main__":
    main()
