"""One self-contained HTML page for a run or an evaluation."""

import base64
from pathlib import Path
from typing import Any

import jinja2

from ..errors import BadInput
from .store import CLIP, EPISODES, RECORD, REPORT, read_episodes, read_plan, read_record, replacing
from .summary import outcome, summarise


def write_report(folder: Path) -> Path:
    """Build the page from the folder's records. An evaluation's are read one at a time, and may be unfinished."""
    if (folder / EPISODES).is_file():
        config = read_plan(folder) or {}
        page = {"summary": summarise(read_episodes(folder), config), "records": read_episodes(folder), "clip": None}
    elif (folder / RECORD).is_file():
        record = read_record((folder / RECORD).read_bytes(), str(folder / RECORD))
        clip = base64.b64encode((folder / CLIP).read_bytes()).decode() if (folder / CLIP).is_file() else None
        config, page = record["config"], {"summary": None, "records": [record], "clip": clip}
    else:
        raise BadInput(f"{folder} holds no {EPISODES} or {RECORD}. Give the folder of an evaluation or a run.")
    preambles: dict[str, int] = {}
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "outcome": outcome,
        "percent": lambda share: "-" if share is None else f"{100 * share:.1f}%",
        "preamble_number": lambda text: preambles.setdefault(text, len(preambles) + 1),
    }
    stream = environment.get_template("report.html").generate(
        page, config=config, notes=caveats(config), preambles=preambles
    )
    with replacing(folder / REPORT) as file:
        file.writelines(piece.encode(errors="replace") for piece in stream)
    return folder / REPORT


def caveats(config: dict[str, Any]) -> list[str]:
    """What must be said beside a result, lest it be taken for more than it is."""
    notes = {
        "Oracle perception: the agent was given simulator truth.": config.get("perception") == "oracle",
        "Reference programs: no language model was used.": config.get("model") == "reference",
        "The embedded model was trained on these kinds of task, so the unseen cells are not unseen to it.": (
            config.get("suite") == "tabletop" and config.get("model") == "embedded"
        ),
    }
    return [note for note, applies in notes.items() if applies]
