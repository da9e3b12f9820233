"""The vocabulary of everyday things in `nouns.txt`. Words compete with it, and it knows synonyms and categories."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...models.embedded.grammar import singulars
from ...planning.vocabulary import COMMON_NOUNS


@dataclass(frozen=True)
class Nouns:
    names: tuple[str, ...]
    lengths: np.ndarray
    """The usual range of each one's longest side in metres, shape (n, 2)."""
    senses: dict[str, list[int]]
    """For a name, synonym or category, the indices of the names that it covers."""
    loose_senses: dict[str, list[int]]
    """The same for what a thing is called only for want of a better word."""

    def known(self, phrase: str) -> str | None:
        """The phrase as the vocabulary has it, which may be in the singular."""
        if f"{phrase}s" in self.names and phrase not in self.names:  # a handful, as "marble" stands for marbles
            return f"{phrase}s"
        return next((form for form in (phrase, *singulars(phrase)) if form in self.senses), None)

    def synonyms(self, name: str) -> list[str]:
        """The other words that stand for this name and for no other."""
        return [word for word, meant in self.senses.items() if word != name == self.names[meant[0]] and not meant[1:]]

    def covers(self, phrase: str, name: str) -> bool:
        """Whether anything called `name` is also a `phrase`, as a soup can is a can and food."""
        words = name.split()
        tails = [" ".join(words[start:]) for start in range(len(words))]
        if phrase in tails[: 1 if name in self.senses else None]:
            return True
        meant = next((self.senses[tail] for tail in tails if tail in self.senses), [])
        own = [index for index in meant if self.names[index] in tails] or meant
        return bool(own) and set(own) <= set(self.senses.get(phrase, ()))


@cache
def nouns() -> Nouns:
    lines = Path(__file__).with_name("nouns.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split("|") for line in lines if line and not line.startswith("#")]
    senses, loose = defaultdict(list), defaultdict(list)
    for index, (name, _, *rest) in enumerate(rows):
        for column, cell in enumerate([name, *rest]):
            for word in filter(None, map(str.strip, cell.split(","))):
                (loose if column == 3 else senses)[word].append(index)
    senses = {word: sorted(set(indices)) for word, indices in (loose | senses).items()}
    lengths = np.array([row[1].split("-") for row in rows], float) / 100
    return Nouns(tuple(row[0].strip() for row in rows), lengths, senses, dict(loose))


def examples() -> tuple[list[str], dict[str, list[str]]]:
    """For prompts: some common names, and some categories with the common names that each covers."""
    names = [word for word in COMMON_NOUNS if word in nouns().names]
    return names, {c: [name for name in names if nouns().covers(c, name)] for c in COMMON_NOUNS if c not in names}
