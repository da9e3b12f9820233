"""Grasps, free space and paths for the hand, from what was perceived."""
