objects:
  - {kind: basket, color: brown}
  - {kind: plate, color: white}
  - {kind: mug, color: blue}
  - {kind: can, color: red}
  - {kind: apple, color: green}
  - {kind: lemon, color: yellow}
  - {kind: banana, color: yellow}
  - {kind: sponge, color: pink}
