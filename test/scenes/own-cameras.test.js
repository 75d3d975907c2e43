import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { expect, test } from "vitest";
import { exportDataset, run } from "../../harness/index.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { openVerifier } from "../../policies/onnx/verifier.ts";
import { drawStep } from "../../results/pictures/frame.ts";
import { saveOverview } from "../../results/pictures/overview.ts";
import { saveVideo } from "../../results/pictures/video.ts";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { linearModel } from "../support/models.js";
import { started, taskOf } from "../support/scenes.js";

const SIDE = { at: [0.5, -0.7, 0.4], look_at: [0.5, 0, 0], fov: 58 };
const PLAIN = {
  objects: { cube: { kind: "cube", at: [0.4, 0.2] }, bowl: { kind: "bowl", at: [0.62, -0.2] } },
  goals: [{ put: "cube", in: "bowl" }],
};
const withCameras = (cameras) => ({ ...PLAIN, setup: { cameras } });
const task = newFile(
  "task.json",
  JSON.stringify({ id: "t", instruction: "Do it.", ...withCameras({ side: SIDE }) }),
);
const ONE_STEP = { seeds: 0, maxSteps: 1, workers: 1 };

test("a task's camera stands where it says, with its vertical field of view in degrees", async () => {
  const scene = placeScene(taskOf(withCameras({ side: SIDE })), 0);
  const observation = observe(scene, 0, started(scene).trueState, new Rasteriser(scene.world));
  const size = { width: 301, height: 201 };
  expect(observation.calibration("side", size).fy).toBeCloseTo(100.5 / Math.tan((29 * Math.PI) / 180), 6);
  const { data } = await observation.depth("side", size);
  expect(data[100 * 301 + 150]).toBeCloseTo(Math.hypot(0.7, 0.4), 3);
  expect(() => observation.image("sied")).toThrow(/Did you mean "side"/);
});

test("a camera changes the task's hash, and not its layout", () => {
  const [plain, watched] = [PLAIN, withCameras({ side: SIDE })].map(taskOf);
  expect(hashTask(watched)).not.toBe(hashTask(plain));
  expect(placeScene(watched, 4).world.bodies).toEqual(placeScene(plain, 4).world.bodies);
});

test.each([
  [{ prompt: SIDE }, /"prompt" is taken/],
  [{ main: { ...SIDE, link: "hand" } }, /the main camera is fixed/],
  [{ side: { at: SIDE.at } }, /"look_at" or "orientation"/],
  [{ side: { at: SIDE.at, orientation: [0, 0, 90, 0] } }, /unit quaternion/],
  [{ side: { ...SIDE, up: [0, 0.7, -0.4] } }, /"up" must not be along/],
  [{ side: { ...SIDE, intrinsics: { width: 64, height: 48, fx: 60, fy: 60 } } }, /not both/],
  [
    { side: { ...SIDE, fov: undefined, intrinsics: { width: 640, height: 480, fx: 1.9, fy: 1.9 } } },
    /unit is pixels/,
  ],
  [{ "Side view": SIDE }, /short word in lower case/],
  [{ side: { ...SIDE, fov: 1.01 } }, /the unit is degrees/],
  [{ side: { ...SIDE, at: [50, -70, 40] } }, /the unit is metres/],
  [{ side: { ...SIDE, at: SIDE.look_at } }, /another point/],
  [{ side: { ...SIDE, lookat: [0, 0, 0] } }, /lookat/],
])("the cameras %j are refused", (cameras, message) => {
  expect(() => taskOf(withCameras(cameras))).toThrow(message);
});

test("a server is sent the task's camera, the record redraws it, and a task that lacks it is refused", async () => {
  const sent = [];
  const { policy } = await fakePolicyServer(({ extra }) => sent.push(extra) && [[0, 0, 0, 0, 0, 0, 0]]);
  const preset = newFile("mine.yaml", "extends: libero\nimages: { extra: { camera: side, size: 32 } }");
  const options = { ...ONE_STEP, policy, preset };
  const { scene, steps } = readRecord((await run({ ...options, task, out: newFolder() })).out, {
    task: "t",
    seed: 0,
  });
  const { data } = await observe(scene, 0, steps[0], new Rasteriser(scene.world)).image("side", 32);
  expect([...sent[0].data]).toEqual([...data]);
  await expect(run({ ...options, task: "cube-in-bowl", out: newFolder() })).rejects.toThrow(
    /"side", which the task "cube-in-bowl" lacks/,
  );
});

test("a preset's misspelt camera is named before the run, with its line", async () => {
  const preset = newFile("mine.yaml", "extends: libero\nimages: { a: wirst }");
  await expect(run({ policy: "openpi://localhost:1", preset, out: newFolder() })).rejects.toThrow(
    /mine\.yaml:2: images\.a: unknown camera "wirst".* Did you mean "wrist"/,
  );
});

/** Its action's first two numbers are the red and green of a one-pixel picture, in millimetres. */
const sidePolicy = linearModel({
  inputs: [
    ["side", "uint8", ["N", 1, 1, 3]],
    ["side_depth", "float32", ["N", 2, 2]],
  ],
  weights: [0, 1, 2].map((channel) => Array.from({ length: 7 }, (_, i) => (i === channel ? 0.001 : 0))),
});
let recording;
/** One step of that model, run once for all the tests below. */
async function recorded() {
  recording ??= run({ ...ONE_STEP, task, policy: sidePolicy, out: newFolder() });
  const { out } = await recording;
  const record = readRecord(out, { task: "t", seed: 0 });
  const renderer = new Rasteriser(record.scene.world);
  return { out, record, renderer, start: observe(record.scene, 0, record.steps[0], renderer) };
}

test("an ONNX policy gets the camera that its input is named after", async () => {
  const { record, start } = await recorded();
  const { data } = await start.image("side", 1);
  expect(data).not.toEqual((await start.image("main", 1)).data);
  expect(record.steps[0].action.slice(0, 3).map((metres) => Math.round(1000 * metres))).toEqual([...data]);
});

const sideVerifier = linearModel({
  inputs: [["side", "uint8", ["N", 1, 1, 3]]],
  output: ["count", "float32", ["N", 1]],
  weights: [[1], [0], [0]],
});

test("so does an ONNX verifier", async () => {
  const { start: observation } = await recorded();
  const [red] = (await observation.image("side", 1)).data;
  expect(await (await openVerifier(sideVerifier)).count({ observation })).toBe(red);
});

test.each([
  ["policy", { policy: sidePolicy }],
  ["verifier", { policy: "scripted", switching: "verifier", verifier: sideVerifier }],
])("an ONNX %s is refused if a task lacks its camera", async (_, system) => {
  await expect(run({ ...ONE_STEP, ...system, task: "cube-in-bowl", out: newFolder() })).rejects.toThrow(
    /model\.onnx: input "side": unknown camera "side", which the task "cube-in-bowl" lacks/,
  );
});

test.each([
  ["overview.png", 224, (record, _, path) => saveOverview([record], path)],
  ["video.gif", 222, saveVideo],
])("%s shows the task's camera", async (name, side, save) => {
  const { record, renderer } = await recorded();
  const path = newFile(name, "");
  await save(record, renderer, path);
  const { data, info } = await sharp(path).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const { data: frame } = await drawStep(record, 0, renderer, "side", side);
  const middleRow = frame.subarray(3 * side * (side / 2), 3 * side * (side / 2 + 1));
  // A GIF has only 256 colours.
  const isAt = (pixel) => middleRow.every((value, i) => Math.abs(value - data[3 * pixel + i]) < 24);
  expect([...Array(info.width * info.height).keys()].some(isAt)).toBe(true);
});

test("a LeRobot dataset has the cameras that all of its tasks have", async () => {
  const { out: watched, start } = await recorded();
  const exported = async (runs) => {
    const [out, notes] = [newFolder(), []];
    await exportDataset(
      "lerobot",
      runs,
      { out, imageSize: 32, lossless: true },
      { onNote: (note) => notes.push(note) },
    );
    const { features } = JSON.parse(readFileSync(join(out, "meta/info.json"), "utf8"));
    return { out, notes, images: Object.keys(features).flatMap((key) => key.split("images.").slice(1)) };
  };
  const { out, images } = await exported(watched);
  expect(images).toEqual(["main", "wrist", "side"]);
  const file = await asyncBufferFromFile(join(out, "data/chunk-000/file-000.parquet"));
  const [row] = await parquetReadObjects({ file, utf8: false });
  const pixels = await sharp(row["observation.images.side"].bytes).raw().toBuffer();
  expect([...pixels]).toEqual([...(await start.image("side", 32)).data]);

  const plain = await run({ ...ONE_STEP, task: "cube-in-bowl", policy: linearModel({}), out: newFolder() });
  expect(await exported([watched, plain.out])).toMatchObject({
    images: ["main", "wrist"],
    notes: [expect.stringContaining('"side" is left out')],
  });
});
