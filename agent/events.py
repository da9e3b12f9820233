"""The public event stream: what an agent tells of a turn while it happens. Events are plain dictionaries."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event as Flag
from typing import Any, Literal, NotRequired, TypedDict

from .result import Result, Status


class ThingRow(TypedDict):
    """One row of the belief table. Metres, in the table's frame."""

    id: int
    name: str
    where: str
    """Such as "on the table", "in the blue bowl", "in the hand" or "lost"."""
    seen: bool
    position: list[float]
    size: list[float]
    yaw: int
    """In degrees."""
    contents: NotRequired[Literal["known", "unknown"]]
    grams: NotRequired[int]


class FactRow(TypedDict):
    """What a vision model has made of a thing."""

    id: int
    name: str
    predicate: str
    truth: Literal["true", "false", "unknown"]
    probability: float | None
    age: int | None
    """In looks."""
    image: str | None


class OptionRow(TypedDict):
    call: str
    language: float
    affordance: float | None
    """None if it was not sampled, since it could not have won."""
    objects: list[int]
    """Track ids, which tell look-alikes apart."""
    barred: NotRequired[str]


class StepRow(OptionRow):
    outcome: str
    """What went wrong, or "ok". Until the step has ended, it is "interrupted"."""
    evidence: str
    options: list[OptionRow]
    """The leading options, best first."""
    marks: NotRequired[str]
    """The name of the picture with the marks by which the step was grounded."""
    choice: NotRequired[dict[str, Any]]
    plan: NotRequired[list[str]]


class LookEvent(TypedDict):
    """The robot has looked."""

    event: Literal["look"]
    steps: int
    """How many steps of the turn came before."""
    view: str | None
    """The name of the camera's picture. None if the perception uses no camera."""
    things: list[ThingRow]
    facts: list[FactRow]
    pictures: dict[str, bytes]
    """The turn's JPEG files so far, by name."""


class ProgramEvent(TypedDict):
    """The instruction has been read."""

    event: Literal["program"]
    program: str


class ChoiceEvent(StepRow):
    """A step has been chosen. The arm has not yet moved."""

    event: Literal["choice"]
    skill: str
    pictures: dict[str, bytes]


class StepEvent(StepRow):
    """A step has been carried out and judged."""

    event: Literal["step"]


class EndEvent(TypedDict):
    """The last event of every turn."""

    event: Literal["end"]
    status: Status
    reply: str
    result: Result


Event = LookEvent | ProgramEvent | ChoiceEvent | StepEvent | EndEvent
Listener = Callable[[Any], object]


def end_event(result: Result) -> dict[str, Any]:
    return {"event": "end", "status": result.status, "reply": result.reply, "result": result}


def stream(turn: Callable[[Listener], object], stop: Callable[[], object]) -> Generator[Event, None, None]:
    """The events that `turn` gives to its listener, from a thread of its own.

    The turn waits while the reader has an event, so the robot is still and may be examined. Leaving before the end
    calls `stop`. So does Ctrl-C while the turn is at work, and the stream then runs on to its `end`.
    """
    events: SimpleQueue[tuple[Event, Flag] | None] = SimpleQueue()

    def listen(event: Event) -> None:
        events.put((event, read := Flag()))
        read.wait()

    def following() -> tuple[Event, Flag] | None:
        try:
            return events.get()
        except KeyboardInterrupt:
            stop()
            return events.get()

    with ThreadPoolExecutor(1, "sayso-turn") as thread:
        running = thread.submit(turn, listen)
        running.add_done_callback(lambda _: events.put(None))
        while item := following():
            event, read = item
            try:
                yield event
            except BaseException:
                if event["event"] != "end":
                    stop()
                while item:
                    item[1].set()
                    item = events.get()
                raise
            read.set()
        running.result()
