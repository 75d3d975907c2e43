# Setting upright what lies on its side.

- id: stand-bottle
  family: standing
  instruction: Stand the bottle upright.
  implicit: Stand up what has fallen over.
  objects:
    bottle: { kind: bottle, lying: true }
    apple: { kind: apple }
  goals:
    - { stand: bottle }

- id: stand-the-fallen-can
  family: standing
  instruction: Stand the blue can upright.
  implicit: Stand up the can that has fallen over.
  objects:
    blue can: { kind: can, color: blue, lying: true }
    red can: { kind: can, color: red }
    green can: { kind: can, color: green }
  goals:
    - { stand: blue can }

- id: stand-three-drinks
  family: standing
  instruction: Stand the bottle, the can, and the milk upright.
  implicit: Stand all the drinks up.
  objects:
    bottle: { kind: bottle, lying: true }
    can: { kind: can, lying: true }
    milk: { kind: milk, lying: true }
  goals:
    - { stand: bottle }
    - { stand: can }
    - { stand: milk }

- id: stand-then-serve
  family: standing
  instruction: Stand the can upright. Then put the can on the coaster.
  implicit: Stand the drink up, and then put it where it will leave no ring.
  objects:
    can: { kind: can, lying: true }
    coaster: { kind: coaster }
  goals:
    - { stand: can }
    - { put: can, on: coaster }
  order: milestones

- id: stand-five-bottles
  family: standing
  instruction: Stand all five bottles upright.
  implicit: Stand the skittles up again.
  objects:
    bottles: { kind: bottle, count: 5, lying: true }
  goals:
    - { stand: bottles }

- id: tidy-after-a-spill
  family: standing
  instruction: Stand the milk and the bottle upright. Put all three papers in the bin.
  implicit: Stand up what has fallen over, and throw the litter away.
  objects:
    milk: { kind: milk, lying: true }
    bottle: { kind: bottle, lying: true }
    papers: { kind: paper, count: 3 }
    bin: { kind: bin }
  goals:
    - { stand: milk }
    - { stand: bottle }
    - { put: papers, in: bin }
