"""The tools that a program may call."""
