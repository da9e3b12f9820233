"""Turns a command whose arguments are bound (an `Act`) into clauses of the goal, by the function for its verb."""

from ...planning.goal import Leave
from ...world.belief import Belief
from ...world.relations import BEARINGS
from ..resolving.hidden import fully_seen
from ..resolving.places import disambiguated
from ..resolving.things import existing, movable, singled_out
from ..session import Session
from ..stops import Refuse
from ..values import Act, Group
from ..verbs.by_part import PICK_BY_PART
from ..verbs.catalogue import VERBS, verb_named
from ..wording import named
from . import moving, placing, undo
from .building import rewind

_GOALS = {
    "put": placing.put,
    "stack": placing.stack,
    "unstack": placing.unstack,
    "swap": placing.swap,
    "arrange": placing.arrange,
    "gather": placing.arrange,
    "pick": moving.pick,
    "move": moving.move,
    "push": moving.push,
    "turn": moving.turn,
    "move_gripper": moving.move_gripper,
    "undo": undo.undo,
    "reset": undo.reset,
    "do": moving.do,
    "use": moving.use,
}


def state_goal(session: Session, act: Act) -> None:
    """Settle which things and places are meant, and add the command's clauses to the session's goal."""
    things = singled_out(session, movable(session.belief, fully_seen(session, act.things), act.places))
    things = things.model_copy(update={"hidden": (), "covers": None, "doubtful": ()})
    if things.vacuous and act.verb != "undo":
        return session.skip(act)
    each = act.pairing != "any"
    places = tuple(disambiguated(session, place, things, each) for place in act.places) if things.ids else act.places
    act = act.model_copy(update={"things": things, "places": places})
    if act.verb == "put" and things.ids:
        act = _put_by_verb(session.future, act)
    if act.verb == "use":
        act = verb_named(act.skill).prepared(session, act)
    if _is_taking_a_handle(session, act):
        return session.skip(act, f"I cannot pick up {named(session.belief, things.ids)}: it is fixed to the table.")
    if _moves_the_shape(session, act):
        *earlier, shape = rewind(session)
        for each in [*earlier, shape.model_copy(update={"places": places[:1]})]:
            _state(session, each)
        return None
    if act.verb == "put" and [place.relation for place in places] == ["under"] and things.number == 1:
        return state_goal(session, act.inverted())
    if not session.resumed and (k := _built_upon(session, act)) is not None:
        acts = session.restart()
        for earlier in [*acts[:k], act, *acts[k:]]:
            _state(session, earlier)
    else:
        _state(session, act)
    return None


def restate(session: Session) -> None:
    """State the commands so far again, now that more is known of what to leave alone."""
    for act in rewind(session):
        _state(session, act)


def _put_by_verb(belief: Belief, act: Act) -> Act:
    """The command to put things somewhere, as a job if the hand cannot simply take them there."""
    for verb in VERBS.values():
        if verb.replaces_put(belief, act):
            return act.model_copy(update={"verb": "use", "skill": verb.name, "part": act.places[0].part})
    return act


def _is_taking_a_handle(session: Session, act: Act) -> bool:
    """Whether it picks up a drawer, which only makes sense as the start of opening or closing that."""
    picks = act.verb == "pick" or act.verb == "use" and act.skill == PICK_BY_PART.name
    return picks and bool(act.things.ids) and all(session.belief.things[i].form.slides for i in act.things.ids)


def _moves_the_shape(session: Session, act: Act) -> bool:
    """Whether it sends what has just been arranged to one place. That says where the shape goes, not to pile it up."""
    last = session.acts[-1] if len(session.acts) > len(session.resumed.acts if session.resumed else ()) else None
    if last is None or last.verb != "arrange" or act.verb != "put" or act.pairing != "any" or len(act.places) != 1:
        return False
    same = act.things.mode == "all" and set(act.things.ids) == set(last.things.ids)
    return same and act.places[0].relation in ("at", "near", "between", *BEARINGS)


def _state(session: Session, act: Act) -> None:
    """Record the act, less what is to be left alone, and add its clauses."""
    session.acts.append(act)
    session.passed_over = None
    if act.verb not in ("move_gripper", "undo") and (act.things.ids or act.things.missing or act.verb != "use"):
        act = act.model_copy(update={"things": existing(_permitted(session, existing(act.things)))})
        session.acts[-1] = act
    else:
        _permitted(session, act.things.model_copy(update={"named": True}))
    if session.hands_full and set(act.things.ids) & set(session.hands_full.ids):
        session.hands_full = None
    _GOALS[act.verb](session, act)
    below = act.places[0].things if act.verb == "move_gripper" and act.places else None
    session.topic = (below or session.acts[-1].things).ids or session.topic


def _permitted(session: Session, things: Group) -> Group:
    """Those that may be touched. Only naming a thing overrides an earlier turn's or a blanket "leave it alone"."""
    strict = {i for each in session.leaving if each.named for i in each.ids}
    if things.named:
        session.left = tuple(i for i in session.left if i not in things.ids)
    spared = {i for act in session.acts if act.things.named for i in act.things.ids}
    barred = strict | session.left_alone - spared
    maintain = (Leave(things=tuple(sorted(barred))),) if barred else ()
    session.goal = session.goal.model_copy(update={"maintain": maintain})
    ids = tuple(i for i in things.ids if i not in barred)
    if ids != things.ids and (things.named or not ids):
        raise Refuse(f"I am to leave {named(session.belief, sorted(barred & set(things.ids)))} alone.")
    return things.model_copy(update={"ids": ids})


def _built_upon(session: Session, act: Act) -> int | None:
    """Since "red on green, and green on blue" must be built from below: which command this one must precede."""

    def base(each: Act) -> int | None:
        things = each.places[0].things if each.verb == "put" and len(each.places) == 1 else None
        single = things and each.places[0].relation == "on" and len(things.ids) == len(each.things.ids) == 1
        return things.ids[0] if things and single else None

    if base(act) is None or any(base(act) in earlier.things.ids for earlier in session.acts):
        return None
    return next((k for k, earlier in enumerate(session.acts) if base(earlier) == act.things.ids[0]), None)
