"""Trains the shipped weights: a file for each part of `sayso train`."""
