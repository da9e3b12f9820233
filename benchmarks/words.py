"""Fits the calibration of `perception/recognition/words.py` on a folder of objects, and scores it.

The simulator draws tables of the suite `household`. The robot looks from rest, and then closely at each object. Every
name and category in the labels is then matched to every object.
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from figures import publish
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from sayso.evals.household.labels import Label, read_labels
from sayso.evals.suites.catalogue import load_suite
from sayso.motion.infeasible import Infeasible
from sayso.perception.camera import CameraPerception
from sayso.perception.recognition.nouns import nouns
from sayso.perception.recognition.words import matches, shares
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.skills.look import INSPECT
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.truth import Truth

METHOD = """Each of {objects} objects on {tables} tables is matched to every name and category in `{labels}`,
after the look from rest and after a closer one. A word that the labels call fair but not apt is left out. A logistic
fit to the words that the vocabulary has gives a slope of {:.2f}, a breadth of {:.2f} and a bias of {:.2f}. These are
the objects on which the shipped constants were chosen."""


def sightings(folder: Path, labels: Path, tables: int) -> list[tuple[str, Object, Object]]:
    """For each object: its first name, and how it was seen from rest and from close by."""
    draw, found = load_suite("household", (), folder, labels).tasks["absent"], []
    for seed in range(1000, 1000 + tables):
        with Simulation(draw(seed).scene, seed) as robot:
            eyes, arm = CameraPerception(robot), Arm(robot)
            belief = first = eyes.look(Belief())
            for state in (state for state in robot.truth().values() if state.get("own")):
                far = min(first.things.values(), key=lambda thing: np.linalg.norm(thing.xy - state["position"][:2]))
                if not isinstance(attempt := INSPECT.best(arm, belief, far.id), Infeasible):
                    belief = eyes.look(INSPECT.run(arm, belief, attempt, far.id))
                    found.append((state["kind"], far, belief.things[far.id]))
    return found


def cases(found: list[tuple[str, Object, Object]], labels: list[Label]) -> list[tuple[str, bool, Object, Object]]:
    """Each word with each object, and whether it is meant to fit."""
    words, by_name = (
        sorted({w for each in labels for w in (*each.names, *each.categories)}),
        {e.names[0]: e for e in labels},
    )
    pairs = ((word, by_name[name], far, close) for word in words for name, far, close in found)
    return [
        (word, apt, far, close)
        for word, label, far, close in pairs
        if (apt := word in (*label.names, *label.categories)) or not label.fits(word)
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("objects", type=Path, metavar="DIR")
    parser.add_argument("--labels", type=Path, default=Path("benchmarks/ycb-tuning.yaml"), metavar="FILE")
    parser.add_argument("--tables", type=int, default=24)
    arguments, vocabulary = parser.parse_args(), nouns()
    found = sightings(arguments.objects, arguments.labels, arguments.tables)
    every, features, answers, rows = cases(found, read_labels(arguments.labels, arguments.objects)), [], [], []
    for word, apt, *views in every:
        for thing in views if (known := vocabulary.known(word)) else ():
            covered = shares(thing)[vocabulary.senses[known]]
            features.append([logit(covered.sum().clip(1e-9, 1 - 1e-9)), np.log(len(covered))])
            answers.append(apt)
    fitted = LogisticRegression(C=100).fit(features, answers)
    for look, column in (("From rest", 2), ("After a closer look", 3)):
        for apt in (True, False):
            verdicts = [matches(case[0], case[column]) for case in every if case[1] == apt]
            counts = {
                title: verdicts.count(truth) for title, truth in zip(("No", "In doubt", "Yes"), Truth, strict=True)
            }
            rows.append({"Look": look, "The word": "fits" if apt else "does not fit", **counts})
    about = {"objects": len(found), "tables": arguments.tables, "labels": arguments.labels}
    publish(
        "words", "Words matched to scanned objects", METHOD.format(*fitted.coef_[0], *fitted.intercept_, **about), rows
    )


if __name__ == "__main__":
    main()
