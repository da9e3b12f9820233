"""A model whose replies a test sets down, so that the graph's logic can be tested exactly."""

from sayso.models.protocol import Reply, Scores


class ScriptedModel:
    """`replies` are given in turn: text, a list of (program, probability) readings, or an exception to raise.

    `weight(option)` is an option's unnormalised probability.
    """

    name = "scripted"
    reads = False

    def __init__(self, *replies, weight=lambda option: 1.0, tuned=False):
        self.replies, self.weight, self.tuned = list(replies), weight, tuned

    def write(self, prompt, vocabulary=None):
        if prompt.name == "step" and not self.replies:
            return Reply("pass")
        reply = self.replies.pop(0)
        if isinstance(reply, BaseException):
            raise reply
        if isinstance(reply, str):
            return Reply(reply)
        return Reply(reply[0][0] if reply else "", readings=tuple(reply))

    def score(self, prompt, options):
        weights = [self.weight(option) for option in options]
        return Scores(tuple(weight / sum(weights) for weight in weights), "likelihood")
