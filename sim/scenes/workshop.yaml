objects:
  - {kind: brush, color: blue}
  - {kind: crumbs, color: brown}
  - {kind: hook, color: black}
  - {kind: ball, color: orange, at: [0.05, -0.37]}
  - {kind: plate, color: white, dirty: true}
  - {kind: sponge, color: yellow}
  - {kind: button, color: red}
