# These tasks are model-written, after the shipped planner's training, with no sight of its data.
- id: nw-soup-potato
  family: new-words
  instruction: "I'm getting a soup going, so could you drop the potato into the pot for me?"
  objects:
    potato: { kind: potato }
    pot: { kind: pot }
    lemon: { kind: lemon }
    bowl: { kind: bowl }
  goals:
    - { put: potato, in: pot }
- id: nw-flat-battery
  family: new-words
  instruction: "That battery is flat. Chuck it in the trash can."
  objects:
    battery: { kind: battery }
    bin: { kind: bin }
    marker: { kind: marker }
    die: { kind: die }
  goals:
    - { put: battery, in: bin }
- id: nw-candle-wax
  family: new-words
  instruction: "The candle belongs on the coaster, otherwise we'll get wax everywhere."
  objects:
    candle: { kind: candle }
    coaster: { kind: coaster }
    plate: { kind: plate }
    soap: { kind: soap }
  goals:
    - { put: candle, on: coaster }
- id: nw-green-apple
  family: new-words
  instruction: "green apple onto the plate pls, not the red one"
  objects:
    green: { kind: apple, color: green }
    red: { kind: apple }
    plate: { kind: plate }
  goals:
    - { put: green, on: plate }
- id: nw-yellow-bowl
  family: new-words
  instruction: "There are two bowls here. I'd like the egg to end up in the yellow one."
  objects:
    egg: { kind: egg }
    yellow: { kind: bowl, color: yellow }
    blue: { kind: bowl }
    lime: { kind: lime }
  goals:
    - { put: egg, in: yellow }
- id: nw-paperweight
  family: new-words
  instruction: "Would you mind resting the dice on top of the book?"
  objects:
    die: { kind: die }
    book: { kind: book }
    sponge: { kind: sponge }
    ball: { kind: ball }
  goals:
    - { put: die, on: book }
- id: nw-peach-out
  family: new-words
  instruction: "Fish the peach out of the basket and leave it on the tabletop."
  objects:
    basket: { kind: basket }
    peach: { kind: peach, in: basket }
    carrot: { kind: carrot }
  goals:
    - { put: peach, on: table }
- id: nw-need-drawer
  family: new-words
  instruction: "My hands are covered in flour; slide the drawer open, will you?"
  objects:
    drawer: { kind: drawer }
    egg: { kind: egg }
    bowl: { kind: bowl }
  goals:
    - { open: drawer }
- id: nw-drawer-ajar
  family: new-words
  instruction: "Somebody left the drawer sticking out again. Push it shut."
  objects:
    drawer: { kind: drawer, open: true }
    candle: { kind: candle }
    apple: { kind: apple }
  goals:
    - { close: drawer }
- id: nw-egg-corner
  family: new-words
  instruction: "In the carton's back row, the left-hand cell is where this egg should go."
  objects:
    egg: { kind: egg }
    carton: { kind: carton }
    lime: { kind: lime }
  goals:
    - { put: egg, in: carton, part: row 1 column 1 }
- id: nw-breakfast
  family: new-words
  instruction: "Breakfast time! Load the tray with the milk and the doughnut."
  objects:
    milk: { kind: milk }
    donut: { kind: donut }
    tray: { kind: tray }
    can: { kind: can }
    battery: { kind: battery }
  goals:
    - { put: milk, on: tray }
    - { put: donut, on: tray }
- id: nw-citrus-split
  family: new-words
  instruction: "Lemon goes to the bowl, lime goes to the pot. Thanks!"
  objects:
    lemon: { kind: lemon }
    lime: { kind: lime }
    bowl: { kind: bowl }
    pot: { kind: pot }
    tangerine: { kind: tangerine }
  goals:
    - { put: lemon, in: bowl }
    - { put: lime, in: pot }
- id: nw-two-of-four
  family: new-words
  instruction: "Of the four eggs, I only need two in the bowl."
  objects:
    eggs: { kind: egg, count: 4 }
    bowl: { kind: bowl }
    potato: { kind: potato }
  goals:
    - { put: eggs, in: bowl, count: 2 }
- id: nw-both-cans
  family: new-words
  instruction: "We've finished both soda cans, so throw them in the bin, but hang on to the bottle."
  objects:
    cans: { kind: can, count: 2 }
    bottle: { kind: bottle }
    bin: { kind: bin }
  goals:
    - { put: cans, in: bin }
- id: nw-carrot-later
  family: new-words
  instruction: "Before you add the carrot to the pot, get the potato in there."
  objects:
    carrot: { kind: carrot }
    potato: { kind: potato }
    pot: { kind: pot }
    pear: { kind: pear }
  goals:
    - { put: potato, in: pot }
    - { put: carrot, in: pot }
  order: sequence
- id: nw-little-tower
  family: new-words
  instruction: "Build me a little tower: the yellow cube sits on the green cube, and the purple cube sits on the yellow."
  objects:
    yellow: { kind: cube, color: yellow }
    green: { kind: cube, color: green }
    purple: { kind: cube, color: purple }
    ball: { kind: ball }
  goals:
    - { put: yellow, on: green }
    - { put: purple, on: yellow }
- id: nw-pen-away
  family: new-words
  instruction: "Pull out the drawer and pop the marker pen inside. It can stay open."
  objects:
    drawer: { kind: drawer }
    marker: { kind: marker }
    sponge: { kind: sponge }
  goals:
    - { open: drawer }
    - { put: marker, in: drawer }
  order: sequence
- id: nw-soap-stow
  family: new-words
  instruction: "The drawer's already open, so just tuck the bar of soap in it and shut it afterwards."
  objects:
    drawer: { kind: drawer, open: true }
    soap: { kind: soap }
    cup: { kind: cup }
  goals:
    - { put: soap, in: drawer }
    - { close: drawer }
  order: sequence
- id: nw-front-corners
  family: new-words
  instruction: "Use the front row of the carton: lime in its leftmost slot, tangerine in its rightmost slot."
  objects:
    carton: { kind: carton }
    lime: { kind: lime }
    tangerine: { kind: tangerine }
    egg: { kind: egg }
  goals:
    - { put: lime, in: carton, part: row 2 column 1 }
    - { put: tangerine, in: carton, part: row 2 column 3 }
- id: nw-guest
  family: new-words
  instruction: "Our guest would like her cup set down on the coaster and a pear served on the plate."
  objects:
    cup: { kind: cup }
    coaster: { kind: coaster }
    pear: { kind: pear }
    plate: { kind: plate }
    apple: { kind: apple }
  goals:
    - { put: cup, on: coaster }
    - { put: pear, on: plate }
- id: nw-crossed-colours
  family: new-words
  instruction: "Kindly deposit the red cube in the blue bowl and, conversely, the blue cube in the red bowl."
  objects:
    rc: { kind: cube }
    bc: { kind: cube, color: blue }
    bb: { kind: bowl }
    rb: { kind: bowl, color: red }
    gc: { kind: cube, color: green }
  goals:
    - { put: rc, in: bb }
    - { put: bc, in: rb }
- id: nw-unstack
  family: new-words
  instruction: "See the white cube sitting on the book? Lift it off and stick it in the basket, along with the ball."
  objects:
    book: { kind: book }
    cube: { kind: cube, color: white, on: book }
    basket: { kind: basket }
    ball: { kind: ball }
    candle: { kind: candle }
  goals:
    - { put: cube, in: basket }
    - { put: ball, in: basket }
- id: nw-all-mandarins
  family: new-words
  instruction: "Gather up all three mandarins into the fruit basket."
  objects:
    tangerines: { kind: tangerine, count: 3 }
    basket: { kind: basket }
    lemon: { kind: lemon }
    potato: { kind: potato }
  goals:
    - { put: tangerines, in: basket }
- id: nw-hide-die
  family: new-words
  instruction: "Hide the die in the drawer for me. You'll have to open it first, and please close it when you're done."
  objects:
    drawer: { kind: drawer }
    die: { kind: die }
    lime: { kind: lime }
  goals:
    - { open: drawer }
    - { put: die, in: drawer }
    - { close: drawer }
  order: milestones
- id: nw-fetch-battery
  family: new-words
  instruction: "There's a battery in the drawer. Open up, move the battery to the tray, then push the drawer back in."
  objects:
    drawer: { kind: drawer }
    battery: { kind: battery, in: drawer }
    tray: { kind: tray }
  goals:
    - { open: drawer }
    - { put: battery, on: tray }
    - { close: drawer }
  order: milestones
- id: nw-salad
  family: new-words
  instruction: "For tonight's salad the cucumber, the carrot and the lemon all need to be in the basket. The donut does not."
  objects:
    cucumber: { kind: cucumber }
    carrot: { kind: carrot }
    lemon: { kind: lemon }
    donut: { kind: donut }
    basket: { kind: basket }
  goals:
    - { put: cucumber, in: basket }
    - { put: carrot, in: basket }
    - { put: lemon, in: basket }
- id: nw-numbered
  family: new-words
  instruction: "Step 1: sponge on tray. Step 2: jar in bin. Step 3: candle on tray."
  objects:
    sponge: { kind: sponge }
    jar: { kind: jar }
    candle: { kind: candle }
    tray: { kind: tray }
    bin: { kind: bin }
  goals:
    - { put: sponge, on: tray }
    - { put: jar, in: bin }
    - { put: candle, on: tray }
  order: sequence
- id: nw-back-row-eggs
  family: new-words
  instruction: "Fill the back row of the egg carton with the white egg on the left, the brown egg in the middle and the lime on the right."
  objects:
    white: { kind: egg }
    brown: { kind: egg, color: brown }
    lime: { kind: lime }
    carton: { kind: carton }
  goals:
    - { put: white, in: carton, part: row 1 column 1 }
    - { put: brown, in: carton, part: row 1 column 2 }
    - { put: lime, in: carton, part: row 1 column 3 }
- id: nw-two-and-one
  family: new-words
  instruction: "Can I get two limes and a single tangerine in the bowl? The spares can stay put."
  objects:
    limes: { kind: lime, count: 3 }
    tangerines: { kind: tangerine, count: 2 }
    bowl: { kind: bowl }
  goals:
    - { put: limes, in: bowl, count: 2 }
    - { put: tangerines, in: bowl, count: 1 }
- id: nw-desk-rubbish
  family: new-words
  instruction: "Bin the crumpled paper and the empty bottle, and lay the marker on the tray while you're at it."
  objects:
    paper: { kind: paper }
    bottle: { kind: bottle }
    marker: { kind: marker }
    bin: { kind: bin }
    tray: { kind: tray }
    plant: { kind: plant }
  goals:
    - { put: paper, in: bin }
    - { put: bottle, in: bin }
    - { put: marker, on: tray }
- id: nw-layers
  family: new-words
  instruction: "Start by laying the sponge on the plate. Once it's there, balance the red cube on it."
  objects:
    sponge: { kind: sponge }
    plate: { kind: plate }
    red: { kind: cube }
    blue: { kind: cube, color: blue }
  goals:
    - { put: sponge, on: plate }
    - { put: red, on: sponge }
  order: sequence
- id: nw-wrong-places
  family: new-words
  instruction: "Oops, I mixed these up. The apple on the plate should be in the bowl, and the donut in the bowl should be on the plate."
  objects:
    plate: { kind: plate }
    bowl: { kind: bowl }
    apple: { kind: apple, on: plate }
    donut: { kind: donut, in: bowl }
  goals:
    - { put: apple, in: bowl }
    - { put: donut, on: plate }
- id: nw-except-green
  family: new-words
  instruction: "Every cube apart from the green one needs packing into the bin."
  objects:
    red: { kind: cube }
    yellow: { kind: cube, color: yellow }
    black: { kind: cube, color: black }
    green: { kind: cube, color: green }
    bin: { kind: bin }
  goals:
    - { put: red, in: bin }
    - { put: yellow, in: bin }
    - { put: black, in: bin }
- id: nw-peach-last
  family: new-words
  instruction: "The peach bruises easily, so it goes into the basket last, after the potato and then the apple."
  objects:
    peach: { kind: peach }
    potato: { kind: potato }
    apple: { kind: apple }
    basket: { kind: basket }
    die: { kind: die }
  goals:
    - { put: potato, in: basket }
    - { put: apple, in: basket }
    - { put: peach, in: basket }
  order: sequence
- id: nw-stew
  family: new-words
  instruction: "Grandma's stew calls for both spuds and both carrots, so into the cooking pot with them."
  objects:
    potatoes: { kind: potato, count: 2 }
    carrots: { kind: carrot, count: 2 }
    pot: { kind: pot }
    peach: { kind: peach }
  goals:
    - { put: potatoes, in: pot }
    - { put: carrots, in: pot }
- id: nw-two-spares
  family: new-words
  instruction: "Open the drawer, store the two batteries in there, and finish by closing it."
  objects:
    drawer: { kind: drawer }
    batteries: { kind: battery, count: 2 }
    candle: { kind: candle }
  goals:
    - { open: drawer }
    - { put: batteries, in: drawer }
    - { close: drawer }
  order: milestones
- id: nw-picnic
  family: new-words
  instruction: "We're off on a picnic. Pack the banana, the pear and the water bottle in the hamper. The egg isn't coming, so move it to the plate."
  objects:
    banana: { kind: banana }
    pear: { kind: pear }
    bottle: { kind: bottle }
    egg: { kind: egg }
    basket: { kind: basket }
    plate: { kind: plate }
  goals:
    - { put: banana, in: basket }
    - { put: pear, in: basket }
    - { put: bottle, in: basket }
    - { put: egg, on: plate }
- id: nw-toy-sort
  family: new-words
  instruction: "Help me tidy the kids' toys: the pink balls live in the basket, whereas the blue cubes live in the bowl."
  objects:
    balls: { kind: ball, color: pink, count: 2 }
    cubes: { kind: cube, color: blue, count: 2 }
    basket: { kind: basket }
    bowl: { kind: bowl }
    cup: { kind: cup }
  goals:
    - { put: balls, in: basket }
    - { put: cubes, in: bowl }
- id: nw-share-lemons
  family: new-words
  instruction: "Divide the four lemons evenly, two to the white plate and two to the green tray."
  objects:
    lemons: { kind: lemon, count: 4 }
    plate: { kind: plate }
    tray: { kind: tray }
  goals:
    - { put: lemons, on: plate, count: 2 }
    - { put: lemons, on: tray, count: 2 }
- id: nw-drawer-exchange
  family: new-words
  instruction: "Grab the candle from the open drawer and set it on the table. Next the die takes its place in the drawer, which you should then close."
  objects:
    drawer: { kind: drawer, open: true }
    candle: { kind: candle, in: drawer }
    die: { kind: die }
  goals:
    - { put: candle, on: table }
    - { put: die, in: drawer }
    - { close: drawer }
  order: sequence
- id: nw-middle-column
  family: new-words
  instruction: "I need the red cube in the middle compartment of the carton's front row and the yellow cube in the middle compartment of the back row. Oh, and toss the paper into the bin."
  objects:
    red: { kind: cube }
    yellow: { kind: cube, color: yellow }
    carton: { kind: carton }
    paper: { kind: paper }
    bin: { kind: bin }
  goals:
    - { put: red, in: carton, part: row 2 column 2 }
    - { put: yellow, in: carton, part: row 1 column 2 }
    - { put: paper, in: bin }
- id: nw-unload-tray
  family: new-words
  instruction: "Unload the tray, please: its jar goes on the table, and its pear and lime go in the bowl."
  objects:
    tray: { kind: tray }
    jar: { kind: jar, on: tray }
    pear: { kind: pear, on: tray }
    lime: { kind: lime, on: tray }
    bowl: { kind: bowl }
  goals:
    - { put: jar, on: table }
    - { put: pear, in: bowl }
    - { put: lime, in: bowl }
- id: nw-bathroom
  family: new-words
  instruction: "hey, soap on top of the sponge, plant on the coaster, and the little candle can go on the book, cheers"
  objects:
    soap: { kind: soap }
    sponge: { kind: sponge }
    plant: { kind: plant }
    coaster: { kind: coaster }
    candle: { kind: candle }
    book: { kind: book }
  goals:
    - { put: soap, on: sponge }
    - { put: plant, on: coaster }
    - { put: candle, on: book }
- id: nw-five-cubes
  family: new-words
  instruction: "We're practising counting. Transfer exactly five of the six orange cubes to the basket."
  objects:
    cubes: { kind: cube, color: orange, count: 6 }
    basket: { kind: basket }
  goals:
    - { put: cubes, in: basket, count: 5 }
- id: nw-groceries
  family: new-words
  instruction: "Just back from the shops. The tin, the jar and the milk are to go in the basket; as for the apple and the lemon, they're for the bowl."
  objects:
    can: { kind: can }
    jar: { kind: jar }
    milk: { kind: milk }
    apple: { kind: apple }
    lemon: { kind: lemon }
    basket: { kind: basket }
    bowl: { kind: bowl }
  goals:
    - { put: can, in: basket }
    - { put: jar, in: basket }
    - { put: milk, in: basket }
    - { put: apple, in: bowl }
    - { put: lemon, in: bowl }
- id: nw-end-of-day
  family: new-words
  instruction: "End-of-day checklist, in this order: open the drawer, place the marker in it, follow with the die, close it up, and lastly discard the paper ball in the wastebasket."
  objects:
    drawer: { kind: drawer }
    marker: { kind: marker }
    die: { kind: die }
    paper: { kind: paper }
    bin: { kind: bin }
  goals:
    - { open: drawer }
    - { put: marker, in: drawer }
    - { put: die, in: drawer }
    - { close: drawer }
    - { put: paper, in: bin }
  order: milestones
- id: nw-party
  family: new-words
  instruction: "The party's nearly starting! Arrange the two donuts on the plate, stand the two cups on the tray, and get rid of the can by dropping it in the bin."
  objects:
    donuts: { kind: donut, count: 2 }
    cups: { kind: cup, count: 2 }
    can: { kind: can }
    plate: { kind: plate }
    tray: { kind: tray }
    bin: { kind: bin }
  goals:
    - { put: donuts, on: plate }
    - { put: cups, on: tray }
    - { put: can, in: bin }
- id: nw-six-citrus
  family: new-words
  instruction: "Into the pot go the three limes, and into the basket go the three tangerines. Don't touch the egg."
  objects:
    limes: { kind: lime, count: 3 }
    tangerines: { kind: tangerine, count: 3 }
    egg: { kind: egg }
    pot: { kind: pot }
    basket: { kind: basket }
  goals:
    - { put: limes, in: pot }
    - { put: tangerines, in: basket }
- id: nw-big-clear
  family: new-words
  instruction: "Right, let's clear this mess. I want both paper wads and the battery thrown in the bin, the peach and the pear placed in the bowl, and the cup parked on the coaster."
  objects:
    papers: { kind: paper, count: 2 }
    battery: { kind: battery }
    peach: { kind: peach }
    pear: { kind: pear }
    cup: { kind: cup }
    bin: { kind: bin }
    bowl: { kind: bowl }
    coaster: { kind: coaster }
  goals:
    - { put: papers, in: bin }
    - { put: battery, in: bin }
    - { put: peach, in: bowl }
    - { put: pear, in: bowl }
    - { put: cup, on: coaster }
- id: nw-tower-and-carton
  family: new-words
  instruction: "Stack the black cube on the blue block. After that, slot the egg into the front right cell of the carton, and finally the lime into the back left one."
  objects:
    cube: { kind: cube, color: black }
    block: { kind: block }
    egg: { kind: egg }
    lime: { kind: lime }
    carton: { kind: carton }
    white: { kind: cube, color: white }
  goals:
    - { put: cube, on: block }
    - { put: egg, in: carton, part: row 2 column 3 }
    - { put: lime, in: carton, part: row 1 column 1 }
  order: sequence
