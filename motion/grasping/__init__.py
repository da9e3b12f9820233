"""Grasps from above with a parallel gripper.

| File | Holds |
|---|---|
| `grasp` | `Grasp`, and the `Candidates` from which one is chosen |
| `sampler` | `sample_grasps`: the grasps of a thing with their costs and features, from the next two files |
| `primitives` | Candidates on a box, a round thing or a vessel's rim |
| `antipodal` | Candidates on any other shape, found by searching its height map |
| `near_point` | The one grasp nearest to a keypoint that a vision model chose |

`near_point` measures its grasps on the camera's points, and not on the height map. The affordance model of the skill
`use` was trained on those measurements.
"""
