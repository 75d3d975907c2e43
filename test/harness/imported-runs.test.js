// What is done with runs, on the made-up imported suite.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { beforeAll, describe, expect, test } from "vitest";
import { DATASET_PRESET } from "../../harness/run/setup/training-scenes.ts";
import { readRecord } from "../../results/store/records.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { expectRefusal, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { exported, rowsOf } from "../support/datasets.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { importMadeUp, MAT_POLICY, ON_THE_MAT, SUITE } from "../support/imported.js";
import { ORIGIN } from "../support/imported-task.js";
import { copyOf, editJson } from "../support/report.js";

const FLAGS = ["--task", ON_THE_MAT, "--policy", MAT_POLICY, "--seeds", "0..1", "--workers", "1"];
const OTHER_HASH = "0".repeat(64);
const withoutImport = (...parts) => tableloopWith({ TABLELOOP_CACHE: newFolder() }, ...parts);
const assetsIn = (folder) => readdirSync(join(folder, "assets")).sort();

const inImportedWorld = (position) => position.map((each, axis) => expect.closeTo(each + ORIGIN[axis], 5));

function withFingerprint(key, run = solved) {
  const folder = copyOf(run);
  editJson(join(folder, "manifest.json"), ({ fingerprints }) => {
    fingerprints[Object.keys(fingerprints).find((name) => name.startsWith(key))] = OTHER_HASH;
  });
  return folder;
}

let solved;
beforeAll(async () => {
  await importMadeUp();
  solved = await summaryOf(FLAGS);
});

describe("a run", () => {
  test("has both rates and a picture", () => {
    expect(solved).toMatchObject({ successes: 2, strictSuccesses: 2, strictRate: 1 });
    expect(solved.tasks[0].strictInterval).toEqual(solved.interval);
    expect(existsSync(solved.picture)).toBe(true);
  });

  test("is the same when merged from shards, and has its assets", async () => {
    const shards = [await summaryOf(FLAGS, "--shard 1/2"), await summaryOf(FLAGS, "--shard 2/2")];
    const merged = await withoutImport("merge --json --out", [newFolder(), ...shards.map(({ out }) => out)]);
    expect(merged.json).toMatchObject({ digest: solved.digest, strictRate: 1 });
    expect(assetsIn(merged.json.out)).toEqual(assetsIn(solved.out));
  });

  test("resumes by mending its assets from the cache, and runs only the episode that it lacks", async () => {
    const out = copyOf(solved);
    const [damaged, missing] = assetsIn(out).map((name) => join(out, "assets", name));
    const [lost, kept] = readdirSync(join(out, "records")).map((name) => join(out, "records", name));
    const [whole, written] = [readFileSync(damaged), statSync(kept).mtimeMs];
    writeFileSync(damaged, "damaged");
    for (const path of [missing, lost]) rmSync(path);
    expect((await summaryOf(FLAGS, ["--out", out])).digest).toBe(solved.digest);
    expect([readFileSync(damaged), existsSync(missing), statSync(kept).mtimeMs]).toEqual([
      whole,
      true,
      written,
    ]);
  });

  test("takes the four perturbations that apply as `all`, and only a delay changes a blind policy's motion", async () => {
    const { out, perturbations } = await summaryOf(FLAGS, "--seeds 0 --max-steps 6 --perturb all");
    const digests = Object.fromEntries(
      linesOf(out).map(({ perturbation, digest }) => [perturbation, digest]),
    );
    expect(perturbations.map(({ name }) => name).sort()).toEqual([
      "camera",
      "delay",
      "light",
      "noise",
      "none",
    ]);
    expect([digests.camera, digests.light]).toEqual([digests.none, digests.none]);
    expect(digests.delay).not.toBe(digests.none);
    expect((await tableloop("replay --json --workers 1", [out])).json).toMatchObject({
      episodes: 5,
      divergence: null,
    });
  });

  const joints = 'export const actionSpace = "joint_velocity"; export default () => ({ act: () => [] });';
  test.each([
    ["the default policy", () => [], /never trained.*--policy/],
    ["Chromium", () => ["--policy", MAT_POLICY, "--renderer", "chromium"], /Leave out --renderer chromium/],
    [
      "a module that moves joints",
      () => ["--policy", newFile("joints.mjs", joints), "--planner", "oracle"],
      /no joint_velocity actions/,
    ],
  ])("refuses %s before any work, as a probe does", async (_, flags, message) => {
    const out = newFolder();
    for (const command of ["run", "probe"])
      expectRefusal(
        await tableloop(command, "--seeds 0 --task", ON_THE_MAT, ["--out", out], flags()),
        message,
      );
    expect(readdirSync(out)).toEqual([]);
  });
});

describe("replay", () => {
  test("needs only the run folder, also for a video", async () => {
    const video = join(newFolder(), "episode.gif");
    const { out } = await summaryOf(FLAGS, "--seeds 0 --max-steps 4");
    const { json } = await withoutImport("replay --json --workers 1", [out, "--video", video]);
    expect(json).toMatchObject({ episodes: 1, divergence: null, otherRules: false, video });
    expect(readFileSync(video, "latin1")).toMatch(/^GIF/);
    expectRefusal(await tableloop("replay --video --renderer chromium", [out]), /default renderer/);
  });

  test("tells of other physics and other predicates", async () => {
    const replayed = (key) => tableloop("replay --json --workers 1 --seeds 0", [withFingerprint(key)]);
    expect((await replayed("mujoco")).stderr).toContain("other physics");
    expect((await replayed("predicates")).json.otherRules).toBe(true);
  });

  test("tells of another imported motion, from the run's seed 0 or else from the import", async () => {
    const later = await summaryOf(FLAGS, "--seeds 1 --max-steps 2");
    const isNoted = async (command, folder) =>
      (await command("replay --json --workers 1 --seeds 1", [folder])).stderr.includes("other physics");
    expect(await isNoted(withoutImport, withFingerprint("motion"))).toBe(true);
    expect(await isNoted(tableloop, withFingerprint("motion", later))).toBe(true);
    expect([await isNoted(tableloop, solved.out), await isNoted(tableloop, later.out)]).toEqual([
      false,
      false,
    ]);
  });
});

describe("the gate", () => {
  test("inherits a night's tasks, and passes an equal candidate", async () => {
    const nights = newFolder();
    await tableloop("promote", [solved.out, "--nights", nights]);
    const { comparison } = await summaryOf("--workers 1", [
      "--baseline",
      nights,
      "--out",
      join(nights, "next"),
    ]);
    expect(comparison).toMatchObject({ verdict: "pass", rule: "identical", strict: { gain: 0 } });
    expect((await tableloop("trend", [nights])).stdout).toMatch(/95% interval +strict +its interval/);
  });

  test.each([
    ["mujoco", "other physics"],
    ["motion", "other physics"],
    ["predicates", "other goal rules"],
  ])("notices another %s fingerprint", async (key, words) => {
    const { json } = await tableloop("compare --json", [withFingerprint(key), solved.out]);
    expect(json).toMatchObject({ verdict: "undecided", reason: expect.stringContaining(words) });
  });

  test("picks an imported suite out of two runs without its import", async () => {
    const { json } = await withoutImport("compare --json --suite", SUITE, [solved.out, solved.out]);
    expect(json).toMatchObject({ verdict: "pass" });
  });

  test("takes `--perturb all` as the run does, once an imported task is named", async () => {
    const own = await summaryOf(
      FLAGS.slice(2),
      "--task cube-in-bowl --seeds 0 --max-steps 1 --perturb colors,delay",
    );
    const { comparison } = await summaryOf(
      "--workers 1 --perturb all --task cube-in-bowl --task",
      ON_THE_MAT,
      ["--baseline", own.out],
    );
    expect(comparison.reason).not.toContain("lacks");
    expect(comparison.reason).toContain("covers only 2 of the baseline's 3 episodes");
  });

  test("compares a mixed run with one that has no imported task, and none of their fingerprints", async () => {
    const mixed = await summaryOf(FLAGS, "--task cube-in-bowl --seeds 0 --max-steps 2");
    const own = await summaryOf("--task cube-in-bowl --workers 1", ["--baseline", mixed.out]);
    expect(own.comparison.verdict).toBe("pass");
    expect(Object.keys(readManifest(own.out).fingerprints)).toEqual(["physics", "renderer", "rules"]);
    expect(JSON.stringify(own)).not.toMatch(/"strict/);
  });
});

test("`tasks` lists and shows imported tasks", async () => {
  expect((await tableloop("tasks list --json --suite", SUITE)).json.map(({ id }) => id)).toContain(
    ON_THE_MAT,
  );
  const [shown] = (await tableloop("tasks show --json --seeds 0", ON_THE_MAT, ["--out", newFolder()])).json;
  expect(shown.objects.map(({ name }) => name)).toEqual(expect.arrayContaining(["block_1", "mat_1"]));
  expect(shown.subgoals).toEqual(["put the block on the mat"]);
  expect(existsSync(shown.picture)).toBe(true);
});

test("`tasks check` proves one", async () => {
  const { json } = await tableloop("tasks check --json --seeds 0 --workers 1", ON_THE_MAT);
  expect(json).toEqual({ tasks: 1, episodes: 1, failures: [] });
});

test("`probe` sends a server the imported world's own positions", async () => {
  const { policy } = await fakePolicyServer(() => [[0, 0, 0, 0, 0, 0, -1]]);
  const { json, stderr } = await tableloop("probe --json --preset libero --seeds 0 --task", ON_THE_MAT, [
    "--policy",
    policy,
    "--out",
    newFolder(),
  ]);
  expect(json.fault, stderr).toBeNull();
  const { position } = readRecord(solved.out, linesOf(solved.out)[0]).steps[0].robot.hand;
  const { value } = json.inputs.find(({ key }) => key === "observation/state");
  expect(value.slice(0, 3)).toEqual(inImportedWorld(position));
});

test("`blame` finds that a policy which stands still is at fault", async () => {
  const policy = newFile(
    "still.mjs",
    "export const marks = false; export default () => ({ act: () => [0, 0, 0, 0, 0, 0, -1] });",
  );
  const flags = [...FLAGS, "--policy", policy, "--seeds", "0", "--max-steps", "120"];
  const { json } = await tableloop("blame --json --workers 1", [(await summaryOf(flags)).out]);
  expect([json.run.strictRate, json.swaps.find(({ part }) => part === "policy").run.strictRate]).toEqual([
    0, 1,
  ]);
});

test("subtask-states has both labels, though an episode ends as its goal turns true", async () => {
  const { out } = await exported(
    "subtask-states",
    [solved.out],
    "--image-size 64 --keep-hidden --tags ladder",
  );
  const rows = await rowsOf(out);
  expect(rows.map(({ label }) => label).sort()).toEqual([false, false, true, true]);
  for (const { label, step, num_steps } of rows) expect(step === num_steps).toBe(label);
});

test("a lerobot dataset with the libero preset has positions in the imported world's frame", async () => {
  const run = await summaryOf("--policy scripted --seeds 0 --max-steps 3 --task", ON_THE_MAT);
  const { out } = await exported("lerobot", [run.out], "--preset libero --image-size 32 --lossless");
  const [first] = await parquetReadObjects({
    file: await asyncBufferFromFile(join(out, "data/chunk-000/file-000.parquet")),
  });
  const { position } = readRecord(run.out, linesOf(run.out)[0]).steps[0].robot.hand;
  expect(first["observation.state"].slice(0, 3)).toEqual(inImportedWorld(position));
  expect(readFileSync(join(out, DATASET_PRESET), "utf8")).toContain("imported:");
});

test.each([
  ["causal", /cannot be made from an imported task/],
  ["grounded-plans", /cannot be made from an imported task/],
  ["lerobot --renderer chromium", /default renderer/],
])("export %s is refused", async (words, message) => {
  expectRefusal(await tableloop("export", words, [solved.out, "--out", newFolder()]), message);
});
