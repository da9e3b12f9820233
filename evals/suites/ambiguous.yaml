# The sentences are model-written, without sight of the training text.
scenes:
  three-blocks:
    objects:
      - {kind: block, color: red, at: [-0.15, -0.05]}
      - {kind: block, color: green, at: [0.0, -0.1]}
      - {kind: block, color: blue, at: [0.13, -0.05]}
      - {kind: bowl, color: yellow, at: [0.0, 0.13]}
  two-bowls:
    objects:
      - {kind: block, color: red, at: [-0.12, -0.1]}
      - {kind: block, color: yellow, at: [0.0, -0.12]}
      - {kind: block, color: blue, at: [0.12, -0.1]}
      - {kind: bowl, color: green, at: [-0.14, 0.1]}
      - {kind: bowl, color: blue, at: [0.14, 0.1]}
  four-blocks:
    objects:
      - {kind: block, color: red, at: [-0.16, 0.08]}
      - {kind: block, color: green, at: [-0.05, -0.1]}
      - {kind: block, color: blue, at: [0.07, 0.1]}
      - {kind: block, color: yellow, at: [0.17, -0.07]}
  fruit:
    objects:
      - {kind: apple, color: red, at: [-0.18, -0.1], name: apple}
      - {kind: lemon, color: yellow, at: [-0.04, -0.12], name: lemon}
      - {kind: banana, color: yellow, at: [0.14, -0.12], name: banana}
      - {kind: plate, color: white, at: [-0.15, 0.1], name: plate}
      - {kind: basket, color: brown, at: [0.13, 0.11], name: basket}
  drinks:
    objects:
      - {kind: can, color: red, at: [-0.2, -0.1]}
      - {kind: bottle, color: green, at: [0.0, -0.12], name: bottle}
      - {kind: mug, color: blue, at: [0.2, -0.1], name: mug}
      - {kind: tray, color: gray, at: [0.0, 0.13], name: tray}
      - {kind: sponge, color: yellow, at: [-0.22, 0.12], name: sponge}
  sizes:
    objects:
      - {kind: block, color: red, at: [-0.15, -0.08], size: [0.055, 0.055, 0.055], name: big block}
      - {kind: block, color: red, at: [0.0, -0.1], size: [0.028, 0.028, 0.028], name: small block}
      - {kind: block, color: blue, at: [0.14, -0.08]}
      - {kind: bowl, color: white, at: [-0.12, 0.12]}
      - {kind: tray, color: gray, at: [0.14, 0.12], name: tray}
  row:
    objects:
      - {kind: block, color: purple, at: [-0.2, -0.08]}
      - {kind: block, color: orange, at: [-0.1, -0.08]}
      - {kind: block, color: green, at: [0.0, -0.08]}
      - {kind: block, color: white, at: [0.1, -0.08]}
      - {kind: block, color: red, at: [0.2, -0.08]}
      - {kind: tray, color: gray, at: [0.0, 0.13], name: tray}
  balls:
    objects:
      - {kind: ball, color: red, at: [-0.18, -0.1]}
      - {kind: ball, color: green, at: [-0.06, -0.12]}
      - {kind: block, color: red, at: [0.06, -0.1]}
      - {kind: block, color: yellow, at: [0.17, -0.1]}
      - {kind: bowl, color: blue, at: [-0.12, 0.11]}
      - {kind: cup, color: white, at: [0.18, 0.12]}
  tower:
    objects:
      - {kind: block, color: red, at: [-0.14, 0.0]}
      - {kind: block, color: green, on_top_of: red block}
      - {kind: block, color: blue, at: [0.04, -0.1]}
      - {kind: block, color: yellow, at: [0.18, -0.08]}
      - {kind: bowl, color: white, at: [0.1, 0.13]}
  filled:
    objects:
      - {kind: bowl, color: blue, at: [-0.15, 0.1]}
      - {kind: block, color: red, inside: blue bowl}
      - {kind: bowl, color: green, at: [0.15, 0.1]}
      - {kind: block, color: yellow, at: [-0.08, -0.12]}
      - {kind: block, color: orange, at: [0.1, -0.12]}
  colours:
    objects:
      - {kind: block, color: pink, at: [-0.2, -0.1]}
      - {kind: block, color: brown, at: [-0.07, -0.12]}
      - {kind: block, color: cyan, at: [0.06, -0.1]}
      - {kind: block, color: purple, at: [0.19, -0.12]}
      - {kind: block, color: black, at: [0.2, 0.1]}
      - {kind: bowl, color: white, at: [-0.1, 0.11]}
  twins:
    objects:
      - {kind: block, color: red, at: [-0.18, -0.1]}
      - {kind: block, color: red, at: [0.16, -0.1]}
      - {kind: block, color: blue, at: [-0.08, -0.1]}
      - {kind: block, color: yellow, at: [-0.16, 0.13]}
      - {kind: bowl, color: green, at: [0.12, 0.11]}
  sparse:
    objects:
      - {kind: block, color: blue, at: [-0.1, 0.0]}
      - {kind: sponge, color: yellow, at: [0.12, -0.08], name: sponge}
      - {kind: block, color: orange, at: [0.1, 0.13]}
  clutter:
    objects:
      - {kind: apple, color: red, at: [-0.2, -0.12], name: apple}
      - {kind: can, color: blue, at: [0.0, -0.13]}
      - {kind: sponge, color: yellow, at: [0.2, -0.12], name: sponge}
      - {kind: bin, color: gray, at: [0.18, 0.14], name: bin}
      - {kind: bowl, color: white, at: [-0.18, 0.12]}
      - {kind: lemon, color: yellow, at: [-0.03, 0.05], name: lemon}
  column:
    objects:
      - {kind: block, color: red, at: [-0.15, 0.18]}
      - {kind: block, color: green, at: [-0.15, 0.02]}
      - {kind: block, color: blue, at: [-0.15, -0.14]}
      - {kind: block, color: yellow, at: [0.1, -0.14]}
      - {kind: plate, color: white, at: [0.14, 0.08], name: plate}
  matching:
    objects:
      - {kind: block, color: red, at: [-0.16, -0.12]}
      - {kind: block, color: blue, at: [0.0, -0.12]}
      - {kind: block, color: green, at: [0.16, -0.12]}
      - {kind: bowl, color: blue, at: [-0.2, 0.1]}
      - {kind: bowl, color: green, at: [0.0, 0.1]}
      - {kind: bowl, color: red, at: [0.2, 0.1]}
  two-apples:
    objects:
      - {kind: apple, color: red, at: [-0.15, -0.1]}
      - {kind: apple, color: green, at: [0.0, -0.12]}
      - {kind: lemon, color: yellow, at: [0.16, -0.1], name: lemon}
      - {kind: plate, color: white, at: [-0.14, 0.11], name: plate}
      - {kind: bowl, color: blue, at: [0.14, 0.11]}
  bowl-sizes:
    objects:
      - {kind: bowl, color: white, at: [-0.15, 0.1], size: [0.18, 0.18, 0.045], name: big bowl}
      - {kind: bowl, color: white, at: [0.16, 0.1], size: [0.115, 0.115, 0.04], name: small bowl}
      - {kind: block, color: red, at: [-0.1, -0.13]}
      - {kind: ball, color: green, at: [0.1, -0.13]}
  spread:
    objects:
      - {kind: block, color: red, at: [-0.21, -0.11]}
      - {kind: block, color: green, at: [-0.19, 0.13]}
      - {kind: block, color: blue, at: [0.19, 0.13]}
      - {kind: block, color: yellow, at: [0.2, -0.11]}
      - {kind: apple, color: red, at: [0.0, 0.01], name: apple}
  cups:
    objects:
      - {kind: cup, color: red, at: [-0.18, 0.1]}
      - {kind: cup, color: blue, at: [0.18, 0.1]}
      - {kind: ball, color: yellow, at: [-0.08, -0.12]}
      - {kind: block, color: green, at: [0.1, -0.12]}
  two-cans:
    objects:
      - {kind: can, color: red, at: [-0.18, -0.1]}
      - {kind: can, color: green, at: [0.18, -0.1]}
      - {kind: sponge, color: yellow, at: [0.0, -0.12], name: sponge}
      - {kind: tray, color: gray, at: [0.0, 0.13], name: tray}

tasks:
  - name: ambiguous-1
    group: ambiguous
    scene: three-blocks
    turns:
      - instruction: put the block in the bowl
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the green one
        expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: ambiguous-2
    group: ambiguous
    scene: two-bowls
    turns:
      - instruction: put the red block in the bowl
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: blue
        expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: ambiguous-3
    group: ambiguous
    scene: twins
    turns:
      - instruction: Move the red block into the bowl.
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the one on the right
        expect: inside("red block 2", "green bowl") and only_moved("red block 2")
  - name: ambiguous-4
    group: ambiguous
    scene: two-apples
    turns:
      - instruction: put the apple on the plate
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: The red one, please.
        expect: inside("red apple", "plate") and only_moved("red apple")
  - name: ambiguous-5
    group: ambiguous
    scene: cups
    turns:
      - instruction: drop the ball in the cup
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the red cup
        expect: inside("yellow ball", "red cup") and only_moved("yellow ball")
  - name: ambiguous-6
    group: ambiguous
    scene: two-cans
    turns:
      - instruction: can you put the can on the tray
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: green
        expect: inside("green can", "tray") and only_moved("green can")
  - name: ambiguous-7
    group: ambiguous
    scene: sizes
    turns:
      - instruction: red block on the tray
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the bigger one
        expect: inside("big block", "tray") and only_moved("big block")
  - name: ambiguous-8
    group: ambiguous
    scene: balls
    turns:
      - instruction: put the ball in the cup
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: I meant the green ball
        expect: inside("green ball", "white cup") and only_moved("green ball")
  - name: ambiguous-9
    group: ambiguous
    scene: balls
    turns:
      - instruction: put the red one in the bowl
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the ball
        expect: inside("red ball", "blue bowl") and only_moved("red ball")
  - name: ambiguous-10
    group: ambiguous
    scene: bowl-sizes
    turns:
      - instruction: the block goes in the white bowl
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the small one
        expect: inside("red block", "small bowl") and only_moved("red block")
  - name: ambiguous-11
    group: ambiguous
    scene: fruit
    turns:
      - instruction: put the yellow fruit in the basket
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: lemon
        expect: inside("lemon", "basket") and only_moved("lemon")
  - name: ambiguous-12
    group: ambiguous
    scene: four-blocks
    turns:
      - instruction: pick up the block
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: yellow one
        expect: held("yellow block") and only_moved("yellow block")
  - name: ambiguous-13
    group: ambiguous
    scene: row
    turns:
      - instruction: put the block next to the green one on the tray
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: the white one
        expect: inside("white block", "tray") and only_moved("white block")
  - name: ambiguous-14
    group: ambiguous
    scene: four-blocks
    turns:
      - instruction: stack the red block on the other block
        expect: status == "asked" and nothing_moved() and not held()
      - instruction: on the blue
        expect: on("red block", "blue block") and only_moved("red block")
  - name: ambiguous-15
    group: ambiguous
    scene: three-blocks
    instruction: put it in the bowl
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-16
    group: ambiguous
    scene: four-blocks
    instruction: move that one to the middle
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-17
    group: ambiguous
    scene: four-blocks
    instruction: put the green block over there
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-18
    group: ambiguous
    scene: sparse
    instruction: rotate the block 45 degrees clockwise
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-19
    group: ambiguous
    scene: sparse
    instruction: push the cube 5 cm to the left
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-20
    group: ambiguous
    scene: matching
    instruction: Please place the green block in the bowl.
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-21
    group: ambiguous
    scene: twins
    instruction: put the yellow block on the red block
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-22
    group: ambiguous
    scene: two-apples
    instruction: grab the apple
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-23
    group: ambiguous
    scene: two-apples
    instruction: lemon next to the apple
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-24
    group: ambiguous
    scene: two-cans
    instruction: put the sponge behind the can
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-25
    group: ambiguous
    scene: cups
    instruction: hover over the cup
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-26
    group: ambiguous
    scene: sizes
    instruction: Put the blue block on top of the red one.
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-27
    group: ambiguous
    scene: fruit
    instruction: pick up the piece of fruit
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-28
    group: ambiguous
    scene: fruit
    instruction: lift up the yellow thing
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-29
    group: ambiguous
    scene: row
    instruction: put the block at the end of the row on the tray
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-30
    group: ambiguous
    scene: balls
    instruction: stick the cube in the bowl
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-31
    group: ambiguous
    scene: bowl-sizes
    instruction: ball into the bowl
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-32
    group: ambiguous
    scene: colours
    instruction: The block should be moved to the bowl.
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-33
    group: ambiguous
    scene: two-bowls
    instruction: put the block in the green bowl for me
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-34
    group: ambiguous
    scene: twins
    instruction: swap the red block and the yellow block
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-35
    group: ambiguous
    scene: two-cans
    instruction: move the tin 5 cm toward me
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-36
    group: ambiguous
    scene: spread
    instruction: put the block beside the apple
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-37
    group: ambiguous
    scene: four-blocks
    instruction: put the red block
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-38
    group: ambiguous
    scene: matching
    instruction: put the block in its matching bowl
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-39
    group: ambiguous
    scene: cups
    instruction: move the green block in front of the cup
    expect: status == "asked" and nothing_moved() and not held()
  - name: ambiguous-40
    group: ambiguous
    scene: column
    instruction: put the block on the left onto the plate
    expect: status == "asked" and nothing_moved() and not held()

  - name: clear-1
    group: clear
    scene: three-blocks
    instruction: put a block in the bowl
    expect: any(inside(b, "yellow bowl") and only_moved(b) for b in ["red block", "green block", "blue block"])
  - name: clear-2
    group: clear
    scene: two-bowls
    instruction: put the red block in a bowl
    expect: inside("red block", ["green bowl", "blue bowl"]) and only_moved("red block")
  - name: clear-3
    group: clear
    scene: twins
    instruction: Move one of the red blocks into the bowl.
    expect: any(inside(b, "green bowl") and only_moved(b) for b in ["red block", "red block 2"])
  - name: clear-4
    group: clear
    scene: two-apples
    instruction: put an apple on the plate
    expect: any(inside(b, "plate") and only_moved(b) for b in ["red apple", "green apple"])
  - name: clear-5
    group: clear
    scene: cups
    instruction: drop the ball in either cup
    expect: inside("yellow ball", ["red cup", "blue cup"]) and only_moved("yellow ball")
  - name: clear-6
    group: clear
    scene: two-cans
    instruction: can you put a can on the tray, doesn't matter which
    expect: any(inside(b, "tray") and only_moved(b) for b in ["red can", "green can"])
  - name: clear-7
    group: clear
    scene: four-blocks
    instruction: pick up any block
    expect: any(held(b) and only_moved(b) for b in ["red block", "green block", "blue block", "yellow block"])
  - name: clear-8
    group: clear
    scene: balls
    instruction: put a ball in the cup
    expect: any(inside(b, "white cup") and only_moved(b) for b in ["red ball", "green ball"])
  - name: clear-9
    group: clear
    scene: fruit
    instruction: put a piece of fruit in the basket
    expect: any(inside(b, "basket") and only_moved(b) for b in ["apple", "lemon", "banana"])
  - name: clear-10
    group: clear
    scene: four-blocks
    instruction: stack the red block on some other block
    expect: on("red block", ["green block", "blue block", "yellow block"]) and only_moved("red block")
  - name: clear-11
    group: clear
    scene: sparse
    instruction: put the sponge in a corner
    expect: at("sponge", ["top left", "top right", "bottom left", "bottom right"]) and only_moved("sponge")
  - name: clear-12
    group: clear
    scene: row
    instruction: put any two blocks on the tray
    expect: count(inside(b, "tray") for b in ["purple block", "orange block", "green block", "white block", "red block"]) == 2 and count(moved(b) for b in ["purple block", "orange block", "green block", "white block", "red block"]) == 2 and only_moved(["purple block", "orange block", "green block", "white block", "red block"])
  - name: clear-13
    group: clear
    scene: colours
    instruction: Pick whichever block you like and put it in the bowl.
    expect: any(inside(b, "white bowl") and only_moved(b) for b in ["pink block", "brown block", "cyan block", "purple block", "black block"])
  - name: clear-14
    group: clear
    scene: balls
    instruction: put something red in the bowl
    expect: any(inside(b, "blue bowl") and only_moved(b) for b in ["red ball", "red block"])
  - name: clear-15
    group: clear
    scene: three-blocks
    instruction: put the green block in the bowl
    expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: clear-16
    group: clear
    scene: two-bowls
    instruction: put the red block in the blue bowl
    expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: clear-17
    group: clear
    scene: two-bowls
    instruction: put the yellow one in the left bowl
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: clear-18
    group: clear
    scene: twins
    instruction: Move the red block on the right into the bowl.
    expect: inside("red block 2", "green bowl") and only_moved("red block 2")
  - name: clear-19
    group: clear
    scene: twins
    instruction: move the red blocks into the bowl
    expect: inside(["red block", "red block 2"], "green bowl") and only_moved(["red block", "red block 2"])
  - name: clear-20
    group: clear
    scene: twins
    instruction: put the yellow block on the blue block
    expect: on("yellow block", "blue block") and only_moved("yellow block")
  - name: clear-21
    group: clear
    scene: twins
    instruction: swap the blue block and the yellow block
    expect: at("blue block", start("yellow block")) and at("yellow block", start("blue block")) and only_moved(["blue block", "yellow block"])
  - name: clear-22
    group: clear
    scene: two-apples
    instruction: put the green apple on the plate
    expect: inside("green apple", "plate") and only_moved("green apple")
  - name: clear-23
    group: clear
    scene: two-apples
    instruction: put the apples on the plate
    expect: inside(["red apple", "green apple"], "plate") and only_moved(["red apple", "green apple"])
  - name: clear-24
    group: clear
    scene: two-apples
    instruction: grab the lemon
    expect: held("lemon") and only_moved("lemon")
  - name: clear-25
    group: clear
    scene: two-apples
    instruction: put the apple nearest the lemon in the bowl
    expect: inside("green apple", "blue bowl") and only_moved("green apple")
  - name: clear-26
    group: clear
    scene: fruit
    instruction: put the apple on the plate
    expect: inside("apple", "plate") and only_moved("apple")
  - name: clear-27
    group: clear
    scene: fruit
    instruction: put the red fruit in the basket
    expect: inside("apple", "basket") and only_moved("apple")
  - name: clear-28
    group: clear
    scene: fruit
    instruction: put the long yellow fruit in the basket
    expect: inside("banana", "basket") and only_moved("banana")
  - name: clear-29
    group: clear
    scene: cups
    instruction: drop the ball in the blue cup
    expect: inside("yellow ball", "blue cup") and only_moved("yellow ball")
  - name: clear-30
    group: clear
    scene: cups
    instruction: hover over the red cup
    expect: at("gripper", "red cup") and nothing_moved()
  - name: clear-31
    group: clear
    scene: cups
    instruction: pick up the block
    expect: held("green block") and only_moved("green block")
  - name: clear-32
    group: clear
    scene: cups
    instruction: move the block to the middle
    expect: at("green block", "middle") and only_moved("green block")
  - name: clear-33
    group: clear
    scene: two-cans
    instruction: put the red can on the tray
    expect: inside("red can", "tray") and only_moved("red can")
  - name: clear-34
    group: clear
    scene: two-cans
    instruction: both cans on the tray
    expect: inside(["red can", "green can"], "tray") and only_moved(["red can", "green can"])
  - name: clear-35
    group: clear
    scene: two-cans
    instruction: move the green tin 5 cm toward me
    expect: moved("green can", 0, -0.05) and only_moved("green can")
  - name: clear-36
    group: clear
    scene: drinks
    instruction: can you put the can on the tray
    expect: inside("red can", "tray") and only_moved("red can")
  - name: clear-37
    group: clear
    scene: sizes
    instruction: big red block on the tray
    expect: inside("big block", "tray") and only_moved("big block")
  - name: clear-38
    group: clear
    scene: sizes
    instruction: Put the blue block on top of the larger red one.
    expect: on("blue block", "big block") and only_moved("blue block")
  - name: clear-39
    group: clear
    scene: sizes
    instruction: put the blue one in the bowl
    expect: inside("blue block", "white bowl") and only_moved("blue block")
  - name: clear-40
    group: clear
    scene: balls
    instruction: put the red ball in the cup
    expect: inside("red ball", "white cup") and only_moved("red ball")
  - name: clear-41
    group: clear
    scene: balls
    instruction: put the green one in the bowl
    expect: inside("green ball", "blue bowl") and only_moved("green ball")
  - name: clear-42
    group: clear
    scene: balls
    instruction: stick the yellow cube in the bowl
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: clear-43
    group: clear
    scene: bowl-sizes
    instruction: the block goes in the big bowl
    expect: inside("red block", "big bowl") and only_moved("red block")
  - name: clear-44
    group: clear
    scene: bowl-sizes
    instruction: ball into the bowl on the right
    expect: inside("green ball", "small bowl") and only_moved("green ball")
  - name: clear-45
    group: clear
    scene: row
    instruction: put the block next to the purple one on the tray
    expect: inside("orange block", "tray") and only_moved("orange block")
  - name: clear-46
    group: clear
    scene: row
    instruction: put the block at the left end of the row on the tray
    expect: inside("purple block", "tray") and only_moved("purple block")
  - name: clear-47
    group: clear
    scene: sparse
    instruction: rotate the orange block 45 degrees clockwise
    expect: turned("orange block", -45) and unmoved("orange block", within=0.03) and only_moved("orange block")
  - name: clear-48
    group: clear
    scene: sparse
    instruction: push the blue cube 5 cm to the left
    expect: moved("blue block", -0.05, 0) and only_moved("blue block")
  - name: clear-49
    group: clear
    scene: sparse
    instruction: stack the blue block on the other block
    expect: on("blue block", "orange block") and only_moved("blue block")
  - name: clear-50
    group: clear
    scene: matching
    instruction: Please place the green block in its matching bowl.
    expect: inside("green block", "green bowl") and only_moved("green block")
  - name: clear-51
    group: clear
    scene: matching
    instruction: put the blue block in the nearest bowl
    expect: inside("blue block", "green bowl") and only_moved("blue block")
  - name: clear-52
    group: clear
    scene: filled
    instruction: put the orange block in the bowl with nothing in it
    expect: inside("orange block", "green bowl") and only_moved("orange block")
  - name: clear-53
    group: clear
    scene: filled
    instruction: move the red block to the other bowl
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: clear-54
    group: clear
    scene: tower
    instruction: put the top block in the bowl
    expect: inside("green block", "white bowl") and only_moved("green block")
  - name: clear-55
    group: clear
    scene: spread
    instruction: put the blue block beside the apple
    expect: near("blue block", "apple") and only_moved("blue block")
  - name: clear-56
    group: clear
    scene: column
    instruction: put the block on the right onto the plate
    expect: inside("yellow block", "plate") and only_moved("yellow block")
  - name: clear-57
    group: clear
    scene: three-blocks
    instruction: take the blue block and put it in the bowl
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: clear-58
    group: clear
    scene: three-blocks
    instruction: put the blocks in the bowl
    expect: inside(["red block", "green block", "blue block"], "yellow bowl") and only_moved(["red block", "green block", "blue block"])
  - name: clear-59
    group: clear
    scene: clutter
    instruction: put the yellow fruit in the bowl
    expect: inside("lemon", "white bowl") and only_moved("lemon")
  - name: clear-60
    group: clear
    scene: colours
    instruction: The pink block should be moved to the bowl.
    expect: inside("pink block", "white bowl") and only_moved("pink block")
