import { expect, test } from "vitest";
import { errorResult } from "../../results/record.ts";
import { summarise } from "../../results/summary.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { randomStream } from "../../scenes/random.ts";

/** The summary of one task, in which `succeeds(seed)` decides each perturbed copy of each scene. */
function summaryOf(seeds, succeeds) {
  const results = Array.from({ length: seeds }).flatMap((_, seed) =>
    ["none", ...PERTURBATIONS].map((perturbation) => ({
      ...errorResult({ task: "a", seed, perturbation }, 1, null),
      outcome: succeeds(seed) ? "success" : "failure",
    })),
  );
  return summarise(["a"], results);
}

test("a perturbed run's intervals hold the true rate 95% of the time, though a scene's copies end alike", () => {
  const random = randomStream("a", 0, "outcomes");
  const summaries = Array.from({ length: 300 }, () => {
    const chances = Array.from({ length: 10 }, () => (random() < 0.5 ? 0.1 : 0.9));
    return summaryOf(10, (seed) => random() < chances[seed]);
  });
  for (const tallies of [summaries, summaries.map(({ tasks }) => tasks[0])]) {
    const covering = tallies.filter(({ interval: [low, high] }) => low < 0.5 && 0.5 < high);
    expect(covering.length / tallies.length).toBeGreaterThan(0.93);
  }
});

test("one perturbation has each scene once, and keeps Wilson's interval", () => {
  const [{ interval }] = summaryOf(10, (seed) => seed < 5).perturbations;
  expect(interval).toEqual([expect.closeTo(0.2366, 4), expect.closeTo(0.7634, 4)]);
});
