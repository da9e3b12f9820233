"""Scene files: what stands on the table, and what happens to it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pybullet_data
from pydantic import Field, create_model, field_validator, model_validator

from ..errors import BadInput
from ..files import Strict, one_of, parse, read_yaml, shipped_or_own, spelt
from ..planning.vocabulary import COLORS, TABLE
from .catalogue import FIXED, HOLLOW, KINDS, LOOSE
from .tool_kinds import STYLES

MAX_OBJECTS = 60
MAX_EVENTS = 200
MAX_PIECES = 20
FILLINGS = ("ball", "block", "marbles", "crumbs", "apple", "lemon")
BUILT_IN = Path(__file__).with_name("scenes")


def _on_table(point: tuple[float, float] | None) -> tuple[float, float] | None:
    if point and not all(low <= value <= high for value, (low, high) in zip(point, TABLE, strict=True)):
        limits = f"x in {list(TABLE[0])}, y in {list(TABLE[1])}"
        raise ValueError(f"{list(point)} is off the table ({limits}). Positions are in metres, not centimetres")
    return point


def _known_color(color: str) -> str:
    return one_of(color.lower().replace("grey", "gray"), COLORS, "color")


class Item(Strict):
    kind: str | None = None
    color: str | None = None
    name: str | None = None
    at: tuple[float, float] | None = None
    yaw: float | None = None
    size: tuple[float, float, float] | None = None
    mass: Annotated[float, Field(gt=0, le=20)] | None = None
    friction: Annotated[float, Field(gt=0, le=5)] = 0.8
    on_top_of: str | None = None
    inside: str | None = None
    mesh: Path | None = None
    urdf: Path | None = None
    up: Literal["x", "y", "z", "-x", "-y", "-z"] = "z"
    scale: Annotated[float, Field(gt=0)] = 1.0
    open: bool | float | None = None
    count: Annotated[int, Field(ge=1, le=MAX_PIECES)] | None = None
    style: str | None = None
    dirty: bool = False
    marked: bool = False

    _check_color = field_validator("color")(_known_color)
    _check_at = field_validator("at")(_on_table)

    @field_validator("kind", "style")
    @classmethod
    def _lower(cls, word: str) -> str:
        return word.lower()

    @field_validator("open", mode="wrap")
    @classmethod
    def _opening(cls, given: Any, read: Callable[[Any], bool | float]) -> bool | float:
        with suppress(ValueError):
            if 0 <= (opening := read(given)) <= 1:
                return opening
        raise ValueError(f"{given!r} is not true, false or how far the drawer is pulled out, in metres")

    @field_validator("size")
    @classmethod
    def _plausible_size(cls, size: tuple[float, float, float]) -> tuple[float, float, float]:
        if not all(0.005 <= value <= 0.5 for value in size):
            raise ValueError(f"{list(size)} is not between 0.005 and 0.5. Sizes are in metres, not centimetres")
        return size

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not (self.mesh or self.urdf):
            if self.kind is None:
                raise ValueError(f"give a `kind` ({', '.join(KINDS)}), a `mesh` or a `urdf`")
            one_of(self.kind, KINDS, "kind")
        if sum(place is not None for place in (self.at, self.on_top_of, self.inside)) > 1:
            raise ValueError("give only one of `at`, `on_top_of` and `inside`")
        made = None if self.mesh or self.urdf else self.kind
        for key, kinds in (("open", {"drawer"}), ("count", LOOSE), ("style", set(STYLES))):
            if getattr(self, key) is not None and made not in kinds:
                raise ValueError(f"`{key}` is only for: {', '.join(sorted(kinds))}")
        if made and (self.up != "z" or self.scale != 1):
            raise ValueError("`up` and `scale` are only for a `mesh` or a `urdf`")
        if self.size and self.scale != 1:
            raise ValueError("give only one of `size` and `scale`")
        if self.style:
            one_of(self.style, STYLES[str(made)], "style")
        if (self.dirty or self.marked) and made in (None, *LOOSE):
            raise ValueError("a handful, a `mesh` or a `urdf` cannot be `dirty` or `marked`")
        if made in FIXED and self.base:
            raise ValueError(f"a {made} is fastened to the table, so it cannot be on or in something")
        if made == "drawer" and self.size and not all(a >= b for a, b in zip(self.size, (0.1, 0.1, 0.04), strict=True)):
            raise ValueError("a drawer's `size`, which includes its handle, is at least [0.1, 0.1, 0.04]")
        return self

    @property
    def base(self) -> str | None:
        return self.on_top_of or self.inside


_With = create_model("_With", __base__=Strict, **dict[str, Any]({"with": (str | None, None)}))  # a keyword of Python's


class Event(_With):
    after_step: Annotated[int, Field(ge=0)]
    on_the_way: Annotated[float, Field(gt=0, le=10)] | None = None
    """For `move`: it waits until the hand has gone this many metres in the next step, or that step ends."""
    move: str | None = None
    to: tuple[float, float] | None = None
    slip: bool = False
    fill: str | None = None
    color: str | None = None

    _check_color = field_validator("color")(_known_color)
    _check_to = field_validator("to")(_on_table)

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        given = {key for key, value in self if value} - {"after_step"}
        if given - {"on_the_way"} != {"move", "to"} and given != {"slip"} and given - {"color"} != {"fill", "with"}:
            raise ValueError("an event is one of: `move` with `to`; `slip: true`; `fill` with `with`")
        if not self.after_step and not self.on_the_way:
            raise ValueError("after_step: expected 1 or more, or 0 together with `on_the_way`")
        if self.fill:
            one_of(getattr(self, "with").lower(), FILLINGS, "kind to fill with")
        return self

    @property
    def filling(self) -> Item:
        """What a `fill` event drops in."""
        return Item(kind=getattr(self, "with"), color=self.color, inside=self.fill)


Events = Annotated[tuple[Event, ...], Field(max_length=MAX_EVENTS)]


class Scene(Strict):
    objects: Annotated[tuple[Item, ...], Field(max_length=MAX_OBJECTS)]
    events: Events = ()
    _source: str = "scene"

    @model_validator(mode="before")
    @classmethod
    def _has_objects(cls, data: Any) -> Any:
        if data is None or isinstance(data, list):
            raise ValueError("a scene starts with the key `objects`, which lists what is on the table")
        return data

    @model_validator(mode="after")
    def _references(self) -> Self:
        named = self.named()
        for index, (name, item) in enumerate(named.items()):
            chain = [name]
            while base := named[chain[-1]].base:
                chain.append(self.find(base, f"objects[{index}]"))
                if chain[-1] in chain[:-1]:
                    raise ValueError(f"objects[{index}]: {' is on '.join(chain)}, which is a circle")
            if item.inside:
                _must_be_hollow(named[chain[1]], f"objects[{index}].inside")
            elif item.on_top_of and named[chain[1]].kind in LOOSE:
                raise ValueError(f"objects[{index}].on_top_of: nothing stands on {named[chain[1]].kind}")
        for index, event in enumerate(self.events):
            if event.move:
                self.find(event.move, f"events[{index}].move")
            if event.fill:
                _must_be_hollow(named[self.find(event.fill, f"events[{index}].fill")], f"events[{index}].fill")
        return self

    @property
    def source(self) -> str:
        """What to call the scene in a message."""
        return self._source

    def found_in(self, source: str, folder: Path) -> Self:
        """The scene as read from `source`, with its paths taken from `folder`."""
        scene = self.model_copy(update={"objects": tuple(_beside(item, folder) for item in self.objects)})
        scene._source = source
        return scene

    def named(self) -> dict[str, Item]:
        """The objects by name, in order. Repeats are numbered."""
        return _named(self.objects)

    def fillings(self) -> dict[str, Event]:
        """The `fill` events, by the name of what each drops in."""
        events = [event for event in self.events if event.fill]
        names = list(_named((*self.objects, *(event.filling for event in events))))
        return dict(zip(names[len(self.objects) :], events, strict=True))

    def find(self, name: str, place: str = "scene") -> str:
        """The object's name as `named` spells it."""
        try:
            return spelt(name, self.named(), "object")
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None


def scene_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.yaml"))


def load_scene(name_or_path: str | Path, folder: Path = Path()) -> Scene:
    """A relative path is taken from `folder`."""
    path = shipped_or_own(name_or_path, BUILT_IN, folder)
    if not path.exists():
        raise BadInput(f"{path}: no such scene file. The built-in scenes are: {', '.join(scene_names())}.")
    source = str(name_or_path if path.parent == BUILT_IN else path)
    return parse(Scene, read_yaml(path), source).found_in(source, path.parent)


def located(path: Path, folder: Path) -> Path:
    """The file in `folder`, or else the one in pybullet_data."""
    shipped = Path(pybullet_data.getDataPath(), path)
    return shipped if shipped.is_file() and not (folder / path).exists() else folder / path


def _named(items: tuple[Item, ...]) -> dict[str, Item]:
    named, counts = {}, Counter[str]()
    for item in items:
        stem = name = item.name or f"{item.color or ''} {item.kind or 'thing'}".strip()
        while name in named:
            counts[stem] += 1
            name = f"{stem} {counts[stem] + 1}"
        named[name] = item
    return named


def _must_be_hollow(vessel: Item, place: str) -> None:
    if not (vessel.mesh or vessel.urdf) and vessel.kind not in HOLLOW:
        raise ValueError(f"{place}: nothing goes inside a {vessel.kind}. These do: {', '.join(sorted(HOLLOW))}")


def _beside(item: Item, folder: Path) -> Item:
    paths = {key: located(path, folder) for key in ("mesh", "urdf") if (path := getattr(item, key))}
    return item.model_copy(update=paths)
