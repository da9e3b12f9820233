"""The default limits of one turn."""

MAX_STEPS = 100
MAX_CALLS = 300
