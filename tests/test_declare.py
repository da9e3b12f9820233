import pytest

import sayso
from sayso.errors import BadInput
from sayso.sim.catalogue import FORMS
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.world.belief import Belief
from sayso.world.objects import Object


def test_a_skill_without_parameters_is_told_what_it_needs(registries):
    def wave():
        """Wave."""

    with pytest.raises(BadInput, match="after the arm, a Thing"):
        sayso.skill(affordance=lambda: 1.0)(wave)


def test_a_users_chances_are_kept_between_0_and_1(registries):
    @sayso.skill(affordance=lambda arm, thing, chance: chance, sample=lambda arm, thing: [float("nan"), -1, 0.5, 2])
    def tap(arm, thing: Object, chance):
        """Tap a thing."""

    belief = Belief({0: Object(0, "block", "red", (0, 0, 0.02), (0.04, 0.04, 0.04), form=FORMS["block"])})
    with sayso.Simulation("blocks", seed=100) as robot:
        assert [attempt.chance for attempt in SKILLS["tap"].attempts(Arm(robot), belief, 0)] == [1, 0.5, 0, 0]
