"""Gives segmented objects their names and colours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from ...world.objects import UNRECOGNISED, Form, Object
from ..segmentation.blobs import Blob
from .colors import colors_of
from .embedding import CLOSE_UP_SIDE, embed, unit
from .fitting import fit_noisy
from .forms import forms_of, measure
from .resemblance import resemblances
from .words import best_name

STRONG_RESEMBLANCE = 0.8  # the resemblance in one picture that makes a second needless
MIN_PICTURE_SHARE = 0.15  # a picture with under this share of the pixels of the best is not used
CLOSE_UP_WEIGHT = 1.3  # of the picture of a closer look, against all that came before


@dataclass(frozen=True, eq=False)
class Sighting:
    """An object in one look, before it has an id or a name."""

    blob: Blob
    known_form: Form | None = None
    measured: bool = True
    """False in a picture that has no depth, where only its pixels mean anything."""

    @cached_property
    def measurements(self) -> np.ndarray:
        return measure(self.blob.points, self.blob.chromas, self.blob.slack > 0)

    @cached_property
    def form(self) -> Form:
        return self.known_form or forms_of([self.measurements])[0]

    @cached_property
    def thing(self) -> Object:
        """The box round what was seen of it, which may end above its foot."""
        return replace(fit_noisy(self.blob.points, self.form, self.blob.slack > 0), measured=self.measured)


@dataclass(frozen=True, eq=False)
class Label:
    """These become the fields of the same names in an `Object`."""

    kind: str
    color: str
    other_colors: tuple[str, ...] = ()
    embedding: np.ndarray = field(default_factory=lambda: np.empty(0))
    resemblance: dict[str, float] = field(default_factory=dict)

    def given_to(self, thing: Object) -> Object:
        return replace(thing, **vars(self))


class Namer(Protocol):
    def name(self, sightings: Sequence[Sighting]) -> list[Label]: ...


class EmbeddedNamer:
    """The default `Namer`."""

    def name(self, sightings: Sequence[Sighting]) -> list[Label]:
        pictures = [useful_pictures(each.blob) for each in sightings]
        measurements = np.array([s.measurements for s in sightings]) if all(s.measured for s in sightings) else None
        embeddings, forms = embed([views[0] for views in pictures]), [each.form for each in sightings]
        plain = [resembles_examples(each) for each in resemblances(embeddings, measurements, forms)]
        if more := [(k, view) for k, views in enumerate(pictures) for view in views[1:] if not plain[k]]:
            np.add.at(embeddings, [k for k, _ in more], embed([view for _, view in more]))
        embeddings, colors = unit(embeddings), colors_of([each.blob.chromas for each in sightings])
        labels = [
            Label(UNRECOGNISED, main, tuple(others), embedding, resemblance)
            for (main, *others), embedding, resemblance in zip(
                colors, embeddings, resemblances(embeddings, measurements, forms), strict=True
            )
        ]
        names = (best_name(label.given_to(each.thing)) for label, each in zip(labels, sightings, strict=True))
        return [replace(label, kind=name or UNRECOGNISED) for label, name in zip(labels, names, strict=True)]


def seen_closer(thing: Object, blob: Blob) -> Object:
    """The thing with the best picture of a closer look added to its embedding, and named again."""
    if not len(thing.embedding) or not len(blob):
        return thing
    closer = embed(blob.pictures()[:1], CLOSE_UP_SIDE)[0]
    weight = CLOSE_UP_WEIGHT / len(thing.close_views) ** 1.2  # so that two close views count about alike
    thing = replace(thing, embedding=unit(thing.embedding + weight * closer))
    return replace(thing, kind=best_name(thing) or thing.kind)


def resembles_examples(resemblance: dict[str, float]) -> bool:
    """Whether a thing is so like some noun's shipped examples that another picture would add nothing."""
    return max(resemblance.values(), default=0) > STRONG_RESEMBLANCE


def useful_pictures(blob: Blob) -> list[tuple[np.ndarray, np.ndarray]]:
    """The blob's pictures, largest first, without those that show only a sliver of it."""
    pictures = blob.pictures()
    return [(image, mask) for image, mask in pictures if mask.sum() >= MIN_PICTURE_SHARE * pictures[0][1].sum()]
