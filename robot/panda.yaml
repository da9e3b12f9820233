# A Franka Emika Panda. Metres and degrees. A relative `urdf` that is not beside this file is sought in pybullet_data.
name: panda
urdf: franka_panda/panda.urdf
base: [0, 0.5, 0]
base_yaw: -90
tool: panda_grasptarget          # the link between the finger tips; z points out of the hand, y along the closing
joints: [panda_joint1, panda_joint2, panda_joint3, panda_joint4, panda_joint5, panda_joint6, panda_joint7]
posture: [0, -10, 0, -115, 0, 105, 45]
folded: {within: [0.25, 0.32], posture: [-103, -40, 95, -170, 85, 140, -24]}  # elbow aside, to work near the base
rest: [0, 0.05, 0.5]             # from here the wrist camera sees the whole work area
reach: 0.8
girth: 0.125
workspace: [[-0.45, 0.45], [-0.35, 0.38], [0.008, 0.6]]
max_speed: 0.7
max_force: 45
gripper:
  joints: [panda_finger_joint1, panda_finger_joint2]
  opening: 0.08
  force: 30
  finger: [0.021, 0.016, 0.007]  # width, thickness, and reach past the tool point
  palm: [0.066, 0.208, 0.039]    # thickness, width, and height above the tool point
cameras:
  front: {position: [0, -0.95, 0.63], look_at: [0, -0.05, 0], up: [0, 0, 1], fov: 42}
  wrist: {on_hand: true, position: [0.06, 0, -0.05], look_at: [0.06, 0, 1], up: [-1, 0, 0], fov: 72}
