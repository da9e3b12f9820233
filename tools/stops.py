"""The ways in which a tool ends a program. The sandbox lets them through and does not resume."""

from collections.abc import Iterable

from ..planning.goal import Need
from .memory import Pending

SAME_QUESTION = "again"
"""The key of an `Ask` that only repeats the pending question."""


class ToolError(Exception):
    """A call was wrong in a way that the model can repair. The message lists the alternatives."""


class Stop(Exception):
    """The program is sound, but goes no further."""


class Refuse(Stop):
    """The robot cannot or must not do it. The message is the reply."""


class Ask(Stop):
    """The robot needs an answer. `key` names the gap in the program that the answer will fill."""

    def __init__(
        self, question: str, choices: tuple[int, ...] = (), key: str = "", proposed: int | None = None
    ) -> None:
        super().__init__(question)
        self.question, self.choices, self.key, self.proposed = question, choices, key, proposed


class Unsure(Stop):
    """What the program comes to depends on something unknown. It is to run again once that has been found out."""

    def __init__(self, needs: Iterable[Need]) -> None:
        super().__init__("That depends on something that I have not seen.")
        self.needs = tuple(dict.fromkeys(needs))


class Rerun(Stop):
    """A question has been answered: the program that raised it is to run again."""

    def __init__(self, pending: Pending) -> None:
        super().__init__("The question has been answered.")
        self.pending = pending
