"""Option probabilities from a model that gives no likelihoods: it is shown the options as a list."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from .protocol import Prompt, Reply, Usage
from .replies import InvalidReply, read_json, retry_until_valid

Weigh = Callable[[Sequence[str]], list[float]]
"""From distinct options to a positive weight for each."""

# No I, which also begins "I think" and "I cannot".
LETTERS = "ABCDEFGHJKLMNOPQRSTU"
MAX_STATED = 255
MIN_WEIGHT = 1e-6
"""The least weight of an option, so that none is ruled out."""
_LEAST_LETTER_MASS = 0.05
_PARALLEL_REQUESTS = 8
_DECORATION = " \t\r\n*_`'\"()[].:"

# The same for any options, so that a provider compiles it once.
STATED_SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "probabilities": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {"option": {"type": "integer"}, "probability": {"type": "number"}},
                "required": ["option", "probability"],
                "additionalProperties": False,
            },
        }
    },
    "required": ["probabilities"],
    "additionalProperties": False,
}


class NoEvidence(Exception):
    """This kind of evidence cannot be had. `lasting` if it is no use asking for it again."""

    def __init__(self, cause: str, lasting: bool) -> None:
        super().__init__(cause)
        self.lasting = lasting


def distribution(options: Sequence[str], weigh: Weigh, cap: float = math.inf) -> tuple[float, ...]:
    """Probabilities for any number of options, when `weigh` takes 2 to `cap`. Repeated options share theirs."""
    if not options:
        raise ValueError("There must be an option to score.")
    counts = Counter(options)
    weights = dict(zip(counts, _tournament(list(counts), weigh, cap), strict=True))
    return tuple(_normalised([weights[option] / counts[option] for option in options]))


def _tournament(options: Sequence[str], weigh: Weigh, cap: float) -> list[float]:
    """Weights for more than `cap` options.

    Groups are scored in parallel, and then their winners; each option keeps its odds against its own group's winner.
    """
    if len(options) <= cap:
        return weigh(options) if len(options) > 1 else [1.0]
    count = math.ceil(len(options) / cap)
    groups = [options[start::count] for start in range(count)]
    results = _in_parallel(lambda group: _tournament(group, weigh, cap), groups)
    winners = [group[result.index(max(result))] for group, result in zip(groups, results, strict=True)]
    weights = [0.0] * len(options)
    for start, (result, final) in enumerate(zip(results, _tournament(winners, weigh, cap), strict=True)):
        weights[start::count] = [final * weight / max(result) for weight in result]
    return weights


def by_letters(
    prompt: Prompt, options: Sequence[str], first_token: Callable[[Prompt], list[tuple[str, float]]]
) -> list[float]:
    """`first_token` gives the likeliest first tokens of a reply, with their log-probabilities.

    Models favour early letters, so the options are shown in both orders, at once, and the two results averaged.
    """

    def weigh(shown: Sequence[str]) -> list[float]:
        labels = LETTERS[: len(shown)]
        asked = _with_options(
            prompt, (f"{label}. " for label in labels), shown, "Reply with the best option's letter alone."
        )
        return _letter_weights(first_token(asked), labels)

    forward, backward = _in_parallel(weigh, [options, options[::-1]])
    return [(a + b) / 2 for a, b in zip(forward, backward[::-1], strict=True)]


def undecorated(token: str) -> str:
    """Without the spaces and marks that a model puts round a letter."""
    return token.strip(_DECORATION)


def _letter_weights(tokens: list[tuple[str, float]], labels: str) -> list[float]:
    mass = dict.fromkeys(labels, 0.0)
    for token, logprob in tokens:
        if (letter := undecorated(token).upper()) in mass:
            mass[letter] += math.exp(min(logprob, 0))
    if not sum(mass.values()) >= _LEAST_LETTER_MASS:
        raise NoEvidence("its logprobs hold no option's letter", lasting=False)
    return _normalised([max(weight, MIN_WEIGHT) for weight in mass.values()])


def by_statement(name: str, prompt: Prompt, options: Sequence[str], write: Callable[[Prompt], Reply]) -> list[float]:
    """Weights that the model writes as JSON. `write` should enforce `STATED_SCHEMA`, but the reply is checked too."""
    request = (
        "How probable is it that each option is the best? The probabilities sum to 1; leave out options with no "
        'chance. Reply with JSON alone, in the form {"probabilities": [{"option": NUMBER, "probability": P}, ...]}.'
    )
    asked = _with_options(prompt, (f"{i + 1}. " for i in range(len(options))), options, request)
    return retry_until_valid(name, write, asked, lambda reply: _stated_weights(read_json(reply.text), len(options)))


def _stated_weights(data: Any, count: int) -> list[float]:
    rows = data.get("probabilities", data) if isinstance(data, dict) else data
    try:
        pairs = rows.items() if isinstance(rows, dict) else [(row["option"], row["probability"]) for row in rows]
        stated = {int(str(number)): float(probability) for number, probability in pairs}
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InvalidReply('each of the probabilities must be {"option": NUMBER, "probability": P}.') from None
    if len(stated) < len(pairs) or not all(1 <= number <= count for number in stated):
        raise InvalidReply(f"the options are numbered 1 to {count}, and each may appear once.")
    if not all(0 <= p <= 1 for p in stated.values()) or not 0.5 <= sum(stated.values()) <= 1.5:
        raise InvalidReply("the probabilities must lie between 0 and 1, and sum to 1.")
    return [max(stated.get(i + 1, 0), MIN_WEIGHT) for i in range(count)]


def _with_options(prompt: Prompt, labels: Iterable[str], options: Sequence[str], request: str) -> Prompt:
    lines = [label + option.strip("\n").replace("\n", "\n   ") for label, option in zip(labels, options, strict=True)]
    return replace(prompt, text="\n".join([prompt.text.rstrip(), "", "Options:", *lines, "", request]))


def total(usages: Sequence[Usage]) -> Usage:
    return Usage(sum(usage.input_tokens for usage in usages), sum(usage.output_tokens for usage in usages))


def _in_parallel(weigh: Weigh, lists: Sequence[Sequence[str]]) -> list[list[float]]:
    pool = ThreadPoolExecutor(_PARALLEL_REQUESTS)
    try:
        return list(pool.map(weigh, lists))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a slow server.


def _normalised(weights: list[float]) -> list[float]:
    whole = sum(weights)
    return [weight / whole for weight in weights]
