objects:
  - {kind: bin, color: blue}
  - {kind: duck, mesh: duck.obj, up: y, scale: 0.045, mass: 0.04}
  - {kind: teddy bear, mesh: teddy2_VHACD_CHs.obj, color: brown, name: teddy bear, scale: 0.1, mass: 0.05}
  - {kind: football, mesh: soccerball.obj, scale: 0.055, mass: 0.04}
  - {kind: lego brick, mesh: lego/lego.obj, color: red, name: lego brick, up: y, scale: 0.13, mass: 0.02}
