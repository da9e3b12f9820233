import ast
import asyncio
import json
import os
import random
import sys
import threading

import pytest
from fronts import COMMAND, PUT, SCENE, rig  # noqa: F401
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult
from standin import StandIn

from sayso.cli.commands.mcp_server import Tools
from sayso.runtime.live import LiveOptions
from sayso.skills.library import SKILLS
from sayso.tools.skill_calls import Place, program

# ruff: noqa: F811

PLUGIN = '''
import os
import sayso

print("noise from a plugin")


@sayso.skill(affordance=lambda arm, thing: 1.0)
def greet(arm, thing: sayso.Thing):
    """Greet a thing."""
    print("noise from a skill")
    os.write(1, b"noise from a C library\\n")
'''


@pytest.fixture
def talk(rig):
    """Runs `await conversation(call)` against a server in this process."""
    tools = Tools(rig.settings, LiveOptions(rig.scene, save=False))

    async def connected(conversation, **options):
        async with Client(tools.server, **options) as client:
            return await conversation(client.call_tool)

    yield lambda conversation, **options: asyncio.run(connected(conversation, **options))
    tools.live.close()


def test_the_official_client_lists_the_tools_and_completes_a_task_over_stdio(tmp_path):
    (tmp_path / "scene.yaml").write_text(SCENE)
    (tmp_path / "mine.py").write_text(PLUGIN)
    strays = []

    async def stray(message):
        strays.extend([message] if isinstance(message, Exception) else [])

    async def converse(url):
        options = f"--scene scene.yaml --plugin mine.py --perception oracle --out run --model openai:m --base-url {url}"
        command = ["-m", "sayso.cli", "mcp", *options.split()]
        server = StdioServerParameters(command=sys.executable, args=command, cwd=tmp_path, env=dict(os.environ))
        async with Client(server, message_handler=stray) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            calls = ("command", {"instruction": COMMAND}), ("skill_greet", {"thing": "bowl"}), ("beliefs", {})
            return tools, [(await client.call_tool(*call)).structured_content for call in calls]

    with StandIn() as model:
        model.write = lambda request: PUT
        tools, (done, greeted, beliefs) = asyncio.run(converse(model.url))

    skills = {f"skill_{name}" for name in ("pick", "place", "push", "open", "greet")}
    assert {"look", "beliefs", "command", "stop", "resume", *skills} <= tools.keys()
    assert tools["skill_greet"].description == "Greet a thing."
    assert tools["skill_place"].input_schema["required"] == ["thing", "spot"]
    assert done["status"] == greeted["status"] == "done" and not strays
    assert beliefs["things"][0]["where"] == "in the blue bowl"
    assert len(json.loads((tmp_path / "run" / "record.json").read_text())["turns"]) == 2


def test_skills_are_called_one_by_one_with_no_model(talk):
    async def conversation(call):
        return [
            await call("skill_pick", {"thing": "red block"}),
            await call("skill_place", {"thing": "red block", "spot": {"relation": "at", "target": [-0.2, 0.1]}}),
            await call("skill_pick", {"thing": "x'); pick('red block"}),
            await call("look"),
            await call("skill_turn", {"thing": "red block", "degrees": "a lot"}),
            await call("command", {"instruction": "x" * 2001}),
        ]

    picked, placed, injected, seen, mistyped, long = talk(conversation)

    assert picked.structured_content["status"] == placed.structured_content["status"] == "done"
    assert injected.structured_content["status"] in ("refused", "failed") and not injected.structured_content["steps"]
    assert seen.structured_content["things"][0]["position"][:2] == pytest.approx([-0.2, 0.1], abs=0.02)
    assert mistyped.is_error and long.is_error and "the limit is 2,000" in long.content[0].text


def test_arguments_stay_data():
    chance = random.Random(0)
    for _ in range(300):
        text = "a" + "".join(chance.choices("'\"\\\n\0(){}#,xé😀", k=chance.randrange(12))) + "z"
        code = program(SKILLS["place"], {"thing": text, "spot": Place(relation="on", target=text)})

        _, thing, place = ast.parse(code, mode="eval").body.args
        assert thing.value == text and [argument.value for argument in place.args] == [text]


def test_stop_reaches_a_running_command_and_holds_until_resume(rig, talk):
    rig.model.replies, moving, stopped = [PUT] * 3, threading.Event(), threading.Event()

    async def conversation(call):
        await call("beliefs")
        rig.robot.watchers.append((60, lambda: (moving.set(), stopped.wait(60))))
        running = asyncio.create_task(call("command", {"instruction": COMMAND}))
        await asyncio.to_thread(moving.wait, 60)
        second, beliefs = await call("command", {"instruction": COMMAND}), await call("beliefs")
        assert second.is_error and "busy" in second.content[0].text and beliefs.structured_content["busy"]
        await call("stop")
        stopped.set()
        results = [await running, await call("command", {"instruction": COMMAND})]
        await call("resume")
        return [*results, await call("command", {"instruction": COMMAND})]

    assert [result.structured_content["status"] for result in talk(conversation)] == ["stopped", "stopped", "done"]


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_a_robot_that_asks_moves_only_on_a_yes(rig, talk, mode):
    rig.asks, rig.model.replies, asked = True, [PUT] * 3, []
    answers = [("decline", None), ("accept", {"move": False}), ("accept", {"move": True}), ("accept", {"move": True})]

    async def answer(context, request):
        asked.append((request.message, rig.robot.seconds))
        action, content = answers.pop(0)
        return ElicitResult(action=action, content=content)

    async def conversation(call):
        return [(await call("command", {"instruction": COMMAND})).structured_content["status"] for _ in range(3)]

    assert talk(conversation, mode=mode, elicitation_callback=answer) == ["stopped", "stopped", "done"]
    assert 'pick("red block")' in asked[0][0] and asked[2][1] < 0.5 < asked[3][1]


def test_with_a_client_that_cannot_ask_the_arm_does_not_move(rig, talk):
    rig.asks = True

    result = talk(lambda call: call("skill_pick", {"thing": "red block"}))

    assert result.is_error and "--no-confirm" in result.content[0].text and rig.robot.seconds < 0.5


def test_a_cancelled_call_halts_the_arm(rig, talk):
    moving, halted = threading.Event(), threading.Event()

    async def conversation(call):
        await call("beliefs")
        rig.robot.watchers.append((60, lambda: (moving.set(), halted.wait(60))))
        running = asyncio.create_task(call("skill_pick", {"thing": "red block"}))
        await asyncio.to_thread(moving.wait, 60)
        running.cancel()
        await asyncio.wait([running])
        beliefs = await call("beliefs")
        halted.set()
        return beliefs

    assert talk(conversation).structured_content["halted"]
