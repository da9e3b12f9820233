import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sayso.errors import BadInput, Unreachable
from sayso.models.protocol import Prompt, Reply, Scores, Usage
from sayso.models.recorded import Budget, OverBudget, Recorded

PROMPT = Prompt("test", "Which?", "Same.", (b"picture",))


class Counting:
    name, tuned = "counting", False

    def __init__(self, identity="here"):
        self.identity, self.calls = identity, 0

    def score(self, prompt, options):
        self.calls += 1
        return Scores((0.25, 0.75), "stated", Usage(10, 2))

    def write(self, prompt, vocabulary=None):
        self.calls += 1
        if not prompt.text:
            raise Unreachable("down")
        return Reply(prompt.text * 1000, Usage(10, 2), (("a", 0.5),))


def test_every_call_is_recorded_even_one_that_fails():
    model = Recorded(Counting(), log := [])
    model.score(PROMPT, ["a", "b"])
    with pytest.raises(Unreachable):
        model.write(replace(PROMPT, text=""))
    scored, failed = json.loads(json.dumps(log))
    assert scored.pop("seconds") >= 0
    assert scored == {
        **{"model": "counting", "kind": "score", "name": "test", "preamble": "Same.", "prompt": "Which?"},
        **{"images": ["data:image/png;base64,cGljdHVyZQ=="], "options": ["a", "b"], "probabilities": [0.25, 0.75]},
        **{"evidence": "stated", "input_tokens": 10, "output_tokens": 2, "cached": False},
    }
    assert failed["error"] == "down"


def test_a_repeat_is_free_and_the_same(tmp_path):
    inner, log = Counting(), []
    models = [Recorded(inner, log, cache=tmp_path) for _ in range(2)]
    first, second = [(model.write(PROMPT), model.score(PROMPT, ["a", "b"])) for model in models]
    assert first == second and inner.calls == 2
    assert [entry["cached"] for entry in log] == [False, False, True, True]


def test_any_difference_misses_the_cache(tmp_path):
    log = []
    for prompt in [PROMPT, replace(PROMPT, text="x"), replace(PROMPT, preamble="x"), replace(PROMPT, images=(b"x",))]:
        for options in (["a", "b"], ["b", "a"]):
            for identity in ("here", "there"):
                Recorded(Counting(identity), log, cache=tmp_path).score(prompt, options)
    assert [entry["cached"] for entry in log] == [False] * 16


def test_a_damaged_entry_is_asked_for_again(tmp_path):
    model = Recorded(inner := Counting(), [], cache=tmp_path)
    reply = model.write(PROMPT)
    next(tmp_path.iterdir()).write_text('{"text": ')
    assert model.write(PROMPT) == model.write(PROMPT) == reply and inner.calls == 2


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="reply cache"):
        Recorded(Counting(), [], cache=tmp_path / "file").write(PROMPT)


def test_processes_share_a_cache(tmp_path):
    workers = [subprocess.Popen([sys.executable, __file__, tmp_path]) for _ in range(3)]
    assert [worker.wait() for worker in workers] == [0, 0, 0]
    assert [path.suffix for path in tmp_path.iterdir()] == [".json"] * 100


def test_threads_cannot_pass_the_call_budget():
    model = Recorded(inner := Counting(), log := [], Budget(max_calls=5))
    with ThreadPoolExecutor(8) as pool:
        calls = [pool.submit(model.write, PROMPT) for _ in range(40)]
    assert sum(isinstance(call.exception(), OverBudget) for call in calls) == 35
    assert inner.calls == len(log) == 5


def test_models_share_a_token_budget_until_it_is_reset():
    budget = Budget(max_tokens=20)
    first, second = Recorded(Counting(), [], budget), Recorded(Counting(), [], budget)
    first.write(PROMPT)
    second.write(PROMPT)
    with pytest.raises(OverBudget, match="20 tokens"):
        first.write(PROMPT)
    budget.reset()
    first.write(PROMPT)
    assert budget.tokens == 12


if __name__ == "__main__":
    from pathlib import Path

    shared = Recorded(Counting(), [], cache=Path(sys.argv[1]))
    assert all(shared.write(Prompt("test", str(i))).text == str(i) * 1000 for i in range(100))
