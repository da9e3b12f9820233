"""Tasks, judges, the runner and reports."""
