# To practise on: a soapy sponge that slides on after a push, and an apple that squirts out of the hand.
objects:
  - {kind: sponge, color: blue, size: [0.1, 0.09, 0.028], friction: 0.025}
  - {kind: apple, color: red, mass: 0.28, friction: 0.03}
  - {kind: block, color: yellow}
