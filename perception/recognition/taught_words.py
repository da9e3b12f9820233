"""The words that the user has taught, and what they add to an object's `resemblance`."""

from ...models.embedded.grammar import singulars
from ...world.objects import Object
from .concepts import Concept

TAUGHT_KINDS: dict[str, list[Concept]] = {}
ARTICLES, POSSESSIVES = ("the", "a", "an"), ("my", "our", "your")
SURE = 0.9  # the resemblance from which a thing is called by a taught word
UNTAUGHT = "untaught "  # before a taught word, for the resemblance to it that the thing had before the teaching


def taught_word(phrase: str) -> str | None:
    """The phrase as it was taught, which may be in the singular."""
    return next((form for form in (phrase, *singulars(phrase)) if form in TAUGHT_KINDS), None)


def taught_name(resemblance: dict[str, float]) -> str | None:
    """The taught word that a thing is to be called by, if any."""
    sure = [word for word in TAUGHT_KINDS if resemblance.get(word, 0) >= SURE]
    return max(sure, key=resemblance.__getitem__, default=None)


def with_taught(resemblance: dict[str, float], taught: dict[str, float]) -> dict[str, float]:
    """The resemblances with those to taught words added. Any that one replaces is kept under `UNTAUGHT`."""
    return {UNTAUGHT * (word in taught) + word: each for word, each in resemblance.items()} | taught


def untaught(thing: Object) -> dict[str, float]:
    """The thing's resemblances as if nothing had been taught, so that teaching one word changes no other."""
    return {
        word.removeprefix(UNTAUGHT): each
        for word, each in thing.resemblance.items()
        if each and word not in TAUGHT_KINDS
    }
