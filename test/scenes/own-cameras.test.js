import { expect, test } from "vitest";
import { run } from "../../harness/index.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { started, taskOf } from "../support/scenes.js";

const SIDE = { at: [0.5, -0.7, 0.4], look_at: [0.5, 0, 0], fov: 58 };
const PLAIN = {
  objects: { cube: { kind: "cube", at: [0.4, 0.2] }, bowl: { kind: "bowl", at: [0.62, -0.2] } },
  goals: [{ put: "cube", in: "bowl" }],
};
const withCameras = (cameras) => ({ ...PLAIN, setup: { cameras } });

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
  [{ main: SIDE }, /"main" is taken/],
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
  const task = newFile(
    "task.json",
    JSON.stringify({ id: "t", instruction: "Do it.", ...withCameras({ side: SIDE }) }),
  );
  const options = { policy, preset, seeds: 0, maxSteps: 1, workers: 1 };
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

test("a preset's misspelt camera is named before the run", async () => {
  const preset = newFile("mine.yaml", "extends: libero\nimages: { a: wirst }");
  await expect(run({ policy: "openpi://localhost:1", preset, out: newFolder() })).rejects.toThrow(
    /"a" has the unknown camera "wirst".* Did you mean "wrist"/,
  );
});
