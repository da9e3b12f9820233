"""`--model reference`: no model at all, but each task's own program. It shows whether a task can be solved."""

from collections.abc import Sequence

from ..models.protocol import Prompt, Reply, Scores, Vocabulary


class Reference:
    """It finds every option equally likely, which leaves the choice to the goal's open conditions and affordances."""

    name = "reference"
    tuned = True
    reads = False

    def __init__(self) -> None:
        self.program = ""

    @property
    def identity(self) -> str:
        """For the reply cache: two tasks may have the same instruction and different programs."""
        return f"{self.name} {self.program}"

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        return Reply(self.program)

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        return Scores((1 / len(options),) * len(options), "stated")
