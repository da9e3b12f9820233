"""What a user's plugin may add to perception: a declared predicate, or a file from `sayso teach`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from ..errors import BadInput
from ..world.objects import Object
from ..world.predicates import ADDED, VIEWS, Predicate, lookup
from ..world.truth import Truth
from .recognition.concepts import Concept, read_concept
from .recognition.taught_words import TAUGHT_KINDS
from .teaching.taught import TAUGHT_PREDICATES


def predicate(
    name: str,
    question: str = "",
    view: str = "any",
    kinds: Iterable[str] = (),
    holds: Callable[[Object], bool | None] | None = None,
) -> Predicate:
    """Let instructions and skills use the adjective `name`.

    `holds(thing)` settles it from measurements. Without that, or where it gives None, the vision model answers
    `question` from views of that sort.
    """
    name = name.strip().lower()
    if not name.replace("-", "").isalpha():
        raise BadInput(f"A predicate's name is one word, such as 'ripe', not {name!r}.")
    if not (question.strip() or holds):
        raise BadInput(f"The predicate {name} needs a question for the vision model, or a function `holds`.")
    if view not in VIEWS:
        raise BadInput(f"The predicate {name} asks for the view {view!r}; choose from {', '.join(VIEWS)}.")
    words = frozenset(kind.strip().lower() for kind in ([kinds] if isinstance(kinds, str) else kinds))
    base = lookup(name)
    if holds:
        base = Predicate(name, holds=lambda belief, thing: _truth(holds(belief.things[thing])))
    ADDED[name] = replace(base, question=question.strip(), view=view, kinds=words, by_part=None)
    return ADDED[name]


def _truth(answer: bool | None) -> Truth:
    return Truth.UNKNOWN if answer is None else Truth.of(bool(answer))


def load_taught(path: Path) -> Concept:
    """Add the predicate or word in a file from `sayso teach`. No model is loaded until it is needed."""
    concept = read_concept(path)
    card = concept.card
    if card["teaches"] == "kind":
        TAUGHT_KINDS.setdefault(card["name"], []).append(concept)
    else:
        predicate(card["name"], f"Is the {{thing}} {card['name']}?", card["view"], card["kinds"])
        TAUGHT_PREDICATES[card["name"]] = concept
    return concept
