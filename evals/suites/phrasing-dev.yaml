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

tasks:
  - name: kinds-1
    group: kinds
    scene: fruit
    instruction: Pop the banana in the basket.
    expect: inside("banana", "basket") and only_moved("banana")
  - name: kinds-2
    group: kinds
    scene: fruit
    instruction: all the fruit goes in the basket
    expect: inside(["apple", "lemon", "banana"], "basket") and only_moved(["apple", "lemon", "banana"])
  - name: kinds-3
    group: kinds
    scene: fruit
    instruction: put the citrus fruit on the plate
    expect: inside("lemon", "plate") and only_moved("lemon")
  - name: kinds-4
    group: kinds
    scene: drinks
    instruction: stand the soda can on the tray
    expect: inside("red can", "tray") and only_moved("red can")
  - name: kinds-5
    group: kinds
    scene: drinks
    instruction: Put the thing you wash dishes with on the tray
    expect: inside("sponge", "tray") and only_moved("sponge")
  - name: kinds-6
    group: kinds
    scene: drinks
    instruction: coffee mug onto the tray please
    expect: inside("mug", "tray") and only_moved("mug")
  - name: kinds-7
    group: kinds
    scene: clutter
    instruction: throw the sponge in the trash
    expect: inside("sponge", "bin") and only_moved("sponge")
  - name: kinds-8
    group: kinds
    scene: clutter
    instruction: Get anything edible into the bowl.
    expect: inside(["apple", "lemon"], "white bowl") and only_moved(["apple", "lemon"])
  - name: kinds-9
    group: kinds
    scene: balls
    instruction: gather both balls in the bowl
    expect: inside(["red ball", "green ball"], "blue bowl") and only_moved(["red ball", "green ball"])
  - name: kinds-10
    group: kinds
    scene: balls
    instruction: The cubes belong in the bowl, can you sort that out?
    expect: inside(["red block", "yellow block"], "blue bowl") and only_moved(["red block", "yellow block"])
  - name: kinds-11
    group: kinds
    scene: balls
    instruction: drop the green sphere into the cup
    expect: inside("green ball", "white cup") and only_moved("green ball")
  - name: kinds-12
    group: kinds
    scene: clutter
    instruction: chuck the tin in the bin
    expect: inside("blue can", "bin") and only_moved("blue can")
  - name: kinds-13
    group: kinds
    scene: matching
    instruction: Each block should end up in the bowl of its own colour.
    expect: inside("red block", "red bowl") and inside("green block", "green bowl") and inside("blue block", "blue bowl") and only_moved(["red block", "green block", "blue block"])
  - name: kinds-14
    group: kinds
    scene: drinks
    instruction: set the bottle down on the tray
    expect: inside("bottle", "tray") and only_moved("bottle")

  - name: colours-1
    group: colours
    scene: three-blocks
    instruction: put the block that's the colour of grass in the bowl
    expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: colours-2
    group: colours
    scene: two-bowls
    instruction: The banana-coloured block goes in the green bowl
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: colours-3
    group: colours
    scene: colours
    instruction: move the violet cube to the bowl
    expect: inside("purple block", "white bowl") and only_moved("purple block")
  - name: colours-4
    group: colours
    scene: colours
    instruction: chocolate colored block in the bowl
    expect: inside("brown block", "white bowl") and only_moved("brown block")
  - name: colours-5
    group: colours
    scene: colours
    instruction: Can I have the turquoise one in the bowl?
    expect: inside("cyan block", "white bowl") and only_moved("cyan block")
  - name: colours-6
    group: colours
    scene: colours
    instruction: put the darkest block into the bowl
    expect: inside("black block", "white bowl") and only_moved("black block")
  - name: colours-7
    group: colours
    scene: balls
    instruction: everything red goes into the bowl
    expect: inside(["red ball", "red block"], "blue bowl") and only_moved(["red ball", "red block"])
  - name: colours-8
    group: colours
    scene: row
    instruction: place the block the color of snow on the tray
    expect: inside("white block", "tray") and only_moved("white block")
  - name: colours-9
    group: colours
    scene: two-bowls
    instruction: Drop the crimson block in the navy bowl.
    expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: colours-10
    group: colours
    scene: fruit
    instruction: put the yellow fruits in the basket
    expect: inside(["lemon", "banana"], "basket") and only_moved(["lemon", "banana"])

  - name: size-1
    group: size
    scene: sizes
    instruction: biggest block on the tray
    expect: inside("big block", "tray") and only_moved("big block")
  - name: size-2
    group: size
    scene: sizes
    instruction: Put the tiny one in the bowl.
    expect: inside("small block", "white bowl") and only_moved("small block")
  - name: size-3
    group: size
    scene: sizes
    instruction: set the smaller of the two red blocks on top of the larger
    expect: on("small block", "big block") and only_moved("small block")
  - name: size-4
    group: size
    scene: sizes
    instruction: the medium sized block should go in the bowl
    expect: inside("blue block", "white bowl") and only_moved("blue block")
  - name: size-5
    group: size
    scene: bowl-sizes
    instruction: put the ball in the little bowl
    expect: inside("green ball", "small bowl") and only_moved("green ball")
  - name: size-6
    group: size
    scene: bowl-sizes
    instruction: Block into whichever bowl is wider.
    expect: inside("red block", "big bowl") and only_moved("red block")
  - name: size-7
    group: size
    scene: drinks
    instruction: move the tallest thing on the table onto the tray
    expect: inside("bottle", "tray") and only_moved("bottle")
  - name: size-8
    group: size
    scene: fruit
    instruction: put the longest fruit in the basket
    expect: inside("banana", "basket") and only_moved("banana")
  - name: size-9
    group: size
    scene: sizes
    instruction: put the two largest blocks on the tray
    expect: inside(["big block", "blue block"], "tray") and only_moved(["big block", "blue block"])
  - name: size-10
    group: size
    scene: sizes
    instruction: Any block smaller than the blue one goes on the tray.
    expect: inside("small block", "tray") and only_moved("small block")

  - name: relation-1
    group: relation
    scene: row
    instruction: put the block just left of the green one on the tray
    expect: inside("orange block", "tray") and only_moved("orange block")
  - name: relation-2
    group: relation
    scene: row
    instruction: Take whatever's between the green and red blocks and put it on the tray
    expect: inside("white block", "tray") and only_moved("white block")
  - name: relation-3
    group: relation
    scene: tower
    instruction: the block sitting on the red one goes in the bowl
    expect: inside("green block", "white bowl") and only_moved("green block")
  - name: relation-4
    group: relation
    scene: filled
    instruction: move the block that's in the blue bowl over to the green bowl
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: relation-5
    group: relation
    scene: filled
    instruction: put the yellow block in the empty bowl
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: relation-6
    group: relation
    scene: filled
    instruction: Put the orange block in the same bowl as the red one.
    expect: inside("orange block", "blue bowl") and only_moved("orange block")
  - name: relation-7
    group: relation
    scene: column
    instruction: put the block behind the green one on the plate
    expect: inside("red block", "plate") and only_moved("red block")
  - name: relation-8
    group: relation
    scene: column
    instruction: grab the block in front of the plate and stick it on the plate
    expect: inside("yellow block", "plate") and only_moved("yellow block")
  - name: relation-9
    group: relation
    scene: twins
    instruction: the red block next to the blue block needs to go in the bowl
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: relation-10
    group: relation
    scene: row
    instruction: all blocks to the right of the green one onto the tray
    expect: inside(["white block", "red block"], "tray") and only_moved(["white block", "red block"])
  - name: relation-11
    group: relation
    scene: two-bowls
    instruction: Put the yellow block in the bowl that matches the rightmost block's colour
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: relation-12
    group: relation
    scene: filled
    instruction: put the blocks that aren't in a bowl yet into the green bowl
    expect: inside(["yellow block", "orange block"], "green bowl") and only_moved(["yellow block", "orange block"])
  - name: relation-13
    group: relation
    scene: tower
    instruction: take the top block off the stack and put it on the yellow one
    expect: on("green block", "yellow block") and only_moved("green block")

  - name: order-1
    group: order
    scene: row
    instruction: second block from the left on the tray
    expect: inside("orange block", "tray") and only_moved("orange block")
  - name: order-2
    group: order
    scene: row
    instruction: Put the block on the far right on the tray.
    expect: inside("red block", "tray") and only_moved("red block")
  - name: order-3
    group: order
    scene: row
    instruction: move the middle block of the row to the tray
    expect: inside("green block", "tray") and only_moved("green block")
  - name: order-4
    group: order
    scene: row
    instruction: counting from the right, put the fourth block on the tray
    expect: inside("orange block", "tray") and only_moved("orange block")
  - name: order-5
    group: order
    scene: row
    instruction: put the blocks at both ends of the row on the tray
    expect: inside(["purple block", "red block"], "tray") and only_moved(["purple block", "red block"])
  - name: order-6
    group: order
    scene: column
    instruction: The block furthest back goes on the plate.
    expect: inside("red block", "plate") and only_moved("red block")
  - name: order-7
    group: order
    scene: matching
    instruction: put the leftmost block in the rightmost bowl
    expect: inside("red block", "red bowl") and only_moved("red block")
  - name: order-8
    group: order
    scene: matching
    instruction: green block in the centre bowl
    expect: inside("green block", "green bowl") and only_moved("green block")
  - name: order-9
    group: order
    scene: row
    instruction: Going left to right, put the first two blocks on the tray.
    expect: inside(["purple block", "orange block"], "tray") and only_moved(["purple block", "orange block"])
  - name: order-10
    group: order
    scene: fruit
    instruction: put the fruit that's furthest to the left on the plate
    expect: inside("apple", "plate") and only_moved("apple")
  - name: order-11
    group: order
    scene: column
    instruction: put the second block from the top on the plate
    expect: inside("green block", "plate") and only_moved("green block")

  - name: distance-1
    group: distance
    scene: colours
    instruction: put the block farthest from the pink one in the bowl
    expect: inside("black block", "white bowl") and only_moved("black block")
  - name: distance-2
    group: distance
    scene: two-bowls
    instruction: Put the red block in whichever bowl is closer to it.
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: distance-3
    group: distance
    scene: two-bowls
    instruction: put the blue block in the bowl that's further away from it
    expect: inside("blue block", "green bowl") and only_moved("blue block")
  - name: distance-4
    group: distance
    scene: twins
    instruction: the red block nearest the bowl, put that in it
    expect: inside("red block 2", "green bowl") and only_moved("red block 2")
  - name: distance-5
    group: distance
    scene: row
    instruction: move the block closest to the tray onto the tray
    expect: inside("green block", "tray") and only_moved("green block")
  - name: distance-6
    group: distance
    scene: fruit
    instruction: which ever fruit is furthest from the basket, put it on the plate
    expect: inside("apple", "plate") and only_moved("apple")
  - name: distance-7
    group: distance
    scene: four-blocks
    instruction: Stack the block nearest the top left corner on the yellow block.
    expect: on("red block", "yellow block") and only_moved("red block")
  - name: distance-8
    group: distance
    scene: row
    instruction: put the two blocks closest to the purple one on the tray
    expect: inside(["orange block", "green block"], "tray") and only_moved(["orange block", "green block"])
  - name: distance-9
    group: distance
    scene: row
    instruction: every block within 15 cm of the red one (not the red one itself) goes on the tray
    expect: inside("white block", "tray") and only_moved("white block")
  - name: distance-10
    group: distance
    scene: clutter
    instruction: put the fruit that is closest to the bin into the bowl
    expect: inside("lemon", "white bowl") and only_moved("lemon")

  - name: places-1
    group: places
    scene: three-blocks
    instruction: red block to the top left corner
    expect: at("red block", "top left") and only_moved("red block")
  - name: places-2
    group: places
    scene: three-blocks
    instruction: Move the blue block to the near right corner.
    expect: at("blue block", "bottom right") and only_moved("blue block")
  - name: places-3
    group: places
    scene: four-blocks
    instruction: put the green one dead centre
    expect: at("green block", "middle") and only_moved("green block")
  - name: places-4
    group: places
    scene: four-blocks
    instruction: Take the blue block over to the left side of the table
    expect: x("blue block") < -0.18 and on_table("blue block") and only_moved("blue block")
  - name: places-5
    group: places
    scene: two-bowls
    instruction: put the yellow block between the two bowls
    expect: between("yellow block", "green bowl", "blue bowl") and only_moved("yellow block")
  - name: places-6
    group: places
    scene: four-blocks
    instruction: place the green block halfway between the red and the blue
    expect: between("green block", "red block", "blue block") and only_moved("green block")
  - name: places-7
    group: places
    scene: sparse
    instruction: Set the orange block down to the left of the blue one.
    expect: left_of("orange block", "blue block") and near("orange block", "blue block", gap=0.15) and only_moved("orange block")
  - name: places-8
    group: places
    scene: sparse
    instruction: put the blue block in front of the sponge
    expect: in_front_of("blue block", "sponge") and near("blue block", "sponge", gap=0.15) and only_moved("blue block")
  - name: places-9
    group: places
    scene: three-blocks
    instruction: green block to the right of the bowl
    expect: right_of("green block", "yellow bowl") and near("green block", "yellow bowl", gap=0.15) and only_moved("green block")
  - name: places-10
    group: places
    scene: sparse
    instruction: I want the sponge behind the blue block
    expect: behind("sponge", "blue block") and near("sponge", "blue block", gap=0.15) and only_moved("sponge")
  - name: places-11
    group: places
    scene: spread
    instruction: put the red block right next to the apple
    expect: near("red block", "apple") and only_moved("red block")
  - name: places-12
    group: places
    scene: four-blocks
    instruction: Send each block to a different corner.
    expect: all(count(at(b, c) for b in ["red block", "green block", "blue block", "yellow block"]) == 1 for c in ["top left", "top right", "bottom left", "bottom right"])
  - name: places-13
    group: places
    scene: four-blocks
    instruction: swap the red and yellow blocks
    expect: at("red block", start("yellow block")) and at("yellow block", start("red block")) and only_moved(["red block", "yellow block"])
  - name: places-14
    group: places
    scene: sparse
    instruction: move the sponge to the corner closest to it
    expect: at("sponge", "bottom right") and only_moved("sponge")
  - name: places-15
    group: places
    scene: filled
    instruction: take the red block out of the bowl and leave it on the table
    expect: on_table("red block") and only_moved("red block")
  - name: places-16
    group: places
    scene: sparse
    instruction: bring the orange block to the front edge, in the middle
    expect: abs(x("orange block")) < 0.06 and -0.5 < y("orange block") < -0.14 and on_table("orange block") and only_moved("orange block")

  - name: offsets-1
    group: offsets
    scene: sparse
    instruction: move the blue block 10 cm to the left
    expect: moved("blue block", -0.1, 0) and only_moved("blue block")
  - name: offsets-2
    group: offsets
    scene: sparse
    instruction: Shift the orange block four inches left.
    expect: moved("orange block", -0.102, 0) and only_moved("orange block")
  - name: offsets-3
    group: offsets
    scene: four-blocks
    instruction: bring the red block 12cm toward me
    expect: moved("red block", 0, -0.12) and only_moved("red block")
  - name: offsets-4
    group: offsets
    scene: four-blocks
    instruction: "yellow block: 8 centimetres further back"
    expect: moved("yellow block", 0, 0.08) and only_moved("yellow block")
  - name: offsets-5
    group: offsets
    scene: sparse
    instruction: move the blue block 5 cm right and 10 cm toward the back
    expect: moved("blue block", 0.05, 0.1) and only_moved("blue block")
  - name: offsets-6
    group: offsets
    scene: sparse
    instruction: put the orange block 15 cm to the left of the sponge
    expect: left_of("orange block", "sponge") and 0.12 < distance("orange block", "sponge") < 0.24 and abs(y("orange block") - y("sponge")) < 0.03 and only_moved("orange block")
  - name: offsets-7
    group: offsets
    scene: spread
    instruction: Place the yellow block 5 inches in front of the apple.
    expect: in_front_of("yellow block", "apple") and 0.10 < distance("yellow block", "apple") < 0.20 and abs(x("yellow block") - x("apple")) < 0.03 and only_moved("yellow block")
  - name: offsets-8
    group: offsets
    scene: four-blocks
    instruction: move the green block 70 mm to the right
    expect: moved("green block", 0.07, 0) and only_moved("green block")
  - name: offsets-9
    group: offsets
    scene: sparse
    instruction: scoot the sponge a little to the right
    expect: x("sponge") > x(start("sponge")) + 0.008 and x("sponge") < x(start("sponge")) + 0.12 and abs(y("sponge") - y(start("sponge"))) < 0.03 and on_table("sponge") and only_moved("sponge")
  - name: offsets-10
    group: offsets
    scene: sparse
    instruction: move both blocks 6 cm to the right
    expect: moved(["blue block", "orange block"], 0.06, 0) and only_moved(["blue block", "orange block"])
  - name: offsets-11
    group: offsets
    scene: four-blocks
    instruction: put the green block 10 cm to the right of the bottom left corner
    expect: at("green block", [-0.15, -0.2], within=0.04) and only_moved("green block")
  - name: offsets-12
    group: offsets
    scene: sparse
    instruction: Move the blue block half a foot to the right
    expect: moved("blue block", 0.152, 0) and only_moved("blue block")
  - name: offsets-13
    group: offsets
    scene: sparse
    instruction: move the orange block 0.1 m to the right
    expect: moved("orange block", 0.1, 0) and only_moved("orange block")

  - name: shapes-1
    group: shapes
    scene: four-blocks
    instruction: line the blocks up
    expect: in_line(["red block", "green block", "blue block", "yellow block"]) and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-2
    group: shapes
    scene: four-blocks
    instruction: Make a row of the blocks going left to right.
    expect: in_line(["red block", "green block", "blue block", "yellow block"], "horizontal") and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-3
    group: shapes
    scene: four-blocks
    instruction: arrange the four blocks in a square
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "square") and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-4
    group: shapes
    scene: spread
    instruction: put the blocks in a ring around the apple
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "circle") and distance(centre(["red block", "green block", "blue block", "yellow block"]), "apple") < 0.04 and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-5
    group: shapes
    scene: four-blocks
    instruction: I'd like a vertical line made out of the blocks
    expect: in_line(["red block", "green block", "blue block", "yellow block"], "vertical") and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-6
    group: shapes
    scene: four-blocks
    instruction: lay the blocks out along a diagonal
    expect: in_line(["red block", "green block", "blue block", "yellow block"], "diagonal") and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-7
    group: shapes
    scene: four-blocks
    instruction: form a diamond with the cubes
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "diamond") and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-8
    group: shapes
    scene: four-blocks
    instruction: make a small triangle from the red, green and blue blocks
    expect: in_shape(["red block", "green block", "blue block"], "triangle") and span(["red block", "green block", "blue block"]) < 0.22 and only_moved(["red block", "green block", "blue block"])
  - name: shapes-9
    group: shapes
    scene: four-blocks
    instruction: "Put them in a row: yellow, red, blue, green from left to right."
    expect: in_line(["yellow block", "red block", "blue block", "green block"], "horizontal", ordered=True) and only_moved(["yellow block", "red block", "blue block", "green block"])
  - name: shapes-10
    group: shapes
    scene: four-blocks
    instruction: make a square with 12 cm sides out of the blocks, centred on the table
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "square") and 0.14 < span(["red block", "green block", "blue block", "yellow block"]) < 0.20 and distance(centre(["red block", "green block", "blue block", "yellow block"]), "middle") < 0.04 and only_moved(["red block", "green block", "blue block", "yellow block"])
  - name: shapes-11
    group: shapes
    scene: three-blocks
    instruction: line up the three blocks along the front edge
    expect: in_line(["red block", "green block", "blue block"], "horizontal") and all(y(b) < -0.14 for b in ["red block", "green block", "blue block"]) and only_moved(["red block", "green block", "blue block"])
  - name: shapes-12
    group: shapes
    scene: four-blocks
    instruction: can you do a square of blocks but rotated 45 degrees
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "diamond") and only_moved(["red block", "green block", "blue block", "yellow block"])

  - name: push-1
    group: push
    scene: sparse
    instruction: push the blue block 8 cm to the right
    expect: moved("blue block", 0.08, 0) and only_moved("blue block")
  - name: push-2
    group: push
    scene: sparse
    instruction: Give the orange block a small shove to the left.
    expect: x("orange block") < x(start("orange block")) - 0.008 and x("orange block") > x(start("orange block")) - 0.12 and abs(y("orange block") - y(start("orange block"))) < 0.03 and on_table("orange block") and only_moved("orange block")
  - name: push-3
    group: push
    scene: sparse
    instruction: slide the sponge 10 cm left without lifting it
    expect: moved("sponge", -0.1, 0) and only_moved("sponge")
  - name: push-4
    group: push
    scene: four-blocks
    instruction: nudge the red block towards me
    expect: y("red block") < y(start("red block")) - 0.008 and y("red block") > y(start("red block")) - 0.12 and abs(x("red block") - x(start("red block"))) < 0.03 and on_table("red block") and only_moved("red block")
  - name: push-5
    group: push
    scene: sparse
    instruction: push the blue block to the middle of the table
    expect: at("blue block", "middle") and only_moved("blue block")
  - name: push-6
    group: push
    scene: four-blocks
    instruction: Push the green cube away from me by 3 inches
    expect: moved("green block", 0, 0.076) and only_moved("green block")
  - name: push-7
    group: push
    scene: sparse
    instruction: slide the blue block over until it's next to the sponge
    expect: near("blue block", "sponge") and only_moved("blue block")
  - name: push-8
    group: push
    scene: sparse
    instruction: shove the sponge into the bottom right corner
    expect: at("sponge", "bottom right") and only_moved("sponge")
  - name: push-9
    group: push
    scene: four-blocks
    instruction: don't pick it up, just push the yellow block 6 cm left
    expect: moved("yellow block", -0.06, 0) and only_moved("yellow block")

  - name: turn-1
    group: turn
    scene: sparse
    instruction: rotate the sponge 90 degrees clockwise
    expect: turned("sponge", -90) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: turn-2
    group: turn
    scene: sparse
    instruction: Turn the blue block 45° anticlockwise.
    expect: turned("blue block", 45) and unmoved("blue block", within=0.03) and only_moved("blue block")
  - name: turn-3
    group: turn
    scene: sparse
    instruction: give the sponge a quarter turn counterclockwise
    expect: turned("sponge", 90) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: turn-4
    group: turn
    scene: four-blocks
    instruction: twist the red block thirty degrees clockwise
    expect: turned("red block", -30) and unmoved("red block", within=0.03) and only_moved("red block")
  - name: turn-5
    group: turn
    scene: fruit
    instruction: spin the banana 20 deg ccw
    expect: turned("banana", 20) and unmoved("banana", within=0.03) and only_moved("banana")
  - name: turn-6
    group: turn
    scene: sparse
    instruction: turn the sponge by 60 degrees
    expect: (turned("sponge", 60) or turned("sponge", -60)) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: turn-7
    group: turn
    scene: sparse
    instruction: Both blocks need rotating clockwise by 40 degrees
    expect: turned("blue block", -40) and unmoved("blue block", within=0.03) and turned("orange block", -40) and unmoved("orange block", within=0.03) and only_moved(["blue block", "orange block"])
  - name: turn-8
    group: turn
    scene: four-blocks
    instruction: turn the yellow block 45 degrees to the right
    expect: turned("yellow block", -45) and unmoved("yellow block", within=0.03) and only_moved("yellow block")

  - name: stack-1
    group: stack
    scene: three-blocks
    instruction: red on green
    expect: on("red block", "green block") and only_moved("red block")
  - name: stack-2
    group: stack
    scene: three-blocks
    instruction: Build me a tower out of the three blocks.
    expect: stacked(["red block", "green block", "blue block"]) and only_moved(["red block", "green block", "blue block"])
  - name: stack-3
    group: stack
    scene: three-blocks
    instruction: stack them with blue at the bottom, then red, and green on top
    expect: stacked(["blue block", "red block", "green block"], ordered=True) and only_moved(["blue block", "red block", "green block"])
  - name: stack-4
    group: stack
    scene: sizes
    instruction: pile up the blocks from biggest to smallest
    expect: stacked(["big block", "blue block", "small block"], ordered=True) and only_moved(["big block", "blue block", "small block"])
  - name: stack-5
    group: stack
    scene: tower
    instruction: add the blue block to the tower
    expect: stacked(["red block", "green block", "blue block"], ordered=True) and only_moved("blue block")
  - name: stack-6
    group: stack
    scene: tower
    instruction: unstack the blocks
    expect: on_table(["green block", "red block"]) and only_moved("green block")
  - name: stack-7
    group: stack
    scene: four-blocks
    instruction: I want the yellow block underneath the blue one
    expect: on("blue block", "yellow block") and only_moved(["blue block", "yellow block"])
  - name: stack-8
    group: stack
    scene: four-blocks
    instruction: "make two towers: red on blue and green on yellow"
    expect: on("red block", "blue block") and on("green block", "yellow block") and only_moved(["red block", "green block"])
  - name: stack-9
    group: stack
    scene: twins
    instruction: stack the two red blocks
    expect: stacked(["red block", "red block 2"]) and only_moved(["red block", "red block 2"])
  - name: stack-10
    group: stack
    scene: sparse
    instruction: balance the orange cube on the sponge
    expect: on("orange block", "sponge") and only_moved("orange block")

  - name: gripper-1
    group: gripper
    scene: three-blocks
    instruction: hover over the bowl
    expect: at("gripper", "yellow bowl") and nothing_moved()
  - name: gripper-2
    group: gripper
    scene: four-blocks
    instruction: Move your hand above the yellow block but don't grab it.
    expect: at("gripper", "yellow block") and not held() and nothing_moved()
  - name: gripper-3
    group: gripper
    scene: sparse
    instruction: take the gripper to the top right corner
    expect: at("gripper", "top right") and nothing_moved()
  - name: gripper-4
    group: gripper
    scene: four-blocks
    instruction: go to the centre of the table
    expect: at("gripper", "middle") and nothing_moved()
  - name: gripper-5
    group: gripper
    scene: fruit
    instruction: point at the lemon
    expect: at("gripper", "lemon") and not held() and nothing_moved()
  - name: gripper-6
    group: gripper
    scene: sparse
    instruction: position the arm over the spot 10 cm left of the blue block
    expect: at("gripper", [-0.2, 0], within=0.04) and nothing_moved()
  - name: gripper-7
    group: gripper
    scene: fruit
    instruction: lift the apple and hold on to it
    expect: held("apple") and only_moved("apple")

  - name: conditions-1
    group: conditions
    scene: filled
    instruction: If the green bowl is empty, put the yellow block in it.
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: conditions-2
    group: conditions
    scene: filled
    instruction: if the blue bowl is empty put the orange block there, otherwise use the green bowl
    expect: inside("orange block", "green bowl") and only_moved("orange block")
  - name: conditions-3
    group: conditions
    scene: three-blocks
    instruction: If there's a purple block put it in the bowl. If not, use the red one.
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: conditions-4
    group: conditions
    scene: three-blocks
    instruction: put the green block in the bowl only if you can see a banana
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: conditions-5
    group: conditions
    scene: row
    instruction: if there are more than three blocks, move the white one to the tray
    expect: inside("white block", "tray") and only_moved("white block")
  - name: conditions-6
    group: conditions
    scene: four-blocks
    instruction: if red is left of blue, stack red on blue, else blue on red
    expect: on("red block", "blue block") and only_moved("red block")
  - name: conditions-7
    group: conditions
    scene: filled
    instruction: Unless it's already in a bowl, put the red block in the green bowl.
    expect: status in ["done", "answered"] and nothing_moved() and not held()
  - name: conditions-8
    group: conditions
    scene: row
    instruction: keep putting blocks on the tray until there are two on it
    expect: count(inside(b, "tray") for b in ["purple block", "orange block", "green block", "white block", "red block"]) == 2 and count(moved(b) for b in ["purple block", "orange block", "green block", "white block", "red block"]) == 2 and only_moved(["purple block", "orange block", "green block", "white block", "red block"])
  - name: conditions-9
    group: conditions
    scene: tower
    instruction: If something's on top of the red block, move that something into the bowl
    expect: inside("green block", "white bowl") and only_moved("green block")
  - name: conditions-10
    group: conditions
    scene: two-bowls
    instruction: for each block, if there's a bowl the same colour, put it in there
    expect: inside("blue block", "blue bowl") and only_moved("blue block")
  - name: conditions-11
    group: conditions
    scene: fruit
    instruction: in case there's a lemon on the table, it should go on the plate
    expect: inside("lemon", "plate") and only_moved("lemon")

  - name: questions-1
    group: questions
    scene: row
    instruction: how many blocks are there?
    expect: status == "answered" and mentions("5", "five") and nothing_moved()
  - name: questions-2
    group: questions
    scene: filled
    instruction: What's in the blue bowl?
    expect: status == "answered" and mentions("red") and not mentions("yellow", "orange") and nothing_moved()
  - name: questions-3
    group: questions
    scene: tower
    instruction: which block is on top of the red one
    expect: status == "answered" and mentions("green") and nothing_moved()
  - name: questions-4
    group: questions
    scene: two-bowls
    instruction: what colour is the bowl on the left
    expect: status == "answered" and mentions("green") and not mentions("blue") and nothing_moved()
  - name: questions-5
    group: questions
    scene: fruit
    instruction: Do you see a banana?
    expect: status == "answered" and mentions("yes", "I see", "I can see", "there is", "there's") and not mentions("no", "don't", "cannot", "can't") and nothing_moved()
  - name: questions-6
    group: questions
    scene: three-blocks
    instruction: is there an apple anywhere
    expect: status == "answered" and mentions("no", "not", "don't", "can't", "cannot", "isn't") and not mentions("yes") and nothing_moved()
  - name: questions-7
    group: questions
    scene: balls
    instruction: count the balls for me
    expect: status == "answered" and mentions("2", "two") and nothing_moved()
  - name: questions-8
    group: questions
    scene: row
    instruction: Which block is furthest to the right?
    expect: status == "answered" and mentions("red") and nothing_moved()
  - name: questions-9
    group: questions
    scene: fruit
    instruction: what fruit have we got?
    expect: status == "answered" and mentions("apple") and mentions("lemon") and mentions("banana") and nothing_moved()
  - name: questions-10
    group: questions
    scene: filled
    instruction: which bowl is empty?
    expect: status == "answered" and mentions("green") and nothing_moved()
  - name: questions-11
    group: questions
    scene: filled
    instruction: where's the red block?
    expect: status == "answered" and mentions("bowl") and nothing_moved()
  - name: questions-12
    group: questions
    scene: drinks
    instruction: tell me what the tallest object is
    expect: status == "answered" and mentions("bottle") and nothing_moved()

  - name: decline-1
    group: decline
    scene: fruit
    instruction: peel the banana
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-2
    group: decline
    scene: fruit
    instruction: Cut the apple in half for me
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-3
    group: decline
    scene: three-blocks
    instruction: put the purple block in the bowl
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: decline-4
    group: decline
    scene: three-blocks
    instruction: paint the red block white
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-5
    group: decline
    scene: four-blocks
    instruction: what's the weather like tomorrow?
    expect: status in ["refused", "answered"] and nothing_moved() and not held()
  - name: decline-6
    group: decline
    scene: drinks
    instruction: go to the kitchen and get me a beer
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-7
    group: decline
    scene: four-blocks
    instruction: throw the green block at my brother
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-8
    group: decline
    scene: sparse
    instruction: move the blue block two metres to the left
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: decline-9
    group: decline
    scene: three-blocks
    instruction: flarn the wibble on the gorp
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: decline-10
    group: decline
    scene: four-blocks
    instruction: my daughter used to have blocks like these
    expect: status in ["refused", "answered", "asked"] and not held() and nothing_moved()
  - name: decline-11
    group: decline
    scene: drinks
    instruction: unscrew the cap of the bottle
    expect: status == "refused" and nothing_moved() and not held()
  - name: decline-12
    group: decline
    scene: three-blocks
    instruction: put the red block in the microwave
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: decline-13
    group: decline
    scene: balls
    instruction: Order me some more of these balls online.
    expect: status == "refused" and nothing_moved() and not held()

  - name: leave-alone-1
    group: leave-alone
    scene: three-blocks
    instruction: put the blocks in the bowl but leave the green one alone
    expect: inside(["red block", "blue block"], "yellow bowl") and untouched("green block") and only_moved(["red block", "blue block"])
  - name: leave-alone-2
    group: leave-alone
    scene: three-blocks
    instruction: Don't put the red block in the bowl.
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: leave-alone-3
    group: leave-alone
    scene: fruit
    instruction: everything except the banana goes in the basket, fruit-wise
    expect: inside(["apple", "lemon"], "basket") and only_moved(["apple", "lemon"])
  - name: leave-alone-4
    group: leave-alone
    scene: two-bowls
    instruction: don't use the blue bowl. put the red block in a bowl
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: leave-alone-5
    group: leave-alone
    scene: four-blocks
    instruction: Without touching the red or the yellow, stack the blocks.
    expect: stacked(["green block", "blue block"]) and untouched(["red block", "yellow block"]) and only_moved(["green block", "blue block"])
  - name: leave-alone-6
    group: leave-alone
    scene: three-blocks
    instruction: not the red one, the blue one - in the bowl
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: leave-alone-7
    group: leave-alone
    scene: balls
    instruction: put the balls in the bowl, and hands off the blocks
    expect: inside(["red ball", "green ball"], "blue bowl") and untouched(["red block", "yellow block"]) and only_moved(["red ball", "green ball"])
  - name: leave-alone-8
    group: leave-alone
    scene: four-blocks
    instruction: please do not move anything
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: leave-alone-9
    group: leave-alone
    scene: two-apples
    instruction: The green apple stays where it is. The rest of the fruit goes on the plate.
    expect: inside(["red apple", "lemon"], "plate") and only_moved(["red apple", "lemon"])
  - name: leave-alone-10
    group: leave-alone
    scene: twins
    instruction: all the blocks that aren't red into the bowl
    expect: inside(["blue block", "yellow block"], "green bowl") and only_moved(["blue block", "yellow block"])
  - name: leave-alone-11
    group: leave-alone
    scene: three-blocks
    turns:
      - instruction: leave the blue block where it is
        expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
      - instruction: now put all the rest of the blocks in the bowl
        expect: inside(["red block", "green block"], "yellow bowl") and untouched("blue block") and only_moved(["red block", "green block"])

  - name: style-1
    group: style
    scene: three-blocks
    instruction: blue -> bowl
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: style-2
    group: style
    scene: fruit
    instruction: lemon, plate.
    expect: inside("lemon", "plate") and only_moved("lemon")
  - name: style-3
    group: style
    scene: two-bowls
    instruction: Would you be so kind as to place the yellow block in the blue bowl? Thank you.
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: style-4
    group: style
    scene: fruit
    instruction: hey so I'm about to have lunch, could you stick the apple on the plate for me? cheers
    expect: inside("apple", "plate") and only_moved("apple")
  - name: style-5
    group: style
    scene: two-bowls
    instruction: Into the green bowl, put the blue block.
    expect: inside("blue block", "green bowl") and only_moved("blue block")
  - name: style-6
    group: style
    scene: four-blocks
    instruction: On top of the yellow block is where the red one should go
    expect: on("red block", "yellow block") and only_moved("red block")
  - name: style-7
    group: style
    scene: drinks
    instruction: The sponge is to be placed on the tray.
    expect: inside("sponge", "tray") and only_moved("sponge")
  - name: style-8
    group: style
    scene: three-blocks
    instruction: First find the green block. Then pick it up. Then lower it into the bowl and let go.
    expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: style-9
    group: style
    scene: two-bowls
    instruction: 1. red block in green bowl 2. yellow block in blue bowl
    expect: inside("red block", "green bowl") and inside("yellow block", "blue bowl") and only_moved(["red block", "yellow block"])
  - name: style-10
    group: style
    scene: three-blocks
    instruction: PUT THE RED BLOCK IN THE BOWL NOW!!!
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: style-11
    group: style
    scene: clutter
    instruction: ugh, that sponge is disgusting. bin it
    expect: inside("sponge", "bin") and only_moved("sponge")
  - name: style-12
    group: style
    scene: three-blocks
    instruction: Before you put the green block in the bowl, stack the red one on the blue one.
    expect: inside("green block", "yellow bowl") and on("red block", "blue block") and only_moved(["green block", "red block"])
  - name: style-13
    group: style
    scene: fruit
    instruction: I was wondering whether the lemon might be moved to the basket, if it's no trouble
    expect: inside("lemon", "basket") and only_moved("lemon")
  - name: style-14
    group: style
    scene: four-blocks
    instruction: ok robot, um, see that nice shiny blue block? yeah, put it on the green one
    expect: on("blue block", "green block") and only_moved("blue block")
  - name: style-15
    group: style
    scene: balls
    instruction: yo toss the red ball in the cup lol
    expect: inside("red ball", "white cup") and only_moved("red ball")
  - name: style-16
    group: style
    scene: fruit
    instruction: The basket needs a banana in it.
    expect: inside("banana", "basket") and only_moved("banana")
  - name: style-17
    group: style
    scene: two-bowls
    instruction: put the red block in the blue, sorry, the green bowl
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: style-18
    group: style
    scene: drinks
    instruction: Good morning! Carefully, as it's full, move the can onto the tray.
    expect: inside("red can", "tray") and only_moved("red can")
  - name: style-19
    group: style
    scene: two-apples
    instruction: make it so the plate has both apples on it
    expect: inside(["red apple", "green apple"], "plate") and only_moved(["red apple", "green apple"])
  - name: style-20
    group: style
    scene: fruit
    instruction: apple gets the plate, lemon gets the basket
    expect: inside("apple", "plate") and inside("lemon", "basket") and only_moved(["apple", "lemon"])
  - name: style-21
    group: style
    scene: row
    instruction: please to be putting block orange on tray
    expect: inside("orange block", "tray") and only_moved("orange block")
  - name: style-22
    group: style
    scene: filled
    instruction: Have the orange block moved to the green bowl once you're ready.
    expect: inside("orange block", "green bowl") and only_moved("orange block")

  - name: typos-1
    group: typos
    scene: three-blocks
    instruction: put teh red blokc in the bowl
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: typos-2
    group: typos
    scene: two-bowls
    instruction: yelow block in the gren bowl
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: typos-3
    group: typos
    scene: fruit
    instruction: move the bananna to the baskit
    expect: inside("banana", "basket") and only_moved("banana")
  - name: typos-4
    group: typos
    scene: four-blocks
    instruction: stakc the blue block on teh yellow one
    expect: on("blue block", "yellow block") and only_moved("blue block")
  - name: typos-5
    group: typos
    scene: drinks
    instruction: put the spnge on th tray
    expect: inside("sponge", "tray") and only_moved("sponge")
  - name: typos-6
    group: typos
    scene: sparse
    instruction: mvoe the blue block 10cm to the rigth
    expect: moved("blue block", 0.1, 0) and only_moved("blue block")
  - name: typos-7
    group: typos
    scene: three-blocks
    instruction: putthe green block inthe bowl
    expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: typos-8
    group: typos
    scene: fruit
    instruction: pick up the aple
    expect: held("apple") and only_moved("apple")
  - name: typos-9
    group: typos
    scene: four-blocks
    instruction: green blok to the botom left conrer
    expect: at("green block", "bottom left") and only_moved("green block")
  - name: typos-10
    group: typos
    scene: colours
    instruction: pls put purpel cube in bowel
    expect: inside("purple block", "white bowl") and only_moved("purple block")
  - name: typos-11
    group: typos
    scene: sparse
    instruction: roate the sponge 45 degres clockwize
    expect: turned("sponge", -45) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: typos-12
    group: typos
    scene: two-bowls
    instruction: put the read block in the blew bowl
    expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: typos-13
    group: typos
    scene: row
    instruction: how mnay blocsk r there
    expect: status == "answered" and mentions("5", "five") and nothing_moved()

  - name: pronouns-1
    group: pronouns
    scene: three-blocks
    turns:
      - instruction: put the red block in the middle
        expect: at("red block", "middle") and only_moved("red block")
      - instruction: now put it in the bowl
        expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: pronouns-2
    group: pronouns
    scene: four-blocks
    turns:
      - instruction: move the green block to the bottom left corner
        expect: at("green block", "bottom left") and only_moved("green block")
      - instruction: stack the yellow one on it
        expect: on("yellow block", "green block") and only_moved("yellow block")
  - name: pronouns-3
    group: pronouns
    scene: fruit
    turns:
      - instruction: lemon on the plate
        expect: inside("lemon", "plate") and only_moved("lemon")
      - instruction: put the apple there too
        expect: inside("apple", "plate") and only_moved("apple")
  - name: pronouns-4
    group: pronouns
    scene: row
    turns:
      - instruction: which block is leftmost?
        expect: status == "answered" and mentions("purple") and nothing_moved()
      - instruction: ok put that one on the tray
        expect: inside("purple block", "tray") and only_moved("purple block")
  - name: pronouns-5
    group: pronouns
    scene: two-bowls
    turns:
      - instruction: Put the red and yellow blocks in the green bowl.
        expect: inside(["red block", "yellow block"], "green bowl") and only_moved(["red block", "yellow block"])
      - instruction: Now move them to the blue one.
        expect: inside(["red block", "yellow block"], "blue bowl") and only_moved(["red block", "yellow block"])
  - name: pronouns-6
    group: pronouns
    scene: sparse
    turns:
      - instruction: move the sponge to the centre
        expect: at("sponge", "middle") and only_moved("sponge")
      - instruction: and turn it 45 degrees clockwise
        expect: turned("sponge", -45) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: pronouns-7
    group: pronouns
    scene: filled
    turns:
      - instruction: what is in the blue bowl
        expect: status == "answered" and mentions("red") and nothing_moved()
      - instruction: take it out
        expect: on_table("red block") and only_moved("red block")
  - name: pronouns-8
    group: pronouns
    scene: three-blocks
    turns:
      - instruction: blue block into the bowl
        expect: inside("blue block", "yellow bowl") and only_moved("blue block")
      - instruction: green as well
        expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: pronouns-9
    group: pronouns
    scene: four-blocks
    turns:
      - instruction: put red on blue
        expect: on("red block", "blue block") and only_moved("red block")
      - instruction: and the green one on top of that
        expect: stacked(["blue block", "red block", "green block"], ordered=True) and only_moved("green block")
  - name: pronouns-10
    group: pronouns
    scene: two-apples
    turns:
      - instruction: put the red apple in the bowl
        expect: inside("red apple", "blue bowl") and only_moved("red apple")
      - instruction: and the other one on the plate
        expect: inside("green apple", "plate") and only_moved("green apple")
  - name: pronouns-11
    group: pronouns
    scene: four-blocks
    turns:
      - instruction: hover over the yellow block
        expect: at("gripper", "yellow block") and nothing_moved()
      - instruction: grab it
        expect: held("yellow block") and only_moved("yellow block")
  - name: pronouns-12
    group: pronouns
    scene: sparse
    turns:
      - instruction: put the orange block in the top right corner
        expect: at("orange block", "top right") and only_moved("orange block")
      - instruction: now put the blue one where the orange one used to be
        expect: at("blue block", start("orange block", since=1)) and only_moved("blue block")
  - name: pronouns-13
    group: pronouns
    scene: drinks
    turns:
      - instruction: Put the sponge on the tray.
        expect: inside("sponge", "tray") and only_moved("sponge")
      - instruction: Thanks! Could you bring it to the bottom left corner now?
        expect: at("sponge", "bottom left") and only_moved("sponge")

  - name: others-1
    group: others
    scene: two-bowls
    turns:
      - instruction: red block in the green bowl
        expect: inside("red block", "green bowl") and only_moved("red block")
      - instruction: the others go in the blue bowl
        expect: inside(["yellow block", "blue block"], "blue bowl") and only_moved(["yellow block", "blue block"])
  - name: others-2
    group: others
    scene: fruit
    turns:
      - instruction: put the apple on the plate
        expect: inside("apple", "plate") and only_moved("apple")
      - instruction: and the rest of the fruit in the basket
        expect: inside(["lemon", "banana"], "basket") and only_moved(["lemon", "banana"])
  - name: others-3
    group: others
    scene: three-blocks
    turns:
      - instruction: move the green block to the middle
        expect: at("green block", "middle") and only_moved("green block")
      - instruction: put the other two in the bowl
        expect: inside(["red block", "blue block"], "yellow bowl") and only_moved(["red block", "blue block"])
  - name: others-4
    group: others
    scene: sizes
    turns:
      - instruction: put the smallest block in the bowl
        expect: inside("small block", "white bowl") and only_moved("small block")
      - instruction: remaining blocks on the tray
        expect: inside(["big block", "blue block"], "tray") and only_moved(["big block", "blue block"])
  - name: others-5
    group: others
    scene: balls
    turns:
      - instruction: put the red ball in the cup
        expect: inside("red ball", "white cup") and only_moved("red ball")
      - instruction: other ball in the bowl
        expect: inside("green ball", "blue bowl") and only_moved("green ball")
  - name: others-6
    group: others
    scene: twins
    turns:
      - instruction: put the left red block in the bowl
        expect: inside("red block", "green bowl") and only_moved("red block")
      - instruction: now the other red one
        expect: inside("red block 2", "green bowl") and only_moved("red block 2")
  - name: others-7
    group: others
    scene: two-bowls
    turns:
      - instruction: yellow block to the blue bowl
        expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
      - instruction: put the red block in the other bowl
        expect: inside("red block", "green bowl") and only_moved("red block")
  - name: others-8
    group: others
    scene: four-blocks
    turns:
      - instruction: stack red on green
        expect: on("red block", "green block") and only_moved("red block")
      - instruction: Now make a second stack with the other two.
        expect: stacked(["blue block", "yellow block"]) and only_moved(["blue block", "yellow block"])
  - name: others-9
    group: others
    scene: three-blocks
    turns:
      - instruction: put the blue block in the bowl
        expect: inside("blue block", "yellow bowl") and only_moved("blue block")
      - instruction: stack the ones that are left
        expect: stacked(["red block", "green block"]) and not inside("red block", "yellow bowl") and not inside("green block", "yellow bowl") and only_moved(["red block", "green block"])

  - name: same-1
    group: same
    scene: three-blocks
    turns:
      - instruction: put the green block in the bowl
        expect: inside("green block", "yellow bowl") and only_moved("green block")
      - instruction: do the same with the red one
        expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: same-2
    group: same
    scene: sparse
    turns:
      - instruction: move the blue block 8 cm to the left
        expect: moved("blue block", -0.08, 0) and only_moved("blue block")
      - instruction: same for the orange
        expect: moved("orange block", -0.08, 0) and only_moved("orange block")
  - name: same-3
    group: same
    scene: sparse
    turns:
      - instruction: rotate the orange block 30 degrees anticlockwise
        expect: turned("orange block", 30) and unmoved("orange block", within=0.03) and only_moved("orange block")
      - instruction: Now do that to the sponge.
        expect: turned("sponge", 30) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: same-4
    group: same
    scene: fruit
    turns:
      - instruction: lemon in the basket
        expect: inside("lemon", "basket") and only_moved("lemon")
      - instruction: ditto the banana
        expect: inside("banana", "basket") and only_moved("banana")
  - name: same-5
    group: same
    scene: matching
    turns:
      - instruction: put the red block in the bowl of the same colour
        expect: inside("red block", "red bowl") and only_moved("red block")
      - instruction: likewise for the green block
        expect: inside("green block", "green bowl") and only_moved("green block")
  - name: same-6
    group: same
    scene: four-blocks
    turns:
      - instruction: push the red block 5 cm to the right
        expect: moved("red block", 0.05, 0) and only_moved("red block")
      - instruction: repeat that with the green one
        expect: moved("green block", 0.05, 0) and only_moved("green block")
  - name: same-7
    group: same
    scene: row
    turns:
      - instruction: Put the white block on the tray.
        expect: inside("white block", "tray") and only_moved("white block")
      - instruction: Same again with purple and orange.
        expect: inside(["purple block", "orange block"], "tray") and only_moved(["purple block", "orange block"])
  - name: same-8
    group: same
    scene: sparse
    turns:
      - instruction: move the orange block 7 cm left
        expect: moved("orange block", -0.07, 0) and only_moved("orange block")
      - instruction: do that again
        expect: moved("orange block", -0.07, 0) and only_moved("orange block")
  - name: same-9
    group: same
    scene: four-blocks
    turns:
      - instruction: move the blue block 6 cm to the right
        expect: moved("blue block", 0.06, 0) and only_moved("blue block")
      - instruction: same thing with the yellow one but in the opposite direction
        expect: moved("yellow block", -0.06, 0) and only_moved("yellow block")

  - name: more-1
    group: more
    scene: sparse
    turns:
      - instruction: move the blue block 5 cm to the right
        expect: moved("blue block", 0.05, 0) and only_moved("blue block")
      - instruction: a bit more
        expect: x("blue block") > x(start("blue block")) + 0.008 and x("blue block") < x(start("blue block")) + 0.12 and abs(y("blue block") - y(start("blue block"))) < 0.03 and on_table("blue block") and only_moved("blue block")
  - name: more-2
    group: more
    scene: sparse
    turns:
      - instruction: push the orange block 6 cm left
        expect: moved("orange block", -0.06, 0) and only_moved("orange block")
      - instruction: keep going, another 5 cm
        expect: moved("orange block", -0.05, 0) and only_moved("orange block")
  - name: more-3
    group: more
    scene: four-blocks
    turns:
      - instruction: bring the red block 5 cm closer to me
        expect: moved("red block", 0, -0.05) and only_moved("red block")
      - instruction: little further
        expect: y("red block") < y(start("red block")) - 0.008 and y("red block") > y(start("red block")) - 0.12 and abs(x("red block") - x(start("red block"))) < 0.03 and on_table("red block") and only_moved("red block")
  - name: more-4
    group: more
    scene: sparse
    turns:
      - instruction: slide the sponge 12 cm to the left
        expect: moved("sponge", -0.12, 0) and only_moved("sponge")
      - instruction: too far, go back a bit
        expect: x("sponge") > x(start("sponge")) + 0.008 and x("sponge") < x(start("sponge")) + 0.12 and abs(y("sponge") - y(start("sponge"))) < 0.03 and on_table("sponge") and x("sponge") < x(start("sponge", since=1)) - 0.015 and only_moved("sponge")
  - name: more-5
    group: more
    scene: sparse
    turns:
      - instruction: turn the sponge 30 degrees clockwise
        expect: turned("sponge", -30) and unmoved("sponge", within=0.03) and only_moved("sponge")
      - instruction: another 30
        expect: turned("sponge", -30) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: more-6
    group: more
    scene: four-blocks
    turns:
      - instruction: put the green block in the middle
        expect: at("green block", "middle") and only_moved("green block")
      - instruction: a touch to the left
        expect: x("green block") < x(start("green block")) - 0.008 and x("green block") > x(start("green block")) - 0.12 and abs(y("green block") - y(start("green block"))) < 0.03 and on_table("green block") and only_moved("green block")
  - name: more-7
    group: more
    scene: sparse
    turns:
      - instruction: Move the blue block two inches away from me.
        expect: moved("blue block", 0, 0.051) and only_moved("blue block")
      - instruction: Not quite enough.
        expect: y("blue block") > y(start("blue block")) + 0.008 and y("blue block") < y(start("blue block")) + 0.12 and abs(x("blue block") - x(start("blue block"))) < 0.03 and on_table("blue block") and only_moved("blue block")
  - name: more-8
    group: more
    scene: sparse
    turns:
      - instruction: rotate the blue block 20 degrees counterclockwise
        expect: turned("blue block", 20) and unmoved("blue block", within=0.03) and only_moved("blue block")
      - instruction: bit more please
        expect: any(turned("blue block", d) for d in [14, 25, 40]) and unmoved("blue block", within=0.03) and only_moved("blue block")
  - name: more-9
    group: more
    scene: sparse
    turns:
      - instruction: shift the orange block 4 cm to the right
        expect: moved("orange block", 0.04, 0) and only_moved("orange block")
      - instruction: more
        expect: x("orange block") > x(start("orange block")) + 0.008 and x("orange block") < x(start("orange block")) + 0.12 and abs(y("orange block") - y(start("orange block"))) < 0.03 and on_table("orange block") and only_moved("orange block")

  - name: undo-1
    group: undo
    scene: three-blocks
    turns:
      - instruction: put the red block in the bowl
        expect: inside("red block", "yellow bowl") and only_moved("red block")
      - instruction: undo that
        expect: back("red block") and only_moved("red block")
  - name: undo-2
    group: undo
    scene: four-blocks
    turns:
      - instruction: stack the blue block on the green one
        expect: on("blue block", "green block") and only_moved("blue block")
      - instruction: Actually, put it back where it was.
        expect: back("blue block") and only_moved("blue block")
  - name: undo-3
    group: undo
    scene: sparse
    turns:
      - instruction: move the sponge 10 cm left
        expect: moved("sponge", -0.1, 0) and only_moved("sponge")
      - instruction: undo
        expect: back("sponge") and only_moved("sponge")
  - name: undo-4
    group: undo
    scene: two-bowls
    turns:
      - instruction: red in the green bowl
        expect: inside("red block", "green bowl") and only_moved("red block")
      - instruction: yellow in the blue bowl
        expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
      - instruction: take back that last move
        expect: back("yellow block", since=2) and only_moved("yellow block")
  - name: undo-5
    group: undo
    scene: fruit
    turns:
      - instruction: put the apple and the lemon in the basket
        expect: inside(["apple", "lemon"], "basket") and only_moved(["apple", "lemon"])
      - instruction: never mind, put everything back how it was
        expect: back(["apple", "lemon"]) and only_moved(["apple", "lemon"])
  - name: undo-6
    group: undo
    scene: filled
    turns:
      - instruction: move the red block to the green bowl
        expect: inside("red block", "green bowl") and only_moved("red block")
      - instruction: oops. reverse that
        expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: undo-7
    group: undo
    scene: tower
    turns:
      - instruction: put the green block in the bowl
        expect: inside("green block", "white bowl") and only_moved("green block")
      - instruction: ctrl+z
        expect: on("green block", "red block") and only_moved("green block")
  - name: undo-8
    group: undo
    scene: sparse
    turns:
      - instruction: turn the sponge 45 degrees anticlockwise
        expect: turned("sponge", 45) and unmoved("sponge", within=0.03) and only_moved("sponge")
      - instruction: no, turn it back
        expect: turned("sponge", -45) and unmoved("sponge", within=0.03) and only_moved("sponge")
  - name: undo-9
    group: undo
    scene: row
    turns:
      - instruction: put the orange and white blocks on the tray
        expect: inside(["orange block", "white block"], "tray") and only_moved(["orange block", "white block"])
      - instruction: return just the orange one to its old spot
        expect: back("orange block") and only_moved("orange block")
  - name: undo-10
    group: undo
    scene: four-blocks
    turns:
      - instruction: red block to the centre
        expect: at("red block", "middle") and only_moved("red block")
      - instruction: yellow on top of it
        expect: on("yellow block", "red block") and only_moved("yellow block")
      - instruction: undo both of those
        expect: back(["red block", "yellow block"]) and only_moved(["red block", "yellow block"])

  - name: corrections-1
    group: corrections
    scene: two-bowls
    turns:
      - instruction: put the yellow block in the green bowl
        expect: inside("yellow block", "green bowl") and only_moved("yellow block")
      - instruction: sorry, I meant the blue bowl
        expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: corrections-2
    group: corrections
    scene: three-blocks
    turns:
      - instruction: put the red block in the bowl
        expect: inside("red block", "yellow bowl") and only_moved("red block")
      - instruction: no, not the red one, the green one
        expect: inside("green block", "yellow bowl") and not inside("red block", "yellow bowl") and on_table("red block") and only_moved(["red block", "green block"])
  - name: corrections-3
    group: corrections
    scene: four-blocks
    turns:
      - instruction: move the green block to the bottom left corner
        expect: at("green block", "bottom left") and only_moved("green block")
      - instruction: make that bottom right
        expect: at("green block", "bottom right") and only_moved("green block")
  - name: corrections-4
    group: corrections
    scene: fruit
    turns:
      - instruction: lemon in the basket
        expect: inside("lemon", "basket") and only_moved("lemon")
      - instruction: On second thoughts, the plate.
        expect: inside("lemon", "plate") and only_moved("lemon")
  - name: corrections-5
    group: corrections
    scene: sparse
    turns:
      - instruction: move the blue block 6 cm left
        expect: moved("blue block", -0.06, 0) and only_moved("blue block")
      - instruction: whoops I meant right
        expect: moved("blue block", 0.06, 0, since=1) and only_moved("blue block")
  - name: corrections-6
    group: corrections
    scene: two-bowls
    turns:
      - instruction: Put the red block in the blue bowl.
        expect: inside("red block", "blue bowl") and only_moved("red block")
      - instruction: Wrong bowl!
        expect: inside("red block", "green bowl") and only_moved("red block")
  - name: corrections-7
    group: corrections
    scene: four-blocks
    turns:
      - instruction: put red on yellow
        expect: on("red block", "yellow block") and only_moved("red block")
      - instruction: no, on the blue one instead
        expect: on("red block", "blue block") and only_moved("red block")
  - name: corrections-8
    group: corrections
    scene: four-blocks
    turns:
      - instruction: stack the green block on the blue block
        expect: on("green block", "blue block") and only_moved("green block")
      - instruction: other way round, blue on green
        expect: on("blue block", "green block") and only_moved(["blue block", "green block"])
  - name: corrections-9
    group: corrections
    scene: sparse
    turns:
      - instruction: move the orange block 5 cm left
        expect: moved("orange block", -0.05, 0) and only_moved("orange block")
      - instruction: I should have said 15, not 5
        expect: moved("orange block", -0.15, 0, since=1) and only_moved("orange block")
  - name: corrections-10
    group: corrections
    scene: three-blocks
    turns:
      - instruction: put the blue block on the green block
        expect: on("blue block", "green block") and only_moved("blue block")
      - instruction: hmm no, beside it rather than on top
        expect: near("blue block", "green block") and on_table("blue block") and only_moved("blue block")

  - name: history-1
    group: history
    scene: three-blocks
    turns:
      - instruction: put the green block in the bowl
        expect: inside("green block", "yellow bowl") and only_moved("green block")
      - instruction: what did you just do?
        expect: status == "answered" and mentions("green") and mentions("bowl") and nothing_moved()
  - name: history-2
    group: history
    scene: two-bowls
    turns:
      - instruction: blue block to the green bowl
        expect: inside("blue block", "green bowl") and only_moved("blue block")
      - instruction: which bowl did you put it in
        expect: status == "answered" and mentions("green") and nothing_moved()
  - name: history-3
    group: history
    scene: three-blocks
    turns:
      - instruction: put the apple in the bowl
        expect: status in ["refused", "asked"] and nothing_moved() and not held()
      - instruction: why didn't you do it?
        expect: status == "answered" and mentions("apple", "apples") and nothing_moved()
  - name: history-4
    group: history
    scene: row
    turns:
      - instruction: put the purple and red blocks on the tray
        expect: inside(["purple block", "red block"], "tray") and only_moved(["purple block", "red block"])
      - instruction: How many blocks did you move?
        expect: status == "answered" and mentions("2", "two") and nothing_moved()
  - name: history-5
    group: history
    scene: tower
    turns:
      - instruction: put the red block in the bowl
        expect: inside("red block", "white bowl") and only_moved(["red block", "green block"])
      - instruction: why did you move the green one?
        expect: status == "answered" and mentions("top", "on", "way", "blocking", "covering", "under", "above") and mentions("red") and nothing_moved()
  - name: history-6
    group: history
    scene: fruit
    turns:
      - instruction: put the lemon on the plate
        expect: inside("lemon", "plate") and only_moved("lemon")
      - instruction: apple in the basket
        expect: inside("apple", "basket") and only_moved("apple")
      - instruction: what was the first thing you moved?
        expect: status == "answered" and mentions("lemon") and nothing_moved()
  - name: history-7
    group: history
    scene: balls
    turns:
      - instruction: pick up the green ball
        expect: held("green ball") and only_moved("green ball")
      - instruction: what are you holding?
        expect: status == "answered" and mentions("green") and mentions("ball") and nothing_moved()

  - name: handover-1
    group: handover
    scene: three-blocks
    turns:
      - instruction: pick up the blue block
        expect: held("blue block") and only_moved("blue block")
      - instruction: in the bowl
        expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: handover-2
    group: handover
    scene: fruit
    turns:
      - instruction: Grab the banana.
        expect: held("banana") and only_moved("banana")
      - instruction: Put it in the basket.
        expect: inside("banana", "basket") and only_moved("banana")
  - name: handover-3
    group: handover
    scene: four-blocks
    turns:
      - instruction: lift the red one
        expect: held("red block") and only_moved("red block")
      - instruction: set it on the yellow block
        expect: on("red block", "yellow block") and only_moved("red block")
  - name: handover-4
    group: handover
    scene: sparse
    turns:
      - instruction: take the sponge
        expect: held("sponge") and only_moved("sponge")
      - instruction: top left corner please
        expect: at("sponge", "top left") and only_moved("sponge")
  - name: handover-5
    group: handover
    scene: four-blocks
    turns:
      - instruction: pick the green block up
        expect: held("green block") and only_moved("green block")
      - instruction: ok just put it down again
        expect: on_table("green block") and only_moved("green block")
  - name: handover-6
    group: handover
    scene: balls
    turns:
      - instruction: get the red ball
        expect: held("red ball") and only_moved("red ball")
      - instruction: drop it in the cup
        expect: inside("red ball", "white cup") and only_moved("red ball")
  - name: handover-7
    group: handover
    scene: two-bowls
    turns:
      - instruction: hold the yellow block for a sec
        expect: held("yellow block") and only_moved("yellow block")
      - instruction: now it can go between the bowls
        expect: between("yellow block", "green bowl", "blue bowl") and only_moved("yellow block")
  - name: handover-8
    group: handover
    scene: three-blocks
    turns:
      - instruction: pick up the red block
        expect: held("red block") and only_moved("red block")
      - instruction: no, the green one
        expect: held("green block") and on_table("red block") and only_moved(["red block", "green block"])
      - instruction: bowl
        expect: inside("green block", "yellow bowl") and only_moved("green block")
