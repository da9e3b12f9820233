"""The goals of the jobs: sweep, wipe, press, pull, pour and whatever else the skill `use` carries out."""

from collections.abc import Callable, Sequence

import numpy as np

from ...motion.free_space.outlines import clearance, within
from ...perception.recognition.words import matches
from ...planning.goal import CONTENTS, Do, Need, Use
from ...planning.job import Job
from ...planning.parts import WITHIN_REACH, middle_of
from ...planning.vocabulary import PLACES
from ...skills.call import to_achieve
from ...world.objects import Object
from ...world.relations import above, obstacles, support
from ...world.spot import Spot, rounded
from ...world.truth import Truth
from ..resolving.places import PEOPLE, locate, part_name, spots_for
from ..resolving.things import definite, find, handiest, singled_out
from ..session import Session
from ..stops import Refuse, Unsure
from ..values import Act, Group, Place
from ..wording import whereabouts
from .building import add_clause

JOBS = {
    "sweep": "Sweep things along the table to a place with a brush.",
    "wipe": "Wipe a thing, or the table, with a sponge.",
    "press": "Press a button with the finger tips or a tool.",
    "pull": "Pull a far thing into reach with a hook.",
    "pour": "Pour what is in one vessel into another.",
    "close": "Push a drawer shut.",
}
BRUSHES = ("brush", "sponge")  # what there is to sweep with, best first
SWEPT = 0.04  # metres: how near to a point the middle of what is swept or pulled there must end
NEARER = 0.1  # metres: how far a thing that is already within reach is pulled


def use(session: Session, act: Act) -> None:
    """`act.skill` is one of `JOBS`, "pick" or "put" with a part, or any verb that `use` was given."""
    if act.skill == "wipe" and not act.things.ids:
        spot = Spot(relation="at", point=locate(session, act.places[0]).point) if act.places else None
        add_clause(session, Use(job=Job(verb="wipe", tool=_tool(session, act, "sponge"), spot=spot)))
        return
    ids = definite(session, act.things if act.things.ids else _implied(session, act.skill)).ids
    if act.skill == "pour":
        ids = tuple(dict.fromkeys(_source(session, session.future.things[i]).id for i in ids))
    if act.skill == "pick" and len(ids) > 1:
        raise Refuse("I can hold only one thing at a time.")
    for i in ids:
        thing = session.future.things[i]
        if act.other and i in act.other.ids:
            raise Refuse(f"I cannot {act.skill} the {thing.name} with itself.")
        if act.skill == "pull" and thing.form.slides:
            add_clause(session, Do(skill=to_achieve(("ajar",), i).skill, things=(i,)))
            continue
        _add(session, _JOBS.get(act.skill, _other)(session, act, thing))


def sweep_to(session: Session, act: Act, thing: Object, spot: Spot) -> None:
    """A push with the act's tool."""
    if (tool := _tool(session, act)) == thing.id:
        raise Refuse(f"I cannot push the {thing.name} with itself.")
    _add(session, Job(verb="sweep", thing=thing.id, tool=tool, spot=_widened(spot)))


def needs_no_brush(session: Session, act: Act) -> bool:
    """Whether it is a sweep of whole things to a place, with nothing there to sweep with. Fingers can push those."""
    things = [session.future.things[i] for i in act.things.ids]
    if act.skill != "sweep" or act.other or not (things and act.places) or any(thing.form.loose for thing in things):
        return False
    return not any(_tools(session, act, noun) for noun in BRUSHES)


def _add(session: Session, job: Job) -> None:
    apart = [t.id for t in session.future.things.values() if t.form.loose and t.id not in (job.thing, *job.contents)]
    add_clause(session, Use(job=job.model_copy(update={"apart": tuple(apart)})))


def _sweep(session: Session, act: Act, thing: Object) -> Job:
    _on_the_table(session, thing, "sweep")
    tool = _tool(session, act, *BRUSHES)
    places = [_approached(place) for place in act.places if place.relation != "table"]
    spot = _along_the_table(session, places, thing) or _aside(session, thing, tool)
    return Job(verb="sweep", thing=thing.id, tool=tool, spot=spot)


def _wipe(session: Session, act: Act, thing: Object) -> Job:
    if thing.form.loose:
        return _sweep(session, act, thing)
    return Job(verb="wipe", thing=thing.id, tool=_tool(session, act, "sponge"))


def _pull(session: Session, act: Act, thing: Object) -> Job:
    _on_the_table(session, thing, "pull")
    places = [p for p in act.places if p.relation not in ("toward", "table") and p.name != "robot"]
    spot = _along_the_table(session, places, thing)  # those left out only mean nearer to the robot
    near = bool(within(thing.xy, WITHIN_REACH))
    if spot is None and near:
        way = PEOPLE["robot"] - thing.xy
        spot = Spot(relation="at", point=rounded(thing.xy + way / np.linalg.norm(way) * NEARER), tolerance=SWEPT)
    bare = near and not act.other and not any(matches("hook", t) is Truth.TRUE for t in session.future.things.values())
    return Job(verb="pull", thing=thing.id, tool=None if bare else _tool(session, act, "hook"), spot=spot)


def _pour(session: Session, act: Act, source: Object) -> Job:
    belief = session.future
    if not act.places or not act.places[0].things or act.places[0].relation not in ("inside", "on"):
        raise Refuse(f"Tell me which vessel to pour the {source.name} into.")
    vessels = [belief.things[i] for i in handiest(session, act.places[0].things.ids) if i != source.id]
    if not vessels:
        raise Refuse(f"That is in the {source.name} already.")
    if not vessels[0].hollow:
        raise Refuse(f"Nothing can be poured into the {vessels[0].name}.")
    if source.id in session.belief.unseen:
        raise Unsure([Need(thing=source.id, about=CONTENTS)])
    if not (contents := tuple(thing.id for thing in above(belief, source.id))):
        raise Refuse(f"The {source.name} is empty, so there is nothing to pour.")
    session.consulted.add(("empty", source.id))  # the vision model may see a last piece that depth misses
    return Job(verb="pour", thing=source.id, spot=Spot(relation="inside", anchor=vessels[0].id), contents=contents)


def _close(session: Session, act: Act, thing: Object) -> Job:
    if not thing.form.slides:
        raise Refuse(f"I cannot push the {thing.name} shut.")
    return Job(verb="close", thing=thing.id)


def _pick(session: Session, act: Act, thing: Object) -> Job:
    if act.part == "handle" and thing.hollow and thing.measured and not thing.form.handles:
        raise Refuse(f"The {thing.name} has no handle that I can lift it by.")
    return Job(verb="pick", thing=thing.id, part=_part(act.part))


def _put(session: Session, act: Act, thing: Object) -> Job:
    spot = spots_for(session, act.places[0], [thing])[0]
    return Job(verb="put", thing=thing.id, spot=spot, part=_part(act.part))


def _other(session: Session, act: Act, thing: Object) -> Job:
    """Pressing, and whatever a program has a verb of its own for."""
    spot = _widened(spots_for(session, act.places[0], [thing])[0]) if act.places else None
    tool = act.other.ids[0] if act.other else None
    return Job(verb=act.skill, thing=thing.id, tool=tool, spot=spot, words=act.part)


_JOBS: dict[str, Callable[[Session, Act, Object], Job]] = {
    "sweep": _sweep,
    "wipe": _wipe,
    "pull": _pull,
    "pour": _pour,
    "close": _close,
    "pick": _pick,
    "put": _put,
}


def _implied(session: Session, verb: str) -> Group:
    """What a verb with no object is about."""
    debris = tuple(t.id for t in session.future.things.values() if t.form.loose and not support(session.future, t.id))
    if verb == "sweep" and debris:
        return Group(ids=debris)
    if verb == "press":
        return singled_out(session, find(session, "button", "the"))
    raise Refuse(f"I see nothing to {verb}. Tell me what you mean.")


def _source(session: Session, thing: Object) -> Object:
    """To pour marbles is to pour the vessel that they are in."""
    vessel = thing if thing.hollow else support(session.future, thing.id)
    if vessel is None or not vessel.hollow:
        raise Refuse(f"I can pour only from a vessel, and I see the {thing.name} {whereabouts(session.future, thing)}.")
    if vessel.form.fixed:
        raise Refuse(f"I cannot lift the {vessel.name} to pour from it.")
    return vessel


def _tool(session: Session, act: Act, *nouns: str) -> int:
    """The tool that was named, or else the handiest of the first of these nouns that there is."""
    if act.other:
        if act.skill == "wipe" and matches("sponge", tool := session.future.things[act.other.ids[0]]) is Truth.FALSE:
            raise Refuse(f"I cannot wipe with the {tool.name}: that takes a sponge.")
        return act.other.ids[0]
    for noun in nouns:
        if ids := _tools(session, act, noun):
            return handiest(session, ids)[0]
    raise Refuse(f"To {act.skill} that I need a {nouns[0]}, and I see none that I can use.")


def _tools(session: Session, act: Act, noun: str) -> list[int]:
    return [i for i in find(session, noun, "any").ids if i not in (*act.things.ids, *session.goal.untouchable)]


def _on_the_table(session: Session, thing: Object, verb: str) -> None:
    if thing.form.fixed:
        raise Refuse(f"The {thing.name} is fixed to the table, so I cannot {verb} it.")
    if base := support(session.future, thing.id):
        raise Refuse(f"I can {verb} things only along the table, not off the {base.name}.")


def _along_the_table(session: Session, places: Sequence[Place], thing: Object) -> Spot | None:
    """The nearest of the places, if there are any."""
    belief, spots = session.future, []
    for place in places:
        if place.things and place.relation in ("inside", "on"):
            if vessel := next((belief.things[i] for i in place.things.ids if belief.things[i].hollow), None):
                raise Refuse(f"I cannot get things over the edge of the {vessel.name} that way, only next to it.")
            place = place.model_copy(update={"relation": "near"})
        spots += map(_widened, spots_for(session, place, [thing]))

    def way(spot: Spot) -> float:
        return float(np.linalg.norm(thing.xy - middle_of(belief, spot)))

    return min(spots, key=way, default=None)


def _approached(place: Place) -> Place:
    """To sweep towards a thing is to sweep next to it, and towards a place is to sweep there."""
    if place.relation != "toward":
        return place
    end = place.places[0]
    return Place(relation="near", things=end.things) if end.things else end


def _widened(spot: Spot) -> Spot:
    """A point with the tolerance that sliding a thing there needs."""
    return Spot(relation="at", point=spot.point, tolerance=max(spot.tolerance, SWEPT)) if spot.point else spot


def _aside(session: Session, thing: Object, tool: int) -> Spot:
    """With no place named, the nearest free side or corner that is worth sweeping to."""
    others = obstacles(session.future, [thing.id, tool])

    def cost(point: tuple[float, float]) -> tuple[bool, bool, float]:
        way = float(np.linalg.norm(thing.xy - point))
        return bool(clearance(others, np.array(point)) < 0.07), way < 2 * SWEPT, way

    sides = [point for name, point in PLACES.items() if name != "middle"]
    return Spot(relation="at", point=min(sides, key=cost), tolerance=SWEPT)


def _part(words: str) -> str:
    """The usual name: "left side" is "left end", and "back left corner" is "top left"."""
    name = part_name(" ".join(word for word in words.split() if word != "end")) or words
    return f"{name} end" if name in ("left", "right", "top", "bottom") else name
