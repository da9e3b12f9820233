tasks:
  - name: one-block
    scene: blocks
    instruction: put the red block in the blue bowl
    expect: inside("red block", "blue bowl")
  - name: casual
    scene: blocks
    instruction: yellow one on top of the green cube, thanks
    expect: on("yellow block", "green block")
  - name: question
    scene: blocks
    instruction: how many bowls are there?
    expect: mentions("2", "two")
