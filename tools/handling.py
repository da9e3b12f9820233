"""Moved to `situation.py`."""

from .situation import TABLE  # noqa: F401
from .situation import Situation as Bench  # noqa: F401
