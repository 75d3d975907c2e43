import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setupLabel } from "../../harness/run/setup/setup-label.ts";
import { systemOf } from "../../results/system.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { tableloop } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";
import { taskOf } from "../support/scenes.js";

test("a rate is shown with its robot", async () => {
  const [panda, widowx, markdown] = [newFolder(), newFolder(), join(newFolder(), "summary.md")];
  const run = "run --task cube-in-bowl --policy idle --seeds 0 --max-steps 2 --out";
  const setup = newFile("lab.yaml", "robot: widowx");
  expect((await tableloop(run, [panda])).stdout).not.toMatch(/^setup/m);
  const { stdout } = await tableloop(run, [widowx], "--setup", [setup], "--markdown", [markdown]);
  expect(stdout).toMatch(/^setup +widowx$/m);
  expect(readFileSync(markdown, "utf8")).toContain("on the setup widowx");
  expect((await tableloop("table", [panda, widowx])).stdout).toMatch(/^setup +standard +widowx$/m);
});

test("benches that are described in the same words have different labels", () => {
  const [near, far] = [0.5, 0.9].map((y) => {
    const task = taskOf({
      setup: { table: { color: "white" }, cameras: { side: { at: [0.5, y, 0.4], look_at: [0.5, 0, 0] } } },
      objects: { cube: { kind: "cube" } },
      goals: [{ lift: "cube" }],
    });
    return setupLabel(task, assemble(task, 0).scene);
  });
  expect(near).toMatch(/^panda, own table, own camera side \(\w{8}\)$/);
  expect(far).not.toBe(near);
});

test("a run on several benches says which tasks had which", () => {
  const tasks = [{ id: "a" }, { id: "b", setup: "widowx" }, { id: "c" }];
  const settings = { policy: "idle" };
  expect(systemOf({ settings, tasks }).setup).toBe("standard in 2 tasks; widowx in b");
});
