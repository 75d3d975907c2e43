import { expect, test } from "vitest";
import { compareRuns } from "../../results/gate/comparison.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { randomStream } from "../../scenes/random.ts";
import { madeUpRun, stoppedEarly, taskIds } from "../support/made-up-runs.js";

const GATE = { margin: 0.05 };
const perturbed = (policy, outcome) =>
  madeUpRun(taskIds(20), 10, outcome, { policy, perturbations: ["none", ...PERTURBATIONS].join() });
/** With the camera moved it solves 3 seeds of 10, and otherwise all. */
const baseline = perturbed("old", (_, seed, perturbation) => perturbation !== "camera" || seed < 3);

test("a perturbation that collapses fails the gate and is named, though the total is within the margin", () => {
  const candidate = perturbed("new", (_task, _seed, perturbation) => perturbation !== "camera");
  expect(compareRuns(baseline, candidate, GATE).reason).toContain("camera (60/200 to 0/200)");
  for (const run of [candidate, stoppedEarly(baseline, candidate)])
    expect(compareRuns(baseline, run, GATE).verdict).toBe("regression");
});

test("errors that could hide a perturbation's collapse hold up a pass", () => {
  const candidate = perturbed(
    "new",
    (_, seed, perturbation) => perturbation !== "camera" || (seed < 3 && "error"),
  );
  expect(compareRuns(baseline, candidate, GATE)).toMatchObject({
    verdict: "undecided",
    reason: expect.stringContaining("these perturbations have collapsed: camera"),
  });
});

test("no perturbation of an equal system is said to have fallen", () => {
  const random = randomStream("equal", 0, "night");
  for (let night = 0; night < 20; night++) {
    const [before, after] = ["old", "new"].map((policy) => perturbed(policy, () => random() < 0.7));
    expect(compareRuns(before, after, GATE).reason).not.toContain("perturbations");
  }
});
