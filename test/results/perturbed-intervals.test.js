import { expect, test } from "vitest";
import { compareRuns } from "../../results/gate/comparison.ts";
import { errorResult } from "../../results/record.ts";
import { gainOver } from "../../results/statistics/paired.ts";
import { summarise, tally } from "../../results/summary.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { randomStream } from "../../scenes/random.ts";
import { madeUpRun } from "../support/made-up-runs.js";

const COPIES = ["none", ...PERTURBATIONS];
const EPISODES = Array.from({ length: 10 }).flatMap((_, seed) =>
  COPIES.map((perturbation) => errorResult({ task: "a", seed, perturbation }, 1, null)),
);

/** Ten seeds of one task, in which `succeeds` decides each perturbed copy of each scene. */
const resultsOf = (succeeds) =>
  EPISODES.map((episode, i) => ({ ...episode, outcome: succeeds(episode.seed, i) ? "success" : "failure" }));

test.each([
  { hard: 0.5, chances: [0.1, 0.9] },
  // A third of these runs meet no hard scene, and their few failures look independent.
  { hard: 0.1, chances: [0, 0.97] },
])(
  "intervals hold the true rate and gain, where a scene is hard with the chance $hard",
  ({ hard, chances }) => {
    const random = randomStream("a", 0, "outcomes");
    const rate = hard * chances[0] + (1 - hard) * chances[1];
    const perfect = resultsOf(() => true);
    const runs = Array.from({ length: 400 }, () => {
      const own = Array.from({ length: 10 }, () => chances[random() < hard ? 0 : 1]);
      return resultsOf((seed) => random() < own[seed]);
    });
    const coverage = (truth, figureOf) =>
      runs.map(figureOf).filter(({ interval: [low, high] }) => low < truth && truth < high).length /
      runs.length;
    expect(coverage(rate, tally)).toBeGreaterThan(0.93);
    expect(coverage(rate - 1, (run) => gainOver(perfect, run))).toBeGreaterThan(0.93);
  },
);

test("a run with one failure is not given a higher bound than a run with none", () => {
  const [none, one] = [-1, 0].map((failed) => tally(resultsOf((_, i) => i !== failed)).interval[0]);
  // Wilson's bound for 10 of 10.
  expect(none).toBeCloseTo(0.7225, 4);
  expect(one).toBeLessThan(none + 0.005);
});

test("copies that end alike have the interval of their scenes, in every row of a summary", () => {
  const summary = summarise(
    ["a"],
    resultsOf((seed) => seed < 5),
  );
  for (const { interval } of [summary, ...summary.tasks, ...summary.perturbations])
    expect(interval).toEqual([expect.closeTo(0.2366, 4), expect.closeTo(0.7634, 4)]);
});

test("ten scenes on which two systems agree do not pass the gate, however many copies they have", () => {
  const [baseline, candidate] = ["old", "new"].map((policy) =>
    madeUpRun(["a"], 10, () => true, { policy, perturbations: COPIES.join() }),
  );
  expect(compareRuns(baseline, candidate, { margin: 0.05 }).verdict).toBe("undecided");
});
