"""Evaluates visual predicates from the views of a thing, as true, false or unknown. Its state is in the belief."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from scipy.special import expit

from ...models.protocol import Model
from ...world.belief import Belief
from ...world.facts import SURE, Fact, View
from ...world.objects import Object
from ...world.predicates import Predicate, lookup
from ...world.truth import Truth
from ..teaching.taught import TaughtJudge
from .asked import AskedJudge
from .declared import applies
from .embedded import EmbeddedJudge
from .hosted import HostedJudge
from .views import with_new_views
from .visibility import shows, shows_part

Answers = list[tuple[View, float]]
"""Views, newest first, each with the log-odds that a judge gave."""


class Judge(Protocol):
    """A vision model that answers predicates."""

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        """Whether it can answer for this thing, of which these are all the views."""
        ...

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        """The log-odds that each predicate holds of the thing in its view."""
        ...


class PredicateEvaluator:
    """`vlm` is None for the embedded one. If `forced`, it answers from the best view that it has, adequate or not."""

    def __init__(self, vlm: Model | None = None, prompts: Path | None = None, forced: bool = False) -> None:
        others = [EmbeddedJudge(), AskedJudge()] if vlm is None else [HostedJudge(vlm, prompts)]
        self._judges: list[Judge] = [TaughtJudge(), *others]
        self._forced = forced

    def note(self, belief: Belief) -> Belief:
        """Keep what the last look shows of each thing, and forget what it shows to have changed."""
        return with_new_views(belief)

    def asks(self, belief: Belief, name: str, thing: int) -> bool:
        """Whether the fact falls to the general vision-language model, as no trained judge knows it."""
        return self._judge(belief, name, thing) is self._judges[-1]

    def fill(self, belief: Belief, asked: Iterable[tuple[str, int]]) -> Belief:
        """Set the fact for each (predicate, thing) from the views kept. No view is put to a model twice."""
        judges = {key: self._judge(belief, *key) for key in asked}
        views = {key: self._views(belief, *key, judge) for key, judge in judges.items()}
        for judge in self._judges:
            own = ((name, view) for name, i in judges if judges[name, i] is judge for view in views[name, i])
            if questions := [(lookup(name), view) for name, view in own if _cache_key(judge, name) not in view.odds]:
                for (predicate, view), odds in zip(questions, judge.odds(questions), strict=True):
                    view.odds[_cache_key(judge, predicate.name)] = odds
        facts = dict(belief.facts)
        for key, judge in judges.items():
            answers = [(view, view.odds[_cache_key(judge, key[0])]) for view in views[key]]
            power = 1.0 if isinstance(judge, AskedJudge) else 0.5
            if fact := _forced_fact(answers) if self._forced else _combined_fact(lookup(key[0]), answers, power):
                facts[key] = fact
            elif key not in facts or belief.things[key[1]].lost:
                facts[key] = Fact(Truth.UNKNOWN)
        return replace(belief, facts=facts)

    def _judge(self, belief: Belief, name: str, thing: int) -> Judge:
        case = lookup(name), belief.things[thing], belief.views.get(thing, ())
        return next(judge for judge in self._judges if judge.knows(*case))

    def _views(self, belief: Belief, name: str, thing: int, judge: Judge) -> list[View]:
        """The views that bear on the fact, newest first."""
        predicate = lookup(name)
        if belief.things[thing].lost or not applies(predicate, belief.things[thing]):
            return []
        need, views = predicate.view, belief.views.get(thing, ())
        if self._forced:
            best = sorted(views, key=lambda v: (shows(v, need), shows_part(v, need), v.shares[need], v.look))
            return best[-1:]
        if isinstance(judge, AskedJudge):  # A view costs it a second, so it gets each camera's newest adequate one.
            newest = {view.camera: view for view in reversed(views) if shows(view, need)}
            return [view for view in views if view in newest.values()]
        return [view for view in views if shows(view, need) or predicate.by_part is not None and shows_part(view, need)]


def _cache_key(judge: Judge, name: str) -> str:
    """The key of a judge's answer in `View.odds`. A later view may hand the thing to another judge."""
    return f"{name} by {type(judge).__name__}"


def _forced_fact(answers: Answers) -> Fact | None:
    return next((Fact(Truth.of(odds > 0), float(expit(odds)), view) for view, odds in answers), None)


def _combined_fact(predicate: Predicate, answers: Answers, power: float) -> Fact | None:
    """The fact from n views' log-odds. Views of one thing err together, so their sum is divided by n ** `power`."""
    counted: Answers = []
    total = 0.0
    for view, odds in answers:
        if not shows(view, predicate.view) and (abs(odds) < SURE or (odds > 0) != predicate.by_part):
            continue
        if counted and view.look < counted[-1][0].look and odds * total < 0 and min(abs(odds), abs(total)) >= SURE:
            break  # A later look says otherwise: the thing has changed since.
        counted.append((view, odds))
        total = sum(each for _, each in counted) / len(counted) ** power
    if not counted:
        return None
    return Fact(Truth.of(total > 0) if abs(total) >= SURE else Truth.UNKNOWN, float(expit(total)), counted[0][0])
