"""Reads the snapshots of Sayso 0.3.1, whose classes stood elsewhere and whose things had a kind but no form."""

from dataclasses import fields, replace
from typing import Any

from ...world.belief import Belief
from ...world.facts import Fact
from ...world.objects import BOX, Form, Object
from ...world.pose import Pose
from ...world.truth import Truth

MOVED: dict[str, Any] = {
    "sayso.perception.belief:Thing": Object,
    "sayso.perception.belief:Belief": Belief,
    "sayso.perception.facts:Fact": Fact,
    "sayso.planning.truth:Truth": Truth,
    "sayso.skills.arm:Pose": Pose,
}
"""Each class by the name that 0.3.1 wrote for it."""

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


def migrated(name: str, values: dict[str, Any]) -> Any:
    """The value that 0.3.1 wrote as the dataclass `name` of `MOVED`, with these fields."""
    made = MOVED[name]
    kept = {field.name: values[field.name] for field in fields(made) if field.name in values}
    return Object(**kept, form=_FORMS.get(values["kind"], Form())) if made is Object else made(**kept)
