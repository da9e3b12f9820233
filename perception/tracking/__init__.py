"""Keeps each object's identity from look to look."""
