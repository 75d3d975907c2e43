# Using a tool: moving beans between containers with a scoop.

- id: scoop-beans
  family: scooping
  instruction: Take the scoop, and move at least 3 beans from the white bowl to the blue bowl.
  implicit: Scoop at least 3 beans into the empty bowl.
  objects:
    source: { kind: bowl, color: white }
    beans: { kind: bean, count: 12, in: source }
    bowl: { kind: bowl, color: blue }
    scoop: { kind: scoop }
  goals:
    - { pour: beans, in: bowl, count: 3 }

- id: scoop-most-beans
  family: scooping
  instruction: Take the scoop, and move at least 8 beans from the yellow bowl to the green bowl.
  implicit: There are a dozen beans. Scoop at least two thirds of them into the empty bowl.
  objects:
    source: { kind: bowl, color: yellow }
    beans: { kind: bean, count: 12, in: source }
    bowl: { kind: bowl, color: green }
    scoop: { kind: scoop }
    apple: { kind: apple }
  goals:
    - { pour: beans, in: bowl, count: 8 }

- id: scoop-from-the-pot
  family: scooping
  instruction: Take the scoop, and move at least 4 beans from the pot to the bowl.
  implicit: Scoop a helping of at least four beans out of what they were cooked in, and into the dish.
  objects:
    pot: { kind: pot }
    beans: { kind: bean, color: white, count: 16, in: pot }
    bowl: { kind: bowl }
    scoop: { kind: scoop }
  goals:
    - { pour: beans, in: bowl, count: 4 }

- id: scoop-the-red-beans
  family: scooping
  instruction: Take the scoop, and move at least 3 of the red beans to the pot.
  implicit: Scoop at least three of the tomato-coloured beans into what one cooks in.
  objects:
    first: { kind: bowl, color: white }
    red: { kind: bean, color: red, count: 8, in: first }
    second: { kind: bowl, color: yellow }
    green: { kind: bean, color: green, count: 8, in: second }
    pot: { kind: pot, color: grey }
    scoop: { kind: scoop, color: blue }
  goals:
    - { pour: red, in: pot, count: 3 }

- id: scoop-into-two-bowls
  family: scooping
  instruction: Take the scoop. Move at least 2 beans from the pot to the blue bowl, and then at least 2 to the green bowl.
  implicit: Scoop a helping of at least two beans into each bowl, and serve the grass-coloured one last.
  objects:
    pot: { kind: pot }
    beans: { kind: bean, color: yellow, count: 16, in: pot }
    blue: { kind: bowl, color: blue }
    green: { kind: bowl, color: green }
    scoop: { kind: scoop }
  goals:
    - { pour: beans, in: blue, count: 2 }
    - { pour: beans, in: green, count: 2 }
  order: sequence

- id: scoop-and-put-away
  family: scooping
  instruction: Take the scoop, and move at least 3 beans from the white bowl to the green bowl. Then put the scoop on the plate.
  implicit: Scoop at least three beans into the empty bowl, and then leave the tool on the flat dish.
  objects:
    source: { kind: bowl, color: white }
    beans: { kind: bean, count: 12, in: source }
    bowl: { kind: bowl, color: green }
    plate: { kind: plate }
    scoop: { kind: scoop }
  goals:
    - { pour: beans, in: bowl, count: 3 }
    - { put: scoop, on: plate }
  order: sequence
