"""The PyBullet world and its scenes."""
