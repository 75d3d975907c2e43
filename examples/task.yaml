id: fruit-and-cubes
family: serving
instruction: Put the apple in the blue bowl and two red cubes on the plate.
objects:
  apple: { kind: apple }
  bowl: { kind: bowl, color: blue }
  cubes: { kind: cube, color: red, count: 3 }
  plate: { kind: plate, at: [0.55, -0.2] }
  egg: { kind: egg, on: plate }
goals:
  - { put: apple, in: bowl }
  - { put: cubes, on: plate, count: 2 }
