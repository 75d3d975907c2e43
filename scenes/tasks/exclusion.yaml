# Moving everything except the objects that the instruction rules out.

- id: all-but-the-red-cube
  family: exclusion
  instruction: Put all the cubes but the red one on the tray.
  implicit: Gather all the cubes in cool colours on the tray, and leave the warm-coloured one off it.
  objects:
    blue cube: { kind: cube, color: blue, count: 2 }
    green cube: { kind: cube, color: green }
    tray: { kind: tray }
    red cube: { kind: cube, color: red }
  goals:
    - { put: blue cube, on: tray, except: red cube }
    - { put: green cube, on: tray, except: red cube }

- id: all-but-the-ball
  family: exclusion
  instruction: Put everything but the ball in the bin.
  implicit: Throw everything away except what is made to bounce.
  objects:
    cube: { kind: cube }
    can: { kind: can }
    egg: { kind: egg }
    bin: { kind: bin }
    ball: { kind: ball }
  goals:
    - { put: cube, in: bin, except: ball }
    - { put: can, in: bin, except: ball }
    - { put: egg, in: bin, except: ball }

- id: all-but-brown-egg
  family: exclusion
  instruction: Put all the eggs but the brown one in the basket.
  implicit: Gather all the matching eggs in the basket, and leave the odd one out.
  objects:
    white egg: { kind: egg, color: white, count: 4 }
    basket: { kind: basket }
    brown egg: { kind: egg, color: brown }
  goals:
    - { put: white egg, in: basket, except: brown egg }

- id: fruit-but-no-lemon
  family: exclusion
  instruction: Put all the fruit but the lemon in the basket.
  implicit: Put all the fruit in the basket, except what is too sour to eat on its own.
  objects:
    apple: { kind: apple }
    pear: { kind: pear }
    tangerine: { kind: tangerine }
    basket: { kind: basket }
    lemon: { kind: lemon }
  goals:
    - { put: apple, in: basket, except: lemon }
    - { put: pear, in: basket, except: lemon }
    - { put: tangerine, in: basket, except: lemon }

- id: waste-but-no-battery
  family: exclusion
  instruction: Put all the waste but the battery in the bin.
  implicit: Throw away all the litter and drink containers, but keep the hazardous waste out of the bin.
  objects:
    paper: { kind: paper, count: 3 }
    can: { kind: can }
    bottle: { kind: bottle }
    bin: { kind: bin }
    battery: { kind: battery }
  goals:
    - { put: paper, in: bin, except: battery }
    - { put: can, in: bin, except: battery }
    - { put: bottle, in: bin, except: battery }

- id: all-but-two
  family: exclusion
  instruction: Put everything but the cup and the book in the basket.
  implicit: Put all the toys away in the basket, but not what one drinks from or what one reads.
  objects:
    cube: { kind: cube, count: 2 }
    ball: { kind: ball, count: 2 }
    block: { kind: block }
    basket: { kind: basket }
    cup: { kind: cup }
    book: { kind: book }
  goals:
    - { put: cube, in: basket, except: [cup, book] }
    - { put: ball, in: basket, except: [cup, book] }
    - { put: block, in: basket, except: [cup, book] }

- id: all-but-green-things
  family: exclusion
  instruction: Put everything that is not green in the basket.
  implicit: Fill the basket with everything except what is the colour of grass.
  objects:
    red cube: { kind: cube, color: red, count: 2 }
    blue ball: { kind: ball, color: blue, count: 2 }
    egg: { kind: egg, count: 2 }
    basket: { kind: basket }
    green cube: { kind: cube, color: green }
    green ball: { kind: ball, color: green }
  goals:
    - { put: red cube, in: basket, except: [green cube, green ball] }
    - { put: blue ball, in: basket, except: [green cube, green ball] }
    - { put: egg, in: basket, except: [green cube, green ball] }
