"""Asks a vision model to choose among marked keypoints, and tells it how its choice turned out."""

from dataclasses import dataclass, replace

from ..perception.marks.choice import Choice, Chooser, Subtask
from ..perception.marks.points import Marks
from ..planning.job import Job


@dataclass(frozen=True)
class Asked:
    subtask: Subtask
    marks: Marks
    choice: Choice


class Marker:
    """Asks the `chooser`, by default the embedded one, and keeps the choice that is being tried until its end is known.

    `leading` is how many of its choices are weighed. `centres` leaves only each thing's centre, as a baseline.
    """

    def __init__(self, chooser: Chooser | None = None, centres: bool = False, leading: int | None = None) -> None:
        self._chooser, self.centres, self._leading = chooser, centres, leading
        self._open: tuple[Job, Asked] | None = None

    @property
    def chooser(self) -> Chooser:
        if self._chooser is None:
            from ..perception.marks.embedded import EmbeddedChooser

            self._chooser = EmbeddedChooser()
        return self._chooser

    def ask(self, job: Job, subtask: Subtask, marks: Marks) -> tuple[Choice, ...]:
        """To be asked again about a job whose motion has run means that it did not work. Raises `Unsure`."""
        if self._open and self._open[0] == job:
            self.failed("the motion was made, but a look afterwards showed that the job was not done")
        choices = self.chooser.choose(subtask, marks)[: self._leading]
        return tuple(map(_centred, choices)) if self.centres else choices

    def began(self, job: Job, asked: Asked) -> None:
        self._open = job, asked

    def failed(self, reason: str) -> None:
        if self._open:
            asked, self._open = self._open[1], None
            self.chooser.failed(asked.subtask, asked.marks, asked.choice, reason)

    def succeeded(self) -> None:
        """The job of the last motion has been seen to be done."""
        if self._open:
            asked, self._open = self._open[1], None
            self.chooser.succeeded(asked.subtask, asked.marks, asked.choice)


def _centred(choice: Choice) -> Choice:
    return replace(
        choice, grasp=choice.grasp and "P0", function=choice.function and "P0", target=choice.target and "Q0"
    )
