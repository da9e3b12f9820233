# To practise on: two things that are too wide to hold, and that slide on after a push.
objects:
  - {kind: sponge, color: blue, size: [0.1, 0.09, 0.028], friction: 0.025}
  - {kind: sponge, color: orange, size: [0.1, 0.09, 0.04], mass: 0.05, friction: 0.02}
  - {kind: block, color: yellow}
