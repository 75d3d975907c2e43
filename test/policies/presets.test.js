import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { selectEpisodes } from "../../harness/run/setup/selection.ts";
import { toActions } from "../../policies/remote/actions.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { toRequest } from "../../policies/remote/request.ts";
import { readRecord } from "../../results/store/records.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { packageFile } from "../../sim/package-file.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import { linesOf, summaryOf } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile } from "../support/files.js";

const own = (text) => readPreset(newFile("preset.yaml", text), "openpi");

const close = (numbers) => numbers.map((value) => expect.closeTo(value, 5));
const DOWN = [1, 0, 0, 0];
const [TASK] = (await selectEpisodes({ task: ["cube-in-bowl"] })).tasks;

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
  const { images } = await toRequest(observation, preset, { robot: PANDA });
  expect([...images.Cam.data].filter((_, i) => i % 3 === 0)).toEqual(pixels);
});

test.each([1, 2, 3, 8])(
  "a mirrored picture %i px wide keeps each pixel's colours, and its black border",
  async (width) => {
    const fields = `size: { width: ${width + 2}, height: 2 }, aspect: ${width / 2}, flip: horizontal`;
    const preset = own(`images: { Cam: { camera: main, ${fields} } }\naction: { space: ee_delta }`);
    const rows = [0, 100].map((row) =>
      Array.from({ length: width }, (_, x) => [1, 2, 3].map((channel) => row + 3 * x + channel)),
    );
    const image = async () => ({ width, height: 2, data: Uint8Array.from(rows.flat(2)) });
    const { images } = await toRequest({ ...observation, image }, preset, { robot: PANDA });
    expect([...images.Cam.data]).toEqual(
      rows.flatMap((row) => [0, 0, 0, ...row.toReversed().flat(), 0, 0, 0]),
    );
  },
);

test("depth goes as rows of metres, from the camera and at the size that the preset names", async () => {
  const preset = own(`
    depth: { Far: main, near: { camera: wrist, size: { width: 3, height: 2 } } }
    action: { space: ee_delta }`);
  const depth = async (camera, { width, height }) => ({
    data: new Float32Array(width * height).fill({ main: 1, wrist: 0.25 }[camera]),
  });
  const { images, others } = await toRequest({ ...observation, depth }, preset, { robot: PANDA });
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
  const { pose } = (await toRequest(observation, preset, { robot: PANDA })).others;
  expect([...pose.data]).toEqual(close([1.4, 0, 0.7, Math.PI, 0, 0, 0.75]));
  expect(toActions([[1.4, 0, 0.7, Math.PI, 0, 0, 0]], preset, DOWN)).toEqual([
    close([0.4, 0, 0.2, 1, 0, 0, 0, 1]),
  ]);
});

test("a tool frame that is turned and further out applies to the state and to poses", async () => {
  const preset = own(`
    state: { pose: [position, orientation, axis_angle] }
    tool: { offset: [0, 0, 0.05], degrees: [0, 0, -90] }
    action: { space: ee_pose }`);
  // It points down, with its x along the base's y: half a turn about the line x = y.
  const [half, turn] = [Math.SQRT1_2, Math.PI * Math.SQRT1_2];
  const { pose } = (await toRequest(observation, preset, { robot: PANDA })).others;
  expect([...pose.data]).toEqual(close([0.4, 0, 0.15, half, half, 0, 0, turn, turn, 0]));
  expect(toActions([[0.4, 0, 0.15, 2, 2, 0, 0, 1]], preset, DOWN)).toEqual([
    close([0.4, 0, 0.2, 1, 0, 0, 0, 1]),
  ]);
});

test("deltas turn about the server's tool point", () => {
  const preset = own("tool: { offset: [0, 0, 0.1] }\naction: { space: ee_delta }");
  // The hand swings a quarter circle about a point 0.1 m below it, and then another.
  const quarter = [0, 0, 0, 0, Math.PI / 2, 0, 1];
  expect(toActions([quarter, quarter], preset, DOWN)).toEqual([
    close([0.1, 0, -0.1, 0, Math.PI / 2, 0, 1]),
    close([-0.1, 0, -0.1, 0, Math.PI / 2, 0, 1]),
  ]);
});

test("deltas in the tool's frame follow its axes as a chunk turns it", () => {
  const preset = own("tool: { degrees: [0, 0, -90] }\naction: { space: ee_delta, frame: tool }");
  const rows = [
    [0.01, 0, 0.02, 0, 0, Math.PI / 2, 1],
    [0.01, 0, 0, 0, 0, 0, 1],
  ];
  expect(toActions(rows, preset, DOWN)).toEqual([
    close([0, 0.01, -0.02, 0, 0, -Math.PI / 2, 1]),
    close([0.01, 0, 0, 0, 0, 0, 1]),
  ]);
});

test.each([
  ["droid-jointpos", "openpi", 1],
  ["droid-jointpos", "vla-eval", 1],
  ["droid", "vla-eval", 255],
])("%s behind %s reads joint angles as they are, and shuts the gripper at %d", (name, protocol, shut) => {
  const preset = readPreset(name, protocol);
  const angles = [0.1, -0.3, 0, -2.6, 0, 2.4, 0.8];
  expect(preset).toMatchObject({ rate: 15, action: { space: "joint_position" } });
  expect(
    toActions(
      [
        [...angles, 0],
        [...angles, shut],
      ],
      preset,
      DOWN,
    ),
  ).toEqual([
    [...angles, -1],
    [...angles, 1],
  ]);
});

const DROID = JSON.parse(readFileSync(packageFile("test/fixtures/droid-scale.json"), "utf8"));

test.each([...DROID.covered.entries()])(
  "a DROID command turns joint %d as far as DROID's controller does",
  (joint, covered) => {
    const preset = readPreset("droid", "openpi");
    const command = Array(8).fill(0).with(joint, DROID.command);
    const { world } = Simulation.start(placeScene(TASK, 0), preset.rate);
    onTestFinished(() => world.free());
    const from = world.state.robot.joints[joint];
    const rows = [...Array(DROID.stepsHeld).fill(command), ...Array(4).fill(Array(8).fill(0))];
    for (const action of toActions(rows, preset, DOWN)) world.step(preset.action.space, action);
    expect(Math.abs((world.state.robot.joints[joint] - from) / covered - 1)).toBeLessThan(0.05);
  },
);

test("a server can be told each episode's id and seed, the step, and which question is the first", async () => {
  const preset = newFile(
    "preset.yaml",
    "episode: { Name: id, seed: seed, t: step, reset: first }\naction: { space: ee_delta }",
  );
  const got = [];
  const { policy } = await fakePolicyServer(
    (asked) => got.push(asked) && Array(2).fill([0, 0, 0, 0, 0, 0, -1]),
  );
  await summaryOf("--task cube-in-bowl --seeds 7,5000000000 --max-steps 4 --workers 1 --concurrency 1", [
    "--policy",
    policy,
    "--preset",
    preset,
  ]);
  expect(got).toEqual(
    [7, 5e9].flatMap((seed) =>
      [0, 2].map((t) => ({ Name: `cube-in-bowl/${seed}/none`, seed, t, reset: t === 0 })),
    ),
  );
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
  ["extends: libero\naction: { scale: [1, 2] }", /preset.yaml:2: .*or 6 for ee_delta, found 2/],
  ["extends: libero\ngripper: { open: 1 }", /open and closed must differ/],
  ["extends: libero\nimages: { prompt: prompt }", /the key "prompt" is taken/],
  ["extends: libero\ndepth: { a: prompt }", /preset.yaml:2: .*unknown camera "prompt"/],
  ["extends: libero\ndepth: { observation/image: main }", /preset.yaml:2: .*"observation\/image" is taken/],
  ["rate: 10", /action/],
  ["action: { space: ee_delta, scale: 0,05 }", /preset.yaml:1: /],
  ["extends: libero\naction: { scael: null }", /preset.yaml:2: .*unknown key "scael". Did you mean "scale"/],
  ["extends: libero\naction: { stpes: 2 }", /unknown key "stpes". Did you mean "steps"/],
  ["extends: libero\ngripper: { close }", /unknown key "close". Did you mean "closed"/],
  ["extends: libero\nimages: { observation/wrist_img: null }", /Did you mean "observation\/wrist_image"/],
  ["extends: libero\nimages: { a: { camera: main, flipp: both } }", /unknown key "flipp"/],
  ["extends: libero\ndepth: { a: { camera: main, size: { width: 2, height: 2, x: 1 } } }", /unknown key "x"/],
  ["state: { pose: position, joints }\naction: { space: ee_delta }", /state.joints: it has no value/],
  ["extends: libero\ntool: { degree: [0, 0, 90] }", /Did you mean "degrees"/],
  ["extends: libero\nconcurency: 4", /Did you mean "concurrency"/],
  ["extends: libero\nepisode: { prompt: seed }", /the key "prompt" is taken/],
  ["extends: droid\naction: { frame: tool }", /only ee_delta/],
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
