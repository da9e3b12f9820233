"""A large model's recorded replies still carry their tasks through, from camera pixels."""

from pathlib import Path

import pytest
import yaml

from sayso.evals.episode import run_episode
from sayso.evals.suites.catalogue import load_suite
from sayso.models.protocol import Reply, Scores
from sayso.runtime import settings

FOLDER = Path(__file__).with_name("replays")
REPLIES = yaml.safe_load((FOLDER / "replies.yaml").read_text())


class Replay:
    name, tuned = "replay", False

    def __init__(self, replies):
        self.texts = [reply for reply in replies if isinstance(reply, str)]
        self.stated = [reply for reply in replies if isinstance(reply, dict)]

    def write(self, prompt, vocabulary=None):
        return Reply(self.texts.pop(0))

    def score(self, prompt, options):
        stated = self.stated.pop(0)
        weights = [stated.get(option, 1e-6) for option in options]
        return Scores(tuple(weight / sum(weights) for weight in weights), "stated")


@pytest.mark.parametrize("name", REPLIES)
def test_recorded_replies_succeed(name):
    task = load_suite(str(FOLDER / "tasks.yaml")).tasks[name](0)
    model = Replay(REPLIES[name])
    assert run_episode(task, 0, settings.Settings(model=model), {})["success"]
    assert not model.texts and not model.stated
