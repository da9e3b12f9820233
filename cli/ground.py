"""`sayso ground`."""

import json
import os
from argparse import Namespace
from pathlib import Path

from ..agent import photograph
from ..agent.grounding import Grounding
from ..errors import BadInput
from ..evals.store import check_usable, new_folder, write_json
from ..perception.drawing import spelled
from .display import say, stdout_kept_clear

_OPTIONS = ("depth", "intrinsics", "depth_scale", "vlm", "model", "base_url", "sam", "prompts", "examples")


def ground(arguments: Namespace) -> int:
    _check(arguments.out)
    with stdout_kept_clear():
        options = {name: getattr(arguments, name) for name in _OPTIONS}
        grounding = photograph.ground(arguments.image, arguments.instruction, **options)
    path: Path = arguments.out or new_folder(None) / "ground.png"
    picture, record = grounding.picture(), grounding.record() | {"picture": str(path)}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        picture.save(file, "PNG")
    write_json(path.with_suffix(".json"), record)
    if arguments.json:
        print(json.dumps(record))
    else:
        _show(grounding, path)
    return 0


def _check(out: Path | None) -> None:
    if out is None:
        return check_usable(None)
    if out.suffix.lower() != ".png":
        raise BadInput(f"--out {out}: give a file whose name ends in .png.")
    for path in (out, out.with_suffix(".json")):
        if os.path.lexists(path):
            raise BadInput(f"{path} exists, and nothing is ever overwritten. Give another --out.")
    return check_usable(out)


def _show(grounding: Grounding, path: Path) -> None:
    named = ", ".join(f"{number} {name}" for number, name in sorted(grounding.names.items()))
    say(f"{len(grounding.regions)} regions{': ' + named if named else ''}.")
    for number, motion in enumerate(grounding.motions, start=1):
        say(f"{number}. {motion.casting.subtask.wording}", "bold")
        for choice in motion.choices:
            say(f"   {choice.probability:.2f}  {spelled(choice)}")
    if grounding.unsure:
        say(f"Unsure: {grounding.unsure}", "bold yellow")
    say(f"Picture: {path}\nJSON: {path.with_suffix('.json')}")
