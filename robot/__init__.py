"""The robot protocol, frames and kinematics."""
