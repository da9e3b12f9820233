"""Finds the likeliest reply to a prompt, and every other whose probability passes a threshold."""

from collections.abc import Sequence

from tokenizers import Tokenizer
from torch import Tensor

from .drafts import Drafter, Tokens
from .grammar import Grammar, in_string
from .kv_cache import CachedLlama
from .llama import END

MAX_TOKENS = 200
"""The most in a reply."""
TOP_K = 40
"""How many of the likeliest next tokens are offered to the grammar."""
LEAST_COPIED = 0.001
"""The chance that the model must give to copying a word, for that to be taken as what it meant."""


class Search:
    """A depth-first search over tokens, pruned at the threshold.

    Probabilities are the model's own: what the grammar forbids is lost, not shared among what it allows. The one
    exception is a rare word of the prompt, which the model may well misspell as it copies it.
    """

    def __init__(
        self,
        llama: CachedLlama,
        tokenizer: Tokenizer,
        prompt: Sequence[int],
        grammar: Grammar | None,
        drafter: Drafter | None = None,
    ) -> None:
        self._llama, self._tokenizer, self._prompt = llama, tokenizer, prompt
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
        """The best allowed continuation, then the others that stay above the threshold.

        A word that the model has begun to copy and cannot finish is finished for it.
        """
        choices = []
        for token, chance in (
            self._with_copy_bonus(tokens, self._successors(tokens)) if len(tokens) < MAX_TOKENS else ()
        ):
            if choices and probability * chance < threshold:
                break
            longer = (*tokens, token)
            if self._grammar is None or self._grammar.allows(self._tokenizer.decode(longer), finished=token == END):
                choices.append((longer, probability * chance))
        if not choices and self._grammar and (rest := self._grammar.rest_of_word(self._tokenizer.decode(tokens))):
            return [((*tokens, *self._tokenizer.encode(rest, add_special_tokens=False).ids), probability)]
        return choices

    def _with_copy_bonus(self, tokens: Tokens, successors: list[tuple[int, float]]) -> list[tuple[int, float]]:
        """In a string, the chance of words that are neither known nor said goes to the tokens that copy a said one."""
        grammar = self._grammar
        if grammar is None or not in_string(self._tokenizer.decode(tokens)):
            return successors
        texts = {token: self._tokenizer.decode((*tokens, token)) for token, _ in successors}
        allowed = {token: chance for token, chance in successors if grammar.allows(texts[token], token == END)}
        copying = {token: chance for token, chance in allowed.items() if grammar.copies(texts[token])}
        if (copied := sum(copying.values())) >= LEAST_COPIED:
            lost = 1 - sum(allowed.values())
            allowed |= {token: chance + lost * chance / copied for token, chance in copying.items()}
        return sorted(allowed.items(), key=lambda successor: -successor[1])

    def _successors(self, tokens: Tokens) -> list[tuple[int, float]]:
        """The likeliest next tokens. A pass of the model also gives the logits after each draft, kept for later."""
        if tokens not in self._logits:
            drafts = self._drafter.after(tokens) if self._drafter else []
            logits = self._llama.after([*self._prompt, *tokens], drafts)
            self._logits.update(zip([tokens + draft for draft in ((), *drafts)], logits, strict=True))
        chances, ids = self._logits.pop(tokens).float().softmax(-1).topk(TOP_K)
        return list(zip(ids.tolist(), chances.tolist(), strict=True))
