// How a LeRobot checkpoint's folder and preset are found. test/interop/lerobot.test.js runs a real one.
import { cpSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { lerobotPreset, lerobotTasks } from "../../harness/bridge/lerobot.ts";
import { inheritedOptions } from "../../harness/nightly/like-baseline.ts";
import { localJob } from "../../harness/queue/admission.ts";
import { jobOf } from "../../harness/run/setup/job.ts";
import { readConfig } from "../../harness/run/setup/options.ts";
import { findCheckpoint, hashCheckpoint } from "../../policies/lerobot/checkpoint.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { packageFile } from "../../sim/package-file.ts";
import { newFile, newFolder } from "../support/files.js";

const [MAIN, WRIST, STATE] = ["observation.images.main", "observation.images.wrist", "observation.state"];
const OURS = { [MAIN]: [3, 96, 96], [WRIST]: [3, 96, 96], [STATE]: [16] };
const MODEL = "out/act/checkpoints/000100/pretrained_model";
const PRESET = "data/meta/tableloop/preset.yaml";
const EXPORTED = {
  rate: 10,
  images: { [MAIN]: { camera: "main", size: 96 }, [WRIST]: { camera: "wrist", size: 96 } },
  state: { [STATE]: ["position", "orientation", "joints", "opening", "gripper"] },
  text: "task",
  action: { space: "ee_delta", scale: 0.02 },
};
const JOINTS = [1, 2, 3, 4, 5, 6, 7].map((i) => `joint_${i}`);
const POSE = ["x", "y", "z", "qx", "qy", "qz", "qw"];

/** The description of a dataset as version 0.1.0 exported it. */
const info = (actions = ["dx", "dy", "dz", "rx", "ry", "rz"]) => ({
  fps: 15,
  features: {
    [MAIN]: { dtype: "image", shape: [96, 96, 3] },
    [WRIST]: { dtype: "image", shape: [96, 96, 3] },
    [STATE]: { dtype: "float32", shape: [16], names: [...POSE, ...JOINTS, "opening", "gripper"] },
    action: { dtype: "float32", shape: [actions.length + 1], names: [...actions, "gripper"] },
  },
});
const WITH_PRESET = { "data/meta/info.json": { ...info(), fps: 10 }, [PRESET]: EXPORTED };

/** A folder in which `lerobot-train --dataset.root=data --output_dir=out/act` ran. */
function project(files = {}, { inputs = OURS, width = 7, base = null } = {}) {
  const root = realpathSync(newFolder());
  const features = Object.entries(inputs).map(([key, shape]) => [
    key,
    { type: shape.length > 1 ? "VISUAL" : "STATE", shape },
  ]);
  const all = {
    [`${MODEL}/config.json`]: {
      type: "act",
      input_features: Object.fromEntries(features),
      output_features: { action: { type: "ACTION", shape: [width] } },
    },
    [`${MODEL}/train_config.json`]: {
      dataset: { repo_id: "local/data", root: "data" },
      output_dir: "out/act",
      policy: { pretrained_path: base },
    },
    ...files,
  };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  return root;
}

/** The files of a checkpoint that keeps one statistic of one number. */
function normaliser(name, value) {
  const header = JSON.stringify({ [name]: { dtype: "F32", shape: [1], data_offsets: [0, 4] } });
  const parts = [
    new BigUint64Array([BigInt(header.length)]).buffer,
    header,
    new Float32Array([value]).buffer,
  ];
  return {
    [`${MODEL}/policy_preprocessor.json`]: {
      steps: [{ registry_name: "normalizer_processor", state_file: "n" }],
    },
    [`${MODEL}/n`]: Buffer.concat(parts.map((part) => Buffer.from(part))),
  };
}

const jobIn = (root, options) => jobOf({ policy: `lerobot:${join(root, "out/act")}`, ...options });
const presetIn = async (root, preset) => (await jobIn(root, { preset })).server.preset;

test("any folder of a training finds its last checkpoint, whose hash covers only what acts", async () => {
  const root = project({ "out/act/checkpoints/000020/pretrained_model/config.json": {} });
  for (const folder of [MODEL, dirname(MODEL), "out/act/checkpoints", "out/act"])
    expect(await findCheckpoint(join(root, folder))).toMatchObject({
      folder: join(root, MODEL),
      name: "act/000100",
    });
  const hash = async () => hashCheckpoint(await findCheckpoint(join(root, MODEL)));
  const before = await hash();
  newFile("README.md", "A model card", join(root, MODEL));
  expect(await hash()).toBe(before);
  newFile("policy_postprocessor.json", "{}", join(root, MODEL));
  expect(await hash()).not.toBe(before);
  symlinkSync("000020", join(root, "out/act/checkpoints/last"));
  expect((await findCheckpoint(join(root, "out/act"))).name).toBe("act/000020");
});

test("what is no checkpoint is refused with the cause", async () => {
  const root = project({ [`${MODEL}/config.json`]: { model_type: "bert" } });
  await expect(findCheckpoint(join(root, "nothing"))).rejects.toThrow("no such folder");
  await expect(findCheckpoint(root)).rejects.toThrow("is not a LeRobot checkpoint");
  await expect(findCheckpoint(join(root, MODEL, "config.json"))).rejects.toThrow("not a file");
  await expect(jobIn(root)).rejects.toThrow(/config.json is not as LeRobot writes it: type/);
});

test("the dataset's preset is found from any working folder, or beside the checkpoint", async () => {
  const root = project(WITH_PRESET);
  const expected = { controlHz: 10, server: { preset: { action: { scale: [0.02] } } } };
  expect(await jobIn(root)).toMatchObject(expected);
  cpSync(join(root, dirname(PRESET)), join(root, MODEL, "tableloop"), { recursive: true });
  rmSync(join(root, "data"), { recursive: true });
  expect(await jobIn(root)).toMatchObject(expected);
});

test("a dataset that was exported again after the training is not trusted", async () => {
  const withMean = (mean) =>
    project({
      ...WITH_PRESET,
      ...normaliser("action.mean", 0.1),
      "data/meta/stats.json": { action: { mean: [mean] } },
    });
  expect((await presetIn(withMean(0.1))).rate).toBe(10);
  await expect(jobIn(withMean(0.1001))).rejects.toThrow("now has other statistics");
});

test("an export without a preset is known by its features, unless they leave a doubt", async () => {
  const described = (...parts) => ({ "data/meta/info.json": info(...parts) });
  expect(await presetIn(project(described(POSE), { width: 8 }))).toMatchObject({
    rate: 15,
    action: { space: "ee_pose" },
    images: { [WRIST]: { camera: "wrist", size: { width: 96, height: 96 } } },
  });
  const alone = await jobIn(project(normaliser(`${STATE}.std`, 6e-6)));
  expect(alone.server.preset).toMatchObject({ rate: 20, action: { space: "ee_delta" } });
  expect(alone.checkpoint.doubts.join()).toMatch(/20 steps a second.*training scenes/);
  for (const root of [
    project({}, { width: 8 }),
    project({}, { inputs: { ...OURS, [STATE]: [8] } }),
    project({}, { base: "lerobot/smolvla_base" }),
    project(described(JOINTS), { width: 8 }),
    project({ ...described(), ...normaliser(`${STATE}.std`, 0.01) }),
  ])
    await expect(jobIn(root)).rejects.toThrow("give --preset");
});

test.for(["image2", "wrist_image"])(
  "--preset libero takes LeRobot's names, with %s, and the trained size",
  async (wrist) => {
    const [scene, hand] = ["image", wrist].map((name) => `observation.images.${name}`);
    const root = project({}, { inputs: { [scene]: [3, 256, 320], [hand]: [3, 256, 256], [STATE]: [8] } });
    expect(await presetIn(root, "libero")).toMatchObject({
      images: {
        [scene]: { camera: "main", flip: "horizontal", size: { width: 320, height: 256 } },
        [hand]: { camera: "wrist" },
      },
      state: { [STATE]: ["position", "axis_angle", "fingers"] },
      text: "task",
    });
  },
);

test.for([
  ["libero", /it reads observation.images.main, but would get only observation.images.image,/],
  [{ images: { ...EXPORTED.images, [MAIN]: "main" } }, /main has 96x96 pixels, not 224x224 pixels/],
  [{ state: { [STATE]: "joints" } }, /state has 16 numbers, not 7 numbers/],
  [{ action: { space: "ee_pose" } }, /action has 7 numbers, but ee_pose has 8/],
  [{ rate: 20 }, /has 10 steps a second, not 20/],
  [{ gripper: { open: 1, closed: -1 } }, /differs in gripper/],
])("a preset that contradicts the training is refused: %j", async ([change, message]) => {
  const preset = change === "libero" ? change : JSON.stringify({ ...EXPORTED, ...change });
  await expect(presetIn(project(WITH_PRESET), preset)).rejects.toThrow(message);
});

test("a fine-tuned policy gets its dataset's images, and another only those that it reads", async () => {
  const inputs = { "observation.images.camera1": [3, 256, 256], [STATE]: [6] };
  const tuned = await presetIn(project(WITH_PRESET, { inputs, base: "lerobot/smolvla_base" }));
  expect(Object.keys(tuned.images)).toEqual([MAIN, WRIST]);
  const oneEyed = await presetIn(project(WITH_PRESET, { inputs: { [WRIST]: OURS[WRIST] } }));
  expect(Object.keys(oneEyed.images)).toEqual([WRIST]);
});

test("a config file, a baseline and a queue's worker each find the right checkpoint and preset", async () => {
  const [root, copy] = [project(WITH_PRESET), project()];
  const policyOf = (typed) => readConfig(newFile("run.yaml", `policy: lerobot:${typed}`, root)).policy;
  expect([policyOf("out/act"), policyOf("lab/act")]).toEqual([`lerobot:${root}/out/act`, "lerobot:lab/act"]);

  const manifest = readManifest(packageFile("test/baseline"));
  const served = { ...manifest, settings: { ...manifest.settings, preset: "libero" } };
  const inherited = inheritedOptions({ policy: `lerobot:${root}` }, served);
  expect([inherited.preset, inherited.controlHz]).toEqual([undefined, undefined]);

  const job = await jobIn(root);
  const local = await localJob({ job }, { policy: `lerobot:${copy}/out/act` });
  expect(local).toMatchObject({ checkpoint: { folder: join(copy, MODEL) }, server: job.server });
  await expect(localJob({ job }, { policy: "idle" })).rejects.toThrow("--policy lerobot:PATH");
});

const pluginIn = (root, call) =>
  lerobotPreset({
    ...{ task: ["cube-in-bowl"], layout: {}, perturbation: "none", python: "python3", seeds: "1000..1049" },
    checkpoint: root && join(root, MODEL),
    ...call,
  });

test("the plugin takes what the training had, and refuses an option that contradicts it", async () => {
  const root = project(WITH_PRESET);
  const layout = { imageSize: "96", cameras: ["wrist", "main"], actionSpace: "ee_delta" };
  for (const call of [{}, { layout, fps: 10 }, { dataset: { repo_id: "a/b", root: join(root, "data") } }])
    expect(JSON.parse((await pluginIn(root, call)).preset)).toMatchObject({
      rate: 10,
      action: { scale: [0.02] },
    });
  for (const [call, message] of [
    [{ fps: 20 }, "--env.fps is 20, but the checkpoint act/000100 has 10"],
    [{ layout: { imageSize: "96x64" } }, "--env.image_size is 96x64"],
    [{ layout: { cameras: ["main"] } }, "--env.cameras is main"],
    [{ layout: { actionSpace: "ee_pose" } }, "--env.action_space is ee_pose"],
    [{ perturbation: "fog" }, 'unknown perturbation "fog"'],
  ])
    await expect(pluginIn(root, call)).rejects.toThrow(message);
});

test("the plugin's options describe a policy that nothing else does", async () => {
  const root = project({}, { width: 8 });
  await expect(pluginIn(root, { layout: { imageSize: "96" } })).rejects.toThrow("nothing says");
  const found = await pluginIn(root, { layout: { actionSpace: "joint_position" }, fps: 15 });
  expect(JSON.parse(found.preset)).toMatchObject({ rate: 15, images: { [MAIN]: { size: { width: 96 } } } });
  expect(Object.keys(JSON.parse((await pluginIn()).preset).images)).toEqual([MAIN, WRIST]);
});

test("the plugin refuses training scenes unless asked, and a policy that takes marks", async () => {
  const scenes = { formatVersion: 1, tasks: { "cube-in-bowl": { hash: "", seeds: [1049] } } };
  const root = project({ ...WITH_PRESET, "data/meta/tableloop/scenes.json": scenes });
  await expect(pluginIn(root)).rejects.toThrow("seed 1049");
  for (const call of [{ seeds: "1000..1048" }, { allowTrainingScenes: true }])
    expect((await pluginIn(root, call)).doubts).toEqual([]);
  const marked = project({}, { inputs: { ...OURS, "observation.images.prompt": [3, 96, 96] } });
  await expect(pluginIn(marked)).rejects.toThrow("takes marks");
  expect((await jobIn(marked)).system.grounding.type).toBe("learned");
});

test("the plugin's tasks are ids, since LeRobot makes folders of them", () => {
  const file = packageFile("examples/task.yaml");
  const { ids, files } = lerobotTasks({ task: ["Cube-In-Bowl", file] });
  expect(ids).toEqual(["cube-in-bowl", ...Object.keys(files)]);
  expect(Object.values(files)).toEqual([file]);
});
