"""Simulated scenes and tries to train on."""
