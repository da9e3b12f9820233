"""A loopback server that speaks both providers' APIs. Requests and responses are checked with the SDKs' own types."""

import json
import math
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic.types import Message
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from openai.types import Decision, DecisionCreateParams
from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter

TYPES = {
    "/v1/chat/completions": (CompletionCreateParamsNonStreaming, ChatCompletion),
    "/v1/decisions": (DecisionCreateParams, Decision),
    "/v1/messages": (MessageCreateParamsNonStreaming, Message),
}
adapter = cache(TypeAdapter)


@dataclass
class Http:
    """Sent as it stands."""

    status: int
    body: object = "it went wrong"
    headers: dict = field(default_factory=dict)


@dataclass
class Ending:
    """A reply that stops for `reason`: refusal, max_tokens or another of Anthropic's stop reasons."""

    reason: str
    text: str = ""


HANG = object()


@dataclass
class Request:
    path: str
    body: dict
    key: str
    headers: object

    @property
    def text(self):
        content = (self.body.get("messages") or self.body["input"])[-1]["content"]
        return content if isinstance(content, str) else content[-1]["text"]

    @property
    def options(self):
        """By label; empty unless this is a request to score."""
        if "questions" in self.body:
            return {choice["value"]: choice["value"] for choice in self.body["questions"][0]["choices"]}
        _, found, listed = self.text.rpartition("\nOptions:\n")
        return dict(re.findall(r"^(\w+)\. (.*)$", listed, re.MULTILINE)) if found else {}


class StandIn(ThreadingHTTPServer):
    """Gives what `script` holds, or else what `intercept` returns, or else the reply of `write` or `weight`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.requests, self.faults = [], [], []
        self.write = lambda request: "Paris"
        self.weight = lambda request, option: 8 if option == "Paris" else 1
        self.intercept = lambda request: None
        self.logprobs = True
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert not self.faults

    def answer(self, request):
        asked, answered = TYPES[request.path]
        assert consumed(adapter(asked).validate_python(request.body)) == request.body, "unknown parameter"
        self.requests.append(request)
        planned = self.script.pop(0) if self.script else self.intercept(request)
        if planned is HANG or isinstance(planned, Http):
            return planned
        weights = {label: self.weight(request, option) for label, option in request.options.items()}
        odds = {label: weight / sum(weights.values()) for label, weight in weights.items()}
        if planned is None:
            planned = self.opinion(request, odds) if odds else self.write(request)
        ending = planned if isinstance(planned, Ending) else Ending("end_turn", planned)
        body = {Decision: decision, ChatCompletion: self.completion, Message: message}[answered](request, ending, odds)
        return Http(200, answered.model_validate(body | {"model": request.body["model"]}).to_dict(mode="json"))

    def opinion(self, request, odds):
        if "1" not in odds or "questions" in request.body:
            return max(odds, key=odds.get)
        return json.dumps({"probabilities": [{"option": int(n), "probability": p} for n, p in odds.items()]})

    def completion(self, request, ending, odds):
        said = {"refusal": ending.text} if ending.reason == "refusal" else {"content": ending.text}
        finish = "length" if ending.reason == "max_tokens" else "stop"
        choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", **said}}
        if request.body.get("logprobs") and self.logprobs:
            assert len(odds) <= request.body["top_logprobs"] <= 20
            top = [{"token": label, "logprob": math.log(p)} for label, p in odds.items()]
            choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
        usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
        return {"id": "1", "created": 0, "object": "chat.completion", "choices": [choice], "usage": usage}


def decision(request, ending, odds):
    assert 2 <= len(odds) == len(request.body["questions"][0]["choices"]) <= 255
    probabilities = [{"value": value, "probability": p} for value, p in sorted(odds.items())]
    answer = {"type": "choice", "choice": ending.text, "confidence": max(odds.values()), "probabilities": probabilities}
    usage = {"input_tokens": 100, "output_tokens": 5, "total_tokens": 105}
    usage["input_tokens_details"] = {"cache_write_tokens": 0, "cached_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    return {"answers": [{"type": "refusal"} if ending.reason == "refusal" else answer], "usage": usage}


def message(request, ending, odds):
    content = [{"type": "thinking", "thinking": "Hm.", "signature": ""}, {"type": "text", "text": ending.text}]
    usage = {"input_tokens": 30, "cache_read_input_tokens": 70, "output_tokens": 5}
    details = {"type": "refusal", "explanation": ending.text} if ending.reason == "refusal" else None
    stop = {"stop_reason": ending.reason, "stop_details": details}
    return {"id": "1", "type": "message", "role": "assistant", "content": content, "usage": usage, **stop}


def consumed(value):
    """pydantic checks an Iterable only as it is read."""
    if isinstance(value, dict):
        return {key: consumed(item) for key, item in value.items()}
    return [consumed(item) for item in value] if isinstance(value, list | Iterator) else value


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        key = self.headers.get("x-api-key") or self.headers["authorization"].removeprefix("Bearer ")
        try:
            response = self.server.answer(Request(self.path, body, key, self.headers))
        except Exception as error:
            self.server.faults.append(error)
            response = Http(418)
        if response is HANG:
            self.server.closing.wait()
            return
        payload = {"error": {"type": "error", "message": response.body}} if response.status >= 400 else response.body
        data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.send_response(response.status)
        for name, value in (
            {"content-type": "application/json", "content-length": len(data)} | response.headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
