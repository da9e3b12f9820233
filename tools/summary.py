"""Commands in words, for "Done: ..." and for asking which reading is meant."""

from collections.abc import Sequence

import numpy as np

from ..planning.vocabulary import DIRECTIONS
from ..skills.library import SKILLS
from ..world.belief import Belief
from .values import Act
from .verbs.catalogue import verb_named
from .wording import distance_words, group_words, listed, place_words, reference_words


def summary(belief: Belief, acts: Sequence[Act]) -> str:
    """The commands in the imperative, with no capital or full stop."""
    return ", then ".join(_act_words(belief, act) for act in acts)


def _act_words(belief: Belief, act: Act) -> str:
    things, where = group_words(belief, act.things), ""
    if act.places:
        where = " " + listed((place_words(belief, place) for place in act.places), "or")
    if act.heading:
        where = f" {distance_words(act.distance)}{_heading(act.heading)}"
    match act.verb:
        case "pick":
            return f"pick up {things}"
        case "do" | "use":
            return _job_words(belief, act, things, where)
        case "undo":
            return f"put back {things}" if act.things.ids else "move the gripper back"
        case "reset":
            return "put everything back as it was at first"
        case "move_gripper" if act.places and act.places[0].relation == "at" and act.places[0].height is None:
            return f"move the gripper over {reference_words(belief, act.places[0])}"
        case "move_gripper":
            return f"move the gripper{where or ' home'}"
        case "turn":
            return f"turn {things} {abs(act.degrees):g} degrees {'anti' * (act.degrees > 0)}clockwise"
        case "push" if act.places and act.places[0].relation == "against":
            return f"put {things}{where}"
        case "push" if act.places and act.places[0].relation == "at":
            where = f" to {reference_words(belief, act.places[0])}"
        case "arrange":
            return f"arrange {things} in a {act.shape}{where}"
        case "stack" if act.things.ordered:
            return f"stack {things}, from the bottom up{',' * bool(where)}{where}"
    manner = {"matching": ", matching the colours", "mismatched": ", mismatching the colours"}
    manner |= {"different": ", each in a different place", "same": ", all in the same place"}
    tool = f" with {group_words(belief, act.other)}" if act.other else ""
    return f"{act.verb} {things}{where}{tool}{manner.get(act.pairing, '')}"


def _heading(heading: Sequence[float]) -> str:
    if heading[2]:
        return "up" if heading[2] > 0 else "down"
    return "to the " + max(DIRECTIONS, key=lambda d: np.dot(DIRECTIONS[d], heading[:2]) / np.hypot(*DIRECTIONS[d]))


def _job_words(belief: Belief, act: Act, things: str, where: str) -> str:
    other = group_words(belief, act.other) if act.other else ""
    things = things if act.things.ids else "the table"
    if act.verb == "do":
        return f"{SKILLS[act.skill].verb} {things}{other and ' and '}{other}{where}"
    verb = verb_named(act.skill)
    if verb.preposition and act.places and act.places[0].relation in ("inside", "on", "at"):
        where = f" {verb.preposition} {reference_words(belief, act.places[0])}"
    return f"{verb.words(things, act.part)}{where}{other and ' with '}{other}"
