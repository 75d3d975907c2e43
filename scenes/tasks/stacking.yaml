- id: stack-three
  family: stacking
  instruction: Put the green cube on the red cube, then the blue cube on the green cube.
  objects:
    red: { kind: cube, color: red }
    green: { kind: cube, color: green }
    blue: { kind: cube, color: blue }
    ball: { kind: ball }
  goals:
    - { put: green, on: red }
    - { put: blue, on: green }
  order: sequence

- id: unstack
  family: stacking
  instruction: Put the yellow cube on the table and the blue cube in the bowl.
  objects:
    blue: { kind: cube, color: blue }
    yellow: { kind: cube, color: yellow, on: blue }
    bowl: { kind: bowl, color: white }
  goals:
    - { put: yellow, on: table }
    - { put: blue, in: bowl }
