id: eight-objects
instruction: Put the cube in the bowl and the apple on the plate.
objects:
  cube: { kind: cube }
  apple: { kind: apple }
  bowl: { kind: bowl }
  plate: { kind: plate }
  can: { kind: can }
  banana: { kind: banana }
  sponge: { kind: sponge }
  egg: { kind: egg }
goals:
  - { put: cube, in: bowl }
  - { put: apple, on: plate }
