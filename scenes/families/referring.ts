// Families in which the hard part is to tell which thing, or which place, is meant.
import { list, rows, type Sketch } from "./shorthand.ts";

const attribute = rows(`
  green-egg        | green egg > bowl                         | white egg, brown egg, blue egg, pink egg |
  odd-cube-out     | yellow cube > plate                      | 4 blue cube                              | Put the odd one out on the plate.
  colour-and-shape | red ball > bin                           | red cube, blue ball, blue cube, red can  |
  unripe-apple     | green apple > basket                     | 2 red apple, pear                        | Put the apple that is not ripe in the basket.
  matching-bowl    | purple cube > purple bowl                | yellow bowl, green bowl                  | Put the cube in the bowl of its own colour.
  crossed-colours  | red cube > blue bowl, blue cube > red bowl | green cube                             |
  yellow-things    | lemon > basket, banana > basket, yellow cube > basket, yellow ball > basket, yellow marker > basket | apple, blue cube, red ball | Put everything yellow in the basket.
`).map(
  ([id, goals, objects, implicit]): Sketch => ({
    id,
    goals,
    objects,
    implicit,
    // Moving the look-alikes too would get round having to tell them apart.
    except: list(objects)
      .map((object) => object.replace(/^\d+ /, ""))
      .filter((object) => !object.endsWith("bowl"))
      .join(", "),
  }),
);

const position = rows(`
  leftmost-cube    | 4 cube           | leftmost cube > bowl
  rightmost-can    | 3 can, apple     | rightmost can > bin
  frontmost-egg    | 4 egg            | frontmost egg > plate
  backmost-ball    | 3 ball, cube     | backmost ball > pot
  both-ends        | 5 cube           | leftmost cube > bowl, rightmost cube > plate
`).map(([id, objects, goals]): Sketch => ({ id, objects, goals }));

/** "12" is row 1, column 2. */
const cell = ([row, column]: string): string => `carton at row ${row} column ${column}`;
const EGG_COLORS = ["white", "brown", "green", "blue", "pink", "yellow"];

/** Where each egg starts and ends: a cell, a container, or a dash for the table or for staying. */
const carton = rows(`
  egg-to-cell        | - > 23                                      |
  egg-to-free-cell   | - > 12, 11 > -, 13 > -, 21 > -, 22 > -, 23 > - | Put the loose egg in the empty cell of the carton.
  egg-from-cell      | 21 > bowl, 11 > -, 12 > -, 22 > -, 23 > -   |
  move-within-carton | 11 > 23, 22 > -                             |
  swap-cells         | 11 > 22, 22 > 11                            | Swap the two eggs.
  fill-a-row         | - > 21, - > 22, - > 23                      |
  fill-the-carton    | - > 11, - > 12, - > 13, - > 21, - > 22, - > 23 |
`).map(([id, moves, implicit]): Sketch => {
  const eggs = moves.split(", ").map((move) => move.split(" > "));
  const staying = eggs.flatMap(([, to], i) => (to === "-" ? [i] : []));
  // Eggs that start loose, or trade places, need colours to be told apart. The others are known by their cells.
  const nameOf = (i: number): string =>
    eggs.length - staying.length > 1
      ? `${EGG_COLORS[i]} egg`
      : eggs[i][0] === "-"
        ? "brown egg"
        : `white egg #${i}`;
  return {
    id,
    objects: eggs.map(([from], i) => (from === "-" ? nameOf(i) : `${nameOf(i)} in ${cell(from)}`)).join(", "),
    goals: eggs
      .flatMap(([, to], i) => (to === "-" ? [] : `${nameOf(i)} > ${/^\d/.test(to) ? cell(to) : to}`))
      .join(", "),
    except: staying.map(nameOf).join(", "),
    implicit,
  };
});

const spatial = rows(`
  left-of-bowl     | cube left_of bowl                                  | ball, can
  right-of-plate   | marker right_of plate                              | apple, napkin
  behind-the-book  | can behind book                                    | cube, egg
  in-front-of-cup  | donut in_front_of cup                              | lemon, block
  next-to-the-pot  | carrot next_to pot                                 | sponge, cube
  either-side      | red cube left_of can, blue cube right_of can       | ball
  four-sides       | red cube left_of cup, blue cube right_of cup, green cube behind cup, yellow cube in_front_of cup |
  lay-the-table    | donut > plate, napkin left_of plate, cup right_of plate, milk behind plate, tangerine > plate |
`).map(([id, goals, objects]): Sketch => ({ id, goals, objects }));

export const REFERRING = { attribute, position, carton, spatial };
