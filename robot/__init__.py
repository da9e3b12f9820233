"""What the agent knows of a robot, simulated or real.

`protocol` is all that it may ask of one, and `description` the robot file. Every motion passes through `guard`, which
holds it to `limits`. `kinematics` and `camera` are the geometry. `ros` drives a ROS 2 arm through rosbridge, and
`conformance` checks a driver of the user's own.
"""
