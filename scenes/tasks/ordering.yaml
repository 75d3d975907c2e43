# Achieving the goals in the order that the instruction gives.

- id: fruit-in-order
  family: ordering
  instruction: Put the apple in the bowl first, and then the banana on the tray.
  implicit: Serve the round fruit in the bowl first, and then the long one on the tray.
  objects:
    apple: { kind: apple }
    banana: { kind: banana }
    bowl: { kind: bowl }
    tray: { kind: tray, color: brown }
    can: { kind: can, color: green }
  goals:
    - { put: apple, in: bowl }
    - { put: banana, on: tray }
  order: sequence

- id: cube-there-and-back
  family: ordering
  instruction: Put the cube on the tray, then put it back on the plate.
  implicit: Set what is on the plate down on the tray, and then return it to where it started.
  objects:
    plate: { kind: plate }
    cube: { kind: cube, color: blue, on: plate }
    tray: { kind: tray }
    egg: { kind: egg }
  goals:
    - { put: cube, on: tray }
    - { put: cube, on: plate }
  order: milestones

- id: traffic-light
  family: ordering
  instruction: >-
    Put the red cube on the tray. Then put the yellow cube on the tray. Then put the green cube on the tray.
  implicit: Put the cubes on the tray as a traffic light reads, from the top down.
  objects:
    red cube: { kind: cube, color: red }
    tray: { kind: tray }
    yellow cube: { kind: cube, color: yellow }
    green cube: { kind: cube, color: green }
  goals:
    - { put: red cube, on: tray }
    - { put: yellow cube, on: tray }
    - { put: green cube, on: tray }
  order: sequence

- id: rainbow
  family: ordering
  instruction: >-
    Put the red cube on the tray. Then put the orange cube on the tray. Then put the yellow cube on the tray.
    Then put the green cube on the tray. Then put the blue cube on the tray.
    Then put the purple cube on the tray.
  implicit: Put the cubes on the tray in the order of the rainbow.
  objects:
    red cube: { kind: cube, color: red }
    tray: { kind: tray }
    orange cube: { kind: cube, color: orange }
    yellow cube: { kind: cube, color: yellow }
    green cube: { kind: cube, color: green }
    blue cube: { kind: cube, color: blue }
    purple cube: { kind: cube, color: purple }
  goals:
    - { put: red cube, on: tray }
    - { put: orange cube, on: tray }
    - { put: yellow cube, on: tray }
    - { put: green cube, on: tray }
    - { put: blue cube, on: tray }
    - { put: purple cube, on: tray }
  order: sequence

- id: alphabet
  family: ordering
  instruction: >-
    Put the apple in the basket. Then put the ball in the basket. Then put the cube in the basket.
    Then put the donut in the basket. Then put the egg in the basket.
  implicit: Put everything in the basket in alphabetical order.
  objects:
    apple: { kind: apple }
    basket: { kind: basket }
    ball: { kind: ball }
    cube: { kind: cube }
    donut: { kind: donut }
    egg: { kind: egg }
  goals:
    - { put: apple, in: basket }
    - { put: ball, in: basket }
    - { put: cube, in: basket }
    - { put: donut, in: basket }
    - { put: egg, in: basket }
  order: sequence

- id: recipe
  family: ordering
  instruction: >-
    Put the carrot in the pot. Then put the egg in the pot. Then put the lemon on the plate.
    Then put the sponge on the tray.
  implicit: >-
    Put the vegetable in the pot, and then add what a hen laid. Next serve the fruit on the plate, and last
    leave what one scrubs dishes with on the tray.
  objects:
    carrot: { kind: carrot }
    pot: { kind: pot }
    egg: { kind: egg }
    lemon: { kind: lemon }
    plate: { kind: plate }
    sponge: { kind: sponge }
    tray: { kind: tray }
  goals:
    - { put: carrot, in: pot }
    - { put: egg, in: pot }
    - { put: lemon, on: plate }
    - { put: sponge, on: tray }
  order: sequence

- id: take-turns
  family: ordering
  instruction: >-
    Put the red ball in the bin. Then put the red cube on the tray. Then put the blue ball in the bin.
    Then put the blue cube on the tray. Then put the green ball in the bin.
    Then put the green cube on the tray.
  implicit: >-
    Balls go in the bin, and cubes on the tray. Do one colour at a time, ball before cube, starting with red
    and ending with green.
  objects:
    red ball: { kind: ball, color: red }
    bin: { kind: bin }
    red cube: { kind: cube, color: red }
    tray: { kind: tray }
    blue ball: { kind: ball, color: blue }
    blue cube: { kind: cube, color: blue }
    green ball: { kind: ball, color: green }
    green cube: { kind: cube, color: green }
  goals:
    - { put: red ball, in: bin }
    - { put: red cube, on: tray }
    - { put: blue ball, in: bin }
    - { put: blue cube, on: tray }
    - { put: green ball, in: bin }
    - { put: green cube, on: tray }
  order: sequence

- id: pack-a-lunch
  family: ordering
  instruction: >-
    Put the napkin in the basket. Then put the milk in the basket. Then put the tangerine in the basket.
    Then put the egg in the basket. Then put the donut in the basket.
  implicit: >-
    Pack the basket in this order: something to wipe your mouth with, the drink, the fruit, what a hen laid,
    and the pastry.
  objects:
    napkin: { kind: napkin }
    basket: { kind: basket }
    milk: { kind: milk }
    tangerine: { kind: tangerine }
    egg: { kind: egg }
    donut: { kind: donut }
  goals:
    - { put: napkin, in: basket }
    - { put: milk, in: basket }
    - { put: tangerine, in: basket }
    - { put: egg, in: basket }
    - { put: donut, in: basket }
  order: sequence

- id: book-then-cup
  family: ordering
  instruction: Put the book on the tray. Then put the cup on the book. Then put the donut on the plate.
  implicit: >-
    Lay what there is to read on the tray, then set what one drinks from on its cover, and last serve the
    pastry on the plate.
  objects:
    book: { kind: book }
    tray: { kind: tray }
    cup: { kind: cup }
    donut: { kind: donut }
    plate: { kind: plate }
  goals:
    - { put: book, on: tray }
    - { put: cup, on: book }
    - { put: donut, on: plate }
  order: sequence

- id: eight-in-order
  family: ordering
  instruction: >-
    Put the red cube in the basket. Then put the egg in the basket. Then put the blue cube in the basket.
    Then put the ball in the basket. Then put the battery in the basket. Then put the lemon in the basket.
    Then put the paper in the basket. Then put the white cube in the basket.
  implicit: >-
    Fill the basket in this order: the tomato-coloured cube, what a hen laid, the sky-coloured cube, the toy
    that bounces, what could power a torch, the fruit, the crumpled litter, and the snow-coloured cube.
  objects:
    red cube: { kind: cube, color: red }
    basket: { kind: basket }
    egg: { kind: egg }
    blue cube: { kind: cube, color: blue }
    ball: { kind: ball }
    battery: { kind: battery }
    lemon: { kind: lemon }
    paper: { kind: paper }
    white cube: { kind: cube, color: white }
  goals:
    - { put: red cube, in: basket }
    - { put: egg, in: basket }
    - { put: blue cube, in: basket }
    - { put: ball, in: basket }
    - { put: battery, in: basket }
    - { put: lemon, in: basket }
    - { put: paper, in: basket }
    - { put: white cube, in: basket }
  order: sequence
