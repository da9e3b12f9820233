"""Puts a failure down to a part of the agent, from what its record shows. docs/tasks.md gives the rules."""

import ast
from collections.abc import Iterator

from ...runtime.store import Record
from ..judging.expect import parse
from .belief_errors import Truth, has_fallen, hiding_place, mistakes
from .bystanders import knocked

CAUSES = ("perception", "language", "planning", "grounding", "control", "unattributed")
_KEEPING_STILL = ("only_moved(", "unmoved(", "untouched(")
_NO_EVIDENCE = ("unattributed", "Nothing in the record shows the cause.")


def attribute(record: Record) -> Record | None:
    """The cause of a failed episode, the evidence for it, and the first turn that failed, counted from 1."""
    if record["success"] is not False:
        return None
    turns = record["turns"]
    index = next(index for index, turn in enumerate(turns) if turn.get("unmet"))
    # Turns that were not judged may have brought about what was, so the latest one with evidence answers for it.
    first = max((i + 1 for i in range(index) if "expect" in turns[i]), default=0)
    found = [_Evidence(record, i, turns[index]).finding() for i in range(index, first - 1, -1)]
    cause, evidence = next(filter(None, found), _NO_EVIDENCE)
    return {"cause": cause, "evidence": evidence, "turn": index + 1}


def cause_of(record: Record) -> str | None:
    """A failure that was recorded with no cause is unattributed."""
    return (record.get("failure") or {"cause": "unattributed"})["cause"] if record["success"] is False else None


def follows_reference(turn: Record) -> bool:
    """Whether the model wrote the task's own program, quotes and spacing apart."""
    try:
        return "reference" in turn and ast.dump(ast.parse(turn["program"])) == ast.dump(ast.parse(turn["reference"]))
    except SyntaxError:
        return False


class _Evidence:
    """The evidence in turn `index` about why the turn `judged`, which is that one or a later one, failed."""

    def __init__(self, record: Record, index: int, judged: Record) -> None:
        self._turn = turn = record["turns"][index]
        self._is_judged, self._unmet = turn is judged, judged["unmet"]
        self._before: Truth = record["turns"][index - 1]["after"] if index else record["before"]
        self._after: Truth = turn["after"]
        self._scene = record["scene"]
        self._writes_programs = any(call["name"].endswith("interpret") for call in turn["calls"])
        nodes = [node for text in judged["expect"] for node in ast.walk(parse(text))]
        named = {node.value for node in nodes if isinstance(node, ast.Constant)} & self._after.keys()
        broad = not named or any(isinstance(node, ast.Name) and node.id == "every" for node in nodes)
        self._relevant = {*(self._after if broad else named), None}
        self._reference_run = other = turn.get("reference_run")
        self._same_goal = follows_reference(turn) or bool(other and other["goal"] == turn["goal"])

    def finding(self) -> tuple[str, str] | None:
        return next(self._findings(), None)

    def _findings(self) -> Iterator[tuple[str, str]]:
        """Strongest first."""
        turn, steps, looks = self._turn, self._turn["steps"], self._turn.get("looks")
        if self._reference_run and self._reference_run["success"] and not self._same_goal:
            yield "language", "Its goal differs from that of the reference program, which succeeds here."
        finished = turn["status"] in ("done", "answered", "asked") or not steps
        views = [(looks[-1], self._after), *([(looks[0], self._before)] * finished)] if looks else []
        for look, truth in views:
            wrong = mistakes(look, truth, f"{turn['instruction']} {turn['program']}")
            yield from (("perception", text) for name, text in wrong if name in self._relevant)
        fallen = [name for name, state in self._after.items() if has_fallen(state) and name in self._relevant]
        yield from (("control", f"The {name} fell off the table.") for name in fallen)
        for step in self._lasting_failures():
            yield "grounding" if step.get("choice") else "control", f"{step['call']} failed: {step['outcome']}"
        if all(part.startswith(_KEEPING_STILL) for part in self._unmet):
            for name in knocked(turn, self._before, self._after, self._scene):
                yield "control", f"The {name} was knocked, though no step was about it."
        if not self._is_judged or not looks:
            return
        clauses = [*turn["goal"].get("achieve", ()), *turn["goal"].get("perform", ())]
        is_job = any(clause["type"] == "use" for clause in clauses)
        if steps and is_job and (self._same_goal or turn["status"] != "done"):
            yield "grounding", "The motion ran through the points that were chosen, and did not do the job."
        if not self._writes_programs:
            yield "planning", "It saw rightly and its steps worked, but they were not the steps that were needed."
        if self._same_goal:
            for name, state in self._after.items():
                if place := hiding_place(looks[-1], state):
                    yield "planning", f"It never looked into the {place}, which held the {name}."
            if turn["status"] in ("failed", "refused"):
                yield "planning", f"Its goal and beliefs were right, and it found no way: {turn['reply']}"
        elif not is_job and (turn["status"] in ("done", "answered", "asked") or not (clauses or steps)):
            did = "did what its program said" if steps else f'said "{turn["reply"]}" ({turn["status"]})'
            yield "language", f"It saw rightly and {did}, where this was expected: {' and '.join(self._unmet)}."

    def _lasting_failures(self) -> list[Record]:
        """The steps that failed the last time that they were taken, latest first."""
        last = {(step["call"], *step["objects"]): step for step in self._turn["steps"]}
        return [step for step in reversed(last.values()) if step["outcome"] != "ok"]
