import { cpSync, linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { exportDataset } from "../../harness/benchmarks/export/export.ts";
import { score } from "../../harness/benchmarks/score/score.ts";
import { sheet } from "../../harness/benchmarks/sheet/sheet.ts";
import { replaceSheets } from "../../harness/benchmarks/sheet/sheet-folder.ts";
import { withConfig } from "../../harness/cli/config.ts";
import { listCommand } from "../../harness/cli/tasks-command.ts";
import { blame } from "../../harness/diagnose/blame/blame.ts";
import { compareSwitching } from "../../harness/diagnose/compare-switching.ts";
import { probe } from "../../harness/diagnose/probe/probe.ts";
import { compare } from "../../harness/nightly/compare.ts";
import { trend } from "../../harness/nightly/nights.ts";
import { checkOutputs } from "../../harness/nightly/outputs.ts";
import { replay } from "../../harness/replay/replay.ts";
import { report } from "../../harness/report/report.ts";
import { merge } from "../../harness/run/merge.ts";
import { run } from "../../harness/run/run.ts";
import { drawTasks } from "../../harness/tasks.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, tableloop } from "../support/cli.js";
import { allText, newFile, newFolder } from "../support/files.js";

const TASK =
  "{ id: overview, instruction: Put it away., objects: { a: { kind: cube }, b: { kind: bowl } }, goals: [{ put: a, in: b }] }";

/** A folder with a run, a dataset, nights, inputs and links. Returns what gives a path in it. */
function project() {
  const root = newFolder();
  for (const name of ["run", "dataset", "nights"])
    cpSync(packageFile(`test/fixtures/${name}-v1`), join(root, name), { recursive: true });
  for (const name of ["task.yaml", "task"]) newFile(name, TASK, root);
  newFile("config", "suite: smoke", root);
  newFile("helper.mjs", "export const gain = 1;", root);
  newFile("weights", Buffer.from([7, 0, 7]), root);
  symlinkSync(join(root, "run/episodes.jsonl"), join(root, "link.md"));
  symlinkSync(join(root, "new/episodes.jsonl"), join(root, "dangling.md"));
  linkSync(join(root, "run/manifest.json"), join(root, "hard.md"));
  return (path) => join(root, path);
}

const at = project();
const runWith = (options) =>
  run({ policy: "idle", task: "cube-in-bowl", seeds: 0, maxSteps: 1, out: at("new"), ...options });
const compareWith = (options) => compare(at("run"), at("run"), options);
const OF_A_RUN = /belongs to the run/;

test.each([
  ["a run's log", () => compareWith({ markdown: at("run/episodes.jsonl") }), OF_A_RUN],
  ["a run's log, in capitals", () => compareWith({ junit: at("run/Episodes.JSONL") }), OF_A_RUN],
  ["a run's log, through a link", () => compareWith({ markdown: at("link.md") }), OF_A_RUN],
  ["a hard link", () => compareWith({ markdown: at("hard.md") }), /hard link/],
  [
    "the comparison to be saved",
    () => compareWith({ save: true, junit: at("run/comparison.json") }),
    OF_A_RUN,
  ],
  ["the log of the run to come", () => runWith({ markdown: at("new/episodes.jsonl") }), OF_A_RUN],
  ["that log, through a link", () => runWith({ markdown: at("dangling.md") }), OF_A_RUN],
  [
    "the manifest of a merge",
    () => merge([at("run")], { out: at("new"), junit: at("new/manifest.json") }),
    OF_A_RUN,
  ],
  ["the run's own folder", () => runWith({ markdown: at("new") }), /folder that --out needs/],
  ["the other output", () => runWith({ markdown: at("a"), junit: at("a/b.xml") }), /same file/],
  ["the list of baselines", () => trend(at("nights"), { markdown: at("nights/baseline.json") }), /of nights/],
  ["a dataset's card", () => compareWith({ markdown: at("dataset/README.md") }), /belongs to the dataset/],
  ["a task file", () => runWith({ task: at("task"), markdown: at("task") }), /an input/],
  ["the config", async () => withConfig({ config: at("config"), junit: at("config") }), /an input/],
  ["a file that a module imports", () => runWith({ markdown: at("helper.mjs") }), /no \.md file/],
  ["a model's weights", () => runWith({ junit: at("weights") }), /no \.xml file/],
  [
    "a task file, by a picture",
    () => listCommand({ kinds: true, picture: at("task.yaml") }),
    /no \.png file/,
  ],
  ["a run's overview", () => drawTasks(at("task.yaml"), at("run")), OF_A_RUN],
  ["a run's frames", () => replay(at("run"), { out: at("run/frames") }), OF_A_RUN],
  ["a run's records, by a video", () => replay(at("run"), { video: at("run/records/a.gif") }), OF_A_RUN],
  ["a run's records, by a report", () => report(at("run"), { out: at("run/records/page") }), OF_A_RUN],
  ["a run's records, by blame", () => blame(at("run"), { out: at("run/records") }), OF_A_RUN],
  ["a run's frames, by a probe", () => probe({ policy: "idle", out: at("run/frames") }), OF_A_RUN],
  ["a run's report, by rules", () => compareSwitching({ out: at("run/report") }), OF_A_RUN],
  [
    "a run's report, by an export",
    () => exportDataset("lerobot", at("run"), { out: at("run/report/episodes") }),
    OF_A_RUN,
  ],
  ["a config, by sheets", () => sheet(at("dataset"), { out: at("dataset/subtask_states") }), /the dataset/],
  [
    "a config, by answers",
    () => score("verification", at("dataset"), { verifier: "learned", out: at("dataset/causal") }),
    /the dataset/,
  ],
])("an output over %s is refused, and nothing is written", async (_, command, message) => {
  const state = () => [readdirSync(at("."), { recursive: true }), allText(at("."))];
  const before = state();
  await expect(command()).rejects.toThrow(message);
  expect(state()).toEqual(before);
});

test("a report can go in a run's folder, to a device, and over an earlier one", async () => {
  const at = project();
  const outputs = { markdown: at("run/summary.md"), junit: newFile("step_summary_1", "earlier text") };
  for (let i = 0; i < 2; i++) await compare(at("run"), at("run"), outputs);
  expect(readFileSync(outputs.junit, "utf8")).toMatch(/<testsuites/);
  checkOutputs({ markdown: "/dev/null", junit: at("new/junit.xml"), out: at("new") });
  checkOutputs({ out: at("run/blame/planner") });
});

test("Markdown cannot be mixed into the JSON", async () => {
  expectRefusal(await tableloop("trend --json --markdown /dev/stdout", [at("nights")]), /prints its JSON/);
});

test("new sheets replace all the earlier ones, and nobody else's files", async () => {
  const out = newFolder();
  const draw = (frames) => sheet(at("dataset"), { out, frames });
  const visible = () => readdirSync(out).filter((name) => !name.startsWith("."));
  newFile("notes.png", "mine", out);
  await replaceSheets(out, 3, async (paths) => {
    for (const path of paths) writeFileSync(path, basename(path));
  });
  expect((await draw(1)).pictures).toEqual([join(out, "sheet-1.png")]);
  expect(visible()).toEqual(["notes.png", "sheet-1.png"]);

  await expect(replaceSheets(out, 2, () => Promise.reject(new Error("no picture")))).rejects.toThrow(
    "no picture",
  );
  expect(visible()).toEqual(["notes.png", "sheet-1.png"]);

  newFile("sheet-1.png", "with my remarks", out);
  await expect(draw(1)).rejects.toThrow(/sheet-1\.png was not drawn here/);
  expect(readFileSync(join(out, "sheet-1.png"), "utf8")).toBe("with my remarks");
});
