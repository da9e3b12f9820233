"""What every back end must do."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from standin import StandIn

from sayso.errors import BadInput, Unreachable
from sayso.models.embedded.language import ADAPTER, WEIGHTS
from sayso.models.images import png
from sayso.models.load import load_model
from sayso.models.protocol import Prompt
from sayso.models.recorded import Recorded

TEXT_MODEL, IMAGE_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct", "hf:HuggingFaceTB/SmolVLM-256M-Instruct"
EVIDENCE = {
    "openai:gpt-6-luna": "decision",
    "openai:gpt-6-sol": "letter logprobs",
    "anthropic:claude-haiku-5-5": "stated",
    "openai:smollm2": "letter logprobs",
    TEXT_MODEL: "likelihood",
    IMAGE_MODEL: "likelihood",
    "embedded": "likelihood",
}
PROMPT = Prompt("test", "What is the capital of France?", "Be brief.")
CITIES = ["Berlin", "Paris", "Rome"]


@pytest.fixture(scope="module", params=EVIDENCE)
def model(request):
    if request.param == "openai:smollm2":
        url = os.environ.get("SAYSO_LLAMA_URL") or pytest.skip("no llama-server: run under .ci/llama-server")
        yield load_model(request.param, url)
    else:
        if request.param == "embedded" and not (WEIGHTS / ADAPTER).is_file():
            pytest.skip("the embedded model has no weights: `sayso train` makes them")
        with StandIn() as server:
            yield load_model(request.param, server.url)


def test_scores_are_a_distribution_with_their_evidence(model):
    scores = model.score(PROMPT, CITIES)
    assert sum(scores.probabilities) == pytest.approx(1) and len(scores.probabilities) == 3
    assert scores.evidence == EVIDENCE[model.name]
    assert scores.usage.input_tokens > 0
    assert model.tuned or max(scores.probabilities) == scores.probabilities[1]


def test_a_lone_option_is_certain(model):
    assert model.score(PROMPT, ["Rome"]).probabilities == pytest.approx([1])


def test_repeated_options_score_alike(model):
    first, _, again = model.score(PROMPT, ["Paris", "Rome", "Paris"]).probabilities
    assert first == pytest.approx(again)


def test_more_options_than_there_are_letters(model):
    probabilities = model.score(PROMPT, [*map(str, range(26)), "Paris"]).probabilities
    assert len(probabilities) == 27 and sum(probabilities) == pytest.approx(1)
    assert len(set(probabilities)) > 1


def test_calls_may_come_at_once_and_are_recorded_as_json(model):
    recorded = Recorded(model, log := [])
    with ThreadPoolExecutor() as pool:
        scores, reply = pool.submit(recorded.score, PROMPT, CITIES), pool.submit(recorded.write, PROMPT)
    assert scores.result().probabilities == pytest.approx(model.score(PROMPT, CITIES).probabilities, abs=0.02)
    assert model.tuned or "Paris" in reply.result().text
    assert reply.result().usage.input_tokens > 0
    assert sorted(entry["kind"] for entry in json.loads(json.dumps(log))) == ["score", "write"]


def test_an_image_is_taken_or_refused_by_name(model, monkeypatch):
    prompt = Prompt("test", "What color is this?", images=(png(Image.new("RGB", (64, 64), "blue")),))
    if model.name in (TEXT_MODEL, "openai:smollm2", "embedded"):
        with pytest.raises((BadInput, Unreachable), match="image"):
            model.score(prompt, ["Red.", "Blue."])
    elif model.name == IMAGE_MODEL:
        monkeypatch.setattr(model._processor.image_processor, "do_image_splitting", False)  # One tile, not 17.
        assert model.score(prompt, ["Red.", "Blue.", "Green."]).probabilities[1] > 0.6
    else:
        assert sum(model.score(prompt, ["Red.", "Blue."]).probabilities) == pytest.approx(1)


@pytest.mark.parametrize("spec", [TEXT_MODEL, IMAGE_MODEL])
def test_one_pass_over_a_trie_agrees_with_a_pass_for_each_option(spec, monkeypatch):
    model, options = load_model(spec), ["Paris", "Paris, France", "Paris, Texas", "Rome"]
    assert model._takes_trie
    packed = model.score(PROMPT, options).probabilities
    monkeypatch.setattr(model, "_takes_trie", False)
    assert packed == pytest.approx(model.score(PROMPT, options).probabilities, rel=0.01)


def test_a_local_models_limits_are_named(monkeypatch):
    model = load_model(TEXT_MODEL)
    with pytest.raises(Unreachable, match="8192 tokens at most"):
        model.write(Prompt("test", "word " * 9000))
    monkeypatch.setattr("sayso.models.huggingface.MAX_NEW_TOKENS", 3)
    with pytest.raises(Unreachable, match="cut off"):
        model.write(PROMPT)


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(BadInput, match="no config.json"):
        load_model(f"hf:{tmp_path}")
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(Unreachable, match="could not be loaded"):
        load_model(f"hf:{tmp_path}")


def test_a_model_with_a_sliding_window_loads_from_a_folder_and_scores_without_the_trie(tmp_path):
    from transformers import MistralConfig, MistralForCausalLM

    tokenizer = load_model(TEXT_MODEL)._tokenizer
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2, "num_key_value_heads": 2}
    config = MistralConfig(vocab_size=len(tokenizer), num_hidden_layers=1, sliding_window=4, **sizes)
    MistralForCausalLM(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = load_model(f"hf:{tmp_path}")
    assert not model._takes_trie
    assert sum(model.score(PROMPT, CITIES).probabilities) == pytest.approx(1)
