import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { exportDataset } from "../../harness/benchmarks/export/export.ts";
import { fromAction } from "../../harness/benchmarks/lerobot/actions.ts";
import { PresetEnvironment } from "../../harness/bridge/preset-environment.ts";
import { run } from "../../harness/run/run.ts";
import { toActions } from "../../policies/remote/actions.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { fromRotationVector } from "../../sim/pose.ts";
import { newFile, newFolder } from "../support/files.js";
import { sharedRun } from "../support/shared-runs.js";

const FLAGS = "--task cube-in-bowl --policy scripted --seeds 7,20 --perturb noise --max-steps 6 --workers 1";
/** Has every convention that an export has to undo. */
const TURNED = {
  extends: "libero",
  images: { "observation/wrist_image": { camera: "wrist", size: 16, aspect: 2, flip: "both" } },
  tool: { offset: [0.01, 0, 0.1], degrees: [0, 0, 90] },
  action: { clip: null, frame: "tool" },
  gripper: { open: 1, closed: 0 },
};

let demos;
beforeAll(async () => {
  demos = (await sharedRun(FLAGS)).out;
});

const exported = async (options) =>
  (await exportDataset("lerobot", demos, { out: newFolder(), workers: 1, ...options })).out;
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const table = async (out, name) =>
  parquetReadObjects({
    file: await asyncBufferFromFile(join(out, name, "chunk-000/file-000.parquet")),
    utf8: false,
  });
const near = (values) => [...values].map((value) => expect.closeTo(value, 4));

test("fed a dataset's actions, an environment with its preset shows the dataset's states and images", async () => {
  const out = await exported({ preset: JSON.stringify(TURNED), imageSize: "24x16", lossless: true });
  const [frames, episodes] = [await table(out, "data"), await table(out, "meta/episodes")];
  expect(episodes.map(({ perturbation }) => perturbation).sort()).toEqual(["noise", "noise", "none", "none"]);
  const environment = await PresetEnvironment.open({
    options: { task: "cube-in-bowl" },
    layout: { preset: join(out, "meta/tableloop/preset.yaml") },
    cwd: process.cwd(),
  });
  for (const { seed, perturbation, dataset_from_index: from, dataset_to_index: to } of episodes) {
    let { observation } = await environment.reset({ seed: Number(seed), perturbation });
    for (const frame of frames.slice(Number(from), Number(to))) {
      expect(frame["observation.state"]).toEqual(near(observation["observation.state"].data));
      for (const key of ["observation.images.image", "observation.images.wrist_image"]) {
        const pixels = await sharp(frame[key].bytes).raw().toBuffer();
        expect(observation[key].shape).toEqual([16, 24, 3]);
        // Actions are stored as float32, which can move an edge by a pixel.
        expect(pixels.filter((value, i) => value !== observation[key].data[i]).length).toBeLessThan(12);
      }
      ({ observation } = await environment.step(frame.action));
    }
  }
  environment.close();

  const [own, given] = [environment.preset, readPreset(JSON.stringify(TURNED), "openpi")];
  expect(own).toMatchObject({ origin: given.origin, tool: given.tool, action: given.action, text: "task" });
  expect(Object.values(own.images).map(({ flip }) => flip)).toEqual(["horizontal", "both"]);
  expect(json(out, "meta/info.json").features["observation.state"].names.join()).toBe(
    "x,y,z,rx,ry,rz,finger_1,finger_2",
  );
});

test.each([
  [{ space: "ee_delta", frame: "tool", scale: [1, -2, 3, 0.1, 0.2, 0.3] }, 7],
  [{ space: "ee_delta", clip: 1 }, 7],
  [{ space: "ee_pose" }, 8],
  [{ space: "ee_pose", rotation: "axis_angle", scale: 0.5 }, 7],
  [{ space: "joint_velocity", scale: 1.5, clip: 1 }, 8],
])("a server's answer is found again from the action that it gave, for %j", (action, width) => {
  const { tool, gripper } = TURNED;
  const preset = readPreset(JSON.stringify({ action, tool, gripper, origin: [-0.6, 0, 0.9] }), "openpi");
  const numbers = (length) =>
    fc.array(
      fc.integer({ min: -100, max: 100 }).map((n) => n / 100),
      { minLength: length, maxLength: length },
    );
  const property = fc.property(numbers(width), numbers(3), (row, turn) => {
    if (action.space === "ee_pose") {
      // A rotation has two spellings, and the export's is the one that starts with a positive number.
      row[3] = 0.1 + Math.abs(row[3]);
      const size = action.rotation ? 1 : Math.hypot(...row.slice(3, 7));
      for (let i = 3; i < width - 1; i++) row[i] /= size;
    }
    const hand = fromRotationVector(turn);
    const [recorded] = toActions([row], preset, hand);
    const found = fromAction(recorded, preset, hand, "");
    const [again] = toActions([found], preset, hand);
    expect(action.rotation ? found.slice(0, 3) : found).toEqual(
      near(action.rotation ? row.slice(0, 3) : row),
    );
    expect(again.map(Math.abs)).toEqual(near(recorded.map(Math.abs)));
  });
  fc.assert(property, { seed: 1 });
});

test("a pose as a matrix has the tool's axes in its columns", () => {
  const ladder = readPreset("ladder", "openpi");
  expect(fromAction([0.4, 0.1, 0.2, 2, 0, 0, 0, 1], ladder, [1, 0, 0, 0], "")).toEqual(
    near([1, 0, 0, 0.4, 0, -1, 0, 0.1, 0, 0, -1, 0.368, 0, 0, 0, 1, 0]),
  );
});

test("a matrix and a gripper under two keys become one action, which repeats the episode", async () => {
  const policy = newFile(
    "turn.mjs",
    `export const actionSpace = "ee_pose";
    export default () => ({
      act: ({ step }) => [[0.42, step / 100, 0.24, Math.cos(step / 20), Math.sin(step / 20), 0, 0, step < 3 ? -1 : 1]],
    });`,
  );
  const options = { task: "cube-in-bowl", maxSteps: 6 };
  const source = await run({ ...options, policy, seeds: "7", controlHz: 15, workers: 1, out: newFolder() });
  const preset = JSON.stringify({ extends: "ladder", action: { key: ["pose", "grip"] } });
  const { out } = await exportDataset("lerobot", source.out, {
    preset,
    imageSize: 8,
    workers: 1,
    out: newFolder(),
  });
  const { features } = json(out, "meta/info.json");
  expect([features.action.shape, features["observation.state"].shape]).toEqual([[17], [24]]);
  const environment = await PresetEnvironment.open({
    options,
    layout: { preset: join(out, "meta/tableloop/preset.yaml") },
    cwd: process.cwd(),
  });
  const frames = await table(out, "data");
  let { observation } = await environment.reset({ seed: 7 });
  for (const frame of frames) {
    expect(frame["observation.state"]).toEqual(near(observation["observation.state"].data));
    ({ observation } = await environment.step(frame.action));
  }
  environment.close();
  expect(frames.map(({ action }) => action[16])).toEqual([1, 1, 1, 0, 0, 0]);
  expect(frames[5].action.slice(0, 4)).toEqual(near([Math.cos(0.5), Math.sin(0.5), 0, 0.42]));
});

test("by default the images are videos in the layout `lerobot`, the same bytes each time", async () => {
  const [out, again] = [
    await exported({ imageSize: "20x12" }),
    await exported({ imageSize: "20x12", workers: 2 }),
  ];
  const files = readdirSync(out, { recursive: true }).filter((name) =>
    /\.(mp4|parquet|json|yaml)$/.test(name),
  );
  expect(files.filter((name) => name.endsWith(".mp4")).sort()).toEqual(
    ["main", "wrist"].map((camera) =>
      join("videos", `observation.images.${camera}`, "chunk-000", "file-000.mp4"),
    ),
  );
  for (const name of files)
    expect(readFileSync(join(out, name)).equals(readFileSync(join(again, name))), name).toBe(true);
  // The movie header's version, flags and time of creation.
  const video = readFileSync(
    join(
      out,
      files.find((name) => name.endsWith(".mp4")),
    ),
  );
  expect(video.readBigUInt64BE(video.indexOf("mvhd") + 4)).toBe(0n);
  // A decoder seeks by the list of keyframes: every second one of 4 episodes of 6 frames, counted from 1.
  const list = video.lastIndexOf("stss") + 8;
  expect(Array.from({ length: 13 }, (_, i) => video.readUInt32BE(list + 4 * i))).toEqual([
    12, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23,
  ]);

  const [own, usual] = [join(out, "meta/tableloop/preset.yaml"), "lerobot"].map((name) =>
    readPreset(name, "openpi"),
  );
  expect(own).toMatchObject({
    rate: 20,
    action: usual.action,
    state: { "observation.state": usual.state.agent_pos },
  });
  expect(json(out, "meta/info.json").features["observation.images.main"]).toMatchObject({
    dtype: "video",
    shape: [12, 20, 3],
  });
  expect(json(out, "meta/tableloop/scenes.json")).toEqual({
    formatVersion: 1,
    tasks: { "cube-in-bowl": { hash: readManifest(demos).tasks[0].hash, seeds: [7, 20] } },
  });
  const preset = join(out, "meta/tableloop/preset.yaml");
  await expect(
    run({ task: "cube-in-bowl", policy: "openpi://127.0.0.1:1", preset, out: newFolder() }),
  ).rejects.toThrow(/cube-in-bowl at seed 7,/);
});

test("a side that no video can have gives PNG images, with a note", async () => {
  const notes = [];
  const options = { out: newFolder(), workers: 1, imageSize: 9 };
  const { out } = await exportDataset("lerobot", demos, options, { onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/PNG files.*9x9/)]);
  const [frame] = await table(out, "data");
  expect(await sharp(frame["observation.images.main"].bytes).metadata()).toMatchObject({
    width: 9,
    height: 9,
  });
});

const extending = (changes) => ({ preset: JSON.stringify({ extends: "lerobot", ...changes }) });

test.each([
  [
    { preset: "libero" },
    /cube-in-bowl, seed 7.*step 0: its number \d would be -?1\.\d+, which the preset clips to ±1/,
  ],
  [extending({ action: { scale: [0, 1, 1, 1, 1, 1] } }), /scales by 0/],
  [{ preset: "droid" }, /its actions are joint_velocity, but the runs have ee_delta/],
  [extending({ rate: 10 }), /--control-hz 10/],
  [extending({ depth: { far: "main" } }), /depth cannot be exported. Take "far" out/],
  [extending({ state: { agent_pos: "matrix" } }), /"matrix" alone is sent as 4 x 4/],
  [extending({ images: { side: "side" } }), /unknown camera "side"/],
  [extending({ images: { Main: "wrist" } }), /two of its images would be named observation.images.Main/],
  [{ imageSize: "32x" }, /--image-size/],
])("%j is refused, and nothing is written", async (options, message) => {
  const out = newFolder();
  await expect(exported({ ...options, out })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual([]);
});

test("an image's key cannot lead out of the dataset's folder", async () => {
  const out = await exported({ ...extending({ images: { "../../up": "main" }, nest: "+" }), imageSize: 8 });
  expect(readdirSync(join(out, "videos"))).toContain("observation.images.______up");
});
