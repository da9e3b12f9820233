from dataclasses import replace

import numpy as np
import pytest

from sayso.perception.recognition.fitting import fit
from sayso.perception.tracking.changes import forget_disturbed, mark_bottoms_seen
from sayso.sim.catalogue import FORMS
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.relations import (
    cover,
    enclosure,
    holds,
    in_the_way,
    is_shut,
    load,
    moving_with,
    outline,
    outside,
    slid,
    support,
    turned,
)
from sayso.world.spot import Spot
from sayso.world.truth import Truth

BOWL = Object(0, "bowl", "blue", (0, 0, 0.02), (0.14, 0.14, 0.04), form=FORMS["bowl"])


def block(id, x, y, bottom, side=0.04):
    return Object(id, "block", "red", (x, y, bottom + side / 2), (side,) * 3, form=FORMS["block"])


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
    assert moving_with(belief, 0) == [0, 1, 2]


def test_a_lost_thing_is_unknown_and_a_held_one_is_nowhere():
    thing, inside = block(1, 0, 0, 0.004), Spot(relation="inside", anchor=0)
    assert holds(believing(BOWL, replace(thing, lost=True)), 1, inside) is Truth.UNKNOWN
    assert holds(believing(BOWL, thing, held=1), 1, inside) is Truth.FALSE


def test_a_fitted_box_is_the_box_that_the_points_came_from():
    rng = np.random.default_rng(0)
    for _ in range(30):
        size, yaw, centre = np.sort(rng.uniform(0.02, 0.2, 3))[::-1], rng.uniform(-180, 180), rng.uniform(-0.3, 0.3, 2)
        local = np.clip(rng.uniform(-0.7, 0.7, (400, 3)), -0.5, 0.5) * size
        box = fit(np.c_[turned(local[:, :2], yaw) + centre, local[:, 2] + size[2] / 2], FORMS["block"])
        assert box.size == pytest.approx(size, abs=0.003)
        assert box.xy == pytest.approx(centre, abs=0.001)
        assert outside(box, outline(box)) == pytest.approx(0, abs=1e-9)


DRAWER = Object(0, "drawer", "brown", (0, 0, 0.037), (0.146, 0.23, 0.074), -90, form=FORMS["drawer"])


def test_a_drawer_slides_with_what_is_in_it_and_not_with_what_is_on_it():
    shut = believing(DRAWER, block(1, 0.03, 0, 0.005), block(2, 0.03, 0, 0.074))
    opened = slid(shut, 0, 0.12)
    assert (is_shut(shut, 0), is_shut(opened, 0)) == (True, False)
    assert (enclosure(shut, 1), enclosure(shut, 2), enclosure(opened, 1)) == (DRAWER, None, None)
    assert [opened.things[i].position[1] for i in (1, 2)] == pytest.approx([-0.12, 0])
    assert slid(opened, 0, 0).things[0].position == pytest.approx(DRAWER.position)


def test_only_what_a_drawer_or_its_handle_would_meet_is_in_its_way():
    before, beside, under_handle = block(1, 0.05, -0.15, 0), block(2, 0.16, -0.15, 0), block(3, 0, -0.235, 0)
    tall = block(4, 0.07, -0.25, 0, side=0.07)
    assert in_the_way(believing(DRAWER, before, beside, under_handle, tall), 0) == [before, tall]


def test_a_lid_is_on_its_pot_and_neither_in_it_nor_on_what_it_hides():
    pot = Object(0, "pot", "red", (0, 0, 0.026), (0.164, 0.164, 0.052), form=FORMS["pot"])
    lid = Object(1, "lid", "red", (0.005, 0, 0.072), (0.171, 0.171, 0.042), form=FORMS["lid"])
    belief = believing(pot, lid, block(2, 0, 0, 0.004))
    assert [holds(belief, 1, Spot(relation=r, anchor=0)) for r in ("on", "inside")] == [Truth.TRUE, Truth.FALSE]
    assert (cover(belief, 0), enclosure(belief, 2), load(belief, 2)) == (lid, pot, [])
    assert mark_bottoms_seen(replace(belief, unseen=(0,)), lambda vessel: True).unseen == (0,)
    assert cover(belief.with_thing(replace(lid, position=(0.05, 0, 0.072))), 0) is None


def test_a_vessel_that_somebody_has_moved_or_filled_is_unknown_again():
    known = replace(believing(BOWL), weights={0: 0.1})
    moved = known.with_thing(replace(BOWL, position=(0.04, 0, 0.02)))
    for seen in (moved, known.with_thing(block(1, 0, 0, 0.004))):
        assert (forget_disturbed(seen, known, {0}).unseen, forget_disturbed(seen, known, {0}).weights) == ((0,), {})
    assert forget_disturbed(moved, known, untouched=set()).unseen == ()


def test_a_bowl_that_spans_an_open_drawer_is_borne_by_it_but_not_in_it():
    drawer = Object(
        0, "drawer", "brown", (0, 0.128, 0.0375), (0.279, 0.232, 0.075), -90, opening=0.13, form=FORMS["drawer"]
    )
    belief = Belief(
        {0: drawer, 1: Object(1, "bowl", "green", (0, 0.06, 0.091), (0.142, 0.142, 0.046), form=FORMS["bowl"])}
    )
    assert holds(belief, 1, Spot(relation="inside", anchor=0)) is Truth.FALSE
    assert support(belief, 1) == drawer
