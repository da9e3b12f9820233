"""Turns the views of a thing into true, false or unknown. All that it remembers is in the belief."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np
from scipy.special import expit, logit

from ..models.protocol import Model
from ..world.belief import Belief
from ..world.facts import Fact, View
from ..world.truth import Truth
from .embedded_predicates import EmbeddedJudge
from .hosted_predicates import HostedJudge
from .predicates import Predicate, lookup
from .sight import shows, shows_part
from .taught import TaughtJudge
from .views import noted

SURE = float(logit(0.85))  # the log-odds from which a fact counts as known


class Judge(Protocol):
    """A vision model that answers predicates."""

    def knows(self, predicate: Predicate, kind: str) -> bool: ...

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        """The log-odds that each predicate holds of the thing in its view."""
        ...


class Examiner:
    """`vlm` is None for the embedded one. If `forced`, it answers from the best view that it has, adequate or not."""

    def __init__(self, vlm: Model | None = None, prompts: Path | None = None, forced: bool = False) -> None:
        self._judges: list[Judge] = [TaughtJudge(), EmbeddedJudge() if vlm is None else HostedJudge(vlm, prompts)]
        self._forced = forced

    def note(self, belief: Belief) -> Belief:
        """Keep what the last look shows of each thing, and forget what it shows to have changed."""
        return noted(belief)

    def can_tell(self, name: str, kind: str) -> bool:
        """Whether the right view would settle that predicate for a thing of that kind."""
        return lookup(name).applies(kind) and self._judge(lookup(name), kind) is not None

    def fill(self, belief: Belief, asked: Iterable[tuple[str, int]]) -> Belief:
        """Set the fact for each (predicate, thing) from the views kept. No view is put to a model twice."""
        cases = {key: (lookup(key[0]), self._views(belief, *key)) for key in asked}
        for judge in self._judges:
            pending = ((each, view) for each, views in cases.values() for view in views if each.name not in view.odds)
            questions = [(each, view) for each, view in pending if self._judge(each, view.thing.kind) is judge]
            for (predicate, view), odds in zip(questions, judge.odds(questions) if questions else (), strict=True):
                view.odds[predicate.name] = odds
        facts = dict(belief.facts)
        for key, (predicate, views) in cases.items():
            if fact := (_guessed if self._forced else _combined)(predicate, views):
                facts[key] = fact
            elif key not in facts or belief.things[key[1]].lost:
                facts[key] = Fact(Truth.UNKNOWN)
        return replace(belief, facts=facts)

    def _judge(self, predicate: Predicate, kind: str) -> Judge | None:
        return next((judge for judge in self._judges if judge.knows(predicate, kind)), None)

    def _views(self, belief: Belief, name: str, thing: int) -> list[View]:
        """Those that bear on the fact, newest first."""
        if belief.things[thing].lost or not self.can_tell(name, belief.things[thing].kind):
            return []
        need, views = lookup(name).view, belief.views.get(thing, ())
        if self._forced:
            best = sorted(views, key=lambda v: (shows(v, need), shows_part(v, need), v.shares[need], v.look))
            return best[-1:]
        partly = lookup(name).by_part is not None
        return [view for view in views if shows(view, need) or partly and shows_part(view, need)]


def _guessed(predicate: Predicate, views: list[View]) -> Fact | None:
    if not views:
        return None
    odds = views[0].odds[predicate.name]
    return Fact(Truth.of(odds > 0), float(expit(odds)), views[0])


def _combined(predicate: Predicate, views: list[View]) -> Fact | None:
    """Views of one thing err together, so n of them weigh as the square root of n independent ones."""
    counted: list[View] = []
    total = 0.0
    for view in views:
        odds = view.odds[predicate.name]
        if not shows(view, predicate.view) and (abs(odds) < SURE or (odds > 0) != predicate.by_part):
            continue
        if counted and view.look < counted[-1].look and odds * total < 0 and min(abs(odds), abs(total)) >= SURE:
            break  # A later look says otherwise: the thing has changed since.
        counted.append(view)
        total = float(sum(each.odds[predicate.name] for each in counted) / np.sqrt(len(counted)))
    if not counted:
        return None
    return Fact(Truth.of(total > 0) if abs(total) >= SURE else Truth.UNKNOWN, float(expit(total)), counted[0])
