"""What survives a crash: LangGraph's checkpoint of each stage, and a journal of each motion, written before it begins.

A checkpoint alone would run a half-done stage again. So the graph is never resumed where it stood: the motions since
the checkpoint are read from the journal, and the turn starts again at a fresh look.
"""

import json
import os
import sqlite3
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from ...errors import BadInput
from ...robot.guard import Entry
from ...skills.result import StepResult
from ..context import Context, Step
from ..graph import Flow
from ..state import Update
from .interruption import has_motion
from .snapshot import Snapshots

MOTIONS, CHECKPOINTS, ARRAYS = "motions.jsonl", "checkpoints.sqlite", "arrays"


class Journal:
    def __init__(self, folder: Path) -> None:
        from langgraph.checkpoint.sqlite import SqliteSaver

        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._snapshots = folder, Snapshots(folder / ARRAYS)
        self.saver = SqliteSaver(sqlite3.connect(folder / CHECKPOINTS, check_same_thread=False), serde=_Json())
        self._entries = read_entries(folder)

    @property
    def config(self) -> Any:
        """Each turn, and each carrying on of one, is a thread, named by the line of the journal that begins it."""
        return {"configurable": {"thread_id": str(self._beginnings()[-1])}}

    def write(self, entry: Entry) -> None:
        with (self._folder / MOTIONS).open("a") as file:
            file.write(f"\n{json.dumps(entry)}")  # on a new line, even after one that a crash cut short
            file.flush()
            os.fsync(file.fileno())
        self._entries.append(entry)

    def snapshot(self, context: Context) -> str:
        return self._snapshots.take(context, entries=len(self._entries))

    def restore(self, context: Context) -> tuple[Flow, list[Entry]]:
        """The unfinished turn's state, ready for a fresh look, and the journal since its last checkpoint."""
        beginnings = self._beginnings()
        if not beginnings or {"event": "end"} in self._entries[beginnings[-1] :]:
            raise BadInput(f"{self._folder}: there is no unfinished turn to carry on.")
        first = max(index for index in beginnings if self._entries[index]["event"] == "turn")
        try:
            for thread in reversed([index for index in beginnings if index >= first]):
                saved = self.saver.get_tuple({"configurable": {"thread_id": str(thread)}})
                if saved and (values := saved.checkpoint["channel_values"]).get("snapshot"):
                    trail = self._entries[self._snapshots.restore(context, values["snapshot"])["entries"] :]
                    state = Flow.model_validate({key: values[key] for key in Flow.model_fields if key in values})
                    return state.model_copy(update=_afresh(context, state, trail)), trail
            return Flow.model_validate(self._entries[first]["state"]), self._entries[first:]
        except (ValueError, TypeError, KeyError, OSError, sqlite3.Error) as error:
            raise BadInput(f"{self._folder}: the checkpoint cannot be read ({error}).") from None

    def _beginnings(self) -> list[int]:
        return [index for index, entry in enumerate(self._entries) if entry["event"] in ("turn", "carrying on")]


def read_entries(folder: Path) -> list[Entry]:
    """A line that was cut short is of a motion that never began."""
    entries = []
    for line in (folder / MOTIONS).read_bytes().splitlines() if (folder / MOTIONS).exists() else ():
        try:
            entries.append(json.loads(line))
        except ValueError:
            continue
    return entries


def _afresh(context: Context, state: Flow, trail: list[Entry]) -> Update:
    """A step that ran to its end is left to be judged. One that did not is dropped, and the goal decides anew."""
    begun = [entry for entry in trail if entry["event"] == "step"]
    context.steps += [{key: value for key, value in step.items() if key not in ("event", "skill")} for step in begun]
    update: Update = {"subgoal": None} | ({} if state.acted else {"choice": None})
    step = state.choice and state.choice.step
    if step and state.acted and not context.history:  # a snapshot of 0.3.1 has only the step's record
        context.history = [Step(step, state.evidence, StepResult.model_validate(context.steps[-1]["outcome"]))]
    if step and begun and not state.needs:
        update["handled"] = tuple(sorted({*(state.handled or ()), *step.things}))
    if state.feedback and not state.status:
        return update | {
            "spent": "I was cut off in a loop, and cannot tell how far it had come, so I have not gone on."
        }
    if step and not state.acted and not step.definition.repeatable and has_motion(trail):
        cause = f"I was cut off during {begun[-1]['call']}" if begun else "I was cut off"
        return update | {"spent": f"{cause}. A look cannot tell how much of that was done, so I have not repeated it."}
    return update


class _Json:
    """LangGraph's own serializer can make objects that a checkpoint names. This one gives back only plain data."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return "json", to_json(obj, serialize_unknown=True)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return json.loads(data[1])
