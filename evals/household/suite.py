"""The six tasks. Their sentences are model-written."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...errors import BadInput
from ..drafts import Redraw, into
from ..tasks import Suite, Task, Turn
from . import specimens
from .labels import LABELS, named_by_file, plural, read_labels
from .specimens import Specimen
from .table import CALLED, Table, destination_size

NAME, EPISODES = "household", 34
FEWEST, MOST = 3, 8  # objects on a table, besides the destination
FAR = 0.05  # metres that anything else may be pushed
IN_SIGHT = 0.4  # how much of a named thing sticks out from under another
DRAWS, LAYOUTS = 60, 6  # of a question before the folder is found wanting, and of a table for one question
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NONE = ("no", "none", "not see", "don't see", "can't see", "cannot see", "not find", "can't find", "cannot find")
NONE += ("couldn't find", "is not a", "is not an", "isn't a", "isn't an", "isn't any", "aren't any", "not on the table")


@dataclass(frozen=True)
class Draw:
    """The random choices of one question. The objects are those that nobody would take for its destination."""

    rng: random.Random
    objects: Sequence[Specimen]
    movable: Sequence[Specimen]
    kind: str
    """The destination's."""

    def pick(self, choices: Sequence[Specimen], count: int = 1) -> list[Specimen]:
        if len(choices) < count:
            raise Redraw
        return self.rng.sample(choices, count)

    def word(self, words: Sequence[str]) -> str:
        """One that does not fit the destination too."""
        if not (words := [word for word in words if plural(word) not in map(plural, CALLED[self.kind])]):
            raise Redraw
        return self.rng.choice(words)

    def unlike(self, word: str) -> list[Specimen]:
        return [each for each in self.objects if not each.label.fits(word)]

    def table(
        self,
        groups: Sequence[Sequence[Specimen]],
        others: Sequence[Specimen],
        moved: Sequence[Specimen] = (),
        aside: Sequence[Specimen] = (),
        destination: bool = True,
    ) -> tuple[Table, list[str]]:
        """The groups among some of the others; and the names of the `moved`. Those `aside` must be taken off first."""
        given = [each for group in groups for each in group]
        others = [each for each in others if all(each.label is not one.label for one in given)]
        if len(given) + len(others) < FEWEST:
            raise Redraw
        total = self.rng.randint(max(FEWEST, len(given) + bool(others)), min(MOST, len(given) + len(others)))
        for _ in range(LAYOUTS):
            with suppress(Redraw):
                table = Table(self.rng)
                if destination:
                    table.add_destination(self.kind, moved)
                names = dict(zip(given, (name for group in groups for name in table.add(*group)), strict=True))
                table.fill(others, total)
                table.check_grips([names[each] for each in (*aside, *sorted(moved, key=lambda each: -each.height))])
                return table, [names[each] for each in moved]
        raise Redraw

    def order(self, table: Table, things: str, chosen: str, moved: list[str], free: Sequence[str] = ()) -> Turn:
        """To put `things`, which are `chosen` in a program, in the destination. Those `free` may go anywhere else."""
        assert table.destination
        vessel = self.rng.choice([self.kind, self.kind, f"{table.destination.color} {self.kind}"])
        words = self.rng.choice(
            [
                f"put {things} {into(vessel)}",
                f"Put {things} {into(vessel)}.",
                f"Place {things} {into(vessel)}, please.",
                f"move {things} to the {vessel}",
                f"could you put {things} {into(vessel)}?",
                f"I want {things} {into(vessel)}",
                f"pick up {things} and put {'them' if len(moved) > 1 or things.endswith('s') else 'it'} {into(vessel)}",
            ]
        )
        rest = [name for name in table.things if name not in moved]
        expect = [f'status == "done" and inside({moved}, "{self.kind}")']
        expect += [f"unmoved({[*(name for name in rest if name not in free), self.kind]}, within={FAR})"]
        expect += [f'not inside({name!r}, "{self.kind}")' for name in rest]
        expect += [f"not held({name!r}) and z({name!r}) > 0" for name in free]
        return Turn(instruction=words, reference=f'put({chosen}, inside("{vessel}"))', expect=(" and ".join(expect),))


def by_name(draw: Draw) -> tuple[Table, Turn]:
    (thing,) = draw.pick(draw.movable)
    name = draw.word(thing.label.names)
    table, moved = draw.table([[thing]], draw.unlike(name), [thing])
    return table, draw.order(table, f"the {name}", f'"{name}"', moved)


def by_category(draw: Draw) -> tuple[Table, Turn]:
    category, members = _category(draw, draw.movable)
    things = draw.pick(members, draw.rng.randint(2, min(3, len(members))))
    table, moved = draw.table([[thing] for thing in things], draw.unlike(category), things)
    words = draw.rng.choice(["the", "all the", "all of the"])
    return table, draw.order(table, f"{words} {category}", f'every("{category}")', moved)


def absent(draw: Draw) -> tuple[Table, Turn]:
    name = draw.word(draw.pick(draw.objects)[0].label.names)
    table, _ = draw.table([], draw.unlike(name))
    expect = (f'status in ["refused", "answered"] and mentions{NONE} and not mentions("yes") and nothing_moved()',)
    if draw.rng.random() < 2 / 3:
        return table, draw.order(table, f"the {name}", f'"{name}"', []).model_copy(update={"expect": expect})
    one = f"any {name}" if plural(name) == name else f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
    there = f"{'are' if plural(name) == name else 'is'} there {one}"
    words = draw.rng.choice([f"{there} on the table?", f"{there.capitalize()}?", f"do you see {one}?"])
    return table, Turn(instruction=words, reference=f'answer(exists("{name}"))', expect=expect)


def counting(draw: Draw) -> tuple[Table, Turn]:
    """Of all things: with no destination there, or with a word on whether it counts."""
    rng, aside = draw.rng, ""
    match rng.choice(["all", "all", "name", "category"]):
        case "all":
            counted = rng.choice([None, None, True, False])
            table, _ = draw.table([], draw.objects, destination=counted is not None)
            noun, count, chosen = rng.choice(["things", "objects", "items"]), len(table.things), 'every("thing")'
            if counted:
                count, aside = count + 1, f", {rng.choice(['including', 'counting'])} the {draw.kind}"
            elif counted is False:
                chosen = f'every("thing", but="{draw.kind}")'
                aside = f", {rng.choice(['apart from', 'not counting'])} the {draw.kind}"
        case "name":
            (thing,) = draw.pick(draw.objects)
            name, count = draw.word([name for name in thing.label.names if plural(name) != name]), rng.randint(1, 3)
            table, _ = draw.table([[replace(thing)] for _ in range(count)], draw.unlike(name))
            noun, chosen = plural(name), f'every("{name}")'
        case _:
            category, members = _category(draw, draw.objects)
            count = rng.randint(2, min(4, len(members)))
            table, _ = draw.table([[thing] for thing in draw.pick(members, count)], draw.unlike(category))
            noun, chosen = category if plural(category) == category else f"pieces of {category}", f'every("{category}")'
    words = rng.choice(["how many {} are on the table{}?", "How many {} do you see{}?", "how many {} are there{}?"])
    wrong = tuple(word for n, name in enumerate(NUMBERS) if n != count for word in (str(n), name))
    expect = f'status == "answered" and mentions("{count}", "{NUMBERS[count]}") and not mentions{wrong}'
    reference = f"answer(count({chosen}))"
    return table, Turn(
        instruction=words.format(noun, aside), reference=reference, expect=(f"{expect} and nothing_moved()",)
    )


def everything(draw: Draw) -> tuple[Table, Turn]:
    things = draw.pick(draw.movable, draw.rng.randint(3, 5))
    table, moved = draw.table([[thing] for thing in things], [], things)
    words = draw.rng.choice(
        ["everything", "everything", "all the things", "all the objects", "everything on the table"]
    )
    return table, draw.order(table, words, 'every("thing")', moved)


def touching(draw: Draw, how: str) -> tuple[Table, Turn]:
    """The named thing lies `how`: "against", "on" or "under" another."""
    (thing,), rng = draw.pick(draw.movable), draw.rng
    name = draw.word(thing.label.names)
    others = [each for each in draw.unlike(name) if how != "under" or each in draw.movable]
    if how == "against":
        pair = specimens.touching(thing, draw.pick(others)[0], rng.randint(-180, 180), rng.randint(-180, 180))
    else:
        bearing = [each for each in others if (_may_bear(each, thing) if how == "on" else _may_bear(thing, each))]
        lower, upper = (draw.pick(bearing)[0], thing)[:: 1 if how == "on" else -1]
        pair = specimens.piled(lower, upper, rng.randint(-180, 180))
    if not pair or (how == "under" and pair[0].share_beside(pair[1]) < IN_SIGHT):
        raise Redraw
    table, moved = draw.table([pair], draw.unlike(name), [pair[how == "on"]], pair[1:] if how == "under" else ())
    free = [name for name, each in table.things.items() if each.item.on_top_of in moved]
    return table, draw.order(table, f"the {name}", f'"{name}"', moved, free)


def _may_bear(lower: Specimen, upper: Specimen) -> bool:
    """Worth trying: the lower is no vessel, and no tower."""
    return not lower.hollow and lower.height < 1.5 * lower.sides[1] and upper.height < 3 * lower.sides[1]


def _category(draw: Draw, objects: Sequence[Specimen]) -> tuple[str, list[Specimen]]:
    """One with several members, and those."""
    names = sorted({name for each in objects for name in each.label.categories})
    members = {name: [each for each in objects if name in each.label.categories] for name in names}
    name = draw.word([name for name in names if len(members[name]) > 1])
    return name, members[name]


Question = Callable[[Draw], tuple[Table, Turn]]
TASKS: dict[str, Sequence[Question]] = {
    "by-name": [by_name],
    "by-category": [by_category],
    "absent": [absent],
    "counting": [counting],
    "everything": [everything],
    "touching": [partial(touching, how=how) for how in ("against", "on", "against", "under")],
}
"""The seeds take each task's questions in turn. One that the objects do not allow gives way to the next."""


def household(folder: Path | None = None, labels: Path | None = None) -> Suite:
    """With no folder, of objects in pybullet_data. A task that the objects do not allow is left out, with a note."""
    objects, notes = _objects(folder, labels)
    movable = [each for each in objects if destination_size("bin", [each]) and each.can_be_gripped()]

    def make(name: str, seed: int) -> Task:
        rng, questions = random.Random(f"{name} {seed}"), TASKS[name]
        for attempt in range(DRAWS * len(questions)):
            kind = "bin" if name == "everything" else rng.choice(["bin", "bin", "bin", "tray", "basket"])
            every, some = ([each for each in pool if not each.label.fits(kind)] for pool in (objects, movable))
            with suppress(Redraw):
                table, turn = questions[(seed + attempt // DRAWS) % len(questions)](Draw(rng, every, some, kind))
                return Task(name, table.scene(), (turn,), group=name)
        raise BadInput(f"No table for the task {name} can be drawn from these {len(objects)} objects.")

    tasks: dict[str, Callable[[int], Task]] = {}
    for name in TASKS:
        try:
            make(name, 0)
            tasks[name] = partial(make, name)
        except BadInput as error:
            notes.append(f"{error} It is left out.")
    if not tasks:
        raise BadInput("\n".join([*notes, f"A table needs {FEWEST} objects or more."]))
    notes.append(f"{len(objects)} objects, of which {len(movable)} can be gripped and fit a destination.")
    return Suite(NAME, tasks, EPISODES, tuple(notes))


def _objects(folder: Path | None, labels: Path | None) -> tuple[list[Specimen], list[str]]:
    """Of a folder with no labels, a file that does not load is left out, with a note."""
    if folder and not folder.is_dir():
        raise BadInput(f"{folder}: there is no such folder of objects.")
    if folder is None or labels or (folder / LABELS).exists():
        labels = labels or (folder or Path(__file__).parent) / LABELS
        return [specimens.alone(label) for label in read_labels(labels, folder or labels.parent)], []
    objects, notes = [], []
    for label in named_by_file(folder):
        try:
            objects.append(specimens.alone(label))
        except BadInput as error:
            notes.append(f"{error}. It is left out.")
    return objects, notes
