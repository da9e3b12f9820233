"""The two calls that every model answers: score these options, and write this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

Evidence = Literal["likelihood", "decision", "letter logprobs", "stated"]
"""What scores come from: the options' own token likelihoods, a provider's choice endpoint, the log-probabilities of
their letters in a list, or numbers that the model writes."""


@dataclass(frozen=True)
class Prompt:
    name: str
    """The template that it came from."""
    text: str
    preamble: str = ""
    """The part that stays the same from call to call, sent first so that it can be cached."""
    images: tuple[bytes, ...] = ()
    """PNG files."""
    needs_images: bool = True
    """If not, the text stands by itself, and a model that takes no images is asked without them."""


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Scores:
    probabilities: tuple[float, ...]
    """One for each option, in order; they sum to 1."""
    evidence: Evidence
    usage: Usage = Usage()


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage = Usage()
    readings: tuple[tuple[str, float], ...] | None = None
    """From a calibrated model, each plausible reply with its probability, best first. Empty if none is plausible."""


@dataclass(frozen=True)
class Vocabulary:
    """What a program may be made of. A model that can constrain its decoding keeps to it; others ignore it."""

    calls: tuple[tuple[str, tuple[str, ...]], ...]
    """Each tool's name, with the names of its parameters."""
    words: tuple[str, ...]
    """What may stand in a string, beside the words of the prompt."""
    least_chance: float | None = None
    """Asks a calibrated model for the readings down to this probability, in place of its own threshold."""


class Model(Protocol):
    """Both calls raise `Unreachable`, with the cause, when they cannot answer.

    A stand-in that replies with given programs, and does not read the instruction, sets `reads = False`. Its programs
    are not checked against the instruction.
    """

    @property
    def name(self) -> str: ...

    @property
    def tuned(self) -> bool:
        """Whether it was trained on the short prompts, and so needs no reference or examples."""
        ...

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores: ...

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply: ...
