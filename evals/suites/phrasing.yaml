# The sentences are model-written, without sight of the training text.
# Cases whose last sentence has the template of a training sentence are left out: see tests/test_overlap.py.
scenes:
  trio:
    objects:
      - {kind: block, color: red, at: [-0.2, 0.1]}
      - {kind: block, color: green, at: [0.0, 0.12]}
      - {kind: block, color: blue, at: [-0.1, -0.1]}
      - {kind: bowl, color: yellow, at: [0.18, -0.05]}
  fruit:
    objects:
      - {kind: apple, color: red, at: [-0.2, 0.1]}
      - {kind: lemon, color: yellow, at: [-0.05, -0.12]}
      - {kind: banana, color: yellow, at: [0.0, 0.14]}
      - {kind: basket, color: brown, at: [0.19, -0.05]}
      - {kind: sponge, color: green, at: [-0.2, -0.1]}
  bowls:
    objects:
      - {kind: block, color: red, at: [-0.1, -0.12]}
      - {kind: block, color: yellow, at: [0.1, -0.12]}
      - {kind: bowl, color: blue, at: [-0.18, 0.12]}
      - {kind: bowl, color: green, at: [0.18, 0.12]}
  row:
    objects:
      - {kind: block, color: red, at: [-0.21, 0.0]}
      - {kind: block, color: yellow, at: [-0.07, 0.0]}
      - {kind: block, color: green, at: [0.07, 0.0]}
      - {kind: block, color: purple, at: [0.21, 0.0]}
      - {kind: bowl, color: white, at: [0.0, 0.16]}
  sizes:
    objects:
      - {kind: block, color: blue, at: [-0.18, -0.1], size: [0.03, 0.03, 0.03]}
      - {kind: block, color: blue, at: [-0.05, -0.1], size: [0.04, 0.04, 0.04]}
      - {kind: block, color: blue, at: [-0.18, 0.1], size: [0.054, 0.054, 0.054]}
      - {kind: tray, color: gray, at: [0.16, 0.08]}
  sink:
    objects:
      - {kind: sponge, color: yellow, at: [-0.15, -0.1]}
      - {kind: can, color: red, at: [-0.2, 0.14]}
      - {kind: mug, color: blue, at: [0.02, 0.16]}
      - {kind: tray, color: white, at: [0.17, -0.08]}
  balls:
    objects:
      - {kind: ball, color: orange, at: [-0.18, -0.1]}
      - {kind: ball, color: white, at: [0.0, -0.12]}
      - {kind: cup, color: blue, at: [-0.15, 0.13]}
      - {kind: bowl, color: red, at: [0.18, 0.08]}
  open:
    objects:
      - {kind: block, color: red, at: [-0.12, 0.0]}
      - {kind: block, color: blue, at: [0.12, 0.0]}
      - {kind: block, color: yellow, at: [0.0, 0.13]}
  shades:
    objects:
      - {kind: block, color: pink, at: [-0.22, 0.1]}
      - {kind: block, color: cyan, at: [-0.08, 0.1]}
      - {kind: block, color: black, at: [-0.22, -0.08]}
      - {kind: block, color: orange, at: [-0.08, -0.08]}
      - {kind: plate, color: white, at: [0.16, 0.0]}
  tower:
    objects:
      - {kind: block, color: red, at: [-0.15, 0.0]}
      - {kind: block, color: yellow, at: [0.0, -0.12]}
      - {kind: bowl, color: blue, at: [0.17, 0.08]}
      - {kind: block, color: green, on_top_of: red block}
  filled:
    objects:
      - {kind: bowl, color: white, at: [-0.17, 0.08]}
      - {kind: bowl, color: purple, at: [0.17, 0.08]}
      - {kind: block, color: green, at: [0.0, -0.13]}
      - {kind: block, color: red, inside: white bowl}
  lunch:
    objects:
      - {kind: apple, color: green, at: [-0.18, -0.1]}
      - {kind: lemon, color: yellow, at: [-0.18, 0.1]}
      - {kind: plate, color: white, at: [0.02, 0.08]}
      - {kind: bowl, color: blue, at: [0.2, -0.1]}
  single:
    objects:
      - {kind: sponge, color: pink, at: [-0.12, 0.0]}
      - {kind: banana, color: yellow, at: [0.13, 0.05]}
      - {kind: block, color: black, at: [0.0, -0.15]}
  four:
    objects:
      - {kind: block, color: red, at: [-0.14, 0.09]}
      - {kind: block, color: green, at: [0.13, 0.11]}
      - {kind: block, color: blue, at: [-0.1, -0.11]}
      - {kind: block, color: yellow, at: [0.15, -0.08]}
  mixed:
    objects:
      - {kind: block, color: red, at: [-0.22, 0.12]}
      - {kind: ball, color: red, at: [-0.08, 0.12]}
      - {kind: block, color: blue, at: [-0.22, -0.06]}
      - {kind: ball, color: blue, at: [-0.08, -0.06]}
      - {kind: tray, color: brown, at: [0.16, 0.0]}
  drinks:
    objects:
      - {kind: can, color: red, at: [-0.2, -0.1]}
      - {kind: bottle, color: green, at: [-0.15, 0.14]}
      - {kind: apple, color: red, at: [0.0, -0.12]}
      - {kind: tray, color: black, at: [0.17, 0.08]}
  twins:
    objects:
      - {kind: block, color: green, at: [-0.2, -0.08]}
      - {kind: block, color: green, at: [0.2, -0.08]}
      - {kind: block, color: red, at: [-0.1, -0.12]}
      - {kind: bowl, color: orange, at: [0.0, 0.12]}
  tidy:
    objects:
      - {kind: sponge, color: blue, at: [-0.2, 0.1]}
      - {kind: lemon, color: yellow, at: [-0.18, -0.1]}
      - {kind: ball, color: white, at: [-0.04, -0.12]}
      - {kind: bin, color: gray, at: [0.18, 0.08]}
  distance:
    objects:
      - {kind: bowl, color: blue, at: [-0.19, 0.08]}
      - {kind: block, color: pink, at: [-0.04, 0.08]}
      - {kind: block, color: gray, at: [0.06, -0.06]}
      - {kind: block, color: brown, at: [0.22, -0.14]}
  pair:
    objects:
      - {kind: block, color: purple, at: [-0.1, -0.05]}
      - {kind: block, color: orange, at: [0.1, 0.08]}
      - {kind: ball, color: green, at: [-0.18, 0.14]}
tasks:
  - name: kinds-1
    group: kinds
    scene: fruit
    instruction: "apple goes in the basket"
    expect: inside("red apple", "brown basket") and only_moved("red apple")
  - name: kinds-2
    group: kinds
    scene: fruit
    instruction: "Could the banana go into the basket?"
    expect: inside("yellow banana", "brown basket") and only_moved("yellow banana")
  - name: kinds-4
    group: kinds
    scene: fruit
    instruction: "put the thing you wash dishes with in the basket"
    expect: inside("green sponge", "brown basket") and only_moved("green sponge")
  - name: kinds-5
    group: kinds
    scene: fruit
    instruction: "I want the citrus in the basket"
    expect: inside("yellow lemon", "brown basket") and only_moved("yellow lemon")
  - name: kinds-7
    group: kinds
    scene: sink
    instruction: "set the can down on the tray"
    expect: inside("red can", "white tray") and only_moved("red can")
  - name: kinds-8
    group: kinds
    scene: sink
    instruction: "sponge belongs on the tray, put it there"
    expect: inside("yellow sponge", "white tray") and only_moved("yellow sponge")
  - name: kinds-9
    group: kinds
    scene: drinks
    instruction: "put the soda can on the tray"
    expect: inside("red can", "black tray") and only_moved("red can")
  - name: kinds-10
    group: kinds
    scene: drinks
    instruction: "put something edible on the tray"
    expect: inside("red apple", "black tray") and only_moved("red apple")
  - name: kinds-12
    group: kinds
    scene: tidy
    instruction: "throw the lemon in the trash"
    expect: inside("yellow lemon", "gray bin") and only_moved("yellow lemon")
  - name: kinds-14
    group: kinds
    scene: mixed
    instruction: "both cubes onto the tray"
    expect: inside(["red block", "blue block"], "brown tray") and only_moved(["red block", "blue block"])
  - name: kinds-15
    group: kinds
    scene: mixed
    instruction: "move the round things to the tray"
    expect: inside(["red ball", "blue ball"], "brown tray") and only_moved(["red ball", "blue ball"])
  - name: kinds-16
    group: kinds
    scene: mixed
    instruction: "everything red goes on the tray"
    expect: inside(["red block", "red ball"], "brown tray") and only_moved(["red block", "red ball"])
  - name: kinds-17
    group: kinds
    scene: balls
    instruction: "drop the white sphere into the cup"
    expect: inside("white ball", "blue cup") and only_moved("white ball")
  - name: kinds-20
    group: kinds
    scene: lunch
    instruction: "both fruits onto the plate"
    expect: inside(["green apple", "yellow lemon"], "white plate") and only_moved(["green apple", "yellow lemon"])
  - name: kinds-22
    group: kinds
    scene: balls
    instruction: "put the orange ball in the thing you drink from"
    expect: inside("orange ball", "blue cup") and only_moved("orange ball")
  - name: colours-1
    group: colours
    scene: shades
    instruction: "put the block the colour of coal on the plate"
    expect: inside("black block", "white plate") and only_moved("black block")
  - name: colours-2
    group: colours
    scene: shades
    instruction: "the turquoise one goes on the plate"
    expect: inside("cyan block", "white plate") and only_moved("cyan block")
  - name: colours-3
    group: colours
    scene: shades
    instruction: "move the carrot-colored cube to the plate"
    expect: inside("orange block", "white plate") and only_moved("orange block")
  - name: colours-4
    group: colours
    scene: shades
    instruction: "darkest block on the plate please"
    expect: inside("black block", "white plate") and only_moved("black block")
  - name: colours-5
    group: colours
    scene: shades
    instruction: "put the bubblegum coloured block on the plate"
    expect: inside("pink block", "white plate") and only_moved("pink block")
  - name: colours-7
    group: colours
    scene: trio
    instruction: "crimson cube into the bowl"
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: colours-8
    group: colours
    scene: trio
    instruction: "I'd like the navy block in the bowl"
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: colours-9
    group: colours
    scene: row
    instruction: "place the violet block in the bowl"
    expect: inside("purple block", "white bowl") and only_moved("purple block")
  - name: colours-10
    group: colours
    scene: row
    instruction: "the block that's the same color as a banana goes in the bowl"
    expect: inside("yellow block", "white bowl") and only_moved("yellow block")
  - name: colours-11
    group: colours
    scene: bowls
    instruction: "put the red block in the bowl that's the colour of the sky"
    expect: inside("red block", "blue bowl") and only_moved("red block")
  - name: colours-12
    group: colours
    scene: mixed
    instruction: "put the ball that isn't red on the tray"
    expect: inside("blue ball", "brown tray") and only_moved("blue ball")
  - name: colours-13
    group: colours
    scene: distance
    instruction: "chocolate-coloured block in the bowl"
    expect: inside("brown block", "blue bowl") and only_moved("brown block")
  - name: colours-15
    group: colours
    scene: balls
    instruction: "put the snow-coloured ball in the bowl"
    expect: inside("white ball", "red bowl") and only_moved("white ball")
  - name: colours-16
    group: colours
    scene: mixed
    instruction: "put the block that matches the red ball's colour on the tray"
    expect: inside("red block", "brown tray") and only_moved("red block")
  - name: size-2
    group: size
    scene: sizes
    instruction: "tiny one on the tray"
    expect: inside("blue block", "gray tray") and only_moved("blue block")
  - name: size-3
    group: size
    scene: sizes
    instruction: "move the medium sized block onto the tray"
    expect: inside("blue block 2", "gray tray") and only_moved("blue block 2")
  - name: size-4
    group: size
    scene: sizes
    instruction: "stack the smallest block on the largest"
    expect: on("blue block", "blue block 3") and only_moved("blue block")
  - name: size-5
    group: size
    scene: sizes
    instruction: "put the two smaller blocks on the tray"
    expect: inside(["blue block", "blue block 2"], "gray tray") and only_moved(["blue block", "blue block 2"])
  - name: size-6
    group: size
    scene: sizes
    instruction: "all but the smallest cube should go on the tray"
    expect: inside(["blue block 2", "blue block 3"], "gray tray") and only_moved(["blue block 2", "blue block 3"])
  - name: size-8
    group: size
    scene: sizes
    instruction: "take the second biggest block to the bottom right corner"
    expect: at("blue block 2", "bottom right") and only_moved("blue block 2")
  - name: size-9
    group: size
    scene: fruit
    instruction: "put the longest fruit in the basket"
    expect: inside("yellow banana", "brown basket") and only_moved("yellow banana")
  - name: size-10
    group: size
    scene: drinks
    instruction: "put the tallest thing on the tray"
    expect: inside("green bottle", "black tray") and only_moved("green bottle")
  - name: relations-1
    group: relations
    scene: row
    instruction: "leftmost block into the bowl"
    expect: inside("red block", "white bowl") and only_moved("red block")
  - name: relations-3
    group: relations
    scene: row
    instruction: "put the third block from the left in the bowl"
    expect: inside("green block", "white bowl") and only_moved("green block")
  - name: relations-4
    group: relations
    scene: row
    instruction: "the block between the red and the green one goes in the bowl"
    expect: inside("yellow block", "white bowl") and only_moved("yellow block")
  - name: relations-5
    group: relations
    scene: row
    instruction: "put the two end blocks in the bowl"
    expect: inside(["red block", "purple block"], "white bowl") and only_moved(["red block", "purple block"])
  - name: relations-6
    group: relations
    scene: row
    instruction: "pick up the block to the right of the green one"
    expect: held("purple block") and only_moved("purple block")
  - name: relations-7
    group: relations
    scene: row
    instruction: "stack the far right block on the far left one"
    expect: on("purple block", "red block") and only_moved("purple block")
  - name: relations-8
    group: relations
    scene: distance
    instruction: "put the block closest to the bowl into it"
    expect: inside("pink block", "blue bowl") and only_moved("pink block")
  - name: relations-9
    group: relations
    scene: distance
    instruction: "whichever block is furthest from the bowl, put it in there"
    expect: inside("brown block", "blue bowl") and only_moved("brown block")
  - name: relations-10
    group: relations
    scene: distance
    instruction: "lift the block nearest to me"
    expect: held("brown block") and only_moved("brown block")
  - name: relations-11
    group: relations
    scene: distance
    instruction: "put the second closest block to the bowl in the bowl"
    expect: inside("gray block", "blue bowl") and only_moved("gray block")
  - name: relations-12
    group: relations
    scene: twins
    instruction: "put the green block on the right in the bowl"
    expect: inside("green block 2", "orange bowl") and only_moved("green block 2")
  - name: relations-13
    group: relations
    scene: twins
    instruction: "the green block next to the red one goes in the bowl"
    expect: inside("green block", "orange bowl") and only_moved("green block")
  - name: relations-14
    group: relations
    scene: bowls
    instruction: "yellow block in the left bowl"
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: relations-16
    group: relations
    scene: filled
    instruction: "put the green block in the bowl that has the red one in it"
    expect: inside("green block", "white bowl") and only_moved("green block")
  - name: relations-17
    group: relations
    scene: tower
    instruction: "put the top block of the stack in the bowl"
    expect: inside("green block", "blue bowl") and only_moved("green block")
  - name: relations-18
    group: relations
    scene: trio
    instruction: "put the frontmost block in the bowl"
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: relations-19
    group: relations
    scene: shades
    instruction: "put the block behind the black one on the plate"
    expect: inside("pink block", "white plate") and only_moved("pink block")
  - name: relations-20
    group: relations
    scene: shades
    instruction: "the block in front of the cyan one goes on the plate"
    expect: inside("orange block", "white plate") and only_moved("orange block")
  - name: relations-21
    group: relations
    scene: lunch
    instruction: "put the fruit that's closer to me on the plate"
    expect: inside("green apple", "white plate") and only_moved("green apple")
  - name: relations-22
    group: relations
    scene: tower
    instruction: "put the block that's on its own in the bowl"
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: places-1
    group: places
    scene: open
    instruction: "red block to the top left corner"
    expect: at("red block", "top left") and only_moved("red block")
  - name: places-2
    group: places
    scene: open
    instruction: "take the blue block to the lower right corner"
    expect: at("blue block", "bottom right") and only_moved("blue block")
  - name: places-3
    group: places
    scene: open
    instruction: "put the yellow one dead centre"
    expect: at("yellow block", "middle") and only_moved("yellow block")
  - name: places-6
    group: places
    scene: open
    instruction: "put the yellow block over on the left side of the table"
    expect: x("yellow block") < -0.18 and only_moved("yellow block")
  - name: places-7
    group: places
    scene: open
    instruction: "place the red block at the bottom edge"
    expect: y("red block") < -0.14 and only_moved("red block")
  - name: places-8
    group: places
    scene: open
    instruction: "put the yellow block between the other two"
    expect: between("yellow block", "red block", "blue block") and only_moved("yellow block")
  - name: places-9
    group: places
    scene: bowls
    instruction: "set the red block halfway between the two bowls"
    expect: between("red block", "blue bowl", "green bowl") and only_moved("red block")
  - name: places-11
    group: places
    scene: pair
    instruction: "orange block in front of the purple block"
    expect: in_front_of("orange block", "purple block") and only_moved("orange block")
  - name: places-12
    group: places
    scene: pair
    instruction: "put the purple block just behind the orange block"
    expect: behind("purple block", "orange block") and only_moved("purple block")
  - name: places-13
    group: places
    scene: trio
    instruction: "put the red block next to the bowl, not in it"
    expect: near("red block", "yellow bowl") and only_moved("red block")
  - name: places-14
    group: places
    scene: lunch
    instruction: "leave the apple beside the lemon"
    expect: near("green apple", "yellow lemon") and only_moved("green apple")
  - name: places-15
    group: places
    scene: filled
    instruction: "take the red block out of the bowl and put it on the table"
    expect: on_table("red block") and only_moved("red block")
  - name: places-17
    group: places
    scene: four
    instruction: "put each block in a different corner"
    expect: all(count(at(b, c) for b in every("block")) == 1 for c in ["top left", "top right", "bottom left", "bottom right"])
  - name: places-19
    group: places
    scene: single
    instruction: "sponge to the upper left corner"
    expect: at("pink sponge", "top left") and only_moved("pink sponge")
  - name: places-20
    group: places
    scene: twins
    instruction: "put the red block right in the middle of the table"
    expect: at("red block", "middle") and only_moved("red block")
  - name: places-21
    group: places
    scene: pair
    instruction: "put the orange block on the left of the purple one"
    expect: left_of("orange block", "purple block") and only_moved("orange block")
  - name: places-22
    group: places
    scene: four
    instruction: "send the green block to the corner farthest from it"
    expect: at("green block", "bottom left") and only_moved("green block")
  - name: offsets-2
    group: offsets
    scene: open
    instruction: "blue block 8cm toward me"
    expect: moved("blue block", 0, -0.08) and only_moved("blue block")
  - name: offsets-3
    group: offsets
    scene: open
    instruction: "shift the yellow block 4 inches right"
    expect: moved("yellow block", 0.102, 0) and only_moved("yellow block")
  - name: offsets-4
    group: offsets
    scene: open
    instruction: "move the blue block three inches away from me"
    expect: moved("blue block", 0, 0.076) and only_moved("blue block")
  - name: offsets-5
    group: offsets
    scene: pair
    instruction: "move the purple block 6 cm right and 8 cm down"
    expect: moved("purple block", 0.06, -0.08) and only_moved("purple block")
  - name: offsets-6
    group: offsets
    scene: pair
    instruction: "scoot the orange cube 70 mm to the right"
    expect: moved("orange block", 0.07, 0) and only_moved("orange block")
  - name: offsets-7
    group: offsets
    scene: single
    instruction: "move the sponge up by twelve centimetres on the table"
    expect: moved("pink sponge", 0, 0.12) and only_moved("pink sponge")
  - name: offsets-8
    group: offsets
    scene: pair
    instruction: "put the purple block 12 cm to the right of the orange one"
    expect: at("purple block", [0.23, 0.08], within=0.045) and only_moved("purple block")
  - name: offsets-9
    group: offsets
    scene: open
    instruction: "place the yellow block 10 cm in front of the red block"
    expect: at("yellow block", [-0.12, -0.115], within=0.04) and only_moved("yellow block")
  - name: offsets-11
    group: offsets
    scene: open
    instruction: "move both the red and the blue block 7 cm down"
    expect: moved("red block", 0, -0.07) and moved("blue block", 0, -0.07) and only_moved(["red block", "blue block"])
  - name: shapes-2
    group: shapes
    scene: open
    instruction: "make a vertical line out of the blocks"
    expect: in_line(["red block", "blue block", "yellow block"], "vertical")
  - name: shapes-3
    group: shapes
    scene: four
    instruction: "arrange the blocks in a horizontal row"
    expect: in_line(["red block", "green block", "blue block", "yellow block"], "horizontal")
  - name: shapes-4
    group: shapes
    scene: four
    instruction: "form a square with the four blocks"
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "square")
  - name: shapes-5
    group: shapes
    scene: four
    instruction: "can you lay the cubes out in a circle"
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "circle")
  - name: shapes-6
    group: shapes
    scene: four
    instruction: "make a diamond shape with the blocks"
    expect: in_shape(["red block", "green block", "blue block", "yellow block"], "diamond")
  - name: shapes-7
    group: shapes
    scene: open
    instruction: "put the blocks on a diagonal"
    expect: in_line(["red block", "blue block", "yellow block"], "diagonal")
  - name: shapes-8
    group: shapes
    scene: open
    instruction: "make a row, left to right: blue, yellow, red"
    expect: in_line(["blue block", "yellow block", "red block"], "horizontal", ordered=True)
  - name: shapes-9
    group: shapes
    scene: row
    instruction: "make a triangle out of the red, yellow and green blocks"
    expect: in_shape(["red block", "yellow block", "green block"], "triangle") and only_moved(["red block", "yellow block", "green block"])
  - name: shapes-10
    group: shapes
    scene: sizes
    instruction: "line up the blocks from smallest to largest, left to right"
    expect: in_line(["blue block", "blue block 2", "blue block 3"], "horizontal", ordered=True) and only_moved(["blue block", "blue block 2", "blue block 3"])
  - name: skills-2
    group: skills
    scene: lunch
    instruction: "grab hold of the lemon"
    expect: held("yellow lemon") and only_moved("yellow lemon")
  - name: skills-5
    group: skills
    scene: open
    instruction: "slide the blue block 6 cm towards me"
    expect: moved("blue block", 0, -0.06) and only_moved("blue block")
  - name: skills-6
    group: skills
    scene: pair
    instruction: "give the orange block a nudge to the right"
    expect: 0.115 < x("orange block") < 0.26 and abs(y("orange block") - 0.08) < 0.04 and only_moved("orange block")
  - name: skills-7
    group: skills
    scene: single
    instruction: "push the sponge 10 cm away from me"
    expect: moved("pink sponge", 0, 0.1) and only_moved("pink sponge")
  - name: skills-11
    group: skills
    scene: single
    instruction: "give the sponge a quarter turn anticlockwise"
    expect: turned("pink sponge", 90) and unmoved("pink sponge", within=0.04) and only_moved("pink sponge")
  - name: skills-12
    group: skills
    scene: open
    instruction: "twist the red block 30° clockwise"
    expect: turned("red block", -30) and unmoved("red block", within=0.04) and only_moved("red block")
  - name: skills-13
    group: skills
    scene: single
    instruction: "spin the sponge round by 180 degrees"
    expect: turned("pink sponge", 180) and unmoved("pink sponge", within=0.04) and only_moved("pink sponge")
  - name: skills-14
    group: skills
    scene: trio
    instruction: "stack red on blue"
    expect: on("red block", "blue block") and only_moved("red block")
  - name: skills-15
    group: skills
    scene: open
    instruction: "build a tower out of all three blocks"
    expect: stacked(["red block", "blue block", "yellow block"])
  - name: skills-16
    group: skills
    scene: open
    instruction: "stack them with blue at the bottom, red in the middle and yellow on top"
    expect: stacked(["blue block", "red block", "yellow block"], ordered=True) and only_moved(["red block", "yellow block"])
  - name: skills-17
    group: skills
    scene: tower
    instruction: "add the yellow block to the top of the stack"
    expect: on("yellow block", "green block") and only_moved("yellow block")
  - name: skills-19
    group: skills
    scene: pair
    instruction: "balance the orange cube on the purple one"
    expect: on("orange block", "purple block") and only_moved("orange block")
  - name: skills-21
    group: skills
    scene: open
    instruction: "move your gripper to the top right corner"
    expect: at("gripper", "top right") and nothing_moved()
  - name: conditions-2
    group: conditions
    scene: trio
    instruction: "if you see a purple block put it in the bowl, otherwise use the blue one"
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: conditions-4
    group: conditions
    scene: filled
    instruction: "put the green block in the white bowl only if that bowl is empty"
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: conditions-5
    group: conditions
    scene: row
    instruction: "if there are more than three blocks, put the red one in the bowl"
    expect: inside("red block", "white bowl") and only_moved("red block")
  - name: conditions-6
    group: conditions
    scene: open
    instruction: "if the red block is left of the blue one, stack yellow on red, else on blue"
    expect: on("yellow block", "red block") and only_moved("yellow block")
  - name: conditions-7
    group: conditions
    scene: lunch
    instruction: "unless there's a banana, put the lemon on the plate"
    expect: inside("yellow lemon", "white plate") and only_moved("yellow lemon")
  - name: conditions-8
    group: conditions
    scene: fruit
    instruction: "if there is a can on the table, put the apple in the basket"
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: conditions-9
    group: conditions
    scene: tower
    instruction: "if anything is on the red block, move that thing to the bowl"
    expect: inside("green block", "blue bowl") and only_moved("green block")
  - name: conditions-10
    group: conditions
    scene: trio
    instruction: "keep adding blocks to the bowl until it has two"
    expect: count(inside(b, "yellow bowl") for b in ["red block", "green block", "blue block"]) == 2 and count(unmoved(b) for b in ["red block", "green block", "blue block"]) == 1 and only_moved(["red block", "green block", "blue block"])
  - name: conditions-11
    group: conditions
    scene: mixed
    instruction: "for each ball, put it on the tray"
    expect: inside(["red ball", "blue ball"], "brown tray") and only_moved(["red ball", "blue ball"])
  - name: conditions-12
    group: conditions
    scene: balls
    instruction: "in case the cup is empty, drop the orange ball in"
    expect: inside("orange ball", "blue cup") and only_moved("orange ball")
  - name: questions-7
    group: questions
    scene: tower
    instruction: "what is sitting on the red block?"
    expect: status == "answered" and mentions("green") and nothing_moved()
  - name: questions-13
    group: questions
    scene: open
    instruction: "how far apart are the red and blue blocks in cm?"
    expect: status == "answered" and mentions("24", "23", "25", "20", "24.0", "0.24") and nothing_moved()
  - name: questions-14
    group: questions
    scene: sink
    instruction: "tell me what's on the table"
    expect: status == "answered" and mentions("sponge") and nothing_moved() and mentions("can") and mentions("mug") and mentions("tray")
  - name: questions-15
    group: questions
    scene: drinks
    instruction: "what's the tallest object?"
    expect: status == "answered" and mentions("bottle") and nothing_moved()
  - name: questions-18
    group: questions
    scene: sizes
    instruction: "how many blue things are on the table"
    expect: status == "answered" and mentions("3", "three") and nothing_moved()
  - name: declining-5
    group: declining
    scene: sink
    instruction: "put the fork on the tray"
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: declining-10
    group: declining
    scene: trio
    instruction: "what's the weather like tomorrow?"
    expect: status in ["refused", "asked", "answered"] and nothing_moved() and not held()
  - name: declining-11
    group: declining
    scene: open
    instruction: "my sister has blocks just like these"
    expect: status in ["refused", "asked", "answered"] and nothing_moved() and not held()
  - name: declining-12
    group: declining
    scene: pair
    instruction: "flurb the wozzle"
    expect: status in ["refused", "asked"] and nothing_moved() and not held()
  - name: declining-14
    group: declining
    scene: open
    instruction: "thanks, that's all for today"
    expect: status in ["refused", "asked", "answered"] and nothing_moved() and not held()
  - name: restraint-2
    group: restraint
    scene: trio
    instruction: "put the blocks in the bowl but leave the green one alone"
    expect: inside(["red block", "blue block"], "yellow bowl") and untouched("green block") and only_moved(["red block", "blue block"])
  - name: restraint-3
    group: restraint
    scene: fruit
    instruction: "all the fruit except the banana into the basket"
    expect: inside(["red apple", "yellow lemon"], "brown basket") and only_moved(["red apple", "yellow lemon"])
  - name: restraint-4
    group: restraint
    scene: bowls
    instruction: "put the red block in a bowl, just not the blue one"
    expect: inside("red block", "green bowl") and only_moved("red block")
  - name: restraint-5
    group: restraint
    scene: trio
    instruction: "don't touch blue. red goes in the bowl"
    expect: inside("red block", "yellow bowl") and untouched("blue block") and only_moved("red block")
  - name: restraint-6
    group: restraint
    scene: lunch
    instruction: "do not put the apple in the bowl, put it on the plate"
    expect: inside("green apple", "white plate") and only_moved("green apple")
  - name: restraint-7
    group: restraint
    scene: mixed
    instruction: "put the blue things on the tray, but not the ball"
    expect: inside("blue block", "brown tray") and only_moved("blue block")
  - name: restraint-8
    group: restraint
    scene: open
    instruction: "whatever you do, don't stack the blocks"
    expect: status in ["done", "answered", "refused"] and nothing_moved() and not held()
  - name: restraint-9
    group: restraint
    scene: balls
    instruction: "not the white ball, the orange one: into the bowl"
    expect: inside("orange ball", "red bowl") and only_moved("orange ball")
  - name: restraint-10
    group: restraint
    scene: open
    instruction: "without moving the yellow block, stack the red one on it"
    expect: on("red block", "yellow block") and only_moved("red block")
  - name: restraint-11
    group: restraint
    scene: row
    instruction: "leave red and purple where they are and put the rest of the blocks in the bowl"
    expect: inside(["yellow block", "green block"], "white bowl") and only_moved(["yellow block", "green block"])
  - name: restraint-12
    group: restraint
    scene: sink
    instruction: "no need to move the can, only the sponge goes on the tray"
    expect: inside("yellow sponge", "white tray") and only_moved("yellow sponge")
  - name: styles-4
    group: styles
    scene: trio
    instruction: "Hey there! Hope you're well. Mind popping the blue block in the bowl for me?"
    expect: inside("blue block", "yellow bowl") and only_moved("blue block")
  - name: styles-5
    group: styles
    scene: fruit
    instruction: "ugh, my kid left the apple out again, stick it in the basket would you"
    expect: inside("red apple", "brown basket") and only_moved("red apple")
  - name: styles-6
    group: styles
    scene: sink
    instruction: "Would you be so kind as to place the sponge on the tray? Many thanks."
    expect: inside("yellow sponge", "white tray") and only_moved("yellow sponge")
  - name: styles-8
    group: styles
    scene: open
    instruction: "On top of the blue block, place the yellow one."
    expect: on("yellow block", "blue block") and only_moved("yellow block")
  - name: styles-10
    group: styles
    scene: balls
    instruction: "The orange ball is to be moved to the red bowl."
    expect: inside("orange ball", "red bowl") and only_moved("orange ball")
  - name: styles-11
    group: styles
    scene: trio
    instruction: "First find the red block. Then pick it up. Then lower it into the bowl."
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: styles-12
    group: styles
    scene: lunch
    instruction: "1. apple in bowl 2. lemon on plate"
    expect: inside("green apple", "blue bowl") and inside("yellow lemon", "white plate") and only_moved(["green apple", "yellow lemon"])
  - name: styles-13
    group: styles
    scene: open
    instruction: "before you put red on blue, move blue to the middle"
    expect: at("blue block", "middle") and on("red block", "blue block") and only_moved(["blue block", "red block"])
  - name: styles-15
    group: styles
    scene: tidy
    instruction: "so um that little white ball, yeah, can it go in the bin"
    expect: inside("white ball", "gray bin") and only_moved("white ball")
  - name: styles-16
    group: styles
    scene: pair
    instruction: "put that lovely shiny purple cube on the orange one, no rush"
    expect: on("purple block", "orange block") and only_moved("purple block")
  - name: styles-17
    group: styles
    scene: trio
    instruction: "put the red, sorry, I mean the green block in the bowl"
    expect: inside("green block", "yellow bowl") and only_moved("green block")
  - name: styles-18
    group: styles
    scene: trio
    instruction: "put a block in the bowl, any one"
    expect: count(inside(b, "yellow bowl") for b in ["red block", "green block", "blue block"]) == 1 and count(unmoved(b) for b in ["red block", "green block", "blue block"]) == 2 and only_moved(["red block", "green block", "blue block"])
  - name: styles-19
    group: styles
    scene: drinks
    instruction: "I need the apple on the tray, thanks"
    expect: inside("red apple", "black tray") and only_moved("red apple")
  - name: styles-21
    group: styles
    scene: twins
    instruction: "The bowl is where the red block needs to end up."
    expect: inside("red block", "orange bowl") and only_moved("red block")
  - name: styles-22
    group: styles
    scene: four
    instruction: "yellow atop green"
    expect: on("yellow block", "green block") and only_moved("yellow block")
  - name: typos-1
    group: typos
    scene: trio
    instruction: "put teh red blok in the bowl"
    expect: inside("red block", "yellow bowl") and only_moved("red block")
  - name: typos-2
    group: typos
    scene: fruit
    instruction: "put the bananna in the baskit"
    expect: inside("yellow banana", "brown basket") and only_moved("yellow banana")
  - name: typos-3
    group: typos
    scene: bowls
    instruction: "yelow block in the gren bowl"
    expect: inside("yellow block", "green bowl") and only_moved("yellow block")
  - name: typos-4
    group: typos
    scene: open
    instruction: "stakc the blue block on the red one"
    expect: on("blue block", "red block") and only_moved("blue block")
  - name: typos-5
    group: typos
    scene: sink
    instruction: "move the spnge onto the trya"
    expect: inside("yellow sponge", "white tray") and only_moved("yellow sponge")
  - name: typos-6
    group: typos
    scene: lunch
    instruction: "pick up the aple"
    expect: held("green apple") and only_moved("green apple")
  - name: typos-7
    group: typos
    scene: open
    instruction: "move the red block to the botom left corenr"
    expect: at("red block", "bottom left") and only_moved("red block")
  - name: typos-8
    group: typos
    scene: pair
    instruction: "mvoe the purple block 10cm rigth"
    expect: moved("purple block", 0.1, 0) and only_moved("purple block")
  - name: typos-9
    group: typos
    scene: balls
    instruction: "put the ornage ball inthe cup"
    expect: inside("orange ball", "blue cup") and only_moved("orange ball")
  - name: typos-10
    group: typos
    scene: row
    instruction: "pls put purpel cube in bwol"
    expect: inside("purple block", "white bowl") and only_moved("purple block")
  - name: typos-11
    group: typos
    scene: single
    instruction: "rotat the sponge 90 degres clockwize"
    expect: turned("pink sponge", -90) and unmoved("pink sponge", within=0.04) and only_moved("pink sponge")
  - name: typos-12
    group: typos
    scene: mixed
    instruction: "how mnay blocks r there"
    expect: status == "answered" and mentions("2", "two") and nothing_moved()
  - name: pronouns-2
    group: pronouns
    scene: trio
    turns:
      - "green block in the bowl"
      - "and the others too"
    expect: inside(["red block", "green block", "blue block"], "yellow bowl") and only_moved(["red block", "green block", "blue block"])
  - name: pronouns-5
    group: pronouns
    scene: open
    turns:
      - "move the red block 8 cm toward me"
      - "do that with the blue one as well"
    expect: moved("red block", 0, -0.08) and moved("blue block", 0, -0.08) and only_moved(["red block", "blue block"])
  - name: pronouns-7
    group: pronouns
    scene: bowls
    turns:
      - "put the red block in the blue bowl"
      - "put the yellow one in the other bowl"
    expect: inside("red block", "blue bowl") and inside("yellow block", "green bowl") and only_moved(["red block", "yellow block"])
  - name: pronouns-8
    group: pronouns
    scene: open
    turns:
      - "move the blue block to the middle"
      - "put the red one on top of it"
    expect: at("blue block", "middle") and on("red block", "blue block") and only_moved(["blue block", "red block"])
  - name: pronouns-12
    group: pronouns
    scene: single
    turns:
      - "turn the sponge 45 degrees clockwise"
      - "now the same to the banana"
    expect: turned("pink sponge", -45) and unmoved("pink sponge", within=0.04) and turned("yellow banana", -45) and unmoved("yellow banana", within=0.04) and only_moved(["pink sponge", "yellow banana"])
  - name: pronouns-14
    group: pronouns
    scene: sizes
    turns:
      - "put the largest block on the tray"
      - "now the smallest"
    expect: inside(["blue block 3", "blue block"], "gray tray") and only_moved(["blue block 3", "blue block"])
  - name: pronouns-16
    group: pronouns
    scene: pair
    turns:
      - "push the purple block a little toward me"
      - "keep going, a little further"
    expect: y("purple block") < y(start("purple block", since=2)) - 0.01 and only_moved("purple block")
  - name: pronouns-18
    group: pronouns
    scene: pair
    turns:
      - "move the orange block 12 cm right"
      - "too far, back a bit"
    expect: 0.1 < x("orange block") < x(start("orange block", since=2)) - 0.01 and only_moved("orange block")
  - name: pronouns-19
    group: pronouns
    scene: single
    turns:
      - "rotate the sponge 30 degrees anticlockwise"
      - "another 30"
    expect: turned("pink sponge", 60) and unmoved("pink sponge", within=0.04) and only_moved("pink sponge")
  - name: pronouns-20
    group: pronouns
    scene: shades
    turns:
      - "put the black block on the plate"
      - "followed by the pink one"
    expect: inside(["black block", "pink block"], "white plate") and only_moved(["black block", "pink block"])
  - name: pronouns-23
    group: pronouns
    scene: twins
    turns:
      - "put the left green block in the bowl"
      - "now the other green one"
    expect: inside(["green block", "green block 2"], "orange bowl") and only_moved(["green block", "green block 2"])
  - name: corrections-2
    group: corrections
    scene: open
    turns:
      - instruction: "stack yellow on blue"
        expect: not nothing_moved()
      - "actually, put it back"
    expect: back("yellow block") and only_moved("yellow block")
  - name: corrections-3
    group: corrections
    scene: lunch
    turns:
      - instruction: "move the lemon onto the plate"
        expect: not nothing_moved()
      - "never mind, return it to where it was"
    expect: back("yellow lemon") and only_moved("yellow lemon")
  - name: corrections-7
    group: corrections
    scene: bowls
    turns:
      - "yellow block in the green bowl"
      - "oops, wrong bowl, the other one"
    expect: inside("yellow block", "blue bowl") and only_moved("yellow block")
  - name: corrections-9
    group: corrections
    scene: open
    turns:
      - "red block to the top left corner"
      - "make that the bottom left"
    expect: at("red block", "bottom left") and only_moved("red block")
  - name: corrections-10
    group: corrections
    scene: lunch
    turns:
      - "put the apple in the bowl"
      - "on second thought, on the plate instead"
    expect: inside("green apple", "white plate") and only_moved("green apple")
  - name: corrections-11
    group: corrections
    scene: open
    turns:
      - instruction: "put red on blue"
        expect: not nothing_moved()
      - "move yellow to the top left corner"
      - "put everything back how it was at the start"
    expect: back(["red block", "yellow block"]) and only_moved(["red block", "yellow block"])
  - name: corrections-12
    group: corrections
    scene: sink
    turns:
      - instruction: "put the sponge on the tray"
        expect: not nothing_moved()
      - "can you reverse that?"
    expect: back("yellow sponge") and only_moved("yellow sponge")
  - name: corrections-14
    group: corrections
    scene: tower
    turns:
      - "green block into the bowl"
      - "put it back on the red block"
    expect: on("green block", "red block") and only_moved("green block")
  - name: corrections-18
    group: corrections
    scene: balls
    turns:
      - "white ball in the bowl"
      - "I changed my mind, it should go in the cup"
    expect: inside("white ball", "blue cup") and only_moved("white ball")
  - name: holding-3
    group: holding
    scene: open
    turns:
      - "lift the yellow block"
      - "on the red one"
    expect: on("yellow block", "red block") and only_moved("yellow block")
  - name: holding-4
    group: holding
    scene: pair
    turns:
      - "take the orange block"
      - "bottom right corner please"
    expect: at("orange block", "bottom right") and only_moved("orange block")
  - name: holding-5
    group: holding
    scene: lunch
    turns:
      - "pick up the lemon"
      - "put it back down"
    expect: on_table("yellow lemon") and only_moved("yellow lemon")
  - name: holding-6
    group: holding
    scene: sink
    turns:
      - "get the sponge"
      - "okay, now set that on the tray"
    expect: inside("yellow sponge", "white tray") and only_moved("yellow sponge")
  - name: holding-8
    group: holding
    scene: open
    turns:
      - "hold the red block"
      - "place it right of the blue block"
    expect: right_of("red block", "blue block") and only_moved("red block")
  - name: holding-11
    group: holding
    scene: four
    turns:
      - "grab the green cube"
      - "middle of the table"
    expect: at("green block", "middle") and only_moved("green block")
  - name: holding-13
    group: holding
    scene: row
    turns:
      - "lift the purple block"
      - "wait, put it back where you found it"
    expect: back("purple block") and only_moved("purple block")
  - name: holding-14
    group: holding
    scene: sizes
    turns:
      - "pick up the small block"
      - "put it on the big one"
    expect: on("blue block", "blue block 3") and only_moved("blue block")
  - name: history-2
    group: history
    scene: lunch
    turns:
      - "put the lemon on the plate"
      - instruction: "where did you put the lemon?"
        expect: status == "answered" and mentions("plate") and nothing_moved()
  - name: history-3
    group: history
    scene: distance
    turns:
      - "put the block nearest the bowl in the bowl"
      - instruction: "why did you choose that one?"
        expect: status == "answered" and mentions("nearest", "closest", "asked", "near", "close") and nothing_moved()
  - name: history-4
    group: history
    scene: trio
    turns:
      - "put the red and blue blocks in the bowl"
      - instruction: "how many blocks are in the bowl now?"
        expect: status == "answered" and mentions("2", "two") and nothing_moved()
  - name: history-5
    group: history
    scene: fruit
    turns:
      - "put the pear in the basket"
      - instruction: "why didn't you do it?"
        expect: status == "answered" and mentions("pear") and nothing_moved()
  - name: history-7
    group: history
    scene: bowls
    turns:
      - "put the yellow block in the blue bowl"
      - instruction: "which bowl did that go in?"
        expect: status == "answered" and mentions("blue") and nothing_moved()
  - name: history-10
    group: history
    scene: row
    turns:
      - "red block in the bowl"
      - "green block in the bowl"
      - instruction: "what did you move first?"
        expect: status == "answered" and mentions("red") and nothing_moved()
