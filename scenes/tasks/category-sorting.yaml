# Sorting objects into two containers by what they are, such as food or waste.

- id: fruit-and-toys
  family: category-sorting
  instruction: Put the apple and the lemon in the bowl. Put the cube and the ball in the bin.
  implicit: Fruit goes in the bowl, and toys in the bin.
  objects:
    apple: { kind: apple }
    lemon: { kind: lemon }
    cube: { kind: cube }
    ball: { kind: ball }
    bowl: { kind: bowl }
    bin: { kind: bin }
  goals:
    - { put: apple, in: bowl }
    - { put: lemon, in: bowl }
    - { put: cube, in: bin }
    - { put: ball, in: bin }

- id: waste-basic
  family: category-sorting
  instruction: Put the can and the bottle in the blue bin. Put the paper in the black bin.
  implicit: Drink containers go in the blue bin, and other waste in the black one.
  objects:
    can: { kind: can }
    bottle: { kind: bottle }
    paper: { kind: paper }
    blue bin: { kind: bin, color: blue }
    black bin: { kind: bin, color: black }
  goals:
    - { put: can, in: blue bin }
    - { put: bottle, in: blue bin }
    - { put: paper, in: black bin }

- id: waste-and-compost
  family: category-sorting
  instruction: >-
    Put the can, the bottle, and the paper in the blue bin. Put the apple and the carrot in the green bin.
  implicit: Recycle into the blue bin, and compost into the green one.
  objects:
    can: { kind: can }
    bottle: { kind: bottle }
    paper: { kind: paper }
    apple: { kind: apple }
    carrot: { kind: carrot }
    blue bin: { kind: bin, color: blue }
    green bin: { kind: bin, color: green }
  goals:
    - { put: can, in: blue bin }
    - { put: bottle, in: blue bin }
    - { put: paper, in: blue bin }
    - { put: apple, in: green bin }
    - { put: carrot, in: green bin }

- id: waste-batteries
  family: category-sorting
  instruction: Put both batteries in the red bin. Put all three papers in the black bin.
  implicit: Hazardous waste goes in the red bin, and the rest in the black one.
  objects:
    battery: { kind: battery, count: 2 }
    paper: { kind: paper, count: 3 }
    red bin: { kind: bin, color: red }
    black bin: { kind: bin, color: black }
  goals:
    - { put: battery, in: red bin }
    - { put: paper, in: black bin }

- id: waste-after-lunch
  family: category-sorting
  instruction: >-
    Put both cans, the milk, and the paper in the blue bin.
    Put the pear, the lemon, and the egg in the green bin.
  implicit: Food goes in the green bin, and everything else in the blue one.
  objects:
    can: { kind: can, count: 2 }
    milk: { kind: milk }
    paper: { kind: paper }
    pear: { kind: pear }
    lemon: { kind: lemon }
    egg: { kind: egg }
    blue bin: { kind: bin, color: blue }
    green bin: { kind: bin, color: green }
  goals:
    - { put: can, in: blue bin }
    - { put: milk, in: blue bin }
    - { put: paper, in: blue bin }
    - { put: pear, in: green bin }
    - { put: lemon, in: green bin }
    - { put: egg, in: green bin }

- id: fruit-and-veg
  family: category-sorting
  instruction: Put the apple, the pear, and the tangerine on the tray. Put both carrots in the pot.
  implicit: Vegetables go in the pot, and fruit on the tray.
  objects:
    apple: { kind: apple }
    pear: { kind: pear }
    tangerine: { kind: tangerine }
    carrot: { kind: carrot, count: 2 }
    tray: { kind: tray }
    pot: { kind: pot }
  goals:
    - { put: apple, on: tray }
    - { put: pear, on: tray }
    - { put: tangerine, on: tray }
    - { put: carrot, in: pot }

- id: desk-and-snacks
  family: category-sorting
  instruction: >-
    Put the marker, the book, and the battery in the basket. Put the donut and the tangerine on the plate.
  implicit: Snacks go on the plate, and office things in the basket.
  objects:
    marker: { kind: marker }
    book: { kind: book }
    battery: { kind: battery }
    donut: { kind: donut }
    tangerine: { kind: tangerine }
    basket: { kind: basket }
    plate: { kind: plate }
  goals:
    - { put: marker, in: basket }
    - { put: book, in: basket }
    - { put: battery, in: basket }
    - { put: donut, on: plate }
    - { put: tangerine, on: plate }

- id: round-and-square
  family: category-sorting
  instruction: Put both balls and the tangerine in the pot. Put both cubes and the block on the tray.
  implicit: Round things go in the pot, and angular things on the tray.
  objects:
    ball: { kind: ball, count: 2 }
    tangerine: { kind: tangerine }
    cube: { kind: cube, count: 2 }
    block: { kind: block }
    pot: { kind: pot }
    tray: { kind: tray }
  goals:
    - { put: ball, in: pot }
    - { put: tangerine, in: pot }
    - { put: cube, on: tray }
    - { put: block, on: tray }

- id: drinks-and-food
  family: category-sorting
  instruction: >-
    Put the can, the milk, and the bottle on the tray. Put the egg, the donut, and the lemon in the bin.
  implicit: Drinks go on the tray, and food in the bin.
  objects:
    can: { kind: can }
    milk: { kind: milk }
    bottle: { kind: bottle }
    egg: { kind: egg }
    donut: { kind: donut }
    lemon: { kind: lemon }
    tray: { kind: tray }
    bin: { kind: bin }
  goals:
    - { put: can, on: tray }
    - { put: milk, on: tray }
    - { put: bottle, on: tray }
    - { put: egg, in: bin }
    - { put: donut, in: bin }
    - { put: lemon, in: bin }

- id: cleaning-and-toys
  family: category-sorting
  instruction: >-
    Put the sponge and the napkin on the tray. Put both cubes, both balls, and the block in the basket.
  implicit: Put the toys away in the basket, and the cleaning things on the tray.
  objects:
    sponge: { kind: sponge }
    napkin: { kind: napkin }
    cube: { kind: cube, count: 2 }
    ball: { kind: ball, count: 2 }
    block: { kind: block }
    tray: { kind: tray }
    basket: { kind: basket }
  goals:
    - { put: sponge, on: tray }
    - { put: napkin, on: tray }
    - { put: cube, in: basket }
    - { put: ball, in: basket }
    - { put: block, in: basket }
