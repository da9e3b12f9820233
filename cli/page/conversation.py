"""The conversation on the page. Each entry is a part of the board, and none is dropped until the scene changes."""

from itertools import count

from ...agent.events import Event
from ...world.objects import Object
from .board import Board
from .panels import html


class Conversation:
    """A turn is three entries: what was said, the work so far, and the reply. Only the work ever changes."""

    def __init__(self, board: Board) -> None:
        self._board, self._numbers = board, count()
        self._entries: list[str] = []
        self._work, self._program = "", ""
        self._steps: list[tuple[str, str]] = []
        """Each step's call and outcome, which is empty while it runs."""

    def clear(self) -> None:
        entries, self._entries = self._entries, []
        self._board.post(**dict.fromkeys(entries))

    def begin_turn(self, instruction: str, pointed: Object | None) -> None:
        self._add(html("said", instruction, pointed))
        self._work, self._program, self._steps = self._add(""), "", []

    def follow(self, event: Event) -> None:
        if event["event"] == "program":
            self._program = event["program"].strip()
        elif event["event"] == "choice":
            self._steps.append((event["call"], ""))
        elif event["event"] == "step":
            self._steps = [*(step for step in self._steps if step[1]), (event["call"], event["outcome"])]
        elif event["event"] == "end":
            self._steps = [(step["call"], step["outcome"]) for step in event["result"].steps]
        else:
            return
        self._board.post(**{self._work: html("work", self._program, self._steps)})

    def reply(self, text: str, status: str) -> None:
        self._add(html("reply", text, status))

    def note(self, text: str) -> None:
        self._add(html("note", text))

    def _add(self, entry: str) -> str:
        self._entries.append(name := f"entry-{next(self._numbers)}")
        self._board.post(**{name: entry})
        return name
