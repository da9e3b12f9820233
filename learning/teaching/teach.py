"""Fits a predicate or a word to a few examples, and saves it. No shipped weight changes."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import BadInput
from ...perception.recognition.concepts import Concept, Example
from ...perception.recognition.embedding import unit
from ...perception.recognition.nouns import nouns
from ...perception.recognition.taught_words import ARTICLES, POSSESSIVES
from ...perception.recognition.words import ANYTHING
from ...perception.teaching import classifier, likeness
from ...planning.vocabulary import COLORS, COMMON_NOUNS
from ...tools.resolving.descriptions import SHAPES, SIZES

FEWEST, MOST = 2, 60  # examples of each answer
LONGEST = 40  # letters of a name


def check_adjective(name: str) -> str:
    name = name.strip().lower()
    if not (name.replace("-", "").isalpha() and len(name) <= LONGEST):
        raise BadInput(f"A predicate's name is one word of up to {LONGEST} letters, such as 'ripe', not {name[:60]!r}.")
    if name in (*COMMON_NOUNS, *COLORS, *ANYTHING):
        raise BadInput(f"{name!r} already has a meaning. Give the predicate another name.")
    return name


def check_noun(name: str) -> str:
    """As descriptions have it: with no article, and with no "my" unless that is all that sets it apart."""
    words = [word for word in name.lower().replace("_", " ").split() if word not in ARTICLES]
    if words[1:] and words[0] in POSSESSIVES and not nouns().known(" ".join(words[1:])):
        words = words[1:]
    phrase = " ".join(words)
    if not re.fullmatch(r"\w[\w' -]*", phrase) or len(phrase) > LONGEST:
        raise BadInput(f"The name is a word or phrase of up to {LONGEST} letters, such as 'duck', not {name[:60]!r}.")
    if phrase in (*COLORS, *SIZES, *SHAPES, *ANYTHING, *POSSESSIVES, "object", "item") and not nouns().known(phrase):
        raise BadInput(f"{phrase!r} already has a meaning, and is no name for one kind of thing. Give it another.")
    return phrase


def check_count(examples: Sequence[object], what: str) -> None:
    if not FEWEST <= len(examples) <= MOST:
        raise BadInput(f"Give {FEWEST} to {MOST} {what}, not {len(examples)}. Five or more that differ work best.")


def free_path(folder: Path, name: str) -> Path:
    """Where the concept will go. An earlier one is never overwritten."""
    concept = folder / f"{name.replace(' ', '-')}.safetensors"
    for path in (concept, concept.with_suffix(".json")):
        if path.exists():
            raise BadInput(f"{path} is already there. Remove it, or choose another folder with --out.")
    return concept


def write_concept(concept: Concept, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as weights, path.with_suffix(".json").open("x") as card:
        weights.write(concept.to_bytes())
        card.write(json.dumps(concept.card, indent=2) + "\n")


def teach_predicate(
    name: str,
    yes: Sequence[Example],
    no: Sequence[Example],
    view: str = "any",
    kinds: Sequence[str] = (),
    seed: int = 0,
) -> Concept:
    """By pattern alone, unless colour tells the examples apart better."""
    fits = {by: classifier.fit(yes, no, by, seed) for by in ("pattern", "color")}
    by, (weights, scores) = min(fits.items(), key=lambda item: len(item[1][1]["wrong"]))
    card = {"teaches": "predicate", "name": name, "view": view, "kinds": list(kinds), "by": by, "seed": seed}
    return Concept(card | {"scores": scores}, yes, no, {classifier.tower_key(): weights})


def teach_word(name: str, examples: Sequence[Example], source: str) -> Concept:
    """`source` is "mesh" or "photographs". Its scores say which examples are unlike all the rest."""
    embeddings = likeness.embed_examples(examples, source)
    owners = np.resize(np.repeat(np.arange(len(examples)), [len(each.pictures) for each in examples]), len(embeddings))
    likes = [
        likeness.likeness(unit(embeddings[owners == index].sum(axis=0)), embeddings[owners != index])
        for index in range(len(examples))
    ]
    wrong = [each.name for each, like in zip(examples, likes, strict=True) if like < likeness.BOUNDS[source][0]]
    scores = {"yes": f"{len(examples) - len(wrong)}/{len(examples)}", "wrong": wrong}
    card = {"teaches": "kind", "name": name, "from": source, "scores": scores}
    return Concept(card, examples, (), {likeness.encoder_key(): {"embeddings": embeddings.astype(np.float16)}})
