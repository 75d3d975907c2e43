// Families in which many things go into containers.
import { list, rows, type Sketch } from "./shorthand.ts";

/** A goal for each listed object, whatever its count. */
const allInto = (objects: string, place: string): string =>
  list(objects)
    .map((object) => `${object.replace(/^\d+ /, "")} > ${place}`)
    .join(", ");

const clutter = rows(`
  cube-among-toys     | blue cube > bowl                              | 3 red cube, 2 block, 2 ball, marker
  lemon-among-fruit   | lemon > plate                                 | apple, pear, banana, 2 tangerine, carrot, 2 egg
  can-among-bottles   | can > bin                                     | 4 bottle, 2 milk, cup
  marker-on-a-desk    | marker > tray                                 | 2 book, battery, cup, 2 paper, napkin, block
  napkin-among-flats  | napkin > basket                               | 2 sponge, 2 book, 2 block, donut
  among-containers    | ball > pot                                    | bowl, bin, plate, cube, apple
  two-from-a-crowd    | battery > bin, donut > plate                  | 3 cube, can, egg, pear, paper
  three-from-a-crowd  | carrot > pot, egg > pot, sponge > tray        | 2 ball, 2 cube, bottle, apple
  out-of-a-container  | green cube > plate                            | green cube on tray, ball on tray, 2 can, lemon, book
`).map(([id, goals, objects]): Sketch => ({ id, goals, objects }));

/** Things of each colour go to the container of that colour. */
const byColor = rows(`
  sort-two-cubes      | bowl  | red, blue          | cube
  sort-four-cubes     | bowl  | green, yellow      | 2 cube
  sort-six-cubes      | tray  | red, blue          | 3 cube
  sort-eight-cubes    | bin   | blue, yellow       | 4 cube
  sort-three-balls    | bowl  | red, green, blue   | ball
  sort-six-balls      | bowl  | pink, green, white | 2 ball
  sort-cubes-and-cans | bin   | red, green         | cube, 2 can
  sort-toys           | bin   | yellow, purple     | cube, ball, block
  sort-eggs           | plate | white, brown       | 3 egg
  sort-markers        | tray  | red, black         | 2 marker, battery
`).map(([id, container, colors, things]): Sketch => {
  const objectsOf = (color: string): string =>
    list(things)
      .map((thing) => thing.replace(/\w+$/, `${color} $&`))
      .join(", ");
  return {
    id,
    objects: list(colors).map(objectsOf).join(", "),
    goals: list(colors)
      .map((color) => allInto(objectsOf(color), `${color} ${container}`))
      .join(", "),
    implicit: `Sort everything by colour into the matching ${container}s.`,
  };
});

const byCategory = rows(`
  fruit-and-toys     | apple, lemon                     | bowl      | cube, ball              | bin        | Fruit goes in the bowl, and toys in the bin.
  waste-basic        | can, bottle                      | blue bin  | paper                   | black bin  | Drink containers go in the blue bin, and other waste in the black one.
  waste-and-compost  | can, bottle, paper               | blue bin  | apple, carrot           | green bin  | Recycle into the blue bin, and compost into the green one.
  waste-batteries    | 2 battery                        | red bin   | 3 paper                 | black bin  | Hazardous waste goes in the red bin, and the rest in the black one.
  waste-after-lunch  | 2 can, milk, paper               | blue bin  | pear, lemon, egg        | green bin  | Food goes in the green bin, and everything else in the blue one.
  fruit-and-veg      | apple, pear, tangerine           | tray      | 2 carrot                | pot        | Vegetables go in the pot, and fruit on the tray.
  desk-and-snacks    | marker, book, battery            | basket    | donut, tangerine        | plate      | Snacks go on the plate, and office things in the basket.
  round-and-square   | 2 ball, tangerine                | pot       | 2 cube, block           | tray       | Round things go in the pot, and angular things on the tray.
  drinks-and-food    | can, milk, bottle                | tray      | egg, donut, lemon       | bin        | Drinks go on the tray, and food in the bin.
  cleaning-and-toys  | sponge, napkin                   | tray      | 2 cube, 2 ball, block   | basket     | Put the toys away in the basket, and the cleaning things on the tray.
`).map(
  ([id, first, firstPlace, second, secondPlace, implicit]): Sketch => ({
    id,
    objects: `${first}, ${second}`,
    goals: `${allInto(first, firstPlace)}, ${allInto(second, secondPlace)}`,
    implicit,
  }),
);

const counting = rows(`
  one-of-four-balls   | 4 ball                     | 1 ball > bowl
  three-of-five-cubes | 5 cube                     | 3 cube > plate
  four-of-six-eggs    | 6 egg                      | 4 egg > basket
  five-of-seven       | 7 tangerine                | 5 tangerine > basket
  seven-of-nine-cubes | 9 green cube               | 7 green cube > tray
  two-and-one         | 3 red cube, 3 blue cube    | 2 red cube > tray, 1 blue cube > tray
  three-and-two       | 4 lemon, 3 apple           | 3 lemon > bin, 2 apple > tray
  split-five-cubes    | 5 cube                     | 2 cube > bowl, 3 cube > plate
  split-six-of-seven  | 7 ball                     | 4 ball > bin, 2 ball > bowl
  one-in-each-bowl    | 4 egg                      | 1 egg > red bowl, 1 egg > green bowl, 1 egg > blue bowl
`).map(([id, objects, goals]): Sketch => ({ id, objects, goals }));

const clearing = rows(`
  clear-three    | cube, ball, can                                      | bin
  clear-fruit    | apple, pear, lemon, tangerine, banana                | basket
  clear-toys     | 3 cube, 2 ball, block                                | basket
  clear-litter   | 3 paper, can, napkin, battery                        | bin
  clear-desk     | 2 marker, book, battery, paper, cube                 | basket
  clear-to-tray  | cup, donut, egg, tangerine, milk                     | tray
  clear-eight    | 2 cube, 2 ball, 2 egg, lemon, battery                | basket
  clear-ten      | 4 cube, 3 ball, 3 battery                            | basket
  clear-thirteen | 5 red cube, 4 blue cube, 4 battery                   | basket
  clear-fourteen | 4 cube, 4 ball, 3 egg, 3 paper                       | basket
`).map(
  ([id, objects, place]): Sketch => ({
    id,
    objects,
    goals: allInto(objects, place),
    implicit: `Tidy up the table: everything goes ${place === "tray" ? "on" : "in"} the ${place}.`,
  }),
);

const identical = rows(`
  four-napkins     | 4 napkin    | bin    | apple      | Throw the napkins away.
  two-balls        | 2 ball      | bowl   | cube, egg  | Put the matching pair in the bowl.
  three-cans       | 3 can       | tray   | book, cube | Serve the drinks on the tray.
  three-sponges    | 3 sponge    | basket | lemon      | Put the cleaning things in the basket.
  five-batteries   | 5 battery   | bin    | donut      | Put the hazardous waste in the bin.
  five-markers     | 5 marker    | tray   | pear       | Gather the things to write with on the tray.
  six-tangerines   | 6 tangerine | basket | cube       | Put the fruit in the basket.
  six-papers       | 6 paper     | bin    | cup        | Throw the litter away.
`).map(
  ([id, things, place, others, implicit]): Sketch => ({
    id,
    objects: `${things}, ${others}`,
    goals: allInto(things, place),
    implicit,
  }),
);

const exclusion = rows(`
  all-but-the-red-cube | 2 blue cube, green cube         | tray   | red cube       | Put all the cubes but the red one on the tray.
  all-but-the-ball     | cube, can, egg                  | bin    | ball           | Put everything but the ball in the bin.
  all-but-brown-egg    | 4 white egg                     | basket | brown egg      | Put all the eggs but the brown one in the basket.
  fruit-but-no-lemon   | apple, pear, tangerine          | basket | lemon          | Put all the fruit but the lemon in the basket.
  waste-but-no-battery | 3 paper, can, bottle            | bin    | battery        | Put all the waste but the battery in the bin.
  all-but-two          | 2 cube, 2 ball, block           | basket | cup, book      | Put everything but the cup and the book in the basket.
  all-but-green-things | 2 red cube, 2 blue ball, 2 egg  | basket | green cube, green ball | Put everything that is not green in the basket.
`).map(
  ([id, objects, place, except, instruction]): Sketch => ({
    id,
    objects,
    goals: allInto(objects, place),
    except,
    instruction,
  }),
);

export const SORTING = {
  clutter,
  "color-sorting": byColor,
  "category-sorting": byCategory,
  counting,
  clearing,
  identical,
  exclusion,
};
