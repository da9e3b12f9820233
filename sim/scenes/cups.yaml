objects:
  - {kind: bin, color: gray, size: [0.24, 0.19, 0.05]}
  - {kind: cup, color: red}
  - {kind: cup, color: green}
  - {kind: cup, color: blue}
  - {kind: marbles, color: yellow, inside: blue cup}
