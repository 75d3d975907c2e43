# Moving one object more than once, so that the picture alone does not say what comes next.

- id: rinse-the-apple
  family: revisiting
  instruction: Put the apple in the bowl. Then put the apple on the plate.
  implicit: Set the fruit in the deep dish to rinse it, and then serve it on the flat one.
  objects:
    apple: { kind: apple }
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: apple, in: bowl }
    - { put: apple, on: plate }
  order: milestones

- id: in-and-out
  family: revisiting
  instruction: Put the can on the tray. Then put the can on the table.
  implicit: Serve the drink on the tray, and then clear it off again onto the table.
  objects:
    can: { kind: can }
    tray: { kind: tray }
  goals:
    - { put: can, on: tray }
    - { put: can, on: table }
  order: milestones

- id: round-trip
  family: revisiting
  instruction: >-
    Put the cube on the red plate. Then put the cube on the green plate. Then put the cube on the blue plate.
    Then put the cube on the red plate.
  implicit: >-
    Take the cube on a round trip, setting it down on every plate. Start and finish on the one of its own
    colour, and make the grass-coloured one the second stop.
  objects:
    cube: { kind: cube }
    red plate: { kind: plate, color: red }
    green plate: { kind: plate, color: green }
    blue plate: { kind: plate, color: blue }
  goals:
    - { put: cube, on: red plate }
    - { put: cube, on: green plate }
    - { put: cube, on: blue plate }
    - { put: cube, on: red plate }
  order: milestones

- id: rinse-three
  family: revisiting
  instruction: >-
    Put the egg in the pot. Then put the egg on the tray. Then put the lemon in the pot.
    Then put the lemon on the tray. Then put the tangerine in the pot. Then put the tangerine on the tray.
  implicit: >-
    Set each food in the pot to rinse it, and move it to the tray before you start on the next: first what a
    hen laid, then the sour fruit, then the sweet one.
  objects:
    egg: { kind: egg }
    pot: { kind: pot }
    tray: { kind: tray }
    lemon: { kind: lemon }
    tangerine: { kind: tangerine }
  goals:
    - { put: egg, in: pot }
    - { put: egg, on: tray }
    - { put: lemon, in: pot }
    - { put: lemon, on: tray }
    - { put: tangerine, in: pot }
    - { put: tangerine, on: tray }
  order: milestones

- id: stack-and-move
  family: revisiting
  instruction: >-
    Put the red cube on the blue cube. Then put the red cube on the green cube.
    Then put the blue cube on the red cube.
  implicit: >-
    Set the tomato-coloured cube on the sky-coloured one. Then move it onto the third cube, and top that
    tower with the cube that it has just left.
  objects:
    red cube: { kind: cube, color: red }
    blue cube: { kind: cube, color: blue }
    green cube: { kind: cube, color: green }
  goals:
    - { put: red cube, on: blue cube }
    - { put: red cube, on: green cube }
    - { put: blue cube, on: red cube }
  order: milestones

- id: load-and-unload
  family: revisiting
  instruction: >-
    Put the red cube, the blue cube, and the ball on the tray.
    Then put the red cube, the blue cube, and the ball in the bin.
  implicit: >-
    Gather all three toys on the tray, and then move them all to the bin. Both times, take the red one first
    and the round one last.
  objects:
    red cube: { kind: cube, color: red }
    tray: { kind: tray }
    blue cube: { kind: cube, color: blue }
    ball: { kind: ball }
    bin: { kind: bin }
  goals:
    - { put: red cube, on: tray }
    - { put: blue cube, on: tray }
    - { put: ball, on: tray }
    - { put: red cube, in: bin }
    - { put: blue cube, in: bin }
    - { put: ball, in: bin }
  order: milestones

- id: relay
  family: revisiting
  instruction: >-
    Put the ball in the bowl. Then put the cube on the plate. Then put the ball in the pot.
    Then put the cube in the bowl. Then put the ball on the plate.
  implicit: >-
    Move the two toys in turns, the round one first. It stops in the deep dish, in what one cooks in, and on
    the flat dish. The other stops on the flat dish, and then in the deep one.
  objects:
    ball: { kind: ball }
    bowl: { kind: bowl }
    cube: { kind: cube }
    plate: { kind: plate }
    pot: { kind: pot }
  goals:
    - { put: ball, in: bowl }
    - { put: cube, on: plate }
    - { put: ball, in: pot }
    - { put: cube, in: bowl }
    - { put: ball, on: plate }
  order: milestones
