import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import onnxProto from "onnx-proto";
import { expect, test } from "vitest";
import { blame, merge, run } from "../../harness/index.ts";
import { identifyFile } from "../../policies/system/identify.ts";
import { takesMarks } from "../../policies/system/marks.ts";
import { readRecord } from "../../results/store/records.ts";
import { readManifest, readRun } from "../../results/store/run-folder.ts";
import { filesHash } from "../../results/system.ts";
import { expectRefusal, tableloop } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { linearModel } from "../support/models.js";

const QUICK = { task: "cube-in-bowl", seeds: 0, maxSteps: 2, workers: 1 };
const STILL = [0, 0, 0, 0, 0, 0, 0];

test("a run does not resume once a file that its policy imports has changed", async () => {
  const folder = newFolder();
  const weights = newFile("weights.mjs", `export default [${STILL}];`, folder);
  newFile("net.mjs", 'export { default } from "./weights.mjs";', folder);
  const policy = newFile(
    "p.mjs",
    'import a from "./net.mjs"; export default () => ({ act: () => a });',
    folder,
  );
  const options = { ...QUICK, policy, out: newFolder() };
  const first = await run(options);
  expect(await run(options)).toEqual(first);
  writeFileSync(weights, "export default [0.1, 0, 0, 0, 0, 0, 0];");
  await expect(run(options)).rejects.toThrow(/other settings: policy file was \w+, now \w+/);
});

test.each([
  ['import data from "./data.json" with { type: "json" };', undefined],
  ['const data = require("./data.json");', undefined],
  ['const data = await import("./data.json");', undefined],
  ['import { readFileSync } from "node:fs"; readFileSync("weights.bin");', /readFileSync/],
  ['await fetch("http://localhost:1");', /fetch/],
  ["const checkpoint = process.env.CHECKPOINT;", /process\.env/],
  ['import { env } from "node:process"; env.CHECKPOINT;', /process/],
  ["const { env } = process;", /process/],
  ['import { open } from "node:fs/promises"; (await open("weights.bin")).read();', /open/],
  ['import { readlinkSync } from "node:fs"; readlinkSync("latest");', /readlinkSync/],
  ["await import(globalThis.name);", /import/],
  ['const data = require(require("node:path").join(__dirname, "data.json"));', /require/],
  ['import fs from "fs"; await fs.openAsBlob("weights.bin");', /openAsBlob/],
  ['process.getBuiltinModule("child_process");', /getBuiltinModule/],
  ['const open = require("./data.json"); process.stderr.write(open);', undefined],
  ['require("node:fs").appendFileSync("log", require("./data.json"));', undefined],
])("a module with `%s` is hashed with what it loads, or is known to reach further", async (source, reach) => {
  const folder = newFolder();
  const [data, module] = [newFile("data.json", "1", folder), newFile("p.mjs", source, folder)];
  const before = await identifyFile(module);
  writeFileSync(data, "2");
  if (reach) expect(before.reachesOutside).toMatch(reach);
  else
    expect([before.reachesOutside, (await identifyFile(module)).hash]).toEqual([
      undefined,
      expect.not.stringMatching(before.hash),
    ]);
});

test("a run stops before it stores an episode of a module that was edited while its thread crashed", async () => {
  const [folder, out] = [newFolder(), newFolder()];
  newFile("speed.mjs", "export default 0;", folder);
  const policy = newFile(
    "p.mjs",
    `import { writeFileSync } from "node:fs";
    import speed from "./speed.mjs";
    let steps = 0;
    export default () => ({ act() {
      if (speed === 0 && ++steps > ${QUICK.maxSteps}) {
        writeFileSync(new URL("speed.mjs", import.meta.url), "export default 0.1;");
        process.exit(1);
      }
      return [speed, 0, 0, 0, 0, 0, 0];
    } });`,
    folder,
  );
  await expect(run({ ...QUICK, seeds: "0..2", policy, out })).rejects.toThrow(/p\.mjs has changed/);
  expect(readRun(out).results).toHaveLength(1);
});

test("a module in a linked folder is hashed with the files that Node loads for it", async () => {
  const [real, elsewhere] = [newFolder(), newFolder()];
  mkdirSync(join(real, "step-9"));
  const weights = newFile("weights.mjs", "export default 1;", real);
  newFile("p.mjs", 'export { default } from "../weights.mjs";', join(real, "step-9"));
  newFile("weights.mjs", "export default 0;", elsewhere);
  symlinkSync(join(real, "step-9"), join(elsewhere, "latest"));
  const before = await identifyFile(join(elsewhere, "latest/p.mjs"));
  writeFileSync(weights, "export default 2;");
  expect((await identifyFile(join(elsewhere, "latest/p.mjs"))).hash).not.toBe(before.hash);
});

test("a CommonJS module's marks and action space count, however it sets them", async () => {
  const path = newFile(
    "p.cjs",
    'module.exports = Object.assign(() => ({ act() {} }), { marks: false, actionSpace: "ee_pose" });',
  );
  expect(await takesMarks({ type: "module", path })).toBe(false);
  const { out } = await run({ ...QUICK, policy: path, out: newFolder() });
  expect(readRecord(out, readRun(out).results[0]).actionSpace).toBe("ee_pose");
});

test("a run does not resume once its model's external weights have changed, whatever their file's name", async () => {
  const { ModelProto, TensorProto } = onnxProto.onnx;
  const policy = linearModel({});
  const model = ModelProto.decode(readFileSync(policy));
  Object.assign(model.graph.initializer[1], {
    floatData: [],
    dataLocation: TensorProto.DataLocation.EXTERNAL,
    externalData: [{ key: "location", value: "bias.bin" }],
  });
  writeFileSync(policy, ModelProto.encode(model).finish());
  const setBias = (x) =>
    writeFileSync(join(dirname(policy), "bias.bin"), Float32Array.of(x, ...STILL.slice(1)));
  const options = { ...QUICK, policy, device: "cpu", out: newFolder() };
  setBias(0);
  await run(options);
  setBias(0.1);
  await expect(run(options)).rejects.toThrow(/policy file was \w+, now \w+/);
});

test("a server's run resumes only under its name, which is generated if none is given", async () => {
  const { flags } = await fakePolicyServer(() => [STILL]);
  const out = newFolder();
  const again = (...more) =>
    tableloop("run --json --task cube-in-bowl --seeds 0 --max-steps 2", flags, ["--out", out, ...more]);
  const { json, stderr } = await again();
  expect(stderr).toContain(`repeat it with --name ${json.name}`);
  expectRefusal(await again(), new RegExp(`another checkpoint.*resume with --name ${json.name}`));
  expectRefusal(await again("--name", "other"), /name was .*, now other/);
  expect((await again("--name", json.name)).json.digest).toBe(json.digest);
  await expect(blame(out)).rejects.toThrow(`say so with --name ${json.name}`);
});

test("shards of a server merge only under one name", async () => {
  const { policy } = await fakePolicyServer(() => [STILL]);
  const shards = [];
  for (const shard of ["1/2", "2/2"])
    shards.push(
      (await run({ ...QUICK, seeds: "0..1", policy, preset: "libero", shard, out: newFolder() })).out,
    );
  await expect(merge(shards, { out: newFolder() })).rejects.toThrow(
    /If these are one system, merge them with --name/,
  );
  expect(await merge(shards, { name: "pi0", out: newFolder() })).toMatchObject({ name: "pi0", episodes: 2 });
});

test("the terminal, Markdown and JUnit give the system's name and the parts that read true state", async () => {
  const [markdown, junit] = ["out.md", "out.xml"].map((name) => join(newFolder(), name));
  const { stdout } = await tableloop(
    "run --task cube-in-bowl --seeds 0 --max-steps 2 --policy idle --planner oracle --switching clock --name step-9000",
    ["--markdown", markdown, "--junit", junit],
  );
  for (const text of [stdout, readFileSync(markdown, "utf8"), readFileSync(junit, "utf8")])
    expect(text).toMatch(/step-9000\s.*(oracles|true state:) +planner, grounding\b(?!, switching)/s);
});

test("--expect-hash refuses a preset that has been overwritten", async () => {
  const { policy } = await fakePolicyServer(() => [STILL]);
  const preset = newFile("mine.yaml", "extends: libero\nrate: 20\n");
  const { out } = await run({ ...QUICK, policy, preset, out: newFolder() });
  const expectHash = filesHash(readManifest(out).hashes);
  writeFileSync(preset, "extends: libero\nrate: 10\n");
  await expect(run({ ...QUICK, policy, preset, expectHash, out: newFolder() })).rejects.toThrow(
    `not ${expectHash}`,
  );
});
