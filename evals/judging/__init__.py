"""Judges an episode on simulator truth."""
