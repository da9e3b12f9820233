"""A skill is one file: a built-in one can be taken out, and a user's takes the same way in as ours."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest
from fronts import rig  # noqa: F401
from mcp import Client
from scripted import ScriptedModel
from tabletalk import blocks, table

import sayso
from sayso.agent.checkpoints.migration import migrated_decisions
from sayso.agent.prompting.prompts import program_prompt
from sayso.agent.script import Script
from sayso.cli.commands.mcp_server import Tools
from sayso.files import parse
from sayso.planning.goal import Do
from sayso.runtime.live import LiveOptions
from sayso.runtime.oracle import Oracle
from sayso.runtime.plugins import import_plugin
from sayso.sim.scene import Scene
from sayso.skills.attempt import Attempt
from sayso.skills.call import to_hold, to_slide
from sayso.skills.library import SKILLS
from sayso.skills.result import OK
from sayso.tools.memory import Memory
from sayso.world.belief import Belief

# ruff: noqa: F811

ROOT = Path(__file__).parents[1]
BOTTLE = {"kind": "bottle", "color": "green", "at": [0, 0]}
BLOCK = {"kind": "block", "color": "red", "at": [-0.2, -0.05]}
BOWL = {"kind": "bowl", "color": "blue", "at": [0.2, 0.05]}
TOPPLE = 'topple("green bottle")'
WITHOUT_PUSH = """
import json, sayso, sayso.cli.commands.mcp_server, sayso.learning.practice.session
from sayso.runtime.oracle import Oracle
from sayso.skills.library import SKILLS
from scripted import ScriptedModel

programs = ['push("red block", "left", 5)', 'put("red block", inside("blue bowl"))', "answer(abilities())"]
with sayso.Simulation("blocks", seed=0) as robot:
    agent = sayso.Agent(robot, model=ScriptedModel(*programs), perception=Oracle(robot))
    results = [agent.run("a command") for _ in programs]
print(json.dumps([list(SKILLS), *([each.status, each.reply, len(each.steps)] for each in results)]))
"""


@pytest.fixture
def topple(registries):
    import_plugin(str(ROOT / "examples" / "topple.py"))


@pytest.fixture
def start():
    with ExitStack() as stack:

        def make(model, *objects):
            robot = stack.enter_context(sayso.Simulation(parse(Scene, {"objects": list(objects)}, "test")))
            return sayso.Agent(robot, model=model, perception=Oracle(robot)), robot

        yield make


def calls(result):
    return [step["call"] for step in result.steps]


def has_fallen(robot):
    return robot.truth()["green bottle"]["position"][2] < 0.04


def test_push_is_removed_by_deleting_its_file_and_one_line(tmp_path):
    package = tmp_path / "sayso"
    shutil.copytree(ROOT / "skills", package / "skills", ignore=shutil.ignore_patterns("push.*"))
    for path in (path for path in ROOT.iterdir() if path.name != "skills"):
        (package / path.name).symlink_to(path)
    library = package / "skills" / "library.py"
    library.write_text(library.read_text().replace('    "push",\n', "", 1))

    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "tests")])}
    ran = subprocess.run([sys.executable, "-c", WITHOUT_PUSH], env=environment, cwd=tmp_path, capture_output=True)

    assert ran.returncode == 0, ran.stderr.decode()
    skills, pushed, put, abilities = json.loads(ran.stdout.splitlines()[-1])
    assert skills == [name for name in SKILLS if name != "push"]
    assert pushed == ["refused", "I have no skill to push things.", 0]
    assert put[0] == "done" and "push" not in abilities[1]


def test_a_users_skill_is_found_by_its_effect(registries):
    @sayso.skill(affordance=lambda arm, thing, spot: 1.0, effects=["at(thing, spot)"])
    def shove(arm, thing: sayso.Thing, spot: sayso.Spot):
        """Shove a thing to a spot."""

    del SKILLS["push"]
    talk = blocks()
    assert to_slide(0, sayso.Spot(relation="table")).skill == "shove"
    assert talk('push("red block", "right", 5)') == "done" and talk.moved() == {"red block"}


def test_the_planner_brings_about_the_examples_preconditions(topple, start):
    agent, robot = start(
        ScriptedModel('pick("red block")\ndo("tip over", "bottle")', 'do("topple", "bottle")'), BOTTLE, BLOCK
    )

    result = agent.run("take the block, then tip the bottle over")
    assert calls(result) == ['pick("red block")', 'place("red block", table())', TOPPLE]
    assert result.status == "done" and has_fallen(robot)

    again = agent.run("topple it again")
    assert (again.status, again.reply) == ("refused", "I cannot topple the green bottle: it is not upright.")


def test_lookahead_gets_the_examples_prediction(topple):
    belief = table(("red sponge", 0, 0))
    after = SKILLS["topple"].predict(belief, Attempt(1.0), 0)
    assert after.things[0].size == belief.things[0].size[::-1]


def test_a_models_own_step_may_call_a_users_skill(topple):
    belief = table(("red block", 0, 0))
    belief = belief.with_thing(replace(belief.things[0], size=(0.04, 0.04, 0.1)))
    with closing(Script('topple("red block")', belief, Memory(), movable=frozenset([0]))) as script:
        assert script.advance(belief).clauses == [Do(skill="topple", things=(0,))]


def test_a_skill_whose_effect_is_not_seen_is_not_done(topple, start):
    @sayso.skill(affordance=lambda arm, thing: 1.0, effects=["not upright(thing)"])
    def glare(arm, thing: sayso.Thing):
        """Glare at a thing until it falls."""

    assert start(ScriptedModel('do("glare", "bottle")'), BOTTLE)[0].run("glare at it").status == "failed"


def test_one_users_skill_is_planned_for_anothers_precondition(topple, start):
    @sayso.skill(affordance=lambda arm, thing: 1.0, preconditions=["hand_empty", "not upright(thing)"])
    def roll(arm, thing: sayso.Thing):
        """Roll a thing that lies on its side."""

    result = start(ScriptedModel('do("roll", "bottle")'), BOTTLE)[0].run("roll the bottle")
    assert (result.status, calls(result)) == ("done", [TOPPLE, 'roll("green bottle")'])


def test_a_skill_that_needs_its_thing_in_the_hand_gets_it(registries, start):
    @sayso.skill(affordance=lambda arm, thing: float(arm.holding()), preconditions=["holding(thing)"])
    def show(arm, thing: sayso.Thing):
        """Hold a thing out to the left."""
        arm.move(arm.pose.shifted((-0.1, 0)))

    agent, robot = start(ScriptedModel('do("show", "block")\nput("block", inside("bowl"))'), BLOCK, BOWL)
    result = agent.run("show me the block and put it away")
    assert calls(result) == ['pick("red block")', 'show("red block")', 'place("red block", inside("blue bowl"))']
    assert result.status == "done"


def test_a_users_skills_take_and_let_go_with_real_cameras(registries):
    @sayso.skill(affordance=lambda arm, thing: 1.0, effects=["holding(thing)", "not hand_empty"])
    def snatch(arm, thing: sayso.Thing):
        """Take a small thing from straight above."""
        there = sayso.Pose(*thing.position, yaw=(thing.yaw + 45) % 90 - 45)
        arm.move(there.at_height(0.15))
        arm.move(there, speed=0.1)
        arm.robot.grip(0)
        arm.withdraw(0.15)

    @sayso.skill(
        affordance=lambda arm, thing, spot: 1.0,
        preconditions=["holding(thing)"],
        effects=["at(thing, spot)", "hand_empty"],
    )
    def drop(arm, thing: sayso.Thing, spot: sayso.Spot):
        """Let a thing go just above a point."""
        arm.move(sayso.Pose(*spot.point, z=0.15), sayso.Pose(*spot.point, z=0.025), speed=0.2)
        arm.robot.grip(arm.gripper.opening)
        arm.withdraw(0.15)

    programs = 'do("snatch", "block")\nput("block", inside("bowl"))', 'do("drop", "block", at(-0.1, -0.1))'
    with sayso.Simulation(parse(Scene, {"objects": [BLOCK, BOWL]}, "test")) as robot:
        agent = sayso.Agent(robot, model=ScriptedModel(*programs))
        first, second = agent.run("snatch it into the bowl"), agent.run("drop it in front")
        assert calls(first) == ['snatch("red block")', 'place("red block", inside("blue bowl"))']
        assert calls(second) == ['pick("red block")', 'drop("red block", at(-0.1, -0.1))']
        assert first.status == second.status == "done"
        assert robot.truth()["red block"]["position"][:2] == pytest.approx([-0.1, -0.1], abs=0.015)


def test_a_precondition_may_be_one_that_the_cameras_settle(registries, start):
    @sayso.skill(affordance=lambda arm, cup: 1.0, preconditions=["empty(cup)"])
    def rinse(arm, cup: sayso.Thing):
        """Rinse an empty vessel."""

    model = ScriptedModel('do("rinse", "bowl")', 'put("block", inside("bowl"))', 'do("rinse", "bowl")')
    agent, _ = start(model, BLOCK, BOWL)
    first, _, second = (agent.run("a command") for _ in range(3))
    assert (first.status, calls(first)) == ("done", ['rinse("blue bowl")'])
    assert second.reply == "I cannot rinse the blue bowl: it is not empty." and not second.steps


@pytest.mark.parametrize("effect", ["dirty(thing)", "at(thing)", "upright", "levitating(thing)"])
def test_an_effect_that_cannot_be_checked_is_an_error(topple, effect):
    def spoil(arm, thing: sayso.Thing):
        """Spoil a thing."""

    with pytest.raises(sayso.BadInput, match="The skill spoil"):
        sayso.skill(affordance=lambda arm, thing: 1.0, effects=[effect])(spoil)


def test_a_hosted_model_is_told_of_the_users_skills_and_predicates(topple):
    sayso.predicate("ripe", "Is the {thing} ripe?")
    text = str(program_prompt(ScriptedModel(), None, "a command", Belief()))
    assert 'do("topple", thing)  # Push a standing thing over' in text and "knock over, tip over" in text
    assert 'is_so(things, "upright")' in text and 'is_so(things, "ripe")  # Is the thing ripe?' in text


def test_the_embedded_model_reaches_a_skill_for_which_it_has_another_word(registries, start):
    @sayso.skill(affordance=lambda arm, thing: 1.0)
    def topple(arm, thing: sayso.Thing):
        """Push a thing over."""

    agent, _ = start("embedded", BOTTLE)
    assert calls(agent.run("topple the bottle")) == [TOPPLE]
    assert not agent.run("juggle the bottle").steps


def test_a_verb_that_is_not_the_models_word_for_the_skill_stays_declined(topple, start):
    model = ScriptedModel([('do("cook", "bottle")', 1.0)], [('do("knock over", "block")', 1.0)], tuned=True)
    result = start(model, BOTTLE)[0].run("never mind topple, fry the bottle")
    assert result.status == "refused" and not result.steps


def test_mcp_offers_the_example_and_gives_every_parameter_a_type(topple, rig):
    Path(rig.scene).write_text(json.dumps({"objects": [BOTTLE]}))
    tools = Tools(rig.settings, LiveOptions(rig.scene, save=False))

    async def converse():
        async with Client(tools.server) as client:
            return (await client.list_tools()).tools, await client.call_tool("skill_topple", {"thing": "bottle"})

    try:
        listed, result = asyncio.run(converse())
        assert result.structured_content["status"] == "done" and has_fallen(rig.robot)
    finally:
        tools.live.close()
    assert all("type" in each for tool in listed for each in tool.input_schema["properties"].values())
    assert not any("$ref" in json.dumps(tool.input_schema) for tool in listed)


def test_the_tries_in_an_old_checkpoint_become_results():
    state = migrated_decisions({"instruction": "", "tries": {'{"skill":"pick","thing":0}': ["it is stuck", "ok"]}})
    stuck, fine = state.outcomes(to_hold(0))
    assert (stuck.code, stuck.reason, fine) == ("failed", "it is stuck", OK)
