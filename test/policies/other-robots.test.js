import { expect, onTestFinished, test } from "vitest";
import { PresetEnvironment } from "../../harness/bridge/preset-environment.ts";
import { actionSpace } from "../../harness/bridge/spaces.ts";
import { jobOf } from "../../harness/run/setup/job.ts";
import { checkModelRobots, checkPresetRobots, checkShippedRobots } from "../../harness/run/setup/robots.ts";
import { createAgent } from "../../policies/agent.ts";
import { presetFor } from "../../policies/lerobot/preset.ts";
import { Model } from "../../policies/onnx/model.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { toolPose } from "../../sim/robot/kinematics.ts";
import { WIDOWX } from "../../sim/robot/widowx.ts";
import { newFile } from "../support/files.js";
import { linearModel } from "../support/models.js";
import { builtIn, taskOf } from "../support/scenes.js";
import { solves } from "../support/solves.js";

const onPanda = builtIn("cube-in-bowl");
const onWidowx = { ...onPanda, robot: WIDOWX };

test("the WidowX's tool point at zero angles is where its maker's home matrix has it", () => {
  const [x, y, z] = toolPose(WIDOWX, Array(6).fill(0)).position;
  expect([x, y, z]).toEqual([0.458325, 0, 0.36065].map((value) => expect.closeTo(value, 9)));
});

test("objects are placed within the WidowX's reach, and scripted moves them", async () => {
  const scene = placeScene(onWidowx, 0);
  for (const { pose } of scene.world.bodies)
    expect(Math.hypot(...pose.position.slice(0, 2))).toBeLessThan(0.431);
  expect(await solves(scene)).toBe(true);
});

test("the Panda leans its hand to reach past an open lid", async () => {
  const objects = { box: { kind: "box", open: true, at: [0.45, -0.2] }, cube: { kind: "cube", in: "box" } };
  expect(await solves(placeScene(taskOf({ objects, goals: [{ lift: "cube" }] }), 0))).toBe(true);
});

test.each([
  ["libero", /its preset is for the robot panda, but the task has widowx/],
  ['{ "extends": "droid", "robot": "WidowX" }', /action.scale has 7 numbers.*needs one, or 6/],
  ['{ "extends": "ladder", "robot": null }', /flange_joints, which only the panda has/],
])("the preset %s is refused on the WidowX", (typed, message) => {
  const server = { preset: readPreset(typed, "openpi") };
  expect(() => checkPresetRobots({ server }, [onWidowx])).toThrow(message);
});

test("a checkpoint runs only on the robot of its dataset, which is the Panda if it names none", () => {
  const trainedOn = (robot, width) => ({
    name: "act",
    inputs: { "observation.state": [width] },
    presetFile: newFile(
      "preset.yaml",
      `${robot}\nstate: { observation.state: joints }\naction: { space: ee_delta }`,
    ),
  });
  expect(presetFor(trainedOn("robot: widowx", 6), undefined, false, WIDOWX).robot).toBe("widowx");
  expect(() => presetFor(trainedOn("robot: widowx", 6), undefined)).toThrow(
    /for the robot widowx, but the task has panda/,
  );
  expect(() => presetFor(trainedOn("", 7), undefined, false, WIDOWX)).toThrow(/for the robot panda/);
});

test("the shipped policy, and a model that drives six joints, are each refused on the other's robot", async () => {
  const shipped = await jobOf({});
  expect(() => checkShippedRobots(shipped, [onWidowx])).toThrow(/"learned" was trained on the panda/);
  const path = linearModel({ output: ["joint_position", "float32", ["N", 7]] });
  const model = await Model.open(path, "cpu");
  onTestFinished(() => model.release());
  const job = { ...(await jobOf({ policy: path })), model: { path, contract: model.contract } };
  expect(() => checkModelRobots(job, [onWidowx])).not.toThrow();
  expect(() => checkModelRobots(job, [onPanda])).toThrow(/drives 6 joints.*panda, with 7/);
});

test("a module's joint actions for another robot are an error, not the policy's failure", async () => {
  const agent = createAgent({ actionSpace: "joint_position", act: () => [Array(8).fill(0)] });
  await expect(agent.step({ robot: { joints: WIDOWX.home } })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("as for the panda"),
  });
});

test("Python's observations and actions have the sizes of the task's robot", async () => {
  const environment = await PresetEnvironment.open({
    options: { task: "cube-in-bowl", setup: newFile("lab.yaml", "robot: widowx") },
    layout: { actionSpace: "joint_position", imageSize: 16 },
    cwd: process.cwd(),
  });
  onTestFinished(() => environment.close());
  const { observation } = await environment.reset({ seed: 0 });
  expect(observation.agent_pos.shape).toEqual([3 + 4 + 6 + 2]);
  expect(actionSpace(environment.preset, environment.robot).shape).toEqual([7]);
});
