# For `sayso eval household --objects DIR --labels FILE`, where DIR holds the URDFs of elpis-lab/YCB_Dataset.
# The tuning half: of 50 objects in alphabetical order, the first, third, fifth and so on. The words are model-labelled.
objects:
  - {file: a_cups.urdf, names: [cup, plastic cup], also: [toy, mug, pot, beaker, container, dishes]}
  - {file: a_toy_airplane.urdf, names: [toy airplane, airplane, toy plane], categories: [toys]}
  - {file: apple.urdf, names: [apple], categories: [fruit], also: [food]}
  - {file: baseball.urdf, names: [baseball], categories: [balls], also: [toy]}
  - {file: bowl.urdf, names: [bowl], categories: [dishes], also: [plate, basket, container]}
  - {file: dice.urdf, names: [dice], also: [die, toy, cube, block]}
  - {file: flat_screwdriver.urdf, names: [screwdriver], categories: [tools]}
  - {file: fork.urdf, names: [fork], categories: [cutlery], also: [utensil, tool]}
  - {file: golf_ball.urdf, names: [golf ball], categories: [balls], also: [toy]}
  - {file: knife.urdf, names: [knife], categories: [cutlery], also: [utensil, tool]}
  - {file: large_marker.urdf, names: [marker, marker pen], also: [pen]}
  - {file: master_chef_can.urdf, names: [coffee can, can of coffee], categories: [cans], also: [food, tin, container]}
  - {file: mustard_bottle.urdf, names: [mustard bottle, bottle of mustard], categories: [bottles], also: [food, container]}
  - {file: padlock.urdf, names: [padlock, lock], also: [tool]}
  - {file: pear.urdf, names: [pear], categories: [fruit], also: [food]}
  - {file: pitcher_base.urdf, names: [pitcher, jug], also: [container, cup, mug, bottle, bin, dishes]}
  - {file: plum.urdf, names: [plum], categories: [fruit], also: [food]}
  - {file: power_drill.urdf, names: [drill, power drill], categories: [tools]}
  - {file: racquetball.urdf, names: [blue ball, rubber ball], categories: [balls], also: [toy, racquetball]}
  - {file: scissors.urdf, names: [scissors], also: [tool, utensil, cutlery]}
  - {file: spatula.urdf, names: [spatula], also: [utensil, tool, cutlery]}
  - {file: spoon.urdf, names: [spoon], categories: [cutlery], also: [utensil, tool]}
  - {file: sugar_box.urdf, names: [box of sugar, sugar box], categories: [boxes], also: [food]}
  - {file: tomato_soup_can.urdf, names: [can of soup, soup can], categories: [cans], also: [food, tin]}
  - {file: windex_bottle.urdf, names: [spray bottle, bottle of glass cleaner], categories: [bottles], also: [cleaning supplies, bottle of cleaner, container]}
