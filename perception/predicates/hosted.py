"""Puts a predicate's question to a vision-language model, with a picture of the thing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ...models.images import png
from ...models.protocol import Model
from ...prompts.templates import render
from ...world.facts import View
from ...world.objects import Object
from ...world.predicates import Predicate

OPTIONS = ("yes", "no", "cannot tell")
SIDE = 384
DOUBT = 0.01  # however sure a model sounds, it is taken to be wrong this often


class HostedJudge:
    """A `Judge` of any predicate. `prompts` is the user's folder of templates."""

    def __init__(self, model: Model, prompts: Path | None = None) -> None:
        self._model, self._prompts = model, prompts

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        return True

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        return [self._ask(predicate, view) for predicate, view in questions]

    def _ask(self, predicate: Predicate, view: View) -> float:
        name = view.thing.name
        prompt = render("predicate", self._prompts, thing=name, question=predicate.asked_of(name))
        picture = ImageOps.contain(Image.fromarray(view.image), (SIDE, SIDE))
        yes, no, unsure = self._model.score(replace(prompt, images=(png(picture),)), OPTIONS).probabilities
        return float(np.log((yes + unsure / 2 + DOUBT) / (no + unsure / 2 + DOUBT)))
