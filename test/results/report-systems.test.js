// Which system a report's rates and commands are about.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, tableloop } from "../support/cli.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { card, copyOf, editJson, inShell, open, reportOf, rewriteLines, rowsOf } from "../support/report.js";

const policyThatMoves = (x) =>
  `export const actionSpace = "ee_delta"; export default () => ({ act: () => [${x}, 0, 0, 0, 0, 0, 0] });`;
const FLIP = "episode?name=cube-in-bowl_0";
const OLD_NIGHTS = { out: packageFile("test/fixtures/nights-v1") };

let [checkpoint, nights, written] = [];

/** One file is overwritten between the nights. The baseline solves both its seeds, and the run 8 of 10, but not seed 0. */
beforeAll(async () => {
  [checkpoint, nights] = [newFile("latest.mjs", ""), newFolder()];
  const night = async (folder, x, flags, failed) => {
    const out = join(nights, folder);
    writeFileSync(checkpoint, policyThatMoves(x));
    const { code, stderr } = await tableloop(`run --task cube-in-bowl --max-steps 2 --workers 1 ${flags}`, [
      "--policy",
      checkpoint,
      "--out",
      out,
    ]);
    expect(code, stderr).toBe(0);
    rewriteLines(out, (lines) =>
      lines.map((line) =>
        failed.includes(line.seed) ? line : { ...line, outcome: "success", cause: null, causeStep: null },
      ),
    );
    return out;
  };
  const baseline = await night("monday", 0.01, "--seeds 0..1 --name step-1000 --planner oracle", []);
  const run = await night("tuesday", -0.01, "--seeds 0..9 --name step-2000 --planner none", [0, 9]);
  written = await reportOf(run, ["--baseline", baseline, "--nights", nights]);
});

test("with a baseline on fewer seeds, the headline has the run's rate, and labels that of the pairs", async (context) => {
  const page = await open(context, written);
  const figures = await card(page, "Verdict").locator("dl > div").allInnerTexts();
  expect(figures.slice(0, 2).map((figure) => figure.split("\n"))).toEqual([
    ["Success of this run", "80.0%", "8 of 10 episodes"],
    ["Baseline → run, on 2 pairs", "100.0% → 50.0%", "2/2 → 1/2"],
  ]);
});

test("every view names the system, and the parts that read true state", async (context) => {
  const before = "step-1000 · true state read by: planner, grounding, switching";
  const after = "step-2000 · no part reads true state";
  const page = await open(context, written);
  const systemsIn = (within) => within.locator(".system").allInnerTexts();
  expect(await systemsIn(card(page, "Verdict"))).toEqual([before, after]);
  expect(await systemsIn(card(page, "Trend"))).toEqual([after, before]);
  for (const address of ["overview", "episodes", FLIP]) {
    await page.goto(new URL(`#${address}`, page.url()).href);
    expect(await systemsIn(page.getByRole("banner"))).toEqual([after]);
  }
  await card(page, "Episode").locator("figure.run").waitFor();
  expect(await systemsIn(card(page, "Episode"))).toEqual([before, after]);
});

test("the baseline's command refuses a checkpoint that was overwritten, and runs one that is put back", async (context) => {
  const page = await open(context, written, FLIP);
  expect(await card(page, "Repeat it").getByRole("note").allInnerTexts()).toEqual([
    expect.stringContaining(`Both runs read ${checkpoint}, but its hash changed`),
  ]);
  const [again] = await page.locator(".command code").allTextContents();
  expectRefusal(await inShell(`${again} --workers 1`), /hash/);

  writeFileSync(checkpoint, policyThatMoves(0.01));
  const out = newFolder();
  await inShell(`${again} --workers 1 --out ${out}`);
  const digestIn = (folder) => linesOf(folder).find(({ seed }) => seed === 0).digest;
  expect(digestIn(out)).toBe(digestIn(join(nights, "monday")));
  expect(digestIn(out)).not.toBe(digestIn(join(nights, "tuesday")));
});

test("a comparison from before labels takes them from its baseline, or says that it has none", async (context) => {
  const copy = copyOf(OLD_NIGHTS);
  const page = await open(context, await reportOf(join(copy, "second")));
  const systems = () => card(page, "Verdict").locator(".system").allInnerTexts();
  const own = "idle · true state read by: planner, grounding, switching";
  expect(await systems()).toEqual([
    "scripted · true state read by: planner, grounding, switching, policy",
    own,
  ]);
  expect(await rowsOf(card(page, "Blame"))).not.toEqual([]);

  rmSync(join(copy, "first"), { recursive: true });
  await reportOf(join(copy, "second"));
  await page.reload();
  expect(await systems()).toEqual([expect.stringContaining("not recorded"), own]);
});

test("the keys in an older run's files never reach the page, and a stop token stays in its command", async (context) => {
  const copy = copyOf(OLD_NIGHTS);
  const edit = (path, change) => editJson(join(copy, path), change);
  const fieldsOf = (night) => ({ api_key: `hunter2-${night}`, stop_token: "END" });
  const urlOf = (night) => `http://localhost:8080/Zq8hunter2x7Lm3${night}/v1`;
  for (const night of ["first", "second"])
    edit(`${night}/manifest.json`, ({ options, settings }) => {
      const model = { planner: "vlm", model: "qwen", baseUrl: urlOf(night) };
      Object.assign(options, model, { modelOptions: fieldsOf(night) });
      Object.assign(settings, model, { modelOptions: JSON.stringify(fieldsOf(night)) });
    });
  edit("second/comparison.json", ({ finding }) =>
    finding.differences.push(
      `modelOptions was ${JSON.stringify(fieldsOf("gone"))}, now ${JSON.stringify(fieldsOf("second"))}`,
      `baseUrl was ${urlOf("gone")}, now ${urlOf("second")}`,
    ),
  );
  rewriteLines(join(copy, "second"), (lines) =>
    lines.map((line) => ({ ...line, message: "no such key: hunter2-second" })),
  );
  const report = await reportOf(join(copy, "second"));
  expect(report.verdict).toBe("undecided");
  expect(allText(join(report.page, ".."))).not.toContain("hunter2");

  const page = await open(context, report, FLIP);
  const [again] = await page.locator(".command code").allTextContents();
  expect(again).toContain(`--model-options '{"api_key":"[key]","stop_token":"END"}'`);
  expect(await card(page, "Repeat it").getByRole("note").allInnerTexts()).toEqual([
    "No hash can check the model qwen. Serve the weights of idle there first.",
    expect.stringMatching(/^Keys are not shown.*--base-url and --model-options/),
  ]);
});

/** Made-up results on top of an older run. Each task's `successes` are its first seeds. */
function madeUp(seeds, successes) {
  const folder = copyOf({ out: join(OLD_NIGHTS.out, "first") });
  const ids = Object.keys(successes);
  editJson(join(folder, "manifest.json"), (manifest) => {
    manifest.settings.seeds = `0..${seeds - 1}`;
    manifest.tasks = ids.map((id) => ({ ...manifest.tasks[0], id }));
  });
  const lineOf = (task, seed) => ({
    task,
    seed,
    ...(seed < successes[task] && { outcome: "success", cause: null }),
  });
  rewriteLines(folder, ([line]) =>
    ids.flatMap((task) =>
      Array.from({ length: seeds }, (_, seed) => ({
        ...line,
        digest: `${seed < successes[task]}`,
        ...lineOf(task, seed),
      })),
    ),
  );
  return folder;
}

test("a task that collapsed, or may have, is marked and comes first", async (context) => {
  const baseline = madeUp(10, { steady: 10, wobbly: 10, rare: 4, fallen: 10 });
  const run = madeUp(10, { steady: 10, wobbly: 9, rare: 0, fallen: 0 });
  const page = await open(context, await reportOf(run, ["--baseline", baseline]));
  expect(await card(page, "Verdict").innerText()).toMatch(/^Regression.*fallen \(10\/10 to 0\/10\)/s);
  expect(await rowsOf(card(page, "Tasks that moved"))).toEqual([
    ["fallen worse", "10/10 → 0/10", "", "-100.0"],
    ["rare undecided", "4/10 → 0/10", "", "-40.0"],
    ["wobbly", "10/10 → 9/10", "", "-10.0"],
  ]);
});

test("the command that makes an older baseline again can be copied from the verdict", async (context) => {
  const baseline = join(copyOf(OLD_NIGHTS), "first");
  const page = await open(
    context,
    await reportOf(join(nights, "monday"), ["--baseline", baseline, "--out", newFolder()]),
  );
  expect(await card(page, "Verdict").locator("code").textContent()).toMatch(
    /^node .* run .*--policy scripted/,
  );
});
