"""What survives a crash: LangGraph's checkpoint of each node, and a journal of each motion, written before it begins.

A checkpoint alone would run a half-done stage again. So the graph is never resumed where it stood: the state comes
from the last checkpoint, the motions since then from the journal, and the turn goes on at a fresh look.
"""

import json
import os
import sqlite3
from pathlib import Path

from ...errors import BadInput
from ...robot.guard import Entry
from ..interruption import has_motion
from ..request import Request
from ..state import ConversationState, State, Update
from .migration import migrated_state
from .serializer import Serializer

MOTIONS, CHECKPOINTS, ARRAYS = "motions.jsonl", "checkpoints.sqlite", "arrays"
LOOP_CUT_OFF = "I was cut off in a loop, and cannot tell how far it had come, so I have not gone on."


class Journal:
    def __init__(self, folder: Path) -> None:
        from langgraph.checkpoint.sqlite import SqliteSaver

        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._serializer = folder, Serializer(folder / ARRAYS)
        self.saver = SqliteSaver(sqlite3.connect(folder / CHECKPOINTS, check_same_thread=False), serde=self._serializer)
        self._entries = read_entries(folder)

    @property
    def lines(self) -> int:
        return len(self._entries)

    def write(self, entry: Entry) -> None:
        with (self._folder / MOTIONS).open("a") as file:
            file.write(f"\n{json.dumps(entry)}")  # on a new line, even after one that a crash cut short
            file.flush()
            os.fsync(file.fileno())
        self._entries.append(entry)

    def restore(self, last: ConversationState) -> tuple[State, list[Entry]]:
        """The unfinished turn's state, ready for a fresh look, and the journal since its last checkpoint.

        A turn that was cut off before its first checkpoint follows `last`.
        """
        beginnings = [k for k, entry in enumerate(self._entries) if entry["event"] in ("turn", "carrying on")]
        if not beginnings or {"event": "end"} in self._entries[beginnings[-1] :]:
            raise BadInput(f"{self._folder}: there is no unfinished turn to carry on.")
        try:
            first = max(line for line in beginnings if self._entries[line]["event"] == "turn")
            saved = (self._checkpoint(line) for line in reversed(beginnings) if line >= first)
            if (state := next(filter(None, saved), None)) is None:
                request = Request.model_validate(self._entries[first]["state"])
                state = State.following(last, **dict(request), journal_lines=first)
            trail = self._entries[state.journal_lines :]
            return state.update(_after_crash(state, trail)), trail
        except (ValueError, TypeError, KeyError, OSError, sqlite3.Error) as error:
            raise BadInput(f"{self._folder}: the checkpoint cannot be read ({error}).") from None

    def _checkpoint(self, line: int) -> State | None:
        """The last state of the run that began at this line of the journal, from before it was cut short."""
        thread = self._entries[line].get("thread", str(line))
        for saved in self.saver.list({"configurable": {"thread_id": thread}}):
            values = saved.checkpoint["channel_values"]
            if values.get("snapshot"):
                return migrated_state(values, self._serializer)
            if values.get("journal_lines", 0) > line and not values["cut_short"]:
                return State(**{name: values[name] for name in vars(State()) if name in values})
        return None


def read_entries(folder: Path) -> list[Entry]:
    """The journal's whole lines. One that was cut short is of a motion that never began."""
    entries = []
    for line in (folder / MOTIONS).read_bytes().splitlines() if (folder / MOTIONS).exists() else ():
        try:
            entries.append(json.loads(line))
        except ValueError:
            continue
    return entries


def _after_crash(state: State, trail: list[Entry]) -> Update:
    """A step that ran to its end is left to be judged. One that did not is dropped, and the goal decides anew."""
    begun = [entry for entry in trail if entry["event"] == "step"]
    step, acted = state.choice and state.choice.step, state.unjudged is not None
    if len(begun) > (1 if step and not acted else 0):
        raise ValueError("the journal has steps of which it knows nothing")
    records = [{key: value for key, value in entry.items() if key not in ("event", "skill")} for entry in begun]
    update: Update = {"steps": state.steps + records, "subgoal": None, "choice": state.choice if acted else None}
    if step and begun and not state.needs:
        update["handled"] = tuple(sorted({*(state.handled or ()), *step.things}))
    if state.feedback and not state.status:
        return update | {"stop_reason": LOOP_CUT_OFF}
    if step and not acted and not step.definition.repeatable and has_motion(trail):
        cause = f"I was cut off during {begun[-1]['call']}" if begun else "I was cut off"
        reason = f"{cause}. A look cannot tell how much of that was done, so I have not repeated it."
        return update | {"stop_reason": reason}
    return update
