// Both simulators draw the same joint positions, through both cameras.
import { join } from "node:path";
import sharp from "sharp";
import { mean, percent } from "./figures.js";
import { CAMERAS } from "./reference.js";
import { PICTURED_TASKS } from "./tasks.js";

const SIDE = 256;
const EPISODE = 3;
/** A pixel is near if each of its colours is within this, of 255. */
const NEAR = 16;
/** Two moves: down among the objects, and then aside with the hand turned and closed. */
const MOVES = [
  Array(14).fill([0.5, -0.2, -0.8, 0, 0, 0, -1]),
  Array(10).fill([0.2, 0.9, 0.2, 0.2, -0.2, 0.5, 1]),
];

/** The start, the end of each move, and then a state in which the goal is true. */
export async function takeStills(reference, task, moves = MOVES) {
  await reference.open(task, { side: SIDE });
  await reference.begin(EPISODE);
  const still = (qpos) => reference.call("still", { cameras: CAMERAS, qpos });
  const stills = [await still()];
  for (const commands of moves) {
    await reference.act(commands);
    stills.push(await still());
  }
  const [{ qpos }] = await reference.call("goal_states", { count: 20, seed: EPISODE });
  return [...stills, await still(qpos)];
}

function difference(theirs, ours) {
  let [total, near] = [0, 0];
  for (let i = 0; i < theirs.length; i += 3) {
    const [r, g, b] = [0, 1, 2].map((colour) => Math.abs(theirs[i + colour] - ours[i + colour]));
    total += r + g + b;
    near += Math.max(r, g, b) <= NEAR;
  }
  return { difference: total / theirs.length, near: (3 * near) / theirs.length };
}

/** A row for each state, with LIBERO's picture and then ours for each camera. */
function saveSheet(file, pairs) {
  const raw = { width: SIDE, height: SIDE, channels: 3 };
  const tiles = pairs.flatMap(({ pixels }) => pixels);
  const join = { across: 2 * CAMERAS.length };
  return Promise.all(tiles.map((tile) => sharp(tile, { raw }).png().toBuffer())).then((images) =>
    sharp(images, { join }).png().toFile(file),
  );
}

export async function compareStills(ours, task, stills, sheet) {
  await ours.open(task, { side: SIDE });
  await ours.begin(EPISODE);
  const pairs = [];
  for (const theirs of stills) {
    const { pictures } = await ours.still(theirs, CAMERAS);
    for (const [i, camera] of CAMERAS.entries())
      pairs.push({
        camera,
        pixels: [theirs.pictures[i], pictures[i]].map((text) => Buffer.from(text, "base64")),
      });
  }
  if (sheet) await saveSheet(sheet, pairs);
  return pairs.map(({ camera, pixels }) => ({ task, camera, ...difference(...pixels) }));
}

export async function measure({ reference, ours, work, need }) {
  await need(PICTURED_TASKS);
  const pairs = [];
  for (const task of PICTURED_TASKS) {
    const name = `pictures/${task}`;
    const stills = await work.keep(name, () => takeStills(reference, task));
    const sheet = join(work.folder, `${name}.png`);
    pairs.push(...(await work.keepOurs(name, task, () => compareStills(ours, task, stills, sheet))));
  }
  return { pairs };
}

export const rows = ({ pairs }) =>
  CAMERAS.map((camera) => {
    const own = pairs.filter((pair) => pair.camera === camera);
    const scenes = [...new Set(own.map(({ task }) => task))].map((task) =>
      own.filter((pair) => pair.task === task),
    );
    const of = (key) => scenes.map((scene) => mean(scene.map((pair) => pair[key])));
    const [differences, nears] = [of("difference"), of("near")];
    const worst = { difference: Math.max(...differences), near: Math.min(...nears) };
    return {
      what: `Pictures: ${camera} camera`,
      measured:
        `${mean(differences).toFixed(2)} of 255 and ${percent(mean(nears))} within ${NEAR}, over ${own.length} pictures of ${scenes.length} scenes. ` +
        `Worst scene: ${worst.difference.toFixed(2)} and ${percent(worst.near)}`,
      target: "At most 2, and 96%, in every kind of scene",
      met: worst.difference <= 2 && worst.near >= 0.96,
    };
  });
