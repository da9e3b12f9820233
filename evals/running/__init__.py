"""Runs an evaluation's episodes on workers."""
