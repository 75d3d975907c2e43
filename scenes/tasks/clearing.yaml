# Long tasks: every object on the table goes to one place.

- id: clear-three
  family: clearing
  instruction: Put the cube, the ball, and the can in the bin.
  implicit: "Tidy up the table: everything goes in the bin."
  objects:
    cube: { kind: cube }
    ball: { kind: ball }
    can: { kind: can }
    bin: { kind: bin }
  goals:
    - { put: cube, in: bin }
    - { put: ball, in: bin }
    - { put: can, in: bin }

- id: clear-fruit
  family: clearing
  instruction: Put the apple, the pear, the lemon, the tangerine, and the banana in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    apple: { kind: apple }
    pear: { kind: pear }
    lemon: { kind: lemon }
    tangerine: { kind: tangerine }
    banana: { kind: banana }
    basket: { kind: basket }
  goals:
    - { put: apple, in: basket }
    - { put: pear, in: basket }
    - { put: lemon, in: basket }
    - { put: tangerine, in: basket }
    - { put: banana, in: basket }

- id: clear-toys
  family: clearing
  instruction: Put all three cubes, both balls, and the block in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    cube: { kind: cube, count: 3 }
    ball: { kind: ball, count: 2 }
    block: { kind: block }
    basket: { kind: basket }
  goals:
    - { put: cube, in: basket }
    - { put: ball, in: basket }
    - { put: block, in: basket }

- id: clear-litter
  family: clearing
  instruction: Put all three papers, the can, the napkin, and the battery in the bin.
  implicit: "Tidy up the table: everything goes in the bin."
  objects:
    paper: { kind: paper, count: 3 }
    can: { kind: can }
    napkin: { kind: napkin }
    battery: { kind: battery }
    bin: { kind: bin }
  goals:
    - { put: paper, in: bin }
    - { put: can, in: bin }
    - { put: napkin, in: bin }
    - { put: battery, in: bin }

- id: clear-desk
  family: clearing
  instruction: Put both markers, the book, the battery, the paper, and the cube in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    marker: { kind: marker, count: 2 }
    book: { kind: book }
    battery: { kind: battery }
    paper: { kind: paper }
    cube: { kind: cube }
    basket: { kind: basket }
  goals:
    - { put: marker, in: basket }
    - { put: book, in: basket }
    - { put: battery, in: basket }
    - { put: paper, in: basket }
    - { put: cube, in: basket }

- id: clear-to-tray
  family: clearing
  instruction: Put the cup, the donut, the egg, the tangerine, and the milk on the tray.
  implicit: "Tidy up the table: everything goes on the tray."
  objects:
    cup: { kind: cup }
    donut: { kind: donut }
    egg: { kind: egg }
    tangerine: { kind: tangerine }
    milk: { kind: milk }
    tray: { kind: tray }
  goals:
    - { put: cup, on: tray }
    - { put: donut, on: tray }
    - { put: egg, on: tray }
    - { put: tangerine, on: tray }
    - { put: milk, on: tray }

- id: clear-eight
  family: clearing
  instruction: Put both cubes, both balls, both eggs, the lemon, and the battery in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    cube: { kind: cube, count: 2 }
    ball: { kind: ball, count: 2 }
    egg: { kind: egg, count: 2 }
    lemon: { kind: lemon }
    battery: { kind: battery }
    basket: { kind: basket }
  goals:
    - { put: cube, in: basket }
    - { put: ball, in: basket }
    - { put: egg, in: basket }
    - { put: lemon, in: basket }
    - { put: battery, in: basket }

- id: clear-ten
  family: clearing
  instruction: Put all four cubes, all three balls, and all three batteries in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    cube: { kind: cube, count: 4 }
    ball: { kind: ball, count: 3 }
    battery: { kind: battery, count: 3 }
    basket: { kind: basket }
  goals:
    - { put: cube, in: basket }
    - { put: ball, in: basket }
    - { put: battery, in: basket }

- id: clear-thirteen
  family: clearing
  instruction: Put all five red cubes, all four blue cubes, and all four batteries in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    red cube: { kind: cube, color: red, count: 5 }
    blue cube: { kind: cube, color: blue, count: 4 }
    battery: { kind: battery, count: 4 }
    basket: { kind: basket }
  goals:
    - { put: red cube, in: basket }
    - { put: blue cube, in: basket }
    - { put: battery, in: basket }

- id: clear-fourteen
  family: clearing
  instruction: Put all four cubes, all four balls, all three eggs, and all three papers in the basket.
  implicit: "Tidy up the table: everything goes in the basket."
  objects:
    cube: { kind: cube, count: 4 }
    ball: { kind: ball, count: 4 }
    egg: { kind: egg, count: 3 }
    paper: { kind: paper, count: 3 }
    basket: { kind: basket }
  goals:
    - { put: cube, in: basket }
    - { put: ball, in: basket }
    - { put: egg, in: basket }
    - { put: paper, in: basket }
