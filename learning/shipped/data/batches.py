"""Collects training data in numbered batches on disk, so that an interrupted run carries on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from ....runtime.store import replacing

PER_SEED = 10_000  # the batch numbers that belong to one seed of `sayso train`
Batch = dict[str, np.ndarray]
"""Tables by name."""


def tabulated(rows: Iterable[tuple[str, object]], dtype: type | None = None) -> Batch:
    """From rows, each with the name of its table."""
    tables = defaultdict(list)
    for name, row in rows:
        tables[name].append(row)
    return {name: np.array(table, dtype) for name, table in tables.items()}


def collect(make: Callable[[int], Batch], numbers: Sequence[int], folder: Path) -> Batch:
    """`make(number)` for each number, joined along the first axis."""
    folder.mkdir(parents=True, exist_ok=True)
    batches = []
    for number in track(numbers, f"Collecting {folder.name}", console=Console(stderr=True)):
        path = folder / f"{number}.npz"
        if not path.exists():
            made = make(number)
            with replacing(path) as file:
                np.savez(file, allow_pickle=False, **made)
        batches.append(dict(np.load(path)))
    keys = sorted({key for batch in batches for key in batch})
    return {key: np.concatenate([batch[key] for batch in batches if key in batch]) for key in keys}
