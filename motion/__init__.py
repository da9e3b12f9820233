"""Free space, grasps, placements and paths for the hand, from what was perceived. Nothing here moves the robot.

| File | Holds |
|---|---|
| `free_space/` | Where there is room for a thing or for the hand |
| `grasping/`, `placing/` | Where a thing may be gripped, and where it may be set down |
| `shape` | One thing's height map, centre of mass and features |
| `value_maps` | What the scene and a command's constraints allow at each pose of the hand |
| `paths` | The path planner |
| `monitor` | Tracks the load and checks the constraints while the arm moves |
| `infeasible` | The result of a sampler or a planner that finds no motion |

Units are metres, degrees and seconds, in the table's frame. A *hand pose* is a row (x, y, z, yaw, tilt) for the tool
point, which lies between the finger tips. The *load* is the thing held, with what is on or in it. A *floor* is the
lowest height at which the tool point is free of collisions. Costs are in metres, so that they can be added.
"""
