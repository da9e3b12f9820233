"""What the agent knows of a robot, simulated or real.

| Job | Files |
|---|---|
| All that the agent may ask of a robot | `protocol`; `conformance` checks a user's own driver against it |
| The robot file | `description` (its schema), `loading`, `urdf` |
| Safety | `guard`, through which every motion passes, and `limits` |
| Geometry | `kinematics`, `camera` |
| Drivers | `ros/` for a ROS 2 arm; `closing` makes a driver a context manager |
"""
