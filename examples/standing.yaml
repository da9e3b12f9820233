# For topple.py: a tall block, which stays where it falls. A can would roll away.
objects:
  - {kind: block, color: red, size: [0.05, 0.05, 0.09], at: [0, 0], yaw: 0}
  - {kind: bowl, color: blue, at: [0.25, 0]}
