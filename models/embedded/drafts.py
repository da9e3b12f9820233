"""Cheap guesses at a program's next tokens. The model checks a whole guess in one pass, so only speed depends on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tokenizers import Tokenizer

CONTEXT = 3
LENGTH = 11
ECHO = 30
"""How much likelier a token is taken to be when the prompt says it and the program has not yet."""

Table = dict[str, list[tuple[int, int]]]
"""From the last few tokens to those that have followed them, each with its count."""


def count_successors(programs: Iterable[Sequence[int]], least: int = 8) -> Table:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for program in programs:
        for index, token in enumerate(program):
            for key in _keys(program[:index]):
                counts[key][token] += 1
    return {key: seen.most_common(20) for key, seen in counts.items() if seen.total() >= least}


class Drafter:
    def __init__(self, table: Table, tokenizer: Tokenizer, prompt: str) -> None:
        self._table, self._tokenizer, self._prompt = table, tokenizer, prompt.lower()

    def guess(self, written: Sequence[int]) -> list[int]:
        tokens = list(written)
        for _ in range(LENGTH):
            successors = next((self._table[key] for key in _keys(tokens) if key in self._table), None)
            if successors is None:
                break
            text = self._tokenizer.decode(tokens)
            tokens.append(max((count * self._echo(token, text), token) for token, count in successors)[1])
        return tokens[len(written) :]

    def _echo(self, token: int, program: str) -> float:
        """Words tend to come in the order in which the prompt says them."""
        word = self._tokenizer.decode([token]).strip()
        pieces = self._prompt.split(f" {word}")
        used = program.count(word) + 1
        if len(word) < 2 or not word.isalpha() or len(pieces) <= used:
            return 1.0
        return ECHO * (1 + 10 * 0.9 ** sum(map(len, pieces[:used])))


def _keys(tokens: Sequence[int]) -> list[str]:
    """Longest context first."""
    return list(dict.fromkeys(" ".join(map(str, tokens[-n:])) for n in range(CONTEXT, 0, -1)))
