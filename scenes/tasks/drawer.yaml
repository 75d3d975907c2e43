# Opening and closing a sliding drawer, and putting objects in or taking them out.

- id: open-drawer
  family: drawer
  instruction: Open the drawer.
  implicit: Let me see inside the drawer.
  objects:
    cabinet: { kind: drawer }
    cube: { kind: cube }
    apple: { kind: apple, color: green }
  goals:
    - { open: cabinet }

- id: egg-in-drawer
  family: drawer
  instruction: Open the drawer, put the egg in it, and close it.
  implicit: Put the fragile food away in the drawer, and leave it shut.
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
  implicit: Empty the drawer onto the plate, and then shut it.
  objects:
    cabinet: { kind: drawer, open: true }
    sponge: { kind: sponge, in: cabinet }
    plate: { kind: plate }
    ball: { kind: ball }
  goals:
    - { put: sponge, on: plate }
    - { close: cabinet }
  order: sequence

- id: drawer-close
  family: drawer
  instruction: Close the drawer.
  implicit: Shut what has been left open.
  objects:
    drawer: { kind: drawer, open: true }
    ball: { kind: ball }
    can: { kind: can }
  goals:
    - { close: drawer }

- id: drawer-stow-one
  family: drawer
  instruction: Open the drawer. Then put the marker in the drawer. Then close the drawer.
  implicit: Put what one writes with away in the drawer, and leave it shut.
  objects:
    apple: { kind: apple }
    drawer: { kind: drawer }
    marker: { kind: marker }
  goals:
    - { open: drawer }
    - { put: marker, in: drawer }
    - { close: drawer }
  order: milestones

- id: drawer-stow-three
  family: drawer
  instruction: >-
    Open the drawer. Then put the cube, the egg, and the battery in the drawer. Then close the drawer.
  implicit: Put everything away in the drawer, and shut it.
  objects:
    drawer: { kind: drawer }
    cube: { kind: cube }
    egg: { kind: egg }
    battery: { kind: battery }
  goals:
    - { open: drawer }
    - { put: cube, in: drawer }
    - { put: egg, in: drawer }
    - { put: battery, in: drawer }
    - { close: drawer }
  order: milestones

- id: drawer-stow-five
  family: drawer
  instruction: >-
    Open the drawer. Then put all three cubes and both batteries in the drawer. Then close the drawer.
  implicit: Tidy the table into the drawer, and shut it.
  objects:
    cube: { kind: cube, count: 3 }
    battery: { kind: battery, count: 2 }
    drawer: { kind: drawer }
  goals:
    - { open: drawer }
    - { put: cube, in: drawer }
    - { put: battery, in: drawer }
    - { close: drawer }
  order: milestones

- id: drawer-shut-at-end
  family: drawer
  instruction: Put the block in the drawer. Then close the drawer.
  implicit: Put the building toy away in the drawer, and then shut it.
  objects:
    can: { kind: can }
    block: { kind: block }
    drawer: { kind: drawer }
  goals:
    - { put: block, in: drawer }
    - { close: drawer }
  order: sequence

- id: drawer-fetch
  family: drawer
  instruction: Open the drawer. Then put the cube on the plate. Then close the drawer.
  implicit: Serve what is in the drawer on the plate, and shut it again.
  objects:
    drawer: { kind: drawer }
    cube: { kind: cube, in: drawer }
    plate: { kind: plate }
  goals:
    - { open: drawer }
    - { put: cube, on: plate }
    - { close: drawer }
  order: milestones

- id: drawer-exchange
  family: drawer
  instruction: Put the red cube in the bowl. Then put the blue cube in the drawer. Then close the drawer.
  implicit: >-
    First empty the drawer into the bowl. Then put the other cube away where the first one was, and shut it
    in.
  objects:
    drawer: { kind: drawer, open: true }
    red cube: { kind: cube, color: red, in: drawer }
    bowl: { kind: bowl }
    blue cube: { kind: cube, color: blue }
  goals:
    - { put: red cube, in: bowl }
    - { put: blue cube, in: drawer }
    - { close: drawer }
  order: sequence

- id: drawer-sort
  family: drawer
  instruction: Put both batteries in the drawer. Put both lemons in the bowl. Close the drawer.
  implicit: Fruit goes in the bowl and the rest in the drawer. Leave it shut.
  objects:
    drawer: { kind: drawer, open: true }
    battery: { kind: battery, count: 2 }
    lemon: { kind: lemon, count: 2 }
    bowl: { kind: bowl }
  goals:
    - { put: battery, in: drawer }
    - { put: lemon, in: bowl }
    - { close: drawer }

- id: on-the-cabinet
  family: drawer
  instruction: Put the can on the drawer. Open the drawer.
  implicit: Set the drink on top of the cabinet, and leave its drawer pulled out.
  objects:
    ball: { kind: ball }
    can: { kind: can }
    drawer: { kind: drawer }
  goals:
    - { put: can, on: drawer }
    - { open: drawer }
