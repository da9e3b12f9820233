"""Task and motion planning, through the whole loop and the physics, with no word from the user about the obstacle."""

import math
from contextlib import contextmanager
from itertools import combinations

import numpy as np
import pytest
from scripted import ScriptedModel

from sayso import Agent, Simulation
from sayso.agent.refinement import trials
from sayso.evals.causes.bystanders import bystanders
from sayso.evals.episode import run_episode
from sayso.evals.suites.clutter import SUITE
from sayso.motion.placing.packing import layouts
from sayso.runtime.oracle import Oracle
from sayso.runtime.settings import Settings
from sayso.sim.catalogue import FORMS, SIZES
from sayso.sim.scene import Scene
from sayso.world.objects import Object
from sayso.world.relations import gap, outline, outside

PUT = 'put("red block", inside("blue bowl"))'


def item(kind, color, x, y, size=None, **keys):
    return {"kind": kind, "color": color, "at": (x, y), "size": size or SIZES[kind], **keys}


BOWL = item("bowl", "blue", 0.2, 0.15)
BOTTLES = {"green": (0.052, 0), "pink": (0, 0.052), "white": (-0.052, 0)}
HEMMED = [item("block", "red", 0, 0), *(item("bottle", color, *xy) for color, xy in BOTTLES.items()), BOWL]


@contextmanager
def table(objects, *programs, weight=lambda option: 1.0, **options):
    with Simulation(Scene.model_validate({"objects": objects})) as simulation:
        model = ScriptedModel(*programs, weight=weight, tuned=True)
        yield simulation, Agent(simulation, model=model, perception=Oracle(simulation), **options)


def calls(result):
    return [step["call"] for step in result.steps]


def place(simulation, name):
    return simulation.truth()[name]["position"][:2]


def test_what_blocks_a_grasp_is_moved_clear_of_the_steps_to_come():
    with table([*HEMMED, item("can", "gray", 0.12, -0.1)], 'put("red block", at("bottom"))') as (simulation, agent):
        result = agent.run("go")
        assert result.status == "done" and result.reply.endswith("out of the way.")
        assert all(step["outcome"] == "ok" for step in result.steps)
        barred = {option["call"]: option.get("barred") for option in result.steps[0]["options"]}
        assert "bottle" in barred['pick("red block")'] and result.steps[0]["plan"][-2] == 'pick("red block")'
        moved = [f"{color} bottle" for color in BOTTLES if f'pick("{color} bottle")' in calls(result)]
        assert moved and not any("can" in call for call in calls(result))
        for name in moved:
            assert min(math.dist(place(simulation, name), xy) for xy in ((0, 0), (0, -0.2))) > 0.14


def test_without_refinement_nothing_else_is_moved():
    with table(HEMMED, PUT, without="refinement", max_steps=2) as (_, agent):
        result = agent.run("go")
    assert not any("bottle" in call for call in calls(result))


def test_what_is_to_be_left_alone_is_named_and_not_touched():
    with table(HEMMED, f'leave(every("bottle"))\n{PUT}') as (_, agent):
        result = agent.run("go")
    assert result.status == "refused" and not result.steps
    assert "bottle" in result.reply and "in the way, and I am to leave" in result.reply


def test_the_search_ends_at_its_limit_and_names_what_was_in_the_way(monkeypatch):
    monkeypatch.setattr(trials, "SAMPLES", 1)
    with table(HEMMED, PUT) as (_, agent):
        result = agent.run("go")
    assert result.status == "refused" and "no way in 1 samples" in result.reply and "bottle" in result.reply


def test_a_clear_table_calls_for_no_samples_beyond_the_next_step(monkeypatch):
    monkeypatch.setattr(trials.Trials, "of", None)
    with table([HEMMED[0], BOWL], PUT) as (_, agent):
        result = agent.run("go")
    assert result.status == "done" and not any("plan" in step for step in result.steps)


@pytest.mark.parametrize(("task", "seed"), [("packing", 100), ("occupied-target", 101)])
def test_a_tight_tray_is_packed_and_a_full_bowl_is_cleared(task, seed):
    record = run_episode(SUITE.tasks[task](seed), seed, Settings(model="reference", perception="oracle"), {})
    assert record["success"] and not bystanders(record)
    steps = record["turns"][0]["steps"]
    anchor = steps[-1]["call"].split('"')[-2]
    record["turns"][0]["after"][anchor]["position"][0] += 0.03
    assert bystanders(record) == [anchor]


@pytest.mark.parametrize("liked", ["red block", "green block", "pink can"])
def test_language_chooses_among_the_steps_that_leave_room(liked):
    things = [item("block", "red", -0.2, 0), item("block", "green", -0.2, 0.15), item("can", "pink", 0, -0.15)]
    scene, program = [*things, item("tray", "blue", 0.1, 0.1, (0.13, 0.12, 0.02))], 'put(every("thing"), on("tray"))'
    with table(scene, program, weight=lambda option: 9 if liked in option else 1, max_steps=2) as (_, agent):
        first = calls(agent.run("go"))[0]
    assert first == f'pick("{liked}")' if "block" in liked else "block" in first


def test_a_thing_between_two_that_must_stay_is_slid_out():
    walls = [item("block", color, 0, y, (0.1, 0.03, 0.03)) for color, y in (("red", 0.052), ("green", -0.052))]
    scene = [item("sponge", "yellow", 0, 0, (0.09, 0.05, 0.028)), *walls, BOWL]
    with table(scene, 'leave(every("block"))\nput("sponge", inside("bowl"))') as (simulation, agent):
        result = agent.run("go")
        assert result.status == "done" and calls(result)[0].startswith('push("yellow sponge"')
        assert math.dist(place(simulation, "red block"), (0, 0.052)) < 0.005


def test_what_is_too_wide_to_grip_is_slid_to_its_place():
    with table([item("block", "red", 0, 0, (0.1, 0.1, 0.02))], 'put("red block", at("left"))') as (simulation, agent):
        assert agent.run("go").status == "done" and math.dist(place(simulation, "red block"), (-0.25, 0)) < 0.03


def test_a_grasp_that_does_not_suit_the_place_is_changed():
    """Held by its right rim and not to be turned, the bowl would take the hand beyond its reach."""
    with table([BOWL], 'pick("bowl")', 'do("keep heading", "bowl")\nput("bowl", at(0.37, -0.2))') as (_, agent):
        agent.run("take it")
        result = agent.run("go")
    assert calls(result)[:2] == ['place("blue bowl", table())', 'pick("blue bowl")'] and result.status == "done"


def test_the_hook_is_fetched_for_what_is_out_of_reach():
    scene = [item("block", "red", 0, -0.36), item("hook", "green", -0.2, 0.1, style="ell"), BOWL]
    with table(scene, PUT, max_steps=2) as (_, agent):
        assert calls(agent.run("go"))[0] == 'pull("red block", "green hook")'
    with table(scene, f'leave("hook")\n{PUT}') as (_, agent):
        result = agent.run("go")
    assert result.status == "refused" and "out of reach" in result.reply


def test_a_lemon_beside_the_wall_of_a_pot_is_taken_at_the_first_try():
    for seed in range(3):
        objects = [item("pot", "red", 0, 0), {"kind": "lemon", "color": "yellow", "inside": "red pot"}]
        with Simulation(Scene.model_validate({"objects": objects}), seed) as simulation:
            agent = Agent(simulation, model=ScriptedModel('pick("lemon")', tuned=True), perception=Oracle(simulation))
            assert [step["outcome"] for step in agent.run("go").steps] == ["ok"]


def shape(key, kind, rng):
    size = tuple(np.multiply(SIZES[kind], rng.uniform(0.9, 1.1)))
    return Object(
        key, kind, "red", (*rng.uniform(-0.01, 0.01, 2), size[2] / 2), size, rng.uniform(-180, 180), form=FORMS[kind]
    )


@pytest.mark.parametrize("seed", range(8))
def test_in_a_layout_nothing_meets_anything_else_or_the_wall(seed):
    rng = np.random.default_rng(seed)
    vessel, there = shape(0, ("tray", "basket")[seed % 2], rng), shape(1, "ball", rng)
    coming = [shape(k, rng.choice(["block", "can", "lemon"]), rng) for k in range(2, 5)]
    found = layouts(vessel, [there], coming, 3)
    assert found and not layouts(vessel, [], [shape(k, "cup", rng) for k in range(1, 10)], 1)
    for layout in found:
        assert all(gap(a, b) > 0 for a, b in combinations([there, *layout.values()], 2))
        assert all(outside(vessel, outline(thing)).max() < -0.004 for thing in layout.values())


@pytest.mark.parametrize(
    ("kind", "place", "status", "steps"),
    [("cup", "inside", "done", 2), ("bowl", "on", "done", 2), ("bowl", "inside", "refused", 0)],
)
def test_a_cup_nests_in_its_like_and_a_bowl_only_rests_on_it(kind, place, status, steps):
    objects = [item(kind, "red", -0.12, 0.02), item(kind, "blue", 0.12, 0.05)]
    with table(objects, f'put("red {kind}", {place}("blue {kind}"))') as (simulation, agent):
        result, truth = agent.run("go"), simulation.truth()
    assert (result.status, len(result.steps)) == (status, steps), result.reply
    apart = math.dist(truth[f"red {kind}"]["position"][:2], truth[f"blue {kind}"]["position"][:2])
    assert (apart < 0.015) == (status == "done")
