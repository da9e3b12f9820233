"""From the arguments of an `expect` call to the bodies, points and earlier worlds that they name."""

from collections.abc import Sequence, Set
from typing import Annotated, Any

import numpy as np

from ...files import spelt
from ...planning.vocabulary import PLACES
from ...sim.catalogue import HOLLOW
from .world import Body, World

Things = str | list[str]
Place = str | list[float]
"""An object, "gripper", a named place such as "top left", or [x, y] or [x, y, z]."""
Metres = Annotated[float, "metres"]


class Lookup:
    """`worlds` and `origin` are the judge's. What names nothing raises a ValueError that lists the alternatives."""

    def __init__(self, worlds: Sequence[World], origin: int) -> None:
        self._worlds, self._origin, self._now = worlds, origin, worlds[-1]

    def bodies(self, things: Things, least: int = 1) -> list[Body]:
        names = things if isinstance(things, list) else [things]
        if len(names) < least:
            raise ValueError(f"expected at least {least} object{'s' * (least > 1)}")
        return [self.body(name) for name in names]

    def body(self, name: str) -> Body:
        return self._now.bodies[spelt(str(name), self._now.bodies, "object")]

    def names(self, things: Things, least: int = 1) -> list[str]:
        """As the scene spells them."""
        return [body.name for body in self.bodies(things, least)]

    def of_kind(self, things: Things, kinds: Set[str], least: int = 1) -> list[Body]:
        bodies = self.bodies(things, least)
        for body in bodies:
            if body.kind not in kinds:
                raise ValueError(f"{body.name!r} is a {body.kind}, and this is for: {', '.join(sorted(kinds))}")
        return bodies

    def vessels(self, things: Things) -> list[Body]:
        self.of_kind([body.name for body in self.bodies(things) if not body.hollow], HOLLOW, least=0)
        return self.bodies(things)

    def point(self, place: Any) -> np.ndarray:
        """In the table's frame, shape (3,)."""
        if isinstance(place, list) and len(place) in (2, 3) and all(isinstance(n, int | float) for n in place):
            return np.array([*place, 0][:3], float)
        name = self.place_name(place)
        if name in self._now.bodies:
            return self._now.bodies[name].position
        return self._now.gripper if name == "gripper" else np.array([*PLACES[name], 0])

    def place_name(self, place: Any) -> str:
        return spelt(str(place), [*self._now.bodies, "gripper", *PLACES], "object or place")

    def before(self, since: int | None) -> World:
        """The world just before that turn, counted from 1, or with None before the turn `origin`."""
        turn = self._origin if since is None else since
        if not isinstance(turn, int) or not 1 <= turn < len(self._worlds):
            raise ValueError(f"`since` must be a turn from 1 to {len(self._worlds) - 1}")
        return self._worlds[turn - 1]

    def changes(self, things: Things, since: int | None) -> list[tuple[Body, Body]]:
        """Each as it was and as it is."""
        then = self.before(since).bodies
        return [(then.get(body.name, body), body) for body in self.bodies(things)]
