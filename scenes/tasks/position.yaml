# Choosing one of several identical objects by where it stands, such as the leftmost.

- id: leftmost-cube
  family: position
  instruction: Put the leftmost cube in the bowl.
  implicit: Reading the picture from left to right, put the first cube that you come to in the bowl.
  objects:
    cube: { kind: cube, count: 4 }
    bowl: { kind: bowl }
  goals:
    - { put: cube, which: leftmost, in: bowl }

- id: rightmost-can
  family: position
  instruction: Put the rightmost can in the bin.
  implicit: Throw away the drink that is nearest the right edge of the picture.
  objects:
    can: { kind: can, count: 3 }
    apple: { kind: apple }
    bin: { kind: bin }
  goals:
    - { put: can, which: rightmost, in: bin }

- id: frontmost-egg
  family: position
  instruction: Put the frontmost egg on the plate.
  implicit: Serve the egg that is nearest the bottom of the picture on the dish.
  objects:
    egg: { kind: egg, count: 4 }
    plate: { kind: plate }
  goals:
    - { put: egg, which: frontmost, on: plate }

- id: backmost-ball
  family: position
  instruction: Put the backmost ball in the pot.
  implicit: Take the ball that is nearest the top of the picture, and put it in what one cooks in.
  objects:
    ball: { kind: ball, count: 3 }
    cube: { kind: cube }
    pot: { kind: pot }
  goals:
    - { put: ball, which: backmost, in: pot }

- id: both-ends
  family: position
  instruction: Put the leftmost cube in the bowl. Put the rightmost cube on the plate.
  implicit: >-
    Reading the picture from left to right, the first cube goes in the deep dish and the last on the flat
    one.
  objects:
    cube: { kind: cube, count: 5 }
    bowl: { kind: bowl }
    plate: { kind: plate }
  goals:
    - { put: cube, which: leftmost, in: bowl }
    - { put: cube, which: rightmost, on: plate }
