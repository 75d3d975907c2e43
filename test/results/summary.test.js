import fc from "fast-check";
import { expect, test } from "vitest";
import { errorResult } from "../../results/record.ts";
import { wilson } from "../../results/statistics/basics.ts";
import { episodeName } from "../../results/store/records.ts";
import { isInconclusive, summarise } from "../../results/summary.ts";

const result = (task, seed, outcome, more) => ({
  task,
  seed,
  outcome,
  steps: 100,
  subgoals: 2,
  achieved: 2,
  reached: 2,
  perturbation: "none",
  cause: null,
  orderBroken: false,
  message: null,
  digest: `${task}${seed}`,
  ...more,
});

test("each of Wilson's bounds is the rate from which the count lies 1.96 deviations away", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 1, max: 5000 }), (k, misses) => {
      const n = k + misses;
      const scores = wilson(k, n).map((p) => (k / n - p) / Math.sqrt((p * (1 - p)) / n));
      expect(scores[0]).toBeCloseTo(1.96, 3);
      expect(scores[1]).toBeCloseTo(-1.96, 3);
    }),
    { seed: 4 },
  );
  expect([wilson(0, 10)[0], wilson(10, 10)[1], wilson(0, 0)]).toEqual([0, 1, [0, 1]]);
});

test("errors are counted as episodes and left out of every rate", () => {
  const summary = summarise(
    ["a", "b"],
    [
      result("a", 0, "success"),
      result("a", 1, "failure", { reached: 1, steps: 300 }),
      errorResult({ task: "b", seed: 0 }, 2, "down"),
    ],
  );
  expect(summary).toMatchObject({
    episodes: 3,
    successes: 1,
    errors: 1,
    successRate: 0.5,
    interval: wilson(1, 2),
    subgoalsReached: 0.75,
    meanSteps: 200,
  });
  expect(summary.tasks[1]).toMatchObject({ id: "b", episodes: 1, errors: 1, successRate: null });
});

test("a run is inconclusive only above 5% errors", () => {
  expect([5, 6].map((errors) => isInconclusive({ episodes: 100, errors }))).toEqual([false, true]);
});

test("the digest ignores the order of completion, and no episode", () => {
  const results = ["a", "b"].flatMap((task) => [2, 10].map((seed) => result(task, seed, "success")));
  const { digest } = summarise(["a", "b"], results);
  expect(summarise(["b", "a"], results.toReversed()).digest).toBe(digest);
  for (const [i, one] of results.entries())
    expect(summarise(["a", "b"], results.with(i, { ...one, digest: "other" })).digest).not.toBe(digest);
});

test("any task id gives a plain file name of its own", () => {
  const ids = fc.oneof(fc.string(), fc.constantFrom("../x", "A", "a", "a b", "a-b", "-rf"));
  fc.assert(
    fc.property(ids, ids, (a, b) => {
      const [first, second] = [a, b].map((task) => episodeName({ task, seed: 1 }));
      expect(first).toMatch(/^[a-z0-9_][a-z0-9_-]*$/);
      expect(first === second).toBe(a === b);
    }),
    { seed: 5, numRuns: 300 },
  );
});
