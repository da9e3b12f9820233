objects:
  - {kind: block, color: red}
  - {kind: block, color: green}
  - {kind: block, color: yellow}
  - {kind: block, color: blue}
  - {kind: bowl, color: blue}
  - {kind: bowl, color: green}
