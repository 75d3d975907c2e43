import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { replay, run } from "../../harness/index.ts";
import { resultOf } from "../../results/record.ts";
import { packRecord, readRecord, recordPath } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFolder } from "../support/files.js";

const KEY = { task: "cube-in-bowl", seed: 1 };
const ONLY_KEY = `--task ${KEY.task} --seeds ${KEY.seed}`;
const BASELINE = packageFile("test/baseline");
let original;
beforeAll(async () => {
  original = (
    await summaryOf("--task cube-in-bowl --task open-drawer --seeds 0..1 --policy scripted --workers 1")
  ).out;
});

const replaying = (folder, ...flags) => tableloop("replay --workers 1", [folder], ...flags);

async function copyWith(change) {
  const folder = newFolder();
  cpSync(original, folder, { recursive: true });
  const record = JSON.parse(JSON.stringify(readRecord(folder, KEY)));
  change(record);
  writeFileSync(recordPath(folder, KEY), (await packRecord(record)).bytes);
  return folder;
}

test("a run replays", async () => {
  const { code, json, stderr } = await replaying(original, "--json");
  expect(stderr).not.toContain("other physics");
  expect([code, json]).toEqual([
    0,
    {
      episodes: 4,
      divergence: null,
      differences: [],
      otherRules: false,
      framed: 0,
      pictures: null,
      video: null,
    },
  ]);
});

test.each([BASELINE, `${BASELINE}-imported`])(
  "the simulator repeats the physics, labels and frames of %s",
  async (folder) => {
    const { stdout } = await tableloopWith({}, "replay", [folder]);
    expect(stdout, "If the change is meant, run: npm run baseline").toMatch(
      /^.* repeats? exactly\.\nframes +compared in (\d+) of \1/,
    );
  },
);

test("other physics is traced to its first step and body", async () => {
  const folder = await copyWith(({ scene }) => {
    scene.world.bodies.find(({ name }) => name === "cube").mass *= 1.5;
  });
  const { steps, scene } = readRecord(original, KEY);
  const cube = scene.world.bodies.findIndex(({ name }) => name === "cube");
  const touched = steps.findIndex(({ contacts }) => contacts.flat().includes(cube));
  const { divergence, differences } = await replay(folder, { workers: 1 });
  expect(divergence).toMatchObject({ ...KEY, kind: "physics", body: "cube" });
  expect(divergence.step).toBeLessThanOrEqual(touched);
  expect(differences.filter(({ task, seed }) => task !== KEY.task || seed !== KEY.seed)).toEqual([]);
});

test("a frame that differs is named with its step and camera, and drawn", async () => {
  const [folder, out] = [await copyWith(() => {}), newFolder()];
  await replay(folder, { task: KEY.task, seeds: KEY.seed, saveFrames: true, workers: 1 });
  const path = join(folder, "frames", "cube-in-bowl_1.png");
  const { data, info } = await sharp(path).raw().toBuffer({ resolveWithObject: true });
  data[data.length - 1] ^= 4;
  await sharp(data, { raw: info }).toFile(path);
  const { code, stdout } = await replaying(folder, ONLY_KEY, ["--out", out]);
  const last = readRecord(folder, KEY).steps.length - 1;
  expect(stdout).toContain(
    `at step ${last}: the wrist camera's frame differs in 1 of 12544 pixels, by up to 4`,
  );
  expect(code).toBe(1);
  expect((await sharp(join(out, "cube-in-bowl_1.png")).metadata()).height).toBe(3 * info.height);
});

test.each([
  [
    "one action",
    (record) => (record.steps[12].action[0] += 0.0001),
    /cube-in-bowl, seed 1, differs at step 13: the hand is 0\.\d+ mm/,
  ],
  [
    "one label",
    (record) => (record.steps[5].verdicts[0].achieved = true),
    /at step 5: the verdict on "put the red cube in the bowl"/,
  ],
  [
    "an action in a way that moves nothing",
    (record) => (record.steps[0].action[6] = -0.5),
    /does not match its digest/,
  ],
])("a record with %s changed fails", async (_, change, message) => {
  const { code, stdout } = await replaying(await copyWith(change), ONLY_KEY);
  expect(stdout).toMatch(message);
  expect(code).toBe(1);
});

test("a run that other rules judged keeps its labels, says so, and is still checked for its motion", async () => {
  const { out } = await run({
    task: KEY.task,
    seeds: KEY.seed,
    perturb: "disturbance",
    policy: "scripted",
    workers: 1,
    out: newFolder(),
  });
  const key = { ...KEY, perturbation: "disturbance" };
  const record = readRecord(out, key);
  expect(record.steps.some(({ disturbed }) => disturbed !== undefined)).toBe(true);
  // Those rules never credited the goal.
  for (const { verdicts } of record.steps) verdicts[0].achieved = false;
  record.success = false;
  const store = async () => {
    writeFileSync(recordPath(out, key), (await packRecord(record)).bytes);
    writeFileSync(join(out, "episodes.jsonl"), `${JSON.stringify(resultOf(record))}\n`);
  };
  await store();
  const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  manifest.fingerprints.rules = "0".repeat(64);
  writeFileSync(join(out, "manifest.json"), JSON.stringify(manifest));
  const { code, stdout } = await replaying(out);
  expect(stdout).toMatch(/repeats in motion\.\nlabels +kept as stored, and not compared: other goal rules/);
  expect(code).toBe(0);

  record.steps[12].action[0] += 0.001;
  await store();
  expect((await replay(out, { workers: 1 })).differences).toMatchObject([{ kind: "physics", step: 13 }]);
});

test("a line of episodes.jsonl that its record does not bear out fails", async () => {
  const path = join(await copyWith(() => {}), "episodes.jsonl");
  writeFileSync(path, readFileSync(path, "utf8").replace('"success"', '"failure"'));
  expect((await replaying(dirname(path))).stdout).toMatch(/does not match its outcome/);
});

test("a damaged record is named", async () => {
  const folder = await copyWith(() => {});
  writeFileSync(recordPath(folder, KEY), "junk");
  expectRefusal(await replaying(folder), /cube-in-bowl_1\.json\.gz: the record is missing or damaged/);
});

test.each(["gif", "webp"])(
  "--video writes a %s with the crosshair first and the subgoal achieved last",
  async (ending) => {
    const path = join(newFolder(), `episode.${ending}`);
    expect((await replaying(original, ONLY_KEY, ["--video", path])).code).toBe(0);
    const { pages, height } = await sharp(path).metadata();
    const greens = async (page, top, rows) => {
      const data = await sharp(path, { page })
        .extract({ left: 0, top, width: 340, height: rows })
        .removeAlpha()
        .raw()
        .toBuffer();
      return data.filter(
        (value, i) => i % 3 === 1 && value > data[i - 1] + (top ? 40 : 130) && value > data[i + 1] + 30,
      ).length;
    };
    expect(pages).toBeGreaterThan(25);
    expect(await greens(0, 0, 360)).toBeGreaterThan(50 + (await greens(pages - 1, 0, 360)));
    expect(await greens(0, height - 50, 50)).toBe(0);
    expect(await greens(pages - 1, height - 50, 50)).toBeGreaterThan(50);
  },
);

test("a run folder of format version 1 opens and replays", async () => {
  const { code, json, stderr } = await tableloop("replay --json", [packageFile("test/fixtures/run-v1")]);
  expect([code, json.episodes]).toEqual([0, 1]);
  expect(stderr).toContain("made with other physics");
});
