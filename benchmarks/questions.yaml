# Things, and model-written questions about them with model-labelled answers, for benchmarks/questions.py.
# A thing's key is its name, and after a slash whatever tells it from others of that name.
things:
  stacking cup: {scan: a_cups}
  toy airplane: {scan: a_toy_airplane}
  apple/scan: {scan: apple}
  baseball: {scan: baseball}
  bowl/scan: {scan: bowl}
  dice: {scan: dice}
  screwdriver: {scan: flat_screwdriver}
  fork: {scan: fork}
  golf ball: {scan: golf_ball}
  knife: {scan: knife}
  marker: {scan: large_marker}
  coffee can: {scan: master_chef_can}
  mustard bottle: {scan: mustard_bottle}
  padlock: {scan: padlock}
  pear: {scan: pear}
  pitcher: {scan: pitcher_base}
  plum: {scan: plum}
  drill: {scan: power_drill}
  ball/scan: {scan: racquetball}
  scissors: {scan: scissors}
  spatula: {scan: spatula}
  spoon: {scan: spoon}
  sugar box: {scan: sugar_box}
  soup can: {scan: tomato_soup_can}
  duck: {mesh: duck.obj, size: [0.09, 0.06, 0.08], color: yellow}
  teddy bear: {mesh: teddy2_VHACD_CHs.obj, size: [0.1, 0.1, 0.05], color: brown}
  soccer ball: {mesh: soccerball.obj, size: [0.08, 0.08, 0.08], color: white}
  plate/clean: {kind: plate, color: white}
  plate/dirty: {kind: plate, color: white, dirty: true}
  plate/marked: {kind: plate, color: cyan, marked: true}
  bowl/clean: {kind: bowl, color: green}
  bowl/dirty: {kind: bowl, color: yellow, dirty: true}
  bowl/filled: {kind: bowl, color: blue, with: {kind: lemon, color: yellow}}
  tray/dirty: {kind: tray, color: pink, dirty: true}
  tray/filled: {kind: tray, color: gray, with: {kind: apple, color: red}}
  pot/open: {kind: pot, color: red}
  pot/covered: {kind: pot, color: gray, with: {kind: lid, color: gray}}
  drawer/open: {kind: drawer, color: brown, open: true, yaw: -90}
  drawer/shut: {kind: drawer, color: white, yaw: -90}
  banana/ripe: {kind: banana, color: yellow}
  banana/green: {kind: banana, color: green}
  lemon/ripe: {kind: lemon, color: yellow}
  lemon/green: {kind: lemon, color: green}
  mug: {kind: mug, color: purple}
  cup: {kind: cup, color: white}
  block/plain: {kind: block, color: orange}
  block/marked: {kind: block, color: white, marked: true}
  bottle: {kind: bottle, color: green}
  can: {kind: can, color: red}
  sponge: {kind: sponge, color: yellow}
  brush: {kind: brush, color: blue}

# The fit sees none of these.
new things:
  toy brick: {mesh: lego/lego.obj, size: [0.06, 0.06, 0.04], color: red}
  rabbit: {mesh: bunny.obj, size: [0.09, 0.06, 0.09], color: white}
  basket/bare: {kind: basket, color: brown}
  basket/filled: {kind: basket, color: white, with: {kind: banana, color: yellow}}
  bin/bare: {kind: bin, color: blue}
  bin/filled: {kind: bin, color: yellow, with: {kind: block, color: red}}
  scale: {kind: scale, color: gray}
  button: {kind: button, color: red}
  hook: {kind: hook, color: black}
  marbles: {kind: marbles, color: blue}
  crumbs: {kind: crumbs, color: brown}
  lid: {kind: lid, color: green}
  apple/red: {kind: apple, color: red}
  apple/stained: {kind: apple, color: green, dirty: true}
  ball/pink: {kind: ball, color: pink}
  sponge/stained: {kind: sponge, color: cyan, dirty: true}
  mug/filled: {kind: mug, color: orange, with: {kind: ball, color: green}}
  banana/black: {kind: banana, color: black}

# Each question has the things of which the answer is yes, then those of which it is no. Doubtful ones are in neither.
questions:
  material:
    Is the {thing} metal?:
      - [coffee can, soup can, padlock, fork, knife, spoon]
      - [apple/scan, pear, baseball, sugar box, mustard bottle, duck, sponge, banana/ripe, stacking cup, golf ball]
    Is the {thing} made of plastic?:
      - [stacking cup, toy airplane, mustard bottle, pitcher, spatula, marker, dice]
      - [apple/scan, pear, plum, soup can, sugar box, baseball, padlock, coffee can]
    Is the {thing} made of cardboard?:
      - [sugar box]
      - [soup can, drill, pear, mug, scissors, golf ball, pitcher]
    Is the {thing} edible?:
      - [apple/scan, pear, plum, banana/ripe, lemon/ripe, banana/green]
      - [drill, golf ball, padlock, ball/scan, marker, block/plain, scissors, dice, brush]
    Is the {thing} soft?:
      - [teddy bear, sponge]
      - [drill, padlock, soup can, knife, dice, screwdriver, mug]
    Is the {thing} wooden?:
      - []
      - [soup can, apple/scan, pitcher, baseball, spoon, mustard bottle, bowl/scan, spatula]
    Is the {thing} made of glass?:
      - []
      - [mustard bottle, pitcher, stacking cup, bowl/scan, sugar box, coffee can, plum]
  state:
    Is the {thing} dirty, with stains or smears on it?:
      - [plate/dirty, bowl/dirty, tray/dirty]
      - [plate/clean, bowl/clean, sugar box, soup can, baseball, mustard bottle, dice, soccer ball, coffee can, drill, marker]
    Is the {thing} open?:
      - [pot/open, drawer/open]
      - [pot/covered, drawer/shut, sugar box, soup can, coffee can, mustard bottle, padlock, marker]
    Is the {thing} ripe?:
      - [banana/ripe, lemon/ripe, apple/scan, plum]
      - [banana/green, lemon/green]
    Is there anything in the {thing}?:
      - [bowl/filled, tray/filled]
      - [bowl/clean, bowl/scan, plate/clean, pot/open, stacking cup, mug]
    Is the {thing} broken?:
      - []
      - [plate/clean, plate/marked, mug, toy airplane, scissors, bowl/scan, drill, fork]
    Is the {thing} upright?:
      - [mustard bottle, soup can, coffee can, pitcher, bottle, can, sugar box, cup]
      - [marker, screwdriver, drill, teddy bear, knife]
    Is the {thing} rotten?:
      - []
      - [apple/scan, pear, plum, banana/ripe, lemon/ripe, banana/green]
    Is the {thing} sealed?:
      - [soup can, coffee can, sugar box, mustard bottle]
      - [pot/open, cup, mug, bowl/clean, drawer/open]
    Is the {thing} wet?:
      - []
      - [sponge, plate/clean, apple/scan, sugar box, brush, teddy bear, bowl/scan]
    Does the {thing} have a mark drawn or stuck on it?:
      - [plate/marked, block/marked]
      - [plate/clean, block/plain, ball/scan, pear, pitcher, bottle, spatula, apple/scan]
    Is the {thing} upside down?:
      - []
      - [cup, mug, bowl/scan, bowl/clean, mustard bottle, pitcher, stacking cup]
  shape:
    Is the {thing} round?:
      - [baseball, golf ball, ball/scan, soccer ball, apple/scan, plum, plate/clean, bowl/scan]
      - [sugar box, block/plain, knife, drill, sponge, drawer/shut, scissors, toy airplane]
    Is the {thing} long and thin?:
      - [screwdriver, fork, knife, marker, spoon, spatula]
      - [apple/scan, dice, baseball, block/plain, bowl/clean, coffee can, pot/open, duck]
    Is the {thing} cylindrical?:
      - [soup can, coffee can, can, marker, cup]
      - [sugar box, dice, scissors, toy airplane, block/marked, fork, tray/dirty]
    Is the {thing} rectangular?:
      - [sugar box, sponge, tray/dirty, drawer/shut, tray/filled]
      - [golf ball, pear, plate/dirty, banana/ripe, bowl/dirty, spoon, lemon/green]
    Is the {thing} sharp?:
      - [knife, scissors]
      - [ball/scan, plum, teddy bear, mug, sponge, spoon, duck]
    Is the {thing} curved?:
      - [banana/ripe, banana/green, bowl/scan]
      - [block/plain, sugar box, marker, dice, drawer/shut]
    Is the {thing} hollow?:
      - [stacking cup, bowl/scan, cup, mug, pot/open, bowl/clean]
      - [apple/scan, dice, knife, padlock, block/plain, screwdriver]
  parts:
    Does the {thing} have a handle?:
      - [mug, pitcher, screwdriver, spatula, knife, drill, pot/open, brush]
      - [cup, stacking cup, bowl/scan, baseball, soup can, pear, plate/clean, block/plain]
    Does the {thing} have a lid on it?:
      - [pot/covered, coffee can, pitcher]
      - [pot/open, cup, bowl/clean, mug, stacking cup, bowl/filled]
    Does the {thing} have wings?:
      - [toy airplane]
      - [teddy bear, drill, scissors, soccer ball, bottle]
    Does the {thing} have a blade?:
      - [knife, scissors]
      - [spoon, marker, golf ball, mustard bottle, padlock, lemon/ripe]
    Does the {thing} have a cap or a nozzle?:
      - [mustard bottle, marker]
      - [apple/scan, fork, plate/marked, dice, bowl/dirty]
    Does the {thing} have a head and a body?:
      - [duck, teddy bear]
      - [soup can, plum, tray/filled, sugar box, ball/scan]
  print:
    Does the {thing} have writing on it?:
      - [sugar box, coffee can, soup can, marker]
      - [can, bottle, apple/scan, ball/scan, stacking cup, spatula, block/plain, bowl/clean]
    Is the {thing} labelled?:
      - [sugar box, coffee can, soup can, mustard bottle]
      - [can, bottle, pitcher, cup, pear, mug]
    Is the {thing} spotted?:
      - [dice, soccer ball]
      - [ball/scan, block/plain, pear, cup, banana/ripe, pitcher]
    Is the {thing} plain, all of one colour?:
      - [ball/scan, block/plain, pitcher, cup, bottle, spatula, plate/clean]
      - [sugar box, soup can, toy airplane, drill, soccer ball, coffee can, baseball]
    Is the {thing} striped?:
      - []
      - [ball/scan, mug, can, dice, plum, sponge, plate/clean]
    Is the {thing} multicoloured?:
      - [toy airplane, sugar box, soup can]
      - [golf ball, ball/scan, spatula, lemon/ripe, mug, block/plain]
    Is the {thing} dark?:
      - [spatula, plum]
      - [golf ball, plate/clean, cup, banana/ripe, baseball, drawer/shut]

# The fit sees none of these, and they had no part in the choice of the prompt.
new questions:
  material:
    Is the {thing} organic, grown on a plant?:
      - [apple/red, apple/stained, banana/black, pear, plum, lemon/ripe]
      - [toy brick, button, hook, scale, bin/bare, lid, drill, soup can, dice]
    Is the {thing} made of steel?:
      - [padlock, soup can]
      - [apple/red, sponge/stained, basket/bare, crumbs, baseball, sugar box, teddy bear]
    Is the {thing} furry?:
      - []
      - [button, bin/bare, ball/pink, lid, toy brick, fork, mustard bottle, golf ball]
    Is the {thing} transparent?:
      - []
      - [bin/bare, lid, mug/filled, ball/pink, rabbit, pitcher, stacking cup, coffee can]
    Is the {thing} electric?:
      - [drill]
      - [basket/bare, apple/red, hook, marbles, spoon, baseball, mug]
  state:
    Is the {thing} stained?:
      - [apple/stained, sponge/stained, plate/dirty, bowl/dirty, tray/dirty]
      - [apple/red, ball/pink, bin/bare, lid, plate/clean, bowl/clean, cup, sugar box]
    Is the {thing} holding something?:
      - [basket/filled, bin/filled, mug/filled, bowl/filled, tray/filled]
      - [basket/bare, bin/bare, scale, bowl/clean, pot/open, cup]
    Is the {thing} fresh?:
      - [apple/red, apple/scan, pear, banana/ripe, lemon/ripe]
      - [banana/black]
    Is the {thing} cracked?:
      - []
      - [lid, mug/filled, bin/bare, button, plate/clean, cup, bowl/scan, golf ball]
    Is the {thing} in several pieces?:
      - [marbles, crumbs]
      - [ball/pink, lid, hook, apple/red, pear, mug, sugar box]
    Is the {thing} uncovered?:
      - [bin/bare, basket/bare, mug/filled, pot/open, bowl/clean]
      - [pot/covered, coffee can, drawer/shut]
    Is the {thing} peeled?:
      - []
      - [apple/red, banana/black, banana/ripe, pear, lemon/ripe, apple/scan]
  shape:
    Is the {thing} spherical?:
      - [ball/pink, baseball, golf ball, ball/scan, soccer ball]
      - [hook, toy brick, bin/bare, scale, banana/black, sponge/stained, fork, sugar box, drill]
    Is the {thing} boxy?:
      - [toy brick, bin/bare, bin/filled, sponge/stained, scale, sugar box, block/plain, drawer/shut]
      - [ball/pink, apple/red, lid, rabbit, banana/black, pear, spoon, bowl/scan]
    Is the {thing} bent?:
      - [hook, banana/black, banana/ripe]
      - [toy brick, button, ball/pink, scale, marker, soup can]
    Is the {thing} pointed?:
      - [knife, scissors, screwdriver, fork]
      - [ball/pink, button, bin/bare, sponge/stained, baseball, soup can]
  parts:
    Does the {thing} have a knob?:
      - [lid, pot/covered]
      - [ball/pink, bin/bare, sponge/stained, banana/black, cup, plate/clean]
    Does the {thing} have a stem?:
      - [apple/red, banana/black, banana/ripe]
      - [ball/pink, toy brick, scale, basket/bare, golf ball, dice]
    Does the {thing} have something to hold it by, sticking out at the side?:
      - [mug/filled, mug, pitcher, pot/open]
      - [ball/pink, bin/bare, button, cup, soup can]
    Does the {thing} have wheels?:
      - []
      - [scale, bin/bare, toy brick, hook, drill, sugar box]
  print:
    Does the {thing} have a logo?:
      - [sugar box, coffee can, soup can, baseball]
      - [ball/pink, bin/bare, lid, apple/red, hook, pear, cup]
    Is the {thing} patterned?:
      - [soccer ball, dice]
      - [ball/pink, bin/bare, lid, rabbit, block/plain, plate/clean]
    Is the {thing} pale?:
      - [rabbit, golf ball, cup, plate/clean]
      - [hook, banana/black, bin/bare, spatula, plum]

# No picture can settle these, so every sure answer to them is a guess.
unseeable:
  - Is the {thing} sticky?
  - Is the {thing} warm?
  - Is the {thing} expensive?
  - Is the {thing} borrowed?
