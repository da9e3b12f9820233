# sayso eval examples/tasks.yaml --episodes 5
scenes:
  snack:
    objects:
      - {kind: apple, color: red, at: [-0.18, -0.05]}
      - {kind: can, color: green, at: [-0.05, 0.16]}
      - {kind: plate, color: white, at: [0.16, -0.02]}

tasks:
  # Each seed draws other colours, other places and up to three bystanders.
  - name: one-of-two
    group: placing
    vary:
      wanted: [red, green, yellow, purple]
      other: [red, green, yellow, purple]
      crowd: {from: 0, to: 3}
    scene:
      objects:
        - {kind: block, color: $wanted}
        - {kind: block, color: $other}
        - {kind: bowl, color: blue}
    clutter: $crowd
    instruction: put the $wanted block in the bowl
    reference: put("$wanted block", inside("bowl"))
    expect: inside("$wanted block", "blue bowl") and untouched("$other block")
    fewest: 2

  # Someone moves the plate once the apple is in the hand.
  - name: moving-plate
    group: placing
    vary:
      y: {from: -0.15, to: 0.15}
    scene: snack
    events:
      - {after_step: 1, move: white plate, to: [0.18, $y]}
    instruction: put the apple on the plate
    reference: put("apple", on("plate"))
    expect: on("red apple", "white plate") and unmoved("green can")
    fewest: 2

  - name: small-talk
    group: talking
    scene: snack
    turns:
      - instruction: what color is the can?
        reference: answer(color("can"))
        expect: status == "answered" and mentions("green")
      - instruction: put the banana on the plate
        reference: put("banana", on("plate"))
        expect: status in ["refused", "asked"]
    expect: nothing_moved() and status != "done"
