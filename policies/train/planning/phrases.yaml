# The words in which training says a request. Each rule is a list of alternatives.
# <rule> stands for one of another rule's, (a|b|) for one of these, and {name} for what wording.ts fills in.

put:
  [
    put,
    put,
    put,
    put,
    put,
    put,
    place,
    place,
    place,
    set,
    drop,
    lay,
    leave,
    deposit,
    stick,
    position,
    rest,
    pop,
    load,
    store,
    stow,
    toss,
    arrange,
  ]
move:
  [
    move,
    move,
    bring,
    take,
    carry,
    transfer,
    deliver,
    shift,
    relocate,
    add,
    send,
    get,
    return,
    transport,
    hand,
    pass,
  ]
grab:
  [
    pick up,
    pick up,
    grab,
    take,
    grasp,
    get,
    fetch,
    lift,
    find,
    pick,
    locate,
    collect,
    retrieve,
    select,
    choose,
    look for,
    get hold of,
    seize,
    gather,
    pick out,
  ]
should:
  [
    should,
    must,
    "need{s} to",
    "{has} to",
    ought to,
    "{is} to",
    "{is} supposed to",
    can,
    will,
    "{is} meant to",
  ]
want: [i want, i need, i would like, "i'd like", we need, we want, i expect, let us have]

# {to} is "in the bowl", {into} is "into the bowl", and {where} is "the bowl".
command:
  - <put> {what} {to}
  - <put> {what} {to}
  - <put> {what} {to}
  - <put> {what} {to}
  - <put> {what} {into}
  - <put> {what} {into}
  - <move> {what} {into}
  - <move> {what} (to|to|over to|across to|back to) {where}
  - <grab> {what}(,|) (and|and|and then|then) <put> {it} (down |back ||||)({to}|{into})
  - <grab> {what} (and|and then|, then) <move> {it} ({into}|to {where})
  - <put> {what} (down|back|away|gently|carefully|neatly) {to}
  - (make sure|ensure|see to it|check|see) (that |){what} ({is}|end{s} up|land{s}|sit{s}|{is} placed) {to}
  - <put> {to} {what}
  - (use {where} (for|to hold|to store|to collect)|fill {where} with|load {where} with|give {where}) {what}
  - (gather|collect|pack|sort|tidy|clear|pile|serve|file|dump|throw|keep|unload|group) {what} ({into}|{to})
  - (have|let) {what} (go|end up|sit|rest) {to}
  - <grab> {what}, (carry|bring|move) {it} (to|over|above) {where} and (let go|release {it}|drop {it} there|set {it} down)
statement:
  - "{what} go{es} ({to}|{to}|{into})"
  - "{what} <should> (go|be|end up|be placed|be put|be moved|sit|land|lie) ({to}|{into})"
  - "{what} belong{s} {to}"
  - <want> {what} (placed |put |moved |to be |to go |||){to}
  - "{where} (gets|takes|should hold|needs|receives|is for|should contain|must get|is where i want|is the place for|is missing|is waiting for) {what}"
  - "{into} (go{es}|with|<put>) {what}"
  - "{to}, <put> {what}"
  - "{what} ({to}|{into}|to {where})"
  - "{what}(:| -| ->) {where}"
  - "{where}: {what}"
  - (as for|for|regarding) {what}, <put> {it} {to}
  - (see|do you see|notice) {what}(?|.) <put> {it} ({to}|{into})
  - <grab> {what}(.|;|:) ({it_subject} go{es}|{it_subject} belong{s}|<put> {it}) {to}
  - the (right |proper |)(place|home|destination|target) (for|of) {what} is {where}
# After a command, with its verb left out.
elided: ["{what} {to}", "{what} {to}", "{what} {into}"]
stack:
  - (stack|stack|balance|pile|perch) {what} {to}
  - top {where} with {what}
  - "{where} (goes|should be) (under|beneath|below) {what}"
  - cover {where} with {what}
take_out:
  - (take|remove|get|pull|lift|unload|fetch|extract|pick) {what} {from}(,|) and <put> {it} ({to}|{into})
  - (<move>|<put>) {what} {from} ({into}|to {where})
  - (take|get|lift) {what} (out|off|out of there) and <put> {it} {to}
to_table:
  [
    "(take|get|lift|remove) {what} {from} (and <put> {it} {to}|{into})",
    "(unstack|unpack|unload|take down) {what} {into}",
  ]
throw_away:
  ["(throw|toss|chuck) {what} (away|out) {to}", "(discard|dispose of|get rid of|recycle|trash) {what} {to}"]

open:
  - (open|open|open|open up|pull open|slide open|pull out|lift the lid of|unshut) {where}
  - (pull|slide|get|swing|draw) {where} (open|out)
  - (<want>|leave) {where} (open|opened)
  - "{where} (should|must|has to|needs to) be (open|opened|pulled out)"
close:
  - (close|close|close|shut|shut|close up|push in|slide shut|seal|put the lid down on) {where}( again|||)
  - (push|slide|press) {where} (shut|closed|back in|in)
  - (<want>|leave|keep) {where} (closed|shut)
  - (make sure|see) (that |){where} (is|ends up) (closed|shut)
  - "{where} (should|must|has to|needs to) be (closed|shut)"
  - (do not|don't|never) leave {where} open
match:
  - <put> (each|every) {kind} ({in}|{into}) the {place} (of|with|that has) (its own|the same|the matching|its|that) <colour>
  - (sort|group|separate|divide|distribute|arrange|organise|split) (the|all the) {kinds} (by|according to) <colour>( {into} the {places}|, using the {places}|)
  - (match|pair) (the {kinds}|each {kind}) (to|with) the ({places}|{place}) (by|of the same|of equal) <colour>
  - (each|every) {kind} (goes|belongs|should end up) {in} (the|its) (matching|same <colour>|like coloured|corresponding) {place}
  - <put> the {kinds} {in} (the |)({places} that match (them|their <colour>)|matching {places}|{places} of their own <colour>)
  - (sort|<put>) (everything|it all|the things|all objects) {into} (the |)(matching {places}|{places} by <colour>)
  - (give|fill) (each|every) {place} (with |)the {kinds} (of its|that share its) <colour>
swap:
  - (swap|exchange|switch|interchange|trade) {a} (and|with|for) {b}
  - (make|have|let) {a} and {b} (trade|change|swap|switch) (places|positions|spots)
  - (swap|exchange|switch|reverse) the (places|positions|locations) of {a} and {b}
  - put {a} where {b} is(,|) and (vice versa|the other way round)
swap_pair:
  [
    "(swap|exchange|switch) (the two|both|the) {kinds}( around| over||)",
    "(make|have) the {kinds} (trade|change) places",
  ]
tower_up:
  - (build|make|form|erect|create) a (tower|stack|pile|column)(,|:| of)( from the bottom up| from bottom to top| bottom first| starting at the base)(:|,) {list}
  - stack {list}(,|) (from the bottom up|from bottom to top|bottom to top|lowest first)
  - (build|make) a (tower|stack) (with|that has) {first} (at the bottom|as its base|at the base|underneath), (then |and ||){others} (on top|above it|over that)
  - start with {first}(,|) and (stack|pile) {others} on (top|it|top of it)
tower_down:
  - (build|make|form) a (tower|stack|pile)(,|:)( from the top down| from top to bottom| top first)(:|,) {list}
  - stack {list}(,|) (from the top down|from top to bottom|highest first)
  - (build a tower|make a stack|stack them|pile them up)(,|) (with|so that we have) {first} (on top|at the top|uppermost), (then |and ||){others} (below|underneath|at the bottom|under it)

in: [in, in, in, in, inside, within, inside of]
into: [into, into, into, in, inside, to]
on: [on, on, on, on, on top of, upon, atop]
onto: [onto, onto, on to, on, on top of, to]
out_of: [from, out of, out of, from inside]
off: [from, "off", off of, from the top of]
located: ["", "", "", that is, which is, lying, sitting, that sits, now, currently, you find]
colour: [colour, color, hue, shade]
table:
  [
    the table,
    the table,
    the table,
    the tabletop,
    the desk,
    the bare table,
    the table itself,
    the work surface,
    a free spot of the table,
    the counter,
  ]
thing: [thing, object, item, one, piece]
things: [things, objects, items, stuff, pieces]

one_of:
  [
    "{n} {kind}",
    "a {kind}",
    "{n} of the {kinds}",
    "any {kind}",
    "a single {kind}",
    "(exactly|just|only) {n} {kind}",
    "(exactly|just|only|any) {n} of the {kinds}",
  ]
some_of:
  - "{n} {kinds}"
  - "{n} of the {kinds}"
  - (exactly|just|only|precisely|any|a total of) {n} (of the |of the |){kinds}
  - "{n} (out of|of) (the |){total} {kinds}"
  - "{n} {kinds}(, no more,| and no more|, no more and no less,)"
two_of: ["a (pair|couple) of {kinds}"]
all_but_one: ["all but one of the {kinds}", "all the {kinds} (except|but) one"]
remainder:
  [
    "the (remaining|other|leftover) {kinds}",
    "the rest( of the {kinds}| of them|)",
    "the others",
    "the (other|remaining) {n}( {kinds}|)",
  ]
all_of:
  [
    "the {kinds}",
    "the {kinds}",
    "all (the|of the|) {kinds}",
    "all {n} {kinds}",
    "the {n} {kinds}",
    "{n} {kinds}",
    "(every|each) {kind}",
    "(each|every one) of the {kinds}",
    "all {n} of the {kinds}",
  ]
both_of: ["both {kinds}", "both {kinds}", "both (of |)the {kinds}", "the pair of {kinds}"]
set_kind:
  [
    "(all the|all|the|all of the) {kinds}",
    "(every|each) {kind}",
    "the {kinds}(, whatever their <colour>,| of every <colour>)",
  ]
set_color:
  [
    "(everything|anything|whatever is|all that is) {color}",
    "(all the|all|the) {color} <things>",
    "(every|each) {color} <thing>",
    "(all |)the <things> that are {color}",
  ]
set_category: ["(the|all the|all|all of the|any|whatever is|) {category}"]
set_contents:
  [
    "(everything|whatever is|what is|all that is|anything|what lies|the <things>) {place}",
    "the contents of {where}",
    "whatever {where} (holds|contains)",
  ]
set_all:
  [
    everything,
    everything,
    "(all|all the|the|all of the) (loose |small |||)<things>",
    "(every|each) (loose ||)(object|item|thing)",
    everything on the table,
    it all,
    the whole mess,
    the clutter,
    "whatever (is lying around|lies about|is on the table)",
  ]
set_rest:
  [
    the rest,
    the rest,
    everything else,
    "(all |)the (other|remaining) <things>",
    whatever is left,
    the remainder,
    anything else,
    the others,
  ]
except:
  [
    except,
    except for,
    but,
    but not,
    other than,
    apart from,
    save,
    excluding,
    aside from,
    with the exception of,
    besides,
    minus,
  ]
leftmost:
  [
    "the leftmost {kind}",
    "the {kind} (on|at|to) the (far |)left",
    "the {kind} (furthest|farthest|most) (to the |)left",
    "the (left|left hand|left most) {kind}",
  ]
rightmost:
  [
    "the rightmost {kind}",
    "the {kind} (on|at|to) the (far |)right",
    "the {kind} (furthest|farthest|most) (to the |)right",
    "the (right|right hand|right most) {kind}",
  ]
frontmost:
  [
    "the (frontmost|front|nearest|closest|foremost) {kind}",
    "the {kind} (at the front|in front|nearest the camera|closest to (me|the viewer|the camera)|furthest from the robot)",
  ]
backmost:
  [
    "the (backmost|back|rear|rearmost|farthest|furthest) {kind}",
    "the {kind} (at the back|in the rear|furthest back|farthest from (me|the camera)|nearest the robot|closest to the robot)",
  ]

cell:
  - row {row}(,|||) column {column}
  - row {row}(,|||) column {column}
  - column {column}(,| of| in) row {row}
  - the <slot> (at|in) row {row}(,| and|) (column|col) {column}
  - the {nth_row} row(,| and|) {nth_column} column
  - the {nth_column} (column|<slot>) (of|in) the ({nth_row}|{row_side}) row
  - the {row_side} {column_side} <slot>
  - the {column_side} <slot> (of|in) the {row_side} row
  - (cell|slot|position) {row}, {column}
cell_adjective: ["row {row}(,|||) column {column}", "{row_side} {column_side}"]
slot: [cell, slot, hole, compartment, space, pocket, spot, position]
free_cell: ["the (only |one |last |||)(empty|free|vacant|open|unoccupied|remaining) <slot>", the gap]
row_1: [back, top, far, rear, upper]
row_2: [front, bottom, near, lower]
column_1: [left, leftmost]
column_2: [middle, centre, center]
column_3: [right, rightmost]
cell_note:
  - (rows|the rows) (are numbered|are counted|count|start|run) from the (back|top)( of the (image|picture|view)|)(,|) and (the |)columns (from|at) (the|its) left
  - row (1|one) is (at |)the (back|top)(,|) and column (1|one) is (on |at |)the left
  - (count|number) (rows|the rows) (downwards|from the far side) and columns (left to right|from the left)
  - (the numbering|counting) (starts|begins) (at|in) the (top|back) left( corner|)( of the (picture|image)|)

# Between two steps, in their order.
next:
  [
    ". ",
    ". ",
    ". ",
    ". then ",
    ". then ",
    ", then ",
    ", then ",
    " and ",
    ", and ",
    " and then ",
    "; ",
    ", ",
    ". next, ",
    ". after that, ",
    ". also ",
    ". afterwards ",
    ". once that is done, ",
    ". now ",
    "; then ",
    ". following that, ",
    ". second, ",
    ". and ",
    ". when you have done so, ",
    ", and after that ",
    ". later, ",
    " before you ",
    ". in addition, ",
    " while you also ",
  ]
last:
  [
    ". finally, ",
    ", and finally ",
    ". lastly, ",
    ". to finish, ",
    ". last, ",
    ". at the end, ",
    ". when you are done, ",
    ", and last of all ",
  ]
first:
  [
    "first ",
    "first, ",
    "to begin, ",
    "start here: ",
    "step 1: ",
    "first of all, ",
    "in this order: ",
    "begin with this: ",
  ]
pair:
  - (after you|once you|when you) {earlier}, {later}
  - "{earlier} first(,|.|;) (and then|then|and only then|and afterwards|and) {later}"
  - "{earlier}(,|.) (and |){later} (afterwards|next|second|last|after that|as well|too)"
  - before you {later}, {earlier}
  - "{later}(,|) (only |)after you {earlier}"
  - "{later}(,|.) but (first|before that|beforehand)(,|) {earlier}"
in_order: [", in that order", " in this order", ", one after the other", ", one at a time", ", one by one"]

polite:
  [
    "please ",
    "please ",
    "please, ",
    "can you ",
    "could you ",
    "could you please ",
    "would you ",
    "i want you to ",
    "i need you to ",
    "your task is to ",
    "your job is to ",
    "the goal is to ",
    "now ",
    "go ahead and ",
    "robot, ",
    "kindly ",
    "try to ",
    "you should ",
    "just ",
    "let's ",
    "it is time to ",
    "i'd like you to ",
    "be so kind as to ",
    "remember to ",
    "don't forget to ",
    "help me ",
    "all you have to do is ",
  ]
tail:
  [
    ", please",
    " please",
    " for me",
    " now",
    ", thanks",
    " right away",
    " if you can",
    " carefully",
    " when you are ready",
    ", will you",
  ]
opening:
  - (tidy up|clean up|clear|organise|sort out|straighten up|set|prepare) (the table|the desk|this mess|the workspace|a little|)
  - (it is|it's) time (to (tidy|clean|cook|pack|sort|eat|play|leave)|for (lunch|dinner|breakfast|a snack|work))
  - (i am|we are|i'm) (hungry|busy|cooking|packing|moving house|having guests|done playing|making a salad|in a hurry)
  - (here is|this is|i have) (a|your|the next|a small|an easy) (task|job|request|chore)( for you|)
  - (hello|hi|hey|good morning|okay|listen|attention|right)( robot| there|)
  - (the table|this place|my desk|the kitchen) (is a mess|needs tidying|looks cluttered|has to be ready)
  - (someone|a child|my colleague) (left|dropped|forgot) (things|something|stuff) (out|here|behind)
closing:
  [
    thanks,
    thank you,
    that is all,
    nothing else should move,
    leave the rest alone,
    "do not (touch|move|disturb) anything else",
    be careful,
    take your time,
    "the order (matters|does not matter|is important|is up to you)",
    everything else stays where it is,
    "don't (drop|break|spill) anything",
    ignore the other objects,
    then stop,
    keep the rest as it is,
  ]
# About an object that no goal names.
leave:
  - (leave|keep) {what} (alone|where {it_subject} {is}|be|out|in place|untouched|behind|as {it_subject} {is})
  - (do not|don't|never) (touch|move|take|use|pick up|disturb) {what}
  - (ignore|skip|avoid|forget|never mind) {what}
  - "{what} (stay{s}|stay{s} put|{is} not needed|should not move|can stay|{is} a distraction|remain{s} in place)"
rather: [", not {what},", " and not {what}", " rather than {what}", " instead of {what}"]

# Other names of kinds, colours and categories. A name is not used if it fits something else in the scene.
kind_cube: [block, square block, toy cube]
kind_block: [brick, bar, long block, cuboid]
kind_ball: [sphere, toy ball, orb]
kind_can: [tin, soda can, tin can, drink can]
kind_bottle: [flask, water bottle]
kind_cup: [mug, teacup, coffee cup]
kind_milk: [milk carton, carton of milk, milk box]
kind_sponge: [scrubber, kitchen sponge, scouring pad]
kind_napkin: [serviette, cloth, tissue, towel]
kind_book: [notebook, novel, booklet]
kind_paper: [paper ball, crumpled paper, wad of paper, piece of paper, scrap]
kind_marker: [pen, felt pen, marker pen, highlighter]
kind_die: [dice]
kind_jar: [jam jar, jar of jam]
kind_soap: [bar of soap, soap bar]
kind_plant: [potted plant, houseplant]
kind_tangerine: [mandarin, clementine, orange]
kind_donut: [doughnut, pastry]
kind_potato: [spud]
kind_bowl: [dish, basin, salad bowl]
kind_plate: [dish, platter, saucer, dinner plate]
kind_tray: [serving tray, platter]
kind_bin: [trash can, trash, waste bin, garbage, rubbish bin, dustbin, tub, crate, box]
kind_pot: [pan, saucepan, cooking pot]
kind_basket: [hamper, wicker basket]
kind_carton: [egg carton, egg box, egg tray]
kind_coaster: [mat, pad, drink mat]
kind_drawer: [cabinet, cupboard, cabinet drawer]
kind_box: [chest, case, lidded box]
color_grey: [gray, silver]
color_purple: [violet]
color_red: [crimson, scarlet]
color_black: [dark]
category_fruit: [fruit, fruits, pieces of fruit]
category_citrus: [citrus, citrus fruit]
category_vegetables: [vegetables, veggies, veg]
category_food: [food, groceries, edible things, things to eat, snacks, food items]
category_compost: [compost, organic waste, food scraps, compostable things, biodegradable items]
category_toys: [toys, playthings, things to play with]
category_drinks: [drinks, beverages, beverage containers, things to drink]
category_litter: [litter, paper waste, rubbish, scraps]
category_recycling: [recycling, recyclables, recyclable items, packaging]
category_hazardous: [toxic waste, hazardous items, dangerous waste, electronic waste]
category_stationery: [stationery, office supplies, school things]
category_cleaning: [cleaning supplies, things to wash with]
category_round: [round objects, spherical things, things that roll]
category_angular: [square objects, things with corners, boxy items, angular objects]
