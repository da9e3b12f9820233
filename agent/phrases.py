"""Steps and unknowns in plain words, for replies."""

from ..planning.goal import CONTENTS, NAME, WEIGHT, Need
from ..skills.call import SkillCall
from ..tools.step_text import place_name
from ..tools.values import Group, Place
from ..tools.wording import named, place_words
from ..world.belief import Belief
from ..world.spot import Spot


def step_words(belief: Belief, step: SkillCall) -> str:
    """The skill's own phrase, filled in: "put the red block in the blue bowl"."""
    if job := step.job:
        return f"{job.phrase} {'the table' if job.thing is None else named(belief, [job.thing])}"
    phrase = step.definition.phrase or f"{step.definition.verb} {{thing}}"
    thing = "" if step.thing is None else named(belief, [step.thing])
    return phrase.format(thing=thing, spot=step.spot and _spot_words(belief, step.spot))


def _spot_words(belief: Belief, spot: Spot) -> str:
    things = None if spot.anchor is None else Group(ids=(spot.anchor,))
    name = spot.point and place_name(spot.point)
    return place_words(belief, Place(relation=spot.relation, things=things, point=spot.point, name=name or ""))


def need_words(belief: Belief, need: Need) -> str:
    """Such as "whether the red cup is empty"."""
    thing = named(belief, [need.thing])
    special = {CONTENTS: f"what is in {thing}", WEIGHT: f"what {thing} weighs", NAME: f"what {thing} is"}
    return special.get(need.about, f"whether {thing} is {need.about}")
