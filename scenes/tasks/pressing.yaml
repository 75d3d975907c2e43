# Pressing buttons. To press one that no goal names is a failure.

- id: press-button
  family: pressing
  instruction: Press the button.
  implicit: Press the only thing here that is made for it.
  objects:
    button: { kind: button }
    can: { kind: can }
    cube: { kind: cube }
  goals:
    - { press: button }

- id: press-the-green-button
  family: pressing
  instruction: Press the green button.
  implicit: Press the button whose colour means go.
  objects:
    red button: { kind: button, color: red }
    yellow button: { kind: button, color: yellow }
    green button: { kind: button, color: green }
  goals:
    - { press: green button }

- id: press-two-of-four
  family: pressing
  instruction: Press exactly two of the buttons.
  implicit: Press half of the buttons.
  objects:
    buttons: { kind: button, color: blue, count: 4 }
  goals:
    - { press: buttons, count: 2 }

- id: press-a-rainbow
  family: pressing
  instruction: Press the red button, then the orange, then the yellow, then the green, and then the blue.
  implicit: Press the buttons in the order of the rainbow.
  objects:
    red button: { kind: button, color: red }
    orange button: { kind: button, color: orange }
    yellow button: { kind: button, color: yellow }
    green button: { kind: button, color: green }
    blue button: { kind: button, color: blue }
  goals:
    - { press: red button }
    - { press: orange button }
    - { press: yellow button }
    - { press: green button }
    - { press: blue button }
  order: sequence

- id: load-then-press
  family: pressing
  instruction: Put all four cubes on the tray. Then press the button.
  implicit: Load the tray with the cubes, and press the button when that is done.
  objects:
    cubes: { kind: cube, color: yellow, count: 4 }
    tray: { kind: tray }
    button: { kind: button }
  goals:
    - { put: cubes, on: tray }
    - { press: button }
  order: sequence

- id: press-to-clock-in-and-out
  family: pressing
  instruction: Press the green button. Then stand the bottle upright. Then push the block onto the mat. Then put the ball in the bowl. Then press the red button.
  implicit: Press the start button, stand up what has fallen, slide the block onto the mat, put the ball away, and press the stop button.
  objects:
    green button: { kind: button, color: green }
    red button: { kind: button, color: red }
    bottle: { kind: bottle, lying: true }
    block: { kind: block }
    mat: { kind: mat, color: white }
    ball: { kind: ball }
    bowl: { kind: bowl }
  goals:
    - { press: green button }
    - { stand: bottle }
    - { push: block, on: mat }
    - { put: ball, in: bowl }
    - { press: red button }
  order: sequence
