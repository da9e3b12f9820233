import pytest

from sayso import Agent, Simulation
from sayso.agent.prompting.lengths import in_centimetres
from sayso.runtime.oracle import Oracle


@pytest.mark.parametrize(
    ("said", "cm"),
    [
        ("one meter", 100),
        ("A metre", 100),
        ("2m", 200),
        ("0.15 m", 15),
        (".07 metres", 7),
        ("half a metre", 50),
        ("a half meter", 50),
        ("a tenth of a metre", 10),
        ("three quarters of a meter", 75),
        ("one and a half metres", 150),
        ("a metre and a half", 150),
    ],
)
def test_metres_are_converted(said, cm):
    assert in_centimetres(f"move it {said} left.") == f"move it {cm} cm left."


@pytest.mark.parametrize("said", ["5 mm", "2 mugs", "the meter", "0.1 m/s", "an eighth of a metre", "1/2 m", "10 cm"])
def test_other_words_are_left(said):
    assert in_centimetres(said) == said


def test_a_move_of_a_metre_is_not_made_short_and_called_done():
    with Simulation("blocks") as robot:
        result = Agent(robot, perception=Oracle(robot)).run("move the red block one meter to the right")
    assert (result.status, result.steps) == ("refused", [])
