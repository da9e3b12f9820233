"""Take the lid off a vessel, and set it on the table."""

from dataclasses import replace

from ..perception.belief import Belief
from ..perception.relations import cover
from ..planning.spot import Spot
from .arm import Arm
from .pick import PICK
from .place import PLACE
from .skill import Attempt, Infeasible, Skill, SkillFailed

TABLE = Spot(relation="table")


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    lid = cover(belief, thing)
    if lid is None:
        return Infeasible("it has no lid")
    taking, setting = PICK.best(arm, belief, lid.id), PLACE.best(arm, belief, lid.id, TABLE)
    if isinstance(taking, Infeasible):
        return taking
    if isinstance(setting, Infeasible):
        return Infeasible("there is no room on the table for its lid")
    return [replace(taking, chance=taking.chance * setting.chance)]


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    lid = cover(belief, thing)
    assert lid
    belief = PICK.run(arm, belief, attempt, lid.id)
    setting = PLACE.best(arm, belief, lid.id, TABLE)
    if isinstance(setting, Infeasible):
        raise SkillFailed("there is no room on the table for its lid", belief)
    return PLACE.run(arm, belief, setting, lid.id, TABLE)


LIFT = Skill(
    "lift",
    "Lift the lid off a vessel, and set it on the table.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("covered", "thing"), ("cover_clear", "thing")),
    effects=(("not", "shut", "thing"), ("not", "covered", "thing")),
)
