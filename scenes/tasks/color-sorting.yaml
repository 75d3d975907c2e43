# Sorting objects into the container of their own colour.

- id: sort-two-cubes
  family: color-sorting
  instruction: Put the red cube in the red bowl. Put the blue cube in the blue bowl.
  implicit: Sort everything by colour into the matching bowls.
  objects:
    red cube: { kind: cube, color: red }
    blue cube: { kind: cube, color: blue }
    red bowl: { kind: bowl, color: red }
    blue bowl: { kind: bowl, color: blue }
  goals:
    - { put: red cube, in: red bowl }
    - { put: blue cube, in: blue bowl }

- id: sort-four-cubes
  family: color-sorting
  instruction: Put both green cubes in the green bowl. Put both yellow cubes in the yellow bowl.
  implicit: Sort everything by colour into the matching bowls.
  objects:
    green cube: { kind: cube, color: green, count: 2 }
    yellow cube: { kind: cube, color: yellow, count: 2 }
    green bowl: { kind: bowl, color: green }
    yellow bowl: { kind: bowl, color: yellow }
  goals:
    - { put: green cube, in: green bowl }
    - { put: yellow cube, in: yellow bowl }

- id: sort-six-cubes
  family: color-sorting
  instruction: Put all three red cubes on the red tray. Put all three blue cubes on the blue tray.
  implicit: Sort everything by colour into the matching trays.
  objects:
    red cube: { kind: cube, color: red, count: 3 }
    blue cube: { kind: cube, color: blue, count: 3 }
    red tray: { kind: tray, color: red }
    blue tray: { kind: tray, color: blue }
  goals:
    - { put: red cube, on: red tray }
    - { put: blue cube, on: blue tray }

- id: sort-eight-cubes
  family: color-sorting
  instruction: Put all four blue cubes in the blue bin. Put all four yellow cubes in the yellow bin.
  implicit: Sort everything by colour into the matching bins.
  objects:
    blue cube: { kind: cube, color: blue, count: 4 }
    yellow cube: { kind: cube, color: yellow, count: 4 }
    blue bin: { kind: bin, color: blue }
    yellow bin: { kind: bin, color: yellow }
  goals:
    - { put: blue cube, in: blue bin }
    - { put: yellow cube, in: yellow bin }

- id: sort-three-balls
  family: color-sorting
  instruction: >-
    Put the red ball in the red bowl. Put the green ball in the green bowl.
    Put the blue ball in the blue bowl.
  implicit: Sort everything by colour into the matching bowls.
  objects:
    red ball: { kind: ball, color: red }
    green ball: { kind: ball, color: green }
    blue ball: { kind: ball, color: blue }
    red bowl: { kind: bowl, color: red }
    green bowl: { kind: bowl, color: green }
    blue bowl: { kind: bowl, color: blue }
  goals:
    - { put: red ball, in: red bowl }
    - { put: green ball, in: green bowl }
    - { put: blue ball, in: blue bowl }

- id: sort-six-balls
  family: color-sorting
  instruction: >-
    Put both pink balls in the pink bowl. Put both green balls in the green bowl.
    Put both white balls in the white bowl.
  implicit: Sort everything by colour into the matching bowls.
  objects:
    pink ball: { kind: ball, color: pink, count: 2 }
    green ball: { kind: ball, color: green, count: 2 }
    white ball: { kind: ball, color: white, count: 2 }
    pink bowl: { kind: bowl, color: pink }
    green bowl: { kind: bowl, color: green }
    white bowl: { kind: bowl, color: white }
  goals:
    - { put: pink ball, in: pink bowl }
    - { put: green ball, in: green bowl }
    - { put: white ball, in: white bowl }

- id: sort-cubes-and-cans
  family: color-sorting
  instruction: >-
    Put the red cube and both red cans in the red bin.
    Put the green cube and both green cans in the green bin.
  implicit: Sort everything by colour into the matching bins.
  objects:
    red cube: { kind: cube, color: red }
    red can: { kind: can, color: red, count: 2 }
    green cube: { kind: cube, color: green }
    green can: { kind: can, color: green, count: 2 }
    red bin: { kind: bin, color: red }
    green bin: { kind: bin, color: green }
  goals:
    - { put: red cube, in: red bin }
    - { put: red can, in: red bin }
    - { put: green cube, in: green bin }
    - { put: green can, in: green bin }

- id: sort-toys
  family: color-sorting
  instruction: >-
    Put the yellow cube, the yellow ball, and the yellow block in the yellow bin.
    Put the purple cube, the purple ball, and the purple block in the purple bin.
  implicit: Sort everything by colour into the matching bins.
  objects:
    yellow cube: { kind: cube, color: yellow }
    yellow ball: { kind: ball, color: yellow }
    yellow block: { kind: block, color: yellow }
    purple cube: { kind: cube, color: purple }
    purple ball: { kind: ball, color: purple }
    purple block: { kind: block, color: purple }
    yellow bin: { kind: bin, color: yellow }
    purple bin: { kind: bin, color: purple }
  goals:
    - { put: yellow cube, in: yellow bin }
    - { put: yellow ball, in: yellow bin }
    - { put: yellow block, in: yellow bin }
    - { put: purple cube, in: purple bin }
    - { put: purple ball, in: purple bin }
    - { put: purple block, in: purple bin }

- id: sort-eggs
  family: color-sorting
  instruction: Put all three white eggs on the white plate. Put all three brown eggs on the brown plate.
  implicit: Sort everything by colour into the matching plates.
  objects:
    white egg: { kind: egg, color: white, count: 3 }
    brown egg: { kind: egg, color: brown, count: 3 }
    white plate: { kind: plate, color: white }
    brown plate: { kind: plate, color: brown }
  goals:
    - { put: white egg, on: white plate }
    - { put: brown egg, on: brown plate }

- id: sort-markers
  family: color-sorting
  instruction: >-
    Put both red markers and the red battery on the red tray.
    Put both black markers and the black battery on the black tray.
  implicit: Sort everything by colour into the matching trays.
  objects:
    red marker: { kind: marker, color: red, count: 2 }
    red battery: { kind: battery, color: red }
    black marker: { kind: marker, color: black, count: 2 }
    black battery: { kind: battery, color: black }
    red tray: { kind: tray, color: red }
    black tray: { kind: tray, color: black }
  goals:
    - { put: red marker, on: red tray }
    - { put: red battery, on: red tray }
    - { put: black marker, on: black tray }
    - { put: black battery, on: black tray }
