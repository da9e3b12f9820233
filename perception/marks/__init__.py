"""Keypoints for a motion (MOKA): candidate points are marked on a picture, and a model chooses among them.

| Job | File |
|---|---|
| A tracked thing's mask in a frame | `masks` |
| Candidate points and the grid of tiles; their picture | `points`; `drawing` |
| The question, the answer and the `Chooser` protocol | `choice`, `subtask` |
| The embedded chooser, and its inputs | `embedded`, `features` |
| The hosted chooser, and its in-context examples | `hosted`, `examples` |
"""
