"""The mistakes that a reader makes in a program, each with the words of the sentence that it then leaves over."""

import ast
import re
from collections.abc import Sequence
from random import Random

from ...planning.vocabulary import COLORS
from .examples import tidy
from .grammar import Grammar, Phrase

Mistake = tuple[str, list[tuple[int, int]]]
"""The wrong program, and spans of the sentence."""

CONFUSED = (
    ("left", "right"),
    ("top", "bottom"),
    ("left_of", "right_of", "behind", "in_front_of", "between"),
    ("inside", "near", "under"),
    ("on", "near", "under", "behind"),
    ("biggest", "smallest"),
    ("closest", "farthest"),
    ("heaviest", "lightest"),
    ("toward", "away_from"),
    ("open", "close"),
    ("empty", "full"),
    ("big", "small"),
    ("matching", "mismatched"),
    ("line", "circle", "square", "triangle"),
    ("stack", "unstack", "gather"),
    ("block", "ball", "apple", "lemon", "can", "sponge"),
    ("bowl", "cup", "bin", "plate", "tray", "basket"),
    ("undo", "again", "more"),
    tuple(COLORS),
)
SWAPPED = (
    "dest",
    "easy_dest",
    "goal",
    "plain",
    "simple",
    "thing",
    "group",
    "shift",
    "rotation",
    "site",
    "O",
    "V",
)
FILTERED = ("the", "a", "every")
OPTIONAL_LAST = {"stack": 1, "arrange": 2, "move": 2, "push": 2, "put": 2, "left_of": 1, "right_of": 1, "do": 2}
"""How many arguments each call must keep."""


def swapped(
    text: str, program: str, phrases: Sequence[tuple[str, Phrase]], grammar: Grammar, rng: Random
) -> Mistake | None:
    """With another draw in the place of one of the phrases that the sentence was made of."""
    found = [(rule, tidy(words).lower(), meant) for rule, (words, meant, _) in phrases if rule in SWAPPED]
    found = [each for each in found if each[1] in text.lower() and program.count(each[2]) == 1]
    if not found:
        return None
    rule, words, meant = rng.choice(found)
    other, start = grammar.draw(rule)[1], text.lower().index(words)
    if set(_words(meant)) <= set(_words(other)) | {"on", "inside"}:
        return None
    return program.replace(meant, other), [(start, start + len(words))]


def mistaken(text: str, program: str, other: str, rng: Random) -> Mistake | None:
    """`other` is the program of another command."""
    (change,) = rng.choices((_dropped_line, _dropped_argument, _confused, _renumbered, _reversed), (5, 5, 6, 1, 1))
    chance = rng.random()
    if chance < 0.025:
        wrong = rng.choice((other, other, "decline()", "ask()"))
    elif chance < 0.05:
        wrong = rng.choice((f"{program}\n{other}", f"{other}\n{program}"))
    else:
        wrong = change(program, rng)
    if not wrong or wrong == program:
        return None
    lost = _words(program)
    for word in _words(wrong):
        if word in lost:
            lost.remove(word)
    said = [each for each in re.finditer(r"[a-z]+|\d+", text.lower()) if {each[0], each[0].removesuffix("s")} & {*lost}]
    once = [each for each in said if text.lower().count(each[0]) == 1 and each[0] not in ("the", "a", "of", "put")]
    if change is _dropped_line and once and chance >= 0.05:
        return wrong, [(once[0].start(), once[-1].end())]
    return wrong, [each.span() for each in once]


def _words(program: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", program)


def _dropped_line(program: str, rng: Random) -> str | None:
    """A statement, or the condition on one. The robot opens what it must unasked, so that is never missed."""
    lines = program.splitlines()
    if len(lines) == 2 and lines[0].startswith(("if ", "for _")):
        return lines[1].strip()
    if len(lines) < 2 or ":\n" in program:
        return None
    dropped = lines.pop(rng.randrange(len(lines)))
    return None if dropped.startswith(('do("open"', 'do("look', 'do("weigh"')) else "\n".join(lines)


def _dropped_argument(program: str, rng: Random) -> str | None:
    tree, lists = ast.parse(program), []
    for node in ast.walk(tree):
        if isinstance(node, ast.List) and len(node.elts) > 1:
            lists.append((node.elts, rng.randrange(len(node.elts))))
        elif isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            lists += [(node.keywords, 0)] * bool(node.keywords)
            lists += [(node.args, -1)] * (len(node.args) > (1 if name in FILTERED else OPTIONAL_LAST.get(name, 9)))
    if not lists:
        return None
    items, index = rng.choice(lists)
    del items[index]
    return re.sub(r'\[("[^"]*")\]', r"\1", ast.unparse(tree).replace("'", '"'))


def _confused(program: str, rng: Random) -> str | None:
    found = [(word, group) for word in re.finditer(r"[a-z_]+", program) for group in CONFUSED if word[0] in group]
    if not found:
        return None
    word, group = rng.choice(found)
    return program[: word.start()] + rng.choice(group) + program[word.end() :]


def _renumbered(program: str, rng: Random) -> str | None:
    if not (numbers := list(re.finditer(r"-?\d+(?![\d.])", program))):
        return None
    found = rng.choice(numbers)
    number = int(found[0])
    wrong = rng.choice((number + 1, number * 2, number * 10, -number if "turn(" in program else number + 5))
    return None if number == -wrong == 180 else program[: found.start()] + str(wrong) + program[found.end() :]


def _reversed(program: str, rng: Random) -> str | None:
    """The thing and its place the wrong way round."""
    return re.sub(r'^put\(("[^"]*"), (\w+)\(("[^"]*")\)\)', r"put(\3, \2(\1))", program)
