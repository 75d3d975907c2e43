# Choosing an object or a container by its colour and shape, among similar ones.

- id: green-egg
  family: attribute
  instruction: Put the green egg in the bowl.
  implicit: Put the egg that is the colour of grass in the bowl.
  objects:
    white egg: { kind: egg, color: white }
    brown egg: { kind: egg, color: brown }
    blue egg: { kind: egg, color: blue }
    pink egg: { kind: egg, color: pink }
    green egg: { kind: egg, color: green }
    bowl: { kind: bowl }
  goals:
    - { put: green egg, in: bowl, except: [white egg, brown egg, blue egg, pink egg] }

- id: odd-cube-out
  family: attribute
  instruction: Put the yellow cube on the plate.
  implicit: Put the odd one out on the plate.
  objects:
    blue cube: { kind: cube, color: blue, count: 4 }
    yellow cube: { kind: cube, color: yellow }
    plate: { kind: plate }
  goals:
    - { put: yellow cube, on: plate, except: blue cube }

- id: colour-and-shape
  family: attribute
  instruction: Put the red ball in the bin.
  implicit: Throw away whatever has both the shape and the colour of a ripe tomato.
  objects:
    red cube: { kind: cube, color: red }
    blue ball: { kind: ball, color: blue }
    blue cube: { kind: cube, color: blue }
    red can: { kind: can, color: red }
    red ball: { kind: ball, color: red }
    bin: { kind: bin }
  goals:
    - { put: red ball, in: bin, except: [red cube, blue ball, blue cube, red can] }

- id: unripe-apple
  family: attribute
  instruction: Put the green apple in the basket.
  implicit: Put the apple that is not ripe in the basket.
  objects:
    red apple: { kind: apple, color: red, count: 2 }
    pear: { kind: pear }
    green apple: { kind: apple, color: green }
    basket: { kind: basket }
  goals:
    - { put: green apple, in: basket, except: [red apple, pear] }

- id: matching-bowl
  family: attribute
  instruction: Put the purple cube in the purple bowl.
  implicit: Put the cube in the bowl of its own colour.
  objects:
    yellow bowl: { kind: bowl, color: yellow }
    green bowl: { kind: bowl, color: green }
    purple cube: { kind: cube, color: purple }
    purple bowl: { kind: bowl, color: purple }
  goals:
    - { put: purple cube, in: purple bowl }

- id: crossed-colours
  family: attribute
  instruction: Put the red cube in the blue bowl. Put the blue cube in the red bowl.
  implicit: Two of the cubes match a bowl. Put each of those in the bowl that it does not match.
  objects:
    green cube: { kind: cube, color: green }
    red cube: { kind: cube, color: red }
    blue bowl: { kind: bowl, color: blue }
    blue cube: { kind: cube, color: blue }
    red bowl: { kind: bowl, color: red }
  goals:
    - { put: red cube, in: blue bowl, except: green cube }
    - { put: blue cube, in: red bowl, except: green cube }

- id: yellow-things
  family: attribute
  instruction: >-
    Put the lemon, the banana, the yellow cube, the yellow ball, and the yellow marker in the basket.
  implicit: Put everything yellow in the basket.
  objects:
    apple: { kind: apple }
    blue cube: { kind: cube, color: blue }
    red ball: { kind: ball, color: red }
    lemon: { kind: lemon }
    basket: { kind: basket }
    banana: { kind: banana }
    yellow cube: { kind: cube, color: yellow }
    yellow ball: { kind: ball, color: yellow }
    yellow marker: { kind: marker, color: yellow }
  goals:
    - { put: lemon, in: basket, except: [apple, blue cube, red ball] }
    - { put: banana, in: basket, except: [apple, blue cube, red ball] }
    - { put: yellow cube, in: basket, except: [apple, blue cube, red ball] }
    - { put: yellow ball, in: basket, except: [apple, blue cube, red ball] }
    - { put: yellow marker, in: basket, except: [apple, blue cube, red ball] }
