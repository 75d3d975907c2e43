# These tasks are model-written, after the shipped planner's training, with no sight of its data.
- id: lunch-pear
  family: new-words
  instruction: "I'm packing for a picnic, so could you pop the pear into the basket?"
  objects:
    pear: { kind: pear }
    basket: { kind: basket }
    potato: { kind: potato }
    can: { kind: can }
  goals:
    - { put: pear, in: basket }
- id: dead-battery
  family: new-words
  instruction: "This battery's dead. Chuck it in the trash bin."
  objects:
    battery: { kind: battery }
    bin: { kind: bin }
    marker: { kind: marker }
    bowl: { kind: bowl }
  goals:
    - { put: battery, in: bin }
- id: water-rings
  family: new-words
  instruction: "The soda can is going to leave a ring. It belongs on the coaster, please."
  objects:
    can: { kind: can }
    coaster: { kind: coaster }
    jar: { kind: jar }
    book: { kind: book }
  goals:
    - { put: can, on: coaster }
- id: not-the-red-one
  family: new-words
  instruction: "Not the red apple, the green one: that's what I'd like on the plate."
  objects:
    red: { kind: apple, color: red }
    green: { kind: apple, color: green }
    plate: { kind: plate }
  goals:
    - { put: green, on: plate }
- id: yellow-dish
  family: new-words
  instruction: "doughnut into the yellow bowl pls"
  objects:
    donut: { kind: donut }
    yellow: { kind: bowl, color: yellow }
    blue: { kind: bowl, color: blue }
    egg: { kind: egg }
  goals:
    - { put: donut, in: yellow }
- id: paperweight
  family: new-words
  instruction: "Would you mind resting the dice on top of the book?"
  objects:
    die: { kind: die }
    book: { kind: book }
    candle: { kind: candle }
    lime: { kind: lime }
  goals:
    - { put: die, on: book }
- id: stray-soap
  family: new-words
  instruction: "Somebody left the soap in the cooking pot! Fish it out and leave it on the table."
  objects:
    pot: { kind: pot }
    soap: { kind: soap, in: pot }
    carrot: { kind: carrot }
  goals:
    - { put: soap, on: table }
- id: peek-inside
  family: new-words
  instruction: "I need to see what's in the drawer, so slide it out for me."
  objects:
    drawer: { kind: drawer }
    ball: { kind: ball }
    cup: { kind: cup }
  goals:
    - { open: drawer }
- id: bumped-hip
  family: new-words
  instruction: "I keep bumping into that drawer. Push it shut, would you?"
  objects:
    drawer: { kind: drawer, open: true }
    lemon: { kind: lemon }
    napkin: { kind: napkin }
  goals:
    - { close: drawer }
- id: corner-egg
  family: new-words
  instruction: "The egg goes in the carton: back row, leftmost cell."
  objects:
    egg: { kind: egg }
    carton: { kind: carton }
    lime: { kind: lime }
  goals:
    - { put: egg, in: carton, part: row 1 column 1 }
- id: soup-night
  family: new-words
  instruction: "We're having soup tonight. Both the potato and the carrot need to go into the pot."
  objects:
    potato: { kind: potato }
    carrot: { kind: carrot }
    pot: { kind: pot }
    donut: { kind: donut }
    peach: { kind: peach }
  goals:
    - { put: potato, in: pot }
    - { put: carrot, in: pot }
- id: two-limes
  family: new-words
  instruction: "Of those three limes I only need two. Drop them in the bowl."
  objects:
    limes: { kind: lime, count: 3 }
    bowl: { kind: bowl }
    lemon: { kind: lemon }
  goals:
    - { put: limes, in: bowl, count: 2 }
- id: breakfast-tray
  family: new-words
  instruction: "Load up the tray with the milk and the banana, thanks."
  objects:
    milk: { kind: milk }
    banana: { kind: banana }
    tray: { kind: tray }
    battery: { kind: battery }
  goals:
    - { put: milk, on: tray }
    - { put: banana, on: tray }
- id: crossed-colours
  family: new-words
  instruction: "Red cube to the blue bowl; blue cube to the red bowl."
  objects:
    rc: { kind: cube, color: red }
    bc: { kind: cube, color: blue }
    bb: { kind: bowl, color: blue }
    rb: { kind: bowl, color: red }
  goals:
    - { put: rc, in: bb }
    - { put: bc, in: rb }
- id: peach-before-pear
  family: new-words
  instruction: "Before you place the pear on the plate, get the peach onto it."
  objects:
    pear: { kind: pear }
    peach: { kind: peach }
    plate: { kind: plate }
    ball: { kind: ball }
  goals:
    - { put: peach, on: plate }
    - { put: pear, on: plate }
  order: sequence
- id: little-tower
  family: new-words
  instruction: "Build my son a tower: the green cube sits on the white cube, and then the yellow one tops the green."
  objects:
    green: { kind: cube, color: green }
    white: { kind: cube, color: white }
    yellow: { kind: cube, color: yellow }
  goals:
    - { put: green, on: white }
    - { put: yellow, on: green }
  order: sequence
- id: stash-marker
  family: new-words
  instruction: "The drawer's already open, so just tuck the pen inside and then shut it."
  objects:
    drawer: { kind: drawer, open: true }
    marker: { kind: marker }
    tangerine: { kind: tangerine }
  goals:
    - { put: marker, in: drawer }
    - { close: drawer }
  order: milestones
- id: find-the-die
  family: new-words
  instruction: "There's a die in the drawer. Pull the drawer open and set the die out on the tray."
  objects:
    drawer: { kind: drawer }
    die: { kind: die, in: drawer }
    tray: { kind: tray }
  goals:
    - { open: drawer }
    - { put: die, on: tray }
  order: milestones
- id: front-corners
  family: new-words
  instruction: "In the carton's front row, I want the lime in the left slot and the egg in the right slot."
  objects:
    carton: { kind: carton }
    lime: { kind: lime }
    egg: { kind: egg }
    candle: { kind: candle }
  goals:
    - { put: lime, in: carton, part: row 2 column 1 }
    - { put: egg, in: carton, part: row 2 column 3 }
- id: paper-wads
  family: new-words
  instruction: "Please throw away both crumpled pieces of paper in the bin. I'm still using the napkin."
  objects:
    papers: { kind: paper, count: 2 }
    bin: { kind: bin }
    napkin: { kind: napkin }
  goals:
    - { put: papers, in: bin }
- id: unpack-shopping
  family: new-words
  instruction: "Just back from the shop. Unload the jar from the basket onto the table, and the cucumber on the table should go on the tray."
  objects:
    basket: { kind: basket }
    jar: { kind: jar, in: basket }
    cucumber: { kind: cucumber }
    tray: { kind: tray }
  goals:
    - { put: jar, on: table }
    - { put: cucumber, on: tray }
- id: cup-and-snack
  family: new-words
  instruction: "Hi robot! Can I have my cup on the coaster and the mandarin on the plate?"
  objects:
    cup: { kind: cup }
    coaster: { kind: coaster }
    tangerine: { kind: tangerine }
    plate: { kind: plate }
    sponge: { kind: sponge }
  goals:
    - { put: cup, on: coaster }
    - { put: tangerine, on: plate }
- id: buried-book
  family: new-words
  instruction: "Lift the candle off the book and stand it on the tray; afterwards, lay the purple cube on the book."
  objects:
    book: { kind: book }
    candle: { kind: candle, on: book }
    tray: { kind: tray }
    cube: { kind: cube, color: purple }
  goals:
    - { put: candle, on: tray }
    - { put: cube, on: book }
  order: sequence
- id: wash-up
  family: new-words
  instruction: "Onto the sponge goes the pink cube, and into the basket goes the bottle."
  objects:
    sponge: { kind: sponge }
    pink: { kind: cube, color: pink }
    grey: { kind: cube, color: grey }
    bottle: { kind: bottle }
    basket: { kind: basket }
  goals:
    - { put: pink, on: sponge }
    - { put: bottle, in: basket }
- id: boil-eggs
  family: new-words
  instruction: "Three of the four eggs are for boiling, so transfer that many to the saucepan."
  objects:
    eggs: { kind: egg, count: 4 }
    pot: { kind: pot }
  goals:
    - { put: eggs, in: pot, count: 3 }
- id: hide-treat
  family: new-words
  instruction: "Hide the donut from the dog: open up the drawer, slip it in, and close the drawer again."
  objects:
    drawer: { kind: drawer }
    donut: { kind: donut }
    ball: { kind: ball }
  goals:
    - { open: drawer }
    - { put: donut, in: drawer }
    - { close: drawer }
  order: milestones
- id: fetch-battery
  family: new-words
  instruction: "Open the drawer, move the battery you find there to the bowl, and don't forget to shut the drawer afterwards."
  objects:
    drawer: { kind: drawer }
    battery: { kind: battery, in: drawer }
    bowl: { kind: bowl }
  goals:
    - { open: drawer }
    - { put: battery, in: bowl }
    - { close: drawer }
  order: milestones
- id: fruit-display
  family: new-words
  instruction: "For the fruit bowl, gather up the apple, the lemon and the peach and put them in it. The ball isn't fruit, so leave that."
  objects:
    apple: { kind: apple }
    lemon: { kind: lemon }
    peach: { kind: peach }
    ball: { kind: ball }
    bowl: { kind: bowl }
  goals:
    - { put: apple, in: bowl }
    - { put: lemon, in: bowl }
    - { put: peach, in: bowl }
- id: traffic-lights
  family: new-words
  instruction: "Feed the cubes into the bin in this order: green first, yellow second, red last."
  objects:
    red: { kind: cube, color: red }
    yellow: { kind: cube, color: yellow }
    green: { kind: cube, color: green }
    bin: { kind: bin }
  goals:
    - { put: green, in: bin }
    - { put: yellow, in: bin }
    - { put: red, in: bin }
  order: sequence
- id: back-row
  family: new-words
  instruction: "Fill the back row of the carton so that, left to right, it reads red cube, white cube, blue cube."
  objects:
    carton: { kind: carton }
    red: { kind: cube, color: red }
    white: { kind: cube, color: white }
    blue: { kind: cube, color: blue }
  goals:
    - { put: red, in: carton, part: row 1 column 1 }
    - { put: white, in: carton, part: row 1 column 2 }
    - { put: blue, in: carton, part: row 1 column 3 }
- id: every-ball
  family: new-words
  instruction: "The kids have gone to bed. Round up all three balls and get them into the basket."
  objects:
    balls: { kind: ball, count: 3 }
    basket: { kind: basket }
    block: { kind: block }
    book: { kind: book }
  goals:
    - { put: balls, in: basket }
- id: desk-reset
  family: new-words
  instruction: "Desk cleanup: marker -> tray, battery -> tray, paper ball -> bin."
  objects:
    marker: { kind: marker }
    battery: { kind: battery }
    paper: { kind: paper }
    tray: { kind: tray }
    bin: { kind: bin }
    plant: { kind: plant }
  goals:
    - { put: marker, on: tray }
    - { put: battery, on: tray }
    - { put: paper, in: bin }
- id: two-guests
  family: new-words
  instruction: "My guest gets the white plate, so serve the donut on that one. The pear and the lime go on my green plate."
  objects:
    white: { kind: plate, color: white }
    green: { kind: plate, color: green }
    donut: { kind: donut }
    pear: { kind: pear }
    lime: { kind: lime }
  goals:
    - { put: donut, on: white }
    - { put: pear, on: green }
    - { put: lime, on: green }
- id: lemonade
  family: new-words
  instruction: "Grab a couple of lemons (two, not all three) for the pot, and stick the bottle on the tray."
  objects:
    lemons: { kind: lemon, count: 3 }
    pot: { kind: pot }
    bottle: { kind: bottle }
    tray: { kind: tray }
  goals:
    - { put: lemons, in: pot, count: 2 }
    - { put: bottle, on: tray }
- id: finish-with-soap
  family: new-words
  instruction: "Finish by putting the soap in the basket, but start with the sponge and do the napkin second. They go in the basket too."
  objects:
    soap: { kind: soap }
    sponge: { kind: sponge }
    napkin: { kind: napkin }
    basket: { kind: basket }
  goals:
    - { put: sponge, in: basket }
    - { put: napkin, in: basket }
    - { put: soap, in: basket }
  order: sequence
- id: two-stacks
  family: new-words
  instruction: "If it's no trouble, balance the black cube on the book, the orange cube on the can and the die on the coaster."
  objects:
    black: { kind: cube, color: black }
    orange: { kind: cube, color: orange }
    book: { kind: book }
    can: { kind: can }
    die: { kind: die }
    coaster: { kind: coaster }
  goals:
    - { put: black, on: book }
    - { put: orange, on: can }
    - { put: die, on: coaster }
- id: put-away-pair
  family: new-words
  instruction: "The candle and the die should be stored in the drawer. Open it first, and once they're both in, candle first, close it."
  objects:
    drawer: { kind: drawer }
    candle: { kind: candle }
    die: { kind: die }
    apple: { kind: apple }
  goals:
    - { open: drawer }
    - { put: candle, in: drawer }
    - { put: die, in: drawer }
    - { close: drawer }
  order: milestones
- id: laundry-colours
  family: new-words
  instruction: "Separate the cubes for me, with the two purple ones ending up in the pot and the two yellow ones in the bowl."
  objects:
    purple: { kind: cube, color: purple, count: 2 }
    yellow: { kind: cube, color: yellow, count: 2 }
    pot: { kind: pot }
    bowl: { kind: bowl }
  goals:
    - { put: purple, in: pot }
    - { put: yellow, in: bowl }
- id: salad-prep
  family: new-words
  instruction: "Cucumber and carrot on the tray, potato in the pot, and as for the egg, it can wait in the bowl."
  objects:
    cucumber: { kind: cucumber }
    carrot: { kind: carrot }
    potato: { kind: potato }
    egg: { kind: egg }
    tray: { kind: tray }
    pot: { kind: pot }
    bowl: { kind: bowl }
  goals:
    - { put: cucumber, on: tray }
    - { put: carrot, on: tray }
    - { put: potato, in: pot }
    - { put: egg, in: bowl }
- id: recycling-day
  family: new-words
  instruction: "It's recycling day, which means both cans, the bottle and the milk need tossing in the bin. The plant stays."
  objects:
    cans: { kind: can, count: 2 }
    bottle: { kind: bottle }
    milk: { kind: milk }
    plant: { kind: plant }
    bin: { kind: bin }
  goals:
    - { put: cans, in: bin }
    - { put: bottle, in: bin }
    - { put: milk, in: bin }
- id: drawer-exchange
  family: new-words
  instruction: "Slide the drawer open. Next, take the lime out of it and set it on the plate. Then the battery goes into the drawer, and lastly you close it."
  objects:
    drawer: { kind: drawer }
    lime: { kind: lime, in: drawer }
    plate: { kind: plate }
    battery: { kind: battery }
  goals:
    - { open: drawer }
    - { put: lime, on: plate }
    - { put: battery, in: drawer }
    - { close: drawer }
  order: milestones
- id: four-of-five
  family: new-words
  instruction: "Count out exactly four of the green cubes into the basket, leaving the fifth and the pink one alone."
  objects:
    green: { kind: cube, color: green, count: 5 }
    pink: { kind: cube, color: pink }
    basket: { kind: basket }
  goals:
    - { put: green, in: basket, count: 4 }
- id: middle-column
  family: new-words
  instruction: "Use the carton's middle column: the egg in its back cell, the lime in its front cell. Oh, and the banana and the apple can go in the basket."
  objects:
    carton: { kind: carton }
    egg: { kind: egg }
    lime: { kind: lime }
    banana: { kind: banana }
    apple: { kind: apple }
    basket: { kind: basket }
  goals:
    - { put: egg, in: carton, part: row 1 column 2 }
    - { put: lime, in: carton, part: row 2 column 2 }
    - { put: banana, in: basket }
    - { put: apple, in: basket }
- id: mixed-up
  family: new-words
  instruction: "Oops, I mixed things up. The tangerine that's in the bin should be on the plate, and the paper that's on the plate should be in the bin."
  objects:
    bin: { kind: bin }
    plate: { kind: plate }
    tangerine: { kind: tangerine, in: bin }
    paper: { kind: paper, on: plate }
  goals:
    - { put: tangerine, on: plate }
    - { put: paper, in: bin }
- id: snack-and-toys
  family: new-words
  instruction: "Kindly arrange the two peaches on the plate, and clear the ball, the block and the die away into the bin."
  objects:
    peaches: { kind: peach, count: 2 }
    plate: { kind: plate }
    ball: { kind: ball }
    block: { kind: block }
    die: { kind: die }
    bin: { kind: bin }
  goals:
    - { put: peaches, on: plate }
    - { put: ball, in: bin }
    - { put: block, in: bin }
    - { put: die, in: bin }
- id: market-order
  family: new-words
  instruction: "A customer ordered three tangerines and two limes. Pack just those into the basket; the spare lime stays behind."
  objects:
    tangerines: { kind: tangerine, count: 3 }
    limes: { kind: lime, count: 3 }
    basket: { kind: basket }
  goals:
    - { put: tangerines, in: basket }
    - { put: limes, in: basket, count: 2 }
- id: five-steps
  family: new-words
  instruction: "Step 1: open the drawer. Step 2: blue cube inside. Step 3: the egg joins it. Step 4: shut the drawer. Step 5: the pear goes in the bowl."
  objects:
    drawer: { kind: drawer }
    blue: { kind: cube, color: blue }
    red: { kind: cube, color: red }
    egg: { kind: egg }
    pear: { kind: pear }
    bowl: { kind: bowl }
  goals:
    - { open: drawer }
    - { put: blue, in: drawer }
    - { put: egg, in: drawer }
    - { close: drawer }
    - { put: pear, in: bowl }
  order: milestones
- id: after-dinner
  family: new-words
  instruction: "When you get a moment, I'd love the apple, pear and lemon in the basket, and the sponge, soap and napkin laid on the tray."
  objects:
    apple: { kind: apple }
    pear: { kind: pear }
    lemon: { kind: lemon }
    sponge: { kind: sponge }
    soap: { kind: soap }
    napkin: { kind: napkin }
    basket: { kind: basket }
    tray: { kind: tray }
  goals:
    - { put: apple, in: basket }
    - { put: pear, in: basket }
    - { put: lemon, in: basket }
    - { put: sponge, on: tray }
    - { put: soap, on: tray }
    - { put: napkin, on: tray }
- id: team-colours
  family: new-words
  instruction: "We need the teams split up. All three red cubes go to the gray bin, while the white bowl gets the three black ones."
  objects:
    red: { kind: cube, color: red, count: 3 }
    black: { kind: cube, color: black, count: 3 }
    bin: { kind: bin, color: grey }
    bowl: { kind: bowl, color: white }
  goals:
    - { put: red, in: bin }
    - { put: black, in: bowl }
- id: closing-time
  family: new-words
  instruction: "Closing time! The pot takes both potatoes, the bin takes the two batteries and the paper, and the cup goes back on its coaster."
  objects:
    potatoes: { kind: potato, count: 2 }
    batteries: { kind: battery, count: 2 }
    paper: { kind: paper }
    cup: { kind: cup }
    pot: { kind: pot }
    bin: { kind: bin }
    coaster: { kind: coaster }
  goals:
    - { put: potatoes, in: pot }
    - { put: batteries, in: bin }
    - { put: paper, in: bin }
    - { put: cup, on: coaster }
