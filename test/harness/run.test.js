import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { run } from "../../harness/index.ts";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";
import { sharedRun } from "../support/shared-runs.js";

const QUICK = "--task cube-in-bowl --policy random --max-steps 20";

test("learned solves most of smoke, and the summary and picture say so", async () => {
  const summary = await summaryOf("--seeds 100..103");
  expect(summary).toMatchObject({ episodes: 24, errors: 0 });
  expect(summary.successes).toBeGreaterThanOrEqual(20);
  expect(summary.tasks.map(({ episodes }) => episodes)).toEqual(Array(6).fill(4));
  expect(linesOf(summary.out).filter(({ outcome }) => outcome === "success").length).toBe(summary.successes);
  expect((await sharp(summary.picture).stats()).entropy).toBeGreaterThan(4);
  expect(readRecord(summary.out, { task: "can-in-bin", seed: 100 }).oracleParts).toEqual([]);
  expect(statSync(packageFile("policies/learned.onnx")).size).toBeLessThan(1e7);
});

test.each(["--prompt blank", "--policy idle"])("nothing is solved with %s", async (flags) => {
  expect(await summaryOf("--seeds 100 --workers 1", flags)).toMatchObject({
    episodes: 6,
    successes: 0,
    errors: 0,
  });
});

test.each(["--planner none", "--prompt blank", "--control-hz 15", "--control-hz 50"])(
  "scripted also works with %s",
  async (flags) => {
    expect(
      await summaryOf(
        "--task banana-and-sponge --task open-drawer --seeds 100 --policy scripted --workers 1",
        flags,
      ),
    ).toMatchObject({ successes: 2 });
  },
);

test("the digest is the same across workers, interleaving, processes and code, and differs with the seeds", async () => {
  const flags = "--task cube-in-bowl --task two-cubes-on-tray --max-steps 60 --seeds";
  const { digest } = await summaryOf(flags, "0..2 --workers 1");
  expect((await tableloopWith({}, "run --json", flags, "2,0,1 --workers 2")).json.digest).toBe(digest);
  expect((await summaryOf(flags, "0..2 --workers 1 --concurrency 4")).digest).toBe(digest);
  expect(
    (
      await run({
        task: ["two-cubes-on-tray", "cube-in-bowl"],
        maxSteps: 60,
        seeds: [0, 1, 2],
        out: newFolder(),
      })
    ).digest,
  ).toBe(digest);
  const other = await summaryOf(flags, "1..3");
  expect(other.digest).not.toBe(digest);
  expect(new Set(linesOf(other.out).map((line) => line.digest)).size).toBe(6);
});

test("resuming with other settings names them and changes nothing", async () => {
  const { out } = await sharedRun(`${QUICK} --seeds 0`);
  const before = readFileSync(join(out, "episodes.jsonl"), "utf8");
  expectRefusal(
    await tableloop("run", QUICK, "--seeds 0..1 --policy idle --out", [out]),
    /seeds was 0, now 0\.\.1; policy was random, now idle/,
  );
  expect(readFileSync(join(out, "episodes.jsonl"), "utf8")).toBe(before);
});

test("resuming after the policy's file changed is refused", async () => {
  const policy = newFile("policy.mjs", "export default () => ({ act: () => [0, 0, 0, 0, 0, 0, 0] })");
  const { out } = await summaryOf(QUICK, "--seeds 0 --policy", [policy]);
  writeFileSync(policy, "export default () => ({ act: () => [0, 0, 0, 0, 0, 0, 1] })");
  expectRefusal(
    await tableloop("run", QUICK, "--seeds 0 --policy", [policy, "--out", out]),
    /policy file was \w+, now \w+/,
  );
});

test("a folder of other files is left alone", async () => {
  const folder = dirname(newFile("thesis.tex", ""));
  expectRefusal(await tableloop("run", QUICK, "--out", [folder]), /not empty/);
  expect(existsSync(join(folder, "manifest.json"))).toBe(false);
});

test("a config file gives the flags, finds files beside itself, and yields to a flag", async () => {
  const config = newFile(
    "nightly.yaml",
    "task: [mine.yaml]\npolicy: idle\nseeds: [1, 3..4]\nmax-steps: 7\nout: out\njson: true\n",
  );
  newFile("mine.yaml", readFileSync(packageFile("examples/task.yaml")), dirname(config));
  const { json } = await tableloop("run --max-steps 3 --config", [config]);
  expect(json).toMatchObject({ episodes: 3, meanSteps: 3, out: join(dirname(config), "out") });
});

test("a task id that is markup and a path stays text", async () => {
  const id = "../</script><b>&|=1+1";
  const task = newFile(
    "t.json",
    JSON.stringify({
      id,
      instruction: "<span>&\u0000",
      objects: { c: { kind: "cube" }, b: { kind: "bowl" } },
      goals: [{ put: "c", in: "b" }],
    }),
  );
  const summary = await summaryOf("--policy idle --max-steps 2 --seeds 0 --task", [task]);
  expect(summary.tasks[0].id).toBe(id);
  expect(readRecord(summary.out, { task: id, seed: 0 }).scene.task).toBe(id);
});
