"""Steps and unknowns in plain words, for replies."""

from ..planning.goal import CONTENTS, NAME, WEIGHT, Need
from ..skills.call import SkillCall
from ..tools.step_text import place_name
from ..tools.values import Group, Place
from ..tools.wording import named, place_words
from ..world.belief import Belief

VERBS = {
    "pick": "pick up",
    "place": "put",
    "move_gripper": "move the gripper there",
    "look": "look at",
    "inspect": "look closely at",
    "lift": "uncover",
}


def step_words(belief: Belief, step: SkillCall) -> str:
    """Such as "put the red block in the blue bowl"."""
    if step.job:
        what = "the table" if step.job.thing is None else named(belief, [step.job.thing])
        return f"{VERBS.get(step.job.verb, step.job.verb)} {what}"
    words = [VERBS.get(step.skill, step.skill)]
    if step.thing is not None:
        words.append(named(belief, [step.thing]))
    if (spot := step.spot) and step.skill == "place":
        things = None if spot.anchor is None else Group(ids=(spot.anchor,))
        name = spot.point and place_name(spot.point)
        words.append(
            place_words(belief, Place(relation=spot.relation, things=things, point=spot.point, name=name or ""))
        )
    return " ".join(words)


def need_words(belief: Belief, need: Need) -> str:
    """Such as "whether the red cup is empty"."""
    thing = named(belief, [need.thing])
    special = {CONTENTS: f"what is in {thing}", WEIGHT: f"what {thing} weighs", NAME: f"what {thing} is"}
    return special.get(need.about, f"whether {thing} is {need.about}")
