// Families in which it matters what is on what, and what comes first.
import { list, rows, type Sketch } from "./shorthand.ts";

/** Each item of a pile, listed from the bottom up, with the one under it. */
const pairs = (pile: string, link: string): string[] =>
  list(pile)
    .slice(1)
    .map((item, i) => `${item} ${link} ${list(pile)[i]}`);
const stacked = (piles: string): string =>
  piles
    .split(" / ")
    .flatMap((pile) => pairs(pile, "on"))
    .join(", ");
const toStack = (piles: string): string =>
  piles
    .split(" / ")
    .flatMap((pile) => pairs(pile, ">"))
    .join(", ");

const stacking = rows(`
  stack-two        | blue cube, yellow cube                                            | Stack the cubes, with the yellow one on top.
  stack-four       | red cube, green cube, blue cube, yellow cube                      |
  stack-five       | black cube, purple cube, blue cube, green cube, yellow cube       |
  stack-on-coaster | coaster, red cube, white cube, blue cube                          |
  stack-by-size    | book, block, cube                                                 | Pile them up, from the longest to the shortest.
  stack-books      | red book, green book, blue book, napkin                           |
  cube-on-a-can    | can, cube                                                         | Put the smaller thing on the larger.
  two-towers       | red cube, pink cube, white cube, grey cube / blue cube, green cube, yellow cube |
  three-pairs      | red book, red cube / blue book, blue cube / green book, green cube | Put each cube on the book of its colour.
`).map(([id, piles, implicit]): Sketch => ({ id, goals: toStack(piles), implicit }));

const unstacking = rows(`
  unstack-three   | red cube, green cube, blue cube               | blue cube > table, green cube > table | Take the tower down.
  unstack-books   | red book, blue book, green book, cube         | cube > table, green book > table, blue book > table | Spread the pile out on the table.
  tower-to-bin    | red cube, green cube, blue cube, yellow cube  | red cube > bin, green cube > bin, blue cube > bin, yellow cube > bin | Put the tower away in the bin.
  bottom-cube     | red cube, green cube, blue cube               | red cube > bowl | Put the bottom cube in the bowl.
  under-the-cube  | book, cube                                    | book > tray | Put the thing that is underneath on the tray.
  reverse-a-tower | red cube, green cube, blue cube               | blue cube > table, green cube > blue cube, red cube > green cube | Build the tower again upside down.
  two-towers-down | red cube, pink cube, white cube / blue cube, green cube, black cube | red cube > tray, pink cube > tray, white cube > tray, blue cube > tray, green cube > tray, black cube > tray | Put both towers' cubes on the tray.
`).map(([id, piles, goals, implicit]): Sketch => ({ id, objects: stacked(piles), goals, implicit }));

const ordering = rows(`
  traffic-light    | red cube > tray, yellow cube > tray, green cube > tray | Put the cubes on the tray as a traffic light reads, from the top down.
  rainbow          | red cube > tray, orange cube > tray, yellow cube > tray, green cube > tray, blue cube > tray, purple cube > tray | Put the cubes on the tray in the order of the rainbow.
  alphabet         | apple > basket, ball > basket, cube > basket, donut > basket, egg > basket | Put everything in the basket in alphabetical order.
  recipe           | carrot > pot, egg > pot, lemon > plate, sponge > tray |
  take-turns       | red ball > bin, red cube > tray, blue ball > bin, blue cube > tray, green ball > bin, green cube > tray |
  pack-a-lunch     | napkin > basket, milk > basket, tangerine > basket, egg > basket, donut > basket |
  book-then-cup    | book > tray, cup > book, donut > plate |
  eight-in-order   | red cube > basket, egg > basket, blue cube > basket, ball > basket, battery > basket, lemon > basket, paper > basket, white cube > basket |
`).map(([id, goals, implicit]): Sketch => ({ id, goals, implicit, order: "sequence" }));

const revisiting = rows(`
  rinse-the-apple  | apple > bowl, apple > plate
  in-and-out       | can > tray, can > table
  round-trip       | cube > red plate, cube > green plate, cube > blue plate, cube > red plate
  rinse-three      | egg > pot, egg > tray, lemon > pot, lemon > tray, tangerine > pot, tangerine > tray
  stack-and-move   | red cube > blue cube, red cube > green cube, blue cube > red cube
  load-and-unload  | red cube > tray, blue cube > tray, ball > tray, red cube > bin, blue cube > bin, ball > bin
  relay            | ball > bowl, cube > plate, ball > pot, cube > bowl, ball > plate
`).map(([id, goals]): Sketch => ({ id, goals, order: "milestones" }));

/** Each thing goes to where the next one starts. */
const swapping = rows(`
  swap-plates      | apple, donut                  | white plate, blue plate
  swap-containers  | ball, cube                    | bowl, tray
  swap-coasters    | cup, can                      | black coaster, white coaster
  swap-tower-tops  | red cube, green cube          | black cube, white cube
  swap-on-books    | cube, egg                     | red book, blue book
  rotate-three     | red cube, green cube, blue cube | black coaster, white coaster, grey coaster
`).map(
  ([id, things, places]): Sketch => ({
    id,
    objects: list(things)
      .map((thing, i) => `${thing} on ${list(places)[i]}`)
      .join(", "),
    goals: list(things)
      .map((thing, i) => `${thing} > ${list(places)[(i + 1) % list(places).length]}`)
      .join(", "),
    implicit: list(things).length === 2 ? `Swap the ${list(things).join(" and the ")}.` : undefined,
  }),
);

export const ARRANGING = { stacking, unstacking, ordering, revisiting, swapping };
