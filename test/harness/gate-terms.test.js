import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compare, promote, run } from "../../harness/index.ts";
import { inheritedOptions } from "../../harness/nightly/like-baseline.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { packageFile } from "../../sim/package-file.ts";
import { tableloop, tableloopWith } from "../support/cli.js";
import { newFolder } from "../support/files.js";
import { madeUpRun, saveRun, taskIds } from "../support/made-up-runs.js";

const SHORT = { task: "cube-in-bowl", seeds: "0..1", maxSteps: 4, workers: 1 };
const saved = (tasks, outcome) => saveRun(madeUpRun(taskIds(tasks), 10, outcome), newFolder());

test("one collapsed task of 64 exits 1, and is named in the terminal, Markdown and JUnit", async () => {
  const [markdown, junit] = ["out.md", "out.xml"].map((name) => join(newFolder(), name));
  const runs = [() => true, (task) => task !== 41].map((outcome) => saved(64, outcome));
  const { code, stdout } = await tableloopWith({}, "compare", [
    ...runs,
    "--markdown",
    markdown,
    "--junit",
    junit,
  ]);
  expect(code).toBe(1);
  for (const text of [stdout, readFileSync(markdown, "utf8")])
    expect(text).toContain("task-41 (10/10 to 0/10)");
  expect(readFileSync(junit, "utf8")).toMatch(/name="task-41">\s*<failure/);
  expect(readFileSync(junit, "utf8")).toContain('failures="2"');
});

test("part of the baseline passes only if compare asks for that part", async () => {
  const runs = [64, 2].map((tasks) => saved(tasks, () => true));
  expect((await tableloop("compare", runs)).code).toBe(3);
  expect((await tableloop("compare", runs, "--task task-0 --task task-1")).code).toBe(0);
  await expect(compare(...runs, { task: ["task-0", "cube-in-bowl"] })).rejects.toThrow(
    /no run has .*cube-in-bowl/,
  );
});

test("a candidate takes the baseline's system and terms, and a name of its own", async () => {
  const system = { policy: "random", planner: "none", controlHz: 10 };
  const baseline = await run({ ...SHORT, ...system, name: "monday", out: newFolder() });
  const candidate = await run({ baseline: baseline.out, workers: 1, out: newFolder() });
  expect(candidate.comparison).toMatchObject({ verdict: "pass", rule: "identical", differences: [] });
  expect(candidate.oracleParts).toEqual([]);
  expect(candidate.name).not.toBe("monday");

  const notes = [];
  const aided = await run(
    { baseline: baseline.out, planner: "oracle", workers: 1, out: newFolder() },
    { onNote: (note) => notes.push(note) },
  );
  expect(notes.join("\n")).toMatch(/cannot pass.*an oracle's planner/);
  expect(aided.comparison.verdict).toBe("undecided");
});

test("a baseline's name, cache and shard are never taken, nor its preset's rate under another preset", () => {
  const manifest = readManifest(packageFile("test/fixtures/run-v1"));
  const served = {
    ...manifest,
    settings: { ...manifest.settings, name: "monday", preset: "droid", controlHz: 15, shard: "1/2" },
    options: {
      policy: "openpi://localhost:1",
      preset: "droid",
      cache: "/answers",
      shard: "1/2",
      concurrency: 8,
    },
  };
  const parts = { planner: "oracle", grounding: "oracle", switching: "oracle", prompt: "marks" };
  expect(inheritedOptions({}, served)).toEqual({
    ...parts,
    policy: "openpi://localhost:1",
    preset: "droid",
    controlHz: 15,
  });
  expect(inheritedOptions({ preset: "libero" }, served)).toEqual({
    ...parts,
    policy: "openpi://localhost:1",
  });
  expect(inheritedOptions({ policy: "idle" }, served)).toEqual({ ...parts, controlHz: 15 });
});

test("a rate that nobody chose gives way to a preset's, however many nights have handed it on", async () => {
  const first = await run({ ...SHORT, seeds: 0, policy: "idle", planner: "none", out: newFolder() });
  const second = await run({ baseline: first.out, workers: 1, out: newFolder() });
  const served = { policy: "openpi://localhost:1", preset: "droid" };
  expect(inheritedOptions(served, readManifest(second.out))).not.toHaveProperty("controlHz");
});

test("the model server in OPENAI_BASE_URL is the candidate's, and the baseline's is taken only without it", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const manifest = readManifest(packageFile("test/fixtures/run-v1"));
  const baseline = { ...manifest, options: { model: "m", baseUrl: "http://localhost:1/v1" } };
  vi.stubEnv("OPENAI_BASE_URL", "");
  expect(inheritedOptions({}, baseline).baseUrl).toBe("http://localhost:1/v1");
  vi.stubEnv("OPENAI_BASE_URL", "http://localhost:2/v1");
  expect(inheritedOptions({}, baseline)).not.toHaveProperty("baseUrl");
});

test.each([
  ["rules", "goal rules"],
  ["physics", "physics"],
])(
  "a baseline from other %s is undecided, and the printed command makes one that passes",
  async (key, words) => {
    const nights = newFolder();
    const [old, tonight] = ["old", "to night"].map((name) => join(nights, name));
    await run({ ...SHORT, policy: "idle", planner: "none", out: old });
    const manifest = readManifest(old);
    manifest.fingerprints[key] = "earlier";
    writeFileSync(join(old, "manifest.json"), JSON.stringify(manifest));
    await promote(old);
    const { verdict, reason } = (await run({ baseline: nights, workers: 1, out: tonight })).comparison;
    expect([verdict, reason]).toEqual(["undecided", expect.stringContaining(`other ${words},`)]);
    execSync(reason.split("\n").at(-1), { cwd: newFolder(), stdio: "pipe" });
    expect(await compare(nights, tonight)).toMatchObject({ verdict: "pass", differences: [] });
  },
);
