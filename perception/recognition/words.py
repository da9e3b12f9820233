"""How likely it is that a phrase fits an object. The phrase competes with every noun of the vocabulary."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy.special import expit, logit, softmax

from ...world.objects import Object
from ...world.truth import Truth
from ..heads import shipped
from .nouns import nouns
from .taught_words import taught_name, taught_word, untaught

ANYTHING = ("thing", "one")
PREPOSITIONS = frozenset({"of", "with", "for", "that", "labelled", "labeled", "marked", "from"})
LOGIT_SCALE = 117.0  # SigLIP's own factor from a cosine to a logit
EXAMPLE_BONUS = 20.0  # what a noun's logit gains when the object is just like its examples
JUST_LIKE = 0.97  # a real thing of the same shape as the examples can come near this resemblance, but seldom past
ODD_SIZE, MOST_FOR_SIZE = 10.0, 5.0  # what it loses for each e-fold by which the size is unusual, and at most
SLOPE, BREADTH, BIAS = 0.85, -0.7, 2.5
"""From the log-odds of a phrase's share, and the log of how many nouns it covers, to calibrated log-odds."""
QUALIFIED = 1.5  # how far a qualified noun's logit may fall below the best noun's, at even odds
PACKAGED = 1.0  # what a phrase loses if it names only what is in the package that is seen
FEATURELESS = 3.0  # and how much further for a plain model, which shows no material or make
STANDS_OUT = (3.5, 1.0)  # what an adjective that plainly fits adds to the logits of "object" and of the thing's name
FITS, RULED_OUT = 0.9, 0.02  # the chances between which a closer look is needed
FITS_CLOSE, RULED_OUT_CLOSE = 0.7, 0.04  # and, after one, a second
FITS_INSPECTED, RULED_OUT_INSPECTED = 0.55, 0.35  # and, after that, between which the user is asked
RULED_OUT_NAMELESS = 0.15  # the lower of those for a thing that is not recognised as anything else either
POSSIBLE = 0.05  # a reply that there is none mentions a thing with a higher chance
NAMED = 0.3  # the least share with which a noun is an object's name


def prompt(phrase: str) -> str:
    return f"a photo of a {phrase}."


def matches(phrase: str, thing: Object) -> Truth:
    """Whether the noun phrase fits the thing. Unknown if its chance is between the thresholds for the looks so far."""
    (low, high), likely = _bounds(thing), chance(phrase, thing)
    if not _is_seen_close(thing) and 0 < max(untaught(thing).values(), default=0) < JUST_LIKE:
        on_closer_look = chance(phrase, replace(thing, inspected=True))
        if likely <= low and on_closer_look >= FITS_INSPECTED or likely >= high and on_closer_look < FITS_CLOSE:
            return Truth.UNKNOWN
    return Truth.TRUE if likely >= high else Truth.FALSE if likely <= low else Truth.UNKNOWN


def chance(phrase: str, thing: Object) -> float:
    """The probability that the noun phrase fits. A taught word also keeps whatever it surely fitted before."""
    if (word := taught_word(phrase)) and word in thing.resemblance:
        before = _chance(phrase, thing) if nouns().known(phrase) else 0.0
        return max(thing.resemblance[word], before * (before >= FITS))
    return _chance(phrase, thing)


def _chance(phrase: str, thing: Object) -> float:
    """The same, without taught words. A thing with no embedding is judged by the names that it was given."""
    vocabulary, resemblance = nouns(), untaught(thing)
    if phrase in ANYTHING:
        return 1.0
    known, taught = vocabulary.known(phrase), resemblance.get(phrase, 0.0)
    if not len(thing.embedding):
        return float(any(vocabulary.covers(known or phrase, name) for name in (thing.kind, *resemblance)))
    if known:
        return max(_calibrated(shares(thing)[vocabulary.senses[known]]), taught * (known not in vocabulary.names))
    logits = _logits(thing)
    own = max(_logit(phrase, thing), _logit(f"{phrase} package", thing) - PACKAGED)
    plainness, head = max(resemblance.values(), default=0), head_of(phrase)
    alone, qualified = np.exp(own - np.logaddexp.reduce(logits) - EXAMPLE_BONUS * plainness), 0.0
    if head and head not in ANYTHING:
        best = logits[shares(thing).argmax()]
        qualified = chance(head, thing) * expit(own - best + QUALIFIED + FEATURELESS * plainness)
    return max(_calibrated(np.array([alone / (1 + alone)])), float(qualified), taught)


def plainly_is(adjective: str, thing: Object) -> bool:
    """Whether an adjective shows in the thing's pictures, as "striped" does. False means unknown, not untrue."""
    return bool(len(thing.embedding)) and all(
        _logit(f"{adjective} {noun}", thing) - _logit(noun, thing) > least
        for noun, least in zip(("object", thing.kind), STANDS_OUT, strict=True)
    )


def is_loosely(phrase: str, thing: Object) -> bool:
    """Whether the thing is an untextured model that people may loosely call so, as they call a block a box."""
    names = [nouns().names[index] for index in nouns().loose_senses.get(phrase, ())]
    plain = not len(thing.embedding) or untaught(thing).get(thing.kind, 0) > 0.25
    return thing.kind in names and plain and not taught_word(phrase)


def head_of(phrase: str) -> str | None:
    """The longest known noun that ends the phrase, or its part before a preposition: "can" of "big can of stew"."""
    words = phrase.split()
    words = words[: next((k for k, word in enumerate(words) if k and word in PREPOSITIONS), len(words))]
    tails = (" ".join(words[start:]) for start in range(len(words)))
    heads = (tail if tail in ANYTHING else taught_word(tail) or nouns().known(tail) for tail in tails)
    return next(filter(None, heads), None)


def shares(thing: Object) -> np.ndarray:
    """The thing's probability under each name of the vocabulary, shape (nouns,)."""
    vocabulary, logits = nouns(), _logits(thing)
    if thing.measured and (length := max(thing.size)):
        low, high = np.log(vocabulary.lengths / length).T
        logits -= np.minimum((np.maximum(low, 0) + np.maximum(-high, 0)) * ODD_SIZE, MOST_FOR_SIZE)
    for name, likeness in untaught(thing).items():
        if name in vocabulary.names:
            logits[vocabulary.names.index(name)] += _from_examples(likeness, _is_seen_close(thing))
    return softmax(logits)


def best_name(thing: Object) -> str | None:
    """Its likeliest noun or, where several sorts share that, the name that they have in common. None if it has none."""
    if word := taught_name(thing.resemblance):
        return word
    vocabulary, each = nouns(), shares(thing)
    best = int(each.argmax())
    general = [name for name in vocabulary.names if best in vocabulary.senses[name]]
    candidates = sorted(general, key=lambda name: len(vocabulary.senses[name]))
    return next((name for name in candidates if each[vocabulary.senses[name]].sum() >= NAMED), None)


def best_logit(embedding: np.ndarray) -> float:
    """The logit of the noun that fits a picture best."""
    return LOGIT_SCALE * float((shipped("words")["nouns"] @ embedding).max())


def _bounds(thing: Object) -> tuple[float, float]:
    """The chances between which a word is in doubt, given the looks that the thing has had."""
    if not thing.inspected:
        return (RULED_OUT_CLOSE, FITS_CLOSE) if thing.close_views else (RULED_OUT, FITS)
    nameless = len(thing.embedding) and shares(thing).max() < NAMED
    return RULED_OUT_NAMELESS if nameless else RULED_OUT_INSPECTED, FITS_INSPECTED


def _is_seen_close(thing: Object) -> bool:
    return thing.inspected or bool(thing.close_views)


def _from_examples(likeness: float, close: bool) -> float:
    """What a noun's logit gains. Against a close picture, a partial resemblance counts for its log-odds alone."""
    return max(float(logit(likeness)), 0.0) if close and likeness < JUST_LIKE else EXAMPLE_BONUS * likeness


def _logits(thing: Object) -> np.ndarray:
    return LOGIT_SCALE * (shipped("words")["nouns"] @ thing.embedding).astype(float)


def _logit(phrase: str, thing: Object) -> float:
    return LOGIT_SCALE * float(thing.embedding @ _embedded(phrase))


def _calibrated(covered: np.ndarray) -> float:
    """The calibrated chance of a phrase, from the shares of the nouns that it covers."""
    share = np.clip(covered.sum(), 1e-9, 1 - 1e-9)
    return float(expit(SLOPE * logit(share) + BREADTH * np.log(len(covered)) + BIAS))


@lru_cache(maxsize=512)
def _embedded(phrase: str) -> np.ndarray:
    from ...models.embedded.siglip import load_text_encoder

    return load_text_encoder().embed([prompt(phrase)])[0]
