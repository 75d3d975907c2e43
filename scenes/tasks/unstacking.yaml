# Taking piles apart, and reaching objects that start under others.

- id: unstack-three
  family: unstacking
  instruction: Put the blue cube and the green cube on the table.
  implicit: Take the tower down.
  objects:
    red cube: { kind: cube, color: red }
    green cube: { kind: cube, color: green, on: red cube }
    blue cube: { kind: cube, color: blue, on: green cube }
  goals:
    - { put: blue cube, on: table }
    - { put: green cube, on: table }

- id: unstack-books
  family: unstacking
  instruction: Put the cube, the green book, and the blue book on the table.
  implicit: Spread the pile out on the table.
  objects:
    red book: { kind: book, color: red }
    blue book: { kind: book, color: blue, on: red book }
    green book: { kind: book, color: green, on: blue book }
    cube: { kind: cube, on: green book }
  goals:
    - { put: cube, on: table }
    - { put: green book, on: table }
    - { put: blue book, on: table }

- id: tower-to-bin
  family: unstacking
  instruction: Put the red cube, the green cube, the blue cube, and the yellow cube in the bin.
  implicit: Put the tower away in the bin.
  objects:
    red cube: { kind: cube, color: red }
    green cube: { kind: cube, color: green, on: red cube }
    blue cube: { kind: cube, color: blue, on: green cube }
    yellow cube: { kind: cube, color: yellow, on: blue cube }
    bin: { kind: bin }
  goals:
    - { put: red cube, in: bin }
    - { put: green cube, in: bin }
    - { put: blue cube, in: bin }
    - { put: yellow cube, in: bin }

- id: bottom-cube
  family: unstacking
  instruction: Put the red cube in the bowl.
  implicit: Put the bottom cube in the bowl.
  objects:
    red cube: { kind: cube, color: red }
    green cube: { kind: cube, color: green, on: red cube }
    blue cube: { kind: cube, color: blue, on: green cube }
    bowl: { kind: bowl }
  goals:
    - { put: red cube, in: bowl }

- id: under-the-cube
  family: unstacking
  instruction: Put the book on the tray.
  implicit: Put the thing that is underneath on the tray.
  objects:
    book: { kind: book }
    cube: { kind: cube, on: book }
    tray: { kind: tray }
  goals:
    - { put: book, on: tray }

- id: reverse-a-tower
  family: unstacking
  instruction: >-
    Put the blue cube on the table. Put the green cube on the blue cube. Put the red cube on the green cube.
  implicit: Build the tower again upside down.
  objects:
    red cube: { kind: cube, color: red }
    green cube: { kind: cube, color: green, on: red cube }
    blue cube: { kind: cube, color: blue, on: green cube }
  goals:
    - { put: blue cube, on: table }
    - { put: green cube, on: blue cube }
    - { put: red cube, on: green cube }

- id: two-towers-down
  family: unstacking
  instruction: >-
    Put the red cube, the pink cube, the white cube, the blue cube, the green cube, and the black cube on the
    tray.
  implicit: Put both towers' cubes on the tray.
  objects:
    red cube: { kind: cube, color: red }
    pink cube: { kind: cube, color: pink, on: red cube }
    white cube: { kind: cube, color: white, on: pink cube }
    blue cube: { kind: cube, color: blue }
    green cube: { kind: cube, color: green, on: blue cube }
    black cube: { kind: cube, color: black, on: green cube }
    tray: { kind: tray }
  goals:
    - { put: red cube, on: tray }
    - { put: pink cube, on: tray }
    - { put: white cube, on: tray }
    - { put: blue cube, on: tray }
    - { put: green cube, on: tray }
    - { put: black cube, on: tray }
