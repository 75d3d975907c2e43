- id: open-drawer
  family: drawer
  instruction: Open the drawer.
  objects:
    cabinet: { kind: drawer }
    cube: { kind: cube }
    apple: { kind: apple, color: green }
  goals:
    - { open: cabinet }

- id: egg-in-drawer
  family: drawer
  instruction: Open the drawer, put the egg in it, and close it.
  objects:
    cabinet: { kind: drawer }
    egg: { kind: egg }
    cube: { kind: cube, color: green }
  goals:
    - { open: cabinet }
    - { put: egg, in: cabinet }
    - { close: cabinet }
  order: milestones

- id: sponge-out-of-drawer
  family: drawer
  instruction: Put the sponge from the drawer on the plate, then close the drawer.
  objects:
    cabinet: { kind: drawer, open: true }
    sponge: { kind: sponge, in: cabinet }
    plate: { kind: plate }
    ball: { kind: ball }
  goals:
    - { put: sponge, on: plate }
    - { close: cabinet }
  order: sequence
