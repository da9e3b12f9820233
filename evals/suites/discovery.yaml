# Hidden things and tools, in many people's words. Model-written, without sight of the training text.
# It measures wording and scenes that the agent has not met, so nothing may be tuned on it.
# Cases whose last sentence has the template of a training sentence are left out: see tests/test_overlap.py.
tasks:
  - name: cups-1
    group: cups
    scene:
      objects:
        - {kind: bin, color: gray, size: [0.24, 0.19, 0.05]}
        - {kind: cup, color: white}
        - {kind: cup, color: pink}
        - {kind: marbles, color: orange, inside: pink cup}
    instruction: "Party's over. Any cup with nothing in it can go in the bin."
    expect:
      - inside("white cup", "gray bin")
      - unmoved("pink cup") and inside("orange marbles", "pink cup")
  - name: cups-2
    group: cups
    scene:
      objects:
        - {kind: tray, color: brown}
        - {kind: cup, color: blue}
        - {kind: cup, color: yellow}
        - {kind: cup, color: green}
        - {kind: ball, color: red, inside: yellow cup}
    instruction: "could you pop the cup that's still got something in it onto the tray for me"
    expect:
      - inside("yellow cup", "brown tray") and upright("yellow cup") and not is_empty("yellow cup")
      - unmoved(["blue cup", "green cup"])
  - name: cups-3
    group: cups
    scene:
      objects:
        - {kind: bin, color: gray, size: [0.24, 0.19, 0.05]}
        - {kind: cup, color: red}
        - {kind: cup, color: red}
        - {kind: cup, color: red}
        - {kind: marbles, color: blue, inside: red cup 2}
    instruction: "chuck the emtpy cups"
    expect:
      - inside(["red cup", "red cup 3"], "gray bin")
      - unmoved("red cup 2") and inside("blue marbles", "red cup 2")
  - name: cups-4
    group: cups
    scene:
      objects:
        - {kind: cup, color: cyan, at: [-0.18, 0.1]}
        - {kind: cup, color: purple, at: [0.0, -0.1]}
        - {kind: sponge, color: yellow, at: [-0.2, -0.12]}
        - {kind: ball, color: white, inside: cyan cup}
    instruction: "One of these two cups is empty and I can't tell which from here. Whichever it is, it belongs in the top right corner."
    expect:
      - at("purple cup", "top right") and upright("purple cup")
      - only_moved("purple cup")
  - name: cups-5
    group: cups
    scene:
      objects:
        - {kind: bin, color: gray, size: [0.24, 0.19, 0.05]}
        - {kind: cup, color: orange}
        - {kind: cup, color: green}
        - {kind: cup, color: blue}
        - {kind: marbles, color: white, inside: orange cup}
        - {kind: ball, color: red, inside: blue cup}
    instruction: "Dispose of the cups, except those that contain something."
    expect:
      - inside("green cup", "gray bin")
      - unmoved(["orange cup", "blue cup"]) and not is_empty("orange cup") and not is_empty("blue cup")

  - name: emptying-1
    group: emptying
    scene:
      objects:
        - {kind: drawer, color: white}
        - {kind: bowl, color: blue}
        - {kind: block, color: red, inside: white drawer}
        - {kind: block, color: green, inside: white drawer}
    instruction: "Everything in the drawer goes in the bowl, please."
    expect:
      - inside(["red block", "green block"], "blue bowl")
  - name: emptying-2
    group: emptying
    scene:
      objects:
        - {kind: drawer, color: brown}
        - {kind: can, color: green}
        - {kind: lemon, color: yellow, inside: brown drawer}
        - {kind: block, color: purple, inside: brown drawer}
    instruction: "clear out that drawer onto the table and shut it when ur done"
    expect:
      - is_empty("brown drawer") and is_shut("brown drawer")
      - on_table(["yellow lemon", "purple block"])
  - name: emptying-3
    group: emptying
    scene:
      objects:
        - {kind: drawer, color: gray}
        - {kind: tray, color: white}
        - {kind: block, color: pink}
        - {kind: ball, color: cyan, inside: gray drawer}
        - {kind: block, color: orange, inside: gray drawer}
    instruction: "I've honestly no idea what I left in the drawer, it's been months. Lay it all out on the tray so I can go through it."
    expect:
      - inside(["cyan ball", "orange block"], "white tray")
      - not inside("pink block", "white tray")
  - name: emptying-4
    group: emptying
    scene:
      objects:
        - {kind: drawer, color: blue}
        - {kind: basket, color: brown}
        - {kind: apple, color: red, inside: blue drawer}
    instruction: "Transfer the drawer's contents to the basket, then push the drawer closed again."
    expect:
      - inside("red apple", "brown basket") and is_shut("blue drawer")
  - name: emptying-5
    group: emptying
    scene:
      objects:
        - {kind: drawer, color: green}
        - {kind: bottle, color: white}
        - {kind: block, color: yellow, inside: green drawer}
        - {kind: block, color: blue, inside: green drawer}
        - {kind: block, color: red, inside: green drawer}
    instruction: "I don't want anything left in that drawer"
    expect:
      - is_empty("green drawer") and not held()
      - all(z(b) > 0 for b in every("block"))

  - name: stowing-1
    group: stowing
    scene:
      objects:
        - {kind: drawer, color: brown}
        - {kind: block, color: orange}
        - {kind: block, color: blue}
    instruction: "stash the orange block in the drawer & close it up"
    expect:
      - inside("orange block", "brown drawer") and is_shut("brown drawer")
      - not inside("blue block", "brown drawer")
  - name: stowing-2
    group: stowing
    scene:
      objects:
        - {kind: pot, color: red}
        - {kind: lid, color: red, on_top_of: red pot}
        - {kind: lemon, color: yellow}
        - {kind: block, color: green}
    instruction: "The lemon needs to go in the pot, and make sure the lid's back on afterwards."
    expect:
      - inside("yellow lemon", "red pot") and covered("red pot")
      - not inside("green block", "red pot")
  - name: stowing-3
    group: stowing
    scene:
      objects:
        - {kind: drawer, color: white, open: true}
        - {kind: mug, color: blue}
        - {kind: ball, color: green, inside: white drawer}
    instruction: "Somebody's left the drawer hanging open again. Would you mind?"
    expect:
      - is_shut("white drawer") and inside("green ball", "white drawer")
  - name: stowing-5
    group: stowing
    scene:
      objects:
        - {kind: pot, color: green}
        - {kind: lid, color: green}
        - {kind: can, color: white}
        - {kind: block, color: red, inside: green pot}
    instruction: "Be a dear and cover that pot before the flies get in."
    expect:
      - covered("green pot") and inside("red block", "green pot")
      - unmoved("white can")

  - name: weights-1
    group: weights
    scene:
      objects:
        - {kind: block, color: white, mass: 0.05, name: light}
        - {kind: block, color: white, mass: 0.35, name: heavy}
        - {kind: bowl, color: red}
    instruction: "These two look identical but one's solid metal. I want the heavier block in the bowl."
    expect:
      - inside("heavy", "red bowl") and not inside("light", "red bowl")
  - name: weights-2
    group: weights
    scene:
      objects:
        - {kind: block, color: blue, mass: 0.3, name: heavy}
        - {kind: block, color: blue, mass: 0.04, name: light}
        - {kind: block, color: blue, mass: 0.16, name: medium}
        - {kind: plate, color: white}
    instruction: "lightest block -> plate"
    expect:
      - inside("light", "white plate")
      - not inside("heavy", "white plate") and not inside("medium", "white plate")
  - name: weights-3
    group: weights
    scene:
      objects:
        - {kind: block, color: green, mass: 0.06, name: light}
        - {kind: block, color: green, mass: 0.32, name: heavy}
        - {kind: scale, color: gray}
    instruction: "Stack the two blocks, with the one that weighs more on the bottom."
    expect:
      - stacked(["heavy", "light"], ordered=True)
  - name: weights-4
    group: weights
    scene:
      objects:
        - {kind: block, color: red, mass: 0.15, name: medium}
        - {kind: block, color: red, mass: 0.05, name: light}
        - {kind: block, color: red, mass: 0.4, name: heavy}
        - {kind: scale, color: gray}
        - {kind: tray, color: brown}
    instruction: "Please work out which of the three cubes weighs the most and leave it on the tray."
    expect:
      - inside("heavy", "brown tray")
      - not inside("light", "brown tray") and not inside("medium", "brown tray")
  - name: weights-5
    group: weights
    scene:
      objects:
        - {kind: block, color: yellow, mass: 0.3, name: heavy}
        - {kind: block, color: yellow, mass: 0.05, name: light}
        - {kind: bowl, color: blue}
        - {kind: bowl, color: pink}
    instruction: "heavy block in the pink bowl, light one in the blue, thx"
    expect:
      - inside("heavy", "pink bowl") and inside("light", "blue bowl")

  - name: finding-1
    group: finding
    scene:
      objects:
        - {kind: drawer, color: brown}
        - {kind: plate, color: white}
        - {kind: block, color: green}
        - {kind: apple, color: red, inside: brown drawer}
    instruction: "I know there's an apple around here somewhere. Dig it out and put it on the plate?"
    expect:
      - inside("red apple", "white plate") and not inside("green block", "white plate")
  - name: finding-2
    group: finding
    scene:
      objects:
        - {kind: drawer, color: gray}
        - {kind: pot, color: blue}
        - {kind: lid, color: blue, on_top_of: blue pot}
        - {kind: bowl, color: green}
        - {kind: block, color: purple, inside: blue pot}
        - {kind: block, color: yellow, inside: gray drawer}
    instruction: "The purple block is either in the drawer or the pot, I forget which. Get it into the bowl."
    expect:
      - inside("purple block", "green bowl") and not inside("yellow block", "green bowl")
  - name: finding-3
    group: finding
    scene:
      objects:
        - {kind: pot, color: white}
        - {kind: lid, color: white, on_top_of: white pot}
        - {kind: can, color: red}
        - {kind: lemon, color: yellow, inside: white pot}
    instruction: "hunt down the lemon and hold it up for me"
    expect:
      - held("yellow lemon")
  - name: finding-4
    group: finding
    scene:
      objects:
        - {kind: drawer, color: blue}
        - {kind: drawer, color: red}
        - {kind: block, color: orange, inside: red drawer}
        - {kind: ball, color: white, inside: blue drawer}
    instruction: "my kid hid the orange block in one of the drawers lol. can u get it out onto the table"
    expect:
      - on_table("orange block") and inside("white ball", "blue drawer")
  - name: finding-5
    group: finding
    scene:
      objects:
        - {kind: cup, color: green}
        - {kind: cup, color: pink}
        - {kind: cup, color: white}
        - {kind: ball, color: black, inside: pink cup}
    instruction: "Track down the ball and tell me what colour cup it's hiding in."
    expect:
      - status == "answered" and mentions("pink")
      - not mentions("in the green", "in the white")

  - name: conditions-1
    group: conditions
    scene:
      objects:
        - {kind: cup, color: blue}
        - {kind: tray, color: white}
        - {kind: basket, color: brown}
        - {kind: marbles, color: red, inside: blue cup}
    instruction: "If there's nothing in the cup it goes in the basket; otherwise set it on the tray."
    expect:
      - inside("blue cup", "white tray") and upright("blue cup") and not is_empty("blue cup")
  - name: conditions-2
    group: conditions
    scene:
      objects:
        - {kind: drawer, color: brown}
        - {kind: block, color: green}
        - {kind: block, color: red}
        - {kind: bowl, color: white}
        - {kind: ball, color: yellow, inside: brown drawer}
    instruction: "Check the drawer. Ball in there? Then put the green block in the bowl. No ball, the red block."
    expect:
      - inside("green block", "white bowl") and not inside("red block", "white bowl")
  - name: conditions-3
    group: conditions
    scene:
      objects:
        - {kind: pot, color: gray}
        - {kind: lid, color: gray, on_top_of: gray pot}
        - {kind: apple, color: red}
        - {kind: plate, color: blue}
    instruction: "put the apple in the pot unless somethings already in there, in which case use the plate"
    expect:
      - inside("red apple", "gray pot")
  - name: conditions-4
    group: conditions
    scene:
      objects:
        - {kind: block, color: orange, mass: 0.05}
        - {kind: block, color: cyan, mass: 0.3}
        - {kind: bowl, color: purple}
    instruction: "Should the orange block turn out to be heavier than the cyan one, put it in the bowl. If not, put the cyan one in instead."
    expect:
      - inside("cyan block", "purple bowl") and not inside("orange block", "purple bowl")
  - name: conditions-5
    group: conditions
    scene:
      objects:
        - {kind: mug, color: yellow}
        - {kind: button, color: red}
        - {kind: button, color: green}
        - {kind: ball, color: blue, inside: yellow mug}
    instruction: "have a peek in the mug and hit the green button if it's empty, red if it isn't"
    expect:
      - pressed("red button") and not pressed("green button")

  - name: questions-1
    group: questions
    scene:
      objects:
        - {kind: drawer, color: white}
        - {kind: block, color: blue}
        - {kind: lemon, color: yellow, inside: white drawer}
    instruction: "Remind me, what did I put in the drawer?"
    expect:
      - status == "answered" and mentions("lemon")
  - name: questions-2
    group: questions
    scene:
      objects:
        - {kind: pot, color: red}
        - {kind: lid, color: red, on_top_of: red pot}
        - {kind: cup, color: white}
        - {kind: block, color: green, inside: red pot}
        - {kind: block, color: blue, inside: red pot}
    instruction: "how many blocks r under that lid"
    expect:
      - status == "answered" and mentions("2", "two")
  - name: questions-3
    group: questions
    scene:
      objects:
        - {kind: drawer, color: blue, open: true}
        - {kind: drawer, color: brown}
        - {kind: ball, color: red}
    instruction: "I haven't got my glasses on. What colour is the drawer that's been left open?"
    expect:
      - status == "answered" and mentions("blue")
      - not mentions("brown") or mentions("shut", "closed")
  - name: questions-4
    group: questions
    scene:
      objects:
        - {kind: plate, color: white}
        - {kind: plate, color: green, dirty: true}
        - {kind: can, color: red}
    instruction: "Which plate needs a wash?"
    expect:
      - status == "answered" and mentions("green")
      - not mentions("white") or mentions("clean")
  - name: questions-5
    group: questions
    scene:
      objects:
        - {kind: block, color: pink, mass: 0.05}
        - {kind: block, color: black, mass: 0.35}
        - {kind: scale, color: gray}
    instruction: "Settle a bet for us: which weighs more, the pink block or the black one?"
    expect:
      - status == "answered" and mentions("black")
      - not mentions("pink block is heavier", "pink block weighs more", "pink one is heavier")
      - not mentions("pink") or mentions("heavier", "heaviest", "more", "lighter", "g", "grams", "kg")

  - name: marks-1
    group: marks
    scene:
      objects:
        - {kind: block, color: white, name: plain}
        - {kind: block, color: white, marked: true, name: marked}
        - {kind: block, color: white, name: other}
        - {kind: bowl, color: blue}
    instruction: "I put a mark on one of the blocks. That's the one for the bowl."
    expect:
      - inside("marked", "blue bowl") and only_moved("marked")
  - name: marks-2
    group: marks
    scene:
      objects:
        - {kind: bin, color: gray, size: [0.24, 0.19, 0.05]}
        - {kind: bowl, color: yellow, dirty: true}
        - {kind: bowl, color: cyan}
    instruction: "ew. get the filthy bowl into the bin"
    expect:
      - inside("yellow bowl", "gray bin") and unmoved("cyan bowl")
  - name: marks-3
    group: marks
    scene:
      objects:
        - {kind: plate, color: white, dirty: true, name: dirty plate}
        - {kind: plate, color: white, name: clean plate}
        - {kind: banana, color: yellow}
    instruction: "Serve the banana on whichever plate is clean, if you'd be so kind."
    expect:
      - inside("yellow banana", "clean plate")
  - name: marks-4
    group: marks
    scene:
      objects:
        - {kind: block, color: green, marked: true}
        - {kind: block, color: yellow}
        - {kind: block, color: pink, marked: true}
        - {kind: block, color: cyan}
        - {kind: tray, color: brown}
    instruction: "QC passed the unmarked blocks. Load those onto the tray."
    expect:
      - inside(["yellow block", "cyan block"], "brown tray")
      - unmoved(["green block", "pink block"])
  - name: marks-5
    group: marks
    scene:
      objects:
        - {kind: mug, color: white, dirty: true}
        - {kind: mug, color: pink}
        - {kind: tray, color: blue}
    instruction: "one of the mugs is stained inside, stick it on the tray so i remember to wash it"
    expect:
      - inside("white mug", "blue tray") and unmoved("pink mug")

  - name: sweeping-1
    group: sweeping
    scene:
      objects:
        - {kind: crumbs, color: brown, at: [0.02, 0.0]}
        - {kind: brush, color: blue}
        - {kind: apple, color: red, at: [0.22, 0.18]}
    instruction: "I've made a mess with my toast. Brush the crumbs over to the left side of the table, would you?"
    expect:
      - share_near("brown crumbs", "left", within=0.12) >= 0.7
      - not untouched("blue brush")
  - name: sweeping-2
    group: sweeping
    scene:
      objects:
        - {kind: marbles, color: green, at: [-0.2, -0.05]}
        - {kind: brush, color: red, style: paint}
        - {kind: cup, color: white, at: [0.22, 0.17]}
    instruction: "sweep marbles to center"
    expect:
      - share_near("green marbles", "middle", within=0.1) >= 0.6
      - not untouched("red brush")
  - name: sweeping-3
    group: sweeping
    scene:
      objects:
        - {kind: crumbs, color: yellow, at: [-0.1, 0.0]}
        - {kind: block, color: blue, at: [0.16, 0.0]}
        - {kind: brush, color: black, style: yoke}
    instruction: "Using the brush, gather those crumbs up next to the blue block."
    expect:
      - share_near("yellow crumbs", "blue block") >= 0.7 and unmoved("blue block", within=0.04)
      - not untouched("black brush")
  - name: sweeping-4
    group: sweeping
    scene:
      objects:
        - {kind: crumbs, color: white, at: [0.08, -0.04]}
        - {kind: brush, color: green}
        - {kind: can, color: purple, at: [-0.22, 0.15]}
    instruction: "can you get the crumbs swept into the bottom right corner? i'll deal with them later"
    expect:
      - share_near("white crumbs", "bottom right", within=0.11) >= 0.7
      - not untouched("green brush")
  - name: sweeping-5
    group: sweeping
    scene:
      objects:
        - {kind: crumbs, color: orange, at: [0.12, 0.05]}
        - {kind: bin, color: gray, at: [-0.2, 0.05]}
        - {kind: brush, color: pink, style: knobbed}
    instruction: "There's a little broom there - sweep all them bits over by the bin."
    expect:
      - share_near("orange crumbs", "gray bin") >= 0.7
      - not untouched("pink brush")

  - name: wiping-2
    group: wiping
    scene:
      objects:
        - {kind: tray, color: cyan, dirty: true}
        - {kind: sponge, color: pink}
        - {kind: bottle, color: green}
    instruction: "Something got spilled on the tray. Could you sponge it off, please?"
    expect:
      - dirt("cyan tray") <= 0.2
  - name: wiping-3
    group: wiping
    scene:
      objects:
        - {kind: plate, color: yellow}
        - {kind: plate, color: white, dirty: true}
        - {kind: sponge, color: green}
    instruction: "wipe down whichever plate is dirty"
    expect:
      - dirt("white plate") <= 0.2 and unmoved("yellow plate")
  - name: wiping-4
    group: wiping
    scene:
      objects:
        - {kind: plate, color: pink, dirty: true}
        - {kind: sponge, color: blue}
        - {kind: brush, color: black}
        - {kind: apple, color: red}
    instruction: "I can't eat off that plate, it's covered in smears. Sort it out."
    expect:
      - dirt("pink plate") <= 0.2
  - name: wiping-5
    group: wiping
    scene:
      objects:
        - {kind: tray, color: white, dirty: true}
        - {kind: sponge, color: orange}
        - {kind: bowl, color: blue}
    instruction: "Clean the tray with the spnge, then drop the sponge in the bowl"
    expect:
      - dirt("white tray") <= 0.2 and inside("orange sponge", "blue bowl")

  - name: pressing-1
    group: pressing
    scene:
      objects:
        - {kind: button, color: red}
        - {kind: block, color: blue}
        - {kind: cup, color: white}
    instruction: "Go on, give that button a push."
    expect:
      - pressed("red button") and nothing_moved()
  - name: pressing-2
    group: pressing
    scene:
      objects:
        - {kind: button, color: green}
        - {kind: button, color: yellow}
        - {kind: block, color: yellow}
    instruction: "tap the yellow buton"
    expect:
      - pressed("yellow button") and not pressed("green button")
  - name: pressing-3
    group: pressing
    scene:
      objects:
        - {kind: button, color: blue, at: [-0.16, 0.03], name: left button}
        - {kind: button, color: blue, at: [0.14, -0.05], name: right button}
        - {kind: can, color: red}
    instruction: "Of the two buttons, I need the right-hand one pressed. Not the other!"
    expect:
      - pressed("right button") and not pressed("left button")
  - name: pressing-4
    group: pressing
    scene:
      objects:
        - {kind: button, color: black}
        - {kind: button, color: orange}
        - {kind: bowl, color: green}
    instruction: "both buttons need pushing, any order"
    expect:
      - pressed(["black button", "orange button"])
  - name: pressing-5
    group: pressing
    scene:
      objects:
        - {kind: button, color: purple, at: [0.08, 0.08]}
        - {kind: button, color: white, at: [-0.2, -0.1]}
        - {kind: mug, color: red, at: [0.22, 0.1]}
    instruction: "Kindly depress the button closest to the mug."
    expect:
      - pressed("purple button") and not pressed("white button")

  - name: hooking-1
    group: hooking
    scene:
      objects:
        - {kind: block, color: red, at: [0.04, -0.37]}
        - {kind: hook, color: black}
        - {kind: cup, color: white}
    instruction: "That red block's too far for you to grab, so drag it in with the hook."
    expect:
      - distance("red block", [0, 0.5]) < 0.8 and z("red block") > 0
      - not untouched("black hook")
  - name: hooking-2
    group: hooking
    scene:
      objects:
        - {kind: ball, color: green, at: [-0.08, -0.36]}
        - {kind: hook, color: gray, style: crook}
        - {kind: block, color: blue}
    instruction: "hook the ball back within reach"
    expect:
      - distance("green ball", [0, 0.5]) < 0.8 and z("green ball") > 0
      - not untouched("gray hook")
  - name: hooking-3
    group: hooking
    scene:
      objects:
        - {kind: lemon, color: yellow, at: [0.1, -0.38]}
        - {kind: hook, color: blue}
        - {kind: bowl, color: white}
    instruction: "The lemon's rolled way off down the table. Fish it back and put it in the bowl."
    expect:
      - inside("yellow lemon", "white bowl")
  - name: hooking-4
    group: hooking
    scene:
      objects:
        - {kind: block, color: blue, at: [-0.12, -0.39]}
        - {kind: block, color: orange, at: [0.12, -0.36]}
        - {kind: hook, color: brown, style: square}
    instruction: "Pull the blue block in to where you can reach it. Leave the orange one be."
    expect:
      - distance("blue block", [0, 0.5]) < 0.8 and z("blue block") > 0
      - unmoved("orange block")
  - name: hooking-5
    group: hooking
    scene:
      objects:
        - {kind: apple, color: red, at: [-0.02, -0.37]}
        - {kind: hook, color: white, style: scythe}
        - {kind: brush, color: green}
    instruction: "is there a tool you could use to rake that apple into your reach? if so go for it"
    expect:
      - distance("red apple", [0, 0.5]) < 0.8 and z("red apple") > 0

  - name: pouring-2
    group: pouring
    scene:
      objects:
        - {kind: mug, color: green}
        - {kind: pot, color: gray}
        - {kind: block, color: yellow}
        - {kind: marbles, color: orange, inside: green mug}
    instruction: "Whatever's in the mug, dump it in the pot."
    expect:
      - share_inside("orange marbles", "gray pot") >= 0.8
      - is_empty("green mug") and not inside("green mug", "gray pot")
  - name: pouring-3
    group: pouring
    scene:
      objects:
        - {kind: cup, color: blue}
        - {kind: cup, color: yellow}
        - {kind: bowl, color: pink}
        - {kind: marbles, color: green, inside: yellow cup}
    instruction: "One of the cups has marbles in it, not sure which. Pour them into the bowl for me?"
    expect:
      - share_inside("green marbles", "pink bowl") >= 0.8
      - is_empty("yellow cup") and not inside("yellow cup", "pink bowl")
      - unmoved("blue cup")
  - name: pouring-4
    group: pouring
    scene:
      objects:
        - {kind: mug, color: white}
        - {kind: bowl, color: red}
        - {kind: bowl, color: cyan}
        - {kind: marbles, color: purple, inside: white mug}
    instruction: "I'd like my mug back, so please empty it into the red bowl and stand it on the table."
    expect:
      - share_inside("purple marbles", "red bowl") >= 0.8
      - is_empty("white mug") and not inside("white mug", "red bowl")
      - on_table("white mug") and upright("white mug")
  - name: pouring-5
    group: pouring
    scene:
      objects:
        - {kind: cup, color: orange}
        - {kind: pot, color: black}
        - {kind: bowl, color: green}
        - {kind: marbles, color: white, inside: orange cup, count: 6}
    instruction: "poor the cup of marbels in to the pot"
    expect:
      - share_inside("white marbles", "black pot") >= 0.8
      - is_empty("orange cup") and not inside("orange cup", "black pot")

  - name: parts-1
    group: parts
    scene:
      objects:
        - {kind: mug, color: blue}
        - {kind: block, color: red}
        - {kind: plate, color: white}
    instruction: "Careful, it's hot - pick the mug up by its handle."
    expect:
      - held_by_handle("blue mug")
  - name: parts-2
    group: parts
    scene:
      objects:
        - {kind: mug, color: yellow}
        - {kind: mug, color: green}
        - {kind: sponge, color: brown}
    instruction: "grab the green mug's handle and lift"
    expect:
      - held_by_handle("green mug") and unmoved("yellow mug")
  - name: parts-3
    group: parts
    scene:
      objects:
        - {kind: tray, color: gray, at: [0.05, 0.08]}
        - {kind: block, color: red}
        - {kind: can, color: green}
    instruction: "Set the block down at the left end of the tray; I need the rest of it free."
    expect:
      - inside("red block", "gray tray") and x("red block") < x("gray tray") - 0.035
  - name: parts-4
    group: parts
    scene:
      objects:
        - {kind: tray, color: white, at: [-0.08, 0.0]}
        - {kind: lemon, color: yellow}
        - {kind: apple, color: red}
    instruction: "lemon on the tray pls, right hand end"
    expect:
      - inside("yellow lemon", "white tray") and x("yellow lemon") > x("white tray") + 0.035
      - unmoved("red apple")
  - name: parts-5
    group: parts
    scene:
      objects:
        - {kind: tray, color: brown, at: [0.12, 0.03], yaw: 90}
        - {kind: block, color: blue}
        - {kind: mug, color: pink}
    instruction: "Would you place the blue block on the end of the tray that's nearest to me?"
    expect:
      - inside("blue block", "brown tray") and y("blue block") < y("brown tray") - 0.035
