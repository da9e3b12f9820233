"""Corrects poor frames, and says what the cameras cover."""
