// Chooses frames: as many true as false, as many of each tag as there can be, at random from a fixed seed.

import type { EpisodeRecord } from "../../../results/record.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { randomStream } from "../../../scenes/random.ts";
import { rasteriserFor } from "../../../sim/render/rasteriser-for.ts";
import type { Split } from "../datasets/columns.ts";
import { legibility } from "../datasets/legibility.ts";
import { View } from "../datasets/view.ts";
import { MAIN_TAGS, questionsOf, type Tag } from "./questions.ts";

/** A question's class is one byte: its tag and label, or why it is left out. That keeps a survey of any size small. */
const CLASSES = 2 * MAIN_TAGS.length;
export const LEFT_OUT = { hidden: CLASSES, unclear: CLASSES + 1 };

/** The class of each of `questionsOf(record, tags)`. */
export function survey(record: EpisodeRecord, tags: readonly Tag[], keepHidden: boolean): number[] {
  const { scene, steps } = record;
  const rasteriser = rasteriserFor(scene.world);
  return questionsOf(record, tags).map(({ step, goal, tag }) => {
    const found = keepHidden
      ? "legible"
      : legibility(scene, steps[step], new View(scene, steps[step], rasteriser), goal);
    return found === "legible"
      ? MAIN_TAGS.indexOf(tag) + MAIN_TAGS.length * Number(steps[step].verdicts[goal].achieved)
      : LEFT_OUT[found];
  });
}

export function countClasses(surveys: readonly (readonly number[])[]): number[] {
  const counts: number[] = Array(CLASSES + 2).fill(0);
  for (const classes of surveys) for (const each of classes) counts[each]++;
  return counts;
}

/** Equal shares of `wanted`. What a scarce class cannot fill goes to the others. */
function shares(available: readonly number[], wanted: number): number[] {
  const taken = [...available];
  let left = wanted;
  for (const [rank, i] of [...available.keys()].sort((a, b) => available[a] - available[b]).entries()) {
    taken[i] = Math.min(available[i], Math.floor(left / (available.length - rank)));
    left -= taken[i];
  }
  return taken;
}

/** How many to take of each class. With tags that have only one label, there is nothing to balance. */
export function quotas(counts: readonly number[], frames: number): number[] {
  const byLabel = [counts.slice(0, MAIN_TAGS.length), counts.slice(MAIN_TAGS.length, CLASSES)];
  const scarcer = Math.min(...byLabel.map(sum));
  const totals = scarcer === 0 ? [frames, frames] : shares([scarcer, scarcer], frames).reverse();
  return [...byLabel.flatMap((available, label) => shares(available, totals[label])), 0, 0];
}

/** Samples without replacement: of `count` calls, `wanted` random ones are true. A fixed stride would correlate with the goals. */
export function sampler(count: number, wanted: number, purpose: string): () => boolean {
  const random = randomStream("", 0, `selection ${purpose}`);
  let [left, toTake] = [count, wanted];
  return () => {
    const take = random() * left-- < toTake;
    if (take) toTake--;
    return take;
  };
}

/** The least share at which a task goes into `test`. */
export const testThreshold = (task: string): number => randomStream(task, 0, "split")();

/** By the task's id alone, so that no two exports can put a task on different sides. */
export const splitOf = (task: string, testShare: number): Split =>
  testThreshold(task) < testShare ? "test" : "train";
