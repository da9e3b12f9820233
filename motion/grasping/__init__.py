"""Grasps from above with a parallel gripper.

| File | Holds |
|---|---|
| `grasp` | `Grasp` |
| `sampler` | `sample_grasps`: the grasps of an object with their costs and features, from the next two files |
| `primitives` | Candidates on a box, a round object or a vessel's rim |
| `antipodal` | Candidates on any other shape, found by searching its height map |
| `near_point` | The one grasp nearest to a keypoint that a vision model chose |
"""
