"""Take the lid off a vessel, and set it on the table."""

from dataclasses import dataclass, replace

from ..motion.grasping.grasp import Grasp
from ..motion.infeasible import Infeasible
from ..motion.placing.candidates import Outlook
from ..world.belief import Belief
from ..world.relations import cover
from ..world.spot import TABLE
from .arm import Arm
from .attempt import Attempt
from .pick import PICK
from .place import PLACE
from .place import predict as predict_placed
from .result import SkillFailed
from .skill import Skill

NO_ROOM = "there is no room on the table for its lid"


@dataclass(frozen=True)
class LidRemoval:
    lid: int
    grasp: Grasp
    placement: Attempt
    """As foreseen. It is sampled again once the lid is in the hand."""
    outlook: Outlook | None


def sample(arm: Arm, belief: Belief, thing: int, outlook: Outlook | None = None) -> list[Attempt] | Infeasible:
    lid = cover(belief, thing)
    if lid is None:
        return Infeasible("it has no lid")
    if isinstance(taking := PICK.best(arm, belief, lid.id), Infeasible):
        return taking
    setting = PLACE.best(arm, belief, lid.id, TABLE, grasp=taking.parameters, outlook=outlook)
    if isinstance(setting, Infeasible):
        return Infeasible(NO_ROOM)
    removal = LidRemoval(lid.id, taking.parameters, setting, outlook)
    return [replace(taking, chance=taking.chance * setting.chance, parameters=removal)]


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    removal: LidRemoval = attempt.parameters
    belief = PICK.run(arm, belief, replace(attempt, parameters=removal.grasp), removal.lid)
    setting = PLACE.best(arm, belief, removal.lid, TABLE, outlook=removal.outlook)
    if isinstance(setting, Infeasible):
        raise SkillFailed(NO_ROOM, belief)
    return PLACE.run(arm, belief, setting, removal.lid, TABLE)


def predict(belief: Belief, attempt: Attempt, thing: int) -> Belief:
    removal: LidRemoval = attempt.parameters
    return predict_placed(belief, removal.placement, removal.lid, TABLE)


def _lid_of(belief: Belief, thing: int) -> int | None:
    lid = cover(belief, thing)
    return lid.id if lid else None


LIFT = Skill(
    "lift",
    "Lift the lid off a vessel, and set it on the table.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("covered", "thing"), ("cover_clear", "thing")),
    effects=(("not", "shut", "thing"), ("not", "covered", "thing")),
    predict=predict,
    sets_aside=_lid_of,
    repeatable=True,
    phrase="uncover {thing}",
    verbs=("open",),
)
