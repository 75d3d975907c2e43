# Finding and grasping the named objects on a crowded table.

- id: cube-among-toys
  family: clutter
  instruction: Put the blue cube in the bowl.
  implicit: Find the cube that is the same colour as the bowl, and put it in there.
  objects:
    red cube: { kind: cube, color: red, count: 3 }
    block: { kind: block, count: 2 }
    ball: { kind: ball, count: 2 }
    marker: { kind: marker }
    blue cube: { kind: cube, color: blue }
    bowl: { kind: bowl }
  goals:
    - { put: blue cube, in: bowl }

- id: lemon-among-fruit
  family: clutter
  instruction: Put the lemon on the plate.
  implicit: Serve the sourest fruit on the plate.
  objects:
    apple: { kind: apple }
    pear: { kind: pear }
    banana: { kind: banana }
    tangerine: { kind: tangerine, count: 2 }
    carrot: { kind: carrot }
    egg: { kind: egg, count: 2 }
    lemon: { kind: lemon }
    plate: { kind: plate }
  goals:
    - { put: lemon, on: plate }

- id: can-among-bottles
  family: clutter
  instruction: Put the can in the bin.
  implicit: Throw away the drink that comes in metal.
  objects:
    bottle: { kind: bottle, count: 4 }
    milk: { kind: milk, count: 2 }
    cup: { kind: cup }
    can: { kind: can }
    bin: { kind: bin }
  goals:
    - { put: can, in: bin }

- id: marker-on-a-desk
  family: clutter
  instruction: Put the marker on the tray.
  implicit: Put what one writes with on the tray.
  objects:
    book: { kind: book, count: 2 }
    battery: { kind: battery }
    cup: { kind: cup }
    paper: { kind: paper, count: 2 }
    napkin: { kind: napkin }
    block: { kind: block }
    marker: { kind: marker }
    tray: { kind: tray }
  goals:
    - { put: marker, on: tray }

- id: napkin-among-flats
  family: clutter
  instruction: Put the napkin in the basket.
  implicit: Put what one wipes one's mouth with in the basket.
  objects:
    sponge: { kind: sponge, count: 2 }
    book: { kind: book, count: 2 }
    block: { kind: block, count: 2 }
    donut: { kind: donut }
    napkin: { kind: napkin }
    basket: { kind: basket }
  goals:
    - { put: napkin, in: basket }

- id: among-containers
  family: clutter
  instruction: Put the ball in the pot.
  implicit: Put the toy that bounces in what one cooks soup in.
  objects:
    bowl: { kind: bowl }
    bin: { kind: bin }
    plate: { kind: plate }
    cube: { kind: cube }
    apple: { kind: apple }
    ball: { kind: ball }
    pot: { kind: pot }
  goals:
    - { put: ball, in: pot }

- id: two-from-a-crowd
  family: clutter
  instruction: Put the battery in the bin. Put the donut on the plate.
  implicit: Throw away what could power a torch, and serve the pastry on the plate.
  objects:
    cube: { kind: cube, count: 3 }
    can: { kind: can }
    egg: { kind: egg }
    pear: { kind: pear }
    paper: { kind: paper }
    battery: { kind: battery }
    bin: { kind: bin }
    donut: { kind: donut }
    plate: { kind: plate }
  goals:
    - { put: battery, in: bin }
    - { put: donut, on: plate }

- id: three-from-a-crowd
  family: clutter
  instruction: Put the carrot and the egg in the pot. Put the sponge on the tray.
  implicit: >-
    The vegetable and what a hen laid go in the pot, and what one scrubs dishes with goes on the tray.
  objects:
    ball: { kind: ball, count: 2 }
    cube: { kind: cube, count: 2 }
    bottle: { kind: bottle }
    apple: { kind: apple }
    carrot: { kind: carrot }
    pot: { kind: pot }
    egg: { kind: egg }
    sponge: { kind: sponge }
    tray: { kind: tray }
  goals:
    - { put: carrot, in: pot }
    - { put: egg, in: pot }
    - { put: sponge, on: tray }

- id: out-of-a-container
  family: clutter
  instruction: Put the green cube on the plate.
  implicit: Of the two things on the tray, move the one that cannot roll to the plate.
  objects:
    tray: { kind: tray }
    green cube: { kind: cube, color: green, on: tray }
    ball: { kind: ball, on: tray }
    can: { kind: can, count: 2 }
    lemon: { kind: lemon }
    book: { kind: book }
    plate: { kind: plate }
  goals:
    - { put: green cube, on: plate }
