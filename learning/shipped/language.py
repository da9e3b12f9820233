"""Trains the embedded language model's adapter."""

import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn import functional as F
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ...errors import BadInput
from ...models import hardware
from ...models.embedded.adapter import ADAPTER, CARD, WEIGHTS, read_card
from ...models.embedded.llama import MATRICES, REPO, REVISION, Llama, load_tokenizer
from ...prompts import templates
from ...runtime.store import replacing
from ..text.examples import Speaker
from ..text.written import Written
from .adapter.batches import ROW, Batch, pack, packed_block, reply_logits
from .adapter.examples import SHARES, interpret_example, mixture
from .adapter.fine_tuning import OwnLines
from .adapter.scores import assess, grade

RANK = 32
WARM_UP = 0.03  # the share of training over which the rate rises
LEARNED = 0.01  # when fine-tuning, a token with a lower loss gives no gradient
CHECKPOINT = "language-checkpoint.pt"
CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Recipe:
    rows: int
    """Rows of tokens in a step."""
    rate: float
    held: int
    """Held-back examples on which the result is scored and calibrated."""
    dropout: float = 0.0
    frozen: int = 0
    """The lowest layers, which are left as they are."""
    decay: float = 0.05


RECIPES = {"cuda": Recipe(rows=64, rate=1e-3, held=8000, dropout=0.05), "cpu": Recipe(rows=4, rate=2e-4, held=400)}
FINE_TUNING = Recipe(rows=3, rate=2.5e-4, held=100, frozen=10, decay=0.0)


@dataclass
class Progress:
    subject: str
    """A digest of the lines and prompts, so that a checkpoint is not resumed with others."""
    steps: int = 0
    examples: int = 0
    seconds: float = 0.0


def train_language(
    out: Path,
    *,
    steps: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    start: Path | None = WEIGHTS,
    lines: Sequence[Written] = (),
    tools: Sequence[str] = (),
    prompts: Path | None = None,
    resume: bool = True,
    recipe: Recipe | None = None,
    command: str = "sayso train",
    report: Callable[[str], None] = print,
) -> dict:
    """Train until `steps` or `seconds` are spent, write the adapter and its card to `out`, and return the card.

    It continues from the adapter in the folder `start`, or with None begins afresh. A run that was cut short leaves
    a checkpoint in `out`, which `resume` takes up. With `lines` it fine-tunes on those, which teach `tools`.
    """
    if min((limit for limit in (steps, seconds) if limit is not None), default=0) <= 0:
        raise BadInput("Training needs a positive number of steps or of seconds.")
    _check_room(lines, prompts)
    wordings = {n: templates.fingerprint(n, prompts) for n in templates.names() if n.startswith(templates.TUNED)}
    subject = hashlib.sha256(repr(([line.line for line in lines], wordings)).encode()).hexdigest()
    device = hardware.device()
    recipe = recipe or (FINE_TUNING if lines else RECIPES[device.type])
    out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)
    base = Llama.load(device, hardware.dtype())
    first = _fresh(base) if start is None else load_file(start / ADAPTER)
    adapter = {name: first[name].to(device, torch.float32).requires_grad_() for name in sorted(first)}
    optimizer = torch.optim.AdamW(adapter.values(), betas=(0.9, 0.98), weight_decay=recipe.decay, fused=True)
    progress = _restore(out / CHECKPOINT, adapter, optimizer, subject) if resume else Progress(subject)

    stream = f"{seed} {progress.steps}"
    own = OwnLines(lines, stream, prompts) if lines else None
    batches = pack(own, recipe.rows) if own else iter(_loader(stream, prompts, recipe.rows, device))
    # A GPU is faster with a few large products; a CPU, with the least arithmetic.
    run, joined = (
        (torch.compile(packed_block), base.adapted) if device.type == "cuda" else (packed_block, base.attached)
    )
    clock = None
    while (spent := max(progress.steps / (steps or math.inf), progress.seconds / (seconds or math.inf))) < 1:
        batch: Batch = next(batches)
        progress.examples += len(batch.owners.unique_consecutive())
        batch = batch.to(device)
        loss = _backward(reply_logits(joined(adapter), batch, recipe.dropout, run, recipe.frozen), batch, own)
        torch.nn.utils.clip_grad_norm_(adapter.values(), 1.0)
        optimizer.param_groups[0]["lr"] = recipe.rate * min(0.05 + spent / WARM_UP, 1 - spent)
        optimizer.step()
        optimizer.zero_grad()

        # The first step, which compiles, is not charged.
        last, now = progress.seconds, time.monotonic()
        progress.steps, progress.seconds, clock = progress.steps + 1, last + now - (clock or now), now
        if _passed(last, progress.seconds, 10) or not last:
            report(f"{spent:4.0%}  step {progress.steps}  {progress.examples} examples  loss {loss.item():.4f}")
        if _passed(last, progress.seconds, CHECKPOINT_SECONDS):
            _checkpoint(out / CHECKPOINT, adapter, optimizer, progress)

    shipped = {name: factor.detach().half().cpu() for name, factor in adapter.items()}
    before, model = start and read_card(start), base.adapted(shipped)
    threshold = before["calibration"]["threshold"] if before and own else None
    results = assess(model, recipe.held, recipe.rows, seed, prompts, threshold)
    data = {"source": "generated by sayso.learning from model-written sentences", "shares": SHARES}
    if own:
        _, exact = grade(model, own.sample(max(recipe.held // 4, 1)), recipe.rows)
        results["scores"]["lesson_exact_match"] = float(exact.mean())
        data["lesson"] = {"lines": len(lines), "share": own.share, "frozen_layers": recipe.frozen}
    card = {
        "base": REPO,
        "revision": REVISION,
        "rank": RANK,
        "data": data,
        "prompts": wordings,
        "tools": list(tools),
        "seed": seed,
        "command": command,
        "training": asdict(progress) | {"tokens_per_step": recipe.rows * ROW, "rate": recipe.rate, "on": device.type},
        "earlier_runs": [*before.get("earlier_runs", ()), _run(before)] if before else [],
        **results,
    }
    with replacing(out / CARD) as card_file, replacing(out / ADAPTER) as file:
        file.write(save(shipped))
        card_file.write(json.dumps(card, indent=2).encode() + b"\n")
    (out / CHECKPOINT).unlink(missing_ok=True)
    return card


def _run(card: dict) -> dict:
    """What a later card keeps of the run that wrote this one."""
    training = card.get("training", {})
    return {"command": card.get("command")} | {name: training.get(name) for name in ("steps", "examples", "on")}


def _backward(logits: Tensor, batch: Batch, own: OwnLines | None) -> Tensor:
    """Returns the mean loss. `own` is told of each token's, and learned tokens then give no gradient."""
    losses = F.cross_entropy(logits.float(), batch.answers, reduction="none")
    if own:
        own.mark(batch.owners, losses.detach())
    (losses * (losses > LEARNED) if own else losses).mean().backward()
    return losses.detach().mean()


def _check_room(lines: Sequence[Written], prompts: Path | None) -> None:
    """An example that is longer than a row would never be trained on."""
    tokenizer, speaker = load_tokenizer(), Speaker(Random(0))
    for name in templates.names():
        text = "".join(templates.sources(f"{name}.md", prompts).values())
        if name.startswith(templates.TUNED) and len(tokenizer.encode(text)) > ROW * 3 // 4:
            raise BadInput(f"The template {name} is too long to train on: keep it under {ROW * 3 // 4} tokens.")
    for line in lines:
        if len(tokenizer.encode("".join(interpret_example(*speaker.say(line), prompts)))) > ROW:
            raise BadInput(f"The example {line.sentence[:60]!r} is longer than the limit of {ROW} tokens.")


def _passed(before: float, after: float, period: float) -> bool:
    return after // period > before // period


def _fresh(base: Llama) -> dict[str, Tensor]:
    adapter = {}
    for name in MATRICES:
        layers, inputs, outputs = base.stacks[name].shape
        adapter[f"{name}.a"] = torch.randn(layers, inputs, RANK) / math.sqrt(inputs)
        adapter[f"{name}.b"] = torch.zeros(layers, RANK, outputs)
    return adapter


def _checkpoint(path: Path, adapter: dict[str, Tensor], optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    with replacing(path) as file:
        torch.save({"adapter": adapter, "optimizer": optimizer.state_dict(), "progress": asdict(progress)}, file)


def _restore(path: Path, adapter: dict[str, Tensor], optimizer: torch.optim.Optimizer, subject: str) -> Progress:
    if not path.is_file():
        return Progress(subject)
    saved = torch.load(path, map_location="cpu", weights_only=True)
    if saved["progress"].get("subject") != subject:
        raise BadInput(f"{path} was left by training on other examples or prompts. Give --no-resume or another --out.")
    for name, factor in adapter.items():
        factor.data.copy_(saved["adapter"][name].data)
    optimizer.load_state_dict(saved["optimizer"])
    return Progress(**saved["progress"])


class _Batches(IterableDataset):
    def __init__(self, seed: str, prompts: Path | None, rows: int) -> None:
        self._seed, self._prompts, self._rows = seed, prompts, rows

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        return pack(mixture(f"{self._seed} {worker and worker.id}", self._prompts), self._rows)


def _loader(seed: str, prompts: Path | None, rows: int, device: torch.device) -> DataLoader:
    """A GPU needs most of the cores to keep it fed."""
    workers = max((os.cpu_count() or 1) - 3, 1) if device.type == "cuda" else 0
    return DataLoader(_Batches(seed, prompts, rows), batch_size=None, num_workers=workers, pin_memory=workers > 0)
