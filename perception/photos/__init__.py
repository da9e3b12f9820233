"""Perception on one photograph, with or without depth.

| Step | File |
|---|---|
| Read the picture, its depth and the camera's intrinsics | `reading`, `intrinsics` |
| Find the table's plane, and set the depth in its frame | `surface`, `levelling` |
| Without depth, let SAM propose regions, and refine their outlines | `regions`, `outlines` |
| Segment and name the things | `detection` |
"""
