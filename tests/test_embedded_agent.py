"""The whole product as a user gets it: embedded models, camera perception, real physics."""

import pytest

import sayso
from sayso.sim.scene import Scene


def in_bowl(robot, bowl="blue bowl"):
    return {name for name, thing in robot.truth().items() if bowl in thing["touching"]}


def untouched(robot):
    return not any(thing["touched"] for thing in robot.truth().values())


def test_the_demo():
    with sayso.Simulation("blocks") as robot:
        result = sayso.Agent(robot).run("put every block except the red one in the blue bowl")
        assert result.status == "done"
        assert in_bowl(robot) == {"green block", "yellow block", "blue block"}
        assert not robot.truth()["red block"]["touched"]
    assert all(step["evidence"] == "likelihood" and step["language"] > 0.2 for step in result.steps)


def test_a_conversation_asks_carries_on_answers_and_undoes():
    with sayso.Simulation("blocks", seed=3) as robot:
        agent = sayso.Agent(robot)
        assert agent.run("could you pop the yellow cube in the bowl").status == "asked"
        assert untouched(robot)
        assert agent.run("the green one").status == "done"
        assert in_bowl(robot, "green bowl") == {"yellow block"}
        assert "yellow block" in agent.run("what is in the green bowl?").reply
        assert agent.run("undo that").status == "done"
        assert in_bowl(robot, "green bowl") == set()


@pytest.mark.parametrize(
    ("instruction", "reason"),
    [
        ("put the purple block in the bowl", "do not see"),
        ("put the screwdriver in the bowl", "screwdriver"),
        ("put the red block in the bowl", "out of reach"),
        ("put the green block in the bowl", "cm across at its narrowest"),
        ("pour the bowl out", "pour"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason_and_nothing_is_touched(instruction, reason):
    far, wide = {"color": "red", "at": (0.1, -0.4)}, {"color": "green", "size": (0.095, 0.095, 0.04)}
    with sayso.Simulation(
        Scene(objects=[{"kind": "block"} | far, {"kind": "block"} | wide, {"kind": "bin"}, {"kind": "bowl"}])
    ) as robot:
        result = sayso.Agent(robot).run(instruction)
        assert untouched(robot)
    assert result.status == "refused" and reason in result.reply


def test_it_looks_into_a_far_cup_before_it_says_that_there_is_none_and_only_once():
    cup = {"kind": "cup", "color": "blue", "at": (0.3, 0.24)}
    with sayso.Simulation(Scene(objects=[cup, {"kind": "ball", "inside": "blue cup"}]), seed=2) as robot:
        agent = sayso.Agent(robot)
        first, second = (agent.run("how many balls are there?") for _ in range(2))
    assert [step["call"] for step in first.steps] == ['look("blue cup")'] and second.steps == []
    assert "1" in first.reply and first.reply == second.reply
