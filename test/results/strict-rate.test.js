import { expect, test } from "vitest";
import { overallTable } from "../../results/formats/comparison.ts";
import { summaryJunit } from "../../results/formats/junit.ts";
import { summaryMarkdown } from "../../results/formats/markdown.ts";
import { compareRuns } from "../../results/gate/comparison.ts";
import { summarise } from "../../results/summary.ts";
import { tableCsv } from "../../results/table/csv.ts";
import { tableOf } from "../../results/table/table.ts";
import { ratesTable } from "../../results/table/text.ts";
import { madeUpRun } from "../support/made-up-runs.js";

const SYSTEM = { name: "made-up", oracleParts: [] };
/** Wilson's interval of 5 in 10, as textbooks have it. */
const HALF = "23.7% to 76.3%";

/** Each task is solved on 8 of 10 seeds. The task "imported" is solved strictly on the first `strict`. */
function runOf(strict, ids = ["imported"], policy = "a") {
  const run = madeUpRun(ids, 10, (_, seed) => seed < 8, { policy });
  for (const result of run.results)
    if (result.task === "imported") result.strictSuccess = result.seed < strict;
  return run;
}

const summaryOf = ({ manifest, results }) => ({
  ...SYSTEM,
  ...summarise(
    manifest.tasks.map(({ id }) => id),
    results,
  ),
});

test("the strict rate stands beside the success rate, with its own interval", () => {
  const summary = summaryOf(runOf(5));
  expect(summaryMarkdown(summary)).toContain(`| overall | 8/10 | 80.0% | 49.0% to 94.3% | 50.0% | ${HALF} |`);
  expect(summaryJunit(summary)).toContain(`The strict rate is 50.0% (${HALF})`);
});

test("in a mixed run, both rates cover the same episodes", () => {
  const { strictRate, tasks } = summaryOf(runOf(5, ["imported", "own"]));
  expect([strictRate, ...tasks.map((task) => task.strictRate)]).toEqual([13 / 20, 0.5, undefined]);
});

test("a run with no imported task has no word of it", () => {
  const run = runOf(0, ["own"]);
  const outputs = [summaryOf(run), summaryMarkdown(summaryOf(run)), tableOf([run]), tableCsv(tableOf([run]))];
  expect(JSON.stringify([...outputs, compareRuns(run, run, { margin: 0.05 })])).not.toMatch(/strict/i);
});

test("a table has it under each rate, and in further columns of the CSV", () => {
  const table = tableOf([runOf(5), runOf(8, undefined, "b")]);
  expect(ratesTable(table).rows.at(-1)).toEqual([
    "↳ strict",
    "5/10 50.0% (23.7 to 76.3)",
    "8/10 80.0% (49.0 to 94.3)",
  ]);
  const [headings, first] = tableCsv(table).split("\n");
  expect(headings).toMatch(/,notes,strictSuccesses,strictRate,strictLow,strictHigh$/);
  expect(first).toMatch(/,5,0\.5,0\.236\d*,0\.763\d*$/);
});

test("a comparison shows its change, which the verdict does not rest on", () => {
  const comparison = compareRuns(runOf(8), runOf(0, undefined, "b"), { margin: 0.5 });
  expect(overallTable(comparison).rows[2].slice(0, 4)).toEqual(["strict success", "80.0%", "0.0%", "-80.0"]);
  expect(comparison.verdict).toBe("pass");
});

test("the gate asks for no more seeds than an imported task has", () => {
  const [baseline, candidate] = [runOf(5), runOf(5, undefined, "b")];
  const further = () => compareRuns(baseline, candidate, { margin: 0.05 }).furtherSeeds;
  expect(further()).toBeGreaterThan(10);
  baseline.manifest.tasks[0].starts = 20;
  expect(further()).toBeNull();
});
