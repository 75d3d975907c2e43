import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../harness/run/run.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { checkTrainingScenes } from "../../harness/run/setup/training-scenes.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { newFile } from "../support/files.js";

const tasks = selectTasks(undefined, ["cube-in-bowl"]);
const listing = (id, hash = hashTask(tasks[0])) =>
  JSON.stringify({ formatVersion: 1, tasks: { [id]: { hash, seeds: [5, 6, 7, 100] } } });

const saved = (text) => newFile("scenes.json", text);
const check =
  (text, seeds, options = {}) =>
  () =>
    checkTrainingScenes(saved(text), { tasks, seeds }, options);

test("a run that meets a training scene is refused, unless that is asked for", () => {
  expect(check(listing("cube-in-bowl"), [4, 5, 6])).toThrow(/has cube-in-bowl at seeds 5\.\.6, says/);
  expect(check(`\ufeff${listing("cube-in-bowl", "0")}`, [100])).toThrow(/as the task was then\) at seed 100/);
  expect(check(listing("cube-in-bowl"), [5], { allowTrainingScenes: true })).not.toThrow();
  expect(check(listing("cube-in-bowl"), [4, 8])).not.toThrow();
  expect(check(listing("can-in-bin"), [5])).not.toThrow();
});

test("a list of scenes that cannot be read is not taken for an empty one", () => {
  expect(check("{", [0])).toThrow(/scenes\.json: cannot read/);
  expect(check('{"formatVersion": 1}', [0])).toThrow(/tasks: missing/);
  expect(check('{"formatVersion": 2}', [0])).toThrow(/Upgrade tableloop/);
});

test("an exported preset brings its scenes, and the refusal comes before anything is written", async () => {
  const folder = join(saved(listing("cube-in-bowl")), "..");
  const [preset, out] = [join(folder, "preset.yaml"), join(folder, "run")];
  writeFileSync(preset, "extends: lerobot");
  await expect(run({ task: "cube-in-bowl", policy: "openpi://127.0.0.1:1", preset, out })).rejects.toThrow(
    /seeds 5\.\.7.*--allow-training-scenes/,
  );
  expect(existsSync(out)).toBe(false);
});
