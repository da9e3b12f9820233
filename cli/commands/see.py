"""`sayso see`."""

import json
from argparse import Namespace
from pathlib import Path

from PIL import Image

from ...agent.photos import seeing
from ...errors import BadInput
from ...runtime.store import new_folder
from ..display import say, stdout_kept_clear
from ..pictures import check_free, save

_OPTIONS = ("depth", "intrinsics", "depth_scale", "find", "vlm", "base_url", "sam", "prompts")


def see(arguments: Namespace) -> int:
    out, masks = arguments.out, arguments.masks
    check_free(out, "--out", ".json")
    if masks:
        check_free(masks, "--masks")
        if out and masks.resolve() == out.resolve():
            raise BadInput("--masks and --out name the same file. Give each its own.")
    with stdout_kept_clear():
        seen = seeing.see(arguments.image, **{name: getattr(arguments, name) for name in _OPTIONS})
    path: Path = out or new_folder(None) / "see.png"
    record = seen.record() | {"picture": str(path), "masks": masks and str(masks)}
    save(seen.picture(), path, record)
    if masks:
        save(Image.fromarray(seen.labels()), masks)
    if arguments.json:
        print(json.dumps(record))
    else:
        _show(seen, path, masks)
    return 0


def _show(seen: seeing.Seen, path: Path, masks: Path | None) -> None:
    if seen.photo.photo.depth is not None and not seen.outlined.measured:
        say("The depth shows no supporting surface, so things were told apart by colour alone.", "yellow")
    for number, thing in seen.things.items():
        size = " x ".join(f"{100 * extent:.0f}" for extent in thing.size)
        say(f"{number}. {thing.name}" + f", {size} cm" * seen.outlined.measured)
    if not seen.things:
        say("I see nothing on the surface.")
    if seen.found:
        say(seen.found.reply, "bold")
    say(f"Picture: {path}\nJSON: {path.with_suffix('.json')}" + f"\nMasks: {masks}" * bool(masks))
