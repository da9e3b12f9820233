"""Moved to `progress_jobs.py`."""

from .progress_jobs import assess_job as job_standing  # noqa: F401
from .progress_jobs import imagine_job  # noqa: F401
