"""Constraints from the program to the trajectory: the agent has reference programs and oracle perception."""

import pytest

from sayso.errors import BadInput
from sayso.evals.episode import Episode
from sayso.evals.suites.catalogue import load_suite
from sayso.evals.tasks import Turn
from sayso.planning.goal import Goal
from sayso.runtime.settings import Settings
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.tools.goals import constraint_checks
from sayso.tools.library import all_tools

SETTINGS = Settings(model="reference", perception="oracle")
PUT = 'put("block", inside("bowl"))\n'
BLOCK = {"kind": "block", "color": "red", "at": [-0.28, -0.18], "yaw": 30}
BOWL = {"kind": "bowl", "color": "blue", "at": [0.28, -0.18]}
BOTTLE = {"kind": "bottle", "color": "green", "at": [-0.05, 0.0], "name": "bottle"}
INSIDE = 'inside("red block", "blue bowl")'


def play(*turns, objects=(BLOCK, BOWL, BOTTLE), events=()):
    """Each turn is a program, or one with what is expected of it. Returns the last turn's record."""
    with Simulation(Scene.model_validate({"objects": objects, "events": events})) as robot:
        episode = Episode(robot, SETTINGS)
        for program, *expect in ((turn,) if isinstance(turn, str) else turn for turn in turns):
            episode.play(Turn(instruction="go", reference=program, expect=expect))
        return episode.turns[-1]


def test_each_constraint_is_kept_and_none_would_be_by_itself():
    kept = {
        'do("keep away", "bottle", 15)': 'least_gap("bottle") >= 0.15',
        'do("slow near", "bowl")': 'top_speed("blue bowl") <= 0.1',
        'do("keep heading", "block")': 'most_turn("red block") < 5',
        'do("pass by", at("bottom left"))\ndo("pass by", [0.2, 0.15])': 'nearest_pass("red block", [0.2, 0.15]) < 0.02',
        'do("stay above", 20)': 'lowest_carry("red block") >= 0.2',
    }
    expect = [INSIDE, *kept.values()]
    assert len(play((PUT, *expect))["unmet"]) == len(kept)
    turn = play((PUT + "\n".join(kept), *expect))
    assert (turn["status"], turn["unmet"]) == ("done", [])
    assert "staying 15 cm from the green bottle" in turn["reply"]
    assert len(Goal.model_validate(turn["goal"]).constraints) == 6


def test_a_low_carry_goes_round_what_is_stood_in_its_way():
    bottle = BOTTLE | {"at": [0.0, 0.22]}
    event = {"after_step": 1, "on_the_way": 0.03, "move": "bottle", "to": [0.03, -0.18]}
    expect = f'{INSIDE} and highest_carry("red block") <= 0.08 and least_gap("bottle") > 0.004'
    program = PUT + 'stay_below(8)\nkeep_upright("block")'
    turn = play((program, expect, 'most_tilt("red block") < 5'), objects=(BLOCK, BOWL, bottle), events=[event])
    assert turn["unmet"] == [] and len(turn["steps"]) == 2


def test_a_step_is_broken_off_when_its_destination_moves():
    event = {"after_step": 1, "on_the_way": 0.1, "move": "blue bowl", "to": [0.25, 0.15]}
    turn = play((PUT + "slowly(30)", INSIDE, "top_speed() <= 0.3"), events=[event])
    assert turn["unmet"] == [] and turn["steps"][1]["outcome"] == "the blue bowl moved"


def test_done_is_not_said_when_a_constraint_was_broken():
    event = {"after_step": 1, "on_the_way": 0.5, "move": "bottle", "to": [0.15, -0.15]}
    turn = play((PUT + 'keep_away("bottle")', 'least_gap("bottle") < 0.1'), events=[event])
    assert turn["status"] == "failed" and turn["reply"].startswith("I may have come within 10 cm of the green bottle.")
    assert turn["unmet"] == ["status in ['done', 'answered']"]


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (PUT + 'keep_away("bottle", 30)', "the red block is only 2"),
        ('put("block", at(-0.05, 0.1))\nkeep_away("bottle")', "is nearer than that"),
        ('put("block", near("bottle"))\nkeep_away("bottle")', "within 10 cm of the green bottle"),
        (PUT + 'keep_away("cup")', "I do not see a cup"),
        (PUT + "stay_below(5)\nstay_above(10)", "staying below 5 cm and staying above 10 cm"),
        ('turn("block")\nkeep_heading("block")', "while keeping the red block unturned"),
        ('push("block", "top", 5)\npass_by("bowl")', "only while I carry something"),
    ],
)
def test_what_cannot_be_kept_is_refused_before_moving(program, reason):
    turn = play(program)
    assert (turn["status"], turn["steps"]) == ("refused", []) and reason in turn["reply"]


def test_constraints_reach_the_next_command_or_a_follow_up_and_no_further():
    left = 'move_gripper("left", 5)'
    assert play("slowly()")["reply"] == "All right, I will do the next command going slowly."
    assert play("slowly()", left, ("again()", "0 < top_speed() <= 0.1"))["unmet"] == []
    assert play("slowly()", left, (left, "top_speed() > 0.1"))["unmet"] == []


def test_the_gripper_map_lets_go_on_the_way():
    program = 'pick("block")\nmove_gripper([0.38, -0.18, 0.1])\npass_by("bowl")\ngrip_over("bowl", "open", 1)'
    assert play((program, INSIDE, "status != 'refused'"))["unmet"] == []


def test_constraints_are_stated_first_unless_they_depend_on_what_went_before():
    program = "b = the('cup')\nput(b, 'left')\nkeep_away(b)\ndo('slow near', every('mug'))\nkeep_upright(it())"
    lines = program.splitlines()
    assert constraint_checks.hoisted(program, all_tools()).splitlines() == [lines[3], *lines[:3], lines[4]]
    assert set(constraint_checks.CALLS) == {
        n for n, t in all_tools().items() if t.function.__module__.endswith(".constraints")
    }


def test_a_witness_that_is_no_simulation_cannot_judge_a_trajectory():
    class Bystander:
        def truth(self):
            return {}

        def gripper_position(self):
            return (0, 0, 0)

    with Simulation("blocks") as robot, pytest.raises(BadInput, match="Only a simulation"):
        Episode(robot, SETTINGS, witness=Bystander()).play(Turn(instruction="go", expect=("top_speed() < 1",)))


def test_only_the_disturbed_half_of_the_suite_has_events():
    tasks = [make(seed) for make in load_suite("constraints").tasks.values() for seed in range(100, 104)]
    assert all(bool(task.scene.events) == (task.group == "disturbed") for task in tasks)
    assert sum(task.group == "still" for task in tasks) * 2 == len(tasks)
