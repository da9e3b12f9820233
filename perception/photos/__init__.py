"""Perception on a user's photograph."""
