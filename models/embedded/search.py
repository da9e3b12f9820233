"""Finds the likeliest reply to a prompt, and every other whose probability passes a threshold."""

from collections.abc import Sequence

from tokenizers import Tokenizer
from torch import Tensor

from .drafts import Drafter, Tokens
from .grammar import Grammar
from .llama import END
from .reader import Reader

LONGEST = 200
"""Tokens in a reply."""
WIDTH = 40
"""How many of the likeliest next tokens are offered to the grammar."""


class Search:
    """A depth-first search over tokens, pruned at the threshold.

    Probabilities are the model's own: what the grammar forbids is lost, not shared among what it allows.
    """

    def __init__(
        self,
        reader: Reader,
        tokenizer: Tokenizer,
        prompt: Sequence[int],
        grammar: Grammar | None,
        drafter: Drafter | None = None,
    ) -> None:
        self._reader, self._tokenizer, self._prompt = reader, tokenizer, prompt
        self._grammar, self._drafter = grammar, drafter
        self._logits: dict[Tokens, Tensor] = {}

    def replies(self, threshold: float) -> list[tuple[str, float]]:
        """Best first. The greedy reply is among them however unlikely; if it never ends, it has probability 0."""
        found: dict[str, float] = {}
        branches: list[tuple[Tokens, float]] = [((), 1.0)]
        while branches:
            tokens, probability = branches.pop()
            floor = threshold if found else 0.0
            while END not in tokens[-1:] and probability >= floor:
                choices = self._choices(tokens, probability, threshold)
                if not choices:
                    probability = 0.0
                    break
                (tokens, probability), *others = choices
                branches += others
            if probability >= floor:
                text = self._tokenizer.decode(tokens)
                found[text] = found.get(text, 0.0) + probability
        return sorted(found.items(), key=lambda reply: -reply[1])

    def _choices(self, tokens: Tokens, probability: float, threshold: float) -> list[tuple[Tokens, float]]:
        """The best allowed continuation, then the others that stay above the threshold."""
        choices = []
        for token, chance in self._successors(tokens) if len(tokens) < LONGEST else ():
            if choices and probability * chance < threshold:
                break
            longer = (*tokens, token)
            if self._grammar is None or self._grammar.allows(self._tokenizer.decode(longer), finished=token == END):
                choices.append((longer, probability * chance))
        return choices

    def _successors(self, tokens: Tokens) -> list[tuple[int, float]]:
        """The likeliest next tokens. A pass of the model also gives the logits after each draft, kept for later."""
        if tokens not in self._logits:
            drafts = self._drafter.after(tokens) if self._drafter else []
            logits = self._reader.after([*self._prompt, *tokens], drafts)
            self._logits.update(zip([tokens + draft for draft in ((), *drafts)], logits, strict=True))
        chances, ids = self._logits.pop(tokens).float().softmax(-1).topk(WIDTH)
        return list(zip(ids.tolist(), chances.tolist(), strict=True))
