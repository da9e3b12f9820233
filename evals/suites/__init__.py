"""The built-in suites, which `catalogue` finds by name: task files, and modules that generate tasks with `drafts`."""
