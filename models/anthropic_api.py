"""Anthropic's models, and any server that speaks its Messages API."""

import base64
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import anthropic

from .endpoint import Endpoint, redact
from .protocol import Prompt, Reply, Scores, Usage, Vocabulary
from .scoring import MAX_STATED, STATED_SCHEMA, by_statement, distribution, total


class AnthropicModel:
    tuned = False

    def __init__(self, model: str, base_url: str | None = None) -> None:
        self._model = model
        self._endpoint = Endpoint(anthropic, model, base_url)
        self.name = self._endpoint.name
        self.identity = f"{self.name} at {self._endpoint.url}"

    @cached_property
    def _client(self) -> anthropic.Anthropic:
        options = self._endpoint.client_options()
        options["base_url"] = self._endpoint.url.removesuffix("/v1")  # The SDK adds it; OpenAI's does not.
        return anthropic.Anthropic(**options, open_telemetry=False)

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        return self._endpoint.show(prompt, partial(self._write, []))

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        """The API has no logprobs, so the model states its probabilities."""
        spent: list[Usage] = []
        write = partial(self._write, spent, output_config={"format": {"type": "json_schema", "schema": STATED_SCHEMA}})
        stated = distribution(options, partial(by_statement, self.name, prompt, write=write), MAX_STATED)
        return Scores(stated, "stated", total(spent))

    def _write(self, spent: list[Usage], prompt: Prompt, **optional: Any) -> Reply:
        images = [
            {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": base64.b64encode(png).decode()},
            }
            for png in prompt.images
        ]
        parameters: dict[str, Any] = {
            "model": self._model,
            "max_tokens": self._endpoint.max_output_tokens,
            "messages": [{"role": "user", "content": [*images, {"type": "text", "text": prompt.text}]}],
        }
        if prompt.preamble:
            parameters["system"] = [{"type": "text", "text": prompt.preamble, "cache_control": {"type": "ephemeral"}}]
        message = self._endpoint.send(partial(self._client.messages.create, **parameters), **optional)
        with self._endpoint.reading():
            if message.stop_reason == "refusal":
                details = message.stop_details
                raise self._endpoint.refused(details and (details.explanation or details.category))
            if message.stop_reason in ("max_tokens", "model_context_window_exceeded"):
                raise self._endpoint.cut_off()
            used = message.usage
            read = used.input_tokens + (used.cache_read_input_tokens or 0) + (used.cache_creation_input_tokens or 0)
            usage = Usage(read, int(used.output_tokens))
            text = "".join(block.text for block in message.content if block.type == "text")
        spent.append(usage)
        # What is left of a reply that broke its schema is not to be trusted: an empty one is asked for again.
        return Reply("" if message.stop_reason == "schema_enforcement_failed" else redact(text), usage)
