"""Synthetic episodes that teach which step comes next when something must be found out, a job done or the way cleared.

They are written from the text of a program, with no table and no motion.
"""

import ast
import re
from collections.abc import Iterator
from random import Random

from ....agent.prompting import tuned
from ....planning.vocabulary import COLORS, PLACES
from ....sim.catalogue import FORMS, KINDS, SIZES
from ....world.belief import Belief
from ....world.objects import Object

OPENERS = {"drawer": "open", "pot": "lift"}
"""What must be done to a vessel before it can be looked into."""
TOOLS = {"sweep": "brush", "wipe": "sponge", "pull": "hook"}
FAILURES = 0.12
OBSTRUCTIONS = {"far": 0.08, "obstacle": 0.08, "wedged": 0.04, "none": 0.8}
"""What may be in the way of a pick, and how often."""

_WEIGHT = re.compile(r"heav|light|weigh")
_SURFACE = re.compile(r"dirty|clean|marked")
_CONTENTS = re.compile(r'"(empty|full)|drawer|pot"|marble|(exists|answer)\(.*inside|where\(|look into')
_SKILLS = re.compile(r'do\("(sweep|wipe|press|pull|pour|open|close|weigh|look into)"')

Step = tuple[list[str], str, str | None]
"""The open conditions, the step that serves one of them, and what is held meanwhile."""


def needs_more_than_moves(program: str) -> bool:
    return any(pattern.search(program) for pattern in (_WEIGHT, _SURFACE, _CONTENTS, _SKILLS))


def next_steps(program: str, rng: Random) -> Iterator[tuple[Belief, list[str], list[tuple[str, str]], str]]:
    """Each moment of a synthetic episode: the belief, the open conditions, the steps so far, and the step to take."""
    history: list[tuple[str, str]] = []
    for conditions, step, held in (*_episode(program, rng), ([], tuned.DONE, None)):
        belief = Belief()
        if held:
            color, kind = held.strip('"').split()
            belief = Belief({0: Object(0, kind, color, (0, 0, 0), SIZES[kind], form=FORMS[kind])}, held=0)
        if conditions and rng.random() < FAILURES:
            history.append((step, "failed"))
        yield belief, conditions, list(history), step
        history.append((step, "ok"))


def _episode(program: str, rng: Random) -> Iterator[Step]:
    named = _named(program, rng)
    if needs_more_than_moves(program) and not _SKILLS.match(program):
        yield from _finding_out(program, named, rng)
    for number, line in enumerate(program.split("\n"), 1):
        things = list(_named(line, rng, named).values())
        if job := _SKILLS.search(line):
            yield from _job(job[1], line, things, rng, job[1] == "sweep" and _has_place(program, number))
        elif "put(" in line or "arrange(" in line:
            yield from _put(line, things, rng)


def _named(program: str, rng: Random, before: dict[str, str] | None = None) -> dict[str, str]:
    """A full name for each description of a kind, in the order of the text."""
    names = {}
    for text in re.findall(r'"([a-z ]+)"', program):
        *words, noun = text.split() or [""]
        if kind := next((kind for kind in (noun, noun + "s") if kind in KINDS), None):
            names[text] = (before or {}).get(text) or _name(kind, rng, *(word for word in words if word in COLORS))
    return names


def _name(kind: str, rng: Random, color: str = "", *_: str) -> str:
    return f'"{color or rng.choice(COLORS)} {kind}"'


def _kind(name: str) -> str:
    return name.strip('"').split()[-1]


def _finding_out(program: str, named: dict[str, str], rng: Random) -> Iterator[Step]:
    first = next(iter(named.values()), _name("block", rng))
    alike = [first, *(_name(_kind(first), rng) for _ in range(rng.randint(0, 3)))]
    if _WEIGHT.search(program):
        about, unknown = "weight", alike
    elif surface := _SURFACE.search(program):
        about, unknown = "marked" if surface[0] == "marked" else "dirty", alike
    elif _kind(first) in OPENERS:
        about, unknown = "contents", [first, *(_name(kind, rng) for kind in OPENERS if rng.random() < 0.25)]
    elif FORMS[_kind(first)].hollow:
        about, unknown = "contents", alike
    else:
        about, unknown = "contents", [_name(kind, rng) for kind in rng.sample([*OPENERS, "cup", "mug"], 2)]
    unknown = list(dict.fromkeys(unknown))
    while unknown:
        conditions = [f"{name} {about}?" for name in unknown]
        name = unknown.pop(rng.randrange(min(len(unknown), tuned.CONDITIONS)))
        opener = OPENERS.get(_kind(name)) if about == "contents" else None
        if opener:
            yield conditions, f"{opener}({name})", None
        if not opener or rng.random() < 0.5:
            yield conditions, f"{'weigh' if about == 'weight' else 'look'}({name})", None


def _put(line: str, things: list[str], rng: Random) -> Iterator[Step]:
    if '"fruit"' in line:
        things = [_name(rng.choice(("apple", "lemon", "banana")), rng), *things]
    elif '"thing"' in line or not things:
        things = [_name(rng.choice(("block", "ball", "apple", "lemon")), rng), *things[1:]]
    thing, place = things[0], _place(line, things[1:], rng)
    conditions = [f"{thing} {place}"]
    if len(things) > 1 and (opener := OPENERS.get(_kind(things[-1]))) and things[-1] in place and rng.random() < 0.6:
        yield conditions, f"{opener}({things[-1]})", None
    yield from _clearing(thing, conditions, rng)
    yield from _carrying(thing, place, conditions)


def _carrying(thing: str, place: str, conditions: list[str]) -> Iterator[Step]:
    yield conditions, f"pick({thing})", None
    yield conditions, f"place({thing}, {place})", thing


def _clearing(thing: str, conditions: list[str], rng: Random) -> Iterator[Step]:
    """What the planner adds comes first among the conditions, but a pull can be guessed without that."""
    (obstruction,) = rng.choices(list(OBSTRUCTIONS), list(OBSTRUCTIONS.values()))
    if obstruction == "far":
        pull = f"pull({thing}, {_name('hook', rng)})"
        yield [pull, *conditions] if rng.random() < 0.6 else conditions, pull, None
    elif obstruction == "obstacle":
        obstacle = _name(rng.choice(("block", "can", "bottle", "cup", "apple")), rng)
        yield from _carrying(obstacle, "table()", [f"{obstacle} table()", *conditions])
    elif obstruction == "wedged":
        push = f"push({thing}, {_point(rng)})"
        yield [push, *conditions], push, None


def _point(rng: Random) -> str:
    return f"at({rng.randint(-20, 20) / 100:g}, {rng.randint(-15, 15) / 100:g})"


def _place(line: str, anchors: list[str], rng: Random) -> str:
    if region := next((name for name in PLACES if f'at("{name}")' in line), None):
        return f'at("{region}")'
    if "arrange(" in line:
        return _point(rng)
    relations = re.findall(r"\b(inside|on|near|left_of|right_of)\(", line)
    return f"{relations[-1]}({anchors[-1]})" if anchors and relations and "table()" not in line else "table()"


def _job(verb: str, line: str, things: list[str], rng: Random, swept_to_place: bool) -> Iterator[Step]:
    tool = TOOLS.get(verb)
    if tool and all(_kind(name) not in TOOLS.values() for name in things):
        things = [*things, _name(tool, rng)]
    if not things:
        return
    if verb == "weigh":
        yield [f"{things[0]} weight?"], f"weigh({things[0]})", None
        return
    if swept_to_place and len(things) > 1:
        things = [things[0], _place(line if "at(" in line else f"inside({line}", things[1:-1], rng), things[-1]]
    if verb == "pour" and len(things) > 1:
        things = [things[0], f"inside({things[-1]})"]
    verb = {"look into": "look", "open": OPENERS.get(_kind(things[0]), "open")}.get(verb, verb)
    step = f"{verb}({', '.join(things)})"
    yield [step], step, None


def _has_place(program: str, line: int) -> bool:
    """Whether the job on that line of the program names more than its thing and its tool."""
    calls = (node for node in ast.walk(ast.parse(program)) if isinstance(node, ast.Call) and node.lineno == line)
    further = (argument for call in calls if ast.unparse(call.func) == "do" for argument in call.args[2:])
    return any(not ast.unparse(argument).rstrip("'").endswith(tuple(TOOLS.values())) for argument in further)
