import { expect, onTestFinished, test } from "vitest";
import { batcher } from "../../policies/onnx/batcher.ts";
import { Model } from "../../policies/onnx/model.ts";
import { onnxPolicy } from "../../policies/onnx/policy.ts";
import { openVerifier } from "../../policies/onnx/verifier.ts";
import { loadSystem } from "../../policies/system/load.ts";
import { newFile } from "../support/files.js";
import { linearModel } from "../support/models.js";

async function opened(path) {
  const model = await Model.open(path, "cpu");
  onTestFinished(() => model.release());
  return model;
}

/** Weights that copy the input's first elements to the output. */
const copying = (rows, columns) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => Number(i === j)));

test.each([
  [
    { inputs: [["main", "float32", ["N", 8, 8, 3]]] },
    /input "main" should be uint8 \[N, H, W, 3\] or float32 \[N, 3, H, W\].*but is float32 \[N, 8, 8, 3\]/,
  ],
  [{ inputs: [["wrist", "uint8", ["N", "H", "W", 3]]] }, /H and W fixed.*but is uint8 \[N, H, W, 3\]/],
  [
    { inputs: [["joints", "float32", ["N", 6]]], output: ["joint_position", "float32", ["N", 8]] },
    /should be float32 \[1, chunk, 7\].*but is float32 \[1, 8\]/,
  ],
  [{ inputs: [["position", "float32", ["N", 6]]] }, /should be float32 \[N, 3\], but is float32 \[N, 6\]/],
  [{ inputs: [["joints", "float32", [4, 7]]] }, /open batch size.*but is float32 \[4, 7\]/],
  [{ inputs: [["postion", "float32", ["N", 3]]] }, /unknown input "postion".*Did you mean "position"/],
  [{ inputs: [["state", "float32", ["N", 8]]] }, /unknown input "state".*input_names.*docs\/onnx\.md/],
  [
    { output: ["actions", "float32", ["N", 7]] },
    /named for its action space.*"actions", float32 \[N, 7\].*output_names/,
  ],
  [
    { output: ["ee_delta", "float32", ["N", 4, 5]] },
    /should be float32 \[1, chunk, 7\].*but is float32 \[1, 4, 5\]/,
  ],
])("a model with %j is refused with what was expected and found", async (fields, message) => {
  await expect(Model.open(linearModel(fields), "cpu")).rejects.toThrow(message);
});

test("a file that is no model is refused", async () => {
  await expect(Model.open(newFile("notes.onnx", "hello"), "cpu")).rejects.toThrow(
    /notes\.onnx: ONNX Runtime cannot run it/,
  );
});

test.each([
  ["uint8", ["N", 1, 2, 3], [255, 0, 51, 0, 102, 255]],
  ["float32", ["N", 3, 1, 2], [1, 0, 0, 0.4, 0.2, 1]],
])("a %s image reaches the model in its layout", async (type, shape, expected) => {
  const model = await opened(linearModel({ inputs: [["wrist", type, shape]], weights: copying(6, 7) }));
  const image = (camera, size) => {
    expect([camera, size]).toEqual(["wrist", { width: 2, height: 1 }]);
    return { data: Uint8Array.of(255, 0, 51, 0, 102, 255) };
  };
  const [action] = await onnxPolicy(model.contract, batcher(model)).act({ image });
  expect(action.slice(0, 6)).toEqual(expected.map(Math.fround));
});

test("the output's name gives the action space, and its shape the chunk", async () => {
  const model = await opened(
    linearModel({ output: ["joint_velocity", "float32", ["N", 2, 8]], bias: [...Array(16).keys()] }),
  );
  const policy = onnxPolicy(model.contract, batcher(model));
  expect(policy.actionSpace).toBe("joint_velocity");
  expect(await policy.act({ robot: { hand: { position: [0, 0, 0] } } })).toEqual([
    [0, 1, 2, 3, 4, 5, 6, 7],
    [8, 9, 10, 11, 12, 13, 14, 15],
  ]);
});

test("requests in flight share batches, and each gets its own answer", async () => {
  const sizes = [];
  const run = async (feeds) => {
    sizes.push(feeds.length);
    return feeds.map(([tensor]) => tensor.map((value) => 2 * value));
  };
  const infer = batcher({ run, batchSize: 16 });
  const answers = await Promise.all(Array.from({ length: 40 }, (_, i) => infer([Float32Array.of(i)])));
  expect(answers.map(([first]) => first / 2)).toEqual([...Array(40).keys()]);
  expect(sizes).toEqual([16, 16, 8]);
});

/** A verifier that says "done" if one pixel is red, in a picture that is black but for its mark. */
function spotter(input, [x, y]) {
  const lit = 3 * (y * 224 + x);
  return linearModel({
    inputs: [[input, "uint8", ["N", 224, 224, 3]]],
    output: ["done", "float32", ["N", 1]],
    weights: Array.from({ length: 3 * 224 * 224 }, (_, i) => [Number(i === lit) / 255]),
  });
}

test.each([
  ["crosshair", [1, 0]],
  ["prompt", [0, 1]],
  ["main", [0, 0]],
])("a verifier's input %s shows its own mark and no other", async (input, seen) => {
  const image = async (_, size) => ({ ...size, data: new Uint8Array(3 * size.width * size.height) });
  const marks = { point: [50, 50], box: [100, 100, 140, 140] };
  const counts = [];
  for (const pixel of [marks.point, [120, 100]]) {
    const verifier = await openVerifier(spotter(input, pixel));
    counts.push(await verifier.count({ observation: { image }, marks }));
    expect(await verifier.count({ observation: { image } })).toBe(input === "main" ? 0 : undefined);
  }
  expect(counts).toEqual(seen);
});

test("a verifier that needs marks is refused with a blank prompt, under which it could never answer", async () => {
  const spec = {
    ...Object.fromEntries(["planner", "grounding"].map((role) => [role, { type: "oracle" }])),
    policy: { type: "idle" },
    switching: { type: "verifier" },
    verifier: { type: "onnx", path: spotter("prompt", [0, 0]) },
  };
  await expect(loadSystem({ ...spec, prompt: "blank" })).rejects.toThrow(/Give --prompt marks/);
  await expect(loadSystem({ ...spec, prompt: "marks" })).resolves.toBeDefined();
});
