"""Says when the embedded language model cannot make use of the user's prompts or tools, and what would mend that."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from ..models.embedded.adapter import folder_of, read_card
from ..prompts import templates
from ..prompts.docstrings import EXAMPLES
from ..runtime.settings import Settings

OUT = "my-weights"


def advice(settings: Settings) -> list[str]:
    """For settings that have been checked."""
    weights, prompts = folder_of(settings.model), settings.prompts
    if weights is None:
        return []
    card, notes = read_card(weights), []
    trained = card.get("prompts", {})
    tuned = [name for name in templates.names() if name.startswith(templates.TUNED)]
    changed = [n for n in tuned if templates.fingerprint(n, prompts) != trained.get(n, templates.fingerprint(n))]
    untaught = [name for name in EXAMPLES if name not in card.get("tools", ())]
    if changed:
        notes.append(f"The embedded model was trained on another wording of {', '.join(changed)}, and may do worse.")
    if untaught:
        notes.append(f"The embedded model has not been taught {', '.join(untaught)}, and reads no docstrings.")
    if bare := [name for name in untaught if not EXAMPLES[name]]:
        notes.append(f"Put a line or two of the form `sentence => program` in the docstring of {', '.join(bare)}.")
    if notes:
        notes.append(f"To teach it: {teaching(settings.plugins, prompts)}. Then use --model embedded:{OUT}.")
    unread = [n for n in templates.names() if templates.fingerprint(n, prompts) != templates.fingerprint(n)]
    if settings.vlm == "embedded" and (unread := [name for name in unread if name not in tuned]):
        notes.append(f"The embedded models read only the prompts in {templates.TUNED}, and not {', '.join(unread)}.")
    return notes


def teaching(plugins: Sequence[str], prompts: Path | None = None) -> str:
    """The one command that teaches the embedded model these."""
    options = [word for plugin in plugins for word in ("--plugin", plugin)]
    return shlex.join(
        ["sayso", "train", "language", *options, *(["--prompts", str(prompts)] if prompts else []), "--out", OUT]
    )
