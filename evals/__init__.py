"""Runs the agent in scenes, judges it on simulator truth, and reports what happened.

Tasks         `tasks`, made by `suites/` and `household/` (with `drafts`) or read by `task_files` (with `varying`).
One episode   `episode` plays a task, with a model or its `reference` programs. `judging/` says whether it succeeded,
              and `causes/` why not.
Evaluations   `running/` hands episodes to workers.
Results       `summary`, `compare` (with `divergence`) and `replay` read them, and `reports/` writes them up.
"""
