"""How a predicate is declared: a question in words, and the view that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import BadInput
from ..planning.vocabulary import HOLLOW

VIEWS = ("any", "top", "inside")
CONTAINS = "contains "
CONTENTS = ("marbles", "ball", "block")


@dataclass(frozen=True)
class Predicate:
    name: str
    question: str
    """Answered yes or no of one thing. "{thing}" stands for its name."""
    view: str = "any"
    """What must be in sight: "any" side, its "top" face or floor, or the bottom of its "inside"."""
    kinds: frozenset[str] = frozenset()
    """The kinds that it is said of. Empty for all."""
    by_part: bool | None = None
    """The answer, if any, that a part of that view can prove: one marble in sight shows that a cup is not empty."""

    def applies(self, kind: str) -> bool:
        return (not self.kinds or kind in self.kinds) and (self.view != "inside" or kind in HOLLOW)

    def asked_of(self, name: str) -> str:
        return self.question.replace("{thing}", name)


def _contains(what: str) -> Predicate:
    return Predicate(CONTAINS + what, f"Does the {{thing}} have any {what} in it?", "inside", by_part=True)


BUILTIN = {
    each.name: each
    for each in (
        Predicate("empty", "Is the {thing} empty, with nothing at all in it?", "inside", by_part=False),
        *map(_contains, CONTENTS),
        Predicate("open", "Is the {thing} open: pulled out, or with its lid off?", "any", frozenset({"drawer", "pot"})),
        Predicate("dirty", "Is the {thing} dirty, with stains or smears on it?", "top", by_part=True),
        Predicate("marked", "Does the {thing} have a mark drawn or stuck on it?", "top", by_part=True),
    )
}
ADDED: dict[str, Predicate] = {}


def predicate(name: str, question: str, view: str = "any", kinds: Iterable[str] = ()) -> Predicate:
    """Let instructions use the adjective `name`. The vision model answers `question` from views of that sort."""
    name = name.strip().lower()
    if not name.replace("-", "").isalpha():
        raise BadInput(f"A predicate's name is one word, such as 'ripe', not {name!r}.")
    if not question.strip():
        raise BadInput(f"The predicate {name} needs a question: that is all the vision model sees of it.")
    if view not in VIEWS:
        raise BadInput(f"The predicate {name} asks for the view {view!r}; choose from {', '.join(VIEWS)}.")
    kinds = [kinds] if isinstance(kinds, str) else kinds
    ADDED[name] = Predicate(name, question.strip(), view, frozenset(kind.strip().lower() for kind in kinds))
    return ADDED[name]


def lookup(name: str) -> Predicate:
    """The user's predicate of that name, the built-in one, or one made on the spot."""
    if known := ADDED.get(name) or BUILTIN.get(name):
        return known
    if name.startswith(CONTAINS):
        return _contains(name.removeprefix(CONTAINS))
    return Predicate(name, f"Is the {{thing}} {name}?")
