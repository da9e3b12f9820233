"""The goals of the commands that start from where things are: pick, move, push, turn, a named skill, the gripper."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ...motion.free_space.outlines import TIGHT, clearance, free_point, radius, within
from ...planning.goal import Arrange, Do, Hold, MoveGripper, Need, Placement, Push, Turn
from ...planning.problem import positive
from ...skills.call import SkillCall, achievers
from ...skills.conditions import CONDITIONS
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import above, obstacles, outside, support
from ...world.spot import Spot, rounded
from ...world.truth import Truth
from ..memory import pose
from ..progress.motions import do_call
from ..resolving.filters import point_of
from ..resolving.places import locate, metres, point_for, spots_for
from ..resolving.states import verdicts
from ..resolving.things import definite, existing, handiest, singled_out
from ..session import Session
from ..stops import Refuse, Unsure
from ..values import Act, Group, Place
from ..verbs.catalogue import verb_named
from ..verbs.sweep import push_with
from ..wording import lost_sight, whereabouts
from .building import add_clause
from .placing import selection

HOVER = 10  # centimetres: how far above a thing the gripper stops


def pick(session: Session, act: Act) -> None:
    things = act.things
    if things.mode == "any" and things.n > 1 or things.mode == "all" and len(things.ids) > 1 and not things.rest:
        session.hands_full = things
        return
    if things.rest:
        things = singled_out(session, things.model_copy(update={"mode": "the"}))
        session.amend(things=things)
    add_clause(session, Hold(things=selection(things.model_copy(update={"newcomers": None}))))


def move(session: Session, act: Act) -> None:
    belief, things, placements = session.future, act.things, []
    if act.heading and act.heading[2]:
        _lift(session, act)
        return
    choosing = things.mode == "any" and things.n == 1
    ids = handiest(session, things.ids) if choosing else definite(session, things).ids
    others, refusal = obstacles(belief, ids), None
    for thing in _leading_first(belief, ids, act):
        if not choosing and (base := pose(belief, thing.id).support) and base.anchor in ids:
            placements.append(Placement(thing=thing.id, spot=base))
            continue
        try:
            spot = _destination(belief, thing, act, obstacles(belief, [thing.id]) if choosing else others)
        except Refuse as error:
            refusal = error
            continue
        placements.append(Placement(thing=thing.id, spot=spot))
        others.append(replace(thing, position=(*(spot.point or ()), thing.position[2])))
    if refusal and not (choosing and placements):
        raise refusal
    add_clause(session, Arrange(placements=tuple(placements), count=1 if choosing else None))


def push(session: Session, act: Act) -> None:
    if act.heading and act.heading[2]:
        raise Refuse("I can push things only along the table.")
    for each in _leading_first(session.future, definite(session, act.things).ids, act):
        belief = session.future
        thing = belief.things[each.id]
        if act.places and act.places[0].relation == "against":
            add_clause(session, Push(thing=thing.id, spot=_against(belief, thing, act.places[0])))
            continue
        if (base := support(belief, thing.id)) and base.id in act.things.ids and base.hollow:
            continue
        if base:
            raise Refuse(f"The {thing.name} is {whereabouts(belief, thing)}, so I cannot slide it along the table.")
        if act.heading or act.places[0].relation in ("toward", "away_from"):
            spot = _destination(belief, thing, act, obstacles(belief, [thing.id]), slack=0.02)
        else:
            spot = Spot(relation="at", point=rounded(point_for(session, act.places[0], thing)), tolerance=0.02)
        if act.other:
            add_clause(session, push_with(belief, act.other.ids[0], thing, spot))
        else:
            add_clause(session, Push(thing=thing.id, spot=spot))


def turn(session: Session, act: Act) -> None:
    if not 0 < abs(act.degrees) <= 360:
        raise Refuse("I can turn a thing by up to 360 degrees, and by more than none.")
    for i in definite(session, act.things).ids:
        add_clause(session, Turn(thing=i, degrees=act.degrees))


def do(session: Session, act: Act) -> None:
    for i in definite(session, act.things).ids:
        spots = [spot for place in act.places for spot in spots_for(session, place, [session.future.things[i]])]
        things = (i, *(act.other.ids[:1] if act.other else ()))
        clause = Do(skill=act.skill, things=things, spot=spots[0] if spots else None)
        _check_states(session, do_call(clause))
        add_clause(session, clause)


def _check_states(session: Session, step: SkillCall) -> None:
    """Find out the adjectives among the step's preconditions. Refuse if one is false and nothing may change it."""
    skill, belief = step.definition, session.future
    for literal in skill.bound(skill.preconditions, step.arguments):
        if (state := positive(literal)[0]) in CONDITIONS:
            continue
        thing, denied = belief.things[literal[-1]], literal[0] == "not"
        (verdict,) = verdicts(session, state, [thing], belief)
        if isinstance(verdict, Need):
            raise Unsure([verdict])
        if verdict is Truth.of(denied) and not (session.goal.perform or achievers(literal[:-1], thing.id)):
            raise Refuse(f"I cannot {skill.verb} the {thing.name}: it is {'' if denied else 'not '}{state}.")


def move_gripper(session: Session, act: Act) -> None:
    belief, point = session.future, np.array(Belief().gripper)  # home, unless the act says otherwise
    if act.heading:
        point = belief.gripper + np.multiply(act.heading, metres(act.distance))
    elif act.places and act.places[0].relation in ("toward", "away_from"):
        heading = _heading(belief, np.array(belief.gripper[:2]), act)
        point = belief.gripper + np.array([*heading, 0]) * metres(act.distance)
    elif act.places:
        xy = point_of(belief, locate(session, act.places[0], belief))
        below = [thing.top for thing in obstacles(belief, []) if outside(thing, xy) < 0.05]
        carried = 0 if belief.held is None else belief.things[belief.held].size[2]
        lowest, height = max(below, default=0) + carried, act.places[0].height
        if height is not None and height <= lowest:
            raise Refuse(
                f"That is too low: there, the gripper must stay more than {lowest * 100:.0f} cm above the table."
            )
        point = np.array([*xy, lowest + metres(act.distance or HOVER) if height is None else height])
    add_clause(session, MoveGripper(point=(*rounded(point), round(float(point[2]), 4))))


def _against(belief: Belief, thing: Object, place: Place) -> Spot:
    other = belief.things[existing(place.things or Group(ids=())).ids[0]]
    if other.id == thing.id:
        raise Refuse(f"That needs another thing besides the {thing.name}.")
    if support(belief, other.id) or other.id == belief.held:
        raise Refuse(f"The {other.name} is {whereabouts(belief, other)}, so I cannot slide anything up to it.")
    return Spot(relation="against", anchor=other.id)


def _lift(session: Session, act: Act) -> None:
    """Up or down: the gripper moves if it holds the thing. Otherwise up means to pick it up."""
    things = definite(session, act.things)
    if things.ids == (session.future.held,):
        return move_gripper(session, act)
    if act.heading and act.heading[2] < 0:
        raise Refuse("That is already as low as it can go.")
    return pick(session, act.model_copy(update={"things": Group(ids=things.ids)}))


def _leading_first(belief: Belief, ids: Collection[int], act: Act) -> list[Object]:
    """Those furthest along the heading first, so that none is sent into another."""
    things = [belief.things[i] for i in ids]
    if lost := [thing for thing in things if thing.lost]:
        raise Refuse(lost_sight(lost[0]))
    heading = act.heading or (0.0, 0.0)
    return sorted(things, key=lambda thing: -thing.xy @ heading[:2])


def _heading(belief: Belief, start: np.ndarray, act: Act) -> np.ndarray:
    if act.heading:
        return np.array(act.heading[:2])
    offset = point_of(belief, act.places[0].places[0]) - start
    if np.linalg.norm(offset) < 0.005:
        return np.array([0.0, -1.0]) if start[1] > 0 else np.array([0.0, 1.0])
    return offset / np.linalg.norm(offset) * (1 if act.places[0].relation == "toward" else -1)


def _destination(belief: Belief, thing: Object, act: Act, others: Sequence[Object], slack: float = 0.015) -> Spot:
    """A stated distance is kept to or refused. Otherwise the thing goes about so far, to where there is room."""
    heading, reach = _heading(belief, thing.xy, act), metres(act.distance)
    others = [other for other in others if not (thing.hollow and other in above(belief, thing.id))]
    limit = np.inf
    if act.places and act.places[0].relation == "toward":
        limit = float(np.linalg.norm(point_of(belief, act.places[0].places[0]) - thing.xy))
    point = thing.xy + heading * min(reach, limit)

    def cost(xy: np.ndarray) -> np.ndarray:
        along, aside = (xy - thing.xy) @ heading, np.abs((xy - thing.xy) @ (-heading[1], heading[0]))
        sound = (along > 0.02) & (along <= limit) & (aside < along / 2)
        return np.where(sound, np.abs(along - reach) + 3 * aside, np.inf)

    blocking = [other for other in others if outside(other, point) < radius(thing) + 0.002]
    if not isinstance(act.distance, int | float):
        if not within(point) or clearance(others, point) < radius(thing) + TIGHT:
            point = free_point(others, thing, point, cost=cost)
        if point is None:
            raise Refuse(f"There is no room within my reach to move the {thing.name} that way.")
    elif not within(point):
        raise Refuse(f"That would take the {thing.name} out of my reach.")
    elif blocking:
        raise Refuse(f"The {blocking[0].name} is in the way there.")
    tolerance = min(slack, max(0.004, float(np.linalg.norm(point - thing.xy)) / 2))
    return Spot(relation="at", point=rounded(point), tolerance=round(tolerance, 4))


def use(session: Session, act: Act) -> None:
    for clause in verb_named(act.skill).clauses(session, act):
        add_clause(session, clause)
