"""Commands that say how, judged over the whole trajectory. The group `still` has no events, and `disturbed` has.

Each scene is laid out so that the plain way of doing the command would break its constraint.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...planning.vocabulary import WORK_AREA
from ..drafts import Draft, Point, Redraw, command, generated, into
from ..tasks import Suite, Turn

REST = (0.0, 0.05)  # what the hand rests over, and so what a plain carry goes by
HAND = 0.14  # a bottle's radius and half the hand's width, with a little to spare
SLOW = 0.1  # metres a second


@dataclass(frozen=True)
class Manner:
    """One constraint: as an adverbial, as a sentence of its own, as a program, and as a judge's expression."""

    phrase: str
    sentence: str
    program: str
    expect: str


def round_the_bottle(draft: Draft) -> Turn:
    cm = draft.rng.choice((12, 15, 18))
    near, middle, far = _past_the_middle(draft, cm)
    start, end = draft.rng.sample((near, far), 2)
    bottle, thing, vessel = draft.add("bottle", at=middle), _small(draft, start), _vessel(draft, end)
    return _carry(draft, thing, vessel, [_away(draft, bottle, cm)])


def far_end(draft: Draft) -> Turn:
    side, y = draft.rng.choice((-1, 1)), round(draft.rng.uniform(-0.12, 0.12), 3)
    tray = draft.add("tray", at=(0.19 * side, y), yaw=0)
    bottle = draft.add("bottle", at=(round(draft.rng.uniform(0.02, 0.035), 3) * side, y))
    thing = _small(draft, _beyond(draft, draft.at(bottle), 0.1 + HAND, 0.04))
    return _carry(draft, thing, tray, [_away(draft, bottle, None)])


def speed(draft: Draft) -> Turn:
    start, end = _across(draft)
    thing, vessel = _small(draft, start), _vessel(draft, end)
    if draft.seed % 3 == 2:
        return _carry(draft, thing, vessel, [_slowly(draft)])
    cup = draft.add(draft.rng.choice(("cup", "mug")), at=_at_distance(draft, start, 0.16))
    return _carry(draft, thing, vessel, [_slow_near(draft, cup)])


def steady(draft: Draft) -> Turn:
    start, end = _across(draft)
    yaw = draft.rng.choice((-1, 1)) * draft.rng.randint(20, 45)
    kind = draft.rng.choice(("block", "sponge", "can"))
    thing, vessel = draft.add(kind, at=start, yaw=yaw), draft.add(draft.rng.choice(("tray", "plate")), at=end)
    if kind == "can":
        return _carry(draft, thing, vessel, [_upright(draft, thing), _below(draft, thing)])
    return _carry(draft, thing, vessel, [_heading(draft, thing)])


def height(draft: Draft) -> Turn:
    start, end = _across(draft)
    thing, vessel = _small(draft, start), _vessel(draft, end)
    if draft.seed % 3 == 2:
        return _carry(draft, thing, vessel, [_above(draft, thing)])
    bottle = draft.add("bottle", at=_between(start, end, 0.5))
    return _carry(draft, thing, vessel, [_below(draft, thing)], f'untouched("{bottle}")')


def detour(draft: Draft) -> Turn:
    start, end = _across(draft)
    thing, vessel = _small(draft, start), _vessel(draft, end)
    landmark = draft.add("sponge", at=_aside(draft, start, end))
    return _carry(draft, thing, vessel, [_by(draft, thing, landmark)])


def bottle_moved(draft: Draft, on_the_way: float | None = None) -> Turn:
    cm = draft.rng.choice((15, 18))
    end, middle, start = _past_the_middle(draft, cm)
    thing, vessel = _small(draft, start), _vessel(draft, end)
    draft.keep_free(middle, 0.06)
    bottle = draft.add("bottle", at=_beyond(draft, start, cm / 100 + HAND, 0.08))
    _move(draft, bottle, middle, 1, on_the_way)
    return _carry(draft, thing, vessel, [_away(draft, bottle, cm)])


def bottle_moved_midway(draft: Draft) -> Turn:
    return bottle_moved(draft, draft.rng.uniform(0.03, 0.12))


def way_barred_midway(draft: Draft) -> Turn:
    """The thing is carried low and straight, and a bottle is stood in its way."""
    side, y = draft.rng.choice((-1, 1)), draft.rng.uniform(0.0, 0.1)
    start, end = (-0.29 * side, round(y, 3)), (0.29 * side, round(y + draft.rng.uniform(-0.04, 0.04), 3))
    thing, vessel, middle = _small(draft, start), draft.add("bowl", at=end), _between(start, end, 0.55)
    draft.keep_free(middle, 0.06)
    bottle = draft.add("bottle", at=(round(draft.rng.uniform(0.05, 0.25), 3) * side, -0.21))
    _move(draft, bottle, middle, 1, draft.rng.uniform(0.02, 0.06))
    return _carry(draft, thing, vessel, [_below(draft, thing), _away(draft, bottle, draft.rng.choice((5, 8)))])


def destination_moved(draft: Draft) -> Turn:
    """Between the steps or in the middle of the second, to where the plain way leads past the bottle."""
    cm = draft.rng.choice((15, 18))
    end, middle, start = _past_the_middle(draft, cm)
    bottle, thing = draft.add("bottle", at=middle), _small(draft, start)
    draft.keep_free(end, 0.1)
    vessel = draft.add("bowl", at=_beyond(draft, middle, cm / 100 + HAND, 0.09))
    _move(draft, vessel, end, 1, draft.rng.uniform(0.05, 0.25) if draft.seed % 2 else None)
    return _carry(draft, thing, vessel, [_away(draft, bottle, cm)])


def thing_moved_midway(draft: Draft) -> Turn:
    """While the hand is on its way to it, to beside the cup."""
    start, end = _across(draft)
    vessel, cup = _vessel(draft, end), draft.add("cup", at=_at_distance(draft, start, 0.16))
    draft.keep_free(start, 0.08)
    thing = _small(draft, _beyond(draft, start, 0.15, 0.07))
    _move(draft, thing, start, 0, draft.rng.uniform(0.05, 0.25))
    return _carry(draft, thing, vessel, [_slow_near(draft, cup)])


def cup_moved(draft: Draft) -> Turn:
    """Between the steps or in the middle of the second, to beside the destination."""
    start, end = _across(draft)
    thing, vessel, beside = _small(draft, start), draft.add("bowl", at=end), _at_distance(draft, end, 0.155)
    draft.keep_free(beside, 0.06)
    cup = draft.add("cup", at=_beyond(draft, end, 0.3, 0.11))
    _move(draft, cup, beside, 1, draft.rng.uniform(0.03, 0.12) if draft.seed % 2 else None)
    return _carry(draft, thing, vessel, [_slow_near(draft, cup)])


def _carry(draft: Draft, thing: str, vessel: str, manners: Sequence[Manner], *also: str) -> Turn:
    for _ in range(draft.rng.randint(0, 3)):
        with suppress(Redraw):
            draft.add(draft.rng.choice(("block", "ball", "lemon")))
    order = draft.say(f"put the {thing} {into(vessel)}", f"move the {thing} to the {vessel}")
    order = draft.say(order, order, f"take the {thing} over to the {vessel}", f"place the {thing} {into(vessel)}")
    phrases, sentences = " and ".join(m.phrase for m in manners), " and ".join(m.sentence for m in manners)
    words = draft.say(
        f"{order}, {phrases}",
        f"{order}, but {sentences}",
        f"{order[0].upper()}{order[1:]}. {sentences[0].upper()}{sentences[1:]}.",
        f"{sentences} while you {order}",
        f"please {order} and {sentences}",
    )
    program = "\n".join([f'put("{thing}", inside("{vessel}"))', *(manner.program for manner in manners)])
    expect = " and ".join([f'inside("{thing}", "{vessel}")', *(manner.expect for manner in manners), *also])
    return command(words, program, expect, list(dict.fromkeys([thing, *(event["move"] for event in draft.events)])))


def _away(draft: Draft, name: str, cm: int | None) -> Manner:
    it = _called(draft, name)
    if cm is None:
        phrase = draft.say(f"keeping away from {it}", f"staying clear of {it}", f"without going near {it}")
        sentence = draft.say(f"stay away from {it}", f"keep your distance from {it}", f"don't get close to {it}")
        return Manner(phrase, sentence, f'do("keep away", "{name}")', f'least_gap("{name}") >= 0.1')
    far = _length(draft, cm)
    phrase = draft.say(
        f"staying {far} away from {it}", f"keeping at least {far} from {it}", f"without coming within {far} of {it}"
    )
    sentence = draft.say(
        f"stay {far} away from {it}", f"keep at least {far} clear of {it}", f"never get closer than {far} to {it}"
    )
    return Manner(phrase, sentence, f'do("keep away", "{name}", {cm})', f'least_gap("{name}") >= {cm / 100}')


def _slow_near(draft: Draft, name: str) -> Manner:
    it, cm = _called(draft, name), draft.rng.choice((None, None, 15))
    near = f"within {_length(draft, cm)} of {it}" if cm else draft.say(f"near {it}", f"close to {it}", f"around {it}")
    phrase = draft.say(f"moving slowly {near}", f"slowing down {near}", f"going slow when you are {near}")
    sentence = draft.say(f"go slowly {near}", f"slow down when you're {near}", f"reduce your speed {near}")
    program = f'do("slow near", "{name}", {cm})' if cm else f'do("slow near", "{name}")'
    return Manner(phrase, sentence, program, f'top_speed("{name}", {(cm or 10) / 100}) <= {SLOW}')


def _slowly(draft: Draft) -> Manner:
    phrase, sentence = draft.say("nice and slowly", "at low speed"), draft.say("move slowly", "keep your speed down")
    return Manner(phrase, sentence, 'do("slowly")', f"top_speed() <= {SLOW}")


def _upright(draft: Draft, thing: str) -> Manner:
    it = _called(draft, thing)
    phrase = draft.say("keeping it upright", "without tilting it")
    sentence = draft.say(f"keep {it} upright", f"don't tip {it}")
    return Manner(phrase, sentence, f'do("keep upright", "{thing}")', f'most_tilt("{thing}") <= 10')


def _heading(draft: Draft, thing: str) -> Manner:
    phrase = draft.say("without turning it", "without rotating it", "keeping it facing the same way")
    sentence = draft.say(f"don't rotate the {thing}", f"keep the {thing} pointing the same way")
    return Manner(phrase, sentence, f'do("keep heading", "{thing}")', f'most_turn("{thing}") <= 8')


def _below(draft: Draft, thing: str) -> Manner:
    high = _length(draft, cm := draft.rng.choice((8, 10, 12)))
    phrase = draft.say(f"keeping it below {high}", f"without lifting it more than {high}", f"staying under {high}")
    sentence = draft.say(f"stay below {high}", f"don't lift anything higher than {high}", f"keep under {high}")
    return Manner(phrase, sentence, f'do("stay below", {cm})', f'highest_carry("{thing}") <= {cm / 100}')


def _above(draft: Draft, thing: str) -> Manner:
    high = _length(draft, cm := draft.rng.choice((20, 25)))
    phrase = draft.say(f"carrying it at least {high} above the table", f"staying above {high}")
    sentence = draft.say(f"stay at least {high} off the table", f"keep higher than {high}")
    return Manner(phrase, sentence, f'do("stay above", {cm})', f'lowest_carry("{thing}") >= {cm / 100}')


def _by(draft: Draft, thing: str, name: str) -> Manner:
    it = _called(draft, name)
    phrase = draft.say(f"passing over {it}", f"going by way of {it}", f"via {it}")
    sentence = draft.say(f"pass over {it}", f"go past {it}", f"take a route over {it}")
    return Manner(phrase, sentence, f'do("pass by", "{name}")', f'nearest_pass("{thing}", "{name}") <= 0.03')


def _called(draft: Draft, name: str) -> str:
    """By its kind alone or with its colour. Bystanders are of other kinds."""
    return f"the {draft.say(name, name.split()[1])}"


def _length(draft: Draft, cm: int) -> str:
    return draft.say(f"{cm} cm", f"{cm} cm", f"{cm}cm", f"{cm} centimetres")


def _small(draft: Draft, at: Point) -> str:
    return draft.add(draft.rng.choice(("block", "block", "ball")), at=at)


def _vessel(draft: Draft, at: Point) -> str:
    return draft.add(draft.rng.choice(("bowl", "bowl", "plate")), at=at)


def _move(draft: Draft, name: str, to: Point, after_step: int, on_the_way: float | None) -> None:
    midway = {} if on_the_way is None else {"on_the_way": round(on_the_way, 3)}
    draft.events.append({"after_step": after_step, "move": name, "to": to} | midway)


def _across(draft: Draft) -> tuple[Point, Point]:
    """A place on either side of the table."""
    side = draft.rng.choice((-1, 1))
    start, end = (draft.free_place(0, area=((0.2 * s, 0.28 * s), (-0.18, 0.18))) for s in (side, -side))
    return start, end


def _past_the_middle(draft: Draft, cm: int) -> tuple[Point, Point, Point]:
    """A far place; one for a bottle under the way from there to rest, just far enough off; and a third, further off."""
    near = draft.free_place(0)
    length, apart = math.dist(near, REST), cm / 100 + HAND + 0.01 + draft.rng.uniform(0, 0.01)
    middle = _between(near, REST, apart / length)
    far = _beyond(draft, middle, cm / 100 + HAND, 0)
    if length < 0.35 or math.dist(near, far) < 0.25:
        raise Redraw
    return near, middle, far


def _beyond(draft: Draft, centre: Point, distance: float, radius: float) -> Point:
    """A place with that much room, at least so far from the centre."""
    for _ in range(50):
        if math.dist(at := draft.free_place(radius), centre) >= distance:
            return at
    raise Redraw


def _at_distance(draft: Draft, centre: Point, distance: float) -> Point:
    angle = draft.rng.uniform(0, math.tau)
    at = round(centre[0] + distance * math.cos(angle), 3), round(centre[1] + distance * math.sin(angle), 3)
    if not all(low <= part <= high for part, (low, high) in zip(at, WORK_AREA, strict=True)):
        raise Redraw
    return at


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share, 3), round(start[1] + (end[1] - start[1]) * share, 3)


def _aside(draft: Draft, start: Point, end: Point) -> Point:
    """A place well off both the straight way and the way by rest."""
    at, legs = draft.free_place(0.08), ((start, end), (start, REST), (REST, end))
    if min(np.linalg.norm(np.linspace(*leg, 30) - at, axis=1).min() for leg in legs) < 0.12:
        raise Redraw
    return at


_GROUPS = {
    "still": (round_the_bottle, far_end, speed, steady, height, detour),
    "disturbed": (
        *(bottle_moved, bottle_moved_midway, way_barred_midway),
        *(destination_moved, thing_moved_midway, cup_moved),
    ),
}
_TASKS = {f"{group}-{make.__name__.replace('_', '-')}": (make, group) for group in _GROUPS for make in _GROUPS[group]}
SUITE = Suite("constraints", {name: generated(name, *task) for name, task in _TASKS.items()}, episodes=10)
