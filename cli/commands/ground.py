"""`sayso ground`."""

import json
from argparse import Namespace
from pathlib import Path

from ...agent.photos import photograph
from ...agent.photos.grounding import Grounding
from ...perception.marks.drawing import spelled
from ...runtime.store import new_folder
from ..display import say, stdout_kept_clear
from ..pictures import check_free, save

_OPTIONS = ("depth", "intrinsics", "depth_scale", "vlm", "model", "base_url", "sam", "prompts", "examples")


def ground(arguments: Namespace) -> int:
    check_free(arguments.out, "--out", ".json")
    with stdout_kept_clear():
        options = {name: getattr(arguments, name) for name in _OPTIONS}
        grounding = photograph.ground(arguments.image, arguments.instruction, **options)
    path: Path = arguments.out or new_folder(None) / "ground.png"
    record = grounding.record() | {"picture": str(path)}
    save(grounding.picture(), path, record)
    if arguments.json:
        print(json.dumps(record))
    else:
        _show(grounding, path)
    return 0


def _show(grounding: Grounding, path: Path) -> None:
    named = ", ".join(f"{number} {name}" for number, name in sorted(grounding.names.items()))
    say(f"{len(grounding.regions)} regions{': ' + named if named else ''}.")
    for number, motion in enumerate(grounding.motions, start=1):
        say(f"{number}. {motion.assignment.subtask.wording}", "bold")
        for choice in motion.choices:
            say(f"   {choice.probability:.2f}  {spelled(choice)}")
    if grounding.unsure:
        say(f"Unsure: {grounding.unsure}", "bold yellow")
    say(f"Picture: {path}\nJSON: {path.with_suffix('.json')}")
