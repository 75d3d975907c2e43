// The proof resets LIBERO without building its model again, and loads no looks where nothing draws. That must change no bit.
import { isDeepStrictEqual } from "node:util";
import { count, range } from "./figures.js";

/** Their resets draw a drawer's position, and objects that stand on others. */
const TASKS = [
  "libero_spatial/pick_up_the_black_bowl_in_the_top_drawer_of_the_wooden_cabinet_and_place_it_on_the_plate",
  "libero_10/KITCHEN_SCENE4_put_the_black_bowl_in_the_bottom_drawer_of_the_cabinet_and_close_it",
];
const EPISODES = 3;
/** It leaves the hand turned and closed, so that anything that outlasts a reset would show. */
const COMMANDS = Array(12).fill([0.5, 0.2, -1, 0, 0.2, 0.3, 1]);

async function play(reference, task, unabridged) {
  await reference.open(task, { unabridged });
  const views = [];
  for (const episode of range(EPISODES)) {
    await reference.begin(episode);
    const { states, positions } = await reference.act(COMMANDS);
    views.push({ states, positions });
  }
  return views;
}

export async function measure({ reference, work }) {
  const same = [];
  for (const task of TASKS) {
    const [full, short] = await work.keep(`shortcuts/${task}`, async () => [
      await play(reference, task, true),
      await play(reference, task, false),
    ]);
    same.push(...full.map((view, episode) => isDeepStrictEqual(view, short[episode])));
  }
  return { same };
}

export const rows = ({ same }) => [
  {
    what: "The proof's shortcuts",
    measured: `${count(same, Boolean)} of ${same.length} episodes in LIBERO are bit for bit those with full resets`,
    target: "All",
    met: same.every(Boolean),
  },
];
