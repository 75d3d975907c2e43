# Moving dishes that are wider than the gripper, by a rim or a handle, and standing spoons in mugs.

- id: bowl-on-plate
  family: kitchen
  instruction: Put the bowl on the plate.
  implicit: Put the deep dish on the flat one.
  objects:
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: bowl, on: plate }

- id: bowls-on-their-plates
  family: kitchen
  instruction: Put the red bowl on the red plate, and the blue bowl on the blue plate.
  implicit: Put each bowl on the plate that matches it.
  objects:
    red bowl: { kind: bowl, color: red }
    blue bowl: { kind: bowl, color: blue }
    red plate: { kind: plate, color: red }
    blue plate: { kind: plate, color: blue }
  goals:
    - { put: red bowl, on: red plate }
    - { put: blue bowl, on: blue plate }

- id: serve-a-fruit-bowl
  family: kitchen
  instruction: Put the bowl on the plate. Then put the apple in the bowl. Then put the lemon in the bowl.
  implicit: Set the bowl on the plate, and then fill it with the fruit, the sweet one first.
  objects:
    bowl: { kind: bowl }
    plate: { kind: plate }
    apple: { kind: apple }
    lemon: { kind: lemon }
  goals:
    - { put: bowl, on: plate }
    - { put: apple, in: bowl }
    - { put: lemon, in: bowl }
  order: sequence

- id: pot-on-stove
  family: kitchen
  instruction: Put the pot on the stove.
  implicit: Put what one cooks in where it can be heated.
  objects:
    pot: { kind: pot, color: red }
    stove: { kind: stove }
  goals:
    - { put: pot, on: stove }

- id: pot-off-the-stove
  family: kitchen
  instruction: Turn off the stove. Then put the pot on the table.
  implicit: The soup is done. Stop the heat, and then set the pot down to cool.
  objects:
    stove: { kind: stove }
    pot: { kind: pot, color: blue, on: stove }
  goals:
    - { turn_off: stove }
    - { put: pot, on: table }
  order: sequence

- id: start-the-eggs
  family: kitchen
  instruction: Put the pot on the stove. Then put all three eggs in the pot. Then turn on the stove.
  implicit: Get the eggs boiling. Set the pot in place before you fill it, and start the heat last.
  objects:
    pot: { kind: pot, color: red }
    stove: { kind: stove }
    eggs: { kind: egg, count: 3 }
  goals:
    - { put: pot, on: stove }
    - { put: eggs, in: pot }
    - { turn_on: stove }
  order: sequence

- id: spoon-in-mug
  family: kitchen
  instruction: Put the spoon in the mug.
  implicit: Put what one stirs with in what one drinks from.
  objects:
    spoon: { kind: spoon }
    mug: { kind: mug }
  goals:
    - { put: spoon, in: mug }

- id: a-spoon-for-each-mug
  family: kitchen
  instruction: Put one spoon in the red mug, and one spoon in the blue mug.
  implicit: Two people are having tea, and each needs something to stir with.
  objects:
    spoons: { kind: spoon, count: 2 }
    red mug: { kind: mug, color: red }
    blue mug: { kind: mug, color: blue }
  goals:
    - { put: spoons, in: red mug, count: 1 }
    - { put: spoons, in: blue mug, count: 1 }

- id: mug-on-coaster
  family: kitchen
  instruction: Put the mug on the coaster.
  implicit: Keep the hot drink from marking the table.
  objects:
    mug: { kind: mug, color: yellow }
    coaster: { kind: coaster }
    book: { kind: book }
  goals:
    - { put: mug, on: coaster }

- id: lay-breakfast
  family: kitchen
  instruction: Put the bowl on the plate. Then put the egg in the bowl. Then put the mug on the tray. Then put the spoon in the mug. Then put the donut on the tray.
  implicit: Set the bowl on the plate and serve the egg in it. Then get the tray ready with the drink, something in it to stir with, and last the pastry.
  objects:
    bowl: { kind: bowl }
    plate: { kind: plate }
    egg: { kind: egg }
    mug: { kind: mug }
    tray: { kind: tray }
    spoon: { kind: spoon }
    donut: { kind: donut }
  goals:
    - { put: bowl, on: plate }
    - { put: egg, in: bowl }
    - { put: mug, on: tray }
    - { put: spoon, in: mug }
    - { put: donut, on: tray }
  order: sequence

- id: fill-a-bowl-and-serve-it
  family: kitchen
  instruction: Put both napkins on the plate. Then put both eggs in the bowl. Then put the bowl on the tray.
  implicit: First put what one wipes one's hands with on the plate. Then fill the bowl with the eggs, and carry it to the tray.
  objects:
    eggs: { kind: egg, count: 2 }
    bowl: { kind: bowl }
    tray: { kind: tray }
    napkins: { kind: napkin, count: 2 }
    plate: { kind: plate }
  goals:
    - { put: napkins, on: plate }
    - { put: eggs, in: bowl }
    - { put: bowl, on: tray }
  order: sequence

- id: tea-for-two
  family: kitchen
  instruction: Put the red mug on the red coaster, and the blue mug on the blue coaster. Put one spoon in each mug, and the donut on the plate.
  implicit: Set each mug on the coaster of its colour, with something in it to stir with, and serve the pastry.
  objects:
    red mug: { kind: mug, color: red }
    blue mug: { kind: mug, color: blue }
    red coaster: { kind: coaster, color: red }
    blue coaster: { kind: coaster, color: blue }
    spoons: { kind: spoon, count: 2 }
    donut: { kind: donut }
    plate: { kind: plate }
  goals:
    - { put: red mug, on: red coaster }
    - { put: blue mug, on: blue coaster }
    - { put: spoons, in: red mug, count: 1 }
    - { put: spoons, in: blue mug, count: 1 }
    - { put: donut, on: plate }

- id: cook-carrots
  family: kitchen
  instruction: Put the pot on the stove. Then put both carrots in the pot. Then turn on the stove. Then put the bowl on the plate.
  implicit: Set the pot on the heat, add the vegetables, and start them cooking. Then stack the dishes for serving, the deep one on top.
  objects:
    pot: { kind: pot, color: grey }
    stove: { kind: stove }
    carrots: { kind: carrot, count: 2 }
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: pot, on: stove }
    - { put: carrots, in: pot }
    - { turn_on: stove }
    - { put: bowl, on: plate }
  order: sequence
