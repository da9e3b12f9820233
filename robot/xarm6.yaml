# A UFACTORY xArm6. Its maker's gripper is a linkage; this one has Sayso's plain parallel hand in its place.
name: xarm6
urdf: xarm/xarm6_robot_white.urdf
hand: {urdf: parallel_hand.urdf, flange: link6}
base: [0, 0.4, 0]
base_yaw: -90
tool: hand_tool
joints: [joint1, joint2, joint3, joint4, joint5, joint6]
posture: [0, -18, -88, 0, 106, 0]
rest: [0, 0.05, 0.5]
reach: 0.72
girth: 0.125
workspace: [[-0.45, 0.45], [-0.32, 0.36], [0.008, 0.6]]
max_speed: 0.6
max_force: 45
gripper:
  joints: [hand_left, hand_right]
  opening: 0.08
  force: 30
  finger: [0.02, 0.016, 0.007]
  palm: [0.06, 0.13, 0.043]
cameras:
  front: {position: [0, -0.95, 0.63], look_at: [0, -0.05, 0], up: [0, 0, 1], fov: 42}
  wrist: {on_hand: true, position: [0.06, 0, -0.05], look_at: [0.06, 0, 1], up: [-1, 0, 0], fov: 72}
