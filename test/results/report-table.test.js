import { join } from "node:path";
import { expect, test } from "vitest";
import { newFolder } from "../support/files.js";
import { madeUpRun, saveRun } from "../support/made-up-runs.js";
import { card, open, reportOf, rowsOf } from "../support/report.js";

test("a report of several runs sets them side by side, with their names as text", async (context) => {
  const name = "</script><img src=x>";
  const [first, ...others] = [5, 20, 6].map((solved) =>
    saveRun(
      madeUpRun([name, "other"], 20, (_, seed) => seed < solved, { name }),
      join(newFolder(), "run"),
    ),
  );
  const page = await open(context, await reportOf(first, others));
  const rates = card(page, "Runs side by side");
  expect(await rates.locator("thead th").allTextContents()).toEqual(["run", "(1) run", "(2) run", "(3) run"]);
  const [system, oracles, overall, task] = await rowsOf(rates);
  expect([system[1], task[0]]).toEqual([name, name]);
  expect(oracles[1]).toContain("planner");
  expect(overall.slice(1).map((cell) => cell.split(" ")[0])).toEqual(["25.0%", "100.0%", "30.0%"]);
  const tests = await rowsOf(card(page, "Which runs differ").locator("table").first());
  expect(tests.map((row) => [row[1], row[2], row[4], row[7]])).toEqual([
    ["(2) run", "(1) run", "+75.0", "differs"],
    ["(2) run", "(3) run", "+70.0", "differs"],
    ["(3) run", "(1) run", "+5.0", "undecided"],
  ]);
});
