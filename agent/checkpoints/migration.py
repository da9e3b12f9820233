"""Reads the checkpoints of Sayso 0.3.1.

They hold the decisions as plain JSON, and the rest as one `snapshot`. Its classes stood elsewhere, and its things had
a kind but no form.
"""

import json
from dataclasses import fields, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from ...skills.result import StepResult
from ...world.belief import Belief
from ...world.facts import Fact, View
from ...world.frame import Frame
from ...world.objects import BOX, Form, Object
from ...world.pose import Pose
from ...world.truth import Truth
from ..state import Decisions, State, Step
from .serializer import Serializer

MOVED: dict[str, Any] = {
    "sayso.perception.belief:Thing": Object,
    "sayso.perception.belief:Belief": Belief,
    "sayso.perception.facts:Fact": Fact,
    "sayso.perception.facts:View": View,
    "sayso.robot.camera:Frame": Frame,
    "sayso.skills.arm:Pose": Pose,
}
"""Each dataclass by the name that 0.3.1 wrote for it."""
RENAMED = {"wants": "goal_steps", "waived": "unresolved", "spent": "stop_reason", "looks": "extra_looks"}
"""Of the decisions."""

_DISH = Form(hollow=True, round=True)
_FORMS = {
    **dict.fromkeys(("block", "sponge", "scale"), BOX),
    **dict.fromkeys(("ball", "apple"), Form(round=True, rolls=True)),
    **dict.fromkeys(("bowl", "basket"), _DISH),
    **dict.fromkeys(("cup", "plate"), replace(_DISH, tapered=True)),
    **dict.fromkeys(("tray", "bin"), Form(hollow=True)),
    **dict.fromkeys(("brush", "hook"), Form(slender=True)),
    **dict.fromkeys(("marbles", "crumbs"), Form(loose=True)),
    "mug": replace(_DISH, handles=1),
    "pot": replace(_DISH, handles=2),
    "can": Form(round=True, flat_top=True),
    "bottle": Form(round=True),
    "lemon": Form(rolls=True),
    "lid": Form(round=True, lid=True),
    "drawer": Form(hollow=True, fixed=True, slides=True),
    "button": Form(round=True, fixed=True),
}
"""What 0.3.1 took each of its kinds to be. Any other, such as a taught one, was an irregular solid."""


def migrated_state(values: dict[str, Any], serializer: Serializer) -> State:
    """From the channel values of a checkpoint."""
    decisions = migrated_decisions(values)
    former = {name: partial(_migrated, made) for name, made in MOVED.items()} | {"sayso.planning.truth:Truth": Truth}
    snapshot = json.loads(values["snapshot"])
    kept = {name: serializer.decode(value, former) for name, value in snapshot["context"].items()}
    more = serializer.decode(snapshot["more"], former)
    kept |= {"hold_pose": kept.pop("posed"), "pddl": kept["pddl"][-1] if kept["pddl"] else None}
    kept |= {"calls": more["calls"], "grasp_pose": more["taken_at"], "journal_lines": more.get("entries", 0)}
    state = State(**vars(decisions), **kept)
    if values.get("acted") and state.choice and state.choice.step:
        outcome = StepResult.model_validate(state.steps[-1]["outcome"])
        state.history, state.unjudged = [Step(state.choice.step, state.evidence, outcome)], state.belief
    return state


def migrated_decisions(values: dict[str, Any]) -> Decisions:
    return TypeAdapter(Decisions).validate_python({RENAMED.get(name, name): value for name, value in values.items()})


def _migrated(made: Any, **values: Any) -> Any:
    kept = {field.name: values[field.name] for field in fields(made) if field.name in values}
    return Object(**kept, form=_FORMS.get(values["kind"], Form())) if made is Object else made(**kept)
