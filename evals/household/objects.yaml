# Objects that come with PyBullet, at the sizes of toys. The words are model-labelled.
objects:
  - {file: duck.obj, names: [duck, rubber duck], categories: [animals], also: [toy, bird], item: {up: y, scale: 0.045, mass: 0.04}}
  - {file: teddy2_VHACD_CHs.obj, names: [teddy bear], categories: [animals], also: [toy], item: {color: brown, scale: 0.1, mass: 0.05}}
  - {file: bunny.obj, names: [rabbit, bunny], categories: [animals], also: [toy], item: {color: white, scale: 0.04, mass: 0.05}}
  - {file: soccerball.obj, names: [football, soccer ball], also: [toy], item: {scale: 0.055, mass: 0.04}}
  - {file: lego/lego.obj, names: [lego brick], also: [toy, block], item: {color: red, up: y, scale: 0.13, mass: 0.02}}
  - {file: objects/mug.obj, names: [mug], also: [cup], item: {color: green, scale: 0.75, mass: 0.1}}
  - {file: domino/domino.obj, names: [domino], also: [toy, block], item: {up: -y, scale: 1.5, mass: 0.02}}
  - {file: jenga/jenga.obj, names: [jenga block], also: [toy, brick], item: {size: [0.09, 0.03, 0.018], mass: 0.03}}
  - {file: torus/torus_textured.obj, names: [ring], also: [toy], item: {up: y, scale: 0.045, mass: 0.03}}
