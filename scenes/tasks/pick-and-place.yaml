# One to three objects to move, among a few distractors.

- id: cube-in-bowl
  family: pick-and-place
  instruction: Put the red cube in the bowl.
  implicit: Put the cube that is the colour of a ripe tomato in the deep dish.
  objects:
    cube: { kind: cube, color: red }
    bowl: { kind: bowl }
    other cube: { kind: cube, color: green }
    ball: { kind: ball }
    plate: { kind: plate }
  goals:
    - { put: cube, in: bowl }

- id: apple-on-plate
  family: pick-and-place
  instruction: Put the apple on the plate.
  implicit: Serve the round fruit on the flat dish.
  objects:
    apple: { kind: apple }
    plate: { kind: plate }
    banana: { kind: banana }
    can: { kind: can, color: blue }
    bowl: { kind: bowl, color: green }
  goals:
    - { put: apple, on: plate }

- id: can-in-bin
  family: pick-and-place
  instruction: Put the can in the bin.
  implicit: Throw the drink container away.
  objects:
    can: { kind: can }
    bin: { kind: bin }
    apple: { kind: apple, color: green }
    sponge: { kind: sponge }
    napkin: { kind: napkin }
  goals:
    - { put: can, in: bin }

- id: banana-and-sponge
  family: pick-and-place
  instruction: Put the banana on the plate and the sponge in the bin.
  implicit: Serve the fruit on the plate, and throw away what one scrubs dishes with.
  objects:
    banana: { kind: banana }
    sponge: { kind: sponge }
    plate: { kind: plate }
    bin: { kind: bin, color: blue }
    egg: { kind: egg }
    cube: { kind: cube, color: purple }
  goals:
    - { put: banana, on: plate }
    - { put: sponge, in: bin }

- id: two-cubes-on-tray
  family: pick-and-place
  instruction: Put two of the blue cubes on the tray.
  implicit: Put all but one of the matching cubes on the tray.
  objects:
    cubes: { kind: cube, color: blue, count: 3 }
    tray: { kind: tray }
    ball: { kind: ball, color: red }
    can: { kind: can, color: yellow }
  goals:
    - { put: cubes, on: tray, count: 2 }

- id: sort-three
  family: pick-and-place
  instruction: Put the ball and the egg in the bowl, and the yellow cube on the plate.
  implicit: The two things that roll go in the deep dish, and the lemon-coloured cube goes on the flat one.
  objects:
    ball: { kind: ball }
    egg: { kind: egg }
    cube: { kind: cube, color: yellow }
    bowl: { kind: bowl }
    plate: { kind: plate }
    other cube: { kind: cube, color: purple }
    napkin: { kind: napkin }
  goals:
    - { put: ball, in: bowl }
    - { put: egg, in: bowl }
    - { put: cube, on: plate }
