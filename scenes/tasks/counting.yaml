# Moving an exact number of identical objects, and leaving the rest.

- id: one-of-four-balls
  family: counting
  instruction: Put exactly one of the balls in the bowl.
  implicit: Put a quarter of the balls in the bowl.
  objects:
    ball: { kind: ball, count: 4 }
    bowl: { kind: bowl }
  goals:
    - { put: ball, in: bowl, count: 1 }

- id: three-of-five-cubes
  family: counting
  instruction: Put exactly three of the cubes on the plate.
  implicit: Put all but two of the cubes on the plate.
  objects:
    cube: { kind: cube, count: 5 }
    plate: { kind: plate }
  goals:
    - { put: cube, on: plate, count: 3 }

- id: four-of-six-eggs
  family: counting
  instruction: Put exactly four of the eggs in the basket.
  implicit: Put two thirds of the eggs in the basket.
  objects:
    egg: { kind: egg, count: 6 }
    basket: { kind: basket }
  goals:
    - { put: egg, in: basket, count: 4 }

- id: five-of-seven
  family: counting
  instruction: Put exactly five of the tangerines in the basket.
  implicit: Pack the basket with one piece of fruit for each day from Monday to Friday, and no more.
  objects:
    tangerine: { kind: tangerine, count: 7 }
    basket: { kind: basket }
  goals:
    - { put: tangerine, in: basket, count: 5 }

- id: seven-of-nine-cubes
  family: counting
  instruction: Put exactly seven of the green cubes on the tray.
  implicit: Put as many cubes on the tray as there are days in a week.
  objects:
    green cube: { kind: cube, color: green, count: 9 }
    tray: { kind: tray }
  goals:
    - { put: green cube, on: tray, count: 7 }

- id: two-and-one
  family: counting
  instruction: Put exactly two of the red cubes and exactly one of the blue cubes on the tray.
  implicit: Put half of all the cubes on the tray, so that it has twice as many red ones as blue.
  objects:
    red cube: { kind: cube, color: red, count: 3 }
    blue cube: { kind: cube, color: blue, count: 3 }
    tray: { kind: tray }
  goals:
    - { put: red cube, on: tray, count: 2 }
    - { put: blue cube, on: tray, count: 1 }

- id: three-and-two
  family: counting
  instruction: Put exactly three of the lemons in the bin. Put exactly two of the apples on the tray.
  implicit: >-
    Leave one fruit of each kind where it is. Of the rest, throw the sour ones away and serve the sweet ones
    on the tray.
  objects:
    lemon: { kind: lemon, count: 4 }
    apple: { kind: apple, count: 3 }
    bin: { kind: bin }
    tray: { kind: tray }
  goals:
    - { put: lemon, in: bin, count: 3 }
    - { put: apple, on: tray, count: 2 }

- id: split-five-cubes
  family: counting
  instruction: Put exactly two of the cubes in the bowl. Put exactly three of the cubes on the plate.
  implicit: Share all the cubes between the two dishes, so that the flat one has one more than the deep one.
  objects:
    cube: { kind: cube, count: 5 }
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: cube, in: bowl, count: 2 }
    - { put: cube, on: plate, count: 3 }

- id: split-six-of-seven
  family: counting
  instruction: Put exactly four of the balls in the bin. Put exactly two of the balls in the bowl.
  implicit: Leave one ball out, and divide the rest so that the bin has twice as many as the bowl.
  objects:
    ball: { kind: ball, count: 7 }
    bin: { kind: bin }
    bowl: { kind: bowl }
  goals:
    - { put: ball, in: bin, count: 4 }
    - { put: ball, in: bowl, count: 2 }

- id: one-in-each-bowl
  family: counting
  instruction: >-
    Put exactly one of the eggs in the red bowl. Put exactly one of the eggs in the green bowl.
    Put exactly one of the eggs in the blue bowl.
  implicit: Give every bowl a single egg, and leave the spare one out.
  objects:
    egg: { kind: egg, count: 4 }
    red bowl: { kind: bowl, color: red }
    green bowl: { kind: bowl, color: green }
    blue bowl: { kind: bowl, color: blue }
  goals:
    - { put: egg, in: red bowl, count: 1 }
    - { put: egg, in: green bowl, count: 1 }
    - { put: egg, in: blue bowl, count: 1 }
