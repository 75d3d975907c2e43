# Hanging mugs by their handles on the pegs of a rack.

- id: hang-a-mug
  family: hanging
  instruction: Hang the mug on the rack.
  implicit: Put what one drinks from where it can drip dry.
  objects:
    mug: { kind: mug }
    rack: { kind: rack }
  goals:
    - { hang: mug, on: rack }

- id: hang-the-blue-mug
  family: hanging
  instruction: Hang the blue mug on the rack. Leave the yellow mug off it.
  implicit: Hang up only the mug that has the colour of a clear sky.
  objects:
    blue mug: { kind: mug, color: blue }
    yellow mug: { kind: mug, color: yellow }
    rack: { kind: rack }
  goals:
    - { hang: blue mug, on: rack, except: yellow mug }

- id: hang-from-the-tray
  family: hanging
  instruction: Hang the mug on the rack. Then put the donut on the tray.
  implicit: Hang up what is on the tray, and then serve the pastry in its place.
  objects:
    tray: { kind: tray }
    mug: { kind: mug, color: white, on: tray }
    donut: { kind: donut }
    rack: { kind: rack }
  goals:
    - { hang: mug, on: rack }
    - { put: donut, on: tray }
  order: sequence

- id: hang-two-mugs
  family: hanging
  instruction: Hang both mugs on the rack.
  implicit: Hang up everything that has a handle.
  objects:
    mugs: { kind: mug, count: 2 }
    can: { kind: can }
    rack: { kind: rack }
  goals:
    - { hang: mugs, on: rack }

- id: hang-by-color
  family: hanging
  instruction: Hang the red mug on the red rack, and the green mug on the green rack.
  implicit: Hang each mug on the rack of its own colour.
  objects:
    red mug: { kind: mug, color: red }
    green mug: { kind: mug, color: green }
    red rack: { kind: rack, color: red }
    green rack: { kind: rack, color: green }
  goals:
    - { hang: red mug, on: red rack }
    - { hang: green mug, on: green rack }

- id: tidy-after-tea
  family: hanging
  instruction: Hang the mug on the rack. Put the spoon and the lemon on the tray, and both napkins in the bin.
  implicit: Hang up what was drunk from, throw the napkins away, and leave the rest on the tray.
  objects:
    mug: { kind: mug, color: blue }
    rack: { kind: rack }
    spoon: { kind: spoon }
    lemon: { kind: lemon }
    napkins: { kind: napkin, count: 2 }
    tray: { kind: tray }
    bin: { kind: bin }
  goals:
    - { hang: mug, on: rack }
    - { put: spoon, on: tray }
    - { put: lemon, on: tray }
    - { put: napkins, in: bin }

- id: stir-one-hang-one
  family: hanging
  instruction: Put the spoon in the white mug. Hang the green mug on the rack.
  implicit: Leave the spoon in the paler mug, and hang up the other one.
  objects:
    white mug: { kind: mug, color: white }
    green mug: { kind: mug, color: green }
    spoon: { kind: spoon }
    rack: { kind: rack }
  goals:
    - { put: spoon, in: white mug }
    - { hang: green mug, on: rack }

- id: empty-and-hang-two-mugs
  family: hanging
  instruction: Put the spoon and both napkins on the tray, and hang both mugs on the rack.
  implicit: Hang up the mugs, with nothing left in them, and collect everything else on the tray.
  objects:
    used mug: { kind: mug, color: white }
    clean mug: { kind: mug, color: blue }
    spoon: { kind: spoon, in: used mug }
    napkins: { kind: napkin, count: 2 }
    tray: { kind: tray }
    rack: { kind: rack }
  goals:
    - { put: spoon, on: tray }
    - { put: napkins, on: tray }
    - { hang: used mug, on: rack }
    - { hang: clean mug, on: rack }
