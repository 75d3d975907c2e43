// The figures in the tables of the published claims.
import { expect, test } from "vitest";
import { ablationTables } from "../../harness/claims/ablation-table.ts";
import { movesIdenticalObjects } from "../../harness/claims/grounding.ts";
import { gainCell, rateCell } from "../../harness/claims/trials.ts";
import { TRIALS } from "../../policies/train/ablation/trials.ts";
import { meanInterval } from "../../results/statistics/basics.ts";
import { builtIn } from "../support/scenes.js";

const trials = (count, isSuccess, taskOf = String) =>
  Array.from({ length: count }, (_, i) => ({ id: String(i), task: taskOf(i), success: isSuccess(i) }));
const numbersIn = (cell) => cell.match(/[-+]?[\d.]+/g).map(Number);

// The quantiles are those of a table of Student's t.
test.each([
  [5, 2.776],
  [16, 2.131],
  [61, 2],
])("the interval for a mean of %i values reaches %f standard errors", (n, t) => {
  // A 1 among zeros has the mean 1 / n, and the same standard error.
  const [low, high] = meanInterval([1, ...Array(n - 1).fill(0)]);
  expect((high * n - 1) / t).toBeCloseTo(1, 2);
  expect(low + high).toBeCloseTo(2 / n);
});

test("with a task for each trial, a rate has Wilson's interval", () => {
  expect(rateCell(trials(50, (i) => i < 45))).toBe("45 of 50, 90.0% (78.6% to 95.7%)");
});

test("trials that succeed task by task give wider intervals than independent ones", () => {
  const widths = [String, (i) => String(Math.floor(i / 10))].map((taskOf) => {
    const [before, after] = [40, 70].map((count) => trials(100, (i) => i < count, taskOf));
    return [rateCell(after), gainCell(before, after)].map((cell) => {
      const [low, high] = numbersIn(cell).slice(-2);
      return high - low;
    });
  });
  for (const i of [0, 1]) expect(widths[1][i]).toBeGreaterThan(2 * widths[0][i]);
});

test("a gain pairs trials by their ids, and leaves out those that only one system met", () => {
  const before = trials(40, (i) => i < 10);
  const after = trials(60, (i) => i < 20 || i >= 40).toReversed();
  expect(numbersIn(gainCell(before, after))[0]).toBe(25);
  expect(gainCell(before, [])).toBe("-");
});

test("an ablation is compared with full on each training seed's own scenes", () => {
  const variants = "full only-image ground-always ground-never dot both-marks no-prompt follow-mark".split(
    " ",
  );
  const results = variants.flatMap((variant) => {
    const networks = [0.5, 0.6, 0.7, 0.8, 0.9].map((rate, network) => ({
      variant,
      network,
      rates: Object.fromEntries(
        Object.keys(TRIALS).map((trial) => [trial, rate - 0.05 * (variant === "dot")]),
      ),
    }));
    return variant === "dot" ? networks.toReversed() : networks;
  });
  const [overall] = ablationTables(results);
  expect(overall).toContain("| full | 53.8% | 70.0% (50.4% to 89.6%) |  |");
  expect(overall).toContain("| dot | 47.3% | 65.0% (45.4% to 84.6%) | -5.0 (-5.0 to -5.0) |");
});

test.each([
  ["four-napkins", true],
  ["one-in-each-bowl", true],
  ["cube-there-and-back", false],
  ["sort-three", false],
])("whether %s moves identical objects is %s", (id, expected) => {
  expect(movesIdenticalObjects(builtIn(id))).toBe(expected);
});
