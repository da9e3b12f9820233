scenes:
  toys:
    objects:
    - kind: block
      color: red
      at: [-0.2, -0.12]
    - kind: block
      color: green
      at: [-0.05, -0.15]
    - kind: block
      color: yellow
      at: [0.1, -0.12]
    - kind: ball
      color: purple
      at: [0.24, -0.15]
    - kind: bowl
      color: blue
      at: [-0.18, 0.12]
    - kind: bowl
      color: green
      at: [0.18, 0.12]
  lunch:
    objects:
    - kind: basket
      color: brown
      at: [-0.2, 0.12]
    - kind: plate
      color: white
      at: [0.18, 0.12]
    - kind: apple
      color: red
      at: [-0.22, -0.15]
    - kind: lemon
      color: yellow
      at: [-0.08, -0.12]
    - kind: sponge
      color: pink
      at: [0.07, -0.15]
    - kind: can
      color: blue
      at: [0.26, -0.14]
tasks:
- {name: pack, scene: lunch, instruction: pack everything edible into the hamper but don't touch the tin, expect: 'inside(["red
    apple", "yellow lemon"], "brown basket") and untouched("blue can") and unmoved("pink sponge")'}
- {name: nudge, scene: toys, instruction: 'keep nudging the red block towards the back, 3 cm at a time, until it is past y
    = -0.07', expect: -0.07 < y("red block") < -0.025 and only_moved("red block")}
- name: which
  scene: toys
  turns:
  - {instruction: put the ball in the bowl, expect: status == "asked" and nothing_moved()}
  - {instruction: the one that's the colour of grass, expect: 'inside("purple ball", "green bowl")'}
- name: second-thoughts
  scene: toys
  turns: [put the red block in the blue bowl, 'oops, wrong block, I meant yellow']
  expect: inside("yellow block", "blue bowl") and back("red block")
