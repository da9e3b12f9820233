"""Compares each part that Sayso implements itself with the library that could take its place."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from statistics import median
from typing import Any

import numpy as np
import torch
from figures import publish
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file
from sklearn.linear_model import RANSACRegressor
from stock_parts import StockModel
from torch.nn.functional import cross_entropy
from transformers import LlamaForCausalLM
from trimesh.registration import icp

from sayso import Simulation
from sayso.learning.shipped.adapter.batches import pack, reply_logits
from sayso.learning.shipped.adapter.examples import mixture
from sayso.learning.shipped.language import LESSON, RANK
from sayso.models import hardware
from sayso.models.embedded import llama
from sayso.models.embedded.adapter import ADAPTER, WEIGHTS
from sayso.models.embedded.language import EmbeddedModel
from sayso.models.protocol import Vocabulary
from sayso.perception.cameras.calibration import find_table, levelled, register_cameras
from sayso.perception.cameras.filtering import smoothed
from sayso.perception.cameras.foreground import raised
from sayso.perception.photos import surface
from sayso.planning.vocabulary import COLORS, COMMON_NOUNS
from sayso.prompts.templates import render
from sayso.robot.kinematics import Kinematics

METHOD = """On one thread, in {dtype}; each figure is the median of {repeats}. Loading is timed in a new process that
has imported torch, and ends with a first forward pass of each model. `generate` runs in float32, unconstrained.
Both fine-tuning steps train layers {frozen} and up on the same packed batches. Registration starts from the levelled
cameras of the scene `kitchen` with `--rough`, and its error is how far the two cameras then disagree about the corners
of a 60 x 40 cm area. Both plane fits try 300 samples of the same 3,000 points, and scikit-learn's time includes
its import."""
NEW_PROCESS = """
import time, numpy, scipy.ndimage, scipy.optimize, scipy.spatial, torch
from sayso.models import hardware
from sayso.models.embedded import deberta, llama, siglip
began, tokens = time.process_time(), torch.arange(500, 530)[None]
{}
print(time.process_time() - began)
"""
OUR_MODELS = """
from sayso.models.embedded.check import Checker
from sayso.models.embedded.language import EmbeddedModel, Prompt
EmbeddedModel().score(Prompt("", "put the red block in the blue bowl, and then the green one"), ["put(", "pick("])
Checker().judge("put the red block in the blue bowl", ['put("red block", inside("blue bowl"))'])
siglip.ImageEncoder().embed(numpy.zeros((1, 224, 224, 3), numpy.uint8))
"""
THEIR_MODELS = """
from transformers import DebertaV2Model, LlamaForCausalLM, SiglipVisionModel
from sayso.models.hub import fetch
torch.set_grad_enabled(False)
for kind, ours in ((LlamaForCausalLM, llama), (DebertaV2Model, deberta), (SiglipVisionModel, siglip)):
    folder = fetch(ours.REPO, ours.REVISION, ["config.json", "model.safetensors"])
    model = kind.from_pretrained(folder, dtype=hardware.dtype())
    model(torch.zeros(1, 3, 224, 224) if ours is siglip else tokens)
"""
COMMANDS = ("put the red block in the blue bowl", "put all the fruit in the basket", "stack the blocks on the plate")
CORNERS = np.array([[x, y, 0, 1] for x in (-0.3, 0.3) for y in (-0.2, 0.2)]).T

Pair = tuple[float, float]
"""Sayso's figure, and the library's."""


def cpu_seconds(run: Callable[[int], object], repeats: int) -> float:
    """The median for `run(1)` to `run(repeats)`, after `run(0)` to warm up."""
    times = []
    for number in range(repeats + 1):
        began = time.process_time()
        run(number)
        times.append(time.process_time() - began)
    return median(times[1:])


def in_new_process(code: str) -> float:
    command, environment = [sys.executable, "-c", NEW_PROCESS.format(code)], os.environ | {"OMP_NUM_THREADS": "1"}
    return float(subprocess.run(command, capture_output=True, check=True, env=environment).stdout.split()[-1])


def loading(repeats: int) -> Pair:
    ours, theirs = (median(in_new_process(code) for _ in range(repeats)) for code in (OUR_MODELS, THEIR_MODELS))
    return ours, theirs


def decoding(repeats: int) -> Pair:
    calls = tuple((name, ()) for name in ("put", "stack", "every", "inside", "on"))
    vocabulary = Vocabulary((*calls, ("stack", ("place",))), (*COLORS, *COMMON_NOUNS))
    prompts = [render("tuned/interpret", instruction=command) for command in COMMANDS]
    ours, theirs = (
        cpu_seconds(lambda n, model=model: model.write(prompts[n % len(prompts)], vocabulary), repeats)
        for model in (EmbeddedModel(), StockModel())
    )
    return ours, theirs


def fine_tuning(repeats: int) -> Pair:
    batches = list(islice(pack(mixture("benchmark"), LESSON.rows), repeats + 1))
    base = llama.Llama.load(torch.device("cpu"), hardware.dtype())
    adapter = {name: factor.float().requires_grad_() for name, factor in load_file(WEIGHTS / ADAPTER).items()}
    model: Any = LlamaForCausalLM.from_pretrained(llama.REPO, revision=llama.REVISION, dtype=hardware.dtype())
    parts = [part for joined in llama.MATRICES.values() for part in joined]
    targets = [f"layers.{layer}.{part}" for layer in range(LESSON.frozen, llama.LAYERS) for part in parts]
    inject_adapter_in_model(LoraConfig(r=RANK, target_modules=targets), model)

    def ours(number: int) -> None:
        batch = batches[number]
        logits = reply_logits(base.attached(adapter), batch, frozen=LESSON.frozen)
        cross_entropy(logits.float(), batch.answers).backward()

    def theirs(number: int) -> None:
        batch = batches[number]
        hidden = model.model(batch.tokens, position_ids=batch.positions, use_cache=False).last_hidden_state
        cross_entropy(model.lm_head(hidden.flatten(0, 1)[batch.asked]).float(), batch.answers).backward()

    return cpu_seconds(ours, repeats), cpu_seconds(theirs, repeats)


def registration(repeats: int) -> Pair:
    ours, theirs = np.median([_disagreements(seed) for seed in range(700, 700 + repeats)], axis=0).tolist()
    return ours, theirs


def _disagreements(seed: int) -> list[float]:
    """Millimetres, after Sayso's registration and after trimesh's."""
    with Simulation("kitchen", seed, rough=True) as robot:
        skeleton, views = Kinematics(robot.description).skeleton(robot.state().joints), {}
        true = {name: robot.camera_pose(name) for name in robot.description.cameras}
        for name in true:
            table = find_table(frame := robot.capture(name))
            assert table
            frame = smoothed(replace(frame, world_from_camera=levelled(frame.world_from_camera, table)), table.noise)
            views[name] = frame, frame.points[raised(frame, skeleton, robot.description.girth)]
    (fixed, target), (moving, source) = views.values()
    shift = icp(source[:: len(source) // 1200 + 1], target, reflection=False, scale=False)[0]
    results = register_cameras(views, list(views)).values(), (fixed.world_from_camera, shift @ moving.world_from_camera)
    corners = ([pose @ np.linalg.inv(true[n]) @ CORNERS for n, pose in zip(true, r, strict=True)] for r in results)
    return [1000 * float(np.linalg.norm(one - other, axis=0).max()) for one, other in corners]


def plane_fitting(repeats: int) -> Pair:
    with Simulation("kitchen", 700, rough=True) as robot:
        frame = replace(robot.capture("front"), world_from_camera=np.eye(4))
    rng = np.random.default_rng(0)
    points = rng.choice(frame.points[frame.depth > 0], 3000)
    library = RANSACRegressor(residual_threshold=surface.FLAT, max_trials=300, stop_probability=1, random_state=0)
    ours = cpu_seconds(lambda _: surface._likeliest_plane(points, rng), repeats)
    fitting = cpu_seconds(lambda _: library.fit(points[:, :2], points[:, 2]), repeats)
    return ours, fitting + in_new_process("from sklearn.linear_model import RANSACRegressor")


CASES = (
    ("Loading Llama, DeBERTa and SigLIP", "transformers", "CPU seconds", loading),
    ("Writing a program", "transformers' `generate`", "CPU seconds", decoding),
    ("A LoRA fine-tuning step", "peft", "CPU seconds", fine_tuning),
    ("Registering two cameras", "trimesh's ICP", "Millimetres of error", registration),
    ("Fitting the table's plane", "scikit-learn's RANSAC", "CPU seconds", plane_fitting),
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats, rows = parser.parse_args().repeats, []
    torch.set_num_threads(1)
    for work, library, unit, measure in CASES:
        ours, theirs = measure(repeats)
        row = {"Work": work, "Library": library, "Measure": unit, "Sayso": ours, "The library": theirs}
        rows.append(row | {"Times Sayso's": theirs / ours})
    method = METHOD.format(dtype=hardware.dtype(), repeats=repeats, frozen=LESSON.frozen)
    publish("speed-libraries", "Against libraries", method, rows)


if __name__ == "__main__":
    main()
