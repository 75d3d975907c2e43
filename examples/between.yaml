id: cube-between
instruction: Move the cube halfway between the can and the bottle.
objects:
  cube: { kind: cube }
  can: { kind: can }
  bottle: { kind: bottle }
goals:
  - custom: cube
    module: between.mjs
    sentence: move the {cube} halfway between the {can} and the {bottle}
    with: { ends: [can, bottle], within: 0.03 }
    near_miss: 0.05
