"""English for replies and questions: things, places and commands in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ..models.embedded.grammar import singulars
from ..perception.recognition.nouns import nouns
from ..planning.vocabulary import MIDDLE
from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import is_inside, support
from .values import Group, Place

SHALLOW = 0.03  # metres; things are "on" a lower vessel, not "in" it
_SOUNDED_Y = ("unic", "unif", "unit", "univ", "use", "usb", "ute", "uku", "eu", "one-")  # these take "a"
_PREPOSITIONS = {
    "inside": "in",
    "left_of": "left of",
    "right_of": "right of",
    "in_front_of": "in front of",
    "colored_like": "coloured like",
    "toward": "towards",
    "away_from": "away from",
}


def listed(words: Iterable[str], joint: str = "and") -> str:
    *rest, last = list(words) or ["nothing"]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def plural(words: str) -> str:
    if unit := _unit(words := _noun(words)):
        return f"{unit}s of {words}"
    head, of, rest = words.partition(" of ")
    if head.endswith("fe") or head.endswith("y") and head[-2:-1] not in "aeiou":
        return head.removesuffix("fe").removesuffix("y") + ("ies" if head.endswith("y") else "ves") + of + rest
    return head + ("es" if head.endswith(("sh", "ch", "x", "s")) else "s") + of + rest


def counted(n: int, words: str) -> str:
    words = _noun(words)
    single = f"{unit} of {words}" if (unit := _unit(words)) else words
    return f"{n} {single if n == 1 else plural(words)}"


def indefinite(words: str) -> str:
    words = _noun(words)
    vowel = words[:1] in "aeiou" and not words.startswith(_SOUNDED_Y) or words.startswith(("hour", "honest"))
    return words if _unit(words) else f"{'an' if vowel else 'a'} {words}"


def _noun(words: str) -> str:
    """A description with "one" for its noun, as a reply says it: "a green thing", not "a green one"."""
    return words.removesuffix("one") + "thing" if words.split()[-1:] in ([], ["one"]) else words


def _unit(words: str) -> str:
    """What a noun that is plural already is counted in: handfuls of marbles, pairs of scissors."""
    last = words.rpartition(" ")[2]
    if " of " in words or not last.endswith("s") or last.endswith(("ss", "us")):
        return ""
    return "handful" if any(single in nouns().senses for single in singulars(last)) else "pair"


def inventory(things: Iterable[Object]) -> str:
    """Such as "a red block and 2 blue bowls"."""
    names = Counter(thing.name for thing in things if not thing.lost)
    return listed(indefinite(name) if n == 1 else counted(n, name) for name, n in names.items())


def named(belief: Belief, ids: Iterable[int], joint: str = "and") -> str:
    """Such as "the red block and the 2 blue bowls"."""
    names = Counter(belief.things[i].name for i in ids)
    return listed((f"the {name if n == 1 else counted(n, name)}" for name, n in names.items()), joint)


def lost_sight(thing: Object) -> str:
    return f"I have lost sight of the {thing.name}."


def distinguished(belief: Belief, ids: Sequence[int]) -> dict[int, str]:
    """Words that tell the things apart, in the order in which to list them."""
    words: dict[int, str] = {}
    for name in dict.fromkeys(belief.things[i].name for i in ids):
        words |= _among_alike(belief, [belief.things[i] for i in ids if belief.things[i].name == name])
    return words


def whereabouts(belief: Belief, thing: Object) -> str:
    if thing.id == belief.held:
        return "in my hand"
    if base := support(belief, thing.id):
        sunk = is_inside(thing, base, belief) and base.size[2] > SHALLOW
        return f"{'in' if sunk else 'on'} the {base.name}"
    x, y = thing.xy
    sides = {"top": y > MIDDLE[1], "bottom": y < -MIDDLE[1], "left": x < -MIDDLE[0], "right": x > MIDDLE[0]}
    part = " ".join(side for side, there in sides.items() if there)
    return f"at the {part} of the table" if part else "in the middle of the table"


def group_words(belief: Belief, group: Group) -> str:
    if group.mode == "any" and len(group.ids) > group.n:
        return indefinite(group.words or "thing") if group.n == 1 else counted(group.n, group.words or "thing")
    return named(belief, group.ids) if group.ids else f"the {group.words}"


def place_words(belief: Belief, place: Place) -> str:
    if place.relation == "table":
        return "on the table"
    if place.relation == "between":
        return "between " + listed(reference_words(belief, end) for end in place.places)
    if place.relation == "at":
        if place.things:
            return f"at {reference_words(belief, place)}"
        return f"{'in' if place.name == 'middle' else 'at'} {reference_words(belief, place)}"
    reference = group_words(belief, place.things) if place.things else reference_words(belief, place.places[0])
    reference = f"the {place.part} of {reference}" if place.part else reference
    return f"{distance_words(place.distance)}{_PREPOSITIONS.get(place.relation, place.relation)} {reference}"


def reference_words(belief: Belief, place: Place) -> str:
    """What the place refers to, without a preposition: "the blue bowl", "the middle" or "(0.10, 0.20)"."""
    if place.things:
        return group_words(belief, place.things)
    if place.name or place.point is None:
        return f"the {place.name or 'table'}"
    return f"({place.point[0]:.2f}, {place.point[1]:.2f})"


def distance_words(distance: float | str | None) -> str:
    """Such as "5 cm " or "a little ", with the space. Empty for None."""
    return "" if distance is None else f"a {distance} " if isinstance(distance, str) else f"{distance:g} cm "


def _among_alike(belief: Belief, things: list[Object]) -> dict[int, str]:
    """For things of one name: by size, else by what they stand on, else by position."""
    name = things[0].name
    if len(things) == 1:
        return {things[0].id: f"the {name}"}
    small, big = sorted(things, key=lambda thing: max(thing.size))[:: len(things) - 1]
    if len(things) == 2 and max(big.size) > 1.3 * max(small.size):
        return {big.id: f"the big {name}", small.id: f"the small {name}"}
    if len({support(belief, thing.id) for thing in things}) == len(things):
        return {thing.id: f"the {name} {whereabouts(belief, thing)}" for thing in things}
    width, depth = np.ptp([thing.xy for thing in things], axis=0)
    start, end = ("left", "right") if width >= min(depth, 0.06) else ("top", "bottom")
    things = sorted(things, key=lambda thing: thing.xy[0] if start == "left" else -thing.xy[1])
    if len(things) > 3:
        return {thing.id: f"{name} number {k + 1} from the {start}" for k, thing in enumerate(things)}
    labels = [start, *["middle"] * (len(things) - 2), end]
    return {thing.id: f"the {label} {name}" for thing, label in zip(things, labels, strict=True)}
