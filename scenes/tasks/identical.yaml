# Moving every one of several identical objects, and none of the others.

- id: four-napkins
  family: identical
  instruction: Put all four napkins in the bin.
  implicit: Throw the napkins away.
  objects:
    napkin: { kind: napkin, count: 4 }
    apple: { kind: apple }
    bin: { kind: bin }
  goals:
    - { put: napkin, in: bin }

- id: two-balls
  family: identical
  instruction: Put both balls in the bowl.
  implicit: Put the matching pair in the bowl.
  objects:
    ball: { kind: ball, count: 2 }
    cube: { kind: cube }
    egg: { kind: egg }
    bowl: { kind: bowl }
  goals:
    - { put: ball, in: bowl }

- id: three-cans
  family: identical
  instruction: Put all three cans on the tray.
  implicit: Serve the drinks on the tray.
  objects:
    can: { kind: can, count: 3 }
    book: { kind: book }
    cube: { kind: cube }
    tray: { kind: tray }
  goals:
    - { put: can, on: tray }

- id: three-sponges
  family: identical
  instruction: Put all three sponges in the basket.
  implicit: Put the cleaning things in the basket.
  objects:
    sponge: { kind: sponge, count: 3 }
    lemon: { kind: lemon }
    basket: { kind: basket }
  goals:
    - { put: sponge, in: basket }

- id: five-batteries
  family: identical
  instruction: Put all five batteries in the bin.
  implicit: Put the hazardous waste in the bin.
  objects:
    battery: { kind: battery, count: 5 }
    donut: { kind: donut }
    bin: { kind: bin }
  goals:
    - { put: battery, in: bin }

- id: five-markers
  family: identical
  instruction: Put all five markers on the tray.
  implicit: Gather the things to write with on the tray.
  objects:
    marker: { kind: marker, count: 5 }
    pear: { kind: pear }
    tray: { kind: tray }
  goals:
    - { put: marker, on: tray }

- id: six-tangerines
  family: identical
  instruction: Put all six tangerines in the basket.
  implicit: Put the fruit in the basket.
  objects:
    tangerine: { kind: tangerine, count: 6 }
    cube: { kind: cube }
    basket: { kind: basket }
  goals:
    - { put: tangerine, in: basket }

- id: six-papers
  family: identical
  instruction: Put all six papers in the bin.
  implicit: Throw the litter away.
  objects:
    paper: { kind: paper, count: 6 }
    cup: { kind: cup }
    bin: { kind: bin }
  goals:
    - { put: paper, in: bin }
