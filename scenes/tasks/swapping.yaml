# Exchanging the places of objects, where each destination starts occupied.

- id: swap-plates
  family: swapping
  instruction: Put the apple on the blue plate. Put the donut on the white plate.
  implicit: Swap the apple and the donut.
  objects:
    white plate: { kind: plate, color: white }
    apple: { kind: apple, on: white plate }
    blue plate: { kind: plate, color: blue }
    donut: { kind: donut, on: blue plate }
  goals:
    - { put: apple, on: blue plate }
    - { put: donut, on: white plate }

- id: swap-containers
  family: swapping
  instruction: Put the ball on the tray. Put the cube in the bowl.
  implicit: Swap the ball and the cube.
  objects:
    bowl: { kind: bowl }
    ball: { kind: ball, in: bowl }
    tray: { kind: tray }
    cube: { kind: cube, on: tray }
  goals:
    - { put: ball, on: tray }
    - { put: cube, in: bowl }

- id: swap-coasters
  family: swapping
  instruction: Put the cup on the white coaster. Put the can on the black coaster.
  implicit: Swap the cup and the can.
  objects:
    black coaster: { kind: coaster, color: black }
    cup: { kind: cup, on: black coaster }
    white coaster: { kind: coaster, color: white }
    can: { kind: can, on: white coaster }
  goals:
    - { put: cup, on: white coaster }
    - { put: can, on: black coaster }

- id: swap-tower-tops
  family: swapping
  instruction: Put the red cube on the white cube. Put the green cube on the black cube.
  implicit: Swap the red cube and the green cube.
  objects:
    black cube: { kind: cube, color: black }
    red cube: { kind: cube, color: red, on: black cube }
    white cube: { kind: cube, color: white }
    green cube: { kind: cube, color: green, on: white cube }
  goals:
    - { put: red cube, on: white cube }
    - { put: green cube, on: black cube }

- id: swap-on-books
  family: swapping
  instruction: Put the cube on the blue book. Put the egg on the red book.
  implicit: Swap the cube and the egg.
  objects:
    red book: { kind: book, color: red }
    cube: { kind: cube, on: red book }
    blue book: { kind: book, color: blue }
    egg: { kind: egg, on: blue book }
  goals:
    - { put: cube, on: blue book }
    - { put: egg, on: red book }

- id: rotate-three
  family: swapping
  instruction: >-
    Put the red cube on the white coaster. Put the green cube on the grey coaster.
    Put the blue cube on the black coaster.
  implicit: >-
    Move each cube to the next darker coaster, except that the cube on the darkest goes to the palest.
  objects:
    black coaster: { kind: coaster, color: black }
    red cube: { kind: cube, color: red, on: black coaster }
    white coaster: { kind: coaster, color: white }
    green cube: { kind: cube, color: green, on: white coaster }
    grey coaster: { kind: coaster, color: grey }
    blue cube: { kind: cube, color: blue, on: grey coaster }
  goals:
    - { put: red cube, on: white coaster }
    - { put: green cube, on: grey coaster }
    - { put: blue cube, on: black coaster }
