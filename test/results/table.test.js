import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { table } from "../../dist/harness/table.js";
import { tableCsv } from "../../dist/results/table/csv.js";
import { tableOf } from "../../dist/results/table/table.js";
import { ratesTable, tableMarkdown, testsTable } from "../../dist/results/table/text.js";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, tableloop } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";
import { madeUpRun, saveRun, stoppedEarly, taskIds } from "../support/made-up-runs.js";
import { simulateTable } from "../support/made-up-tables.js";

const IDS = taskIds(2);
/** Solves the seeds below `solved`, of 20. */
const solving = (solved, settings, ids = IDS) => madeUpRun(ids, 20, (_, seed) => seed < solved, settings);
const changed = (run, manifest) => ({ ...run, manifest: { ...run.manifest, ...manifest } });
const counts = ({ rates }) =>
  rates.map((rate) => rate && `${rate.successes}/${rate.episodes}${rate.sameEpisodes ? "" : " own"}`);
const verdicts = ({ tests }) => tests.map(({ verdict }) => verdict);
const allVerdicts = ({ overall, tasks }) => [overall, ...tasks].flatMap(verdicts);
const saved = (run, name = "run") => saveRun(run, join(newFolder(), name));

test("one run has Wilson's intervals and no tests", () => {
  const found = tableOf([solving(10)]);
  expect(found.tasks[0].rates[0].interval).toEqual([expect.closeTo(0.2993, 4), expect.closeTo(0.7007, 4)]);
  expect([counts(found.overall), allVerdicts(found), found.notes]).toEqual([["20/40"], [], []]);
});

test("every two runs are tested, and the p-values allow for their number", () => {
  const { overall } = tableOf([solving(10), solving(14), solving(11)]);
  // Mid-p for n flips one way is 2^-n. Holm multiplies by 3, 2 and 1, and the overall row has 4% of the 5%.
  expect(overall.tests).toMatchObject([
    { runs: [0, 1], won: 8, gain: 0.2, adjustedP: expect.closeTo(3 / 256 / 0.8, 9), verdict: "differs" },
    { runs: [0, 2], won: 2, adjustedP: expect.closeTo(1 / 4 / 0.8, 9), verdict: "undecided" },
    { runs: [1, 2], lost: 6, adjustedP: expect.closeTo(2 / 64 / 0.8, 9), verdict: "differs" },
  ]);
});

test("tasks that move opposite ways differ, though the totals are equal", () => {
  const found = tableOf([0, 1].map((good) => madeUpRun(taskIds(3), 20, (task) => task === good)));
  expect(allVerdicts(found)).toEqual(["undecided", "differs", "differs", "undecided"]);
  expect(testsTable(found).rows.slice(2)).toMatchObject([
    { 0: "task-0", 1: "(1) scripted", 2: "(2) scripted", 3: 20, 4: 0, 5: "+100.0" },
    { 0: "task-1", 1: "(2) scripted", 2: "(1) scripted", 3: 20, 4: 0, 5: "+100.0" },
  ]);
});

test.each([
  ["seeds", { seeds: "10..19" }, "0/20"],
  ["perturbations", { perturbations: "none,noise" }, "20/40"],
  ["scenes, as a shard", { shard: "1/2" }, "10/20"],
])("with other %s, both rates rest on the shared episodes", (_, settings, shared) => {
  const outcome = (_, seed, perturbation) => seed < 10 && perturbation === "none";
  const found = tableOf([solving(10), madeUpRun(IDS, 20, outcome, settings)]);
  expect(counts(found.overall)).toEqual([shared, shared]);
  expect(found.notes.join()).toMatch(/overall rate leaves out (20 of 40|40 of 80) finished episodes/);
});

test("runs with no seed in common show their own rates, marked, and are not tested", () => {
  const found = tableOf([solving(20), solving(20, { seeds: "20..39" })]);
  expect([counts(found.overall), allVerdicts(found)]).toEqual([["40/40 own", "0/40 own"], []]);
  expect(tableMarkdown(found)).toMatch(
    /40\/40 100.0% \(91.2 to 100.0\) †[\s\S]*No episode was finished by all/,
  );
});

test("a task that a run lacks or defines another way stays out of the overall row", () => {
  const other = madeUpRun(IDS, 20, (task) => task === 1);
  const [kept, edited] = other.manifest.tasks;
  const found = tableOf([
    solving(0, {}, taskIds(3)),
    changed(other, { tasks: [kept, { ...edited, hash: "edited", stepLimit: 900 }] }),
  ]);
  expect(found.tasks.map((row) => [row.label, ...counts(row), row.tests.length])).toEqual([
    ["task-0", "0/20", "0/20", 1],
    ["task-1 (same)", "0/20", null, 0],
    ["task-1 (edited)", null, "20/20", 0],
    ["task-2", "0/20", null, 0],
  ]);
  expect(counts(found.overall)).toEqual(["0/20", "0/20"]);
  expect(found.notes.join()).toMatch(/own row: task-1.*not every run has: task-2/);
});

test.each([
  ["stopped early", stoppedEarly(solving(20), solving(0)), /scripted: Only \d+ of 40 episodes/],
  ["has not begun", { ...solving(0), results: [] }, /Only 0 of 40 episodes/],
  ["has many errors", madeUpRun(IDS, 20, (_, seed) => seed < 5 && "error"), /: 10 errors/],
])("a run that %s is in no test, and takes no episode from the others", (_, run, note) => {
  const { overall, notes } = tableOf([solving(20), run, solving(5)]);
  expect(counts(overall)).toEqual([
    "40/40",
    run.results.length ? expect.stringMatching(/own/) : null,
    "10/40",
  ]);
  expect(overall.tests.map(({ runs }) => runs)).toEqual([[0, 2]]);
  expect(notes.join()).toMatch(note);
});

test("a lead that errors could explain is not a difference", () => {
  // Both win 9 scenes, but the second crashes on those that it would lose.
  const first = madeUpRun(IDS, 200, (task, seed) => task === 0 && seed < 9);
  const second = (lost) => madeUpRun(IDS, 200, (task, seed) => task === 0 && (seed < 9 ? lost : seed < 18));
  const found = tableOf([first, second("error")]);
  expect(counts(found.overall)).toEqual(["0/391", "9/391"]);
  expect(found.overall.tests[0].p).toBeLessThan(0.002);
  expect(allVerdicts(found)).not.toContain("differs");
  expect(allVerdicts(tableOf([first, second(true)]))).toEqual(["differs", "differs", "undecided"]);
});

test("perturbed copies that end alike count as one scene", () => {
  const perturbations = "none,light,noise,delay";
  const found = tableOf([10, 12].map((solved) => solving(solved, { perturbations })));
  expect(found.overall.tests[0]).toMatchObject({
    won: 16,
    p: expect.closeTo(1 / 16, 9),
    verdict: "undecided",
  });
  // Wilson's interval for 10 of 20 starts at 29.9%, and for 40 of 80 at 39.3%.
  expect(found.tasks[0].rates[0].interval[0]).toBeLessThan(0.3);
});

const { fingerprints } = solving(0).manifest;
test.each([
  ["an oracle's planner", solving(0, { planner: "vlm" })],
  ["more steps or time", solving(0, { maxSteps: 100 })],
  ["other physics", changed(solving(0), { fingerprints: { ...fingerprints, physics: "b" } })],
  ["other goal rules", changed(solving(0), { fingerprints: { ...fingerprints, rules: "b" } })],
])("a lead with %s is a difference only if that is the experiment", (terms, behind) => {
  const runs = [solving(20), behind];
  const found = tableOf(runs);
  expect(allVerdicts(found)).toEqual(Array(3).fill("unequal terms"));
  expect([found.notes.join(), found.overall.tests[0].terms.join()]).toEqual(
    Array(2).fill(expect.stringContaining(terms)),
  );
  expect(
    ratesTable(found)
      .rows.slice(2, 4)
      .some(([name, a, b]) => !name.startsWith("task") && a !== b),
  ).toBe(true);
  expect(allVerdicts(tableOf(runs, { allowEasier: true }))).toEqual(Array(3).fill("differs"));
});

test("runs with one note share it, and it claims no more than their manifests tell", () => {
  const [long, short, unrecorded] = [200, 100, null].map((maxSteps) => solving(10, { maxSteps }));
  expect(tableOf([long, long, short]).notes).toEqual([
    "(1), (2): Easier terms than (3): more steps or time (200 at 20 Hz, against 100 at 20 Hz).",
  ]);
  expect(tableOf([long, unrecorded]).notes).toEqual(
    Array(2).fill(expect.stringMatching(/perhaps more steps/)),
  );
});

test("a lead in spite of harder terms is a difference", () => {
  expect(verdicts(tableOf([solving(0), solving(20, { planner: "vlm" })]).overall)).toEqual(["differs"]);
});

test.each([
  { tables: 400, runs: 2, tasks: 4, seeds: 15, perturbed: true },
  { tables: 100, runs: 10, tasks: 3, seeds: 15 },
])("$runs equal systems are called different at most 5% of the time", (each) => {
  const tables = Array.from({ length: each.tables }, (_, trial) => simulateTable(each, trial));
  expect(tables.filter(({ anywhere }) => anywhere).length / each.tables).toBeLessThanOrEqual(0.05);
});

test.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "\n=1", " =1"])(
  "in CSV, %j stays text and a negative gain stays a number",
  (name) => {
    const [header, rate, , paired] = tableCsv(tableOf([10, 5].map((n) => solving(n, { name }, [name]))))
      .split("\n")
      .map((line) => line.replace(/"[^"]*"/g, "quoted").split(","));
    const cell = (line, column) => line[header.indexOf(column)];
    expect([cell(rate, "task"), cell(rate, "system")]).toEqual(Array(2).fill(`'${name.trim()}`));
    expect([cell(rate, "successRate"), cell(paired, "gain")]).toEqual(["0.5", "-0.25"]);
  },
);

test("the command writes every format, and names do no harm in any", async () => {
  const name = 'a|b <img src=x> "q";=1\n\x1b[31m';
  const runs = [20, 0].map((solved) => saved(solving(solved, { name }, [name]), "same|name"));
  const [markdown, csv] = ["t.md", "t.csv"].map((file) => join(newFolder(), file));
  const { code, stdout } = await tableloop("table", [...runs, runs[0], "--markdown", markdown, "--csv", csv]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/\(1\) same\|name +\(2\) same\|name +\(3\) same\|name\n/);
  const [marked, separated] = [markdown, csv].map((path) => readFileSync(path, "utf8"));
  expect(stdout + marked + separated).not.toContain("\x1b");
  expect(marked).not.toContain("<");
  const rows = marked.split("\n\n")[1].split("\n");
  expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual(Array(6).fill(6));
  expect(separated).toContain(',"a|b <img src=x> ""q"";=1  [31m",');
  const { json } = await tableloop("table --json", runs);
  expect(json).toEqual(await table(runs));
  expect(json.runs[0]).toMatchObject({ name, oracleParts: expect.arrayContaining(["planner"]) });
});

test("a run folder of format 1 opens", async () => {
  const found = await table(["run-v1", "run-v2"].map((name) => packageFile(`test/fixtures/${name}`)));
  expect(found.runs.map(({ label }) => label)).toEqual(["(1) run-v1", "(2) run-v2"]);
  expect(found.tasks[0]).toMatchObject({ id: "cube-in-bowl", rates: { 0: { episodes: 1 } } });
});

test("bad input is refused before anything is written", async () => {
  const [run, csv] = [saved(solving(10)), join(newFolder(), "t.csv")];
  await expect(table([])).rejects.toThrow(/one or more run folders/);
  await expect(table([run, newFolder()], { csv })).rejects.toThrow(/not a run folder/);
  await expect(table([run], { csv, markdown: csv })).rejects.toThrow(/name the same file/);
  await expect(table([run], { csv: newFile("policy.onnx", "weights") })).rejects.toThrow(/is no .csv file/);
  expect(existsSync(csv)).toBe(false);
  expectRefusal(await tableloop("table", [run, "--csv", join(run, "episodes.jsonl")]), /belongs to the run/);
});
