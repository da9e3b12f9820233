"""Keypoints for a motion (MOKA): the marks, and the models that choose among them."""
