"""Resolves descriptions to track ids, and places to spots."""
