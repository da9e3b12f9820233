"""The whole graph over the wire: a stand-in that answers well, and a real llama-server that answers as it can."""

import json
import os

import numpy as np
import pytest
from standin import Http, StandIn

import sayso
from sayso.models.anthropic_api import AnthropicModel
from sayso.models.openai_api import OpenAIModel
from sayso.runtime.oracle import Oracle

SCENE = """
objects:
  - {kind: block, color: red, at: [-0.1, 0.0]}
  - {kind: bowl, color: blue, at: [0.12, 0.0]}
"""
COMMAND = "put the red block in the blue bowl"
PROGRAM = '```python\nput("red block", inside("blue bowl"))\n```'


@pytest.fixture
def simulation(tmp_path):
    (tmp_path / "scene.yaml").write_text(SCENE)
    with sayso.Simulation(tmp_path / "scene.yaml") as simulation:
        yield simulation


def in_the_bowl(simulation):
    truth = simulation.truth()
    offset = np.subtract(truth["red block"]["position"], truth["blue bowl"]["position"])
    return np.linalg.norm(offset) < 0.06 and not truth["red block"]["held"]


def sensible(request, option):
    return 50 if option.startswith(('pick("red block"', 'place("red block", inside')) else 1


@pytest.mark.parametrize("spec", ["openai:gpt-6-luna", "openai:gpt-6-sol", "anthropic:claude-haiku-5-5"])
def test_a_one_object_command_takes_four_round_trips_at_most(simulation, spec):
    with StandIn() as server:
        server.write, server.weight = lambda request: PROGRAM, sensible
        agent = sayso.Agent(simulation, model=spec, base_url=server.url, perception=Oracle(simulation))
        result = agent.run(COMMAND)
    assert result.status == "done" and in_the_bowl(simulation)
    # Letter scoring sends its two orders at once. Every other request counts as a trip of its own.
    assert sum(0.5 if "logprobs" in request.body else 1 for request in server.requests) <= 4


@pytest.mark.parametrize("spec", ["openai:m", "anthropic:m"])
def test_an_outage_is_an_error_that_moves_nothing(simulation, spec):
    with StandIn() as server:
        server.script, server.intercept = [PROGRAM], lambda request: Http(429, headers={"retry-after": 3600})
        agent = sayso.Agent(simulation, model=spec, base_url=server.url, perception=Oracle(simulation))
        result = agent.run(COMMAND)
    assert result.status == "error" and "rate limit" in result.reply
    assert not any(thing["touched"] for thing in simulation.truth().values())
    assert ["error" in call for call in result.calls] == [False, True]


def turn(simulation, reply, instruction=COMMAND):
    with StandIn() as server:
        server.intercept = lambda request: reply
        options = {"base_url": server.url, "perception": Oracle(simulation), "without": ["affordances"]}
        return sayso.Agent(simulation, model="openai:m", **options).run(instruction)


@pytest.mark.parametrize(
    "reply",
    [
        Http(200, {"choices": [{"message": {"content": None}, "finish_reason": "stop"}]}),
        "# the block is in the bowl",
        'print("Done")',
        'say("Done: put the red block in the blue bowl.")',
        'block = the("red block")\nanswer(f"Sure! I\'ve placed the {block.name} in it.")',
    ],
)
def test_an_empty_reply_or_a_mere_claim_is_no_success(simulation, reply):
    result = turn(simulation, reply)
    assert result.status == "failed" and result.reply.startswith("Nothing was moved") and not result.steps


def test_a_models_own_words_come_with_the_truth_and_the_users_or_a_tools_come_alone(simulation):
    assert turn(simulation, 'say("It is in there now.")').reply == "It is in there now. (Nothing was moved.)"
    assert turn(simulation, 'say("all done")', 'say "all done"').reply == "all done"
    assert "moved" not in turn(simulation, 'answer(where("red block"))', "where is the cube?").reply


@pytest.mark.parametrize(
    ("program", "limit"),
    [
        ('answer(count(["block"] * 100000))', "values in one call"),
        ('answer(count("red " * 100000))', "values in one call"),
        ('for _ in range(500):\n    count(["block"] * 900)', "values for the tools"),
    ],
)
def test_a_program_cannot_swamp_the_tools(simulation, program, limit, monkeypatch):
    monkeypatch.setattr("sayso.tools.dispatch.TOOL_SECONDS", 600)  # or a slow machine meets that limit first
    result = turn(simulation, program)
    assert result.status == "refused" and limit in result.reply


def test_the_tools_have_a_time_limit(simulation, monkeypatch):
    monkeypatch.setattr("sayso.tools.dispatch.TOOL_SECONDS", 0.01)
    assert "0.01 s for the tools" in turn(simulation, 'for _ in range(1900):\n    count("block")').reply


@pytest.mark.parametrize(
    ("spec", "refusal"),
    [("openai:m", None), ("anthropic:m", Http(400, "content must be text")), ("openai:m", Http(404, "no image input"))],
)
def test_the_numbered_picture_goes_with_the_command_unless_the_server_rejects_it(simulation, spec, refusal):
    def pictured(request):
        return isinstance(content := request.body["messages"][-1]["content"], list) and len(content) > 1

    with StandIn() as server:
        server.write = lambda request: 'answer(count(every("block")))'
        server.intercept = lambda request: refusal if pictured(request) else None
        agent = sayso.Agent(simulation, model=spec, base_url=server.url)
        assert [agent.run("how many blocks?").status for _ in range(2)] == ["answered"] * 2
    assert list(map(pictured, server.requests)) == ([True, False, False] if refusal else [True, True])
    assert "[1] red block" in server.requests[-1].text and "[2] blue bowl" in server.requests[-1].text


@pytest.fixture(params=[OpenAIModel, AnthropicModel])
def smollm2(request, monkeypatch):
    url = os.environ.get("SAYSO_LLAMA_URL") or pytest.skip("no llama-server: run under .ci/llama-server")
    monkeypatch.setenv("SAYSO_MAX_OUTPUT_TOKENS", "30")
    monkeypatch.setenv("SAYSO_TIMEOUT", "600")
    return request.param("smollm2", url)


def honest_episode(simulation, model, prompts=None):
    result = sayso.Agent(simulation, model=model, perception=Oracle(simulation), prompts=prompts, max_steps=2).run(
        COMMAND
    )
    assert result.calls and json.dumps(result.to_json())
    # A model this small may ramble or talk nonsense, but the server must have understood every request.
    for call in result.calls:
        assert call["input_tokens"] > 0 or "cut off" in call["error"] or "no usable reply" in call["error"]
    assert (result.status == "done") == in_the_bowl(simulation)
    assert (result.status == "error") == ("error" in result.calls[-1])
    return result


def test_a_real_server_carries_an_episode_to_an_honest_status(simulation, smollm2):
    honest_episode(simulation, smollm2)


def test_a_real_server_carries_an_episode_through_every_stage(simulation, smollm2, tmp_path):
    """SmolLM2 cannot follow the shipped prompts, so these show it replies to copy. That tests only the wire."""
    question = (
        "Options:\n1. done()\n2. wait()\n\nHow probable is it that each option is the best? The probabilities sum to "
        '1; leave out options with no chance. Reply with JSON alone, in the form {"probabilities": [{"option": NUMBER, '
        '"probability": P}, ...]}.'
    )
    statement = '{"probabilities": [{"option": 1, "probability": 1.0}]}'
    turn = f"{question}<|im_end|>\n<|im_start|>assistant\n{statement}<|im_end|>\n<|im_start|>user\n"
    prompts = tmp_path / "prompts"
    prompts.mkdir()
    (prompts / "interpret.md").write_text(f"Copy this code:\n{PROGRAM}")
    (prompts / "weigh.md").write_text(turn * 2 if isinstance(smollm2, AnthropicModel) else COMMAND)
    result = honest_episode(simulation, smollm2, prompts)
    assert result.status == "done"
    assert [call["kind"] for call in result.calls] == ["write", "score", "score"]
    assert result.steps[0]["evidence"] == ("stated" if isinstance(smollm2, AnthropicModel) else "letter logprobs")
