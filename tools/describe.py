"""Moved to `step_text.py`."""

from .step_text import describe, place_name  # noqa: F401
