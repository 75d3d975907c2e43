# Choosing one of several identical objects by where it stands, such as the leftmost.

- id: leftmost-cube
  family: position
  instruction: Put the leftmost cube in the bowl.
  objects:
    cube: { kind: cube, count: 4 }
    bowl: { kind: bowl }
  goals:
    - { put: cube, which: leftmost, in: bowl }

- id: rightmost-can
  family: position
  instruction: Put the rightmost can in the bin.
  objects:
    can: { kind: can, count: 3 }
    apple: { kind: apple }
    bin: { kind: bin }
  goals:
    - { put: can, which: rightmost, in: bin }

- id: frontmost-egg
  family: position
  instruction: Put the frontmost egg on the plate.
  objects:
    egg: { kind: egg, count: 4 }
    plate: { kind: plate }
  goals:
    - { put: egg, which: frontmost, on: plate }

- id: backmost-ball
  family: position
  instruction: Put the backmost ball in the pot.
  objects:
    ball: { kind: ball, count: 3 }
    cube: { kind: cube }
    pot: { kind: pot }
  goals:
    - { put: ball, which: backmost, in: pot }

- id: both-ends
  family: position
  instruction: Put the leftmost cube in the bowl. Put the rightmost cube on the plate.
  objects:
    cube: { kind: cube, count: 5 }
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: cube, which: leftmost, in: bowl }
    - { put: cube, which: rightmost, on: plate }
