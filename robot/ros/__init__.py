"""Drives a ROS 2 arm through rosbridge.

| File | Holds |
|---|---|
| `driver` | `RosRobot`, which implements the `Robot` protocol |
| `link` | The websocket connection |
| `readings` | Fresh joint angles, forces and camera frames |
| `stop` | Where to send an arm that must stop in mid-trajectory |
| `messages` | Standard messages, as rosbridge writes them in JSON |
"""
