"""Collects training data in numbered batches on disk, so that an interrupted run carries on."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

Batch = dict[str, np.ndarray]


def collect(make: Callable[[int], Batch], numbers: Sequence[int], folder: Path) -> Batch:
    """`make(number)` for each number, joined along the first axis."""
    folder.mkdir(parents=True, exist_ok=True)
    batches = []
    for number in track(numbers, f"Collecting {folder.name}", console=Console(stderr=True)):
        path = folder / f"{number}.npz"
        if not path.exists():
            np.savez(path.with_suffix(".part.npz"), allow_pickle=False, **make(number))
            path.with_suffix(".part.npz").replace(path)
        batches.append(dict(np.load(path)))
    keys = sorted({key for batch in batches for key in batch})
    return {key: np.concatenate([batch[key] for batch in batches if key in batch]) for key in keys}
