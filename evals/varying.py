"""What makes one task of a file differ from seed to seed: its `vary` variables and its `clutter`."""

import random
import re
from collections.abc import Mapping
from typing import Any

from ..files import MAX_EXPANDED, one_of
from ..planning.vocabulary import COLORS
from ..sim.scene import Item, Scene

CLUTTER = ("block", "ball", "cup", "can", "sponge", "bottle")
_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")


def check(name: str, choices: Any) -> None:
    if not _VARIABLE.fullmatch(f"${name}"):
        raise ValueError("a variable's name is made of letters, digits and underscores")
    if not (isinstance(choices, list) and choices):
        _range(choices)


def draw(variables: Mapping[str, Any], rng: random.Random) -> dict[str, Any]:
    """A value for each. Variables with the same list get different values, for as long as the list lasts."""
    values: dict[str, Any] = {}
    for name, choices in variables.items():
        if isinstance(choices, list):
            taken = [value for other, value in values.items() if variables[other] == choices]
            values[name] = rng.choice([choice for choice in choices if choice not in taken] or choices)
        else:
            low, high = _range(choices)
            whole = not any("." in text or "e" in text.lower() for text in choices.values())
            values[name] = str(rng.randint(int(low), int(high)) if whole else round(rng.uniform(low, high), 3))
    return values


def fill(data: Any, values: Mapping[str, Any]) -> Any:
    """`data` with each `$name` replaced. One that stands alone may be replaced by a list or a mapping."""
    if str(data).count("$") * max((len(str(value)) for value in values.values()), default=0) > MAX_EXPANDED:
        raise ValueError(f"its variables may expand to more than the limit of {MAX_EXPANDED:,} characters")
    return _filled(data, values)


def _filled(data: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(data, dict):
        return {key: _filled(item, values) for key, item in data.items()}
    if isinstance(data, list):
        return [_filled(item, values) for item in data]
    if not isinstance(data, str):
        return data

    def value(match: re.Match[str]) -> Any:
        return values[one_of(match[1] or match[2], values, "variable")]

    alone = _VARIABLE.fullmatch(data)
    return value(alone) if alone else _VARIABLE.sub(lambda match: str(value(match)), data)


def cluttered(scene: Scene, count: int, rng: random.Random) -> Scene:
    """With bystanders of kinds that the scene lacks, so that "the block" and "every cup" keep their meaning."""
    kinds = [kind for kind in CLUTTER if all(item.kind != kind for item in scene.objects)]
    if count and not kinds:
        raise ValueError(f"the scene has every kind that clutter is drawn from: {', '.join(CLUTTER)}")
    drawn = rng.sample([(kind, color) for kind in kinds for color in COLORS], count)
    return scene.model_copy(update={"objects": (*scene.objects, *(Item(kind=k, color=c) for k, c in drawn))})


def _range(choices: Any) -> tuple[float, float]:
    try:
        low, high = float(choices["from"]), float(choices["to"])
    except (KeyError, TypeError, ValueError):
        low, high = 1, 0
    if not -1e9 < low <= high < 1e9 or len(choices) != 2:
        raise ValueError("expected a list of values, or a range such as {from: -0.2, to: 0.2}")
    return low, high
