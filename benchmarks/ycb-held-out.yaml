# For `sayso eval household --objects DIR --labels FILE`, where DIR holds the URDFs of elpis-lab/YCB_Dataset.
# The held-out half: of 50 objects in alphabetical order, the second, fourth, sixth and so on. The words are model-labelled.
objects:
  - {file: a_lego_duplo.urdf, names: [lego brick, lego], categories: [toys], also: [block, duplo]}
  - {file: adjustable_wrench.urdf, names: [wrench, spanner], categories: [tools]}
  - {file: banana.urdf, names: [banana], categories: [fruit], also: [food]}
  - {file: bleach_cleanser.urdf, names: [bottle of cleaner, bottle of bleach], categories: [bottles], also: [cleaning supplies, container]}
  - {file: cracker_box.urdf, names: [box of crackers, cracker box], categories: [boxes], also: [food]}
  - {file: e_cups.urdf, names: [cup, plastic cup], also: [toy, mug, pot, beaker, container, dishes]}
  - {file: foam_brick.urdf, names: [brick, foam brick], also: [block, toy, sponge, box, cube]}
  - {file: gelatin_box.urdf, names: [box of jello, jello box], categories: [boxes], also: [food, pudding box, box of pudding]}
  - {file: hammer.urdf, names: [hammer], categories: [tools]}
  - {file: large_clamp.urdf, names: [clamp, spring clamp], categories: [tools], also: [clip, pliers]}
  - {file: lemon.urdf, names: [lemon], categories: [fruit], also: [food]}
  - {file: mug.urdf, names: [mug], also: [cup, dishes, container]}
  - {file: orange.urdf, names: [orange], categories: [fruit], also: [food]}
  - {file: peach.urdf, names: [peach], categories: [fruit], also: [food]}
  - {file: phillips_screwdriver.urdf, names: [screwdriver], categories: [tools]}
  - {file: plate.urdf, names: [plate], categories: [dishes], also: [tray]}
  - {file: potted_meat_can.urdf, names: [can of spam, can of meat], categories: [cans], also: [food, tin, box]}
  - {file: pudding_box.urdf, names: [box of chocolate pudding, pudding box], categories: [boxes], also: [food, jello box, box of jello]}
  - {file: rubiks_cube.urdf, names: [Rubik's cube], categories: [toys], also: [block, puzzle]}
  - {file: skillet_lid.urdf, names: [lid, pan lid], also: [dishes]}
  - {file: sponge.urdf, names: [sponge], also: [cleaning supplies, cloth]}
  - {file: strawberry.urdf, names: [strawberry], categories: [fruit], also: [food]}
  - {file: tennis_ball.urdf, names: [tennis ball], categories: [balls], also: [toy]}
  - {file: tuna_fish_can.urdf, names: [can of tuna, tuna can], categories: [cans], also: [food, tin]}
  - {file: wood_block.urdf, names: [wooden block, block of wood], also: [toy, brick, box]}
