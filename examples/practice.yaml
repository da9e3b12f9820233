# Tasks that the shipped skills have trouble with. See docs/practice.md.
tasks:
  - name: slippery-blue
    scene: slippery
    instruction: push the blue sponge to the middle
    expect: at("blue sponge", "middle", within=0.03)
  - name: slippery-orange
    scene: slippery
    instruction: push the orange sponge to the middle
    expect: at("orange sponge", "middle", within=0.03)
  - name: bulky-block
    scene: bulky
    instruction: push the brown block to the middle
    expect: at("brown block", "middle", within=0.03)
  - name: bulky-can
    scene: bulky
    instruction: push the green can to the middle
    expect: at("green can", "middle", within=0.03)
