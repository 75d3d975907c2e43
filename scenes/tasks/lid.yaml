# Opening and closing a box with a hinged lid, and putting objects in or taking them out.

- id: box-close
  family: lid
  instruction: Close the box.
  implicit: Shut what has been left open.
  objects:
    box: { kind: box, open: true }
    ball: { kind: ball }
    can: { kind: can }
  goals:
    - { close: box }

- id: box-stow-one
  family: lid
  instruction: Open the box. Then put the donut in the box. Then close the box.
  implicit: Put the pastry away in the box, and leave it shut.
  objects:
    apple: { kind: apple }
    box: { kind: box }
    donut: { kind: donut }
  goals:
    - { open: box }
    - { put: donut, in: box }
    - { close: box }
  order: milestones

- id: box-stow-three
  family: lid
  instruction: Open the box. Then put the ball, the cube, and the lemon in the box. Then close the box.
  implicit: Put everything away in the box, and shut it.
  objects:
    box: { kind: box }
    ball: { kind: ball }
    cube: { kind: cube }
    lemon: { kind: lemon }
  goals:
    - { open: box }
    - { put: ball, in: box }
    - { put: cube, in: box }
    - { put: lemon, in: box }
    - { close: box }
  order: milestones

- id: box-stow-five
  family: lid
  instruction: Open the box. Then put all three cubes and both batteries in the box. Then close the box.
  implicit: Tidy the table into the box, and shut it.
  objects:
    cube: { kind: cube, count: 3 }
    battery: { kind: battery, count: 2 }
    box: { kind: box }
  goals:
    - { open: box }
    - { put: cube, in: box }
    - { put: battery, in: box }
    - { close: box }
  order: milestones

- id: box-shut-at-end
  family: lid
  instruction: Put the block in the box. Then close the box.
  implicit: Put the building toy away in the box, and then shut the lid.
  objects:
    can: { kind: can }
    block: { kind: block }
    box: { kind: box }
  goals:
    - { put: block, in: box }
    - { close: box }
  order: sequence

- id: box-fetch
  family: lid
  instruction: Open the box. Then put the cube on the plate. Then close the box.
  implicit: Serve what is in the box on the plate, and shut it again.
  objects:
    box: { kind: box }
    cube: { kind: cube, in: box }
    plate: { kind: plate }
  goals:
    - { open: box }
    - { put: cube, on: plate }
    - { close: box }
  order: milestones

- id: box-exchange
  family: lid
  instruction: Put the red cube in the bowl. Then put the blue cube in the box. Then close the box.
  implicit: >-
    First empty the box into the bowl. Then put the other cube away where the first one was, and shut it in.
  objects:
    box: { kind: box, open: true }
    red cube: { kind: cube, color: red, in: box }
    bowl: { kind: bowl }
    blue cube: { kind: cube, color: blue }
  goals:
    - { put: red cube, in: bowl }
    - { put: blue cube, in: box }
    - { close: box }
  order: sequence

- id: box-sort
  family: lid
  instruction: Put both batteries in the box. Put both lemons in the bowl. Close the box.
  implicit: Fruit goes in the bowl and the rest in the box. Leave it shut.
  objects:
    box: { kind: box, open: true }
    battery: { kind: battery, count: 2 }
    lemon: { kind: lemon, count: 2 }
    bowl: { kind: bowl }
  goals:
    - { put: battery, in: box }
    - { put: lemon, in: bowl }
    - { close: box }

- id: open-box
  family: lid
  instruction: Open the box.
  implicit: Look inside the box.
  objects:
    cube: { kind: cube }
    pear: { kind: pear }
    box: { kind: box }
  goals:
    - { open: box }
