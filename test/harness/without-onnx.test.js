// A copy of the package in which ONNX Runtime has no binary for this machine, as on an Intel Mac.
import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { endOf, expectRefusal } from "../support/cli.js";
import { newFolder } from "../support/files.js";

const root = newFolder();
const RUNTIME = "node_modules/onnxruntime-node";

beforeAll(() => {
  mkdirSync(join(root, "node_modules"));
  const modules = readdirSync(packageFile("node_modules")).map((name) => `node_modules/${name}`);
  for (const path of ["scenes", "policies", "test", ...modules.filter((each) => each !== RUNTIME)])
    symlinkSync(packageFile(path), join(root, path));
  for (const path of ["package.json", "dist", RUNTIME])
    cpSync(packageFile(path), join(root, path), {
      recursive: true,
      filter: (from) => basename(from) !== "napi-v6",
    });
});

const node = (...words) => endOf(spawn(process.execPath, words, { cwd: root }));
const tableloop = (line) => node("dist/harness/cli/main.js", ...line.split(" "));

test.each(["run", "score verification test/fixtures/dataset-v1 --verifier learned"])(
  "`%s` says that there is no binary, and what works without one",
  async (line) => {
    expectRefusal(
      await tableloop(line),
      /^error: ONNX Runtime has no binary for this machine .*--policy scripted/m,
    );
  },
);

test("a run without a model works, and so do its replay, comparison, report and export", async () => {
  const { code, stdout, stderr } = await node(
    "--input-type=module",
    "--eval",
    `import { compare, exportDataset, replay, report, run } from "tableloop";
     const { successRate, out } = await run({ policy: "scripted", task: "cube-in-bowl", seeds: 0, workers: 1 });
     const { divergence } = await replay(out);
     await compare(out, out);
     const { episodes } = await report(out);
     const { rows } = await exportDataset("decomposition", out, { out: "data", imageSize: 32 });
     console.log(JSON.stringify({ successRate, divergence, episodes, rows }));`,
  );
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ successRate: 1, divergence: null, episodes: 1, rows: 1 });
});
