# Moving eggs into, out of and between the cells of a carton, named by row and column.

- id: egg-to-cell
  family: carton
  instruction: >-
    Put the brown egg in row 2 column 3 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: Pack the egg in the bottom right corner of the carton, as the picture shows it.
  objects:
    brown egg: { kind: egg, color: brown }
    carton: { kind: carton }
  goals:
    - { put: brown egg, in: carton, part: row 2 column 3 }

- id: egg-to-free-cell
  family: carton
  instruction: >-
    Put the brown egg in row 1 column 2 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: Put the loose egg in the empty cell of the carton.
  objects:
    brown egg: { kind: egg, color: brown }
    carton: { kind: carton }
    "white egg #1": { kind: egg, color: white, in: carton, part: row 1 column 1 }
    "white egg #2": { kind: egg, color: white, in: carton, part: row 1 column 3 }
    "white egg #3": { kind: egg, color: white, in: carton, part: row 2 column 1 }
    "white egg #4": { kind: egg, color: white, in: carton, part: row 2 column 2 }
    "white egg #5": { kind: egg, color: white, in: carton, part: row 2 column 3 }
  goals:
    - put: brown egg
      in: carton
      part: row 1 column 2
      except: ["white egg #1", "white egg #2", "white egg #3", "white egg #4", "white egg #5"]

- id: egg-from-cell
  family: carton
  instruction: >-
    Put the row 2 column 1 white egg in the bowl.
    Rows count from the top of the picture, and columns from its left.
  implicit: >-
    Serve only the egg from the bottom left corner of the carton, as the picture shows it, in the dish.
  objects:
    carton: { kind: carton }
    "white egg #0": { kind: egg, color: white, in: carton, part: row 2 column 1 }
    "white egg #1": { kind: egg, color: white, in: carton, part: row 1 column 1 }
    "white egg #2": { kind: egg, color: white, in: carton, part: row 1 column 2 }
    "white egg #3": { kind: egg, color: white, in: carton, part: row 2 column 2 }
    "white egg #4": { kind: egg, color: white, in: carton, part: row 2 column 3 }
    bowl: { kind: bowl }
  goals:
    - put: "white egg #0"
      in: bowl
      except: ["white egg #1", "white egg #2", "white egg #3", "white egg #4"]

- id: move-within-carton
  family: carton
  instruction: >-
    Put the row 1 column 1 white egg in row 2 column 3 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: Move the egg that is in a corner of the carton to the diagonally opposite corner.
  objects:
    carton: { kind: carton }
    "white egg #0": { kind: egg, color: white, in: carton, part: row 1 column 1 }
    "white egg #1": { kind: egg, color: white, in: carton, part: row 2 column 2 }
  goals:
    - { put: "white egg #0", in: carton, part: row 2 column 3, except: "white egg #1" }

- id: swap-cells
  family: carton
  instruction: >-
    Put the row 1 column 1 white egg in row 2 column 2 of the carton.
    Put the row 2 column 2 brown egg in row 1 column 1 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: Swap the two eggs.
  objects:
    carton: { kind: carton }
    white egg: { kind: egg, color: white, in: carton, part: row 1 column 1 }
    brown egg: { kind: egg, color: brown, in: carton, part: row 2 column 2 }
  goals:
    - { put: white egg, in: carton, part: row 2 column 2 }
    - { put: brown egg, in: carton, part: row 1 column 1 }

- id: fill-a-row
  family: carton
  instruction: >-
    Put the white egg in row 2 column 1 of the carton. Put the brown egg in row 2 column 2 of the carton.
    Put the green egg in row 2 column 3 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: >-
    Fill the bottom row of the carton, as the picture shows it, with the palest egg on the left and the
    darkest in the middle.
  objects:
    white egg: { kind: egg, color: white }
    brown egg: { kind: egg, color: brown }
    green egg: { kind: egg, color: green }
    carton: { kind: carton }
  goals:
    - { put: white egg, in: carton, part: row 2 column 1 }
    - { put: brown egg, in: carton, part: row 2 column 2 }
    - { put: green egg, in: carton, part: row 2 column 3 }

- id: fill-the-carton
  family: carton
  instruction: >-
    Put the white egg in row 1 column 1 of the carton. Put the brown egg in row 1 column 2 of the carton.
    Put the green egg in row 1 column 3 of the carton. Put the blue egg in row 2 column 1 of the carton.
    Put the pink egg in row 2 column 2 of the carton. Put the yellow egg in row 2 column 3 of the carton.
    Rows count from the top of the picture, and columns from its left.
  implicit: >-
    Fill the carton so that its eggs, read like a page from the top left of the picture, have the colours of
    snow, chocolate, grass, a clear sky, a flamingo and a lemon.
  objects:
    white egg: { kind: egg, color: white }
    brown egg: { kind: egg, color: brown }
    green egg: { kind: egg, color: green }
    blue egg: { kind: egg, color: blue }
    pink egg: { kind: egg, color: pink }
    yellow egg: { kind: egg, color: yellow }
    carton: { kind: carton }
  goals:
    - { put: white egg, in: carton, part: row 1 column 1 }
    - { put: brown egg, in: carton, part: row 1 column 2 }
    - { put: green egg, in: carton, part: row 1 column 3 }
    - { put: blue egg, in: carton, part: row 2 column 1 }
    - { put: pink egg, in: carton, part: row 2 column 2 }
    - { put: yellow egg, in: carton, part: row 2 column 3 }
