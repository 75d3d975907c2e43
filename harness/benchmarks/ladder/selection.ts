// Chooses frames: as many true as false, as many of each tag as there can be, at random from a fixed seed.

import { groupBy } from "../../../results/group-by.ts";
import type { EpisodeRecord } from "../../../results/record.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { randomStream } from "../../../scenes/random.ts";
import { rasteriserFor } from "../../../sim/render/rasteriser-for.ts";
import type { RobotState } from "../../../sim/spec.ts";
import type { Split } from "../datasets/columns.ts";
import { legibility } from "../datasets/legibility.ts";
import { View } from "../datasets/view.ts";
import { isCounterpart, MAIN_TAGS, type MainTag, questionsOf, type Tag } from "./questions.ts";

/** What choosing needs to know of a question whose answer can be seen. */
export interface Candidate {
  /** Its place in `questionsOf`. */
  index: number;
  tag: MainTag;
  label: boolean;
  step: number;
  /** The subtask that is asked about, and how many the task has. */
  goal: number;
  goals: number;
  robot: Pick<RobotState, "hand" | "opening" | "gripper" | "grasping">;
}

export interface Survey {
  candidates: Candidate[];
  /** Counterparts are not counted, as few of them would have been taken. */
  leftOut: { hidden: number; unclear: number };
}

export function survey(record: EpisodeRecord, tags: readonly Tag[], keepHidden: boolean): Survey {
  const { scene, steps } = record;
  const rasteriser = rasteriserFor(scene.world);
  const found: Survey = { candidates: [], leftOut: { hidden: 0, unclear: 0 } };
  const questions = [...questionsOf(record, tags).entries()];
  for (const [step, asked] of groupBy(questions, ([, question]) => question.step)) {
    const view = new View(scene, steps[step], rasteriser);
    const { hand, opening, gripper, grasping } = steps[step].robot;
    const robot = { hand, opening, gripper, grasping };
    for (const [index, { goal, tag }] of asked) {
      const seen = keepHidden ? "legible" : legibility(scene, steps[step], view, goal);
      const label = steps[step].verdicts[goal].achieved;
      if (seen === "legible")
        found.candidates.push({ index, tag, label, step, goal, goals: scene.goals.length, robot });
      else if (!isCounterpart(tag)) found.leftOut[seen]++;
    }
  }
  return found;
}

/** Equal shares of `wanted`. What a scarce class cannot fill goes to the others. */
export function shares(available: readonly number[], wanted: number): number[] {
  const taken = [...available];
  let left = wanted;
  for (const [rank, i] of [...available.keys()].sort((a, b) => available[a] - available[b]).entries()) {
    taken[i] = Math.min(available[i], Math.floor(left / (available.length - rank)));
    left -= taken[i];
  }
  return taken;
}

/** It numbers the random streams, so it stays as it is when tags are added. */
const CLASSES_PER_LABEL = 8;

/** Half of each label, and equal shares of its tags. With tags that have only one label, there is nothing to balance. */
export function balanced(candidates: readonly Candidate[], frames: number): Candidate[] {
  const byLabel = [false, true].map((label) =>
    MAIN_TAGS.map((tag) => candidates.filter((each) => each.label === label && each.tag === tag)),
  );
  const counts = byLabel.map((classes) => classes.map(({ length }) => length));
  const scarcer = Math.min(...counts.map(sum));
  const totals = scarcer === 0 ? [frames, frames] : shares([scarcer, scarcer], frames).reverse();
  return byLabel.flatMap((classes, label) => {
    const wanted = shares(counts[label], totals[label]);
    return classes.flatMap((own, i) =>
      own.filter(sampler(own.length, wanted[i], `class ${i + CLASSES_PER_LABEL * label}`)),
    );
  });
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
