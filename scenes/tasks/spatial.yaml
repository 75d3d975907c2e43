# Placing objects relative to another: left of it, right of it, behind, in front or next to it.

- id: left-of-bowl
  family: spatial
  instruction: Move the cube to the left of the bowl.
  implicit: Take the red toy that cannot roll, and set it down to the left of the dish.
  objects:
    ball: { kind: ball }
    can: { kind: can }
    cube: { kind: cube }
    bowl: { kind: bowl }
  goals:
    - { put: cube, left_of: bowl }

- id: right-of-plate
  family: spatial
  instruction: Move the marker to the right of the plate.
  implicit: Lay what one writes with to the right of the dish.
  objects:
    apple: { kind: apple }
    napkin: { kind: napkin }
    marker: { kind: marker }
    plate: { kind: plate }
  goals:
    - { put: marker, right_of: plate }

- id: behind-the-book
  family: spatial
  instruction: Move the can to the space behind the book.
  implicit: Set the drink down behind what there is to read.
  objects:
    cube: { kind: cube }
    egg: { kind: egg }
    can: { kind: can }
    book: { kind: book }
  goals:
    - { put: can, behind: book }

- id: in-front-of-cup
  family: spatial
  instruction: Move the donut to the space in front of the cup.
  implicit: Set the pastry down in front of what one drinks from.
  objects:
    lemon: { kind: lemon }
    block: { kind: block }
    donut: { kind: donut }
    cup: { kind: cup }
  goals:
    - { put: donut, in_front_of: cup }

- id: next-to-the-pot
  family: spatial
  instruction: Move the carrot to the space next to the pot.
  implicit: Lay the vegetable beside what it will be cooked in.
  objects:
    sponge: { kind: sponge }
    cube: { kind: cube }
    carrot: { kind: carrot }
    pot: { kind: pot }
  goals:
    - { put: carrot, next_to: pot }

- id: either-side
  family: spatial
  instruction: Move the red cube to the left of the can. Move the blue cube to the right of the can.
  implicit: >-
    Flank the drink with the cubes: the one of its own colour on the left, and the other on the right.
  objects:
    ball: { kind: ball }
    red cube: { kind: cube, color: red }
    can: { kind: can }
    blue cube: { kind: cube, color: blue }
  goals:
    - { put: red cube, left_of: can }
    - { put: blue cube, right_of: can }

- id: four-sides
  family: spatial
  instruction: >-
    Move the red cube to the left of the cup. Move the blue cube to the right of the cup.
    Move the green cube to the space behind the cup. Move the yellow cube to the space in front of the cup.
  implicit: >-
    Surround the cup with the cubes: the one of its own colour on the right, the tomato-coloured one opposite
    that, the grass-coloured one behind, and the last in front.
  objects:
    red cube: { kind: cube, color: red }
    cup: { kind: cup }
    blue cube: { kind: cube, color: blue }
    green cube: { kind: cube, color: green }
    yellow cube: { kind: cube, color: yellow }
  goals:
    - { put: red cube, left_of: cup }
    - { put: blue cube, right_of: cup }
    - { put: green cube, behind: cup }
    - { put: yellow cube, in_front_of: cup }

- id: lay-the-table
  family: spatial
  instruction: >-
    Put the donut and the tangerine on the plate. Move the napkin to the left of the plate.
    Move the cup to the right of the plate. Move the milk to the space behind the plate.
  implicit: >-
    Lay the table: the pastry and the fruit on the plate, something to wipe your mouth with to its left,
    something with a handle to drink from to its right, and the dairy drink behind it.
  objects:
    donut: { kind: donut }
    plate: { kind: plate }
    napkin: { kind: napkin }
    cup: { kind: cup }
    milk: { kind: milk }
    tangerine: { kind: tangerine }
  goals:
    - { put: donut, on: plate }
    - { put: napkin, left_of: plate }
    - { put: cup, right_of: plate }
    - { put: milk, behind: plate }
    - { put: tangerine, on: plate }
