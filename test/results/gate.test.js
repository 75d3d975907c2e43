import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRuns } from "../../results/gate/comparison.ts";
import { Sequence } from "../../results/gate/sequence.ts";
import { planOf } from "../../results/store/plan.ts";
import { madeUpRun, simulateNight, stoppedEarly, taskIds } from "../support/made-up-runs.js";

const GATE = { margin: 0.05 };
const nights = (count, settings) => Array.from({ length: count }, (_, seed) => simulateNight(settings, seed));
const share = (all, rule, verdict) => all.filter((night) => night[rule] === verdict).length / all.length;
const pair = (ids, seeds, before, after) => [
  madeUpRun(ids, seeds, before, { policy: "old" }),
  madeUpRun(ids, seeds, after, { policy: "new" }),
];

test("equal systems raise a false alarm in at most 5% of nights, with early stopping too", () => {
  const all = nights(600, { rates: [0.7, 0.7], pairs: 300, spread: 0.2 });
  expect(share(all, "full", "regression")).toBeLessThanOrEqual(0.05);
  expect(share(all, "early", "regression")).toBeLessThanOrEqual(0.05);
});

test("a drop from 70% to 60% is caught within 1,000 pairs in 95% of nights, mostly in half of them", () => {
  const all = nights(200, { rates: [0.7, 0.6], pairs: 1000 });
  expect(share(all, "full", "regression")).toBeGreaterThanOrEqual(0.95);
  expect(share(all, "early", "regression")).toBeGreaterThanOrEqual(0.95);
  expect(all.filter(({ episodes }) => episodes <= 500).length).toBeGreaterThan(120);
});

test("the early verdict, and where it falls, do not depend on the order in which episodes end", () => {
  const [baseline, candidate] = pair(
    taskIds(6),
    20,
    () => true,
    (task, seed) => (task + seed) % 3 > 0,
  );
  const stop = (results) => {
    const sequence = new Sequence(baseline.results, planOf(candidate.manifest), GATE.margin);
    for (const result of results) sequence.add(result);
    return [sequence.verdict, sequence.taken];
  };
  const expected = stop(candidate.results);
  expect(expected[0]).toBe("regression");
  expect(expected[1].length).toBeLessThan(120);
  fc.assert(
    fc.property(fc.shuffledSubarray(candidate.results, { minLength: 120 }), (shuffled) => {
      expect(stop(shuffled)).toEqual(expected);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the task that moved is named, and one that differs by chance is not", () => {
  const runs = pair(
    taskIds(10),
    20,
    () => true,
    (task, seed) => seed >= ({ 3: 12, 5: 5 }[task] ?? 0),
  );
  const { verdict, success, tasks, flipped } = compareRuns(...runs, GATE);
  expect([verdict, success.gain, success.lost]).toEqual(["regression", -17 / 200, 17]);
  // n losses and no win have a p of 2^-n. Only the first task could reach 2^-12, and two could reach 2^-5, where the first
  // task's nearest p is 79/4096. The second has the rank 2.
  expect(tasks.slice(0, 3)).toMatchObject([
    { id: "task-3", baseline: 20, candidate: 8, moved: "worse", adjustedP: expect.closeTo(1 / 4096, 9) },
    { id: "task-5", moved: null, adjustedP: expect.closeTo((1 / 32 + 79 / 4096) / 2, 9) },
    { gain: 0, moved: null },
  ]);
  expect(flipped.filter(({ task }) => task === "task-5").map(({ seed }) => seed)).toEqual([0, 1, 2, 3, 4]);
});

test("as many further seeds as an undecided comparison asks for decide it, and far fewer do not", () => {
  const at = (seeds) =>
    compareRuns(
      ...pair(
        taskIds(10),
        seeds,
        (task, seed) => (task + seed) % 10 !== 0,
        (task, seed) => (task + seed) % 10 !== 1,
      ),
      GATE,
    );
  const { verdict, furtherSeeds } = at(4);
  expect(verdict).toBe("undecided");
  expect(at(4 + furtherSeeds).verdict).toBe("pass");
  expect(at(4 + furtherSeeds - 1).verdict).toBe("undecided");
});

test("identical runs pass however short, and a sure drop within the margin passes", () => {
  const short = madeUpRun(taskIds(1), 1, () => true);
  expect(compareRuns(short, short, GATE)).toMatchObject({ verdict: "pass", rule: "identical" });
  const runs = pair(
    taskIds(50),
    40,
    () => true,
    (task, seed) => task !== seed,
  );
  expect(compareRuns(...runs, GATE).verdict).toBe("pass");
  expect(compareRuns(...runs, { margin: 0.01 }).verdict).toBe("regression");
});

test("errors cannot hide a drop, and nor can the episodes that a cut run has not reached", () => {
  const [baseline, erring] = pair(
    taskIds(10),
    30,
    () => true,
    (task) => task > 0 || "error",
  );
  expect(compareRuns(baseline, erring, GATE)).toMatchObject({ verdict: "undecided", rule: null });
  const cut = { ...baseline, results: baseline.results.filter(({ task }) => task !== "task-0") };
  expect(compareRuns(baseline, cut, GATE)).toMatchObject({ verdict: "undecided", rule: "sequential" });
});

test("a few errors cannot make a pass of a drop that would reach the margin with them", () => {
  // 3 points are lost, and 4 more may be: every task hangs on four seeds.
  const [baseline, candidate] = pair(
    taskIds(25),
    100,
    () => true,
    (_, seed) => (seed >= 96 ? "error" : seed >= 3),
  );
  expect(compareRuns(baseline, candidate, GATE)).toMatchObject({
    verdict: "undecided",
    reason: expect.stringMatching(/100 episodes that the baseline solved ended in errors/),
  });
  expect(compareRuns(baseline, candidate, { margin: 0.1 }).verdict).toBe("pass");
  const same = madeUpRun(taskIds(25), 100, (_, seed) => seed < 96 || "error", { policy: "old" });
  expect(compareRuns(baseline, same, GATE).rule).toBe("identical");
  expect(compareRuns(baseline, same, { margin: 0.02 }).verdict).toBe("undecided");
  const narrow = new Sequence(baseline.results, planOf(same.manifest), 0.02);
  for (const result of same.results) narrow.add(result);
  expect(narrow.verdict).toBe("undecided");
});

test("a run does not stop early while too many of its episodes are errors for a verdict", () => {
  const [first] = new Sequence([], planOf(madeUpRun(taskIds(5), 20, () => true).manifest), 0).plan.scenes;
  // As with a scene that cannot be placed, no resumption would clear it.
  const unplaced = (task, seed) => `task-${task}` === first.task && seed === first.seed && "error";
  const [baseline, candidate] = pair(taskIds(5), 20, (...scene) => unplaced(...scene) || true, unplaced);
  expect(compareRuns(baseline, stoppedEarly(baseline, candidate), GATE)).toMatchObject({
    verdict: "regression",
    reason: expect.stringContaining("20 of 100"),
  });
});

test("a baseline that has not run its episodes passes nothing", () => {
  const [baseline, candidate] = pair(
    taskIds(4),
    50,
    () => true,
    (task) => task > 0,
  );
  const cut = { ...baseline, results: baseline.results.filter(({ task }) => task !== "task-0") };
  expect(compareRuns(cut, candidate, GATE)).toMatchObject({
    verdict: "undecided",
    reason: expect.stringMatching(/old has 150 of its 200 episodes/),
  });
});
