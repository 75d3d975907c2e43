import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPreset } from "../../policies/remote/preset.ts";
import { toAction, toRequest } from "../../policies/remote/translate.ts";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { linesOf, summaryOf } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile } from "../support/files.js";

const own = (text) => readPreset(newFile("preset.yaml", text), "openpi");

/** Each camera shows a ramp, so that every pixel can be told. */
const observation = {
  instruction: "Do it.",
  robot: { hand: { position: [0.4, 0, 0.2], orientation: [1, 0, 0, 0] }, opening: 0.02, gripper: 1 },
  image: async (_, { width, height }) => ({
    width,
    height,
    data: Uint8Array.from({ length: 3 * width * height }, (_, i) => 1 + Math.floor(i / 3)),
  }),
};

test.each([
  ["size: 2", [1, 2, 3, 4]],
  ["size: 2, flip: horizontal", [2, 1, 4, 3]],
  ["size: 2, flip: vertical", [3, 4, 1, 2]],
  ["size: 2, flip: both", [4, 3, 2, 1]],
  ["size: 3, aspect: 3", [0, 0, 0, 1, 2, 3, 0, 0, 0]],
])("an image with %s", async (fields, pixels) => {
  const preset = own(`images: { Cam: { camera: main, ${fields} } }\naction: { space: ee_delta }`);
  const { images } = await toRequest(observation, preset);
  expect([...images.Cam.data].filter((_, i) => i % 3 === 0)).toEqual(pixels);
});

test("depth goes as rows of metres, from the camera and at the size that the preset names", async () => {
  const preset = own(`
    depth: { Far: main, near: { camera: wrist, size: { width: 3, height: 2 } } }
    action: { space: ee_delta }`);
  const depth = async (camera, { width, height }) => ({
    data: new Float32Array(width * height).fill({ main: 1, wrist: 0.25 }[camera]),
  });
  const { images, others } = await toRequest({ ...observation, depth }, preset);
  expect(images).toEqual({});
  expect([others.Far.shape, others.Far.data[0]]).toEqual([[224, 224], 1]);
  expect([others.near.shape, others.near.dtype, ...others.near.data]).toEqual([
    [2, 3],
    "float32",
    ...Array(6).fill(0.25),
  ]);
});

test("poses pass in the server's frame, both ways", async () => {
  const preset = own(`
    state: { pose: [position, axis_angle, closure] }
    origin: [1, 0, 0.5]
    action: { space: ee_pose, rotation: axis_angle }
    gripper: { open: 1, closed: 0 }`);
  const close = (numbers) => numbers.map((value) => expect.closeTo(value, 5));
  const { pose } = (await toRequest(observation, preset)).others;
  expect([...pose.data]).toEqual(close([1.4, 0, 0.7, Math.PI, 0, 0, 0.75]));
  expect(toAction([1.4, 0, 0.7, Math.PI, 0, 0, 0], preset)).toEqual(close([0.4, 0, 0.2, 1, 0, 0, 0, 1]));
});

test("a preset changes only what it names of the one that it extends", () => {
  const libero = readPreset("libero", "openpi");
  const { images, action } = own(
    "extends: libero\nimages: { observation/wrist_image: null, marked: prompt }\naction: { steps: 2 }",
  );
  expect(Object.keys(images)).toEqual(["observation/image", "marked"]);
  expect(action).toEqual({ ...libero.action, steps: 2 });
});

test.each([
  ["extends: libero\nimages: { a: wirst }", /preset.yaml:2: .*"wirst".*"wrist"/],
  ["extends: libero\naction: { scale: [1, 2] }", /preset.yaml:2: .*or 6 for ee_delta, found 2/],
  ["extends: libero\ngripper: { open: 1 }", /open and closed must differ/],
  ["extends: libero\nimages: { prompt: prompt }", /the key "prompt" is taken/],
  ["extends: libero\ndepth: { a: prompt }", /preset.yaml:2: .*unknown camera "prompt"/],
  ["extends: libero\ndepth: { observation/image: main }", /preset.yaml:2: .*"observation\/image" is taken/],
  ["rate: 10", /action/],
])("the preset %j is refused", (text, message) => {
  expect(() => own(text)).toThrow(message);
});

const ROBOSUITE = JSON.parse(readFileSync(packageFile("test/fixtures/libero-scale.json"), "utf8"));

test.each(ROBOSUITE.motions.filter(({ command }) => command === 0.5))(
  "a LIBERO command on axis $axis moves the hand as far as in robosuite",
  async ({ axis, command, covered }) => {
    let step = 0;
    const { flags } = await fakePolicyServer(() =>
      Array.from({ length: 7 }, (_, i) => (i === axis && step++ < ROBOSUITE.stepsHeld ? command : 0)),
    );
    const { out } = await summaryOf("--task cube-in-bowl --seeds 0 --max-steps 20", flags);
    const { steps } = readRecord(out, linesOf(out)[0]);
    const [from, to] = [steps[0], steps.at(-1)].map(({ robot }) => robot.hand);
    const cosine = from.orientation.reduce((sum, value, i) => sum + value * to.orientation[i], 0);
    const moved = axis < 3 ? to.position[axis] - from.position[axis] : 2 * Math.acos(Math.abs(cosine));
    expect(Math.abs(moved / covered - 1)).toBeLessThan(0.1);
  },
);
