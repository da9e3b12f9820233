"""Joins segments that are one thing."""
