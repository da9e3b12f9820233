"""Which files of a folder are objects, and what each is called."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...errors import BadInput
from ...files import Strict, parse, read_yaml
from ...sim.assets.reading import FORMATS
from ...sim.scene import Item, located

LABELS = "objects.yaml"
NAMELESS = {"model", "mesh", "meshes", "textured", "object", "visual", "urdf", "scene", "google"}
"""Words in a path that say nothing of what the object is."""

Word = Annotated[str, Field(pattern=r"^[^\"\\\n]+$")]
Words = Annotated[tuple[Word, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Label(Strict):
    file: Path
    names: Annotated[Words, Field(min_length=1)]
    """What a person would ask for it by. Scenes use the first."""
    categories: Words = ()
    """As after "all the": tools, fruit."""
    also: Words = ()
    """What else it could fairly be called. It is never asked for by these, nor there when something else is."""
    item: dict[str, Any] = Field(default_factory=dict)
    """Keys of a scene's object, such as `scale`."""

    def fits(self, word: str) -> bool:
        """Whether someone who says the word might mean it. A "golf ball" is a "ball"."""
        return any(f" {plural(own)}".lower().endswith(f" {plural(word)}".lower()) for own in self.words)

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.names, *self.categories, *self.also)

    def as_item(self) -> Item:
        shape = {"urdf" if self.file.suffix.lower() == ".urdf" else "mesh": self.file}
        return parse(Item, self.item | shape | {"kind": self.names[0]}, f"the `item` of {self.file.name}")


class _Labels(Strict):
    objects: Annotated[tuple[Label, ...], Field(min_length=1)]


def plural(noun: str) -> str:
    """In "can of soup", of the can. What ends in one s, as scissors do, is taken to be plural already."""
    head, of, rest = noun.partition(" of ")
    if not re.search(r"[^s]s$", head):
        head = (
            re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=i)fe$", "ve", re.sub(r"(ss|x|ch|sh)$", r"\1e", head))) + "s"
        )
    return head + of + rest


def read_labels(file: Path, folder: Path) -> list[Label]:
    labels = parse(_Labels, read_yaml(file), str(file)).objects
    return [label.model_copy(update={"file": located(label.file, folder).absolute()}) for label in labels]


def named_by_file(folder: Path) -> list[Label]:
    """The URDFs in or under the folder, or else its meshes. A last word that several share is a category."""
    files = sorted(path for path in folder.absolute().rglob("*") if path.is_file())
    urdfs = [path for path in files if path.suffix.lower() == ".urdf"]
    meshes = [path for path in files if path.suffix.lower() in FORMATS]
    if urdfs:  # and the meshes beside them that are no part of one
        texts = [path.read_text(errors="replace") for path in urdfs]
        meshes = [
            path for path in meshes if path.parent == folder.absolute() and not any(path.name in t for t in texts)
        ]
    names = {path: name for path in sorted(urdfs + meshes) if (name := _name(path.relative_to(folder.absolute())))}
    if not names:
        raise BadInput(f"{folder} holds no URDF or mesh ({', '.join(FORMATS)}) with a word in its name.")
    heads = Counter(name.split()[-1] for name in set(names.values()))
    shared = {name: (plural(head),) for name in names.values() if heads[head := name.split()[-1]] > 1}
    return [Label(file=path, names=(name,), categories=shared.get(name, ())) for path, name in names.items()]


def _name(path: Path) -> str:
    """The words of the file's name, or else of the nearest folder's: 011_banana/textured.obj is a banana."""
    for part in (path.stem, *reversed(path.parent.parts)):
        words = re.findall(r"[^\W\d_]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", part).lower())
        if words := [word for word in words if word not in NAMELESS]:
            return " ".join(words)
    return ""
