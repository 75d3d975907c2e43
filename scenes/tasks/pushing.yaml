# Sliding objects across the table without lifting them.

- id: push-block-to-tray
  family: pushing
  instruction: Push the block next to the tray, without lifting it.
  implicit: Slide the blue thing over to the tray.
  objects:
    block: { kind: block }
    tray: { kind: tray }
  goals:
    - { push: block, next_to: tray }

- id: push-cube-onto-mat
  family: pushing
  instruction: Push the cube onto the mat, without lifting it.
  implicit: Slide the red thing onto the green patch.
  objects:
    cube: { kind: cube }
    mat: { kind: mat }
    lemon: { kind: lemon }
  goals:
    - { push: cube, on: mat }

- id: push-can-left
  family: pushing
  instruction: Push the can to the left of the book, without lifting it.
  implicit: Slide the drink to the left of what there is to read.
  objects:
    can: { kind: can }
    book: { kind: book, color: blue }
  goals:
    - { push: can, left_of: book }

- id: push-plate-forward
  family: pushing
  instruction: Push the plate in front of the bottle, without lifting it.
  implicit: Slide the dish in front of the drink.
  objects:
    plate: { kind: plate }
    bottle: { kind: bottle }
  goals:
    - { push: plate, in_front_of: bottle }

- id: push-around-a-bottle
  family: pushing
  instruction: Push the sponge onto the mat, without lifting it.
  implicit: Slide the sponge around what is in the way, onto the green patch.
  objects:
    sponge: { kind: sponge, at: [0.48, -0.24] }
    bottle: { kind: bottle, at: [0.47, 0] }
    mat: { kind: mat, at: [0.5, 0.25] }
  goals:
    - { push: sponge, on: mat }

- id: push-off-a-book
  family: pushing
  instruction: Push the cube off the book and onto the table, without lifting it.
  implicit: Slide whatever is on the book off it.
  objects:
    book: { kind: book, color: blue }
    cube: { kind: cube, on: book }
  goals:
    - { push: cube, on: table }

- id: push-to-matching-mats
  family: pushing
  instruction: Push the red cube onto the red mat, and the blue cube onto the blue mat, without lifting them.
  implicit: Slide each cube onto the mat of its own colour.
  objects:
    red cube: { kind: cube, color: red }
    blue cube: { kind: cube, color: blue }
    red mat: { kind: mat, color: red }
    blue mat: { kind: mat, color: blue }
  goals:
    - { push: red cube, on: red mat }
    - { push: blue cube, on: blue mat }

- id: push-there-and-back
  family: pushing
  instruction: Push the cube onto the white mat, then the black mat, then white, then black, then white, without lifting it.
  implicit: Slide the cube from mat to mat, starting with the light one, until it has been on that three times.
  objects:
    cube: { kind: cube }
    white mat: { kind: mat, color: white }
    black mat: { kind: mat, color: black }
  goals:
    - { push: cube, on: white mat }
    - { push: cube, on: black mat }
    - { push: cube, on: white mat }
    - { push: cube, on: black mat }
    - { push: cube, on: white mat }
  order: milestones
