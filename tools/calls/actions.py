"""`do`, which reaches any action by name (a user's tool or skill, a job, opening, looking, weighing), and `use`."""

from collections.abc import Callable, Sequence
from typing import Any

from ...perception.recognition.words import matches
from ...planning.goal import CONTENTS, Need
from ...planning.parts import takes_lid
from ...skills.call import to_achieve
from ...skills.library import SKILLS, USERS
from ...world.relations import gap
from ...world.truth import Truth
from ..dispatch import invoke
from ..goals.clauses import state_goal
from ..goals.constraint_checks import CONSTRAINT_VERBS
from ..registry import ADDED, builtin
from ..resolving.places import as_places, as_point
from ..resolving.things import as_group, definite, existing, find, singled_out
from ..session import Session
from ..stops import Refuse, ToolError, Unsure
from ..values import Act, Group, Place, Things, Where
from ..verbs.catalogue import JOBS, verb_named
from ..verbs.close import CLOSE
from ..verbs.verb import Verb
from ..wording import listed
from .questions import answer
from .weighing import tell_weights

MAX_WORDS = 300  # characters in the verb and the `how` of one `use`
VERB_WORDS = 2  # more words than these are a heading for a sort of task, which does not read as a verb
_DIRECT = ("put", "pick", "push", "turn", "stack", "unstack", "swap", "gather", "move_gripper")
COMMANDS = {name: name for name in _DIRECT} | {"place": "put"} | CONSTRAINT_VERBS
"""The verbs of `do` that only stand for another tool."""


@builtin
def do(session: Session, verb: str, *things: Things) -> Any:
    """Another action: "open" or "close" (a drawer or pot), "look into", "weigh", "sweep" (things, place, tool),
    "wipe" (thing, tool), "press" (thing, tool), "pull" (into reach), "pour" (from, to),
    "touch" (thing, what it is to end up against), or a skill's name. Others are declined."""
    tool = session.tools.get(COMMANDS.get(verb, verb))
    if tool and (not tool.builtin or verb in COMMANDS):
        return invoke(session, tool, things, {})
    if verb in USERS:
        return _skill(session, verb, things)
    if verb in _ONE_ARGUMENT:
        if not things:
            raise Refuse(f"Tell me what to {verb}.")
        return _ONE_ARGUMENT[verb](session, things[0])
    if verb == "touch" and len(things) == 2:
        return _touch(session, *things)
    if verb in JOBS:
        return _job(session, verb_named(verb), things)
    if name := _skill_called(verb):
        return _skill(session, name, things)
    spoken = [as_group(session, each, "all") for each in things[:1] if isinstance(each, str | Group)]
    session.topic = spoken[0].ids if spoken else session.topic
    known = ["move", "turn", "stack", *dict.fromkeys(["open", "close", "weigh", *JOBS, *USERS])]
    what = verb[:40] if len(verb.split()) <= VERB_WORDS else f"do that: I have no skill for {verb[:40]!r}"
    raise Refuse(f"I do not know how to {what}. I can {listed(known)} things.")


@builtin
def use(session: Session, verb: str, thing: Things, tool: Things = None, to: Where = None, how: str = "") -> None:
    """One contact motion that no other call makes, such as to nudge, drag, tap or rub: a vision model picks the points.
    With no tool the closed finger tips do it; `to` is where the thing should end, and `how` says more in words."""
    if not verb.strip() or len(verb) + len(how) > MAX_WORDS or verb_named(verb).carries:
        raise ToolError(f"use() takes a verb other than pick or put, and at most {MAX_WORDS} characters in all.")
    other = None if tool is None else definite(session, as_group(session, tool))
    places = () if to is None else as_places(session, to)
    things = existing(as_group(session, thing))
    words = "" if verb in JOBS else how
    state_goal(session, Act(verb="use", skill=verb, things=things, other=other, places=places, part=words))


def is_action(verb: str) -> bool:
    """Whether `do` knows the verb."""
    return verb in (*COMMANDS, *ADDED, *_ONE_ARGUMENT, *JOBS) or bool(_skill_called(verb))


def _skill_called(verb: str) -> str | None:
    """The name of a skill on things and spots that goes by this verb."""
    skills = (skill for skill in SKILLS.values() if {"Thing", "Spot"}.issuperset(skill.parameters.values()))
    return next((skill.name for skill in skills if verb in (skill.name, *skill.verbs)), None)


def _skill(session: Session, name: str, arguments: Sequence[Any]) -> None:
    types = list(SKILLS[name].parameters.values())
    if len(arguments) != len(types):
        raise ToolError(f"do({name!r}) takes {listed(SKILLS[name].parameters)}.")
    groups = [as_group(session, value) for value, kind in zip(arguments, types, strict=True) if kind == "Thing"]
    places = as_places(session, arguments[-1]) if "Spot" in types else ()
    other = definite(session, groups[1]) if groups[1:] else None
    state_goal(session, Act(verb="do", skill=name, things=groups[0], other=other, places=places))


def _job(session: Session, verb: Verb, arguments: Sequence[Any]) -> None:
    """After the first, the arguments are told apart by what they are."""
    act = Act(verb="use", skill=verb.name)
    for index, value in enumerate(arguments):
        if value == "table" or isinstance(value, Place) and value.relation == "table" and not index:
            continue
        if isinstance(value, Place) or as_point(value):
            act = act.model_copy(update={"places": as_places(session, value)})
            continue
        things = existing(as_group(session, value))
        tools = all(matches("tool", session.belief.things[i]) is Truth.TRUE for i in things.ids)
        if tools and (index or verb.tool_may_come_first) or index and verb.tool_comes_second:
            act = act.model_copy(update={"other": definite(session, things)})
        else:
            act = verb.with_argument(session, act, things)
    state_goal(session, act)


def _touch(session: Session, things: Things, other: Things) -> None:
    against = Place(relation="against", things=definite(session, as_group(session, other)))
    state_goal(session, Act(verb="push", things=as_group(session, things), places=(against,)))


def _vessels(session: Session, things: Things, verb: str) -> list[int]:
    meant = definite(session, as_group(session, things))
    vessels = [thing for thing in session.future.things.values() if thing.hollow]
    apt = {v.id for v in vessels if verb == "look into" or v.form.slides or takes_lid(session.future, v)}
    ids = [i for i in meant.ids if not meant.vague or i in apt] or meant.ids  # all that "everything" can mean here
    lids = {i: base for i in ids for base in _under_lid(session, i)}
    found = [session.future.things[lids.get(i, i)] for i in ids]
    if solid := [thing for thing in found if not thing.hollow]:
        raise Refuse(f"I cannot {verb} the {solid[0].name}: I can {verb} only drawers and vessels.")
    return [thing.id for thing in found]


def _under_lid(session: Session, lid: int) -> list[int]:
    """To open or close a lid is to open or close the pot that is nearest to it."""
    things = session.future.things
    pots = [thing for thing in things.values() if things[lid].form.lid and takes_lid(session.future, thing)]
    return [min(pots, key=lambda pot: gap(pot, things[lid])).id] if pots else []


def _open(session: Session, things: Things) -> None:
    for i in _vessels(session, things, "open"):
        skill = to_achieve(("ajar",) if session.future.things[i].form.slides else ("not", "covered"), i).skill
        state_goal(session, Act(verb="do", skill=skill, things=Group(ids=(i,), named=True)))


def _close(session: Session, things: Things) -> None:
    for i in _vessels(session, things, "close"):
        vessel, it = session.future.things[i], Group(ids=(i,), named=True)
        if vessel.form.slides:
            state_goal(session, Act(verb="use", skill=CLOSE.name, things=it))
            continue
        lids = [session.future.things[j] for j in existing(find(session, "lid", "all")).ids]
        spoken = {j for act in session.acts for j in act.things.ids if act.verb == "put"}
        lid = min(
            lids, key=lambda lid: (lid.id in spoken, gap(lid, vessel) > 0, lid.color != vessel.color, gap(lid, vessel))
        )
        onto = Place(relation="on", things=it)
        state_goal(session, Act(verb="put", things=Group(ids=(lid.id,), named=True), places=(onto,)))


def _look_into(session: Session, things: Things) -> None:
    ids = _vessels(session, things, "look into")
    if unseen := [Need(thing=i, about=CONTENTS) for i in ids if i in session.belief.unseen]:
        raise Unsure(unseen)
    for i in ids:
        answer(session, find(session, "thing", "all", [Place(relation="inside", things=Group(ids=(i,)))]))


def _by_part(session: Session, things: Things) -> None:
    found = singled_out(session, existing(as_group(session, things)))
    part = "handle" if all(session.belief.things[i].form.handles == 1 for i in found.ids) else ""
    invoke(session, session.tools["pick"], [found, part], {})


def _lift(session: Session, things: Things) -> None:
    """The skill of that name uncovers a vessel. Anything else is simply picked up."""
    found = definite(session, as_group(session, things))
    if all(takes_lid(session.future, session.future.things[i]) for i in found.ids):
        return _open(session, found)
    return invoke(session, session.tools["pick"], [found], {})


_ONE_ARGUMENT: dict[str, Callable[[Session, Any], None]] = {
    "open": _open,
    "lift": _lift,
    "close": _close,
    "look into": _look_into,
    "look": _look_into,
    "weigh": tell_weights,
    "grasp by part": _by_part,
}
