# To practise on: two heavy boxes that are too wide to hold and too tall for the usual push.
objects:
  - {kind: block, color: brown, size: [0.11, 0.1, 0.07], mass: 1}
  - {kind: block, color: green, size: [0.13, 0.09, 0.06], mass: 2}
  - {kind: block, color: yellow}
