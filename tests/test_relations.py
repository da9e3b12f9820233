from dataclasses import replace

import numpy as np
import pytest

from sayso.perception.belief import Belief, Thing
from sayso.perception.fitting import fit
from sayso.perception.relations import holds, outline, outside, party, turned
from sayso.planning.spot import Spot
from sayso.planning.truth import Truth

BOWL = Thing(0, "bowl", "blue", (0, 0, 0.02), (0.14, 0.14, 0.04))


def block(id, x, y, bottom, side=0.04):
    return Thing(id, "block", "red", (x, y, bottom + side / 2), (side,) * 3)


def believing(*things, held=None):
    return Belief({thing.id: thing for thing in things}, held)


@pytest.mark.parametrize(
    ("thing", "true"),
    [
        (block(1, 0.02, 0, 0.004), {"inside", "on"}),
        (block(1, 0, 0, 0.04, side=0.12), {"on"}),
        (block(1, 0, 0, 0.3), set()),
        (block(1, -0.11, 0.02, 0), {"near", "left_of"}),
        (block(1, 0.05, -0.25, 0), {"in_front_of"}),
    ],
)
def test_relations_to_a_bowl(thing, true):
    relations = ("inside", "on", "near", "left_of", "right_of", "behind", "in_front_of")
    assert {r for r in relations if holds(believing(BOWL, thing), 1, Spot(relation=r, anchor=0))} == true


def test_a_pile_in_a_bowl_is_in_it_and_moves_with_it():
    belief = believing(BOWL, block(1, 0, 0, 0.004), block(2, 0, 0, 0.044), block(3, 0.2, 0, 0))
    assert holds(belief, 2, Spot(relation="inside", anchor=0))
    assert party(belief, 0) == [0, 1, 2]


def test_a_lost_thing_is_unknown_and_a_held_one_is_nowhere():
    thing, inside = block(1, 0, 0, 0.004), Spot(relation="inside", anchor=0)
    assert holds(believing(BOWL, replace(thing, lost=True)), 1, inside) is Truth.UNKNOWN
    assert holds(believing(BOWL, thing, held=1), 1, inside) is Truth.FALSE


def test_a_fitted_box_is_the_box_that_the_points_came_from():
    rng = np.random.default_rng(0)
    for _ in range(30):
        size, yaw, centre = np.sort(rng.uniform(0.02, 0.2, 3))[::-1], rng.uniform(-180, 180), rng.uniform(-0.3, 0.3, 2)
        local = np.clip(rng.uniform(-0.7, 0.7, (400, 3)), -0.5, 0.5) * size
        box = fit(0, "block", "red", np.c_[turned(local[:, :2], yaw) + centre, local[:, 2] + size[2] / 2])
        assert box.size == pytest.approx(size, abs=0.003)
        assert box.xy == pytest.approx(centre, abs=0.001)
        assert outside(box, outline(box)) == pytest.approx(0, abs=1e-9)
