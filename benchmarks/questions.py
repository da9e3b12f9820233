"""Fits the calibration of the embedded VLM's answers to questions with no trained head, and checks the shipped one.

python benchmarks/questions.py SCANS

SCANS is a folder of YCB objects as NAME.urdf. The things, questions and answers are in questions.yaml.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pybullet_data
import yaml
from figures import publish

from sayso.learning.shipped.calibration import auroc, fit_logistic
from sayso.learning.shipped.data.viewpoints import above, fixed, true_things, views_from, without_arm
from sayso.perception.predicates.asked import CALIBRATION, answers, calibrated
from sayso.perception.predicates.visibility import shows
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.world.belief import Belief
from sayso.world.facts import SURE, View
from sayso.world.predicates import Predicate

LABELS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
THINGS = LABELS["things"] | LABELS["new things"]
PLACES = ((-0.22, -0.12), (0.22, -0.12), (0.0, 0.17))
METHOD = """Model-written questions with model-labelled answers, about {old} things that the fit saw (YCB scans from the
tuning half, meshes from `pybullet_data` and built-in kinds) and {new} that it did not (meshes and built-in kinds). Each
thing is cropped by its true box, from the front camera and from straight above, and the two answers are averaged. A
logistic fit gives the weights {fitted} to the log-odds for the picture, for a blank picture and to a constant. The
table uses the shipped ones, {shipped}. The new questions had no part in the fit or in the choice of prompt, but the
threshold of 0.95 was set on them, after 0.9 had let too many errors through. The last row asks what no picture
can show, such as "sticky" and "warm", so each answer there is a guess."""


def main(scans: Path) -> None:
    cases = [
        (part, sort, question, key, answer)
        for part in ("questions", "new questions")
        for sort, questions in LABELS[part].items()
        for question, lists in questions.items()
        for answer, keys in zip((1, 0), lists, strict=True)
        for key in keys
    ]
    cases += [("unseeable", "", question, key, -1) for question in LABELS["unseeable"] for key in THINGS]
    views = dict(_views(scans))
    asked = [[(Predicate(sort, question), view) for view in views[key]] for _, sort, question, key, _ in cases]
    ends = np.cumsum([len(pairs) for pairs in asked[:-1]])
    each = np.split(answers([pair for pairs in asked for pair in pairs]), ends)
    rows = np.array([pair.mean(axis=0) for pair in each])
    parts, sorts, _, keys, truths = map(np.array, zip(*cases, strict=True))
    fit, new, unseen = parts == "questions", parts == "new questions", np.isin(keys, list(LABELS["new things"]))
    odds = calibrated(rows)
    groups = {"The fit's questions": fit, "New questions": new, "- of new things": new & unseen}
    groups |= {f"- of {sort}": new & (sorts == sort) for sort in LABELS["new questions"]}
    table = [_row(title, odds[chosen], truths[chosen]) for title, chosen in groups.items()]
    table.append(_row("- from one view alone", calibrated(np.array([pair[0] for pair in each]))[new], truths[new]))
    table.append({"Questions": "Unseeable", "Answered": _share(np.abs(odds[parts == "unseeable"]) >= SURE)})
    counts = {"old": len(LABELS["things"]), "new": len(LABELS["new things"])}
    weights = {"fitted": fit_logistic(rows[fit], truths[fit]).round(2).tolist(), "shipped": CALIBRATION.tolist()}
    publish("questions", "Facts by asking", METHOD.format(**counts, **weights), table)


def _row(title: str, odds: np.ndarray, truths: np.ndarray) -> dict[str, object]:
    sure, right = np.abs(odds) >= SURE, (odds > 0) == truths
    return {
        "Questions": title,
        "Answered": _share(sure),
        "Right when answered": _share(right[sure]),
        "True facts affirmed": _share(odds[truths == 1] >= SURE),
        "True facts denied": _share(odds[truths == 1] <= -SURE),
        "AUROC": auroc(odds, truths),
    }


def _share(hits: np.ndarray) -> str | None:
    return f"{hits.mean():.1%} ({hits.sum()}/{len(hits)})" if len(hits) else None


def _views(scans: Path) -> Iterator[tuple[str, list[View]]]:
    """Each thing's key, and its adequate views: from the front camera, and from straight above."""
    keys, rng = list(THINGS), np.random.default_rng(0)
    for start in range(0, len(keys), len(PLACES)):
        group = keys[start : start + len(PLACES)]
        items = [_item(key, scans) | {"at": at} for key, at in zip(group, PLACES, strict=False)]
        for key in group:
            if added := THINGS[key].get("with"):
                items.append(added | {"on_top_of" if added["kind"] == "lid" else "inside": key})
        with Simulation(Scene.model_validate({"objects": items}), 0) as simulation:
            belief = Belief(true_things(simulation))
            things = [belief.things[index] for index in range(len(group))]
            front, overheads = fixed(simulation)[0], [above(simulation, thing.xy) for thing in things]
            without_arm(simulation)
            views = views_from(simulation, belief, things, front, rng)
            for key, thing, overhead in zip(group, things, overheads, strict=True):
                own = [view for view in views if view.thing is thing]
                own += views_from(simulation, belief, [thing], overhead, rng)
                yield key, [view for view in own if shows(view, "any")]


def _item(key: str, scans: Path) -> dict[str, object]:
    item = {name: value for name, value in THINGS[key].items() if name != "with"} | {"name": key}
    if "scan" in item:
        return {"name": key, "kind": "scan", "urdf": scans / f"{item['scan']}.urdf"}
    return item | ({"kind": "mesh", "mesh": Path(pybullet_data.getDataPath()) / item["mesh"]} if "mesh" in item else {})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
