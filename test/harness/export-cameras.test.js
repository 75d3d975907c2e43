import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { observe } from "../../scenes/observation.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { expectRefusal, summaryOf, tableloop } from "../support/cli.js";
import { exported, rowsOf } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";
import { linearModel } from "../support/models.js";

const cameras = {
  side: { at: [0.5, -0.7, 0.4], look_at: [0.5, 0, 0], fov: 58 },
  elbow: { link: 4, at: [0, 0, 0.15], look_at: [0, 1, 0.15] },
};
let [task, run] = [];
beforeAll(async () => {
  task = newFile(
    "task.json",
    JSON.stringify({
      id: "watched",
      instruction: "Put the cube in the bowl.",
      setup: { cameras },
      objects: { cube: { kind: "cube" }, bowl: { kind: "bowl" } },
      goals: [{ put: "cube", in: "bowl" }],
    }),
  );
  run = (await summaryOf("--policy scripted --seeds 0 --workers 1 --task cube-in-bowl --task", [task])).out;
});

const pixelsOf = async ({ bytes }) => [...(await sharp(bytes).raw().toBuffer())];

test.each([
  ["subtask-states", "--tags ladder"],
  ["decomposition", []],
  ["grounded-plans", []],
])("%s has a column for each camera, which is null for a task without it", async (kind, flags) => {
  const { out } = await exported(kind, [run], "--image-size 24", flags);
  const rows = await rowsOf(out, kind.replace("-", "_"));
  const { scene, steps } = readRecord(run, { task: "watched", seed: 0 });
  const [row, plain] = ["watched", "cube-in-bowl"].map((id) => rows.findLast((each) => each.scene === id));
  const step = row.step ?? 0;
  const seen = observe(scene, step, steps[step], rasteriserFor(scene.world));
  for (const name of Object.keys(cameras)) {
    expect(await pixelsOf(row[`image_${name}`])).toEqual([...(await seen.image(name, 24)).data]);
    expect(plain[`image_${name}`]?.bytes ?? null).toBeNull();
  }
});

test("a causal question has its pictures from each camera", async () => {
  const begun = await summaryOf("--policy scripted --seeds 0 --max-steps 1 --workers 1 --task", [task]);
  const { out } = await exported("causal", [begun.out], "--image-size 24 --frames 1 --vary scenery");
  const [row] = await rowsOf(out, "causal");
  expect([row.images_side.length, row.images_elbow.length]).toEqual([row.images.length, row.images.length]);
  expect(await pixelsOf(row.images_side[0])).not.toEqual(await pixelsOf(row.images[0]));
});

test("`score` gives an ONNX verifier the camera that its input names, and refuses a dataset without it", async () => {
  const { out } = await exported("subtask-states", [run], "--image-size 24 --tags ladder --vary light");
  const verifierOf = (camera) =>
    linearModel({
      inputs: [[camera, "uint8", ["N", 1, 1, 3]]],
      output: ["count", "float32", ["N", 1]],
      weights: [[1], [0], [0]],
    });
  const scored = (camera) =>
    tableloop("score verification --json", [out], "--verifier", [verifierOf(camera)], "--out", [newFolder()]);
  // Any picture but a black one counts as done, and a task without the camera gives a black one.
  expect((await scored("side")).json.rates.truePositive.rate).toBe(0.5);
  expectRefusal(await scored("top"), /lacks a needed column: image_top/);
});
