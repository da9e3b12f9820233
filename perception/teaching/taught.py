"""Applies what was taught: a judge of the taught predicates, and a namer that adds the taught words."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...errors import BadInput
from ...world.facts import View
from ...world.objects import UNRECOGNISED, Object
from ...world.predicates import Predicate
from ..heads import Weights
from ..recognition.concepts import Concept
from ..recognition.embedding import embed, unit
from ..recognition.naming import Label, Namer, Sighting, useful_pictures
from ..recognition.taught_words import TAUGHT_KINDS, taught_name, with_taught
from ..segmentation.blobs import Picture
from . import classifier, likeness

TAUGHT_PREDICATES: dict[str, Concept] = {}
RECOGNISED = 0.5  # the log-odds from which a thing is of a kind that 0.3.1 was taught


class TaughtJudge:
    """A `Judge` of the taught predicates."""

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        return predicate.name in TAUGHT_PREDICATES

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        return [float(_odds(TAUGHT_PREDICATES[each.name], [(view.image, view.own)])[0]) for each, view in questions]


class TaughtNamer:
    """A `Namer` that adds the taught words to what `namer` says."""

    def __init__(self, namer: Namer) -> None:
        self._namer = namer

    def name(self, sightings: Sequence[Sighting]) -> list[Label]:
        labels = self._namer.name(sightings)
        if not TAUGHT_KINDS:
            return labels
        return [taught(label, useful_pictures(each.blob)) for label, each in zip(labels, sightings, strict=True)]


def taught(label: Label, pictures: Sequence[Picture]) -> Label:
    """The label with its resemblance to each taught word, and renamed to the one that fits, if any does."""
    embedding, resemblance = label.embedding, label.resemblance
    if not len(embedding):  # a hosted model's words are all that is known of it, and must outlast a new name
        embedding = unit(embed(pictures).sum(axis=0))
        resemblance = resemblance | ({} if label.kind == UNRECOGNISED else {label.kind: 1.0})
    words = {word: max(_resemblance(each, embedding, pictures) for each in all_) for word, all_ in TAUGHT_KINDS.items()}
    return replace(label, kind=taught_name(words) or label.kind, resemblance=with_taught(resemblance, words))


def _resemblance(concept: Concept, embedding: np.ndarray, pictures: Sequence[Picture]) -> float:
    if not concept.yes:
        return float(np.average(_odds(concept, pictures), weights=[mask.sum() for _, mask in pictures]) > RECOGNISED)
    if (key := likeness.encoder_key()) not in concept.cache:
        concept.cache[key] = {"embeddings": likeness.embed_examples(concept.yes, concept.card["from"])}
    like = likeness.likeness(embedding, concept.cache[key]["embeddings"])
    return likeness.resemblance(float(like), concept.card["from"])


def _odds(concept: Concept, pictures: Sequence[Picture]) -> np.ndarray:
    return classifier.odds(_classifier(concept), concept.card["by"], pictures)


def _classifier(concept: Concept) -> Weights:
    card = concept.card
    if (key := classifier.tower_key()) not in concept.cache:
        if not concept.yes:
            raise BadInput(f"{card['name']!r} was taught to another model, and has no pictures. Teach it again.")
        concept.cache[key] = classifier.fit(concept.yes, concept.no, card["by"], card["seed"])[0]
    return concept.cache[key]
