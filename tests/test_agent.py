"""The graph through the simulator, the real skills and oracle perception, with a scripted model."""

import json
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest
from scripted import ScriptedModel

from sayso.agent.agent import Agent
from sayso.agent.checkpoints.serializer import Serializer
from sayso.agent.state import TRANSIENT, State
from sayso.errors import BadInput, Unreachable
from sayso.files import parse
from sayso.motion.infeasible import Infeasible
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.library import SKILLS
from sayso.skills.result import SkillFailed

RED = {"kind": "block", "color": "red", "at": [-0.15, 0.05]}
GREEN = {"kind": "block", "color": "green", "at": [-0.05, -0.1]}
BOWL = {"kind": "bowl", "color": "blue", "at": [0.17, 0.05]}
FAR = [0.2, -0.42]
RED_IN_BOWL = 'put("red block", inside("blue bowl"))'
ANY_IN_BOWL = 'put(a("block"), inside("blue bowl"))'
ALL_IN_BOWL = 'put(every("block"), inside("blue bowl"))'
PICK_RED, PLACE_RED = 'pick("red block")', 'place("red block", inside("blue bowl"))'


@pytest.fixture(autouse=True)
def sure_skills(monkeypatch):
    """Every feasible try has the same chance, so that these tests do not depend on the shipped weights."""
    monkeypatch.setattr("sayso.skills.affordance.predict", lambda weights, skill, rows: np.full(len(rows), 0.98))


@pytest.fixture
def start():
    with ExitStack() as stack:

        def make(model, objects=(RED, GREEN, BOWL), events=(), eyes=Oracle, **options):
            scene = parse(Scene, {"objects": list(objects), "events": list(events)}, "test")
            simulation = stack.enter_context(Simulation(scene))
            model = ScriptedModel(model) if isinstance(model, str) else model
            return Agent(simulation, model=model, perception=eyes(simulation), **options), simulation

        yield make


@pytest.fixture
def pick_chances(monkeypatch):
    """Set the learned chance of picking each colour."""
    pick = SKILLS["pick"]

    def set_to(**chances):
        def sample(arm, belief, thing):
            attempts = pick.sample(arm, belief, thing)
            if isinstance(attempts, Infeasible) or not arm.learned:
                return attempts
            return [replace(attempts[0], chance=chances.get(belief.things[thing].color, 1), doubt="it is hemmed in")]

        monkeypatch.setitem(SKILLS, "pick", replace(pick, sample=sample))

    return set_to


@pytest.fixture
def red_cannot_be_gripped(monkeypatch):
    pick = SKILLS["pick"]

    def run(arm, belief, attempt, thing):
        if belief.things[thing].color == "red":
            raise SkillFailed("the fingers closed on nothing", belief)
        return pick.run(arm, belief, attempt, thing)

    monkeypatch.setitem(SKILLS, "pick", replace(pick, run=run))


def calls(result):
    return [step["call"] for step in result.steps]


def in_bowl(simulation, name):
    truth = simulation.truth()
    return np.linalg.norm(np.subtract(truth[name]["position"], truth["blue bowl"]["position"])) < 0.06


def touched(simulation):
    return {name for name, thing in simulation.truth().items() if thing["touched"]}


def test_one_object_takes_one_write_and_two_scores(start):
    events = []
    agent, simulation = start(f"Sure!\n```python\n{RED_IN_BOWL}\n```", on_event=events.append)
    result = agent.run("put the red block in the blue bowl")
    assert (result.status, calls(result)) == ("done", [PICK_RED, PLACE_RED])
    assert in_bowl(simulation, "red block")
    assert [call["kind"] for call in result.calls] == ["write", "score", "score"]
    assert [event["event"] for event in events] == ["program", "step", "step"]
    assert json.loads(json.dumps(result.to_json(), allow_nan=False))["steps"][0]["outcome"] == "ok"


def test_the_state_is_json_at_every_stage(start):
    agent, _ = start(RED_IN_BOWL)
    thread, serializer = {"configurable": {"thread_id": "1"}}, Serializer()
    assert agent.graph.invoke({"instruction": "red in the bowl"}, thread)["status"] == "done"
    seen = [snapshot.values for snapshot in agent.graph.get_state_history(thread)][:-2]
    assert len(seen) > 15
    for values in seen:
        assert vars(State()).keys() - values.keys() == set(TRANSIENT[State])
        again = serializer.loads_typed(serializer.dumps_typed(values))
        assert np.array_equal(again.pop("unviewed"), values.pop("unviewed")) and again == values


@pytest.mark.parametrize(
    ("liked", "chances", "taken"),
    [("red", {}, "red"), ("green", {}, "green"), ("red", {"red": 0.2}, "green"), ("green", {"green": 0.2}, "red")],
)
def test_language_and_affordance_both_decide(start, pick_chances, liked, chances, taken):
    pick_chances(**chances)
    agent, _ = start(ScriptedModel(ANY_IN_BOWL, weight=lambda option: 3 if liked in option else 1))
    assert calls(agent.run("put a block in the bowl"))[0] == f'pick("{taken} block")'


def test_without_affordances_language_alone_decides(start, pick_chances):
    pick_chances(red=0.01)
    model = ScriptedModel(ANY_IN_BOWL, weight=lambda option: 3 if "red" in option else 1)
    agent, _ = start(model, without=("affordances",))
    assert calls(agent.run("put a block in the bowl"))[0] == PICK_RED


def test_no_score_moves_what_the_goal_does_not_want_or_ends_it_early(start):
    agent, simulation = start(ScriptedModel(RED_IN_BOWL, weight=lambda option: float("red" not in option)))
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result)) == ("done", [PICK_RED, PLACE_RED])
    assert "green block" not in touched(simulation)


@pytest.mark.parametrize("objects", [(RED | {"at": FAR}, BOWL), (RED, BOWL | {"at": FAR})])
def test_out_of_reach_is_refused_with_nothing_moved(start, objects):
    agent, simulation = start(RED_IN_BOWL, objects)
    result = agent.run("put the red block in the bowl")
    assert (result.status, result.steps, touched(simulation)) == ("refused", [], set())
    assert "out of reach" in result.reply


def test_hopeless_is_refused_but_unlikely_is_tried(start, pick_chances):
    pick_chances(red=0.001, green=0.08)
    agent, _ = start(ScriptedModel(RED_IN_BOWL, 'pick("green block")', tuned=True))
    result = agent.run("put the red block in the bowl")
    assert (result.status, result.reply) == ("refused", "I cannot pick up the red block: it is hemmed in.")
    assert agent.run("pick up the green block").status == "done"


def test_all_does_what_it_can_and_says_what_is_left(start):
    agent, simulation = start(ALL_IN_BOWL, (RED | {"at": FAR}, GREEN, BOWL))
    result = agent.run("put the blocks in the bowl")
    assert result.status == "failed"
    assert "red block: it is out of reach" in result.reply and "I moved the green block" in result.reply
    assert in_bowl(simulation, "green block")


@pytest.mark.usefixtures("red_cannot_be_gripped")
def test_failures_turn_it_to_another_and_then_end_it(start):
    model = ScriptedModel(ANY_IN_BOWL, RED_IN_BOWL, weight=lambda option: 2 if "red" in option else 1, tuned=True)
    agent, _ = start(model)
    assert calls(agent.run("put a block in the bowl"))[:2] == [PICK_RED, 'pick("green block")']
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result)) == ("failed", [PICK_RED] * 4)
    assert "closed on nothing" in result.reply


@pytest.mark.parametrize("event", [{"slip": True}, {"move": "blue bowl", "to": [0.15, -0.12]}])
@pytest.mark.parametrize("step", [1, 2])
def test_it_recovers_from_a_disturbance(start, event, step):
    agent, simulation = start(RED_IN_BOWL, events=[event | {"after_step": step}])
    assert agent.run("put the red block in the bowl").status == "done"
    assert in_bowl(simulation, "red block")


def test_a_failed_turn_leaves_the_hand_empty(start):
    agent, simulation = start(RED_IN_BOWL, events=[{"after_step": 1, "move": "blue bowl", "to": FAR}])
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result)) == ("failed", [PICK_RED, 'place("red block", table())'])
    assert "out of reach" in result.reply and not simulation.truth()["red block"]["held"]


@pytest.mark.parametrize(("blind_looks", "status"), [(2, "done"), (99, "failed")])
def test_a_lost_thing_is_looked_for_and_never_called_done(start, blind_looks, status):
    class Losing(Oracle):
        looks = 0

        def look(self, expected):
            belief, self.looks = super().look(expected), self.looks + 1
            return belief.with_thing(replace(belief.things[0], lost=3 <= self.looks < 3 + blind_looks))

    agent, _ = start(RED_IN_BOWL, eyes=Losing)
    result = agent.run("put the red block in the bowl")
    assert (result.status, len(result.steps)) == (status, 2)


@pytest.mark.parametrize("limit", [{"max_steps": 3}, {"max_calls": 2}])
def test_budgets_end_the_turn_with_an_empty_hand(start, limit):
    agent, simulation = start(ALL_IN_BOWL, **limit)
    result = agent.run("put the blocks in the bowl")
    assert (result.status, len(result.steps)) == ("failed", 2)
    assert "The limit of" in result.reply and not any(thing["held"] for thing in simulation.truth().values())


@pytest.mark.parametrize(("fault", "status"), [(Unreachable("It is down."), "error"), (KeyboardInterrupt(), "stopped")])
def test_an_outage_or_interrupt_keeps_the_steps_so_far(start, fault, status):
    def weight(option):
        if option.startswith("place"):
            raise fault
        return 1

    agent, _ = start(ScriptedModel(RED_IN_BOWL, weight=weight))
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result), result.program) == (status, [PICK_RED], RED_IN_BOWL)


def test_a_conversation_asks_holds_places_and_undoes(start):
    programs = 'pick("block")', 'choose("red one")', 'put(it(), inside("bowl"))', 'answer(count("block"))', "undo()"
    agent, simulation = start(ScriptedModel(*programs))
    assert [agent.run(text).status for text in ("pick up the block", "the red one")] == ["asked", "done"]
    assert simulation.truth()["red block"]["held"]
    assert agent.run("put it in the bowl").status == "done" and in_bowl(simulation, "red block")
    assert agent.run("how many blocks are there?").status == "answered"
    result = agent.run("undo that")
    assert result.status == "done" and not in_bowl(simulation, "red block")
    assert "User: put it in the bowl" in result.calls[0]["prompt"]


def test_readings_that_differ_are_asked_about(start):
    readings = [(RED_IN_BOWL, 0.5), ('put("green block", inside("blue bowl"))', 0.4)]
    agent, simulation = start(ScriptedModel(readings, [("choose(2)", 1.0)], tuned=True))
    result = agent.run("put the gred block in the bowl")
    assert result.status == "asked" and "red block" in result.reply and "green block" in result.reply
    assert agent.run("the second").status == "done" and in_bowl(simulation, "green block")


@pytest.mark.parametrize(
    ("programs", "status"),
    [
        ([], "refused"),
        (["put("], "refused"),
        (['put("pink block", inside("bowl"))', RED_IN_BOWL], "refused"),
        ([RED_IN_BOWL, 'put(the("red thing"), inside("bowl"))'], "done"),
        (['put("red block", on("green block"))', 'stack(["green block", "red block"])'], "done"),
        (['put("red block", on("green block"))', 'stack(["red block", "green block"])'], "asked"),
    ],
)
def test_other_sets_of_readings(start, programs, status):
    agent, _ = start(ScriptedModel([(program, 0.4) for program in programs], tuned=True))
    result = agent.run("something")
    assert (result.status, bool(result.steps)) == (status, status == "done")


def test_a_bad_program_goes_back_twice_and_the_conversation_goes_on(start):
    agent, _ = start(ScriptedModel(*[f"{RED_IN_BOWL}\nimport os"] * 4, RED_IN_BOWL))
    result = agent.run("put the red block in the bowl")
    assert (result.status, result.steps, len(result.calls)) == ("failed", [], 3)
    assert "import os is not allowed" in result.reply
    result = agent.run("try again")
    assert result.status == "done" and "import os is not allowed" in result.calls[1]["prompt"]


def test_a_missing_function_is_written_once(start):
    function = 'def report(noun):\n    answer(count(noun))\nreport("cup")'
    agent, _ = start(ScriptedModel('report("block")', function, 'report("bowl")'))
    assert [call["name"] for call in agent.run("count the blocks").calls] == ["interpret", "function"]
    result = agent.run("and the bowls")
    assert (result.status, len(result.calls)) == ("answered", 1)


def test_a_feedback_loop_sees_each_motion(start):
    agent, simulation = start('while the("red block").position.x < -0.06:\n    move("red block", "right", 6)')
    result = agent.run("move the red block right, bit by bit")
    assert (result.status, len(result.steps)) == ("done", 4)
    assert simulation.truth()["red block"]["position"][0] == pytest.approx(-0.03, abs=0.02)


def test_an_endless_feedback_loop_is_stopped(start):
    agent, _ = start(f"while True:\n    try:\n        {RED_IN_BOWL}\n    except:\n        pass")
    result = agent.run("keep the red block in the bowl")
    assert (result.status, len(result.steps)) == ("failed", 2) and "loop for ever" in result.reply


def test_a_feedback_loop_that_breaks_is_not_done(start):
    agent, simulation = start(f'while True:\n    {RED_IN_BOWL}\n    pick("green block")\n    [][0]')
    result = agent.run("juggle")
    assert result.status == "failed" and "IndexError" in result.reply
    assert not simulation.truth()["green block"]["held"]


def test_it_digs_out_another_when_the_free_one_is_out_of_reach(start):
    lid = {"kind": "block", "color": "yellow", "on_top_of": "red block"}
    objects = RED, lid, RED | {"at": FAR, "name": "far"}, BOWL
    agent, simulation = start('put(a("red block"), inside("bowl"))', objects)
    assert agent.run("put a red block in the bowl").status == "done" and in_bowl(simulation, "red block")


def test_a_strong_model_may_clear_a_neighbour_but_nothing_else(start, monkeypatch):
    pick = SKILLS["pick"]

    def sample(arm, belief, thing):
        hemmed = thing == 0 and np.linalg.norm(belief.things[1].xy - belief.things[0].xy) < 0.1
        return Infeasible("it is hemmed in") if hemmed else pick.sample(arm, belief, thing)

    monkeypatch.setitem(SKILLS, "pick", replace(pick, sample=sample))
    step = 'for b in every("green block"):\n    pick(b)\n    place(b, spot=at(0, -0.15))'
    agent, simulation = start(
        ScriptedModel(RED_IN_BOWL, 'pick("bowl")', step), (RED, GREEN | {"at": [-0.08, 0.05]}, BOWL)
    )
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result)[0], calls(result)[2:]) == (
        "done",
        'pick("green block")',
        [PICK_RED, PLACE_RED],
    )
    asked = [call["prompt"] for call in result.calls if call["name"] == "step"]
    assert "hemmed in" in asked[0] and "no reason to move the blue bowl" in asked[1]


@pytest.mark.parametrize("target", ["at(5, 5)", 'at(float("nan"), 0)', '"down", 200'])
def test_the_gripper_is_not_sent_outside_the_workspace(start, target):
    agent, simulation = start(ScriptedModel(*[f"move_gripper({target})"] * 3, tuned=True))
    before = simulation.gripper_position()
    result = agent.run("go far away")
    assert result.status in ("refused", "failed") and not result.steps
    assert simulation.gripper_position() == pytest.approx(before, abs=0.005)


def test_the_gripper_stays_where_it_was_sent(start):
    agent, simulation = start(ScriptedModel('move_gripper("left", 5)', "again()"))
    before = simulation.gripper_position()[0]
    assert [agent.run(text).status for text in ("go left", "again")] == ["done", "done"]
    assert simulation.gripper_position()[0] == pytest.approx(before - 0.1, abs=0.01)


def test_saycan_scores_pairs_until_done(start):
    model = ScriptedModel(weight=lambda option: {RED_IN_BOWL: 1000, "done()": 50}.get(option, 1), tuned=True)
    agent, simulation = start(model, agent="saycan")
    result = agent.run("put the red block in the bowl")
    assert (result.status, calls(result)) == ("done", [PICK_RED, PLACE_RED]) and in_bowl(simulation, "red block")
    assert [call["name"] for call in result.calls] == ["tuned/saycan"] * 2
    assert 'put("green block", at("top left"))' in result.calls[0]["options"]


def test_code_runs_open_loop_and_does_not_notice_a_slip(start):
    program = f'{RED_IN_BOWL}\nput("green block", inside("blue bowl"))'
    agent, simulation = start(program, events=[{"after_step": 1, "slip": True}], agent="code")
    result = agent.run("put the red and then the green block in the bowl")
    assert (result.status, len(result.calls), len(result.steps)) == ("done", 1, 3)
    assert in_bowl(simulation, "green block") and not in_bowl(simulation, "red block")


def test_a_users_template_replaces_the_shipped_one(start, tmp_path):
    (tmp_path / "interpret.md").write_text("Please: {{ instruction }}")
    agent, _ = start('answer(count("block"))', prompts=tmp_path)
    assert agent.run("count").calls[0]["prompt"] == "Please: count"
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "interpret.md").write_text("{{ instrucion }}")
    with pytest.raises(BadInput, match="instrucion.*instruction"):
        start("pass", prompts=tmp_path / "mine")[0].run("count")


def test_nothing_is_traced_whatever_the_environment_says(start, monkeypatch):
    from langsmith import utils

    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setattr(
        "langchain_core.tracers.langchain.LangChainTracer.__init__", lambda *_, **__: pytest.fail("traced")
    )
    utils.get_env_var.cache_clear()
    tracing = []
    agent, _ = start('answer(count("block"))', on_event=lambda event: tracing.append(utils.tracing_is_enabled()))
    assert utils.tracing_is_enabled()
    agent.run("count")
    utils.get_env_var.cache_clear()
    assert tracing == [False]


def test_bad_input_lists_what_is_valid(start):
    agent, simulation = start("pass")
    for instruction, message in ((" \n", "empty"), ("x" * 2001, "2,000")):
        with pytest.raises(BadInput, match=message):
            agent.run(instruction)
    for options, message in (({"agent": "mocha"}, "full, saycan, code"), ({"without": ["wheels"]}, "affordances")):
        with pytest.raises(BadInput, match=message):
            Agent(simulation, **options)
