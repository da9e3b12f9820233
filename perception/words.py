"""Whether words fit a thing."""

from ..planning.vocabulary import CATEGORIES
from ..world.objects import Object
from ..world.truth import Truth


def matches(words: str, thing: Object) -> Truth:
    return Truth.of(words == thing.kind or thing.kind in CATEGORIES.get(words, ()))
