objects:
  - {kind: bowl, color: red}
  - {kind: bowl, color: blue}
  - {kind: bin, color: gray}
  - {kind: block, color: red}
  - {kind: block, color: blue}
  - {kind: block, color: yellow}
  - {kind: ball, color: red}
  - {kind: ball, color: blue}
