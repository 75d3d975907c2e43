// Control steps for each second of CPU time, ours over LIBERO's. The two take turns, so that a drift in speed hits both.
import { carry, commandsOf, lesson, PLANS } from "./demonstrations.js";
import { median } from "./figures.js";
import { CAMERAS } from "./reference.js";

const SIDE = 256;
const TO_BASKET = carry("butter_1", [0, 0, 0], "basket_1", [0, 0, 0.17], 20);
/** One round for each: a table with fixtures, the floor, and a table full of objects. */
const ROUNDS = {
  "libero_goal/put_the_bowl_on_the_plate": PLANS["libero_goal/put_the_bowl_on_the_plate"],
  "libero_object/pick_up_the_butter_and_place_it_in_the_basket": TO_BASKET,
  "libero_10/LIVING_ROOM_SCENE2_put_both_the_cream_cheese_box_and_the_butter_in_the_basket": TO_BASKET,
};
export const TIMED_TASKS = Object.keys(ROUNDS);
/** The episodes of each round. LIBERO is quick enough without cameras for more of them. */
const WORKS = {
  liberoCameras: { label: "two cameras", cameras: CAMERAS, episodes: [0], target: 20 },
  liberoState: { label: "no cameras", cameras: [], episodes: [1, 2, 3], target: 4 },
};
/** Each side plays this first, untimed, while V8 and Numba compile and the scene loads. */
const WARM_UP = { episode: 4, ours: 3 };

/** Each side follows the plan from its own views. Gives each one's steps a second. */
async function race(sides, plan, episodes, cameras) {
  const totals = sides.map(() => ({ steps: 0, seconds: 0 }));
  for (const episode of episodes) {
    const starts = [];
    for (const side of sides) starts.push(await side.begin(episode, { cameras }));
    const views = [...starts];
    for (const part of plan) {
      for (const [i, side] of sides.entries()) {
        for (const command of commandsOf(lesson(part, starts[i], views[i]), part.steps)) {
          if (views[i].done) break;
          views[i] = await side.act([command], cameras);
          totals[i].steps++;
          totals[i].seconds += views[i].seconds;
        }
      }
    }
  }
  return totals.map(({ steps, seconds }) => steps / seconds);
}

/** For each of `WORKS`, the rates of each round. */
export async function timeRounds(reference, ours) {
  const rounds = Object.fromEntries(Object.keys(WORKS).map((key) => [key, []]));
  for (const [task, plan] of Object.entries(ROUNDS)) {
    for (const [key, { cameras, episodes }] of Object.entries(WORKS)) {
      for (const side of [ours, reference])
        await side.open(task, { side: cameras.length > 0 ? SIDE : undefined });
      await race([ours], plan, Array(WARM_UP.ours).fill(WARM_UP.episode), cameras);
      await race([reference], plan.slice(0, 1), [WARM_UP.episode], []);
      const [our, their] = await race([ours, reference], plan, episodes, cameras);
      rounds[key].push({ ours: our, theirs: their });
    }
  }
  return rounds;
}

export async function measure({ reference, ours, work, need }) {
  await need(TIMED_TASKS);
  return work.keepOurs("speed", TIMED_TASKS[0], () => timeRounds(reference, ours));
}

export const rows = (rounds) =>
  Object.entries(WORKS).map(([key, { label, target }]) => {
    const ratios = rounds[key].map(({ ours, theirs }) => ours / theirs);
    const rate = (side) => median(rounds[key].map((round) => round[side])).toPrecision(3);
    return {
      what: `Speed: ${label}`,
      measured: `${median(ratios).toPrecision(3)} times (${ratios.map((ratio) => ratio.toPrecision(3)).join(", ")} by scene): ${rate("ours")} steps a second against ${rate("theirs")}`,
      target: `${target} times`,
      met: median(ratios) >= target,
    };
  });
