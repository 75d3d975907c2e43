import { expect, test } from "vitest";
import { differenceInterval, holm, mcNemar } from "../../results/statistics/basics.ts";
import { findBottleneck } from "../../results/statistics/bottleneck.ts";
import { gainOver } from "../../results/statistics/paired.ts";
import { randomStream } from "../../scenes/random.ts";

const run = (letters) =>
  [...letters].map((letter, seed) => ({
    task: "a",
    seed,
    perturbation: "none",
    outcome: { s: "success", f: "failure", e: "error" }[letter],
  }));
const solving = (count) => run("s".repeat(count).padEnd(40, "f"));

test("McNemar's mid-p counts the ways of a fair coin, and half of the observed one", () => {
  expect(mcNemar(7, 1)).toBeCloseTo((2 * (1 + 8 / 2)) / 256, 10);
  expect(mcNemar(1, 7)).toBe(mcNemar(7, 1));
  expect(mcNemar(0, 0)).toBe(1);
  // Two deviations, where the binomial's terms would overflow.
  expect(mcNemar(5100, 4900)).toBeCloseTo(0.0455, 3);
});

test("Holm multiplies by the tests that are left, and keeps the order", () => {
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6].map((p) => expect.closeTo(p, 10)));
});

test.each([
  [20, 0.3, 0.05],
  [60, 0.1, 0.1],
  [200, 0.5, 0.1],
])("the interval over %i pairs holds the true gain about 95%% of the time", (pairs, win, loss) => {
  const random = randomStream("coverage", pairs, "test");
  const held = Array.from({ length: 2000 }, () => {
    const draws = Array.from({ length: pairs }, random);
    const count = (holds) => draws.filter(holds).length;
    const [won, lost] = [count((u) => u < win), count((u) => u > 1 - loss)];
    const [low, high] = differenceInterval(won - lost, won + lost, pairs);
    return low <= win - loss && win - loss <= high;
  }).filter(Boolean);
  expect(held.length / 2000).toBeGreaterThan(0.93);
  expect(held.length / 2000).toBeLessThan(0.98);
});

test("a pair with an error, or with one side missing, is left out", () => {
  expect(gainOver(run("ffsesfs"), run("ssfsse").reverse())).toMatchObject({
    pairs: 4,
    won: 2,
    lost: 1,
    gain: 0.25,
  });
});

test("a bottleneck must gain beyond chance, and beyond the other swaps", () => {
  const found = (planner, policy) =>
    findBottleneck(solving(10), [
      { part: "planner", results: solving(planner) },
      { part: "policy", results: solving(policy) },
    ]);
  expect(found(13, 0)).toEqual({ helping: [], leading: [] });
  expect(found(20, 40)).toEqual({ helping: ["policy", "planner"], leading: ["policy"] });
  expect(found(38, 40).leading).toEqual(["policy", "planner"]);
});

test("no part is named while another gains more, even if that gain could be chance", () => {
  const swaps = [
    { part: "planner", results: solving(17) },
    { part: "policy", results: run("ffff".padEnd(24, "s").padEnd(40, "f")) },
  ];
  expect(findBottleneck(solving(10), swaps).leading).toEqual(["policy", "planner"]);
});

test("perturbed copies of one scene that all agree are one pair's evidence", () => {
  const copies = (letters) => run(letters).map((each, i) => ({ ...each, seed: 0, perturbation: `p${i}` }));
  const { interval, p } = gainOver(run("f"), run("s"));
  expect(gainOver(copies("ffffffff"), copies("ssssssss"))).toMatchObject({ pairs: 8, interval, p });
});
