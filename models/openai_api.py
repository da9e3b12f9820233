"""OpenAI's models, and any server that speaks its Chat Completions API."""

import logging
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import openai
from openai.types.chat.chat_completion import Choice

from .endpoint import Endpoint, Rejected, redact
from .images import data_url
from .protocol import Evidence, Prompt, Reply, Scores, Usage, Vocabulary
from .replies import NoValidReply
from .scoring import (
    LETTERS,
    MAX_STATED,
    MIN_WEIGHT,
    STATED_SCHEMA,
    NoEvidence,
    Weigh,
    by_letters,
    by_statement,
    distribution,
    total,
    undecorated,
)

DECISION_MODEL = "gpt-6-luna"
MAX_CHOICES = 255
_STATED_FORMAT = {"type": "json_schema", "json_schema": {"name": "scores", "strict": True, "schema": STATED_SCHEMA}}
_log = logging.getLogger(__name__)


class OpenAIModel:
    tuned = False

    def __init__(self, model: str, base_url: str | None = None) -> None:
        self._model = model
        self._endpoint = Endpoint(openai, model, base_url)
        self.name = self._endpoint.name
        self.identity = f"{self.name} at {self._endpoint.url}"
        self._lacks: dict[Evidence, str] = {}
        """The kinds of evidence that the server has been found not to give, each with the reason."""

    @cached_property
    def _client(self) -> openai.OpenAI:
        return openai.OpenAI(**self._endpoint.client_options())

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        return self._endpoint.show(prompt, partial(self._write, []))

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        """By the best evidence to be had: a decision, then letter logprobs, then what the model states."""
        spent: list[Usage] = []
        letters = partial(by_letters, prompt, first_token=partial(self._first_token, spent))
        ways: list[tuple[Evidence, Weigh, int]] = [("letter logprobs", letters, len(LETTERS))]
        if self._model == DECISION_MODEL:
            ways.insert(0, ("decision", partial(self._decide, spent, prompt), MAX_CHOICES))
        cause = ""
        for evidence, weigh, cap in ways:
            if cause := self._lacks.get(evidence, ""):
                continue
            try:
                return Scores(distribution(options, weigh, cap), evidence, total(spent))
            except NoEvidence as error:
                cause = str(error)
                _log.warning("%s: %s, so weaker evidence scores the options.", self.name, cause)
                if error.lasting:
                    self._lacks[evidence] = cause
        write = partial(self._write, spent, response_format=_STATED_FORMAT)
        try:
            stated = distribution(options, partial(by_statement, self.name, prompt, write=write), MAX_STATED)
        except NoValidReply as error:
            raise self._endpoint.failure(
                f"gives no probabilities: {cause}, and when asked to state them, {error}"
            ) from None
        return Scores(stated, "stated", total(spent))

    def _decide(self, spent: list[Usage], prompt: Prompt, options: Sequence[str]) -> list[float]:
        images = [{"type": "input_image", "image_url": data_url(png)} for png in prompt.images]
        messages: Any = [{"role": "user", "content": [*images, {"type": "input_text", "text": prompt.text}]}]
        if prompt.preamble:
            cached = {"type": "input_text", "text": prompt.preamble, "prompt_cache_breakpoint": {"mode": "explicit"}}
            messages.insert(0, {"role": "developer", "content": [cached]})
        choices = [{"value": option} for option in options]
        question: Any = {"type": "choice", "instructions": "Which best answers the user's message?", "choices": choices}
        request = partial(self._client.decisions.create, model=self._model, input=messages, questions=[question])
        try:
            decision = self._endpoint.send(request)
        except Rejected as error:
            if error.status in (403, 404, 405, 501):
                raise NoEvidence(f"the server offers no Decisions (HTTP {error.status})", lasting=True) from None
            raise
        with self._endpoint.reading():
            spent.append(Usage(int(decision.usage.input_tokens), int(decision.usage.output_tokens)))
            answer = decision.answers[0]
            if answer.type != "choice":
                raise self._endpoint.refused(None)
            given = {choice.value: float(choice.probability) for choice in answer.probabilities}
        weights = [given.get(option, 0.0) for option in options]
        if not 0.5 <= sum(weights) <= 1.5:
            raise self._endpoint.failure("gave a decision with no probabilities for the options.")
        return [max(weight, MIN_WEIGHT) for weight in weights]

    def _first_token(self, spent: list[Usage], prompt: Prompt) -> list[tuple[str, float]]:
        # A few tokens, since a letter may come after a mark such as "**".
        asked = {"max_completion_tokens": 8, "logprobs": True, "top_logprobs": len(LETTERS)}
        try:
            choice, usage = self._chat(prompt, asked, reasoning_effort="none")
        except Rejected as error:
            # A model that cannot help reasoning may object to the few tokens before it objects to logprobs.
            if any(map(error.concerns, ("logprobs", "max_tokens", "max_completion_tokens"))):
                raise NoEvidence(f"it rejects a request for logprobs ({error.detail})", lasting=True) from None
            raise
        spent.append(usage)
        with self._endpoint.reading():
            if not (choice.logprobs and choice.logprobs.content and choice.logprobs.content[0].top_logprobs):
                raise NoEvidence("the server sent no logprobs", lasting=True)
            first = next((step.top_logprobs for step in choice.logprobs.content if undecorated(step.token)), [])
            return [(str(top.token), float(top.logprob)) for top in first if top.logprob is not None]

    def _write(self, spent: list[Usage], prompt: Prompt, **optional: Any) -> Reply:
        choice, usage = self._chat(prompt, {"max_completion_tokens": self._endpoint.max_output_tokens}, **optional)
        spent.append(usage)
        if choice.finish_reason == "length":
            raise self._endpoint.cut_off()
        with self._endpoint.reading():
            return Reply(redact("".join(choice.message.content or "")), usage)

    def _chat(self, prompt: Prompt, parameters: dict[str, Any], **optional: Any) -> tuple[Choice, Usage]:
        """The preamble is the first message, whole: these servers cache a repeated beginning unasked."""
        images = [{"type": "image_url", "image_url": {"url": data_url(png)}} for png in prompt.images]
        content = [*images, {"type": "text", "text": prompt.text}] if images else prompt.text
        system = [{"role": "system", "content": prompt.preamble}] if prompt.preamble else []
        messages: Any = [*system, {"role": "user", "content": content}]
        request = partial(self._client.chat.completions.create, model=self._model, messages=messages, **parameters)
        if not self._endpoint.at_home:  # OpenAI's reasoning models reject these, and finding out costs a round trip.
            optional |= {"temperature": 0, "max_tokens": parameters["max_completion_tokens"]}  # Ollama reads only this
        completion = self._endpoint.send(request, store=False, **optional)
        with self._endpoint.reading():
            choice, usage = completion.choices[0], completion.usage
            if choice.message.refusal or choice.finish_reason == "content_filter":
                raise self._endpoint.refused(choice.message.refusal or "a content filter stopped it.")
            return choice, Usage(int(usage.prompt_tokens or 0), int(usage.completion_tokens or 0)) if usage else Usage()
