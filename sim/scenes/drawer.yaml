objects:
  - {kind: drawer, color: brown, open: false}
  - {kind: pot, color: blue}
  - {kind: lid, color: blue, on_top_of: blue pot}
  - {kind: bowl, color: green}
  - {kind: block, color: yellow}
  - {kind: block, color: red, inside: brown drawer}
  - {kind: ball, color: orange, inside: brown drawer}
  - {kind: lemon, color: yellow, inside: blue pot}
