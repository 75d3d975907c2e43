import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { expectRefusal, summaryOf, tableloopWith } from "../support/cli.js";
import { newFolder } from "../support/files.js";
import { linearModel } from "../support/models.js";
import { needChromium, needSwiftShader } from "../support/outside.js";

const QUICK = "--task cube-in-bowl --max-steps 8";
const NO_GPU = { VK_ICD_FILENAMES: "none.json" };
const settingsOf = ({ out }) => JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).settings;
const firstAction = ({ out }, seed) => readRecord(out, { task: "cube-in-bowl", seed }).steps[0].action;
const runWith = (env, ...flags) => tableloopWith(env, "run --json --out", [newFolder()], QUICK, ...flags);

test("the shipped model runs on WebGPU, acts as on the CPU, and repeats however it is batched", async (context) => {
  const env = needSwiftShader(context);
  // One chunk of actions each, since a batch takes seconds in software.
  const episodes = "--seeds 0..2 --max-steps 4";
  const batched = (await runWith(env, episodes, "--device gpu --workers 2")).json;
  const single = (await runWith(env, episodes, "--device gpu --workers 1 --concurrency 1")).json;
  const cpu = await summaryOf(QUICK, episodes, "--device cpu");
  expect([settingsOf(batched).provider, settingsOf(cpu).provider, batched.errors]).toEqual([
    "webgpu",
    "cpu",
    0,
  ]);
  expect(batched.digest).toBe(single.digest);
  for (const seed of [0, 1, 2]) {
    for (const [i, value] of firstAction(batched, seed).entries())
      expect(value).toBeCloseTo(firstAction(cpu, seed)[i], 3);
  }
});

test("a model with a batch size of 1 runs on WebGPU too", async (context) => {
  const model = linearModel({
    inputs: [["position", "float32", [1, 3]]],
    output: ["ee_delta", "float32", [1, 7]],
    bias: [0.5, 0, 0, 0, 0, 0, 1],
  });
  const { json } = await runWith(needSwiftShader(context), "--seeds 0..2 --device gpu --policy", [model]);
  expect(firstAction(json, 2)).toEqual([0.5, 0, 0, 0, 0, 0, 1]);
});

test("auto takes a GPU for a large model only, and says what it chose", async (context) => {
  const env = needSwiftShader(context);
  expect((await runWith(env, "--seeds 0 --policy", [linearModel({})])).stderr).toMatch(
    /Inference on cpu \(auto: .*too small/,
  );
  expect((await runWith(env, "--seeds 0 --policy", [linearModel({ padding: 21e6 })])).stderr).toMatch(
    /Inference on webgpu \(auto/,
  );
});

// Only on Linux does WebGPU go through Vulkan, whose drivers can be hidden.
test.runIf(process.platform === "linux")(
  "with no adapter, gpu fails and auto says that it took the CPU",
  async () => {
    expectRefusal(await runWith(NO_GPU, "--device webgpu"), /--device webgpu cannot be used here/);
    expectRefusal(
      await runWith({ ...NO_GPU, CUDA_VISIBLE_DEVICES: "" }, "--device gpu"),
      /--device gpu cannot be used here/,
    );
    const auto = await runWith({ ...NO_GPU, CUDA_VISIBLE_DEVICES: "" }, "--seeds 0 --policy", [
      linearModel({ padding: 21e6 }),
    ]);
    expect(auto.stderr).toMatch(/Inference on cpu \(auto: no GPU/);
    expect(settingsOf(auto.json).provider).toBe("cpu");
  },
);

test("Chromium draws the policy's frames, and its runs repeat", async (context) => {
  needChromium(context);
  const first = await summaryOf(QUICK, "--seeds 0..1 --renderer chromium --workers 2");
  expect([first.errors, settingsOf(first).renderer]).toEqual([0, "chromium"]);
  expect((await summaryOf(QUICK, "--seeds 0..1 --renderer chromium --workers 1")).digest).toBe(first.digest);
  expect((await summaryOf(QUICK, "--seeds 0..1")).digest).not.toBe(first.digest);
});

test("a missing browser is named", async () => {
  expectRefusal(
    await runWith({ TABLELOOP_CHROMIUM: "no-such-browser" }, "--renderer chromium"),
    /found no browser/,
  );
});
