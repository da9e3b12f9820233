"""The built-in task suites."""
