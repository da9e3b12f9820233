"""The tools that answer questions. Each gives a value for conditions, and keeps a sentence that says it."""

from typing import Any, TypeVar

import numpy as np

from ...planning.goal import Need
from ...skills.call import can_slide
from ...skills.library import USERS
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import gap, support
from ...world.truth import Truth
from ..memory import Command
from ..registry import builtin
from ..resolving.filters import fits
from ..resolving.hidden import fully_seen, search_hidden
from ..resolving.places import as_places, locate
from ..resolving.states import verdicts
from ..resolving.things import as_group, definite, existing, singled_out
from ..session import Session
from ..stops import Refuse, Unsure
from ..summary import summary
from ..values import Group, Place, Target, Things, Where
from ..wording import (
    counted,
    distinguished,
    group_words,
    indefinite,
    inventory,
    listed,
    named,
    place_words,
    plural,
    sentence,
    whereabouts,
)

Value = TypeVar("Value")
EXPLAINED = 3  # commands, when a question does not say which it is about


@builtin
def answer(session: Session, value: Any) -> None:
    """Reply with things, a number, a truth value or text."""
    told, session.told = session.told, None
    if told and type(told[0]) is type(value) and told[0] == value:
        session.say(told[1])
    else:
        session.say(sentence(_in_words(session, value)))


@builtin
def exists(session: Session, things: Things) -> bool:
    """Whether any fit."""
    found, seen = _seen(session, things, "any")
    if len(seen) >= found.n:
        return tell(session, True, f"Yes, I see {inventory(seen)}{found.where}")
    if _holds_something_else(session, found):
        return tell(session, True, f"Yes, there is something{found.where}, though I cannot make out what")
    search_hidden(session, found.hidden, found.words)
    session.rely_on(found)
    _must_be_known(session, found)
    if seen:
        return tell(session, False, f"No, I see only {len(seen)}")
    return tell(session, False, f"No, I do not see {indefinite(found.words or 'such thing')}{found.where}")


@builtin
def count(session: Session, things: Things) -> int:
    """How many fit."""
    found, seen = _seen(session, things, "all")
    fully_seen(session, found)
    lost = [i for i in found.ids if session.future.things[i].lost]
    doubt = f", and I have lost sight of {named(session.future, lost)}" if lost else ""
    if any(thing.form.loose for thing in seen) and not found.vague:
        doubt += ". I do not count the pieces"
    return tell(session, len(seen), f"I see {counted(len(seen), found.words)}{found.where}{doubt}")


@builtin
def is_at(session: Session, things: Things, place: Where) -> bool:
    """Whether they are there."""
    belief, found = session.future, fully_seen(session, singled_out(session, existing(_about(session, things, "the"))))
    places = as_places(session, place)
    _must_be_known(session, found, *(each.things for each in places if each.things))
    there = [i for i in found.ids if any(fits(belief, belief.things[i], each) for each in places)]
    elsewhere = [i for i in found.ids if i not in there]
    if len(there) >= found.n if found.mode == "any" else not elsewhere:
        words = listed((place_words(belief, each) for each in places), "or")
        return tell(session, True, f"Yes, {named(belief, there)} {'is' if len(there) == 1 else 'are'} {words}")
    return tell(session, False, f"No, {listed(_located(session, i) for i in elsewhere[:3])}")


@builtin
def is_so(session: Session, things: Things, state: str) -> bool:
    """Whether they are in that state: "empty", "open", "dirty", "heavy", "contains marbles" and so on."""
    belief, found = session.future, fully_seen(session, singled_out(session, existing(_about(session, things, "the"))))
    _must_be_known(session, found)
    state = " ".join(state.lower().split())[:60]
    each = dict(zip(found.ids, verdicts(session, state, [belief.things[i] for i in found.ids], belief), strict=True))
    so, not_so = ([i for i in each if each[i] is truth] for truth in (Truth.TRUE, Truth.FALSE))
    if len(so) >= found.number:
        return tell(session, True, f"Yes, {named(belief, so)} {'is' if len(so) == 1 else 'are'} {state}")
    if len(each) - len(not_so) >= found.number:
        raise Unsure(need for need in each.values() if isinstance(need, Need))
    return tell(session, False, f"No, {named(belief, not_so)} {'is' if len(not_so) == 1 else 'are'} not {state}")


@builtin
def is_among(session: Session, thing: Things, others: Things) -> bool:
    """Whether it is one of them: is_among("red block", biggest("block"))."""
    asked, found = definite(session, _about(session, thing, "the")), existing(as_group(session, others, "all"))
    same = set(asked.ids) <= set(found.ids)
    return tell(session, same, "Yes" if same else f"No, that would be {_in_words(session, found)}")


@builtin
def was_moved(session: Session, things: Things) -> bool:
    """Whether the robot has moved or turned any of them."""
    found = existing(_about(session, things, "all"))
    if moved := [i for i in found.ids if i in session.memory.disturbed]:
        return tell(session, True, f"Yes, I moved {named(session.belief, moved)}")
    return tell(session, False, f"No, I have not moved {named(session.belief, found.ids, 'or')}")


@builtin
def where(session: Session, things: Things) -> str:
    """Where they are, in words."""
    return " ".join(sentence(_located(session, i, beside=True)) for i in _each(session, things))


@builtin
def color(session: Session, things: Things) -> str:
    """Their colour."""
    found = [session.future.things[i] for i in _each(session, things)]
    colors, kinds = listed(dict.fromkeys(thing.color for thing in found)), {thing.kind for thing in found}
    noun = found[0].kind if len(kinds) == 1 else "thing"
    return tell(session, colors, f"The {noun} is {colors}" if len(found) == 1 else f"The {plural(noun)} are {colors}")


@builtin
def size(session: Session, thing: Things) -> str:
    """Its size, in words."""
    found = [session.future.things[i] for i in _each(session, thing)]
    sizes = [[round(side * 100) for side in each.size] for each in found]
    return " ".join(
        f"The {each.name} is about {x} by {y} cm, and {z} cm tall."
        for each, (x, y, z) in zip(found, sizes, strict=True)
    )


@builtin
def distance(session: Session, a: Target, b: Target) -> float:
    """Centimetres between two things or places."""
    start, end = (np.array(locate(session, each, session.future).point) for each in (a, b))
    centimetres = round(float(np.linalg.norm(end - start)) * 100, 1)
    return tell(session, centimetres, f"They are about {centimetres:.0f} cm apart, centre to centre")


@builtin
def history(session: Session) -> str:
    """What the robot has done."""
    deeds = [
        f"I {'was asked' if command.status == 'done' else 'tried'} to {summary(session.belief, command.acts)}, "
        + ("and did." if command.status == "done" else "but did not finish.")
        for command in reversed(session.memory.commands[-5:])
    ]
    return " Before that, ".join(deeds) or "I have not moved anything yet."


@builtin
def why(session: Session, things: Things = None) -> str:
    """Why the robot did, or did not do, the last thing; or why it moved those things."""
    belief, commands, reason = session.belief, session.memory.commands, session.memory.reason
    if things is not None:
        ids = existing(as_group(session, things, "all")).ids
        if moving := [each for each in commands if {*each.subjects, *(old.thing for old in each.before)} & set(ids)]:
            return _reasons(belief, moving[-1])
        return f"I have not moved {named(belief, ids, 'or')}. {reason}".strip()
    if not commands:
        return reason or "I have not done anything yet."
    latest, *earlier = (_reasons(belief, command) for command in reversed(commands[-EXPLAINED:]))
    if reason:  # the question may be about the refusal, or about what was moved before it
        latest = f"{reason} As for what I last moved: {latest}"
    return " Before that: ".join([latest, *earlier])


@builtin
def abilities(session: Session) -> str:
    """What the robot can do."""
    added = [*(tool.name for tool in session.tools.values() if not tool.builtin), *USERS]
    return (
        f"I can pick things up, put them in, on or beside others, stack, swap{', push' * can_slide()} and turn them, "
        "arrange them in shapes, open and close drawers and pots, weigh, sweep, wipe, press, pull and pour, "
        "undo what I did, and find out and tell what is on the table."
    ) + (f" I also have these tools: {listed(added)}." if added else "")


def tell(session: Session, value: Value, words: str) -> Value:
    """Return the value, and keep these words for `answer` to say if it is given that value."""
    session.told, session.missing = (value, sentence(words)), ""
    return value


def _reasons(belief: Belief, command: Command) -> str:
    reasons = [f'You said "{command.instruction[:200]}", so I set out to {summary(belief, command.acts)}.']
    if any(act.things.mode == "any" for act in command.acts):
        reasons.append(f"Any would do, and I chose {named(belief, command.subjects)} as the best for me to handle.")
    meant = {*command.subjects, *(i for act in command.acts if act.verb == "undo" for i in act.things.ids)}
    if extra := [old.thing for old in command.before if old.thing not in meant]:
        reasons.append(sentence(f"{named(belief, extra)} moved too, having been in the way or carried along"))
    return " ".join(reasons)


def _about(session: Session, things: Any, bare: Any) -> Group:
    """The things asked about, as they will be once the program's earlier goals are met."""
    found = session.answers.get("subject")
    found = found if isinstance(found, Group) else as_group(session, things, bare)
    found = found if found.later is None else found.model_copy(update={"ids": found.later})
    session.topic = found.ids or session.topic
    return found


def _holds_something_else(session: Session, found: Group) -> bool:
    """Asked for anything in one vessel, the vision model may see what no tracked thing explains."""
    if found.words != "thing" or found.within is None or found.n > 1 or found.ids:
        return False
    verdict = verdicts(session, "empty", [session.future.things[found.within]], session.future)[0]
    if isinstance(verdict, Need):
        raise Unsure([verdict])
    return verdict is Truth.FALSE and session.future.truth("empty", found.within) is Truth.FALSE


def _seen(session: Session, things: Any, bare: Any) -> tuple[Group, list[Object]]:
    """The group asked about, and those of its things that are not lost."""
    found = _about(session, things, bare)
    found = found.model_copy(update={"mode": "all"}) if isinstance(things, str) else found
    return found, [thing for i in found.ids if not (thing := session.future.things[i]).lost]


def _each(session: Session, things: Any) -> tuple[int, ...]:
    """To tell of all that fit is quicker than to ask which is meant."""
    found = _about(session, things, "all")
    found = definite(session, fully_seen(session, found) if isinstance(things, Group) else found)
    session.topic = found.ids
    return found.ids


def _must_be_known(session: Session, *groups: Group) -> None:
    if lost := [i for each in groups for i in each.ids if session.future.things[i].lost]:
        raise Refuse(f"I cannot tell: I have lost sight of {named(session.future, lost)}.")


def _located(session: Session, thing_id: int, beside: bool = False) -> str:
    belief, thing = session.future, session.future.things[thing_id]
    if thing.lost:
        return f"I have lost sight of the {thing.name}"
    words = f"the {thing.name} is {whereabouts(belief, thing)}"
    if beside and thing_id != belief.held and support(belief, thing_id) is None:
        others = [t for t in belief.things.values() if t.id not in (thing_id, belief.held) and not t.lost]
        if close := [other for other in others if 0 <= gap(thing, other) < 0.06]:
            words += f", near the {min(close, key=lambda other: gap(thing, other)).name}"
    return words


def _in_words(session: Session, value: Any) -> str:
    belief = session.future
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{round(value, 2):g}"
    if isinstance(value, Place):
        return place_words(belief, value)
    if isinstance(value, list) and not any(isinstance(item, Object | Group) for item in value):
        return listed(_in_words(session, item) for item in value)
    if not isinstance(value, Object | Group | list):
        return "nothing" if value is None else str(value)
    found = fully_seen(session, _about(session, value, "all"))
    if not found.ids:
        session.missing = ""
        if _holds_something_else(session, found):
            return f"there is something{found.where}, though I cannot make out what"
        return f"I do not see any {plural(found.words)}{found.where}" if found.where else found.missing or "nothing"
    if found.mode != "all":
        return group_words(belief, definite(session, found))
    if found.named and len(found.ids) == 1:
        alike = [thing.id for thing in belief.things.values() if thing.name == belief.things[found.ids[0]].name]
        return distinguished(belief, alike)[found.ids[0]]
    if found.named or found.ordered:
        return named(belief, found.ids)
    return f"I see {inventory(belief.things[i] for i in found.ids)}{found.where}"
