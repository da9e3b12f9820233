"""Where to send an arm that is to stop in the middle of a trajectory, when its joint readings may be old."""

from dataclasses import dataclass

import numpy as np

from ..limits import interpolated

BRAKING = 0.15  # seconds, at least
LATENCY = 0.05  # seconds allowed for a reading to come and for the stop to reach the controller


@dataclass(frozen=True)
class Motion:
    """A trajectory that has been sent."""

    line: np.ndarray
    """Joint angles (n + 1, joints): where the arm stood, and then a row for every `period` seconds."""
    period: float
    sent: float
    """By `time.monotonic`."""

    @property
    def seconds(self) -> float:
        return (len(self.line) - 1) * self.period

    def at(self, *seconds: float) -> np.ndarray:
        """The joint angles asked for at each of these times from the start, shape (len(seconds), joints)."""
        return interpolated(self.line, np.arange(len(self.line)) * self.period, np.array(seconds))

    def stop(self, now: float, joints: np.ndarray, age: float, contact: bool) -> tuple[np.ndarray, float] | None:
        """The joint angles to hold and the seconds in which to reach them. None if the end of the path will do.

        `joints` is the last reading, and at most `age` seconds old. So the arm is somewhere between there and the
        furthest that the clock allows. It is sent to the furthest, and given the time that the path takes from the
        reading, so that it neither turns back nor speeds up. In `contact` it presses no further than it must.
        """
        if contact and age <= LATENCY:
            return joints, BRAKING
        seen = float(np.abs(self.line - joints).max(axis=1).argmin()) * self.period
        furthest = max(min(now - self.sent, seen + age), seen) + (0 if contact else LATENCY)
        return (self.at(furthest)[0], max(furthest - seen, BRAKING)) if furthest < self.seconds else None
