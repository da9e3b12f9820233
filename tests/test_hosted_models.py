import json
import math
import socket
from types import SimpleNamespace

import pytest
from PIL import Image
from standin import HANG, Ending, Http, StandIn

from sayso.errors import BadInput, Unreachable
from sayso.models import endpoint
from sayso.models.anthropic_api import AnthropicModel
from sayso.models.images import data_url, png
from sayso.models.load import load_model
from sayso.models.openai_api import OpenAIModel
from sayso.models.protocol import Prompt, Usage
from sayso.models.recorded import Recorded

PROMPT = Prompt("test", "What is the capital of France?", "Be brief.")
CITIES = ["Berlin", "Paris", "Rome"]
KEY = "made-up-key-for-this-test"
WAYS = {
    "decision": (OpenAIModel, "gpt-6-luna"),
    "letter logprobs": (OpenAIModel, "gpt-6-sol"),
    "stated": (AnthropicModel, "claude-haiku-5-5"),
}
both = pytest.mark.parametrize("backend", [OpenAIModel, AnthropicModel])


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, noted and not taken. No setting comes from the real environment."""
    for provider in ("OPENAI", "ANTHROPIC", "SAYSO"):
        monkeypatch.delenv(f"{provider}_API_KEY", raising=False)
        monkeypatch.delenv(f"{provider}_BASE_URL", raising=False)
    waits = []
    monkeypatch.setattr(endpoint, "time", SimpleNamespace(sleep=waits.append, time=lambda: 0))
    return waits


@pytest.fixture
def server():
    with StandIn() as server:
        yield server


@pytest.mark.parametrize("evidence", WAYS)
@pytest.mark.parametrize("count", [2, 20, 21, 256, 450])
def test_the_models_odds_come_back_whatever_the_cap(server, evidence, count):
    backend, name = WAYS[evidence]
    weights = [1 + i * 7 % 11 for i in range(count)]
    server.weight = lambda request, option: weights[int(option)]
    scores = backend(name, server.url).score(PROMPT, [str(i) for i in range(count)])
    assert scores.evidence == evidence
    assert scores.probabilities == pytest.approx([weight / sum(weights) for weight in weights])
    assert scores.usage == Usage(100 * len(server.requests), 5 * len(server.requests))


@pytest.mark.parametrize("evidence", WAYS)
def test_the_preamble_goes_first_and_images_go_too(server, evidence):
    backend, name = WAYS[evidence]
    picture = png(Image.new("RGB", (8, 8), "red"))
    backend(name, server.url).score(Prompt("test", "Which?", "Be brief.", (picture,)), CITIES)
    body = server.requests[0].body
    first = json.dumps((body.get("system") or body.get("input") or body["messages"])[0])
    assert "Be brief." in first and "Which?" not in first
    assert ("cache" in first) or body["store"] is False
    assert data_url(picture).partition(",")[2] in json.dumps(body)


def test_a_liking_for_the_first_letter_cancels_out(server):
    server.weight = lambda request, option: 3 if request.options["A"] == option else 1
    assert OpenAIModel("m", server.url).score(PROMPT, ["x", "y"]).probabilities == pytest.approx([0.5, 0.5])


def lettered(*steps):
    tops = [[{"token": token, "logprob": math.log(p)} for token, p in step.items()] for step in steps]
    logprobs = {"content": [top[0] | {"top_logprobs": top} for top in tops]}
    return Http(200, {"choices": [{"message": {"content": ""}, "finish_reason": "length", "logprobs": logprobs}]})


def test_variants_of_a_letter_merge_and_an_absent_one_is_small(server):
    def reply(request):
        berlin = next(label for label, option in request.options.items() if option == "Berlin")
        return lettered({"**": 0.9}, {"B": 0.3, " B": 0.2, "b.": 0.1, berlin: 0.2, "The": 0.2})

    server.intercept = reply
    berlin, paris, rome = OpenAIModel("m", server.url).score(PROMPT, CITIES).probabilities
    assert (berlin, paris) == pytest.approx((0.25, 0.75), abs=1e-4)
    assert 0 < rome < 1e-4


def test_logprobs_without_a_letter_are_not_a_uniform_guess(server):
    server.script = [lettered({"The": 0.9, "I": 0.1})] * 2
    model = OpenAIModel("m", server.url)
    assert [model.score(PROMPT, CITIES).evidence for _ in range(2)] == ["stated", "letter logprobs"]


@pytest.mark.parametrize("rejects", [True, False])
def test_without_logprobs_the_evidence_is_stated_and_says_so_once(server, caplog, rejects):
    server.logprobs = False
    if rejects:
        server.intercept = lambda request: Http(400, "Unsupported: 'logprobs'") if "logprobs" in request.body else None
    model = OpenAIModel("m", server.url)
    assert model.score(PROMPT, CITIES).probabilities == pytest.approx([0.1, 0.8, 0.1])
    assert model.score(PROMPT, CITIES).evidence == "stated"
    assert sum("logprobs" in request.body for request in server.requests) <= 2
    assert ["logprobs" in message for message in caplog.messages] == [True]


def test_missing_logprobs_are_named_when_nothing_else_works(server):
    server.logprobs, server.intercept = False, lambda request: "B"
    with pytest.raises(Unreachable, match="sent no logprobs"):
        OpenAIModel("m", server.url).score(PROMPT, CITIES)


def test_a_model_that_must_reason_states_its_probabilities(server):
    def reasoning(request):
        if "reasoning_effort" in request.body:
            return Http(400, "'reasoning_effort' does not support 'none'")
        return Http(400, "max_tokens was reached") if request.body["max_completion_tokens"] < 100 else None

    server.intercept = reasoning
    assert OpenAIModel("m", server.url).score(PROMPT, CITIES).evidence == "stated"


def test_a_server_without_decisions_gives_letters(server):
    server.script = [Http(404)]
    assert OpenAIModel("gpt-6-luna", server.url).score(PROMPT, CITIES).evidence == "letter logprobs"


def test_a_rejected_nicety_is_dropped_for_good(server):
    server.intercept = lambda request: Http(400, "No 'temperature' here") if "temperature" in request.body else None
    model = OpenAIModel("m", server.url)
    assert [model.write(PROMPT).text for _ in range(2)] == ["Paris", "Paris"]
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "bad",
    [
        "Paris, surely.",
        '{"probabilities": []}',
        '{"probabilities": [{"option": 4, "probability": 1}]}',
        '{"probabilities": [{"option": 1, "probability": NaN}]}',
        '{"probabilities": [{"option": 1, "probability": 0.5}, {"option": 1, "probability": 0.5}]}',
        '{"probabilities": 3}',
        Ending("schema_enforcement_failed", '{"1": 1}'),
    ],
)
def test_a_bad_statement_goes_back_with_the_error(server, bad):
    server.script = [bad, 'Here:\n```json\n{"2": 0.9, "3": 0.1}\n```']
    scores = AnthropicModel("m", server.url).score(PROMPT, CITIES)
    assert scores.probabilities == pytest.approx([0, 0.9, 0.1], abs=1e-4)
    assert "That cannot be used" in server.requests[1].text


@both
@pytest.mark.parametrize(
    ("response", "cause", "tries"),
    [
        (Http(401), "valid key; set SAYSO_API_KEY", 1),
        (Http(404, "no such model"), "check the model's name.*no such model", 1),
        (Http(429, headers={"retry-after": 2}), "rate limit.*429", 3),
        (Http(429, headers={"retry-after": 86400}), "wait of 86400 s", 1),
        (Http(429, headers={"retry-after": "Thu, 01 Jan 1970 01:00:00 GMT"}), "wait of 3600 s", 1),
        (Http(500), "server error.*500", 3),
        (Http(307, headers={"location": "/elsewhere"}), "redirected", 1),
        (Ending("max_tokens", "pick(the"), "cut off", 1),
        (Ending("refusal", "Not that."), "refused to answer: Not that.", 1),
        (Http(200, {}), "not of this API", 1),
        (Http(200, b'{"choices": ['), "not of this API", 1),
        (Http(200, b"<html>", {"content-type": "text/html"}), "not of this API", 1),
    ],
)
def test_a_fault_is_named_after_bounded_tries(server, backend, response, cause, tries):
    server.intercept = lambda request: response
    with pytest.raises(Unreachable, match=cause):
        backend("m", server.url).write(PROMPT)
    assert len(server.requests) == tries


@pytest.mark.parametrize("evidence", WAYS)
def test_a_refusal_to_score_is_named(server, evidence):
    backend, name = WAYS[evidence]
    server.intercept = lambda request: Ending("refusal", "Not that.")
    with pytest.raises(Unreachable, match="refused"):
        backend(name, server.url).score(PROMPT, CITIES)


@both
def test_a_passing_fault_is_waited_out(server, backend, waits):
    server.script = [Http(429, headers={"retry-after": 7}), Http(500)]
    assert backend("m", server.url).write(PROMPT).text == "Paris"
    assert waits[0] == 7 and len(waits) == 2


@both
def test_a_time_out_is_named(server, backend, monkeypatch):
    monkeypatch.setenv("SAYSO_TIMEOUT", "0.1")
    server.intercept = lambda request: HANG
    with pytest.raises(Unreachable, match="timed out.*2 tries"):
        backend("m", server.url).write(PROMPT)


@both
def test_a_closed_port_is_named(backend):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match="could not be reached at http://127.0.0.1"):
            backend("m", f"http://127.0.0.1:{ours.getsockname()[1]}/v1").write(PROMPT)


@pytest.mark.parametrize("sdk", ["openai", "anthropic"])
def test_a_missing_key_is_named_before_any_request(server, sdk, monkeypatch):
    monkeypatch.setitem(endpoint.HOMES, sdk, server.url)
    with pytest.raises(Unreachable, match=f"set {sdk.upper()}_API_KEY"):
        endpoint.Endpoint(__import__(sdk), "m", None).client_options()


@both
def test_a_providers_key_goes_only_where_it_was_meant_to(server, backend, monkeypatch):
    provider = backend.__name__.removesuffix("Model").upper()
    monkeypatch.setenv(f"{provider}_API_KEY", KEY)
    backend("m", server.url).write(PROMPT)
    monkeypatch.setenv("SAYSO_API_KEY", "the-servers-own")
    backend("m", server.url).write(PROMPT)
    monkeypatch.setenv(f"{provider}_BASE_URL", server.url)
    backend("m").write(PROMPT)
    assert [request.key for request in server.requests] == ["none", "the-servers-own", KEY]


@both
def test_a_providers_headers_go_only_to_the_provider(server, backend, monkeypatch):
    provider = backend.__name__.removesuffix("Model").upper()
    names = ("X-Gateway", "Authorization", "X-Api-Key", "User-Agent")
    monkeypatch.setenv(f"{provider}_CUSTOM_HEADERS", "\n".join(f"{name}: private" for name in names))
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "private")
    backend("m", server.url).write(PROMPT)
    monkeypatch.setenv(f"{provider}_BASE_URL", server.url)
    backend("m").write(PROMPT)
    other, providers = server.requests
    assert "private" not in str(other.headers) and other.key == "none"
    assert providers.headers["X-Gateway"] == "private"


def test_the_cap_is_sent_under_its_older_name_too_except_to_openai(server, monkeypatch):
    monkeypatch.setenv("SAYSO_MAX_OUTPUT_TOKENS", "77")
    OpenAIModel("m", server.url).write(PROMPT)
    OpenAIModel("m", server.url).score(PROMPT, CITIES)
    monkeypatch.setitem(endpoint.HOMES, "openai", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    OpenAIModel("m", server.url).write(PROMPT)
    assert [request.body.get("max_tokens") for request in server.requests] == [77, 8, 8, None]


@both
def test_a_key_that_the_server_repeats_reaches_no_record(server, backend, monkeypatch, tmp_path):
    monkeypatch.setenv("SAYSO_API_KEY", KEY + "\n")
    server.script = [
        Http(400, f"bad {KEY}"),
        Http(401, f"bad {KEY[:12]}***"),
        Ending("refusal", KEY),
        f"yours is {KEY}",
    ]
    model = Recorded(backend("m", server.url), log := [], cache=tmp_path)
    for _ in range(3):
        with pytest.raises(Unreachable):
            model.write(PROMPT)
    model.write(PROMPT)
    assert len(log) == 4
    assert KEY[:12] not in json.dumps(log) + next(tmp_path.iterdir()).read_text()


@pytest.mark.parametrize("spec", ["", "gpt-6-sol", "openai:", "other:model", "embedded:"])
def test_a_bad_name_lists_the_forms(spec):
    with pytest.raises(BadInput, match="hf:NAME_OR_FOLDER"):
        load_model(spec)


@pytest.mark.parametrize("form", ["{}", "ftp://{}", "http://me:secret@{}", "http://{}?key=secret", "http://{}x"])
def test_a_bad_address_is_refused_and_not_repeated(server, form):
    with pytest.raises(BadInput, match="--base-url") as raised:
        load_model("openai:m", form.format(f"127.0.0.1:{server.server_port}"))
    assert "secret" not in str(raised.value)
