"""Values as they cross into and out of the sandbox: JSON, with a `type` on every dict that stands for an object.

    point  {"type": "point", "x", "y", "z"}
    thing  {"type": "thing", "id", "kind", "color", "name", "position": point, "size": point}
    group  {"type": "group", "ref", "things": [thing]}, with the other keys of a thing if it holds just one
    place  {"type": "place", "ref", "name", "position": point or None}

Every key is an attribute in a program. A dict comes back as it went out; a program may also make points.
"""

from typing import Any

import numpy as np

from ...world.belief import Belief
from ...world.objects import Object
from ..stops import ToolError
from ..values import Group, Place


class Wire:
    """Groups and places stay on this side, so that a program can only hand back what it was given."""

    def __init__(self) -> None:
        self._kept: list[Group | Place] = []

    def encode(self, value: Any, belief: Belief) -> Any:
        if isinstance(value, Object):
            fields = {"id": value.id, "kind": value.kind, "color": value.color, "name": value.name}
            return {"type": "thing", **fields, "position": _point(*value.position), "size": _point(*value.size)}
        if isinstance(value, Group):
            things = [self.encode(belief.things[i], belief) for i in value.ids]
            things = things[: value.n] if value.mode == "any" else things
            single = things[0] if len(things) == 1 else {}
            return single | {"type": "group", "ref": self._keep(value), "things": things}
        if isinstance(value, Place):
            position = None if value.point is None else _point(*value.point, 0)
            return {"type": "place", "ref": self._keep(value), "name": value.name, "position": position}
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, list | tuple):
            return [self.encode(item, belief) for item in value]
        if isinstance(value, dict):
            return {str(key): self.encode(item, belief) for key, item in value.items()}
        if value is None or isinstance(value, str | int | float):
            return value
        raise ToolError(f"A tool may return things, numbers, text, lists and dicts, not a {type(value).__name__}.")

    def decode(self, value: Any, belief: Belief) -> Any:
        if isinstance(value, list | tuple | set):
            return [self.decode(item, belief) for item in value]
        if not isinstance(value, dict):
            return value
        match value:
            case {"type": "thing", "id": int(i)} if i in belief.things:
                return belief.things[i]
            case {"type": "group" | "place", "ref": int(ref)} if 0 <= ref < len(self._kept):
                return self._kept[ref]
            case {"type": "point", "x": x, "y": y, "z": z}:
                return [x, y, z]
        return {key: self.decode(item, belief) for key, item in value.items()}

    def _keep(self, value: Group | Place) -> int:
        self._kept.append(value)
        return len(self._kept) - 1


def _point(x: float, y: float, z: float) -> dict[str, Any]:
    return {"type": "point", "x": round(float(x), 4), "y": round(float(y), 4), "z": round(float(z), 4)}
