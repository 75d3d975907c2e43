# Placing objects precisely on top of each other.

- id: stack-three
  family: stacking
  instruction: Put the green cube on the red cube, then the blue cube on the green cube.
  implicit: Build a tower of the cubes in the order of the rainbow, from the bottom up.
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
  implicit: "Take the tower apart: its top goes on the table, and its base in the bowl."
  objects:
    blue: { kind: cube, color: blue }
    yellow: { kind: cube, color: yellow, on: blue }
    bowl: { kind: bowl, color: white }
  goals:
    - { put: yellow, on: table }
    - { put: blue, in: bowl }

- id: stack-two
  family: stacking
  instruction: Put the yellow cube on the blue cube.
  implicit: Stack the cubes, with the yellow one on top.
  objects:
    yellow cube: { kind: cube, color: yellow }
    blue cube: { kind: cube, color: blue }
  goals:
    - { put: yellow cube, on: blue cube }

- id: stack-four
  family: stacking
  instruction: >-
    Put the green cube on the red cube. Put the blue cube on the green cube.
    Put the yellow cube on the blue cube.
  implicit: >-
    Build a tower whose colours, from the bottom up, are those of a tomato, grass, a clear sky and a lemon.
  objects:
    green cube: { kind: cube, color: green }
    red cube: { kind: cube, color: red }
    blue cube: { kind: cube, color: blue }
    yellow cube: { kind: cube, color: yellow }
  goals:
    - { put: green cube, on: red cube }
    - { put: blue cube, on: green cube }
    - { put: yellow cube, on: blue cube }

- id: stack-five
  family: stacking
  instruction: >-
    Put the purple cube on the black cube. Put the blue cube on the purple cube.
    Put the green cube on the blue cube. Put the yellow cube on the green cube.
  implicit: >-
    Build one tower on the darkest cube, so that the others read from the top down in the order of the
    rainbow.
  objects:
    purple cube: { kind: cube, color: purple }
    black cube: { kind: cube, color: black }
    blue cube: { kind: cube, color: blue }
    green cube: { kind: cube, color: green }
    yellow cube: { kind: cube, color: yellow }
  goals:
    - { put: purple cube, on: black cube }
    - { put: blue cube, on: purple cube }
    - { put: green cube, on: blue cube }
    - { put: yellow cube, on: green cube }

- id: stack-on-coaster
  family: stacking
  instruction: >-
    Put the red cube on the coaster. Put the white cube on the red cube. Put the blue cube on the white cube.
  implicit: >-
    Stack the three cubes on the coaster, with the palest in the middle and the sky-coloured one on top.
  objects:
    red cube: { kind: cube, color: red }
    coaster: { kind: coaster }
    white cube: { kind: cube, color: white }
    blue cube: { kind: cube, color: blue }
  goals:
    - { put: red cube, on: coaster }
    - { put: white cube, on: red cube }
    - { put: blue cube, on: white cube }

- id: stack-by-size
  family: stacking
  instruction: Put the block on the book. Put the cube on the block.
  implicit: Pile them up, from the longest to the shortest.
  objects:
    block: { kind: block }
    book: { kind: book }
    cube: { kind: cube }
  goals:
    - { put: block, on: book }
    - { put: cube, on: block }

- id: stack-books
  family: stacking
  instruction: >-
    Put the green book on the red book. Put the blue book on the green book. Put the napkin on the blue book.
  implicit: >-
    Pile the books in the order of the rainbow, from the bottom up, and top them with what one wipes one's
    mouth with.
  objects:
    green book: { kind: book, color: green }
    red book: { kind: book, color: red }
    blue book: { kind: book, color: blue }
    napkin: { kind: napkin }
  goals:
    - { put: green book, on: red book }
    - { put: blue book, on: green book }
    - { put: napkin, on: blue book }

- id: cube-on-a-can
  family: stacking
  instruction: Put the cube on the can.
  implicit: Put the smaller thing on the larger.
  objects:
    cube: { kind: cube }
    can: { kind: can }
  goals:
    - { put: cube, on: can }

- id: two-towers
  family: stacking
  instruction: >-
    Put the pink cube on the red cube. Put the white cube on the pink cube.
    Put the grey cube on the white cube. Put the green cube on the blue cube.
    Put the yellow cube on the green cube.
  implicit: >-
    Build two towers. One has the colours of a tomato, a flamingo, snow and ash, from the bottom up. The
    other has the remaining cubes in the order of the rainbow, from the top down.
  objects:
    pink cube: { kind: cube, color: pink }
    red cube: { kind: cube, color: red }
    white cube: { kind: cube, color: white }
    grey cube: { kind: cube, color: grey }
    green cube: { kind: cube, color: green }
    blue cube: { kind: cube, color: blue }
    yellow cube: { kind: cube, color: yellow }
  goals:
    - { put: pink cube, on: red cube }
    - { put: white cube, on: pink cube }
    - { put: grey cube, on: white cube }
    - { put: green cube, on: blue cube }
    - { put: yellow cube, on: green cube }

- id: three-pairs
  family: stacking
  instruction: >-
    Put the red cube on the red book. Put the blue cube on the blue book.
    Put the green cube on the green book.
  implicit: Put each cube on the book of its colour.
  objects:
    red cube: { kind: cube, color: red }
    red book: { kind: book, color: red }
    blue cube: { kind: cube, color: blue }
    blue book: { kind: book, color: blue }
    green cube: { kind: cube, color: green }
    green book: { kind: book, color: green }
  goals:
    - { put: red cube, on: red book }
    - { put: blue cube, on: blue book }
    - { put: green cube, on: green book }
