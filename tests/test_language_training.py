from itertools import islice
from random import Random

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from sayso.errors import BadInput
from sayso.learning.shipped import language
from sayso.learning.shipped.adapter.examples import saycan_examples, weigh_examples
from sayso.learning.shipped.adapter.scores import conformal_threshold, grade
from sayso.learning.shipped.adapter.steps import next_steps
from sayso.models.embedded.kv_cache import CachedLlama
from sayso.models.embedded.language import ADAPTER, WEIGHTS, EmbeddedModel
from sayso.models.embedded.llama import END, Llama, load_tokenizer
from sayso.prompts.templates import render


def test_packed_examples_do_not_see_one_another():
    model, tokenizer = Llama.load(torch.device("cpu"), torch.float32), load_tokenizer()
    examples = [(f"Count: {n}, {n + 1},", f" {n + 2}") for n in range(9)]
    packed, _ = grade(model, examples, rows=1)
    prompt, reply = (tokenizer.encode(text).ids for text in examples[-1])
    assert np.log(packed[-1]) == pytest.approx(
        CachedLlama(model).log_likelihoods(prompt, [[*reply, END]]).item(), abs=1e-2
    )


def test_the_conformal_threshold_covers_as_promised():
    rng = np.random.default_rng(0)
    covered = [rng.beta(5, 1) >= conformal_threshold(rng.beta(5, 1, 19), 0.9) for _ in range(4000)]
    assert np.mean(covered) == pytest.approx(0.9, abs=0.015)
    assert conformal_threshold(np.ones(5), 0.99) == 0


def test_a_step_is_done_only_when_nothing_is_open():
    examples = list(islice(weigh_examples(0, "train"), 150))
    assert all(("Open: nothing" in prompt) == (step == "done()") for prompt, step in examples)
    assert {"pick", "place", "done"} <= {step.partition("(")[0] for _, step in examples}
    assert any("failed" in prompt for prompt, _ in examples)


def test_made_up_episodes_clear_the_way_before_they_pick():
    program, verbs = 'put("red apple", inside("gray drawer"))', set()
    for seed in range(200):
        steps = [step for *_, step in next_steps(program, Random(seed))]
        assert steps[-3:] == ['pick("red apple")', 'place("red apple", inside("gray drawer"))', "done()"]
        verbs |= {step.partition("(")[0] for step in steps[:-3]}
    assert {"open", "lift", "pull", "push", "pick", "place"} <= verbs


@pytest.mark.parametrize("program", ["if True: {}", "for _ in range(2):\n    {}", "swept = {}"])
def test_a_users_example_may_have_its_job_within_any_statement(program):
    steps = next_steps(program.format('do("sweep", "brown crumbs", at("middle"), "red brush")'), Random(0))
    assert 'sweep("brown crumbs", at("middle"), "red brush")' in [step for *_, step in steps]


def test_saycan_moves_only_the_things_listed():
    moves = [example for example in islice(saycan_examples(0, "train"), 60) if example[1] != "done()"]
    assert moves
    assert all(step.split('"')[1] in prompt.splitlines()[0] for prompt, step in moves)


def test_training_continues_from_the_shipped_adapter_and_resumes(tmp_path, monkeypatch):
    def interrupt(line):
        if "step 2" in line:
            raise KeyboardInterrupt

    monkeypatch.setattr(language, "_passed", lambda *_: True)
    recipe, lines = language.Recipe(rows=1, rate=1e-4, held=2), []
    with pytest.raises(KeyboardInterrupt):
        language.train_language(tmp_path, steps=2, recipe=recipe, report=interrupt)
    card = language.train_language(tmp_path, steps=2, recipe=recipe, report=lines.append)

    assert len(lines) == 1
    assert card["training"]["steps"] == 2
    change = (load_file(tmp_path / ADAPTER)["qkv.b"] - load_file(WEIGHTS / ADAPTER)["qkv.b"]).abs().max()
    assert 0 < change < 1e-3
    assert EmbeddedModel(tmp_path).write(render("tuned/interpret", instruction="pick up the cup")).text == 'pick("cup")'


def test_training_needs_a_budget(tmp_path):
    with pytest.raises(BadInput, match="steps or of seconds"):
        language.train_language(tmp_path)
