# To practise on: two heavy things that are too wide to hold and too tall for the usual push.
objects:
  - {kind: block, color: brown, size: [0.11, 0.1, 0.07], mass: 1}
  - {kind: can, color: green, size: [0.1, 0.1, 0.09], mass: 1.5}
  - {kind: block, color: yellow}
