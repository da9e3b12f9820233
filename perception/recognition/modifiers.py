"""Tells a noun that is part of a name ("picnic basket") from an adjective that states a fact ("wet basket")."""

from functools import cache

import numpy as np

ADJECTIVES = """wet dry hot cold new old broken sealed shiny smooth soft sharp fresh rotten folded dented fragile sticky
loose upright transparent colourful edible unopened rusty used crumpled visible spare dusty"""
NOUNS = """garden office dinner travel party fruit butter cherry herb desk toilet camera horse paper chicken lemon
bicycle school beach wine pizza wedding computer hair face table chocolate tomato music pocket"""
CLEARLY_NOUN = 0.32  # from 0 at the mean of these nouns' embeddings to 1 at the adjectives'


def is_noun(word: str) -> bool:
    """By a nearest-centroid classifier on word embeddings. A word in doubt is an adjective, and so is checked."""
    from ...models.embedded.words import embed

    nouns, axis = _centroids()
    return bool((embed(word) - nouns) @ axis / (axis @ axis) < CLEARLY_NOUN)


@cache
def _centroids() -> tuple[np.ndarray, np.ndarray]:
    """That of the nouns, and the way from it to that of the adjectives."""
    from ...models.embedded.words import embed

    nouns, adjectives = (np.mean([embed(word) for word in words.split()], axis=0) for words in (NOUNS, ADJECTIVES))
    return nouns, adjectives - nouns
