"""A file for each command, by its name. `talk` has `run` and `chat`, and `robots` has `serve` and `check-robot`."""
