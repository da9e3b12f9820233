"""The simulated benchmark of Code as Policies (Liang et al., 2023), with Bärmann et al.'s tolerances.

A draw is kept only if it has one clear answer, room to carry it out, and does not start solved.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...planning.vocabulary import DIRECTIONS, PLACES, WORK_AREA
from ..drafts import Area, Draft, Redraw, command, generated
from ..tasks import Suite, Turn

CORNERS = ["top left", "top right", "bottom left", "bottom right"]
RELATIONS = {"left": "left_of", "right": "right_of", "top": "behind", "bottom": "in_front_of"}
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
MARGIN = 0.04


@dataclass(frozen=True)
class Attributes:
    colors: tuple[str, ...]
    places: tuple[str, ...]
    directions: tuple[str, ...]
    distance: str
    magnitude: str
    ranks: tuple[int, ...]
    lines: tuple[str, ...]


SEEN = Attributes(
    colors=("blue", "red", "green", "orange", "yellow"),
    places=("left", "top", "top left", "top right"),
    directions=("top", "left"),
    distance="closest",
    magnitude="little",
    ranks=(1, 2),
    lines=("horizontal", "vertical"),
)
UNSEEN = Attributes(
    colors=("pink", "cyan", "brown", "gray", "purple"),
    places=("bottom", "bottom left", "bottom right"),
    directions=("bottom", "right"),
    distance="farthest",
    magnitude="lot",
    ranks=(3, 4),
    lines=("diagonal",),
)


def block_onto(words: Attributes, draft: Draft) -> Turn:
    (block, *others), bowls = _fill(words, draft, blocks=2)
    base = draft.rng.choice([others[0], bowls[0]])
    said = draft.say(f"pick up the {block} and place it on the {base}", f"put the {block} on the {base}")
    return command(said, f'put("{block}", on("{base}"))', f'on("{block}", "{base}")', [block])


def stack_all(words: Attributes, draft: Draft) -> Turn:
    blocks, _ = _fill(words, draft, blocks=2)
    said = draft.say("stack all the blocks", "stack up all of the blocks")
    return command(said, 'stack(every("block"))', f"stacked({blocks})", blocks)


def all_to_place(words: Attributes, draft: Draft) -> Turn:
    place, phrase = _place(words, draft)
    blocks, _ = _fill(words, draft, blocks=2)
    said = draft.say(f"put all the blocks on the {phrase}", f"move all the blocks to the {phrase}")
    return command(said, f'put(every("block"), at("{place}"))', f'at({blocks}, "{place}")', blocks)


def all_into_bowl(words: Attributes, draft: Draft) -> Turn:
    blocks, (bowl, *_) = _fill(words, draft, blocks=2)
    said = draft.say(f"put the blocks in the {bowl}", f"put all the blocks into the {bowl}")
    return command(said, f'put(every("block"), inside("{bowl}"))', f'inside({blocks}, "{bowl}")', blocks)


def matching_bowls(words: Attributes, draft: Draft) -> Turn:
    colors = draft.rng.sample(words.colors, draft.rng.randint(2, 4))
    bowls = [draft.add("bowl", color) for color in colors]
    blocks = [draft.add("block", color) for color in colors[: draft.rng.randint(2, len(colors))]]
    said = draft.say(
        "put all the blocks in the bowls with matching colors", "put each block in the bowl of the same color"
    )
    expect = " and ".join(f'inside("{block}", "{bowl}")' for block, bowl in zip(blocks, bowls, strict=False))
    return command(said, 'put(every("block"), inside(every("bowl")), "matching")', expect, blocks)


def direction_from_bowl(words: Attributes, draft: Draft) -> Turn:
    place, phrase = _place(words, draft)
    side = draft.rng.choice(words.directions)
    blocks, (bowl, *_) = _fill(words, draft, blocks=2)
    block, *others = sorted(blocks, key=lambda name: -_along(draft, name, side))
    ahead = _along(draft, block, side) - _along(draft, bowl, side)
    if ahead < 0.87 * _apart(draft, block, bowl) or _along(draft, others[0], side) > _along(draft, bowl, side) - 0.02:
        raise Redraw
    chosen = f'the("block", {RELATIONS[side]}("{bowl}"))'
    return _carry(draft, f"the block to the {side} of the {bowl}", chosen, block, place, phrase)


def distance_from_bowl(words: Attributes, draft: Draft) -> Turn:
    place, phrase = _place(words, draft)
    blocks, (bowl, *_) = _fill(words, draft, blocks=2)
    block = _extreme(blocks, words.distance, lambda name: _apart(draft, name, bowl))
    described = f"the block {words.distance} {'to' if words.distance == 'closest' else 'from'} the {bowl}"
    return _carry(draft, described, f'{words.distance}("block", "{bowl}")', block, place, phrase)


def nth_from_direction(words: Attributes, draft: Draft) -> Turn:
    place, phrase = _place(words, draft)
    side, rank = draft.rng.choice(words.directions), draft.rng.choice(words.ranks)
    blocks, _ = _fill(words, draft, blocks=max(rank, 2))
    block = sorted(blocks, key=lambda name: -_along(draft, name, side))[rank - 1]
    if any(abs(_along(draft, block, side) - _along(draft, other, side)) < MARGIN for other in set(blocks) - {block}):
        raise Redraw
    described = f"the {ORDINALS[rank]} block from the {side}"
    return _carry(draft, described, f'nth("block", {rank}, "{side}")', block, place, phrase)


def different_corners(words: Attributes, draft: Draft) -> Turn:
    for corner in CORNERS:
        draft.keep_free(PLACES[corner], 0.05)
    blocks, _ = _fill(words, draft, blocks=2)
    said = draft.say("put all the blocks in different corners", "put each block in a different corner")
    expect = f"at({blocks}, {CORNERS}) and all(count(at(b, corner) for b in {blocks}) <= 1 for corner in {CORNERS})"
    return command(said, 'put(every("block"), corners(), "different")', expect, blocks)


def mismatched_bowls(words: Attributes, draft: Draft) -> Turn:
    colors = draft.rng.sample(words.colors, draft.rng.randint(2, 4))
    bowls, blocks = ([draft.add(kind, color) for color in colors] for kind in ("bowl", "block"))
    said = draft.say(
        "put the blocks in the bowls with mismatched colors", "put each block in a bowl of a different color"
    )
    expect = " and ".join(f'inside("{block}", {bowls[:i] + bowls[i + 1 :]})' for i, block in enumerate(blocks))
    return command(said, 'put(every("block"), inside(every("bowl")), "mismatched")', expect, blocks)


def stack_on_place(words: Attributes, draft: Draft) -> Turn:
    place, phrase = _place(words, draft)
    blocks, _ = _fill(words, draft, blocks=2)
    said = draft.say(f"stack all the blocks on the {phrase}", f"make a stack of all the blocks at the {phrase}")
    expect = f'stacked({blocks}) and at({blocks}, "{place}")'
    return command(said, f'stack(every("block"), place=at("{place}"))', expect, blocks)


def magnitude_from_bowl(words: Attributes, draft: Draft) -> Turn:
    side = draft.rng.choice(words.directions)
    (dx, dy), reach = DIRECTIONS[side], 0.3 if words.magnitude == "lot" else 0.18
    (left, right), (bottom, top) = WORK_AREA
    area: Area = (
        (left + reach * (dx < 0), right - reach * (dx > 0)),
        (bottom + reach * (dy < 0), top - reach * (dy > 0)),
    )
    x, y = draft.free_place(0.08, "bowl", area)
    for step in (reach - 0.06, reach):
        draft.keep_free((x + dx * step, y + dy * step), 0.06)
    (block, *_), (bowl, *_) = _fill(words, draft, first_bowl=(x, y))
    if _along(draft, block, side) > _along(draft, bowl, side) + 0.03:
        raise Redraw
    where = f"a {words.magnitude} to the {side} of the {bowl}"
    far = f'distance("{block}", "{bowl}") {">" if words.magnitude == "lot" else "<="} 0.2'
    return command(
        draft.say(f"pick up the {block} and place it {where}", f"put the {block} {where}"),
        f'put("{block}", {RELATIONS[side]}("{bowl}", "{words.magnitude}"))',
        f'{RELATIONS[side]}("{block}", "{bowl}") and {far} and on_table("{block}")',
        [block],
    )


def corner_by_distance(words: Attributes, draft: Draft) -> Turn:
    corner = draft.rng.choice(CORNERS)
    draft.keep_free(PLACES[corner], 0.06)
    (block, *_), (bowl, *_) = _fill(words, draft)
    if corner != _extreme(CORNERS, words.distance, lambda name: math.dist(PLACES[name], draft.at(bowl))):
        raise Redraw
    where = f"in the corner {words.distance} {'to' if words.distance == 'closest' else 'from'} the {bowl}"
    said = draft.say(f"pick up the {block} and place it {where}", f"put the {block} {where}")
    return command(
        said, f'put("{block}", {words.distance}(corners(), "{bowl}"))', f'at("{block}", "{corner}")', [block]
    )


def line(words: Attributes, draft: Draft) -> Turn:
    direction = draft.rng.choice(words.lines)
    dx, dy = {"horizontal": (1, 0), "vertical": (0, 1), "diagonal": (0.71, 0.71)}[direction]
    for step in (-0.12, -0.06, 0, 0.06, 0.12):
        draft.keep_free((dx * step, dy * step), 0.04)
    blocks, _ = _fill(words, draft, blocks=3)
    points = [draft.at(block) for block in blocks]
    for across in ([y * dx - x * dy for x, y in points], [y * dx + x * dy for x, y in points]):
        if max(across) - min(across) < 0.1:
            raise Redraw
    said = draft.say(f"put all the blocks in a {direction} line", f"arrange the blocks in a {direction} line")
    shape = "line" if direction == "horizontal" else f"{direction} line"
    expect = f'in_line({blocks}, "{direction}") and on_table({blocks})'
    return command(said, f'arrange(every("block"), "{shape}")', expect, blocks)


def _fill(
    words: Attributes, draft: Draft, blocks: int = 1, first_bowl: tuple[float, float] | None = None
) -> tuple[list[str], list[str]]:
    """From `blocks` to four blocks, and one to four bowls."""
    colors = draft.rng.sample(words.colors, draft.rng.randint(1, 4))
    bowls = [draft.add("bowl", color, at=None if index else first_bowl) for index, color in enumerate(colors)]
    return [draft.add("block", color) for color in draft.rng.sample(words.colors, draft.rng.randint(blocks, 4))], bowls


def _place(words: Attributes, draft: Draft) -> tuple[str, str]:
    place = draft.rng.choice(words.places)
    draft.keep_free(PLACES[place], 0.08)
    return place, f"{place} {'corner' if place in CORNERS else 'side'}"


def _carry(draft: Draft, described: str, chosen: str, block: str, place: str, phrase: str) -> Turn:
    said = draft.say(f"pick up {described} and place it on the {phrase}", f"move {described} to the {phrase}")
    return command(said, f'put({chosen}, at("{place}"))', f'at("{block}", "{place}")', [block])


def _extreme(names: Sequence[str], which: str, distance: Callable[[str], float]) -> str:
    first, second, *_ = sorted(names, key=distance, reverse=which == "farthest")
    if abs(distance(first) - distance(second)) < MARGIN:
        raise Redraw
    return first


def _along(draft: Draft, name: str, side: str) -> float:
    return sum(part * sign for part, sign in zip(draft.at(name), DIRECTIONS[side], strict=True))


def _apart(draft: Draft, one: str, other: str) -> float:
    return math.dist(draft.at(one), draft.at(other))


_SEEN_INSTRUCTIONS = {
    "long-horizon": (block_onto, stack_all, all_to_place, all_into_bowl, matching_bowls),
    "spatial": (direction_from_bowl, distance_from_bowl, nth_from_direction),
}
_UNSEEN_INSTRUCTIONS = {
    "long-horizon": (different_corners, mismatched_bowls, stack_on_place),
    "spatial": (magnitude_from_bowl, corner_by_distance, line),
}
_ROWS = (
    ("seen", SEEN, "seen", _SEEN_INSTRUCTIONS),
    ("unseen", UNSEEN, "seen", _SEEN_INSTRUCTIONS),
    ("unseen", UNSEEN, "unseen", _UNSEEN_INSTRUCTIONS),
)
SUITE = Suite(
    "tabletop",
    {
        name: generated(name, partial(task, words), f"{attributes} attributes, {instructions} instructions: {family}")
        for attributes, words, instructions, families in _ROWS
        for family, tasks in families.items()
        for task in tasks
        for name in [f"{attributes}/{task.__name__.replace('_', '-')}"]
    },
    episodes=20,
)
