"""Moved to `sandbox_checks.py`."""

from .sandbox_checks import check, undefined  # noqa: F401
