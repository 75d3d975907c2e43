- id: fruit-in-order
  family: ordering
  instruction: Put the apple in the bowl first, and then the banana on the tray.
  objects:
    apple: { kind: apple }
    banana: { kind: banana }
    bowl: { kind: bowl }
    tray: { kind: tray, color: brown }
    can: { kind: can, color: green }
  goals:
    - { put: apple, in: bowl }
    - { put: banana, on: tray }
  order: sequence

- id: cube-there-and-back
  family: ordering
  instruction: Put the cube on the tray, then put it back on the plate.
  objects:
    plate: { kind: plate }
    cube: { kind: cube, color: blue, on: plate }
    tray: { kind: tray }
    egg: { kind: egg }
  goals:
    - { put: cube, on: tray }
    - { put: cube, on: plate }
  order: milestones
