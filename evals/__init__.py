"""Runs the agent in scenes, judges it on simulator truth, and keeps and reports what happened.

One episode   `episode` runs and records turns, with an agent from `settings` (`plugins`, `oracle` perception,
              `reference` programs) on a robot from `robots`. `live` keeps one open for a `front_end`.
Tasks         `tasks`, made by `suites` or read by `task_files` (`varying`).
Judging       `expect` evaluates expressions over the calls of `judge` (`lookup`, `shapes`), on a `world` and its
              `trajectory`. `attribution` finds a failure's cause (`belief_errors`, `bystanders`).
Evaluations   `runner` hands episodes to `workers` or a Ray `cluster`, unless `cache` or `episode_log` has them.
Results       `store` is the folder, and `provenance` what made it. `summary`, `compare` (`divergence`) and
              `replay` read it. `report` and `compare_report` write it up as `pages` (`timeline`, `maps`).
"""
