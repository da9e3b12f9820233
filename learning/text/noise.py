"""What typing does to an instruction: slips, short forms, case and punctuation."""

import re
from pathlib import Path
from random import Random
from string import punctuation

from ...models.embedded.grammar import singulars
from ...planning.vocabulary import COLORS
from ...sim.catalogue import CATEGORIES, KINDS

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYS = {key: (row, column + row / 2) for row, keys in enumerate(ROWS) for column, key in enumerate(keys)}
NEIGHBOURS = {
    key: [other for other, (r, c) in KEYS.items() if other != key and abs(r - row) <= 1 and abs(c - column) <= 1]
    for key, (row, column) in KEYS.items()
}
SPELLINGS = {
    word: variants.split("|")
    for word, _, variants in (
        text.partition(" ")
        for text in (Path(__file__).parent / "spellings.txt").read_text(encoding="utf-8").splitlines()
    )
}
# A slip in one of these, or into one, would change the meaning.
FRAGILE = frozenset({"not", "now", "no", "ten", "two", "one", "six", "but", "top", "out", "off", "all", "tall", "or"})
CORRECTABLE = frozenset({*COLORS, *KINDS, *CATEGORIES, "thing", "left", "right", "bottom", "middle", "small", "line"})
NOUNS = frozenset({*COLORS, *KINDS})
QUOTED = re.compile(r'"([^"]*)"')
PAUSE = re.compile(r"[,;:!?](?!\d)|\.$")


def _slip(word: str, rng: Random) -> str:
    at = rng.randrange(1 if rng.random() < 0.9 else 0, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    beside = rng.choice(NEIGHBOURS[letter])
    swapped = head + tail[:1] + letter + tail[1:] if tail else head[:-1] + letter + head[-1]
    dropped, doubled = head + tail, head + letter * 2 + tail
    return rng.choice(
        (swapped, swapped, dropped, dropped, doubled, head + beside + tail, head + letter + beside + tail)
    )


def misspell(text: str, program: str, rng: Random) -> str:
    """One to three slips. Numbers, and words that the program must copy, are spared."""
    copied = set(" ".join(QUOTED.findall(program)).lower().split()) - CORRECTABLE

    def is_copied(word: str) -> bool:
        bare = word.lower().strip(punctuation)
        return not copied.isdisjoint((bare, *singulars(bare)))

    words = text.split(" ")
    able = [
        i
        for i, word in enumerate(words)
        if len(word) > 2 and word.isascii() and word.isalpha() and word.islower() and word not in FRAGILE
        if not is_copied(word)
    ]
    for i in rng.sample(able, min(len(able), 1 + len(words) // 5, rng.choice((1, 1, 1, 2, 2, 3)))):
        word = words[i]
        slipped = rng.choice(SPELLINGS[word]) if word in SPELLINGS and rng.random() < 0.3 else _slip(word, rng)
        if slipped not in FRAGILE and slipped not in NOUNS:
            words[i] = slipped
    if len(words) > 2 and able and rng.random() < 0.12:
        i = min(rng.choice(able), len(words) - 2)
        if not any(is_copied(word) for word in words[i : i + 2]):
            words[i : i + 2] = [words[i] + words[i + 1]]
    return " ".join(words)


def abbreviate(text: str, rng: Random) -> str:
    return " ".join(rng.choice(SPELLINGS[w]) if w in SPELLINGS and rng.random() < 0.4 else w for w in text.split(" "))


def roughen(text: str, program: str, rng: Random) -> str:
    """The instruction as somebody might type it."""
    chance = rng.random
    if "say(" not in program:
        if chance() < 0.14:
            text = misspell(text, program, rng)
        elif chance() < 0.03:
            text = abbreviate(text, rng)
        if chance() < 0.03 and " that " not in text:
            text = text.replace(" the ", " ")
    if chance() < 0.1:
        text = PAUSE.sub("", text) or text
    if "'" in text and chance() < 0.3:
        text = text.replace("'", "" if chance() < 0.8 else "\u2019")
    if text[-1].isalnum() and chance() < 0.4:
        text += rng.choice((".", ".", ".", ".", ".", ".", "!", "!", "!!", "...", " :)"))
    case = chance()
    if case < 0.42:
        return text[0].upper() + text[1:]
    if case < 0.43:
        return text.upper() if case < 0.426 else text.title()
    return text.lower() if case < 0.8 else text
