"""Where the embedded language model's adapter lies, and what its card says. Nothing here needs torch."""

import json
from pathlib import Path
from typing import Any

from ...errors import BadInput

WEIGHTS = Path(__file__).parent.parent / "weights"
ADAPTER, CARD = "language.safetensors", "language.json"


def folder_of(spec: str) -> Path | None:
    """The weights that `embedded` or `embedded:DIR` names. None for any other model."""
    backend, _, name = spec.partition(":")
    return (Path(name).expanduser() if name else WEIGHTS) if backend == "embedded" else None


def read_card(folder: Path) -> dict[str, Any]:
    if missing := [name for name in (ADAPTER, CARD) if not (folder / name).is_file()]:
        raise BadInput(f"{folder} lacks {', '.join(missing)}. `sayso train language --out {folder}` makes them.")
    try:
        card = json.loads((folder / CARD).read_bytes())
        float(card["calibration"]["threshold"])
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{folder / CARD} is not a card that `sayso train language` wrote.") from None
    return card
