# Turning a stove on and off by its knob.

- id: stove-on
  family: stove
  instruction: Turn on the stove.
  implicit: Turn the heat on under the pot.
  objects:
    stove: { kind: stove }
    pot: { kind: pot, color: red, on: stove }
  goals:
    - { turn_on: stove }

- id: stove-off
  family: stove
  instruction: Turn off the stove.
  implicit: Turn off what has been left on.
  objects:
    stove: { kind: stove }
    bowl: { kind: bowl }
  goals:
    - { turn_off: stove }

- id: stove-switch-over
  family: stove
  instruction: Turn off the white stove, and turn on the blue stove.
  implicit: Turn off the stove that is on, and turn the other one on.
  objects:
    white stove: { kind: stove, color: white }
    blue stove: { kind: stove, color: blue }
  goals:
    - { turn_off: white stove }
    - { turn_on: blue stove }

- id: boil-an-egg
  family: stove
  instruction: Put the egg in the pot. Then turn on the stove. Then press the button. Then turn off the stove. Then put the egg on the plate.
  implicit: Boil the egg, press the timer's button while the stove is on, and serve the egg once you have turned it off.
  objects:
    stove: { kind: stove }
    pot: { kind: pot, color: red, on: stove }
    egg: { kind: egg }
    button: { kind: button, color: blue }
    plate: { kind: plate }
  goals:
    - { put: egg, in: pot }
    - { turn_on: stove }
    - { press: button }
    - { turn_off: stove }
    - { put: egg, on: plate }
  order: milestones

- id: boil-four-eggs
  family: stove
  instruction: Put all four eggs in the pot. Then turn on the stove.
  implicit: Put everything that is to be boiled in the pot, and then turn the heat on.
  objects:
    stove: { kind: stove }
    pot: { kind: pot, color: grey, on: stove }
    eggs: { kind: egg, count: 4 }
  goals:
    - { put: eggs, in: pot }
    - { turn_on: stove }
  order: sequence

- id: make-the-stove-safe
  family: stove
  instruction: Turn off the stove. Then put both napkins and both papers in the bin.
  implicit: Turn the heat off first, and then throw away everything that could burn.
  objects:
    stove: { kind: stove }
    napkins: { kind: napkin, count: 2 }
    papers: { kind: paper, count: 2 }
    bin: { kind: bin }
  goals:
    - { turn_off: stove }
    - { put: napkins, in: bin }
    - { put: papers, in: bin }
  order: milestones
