"""Runs generated programs in a process with no files, network or modules."""
