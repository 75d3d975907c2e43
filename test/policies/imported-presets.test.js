import { dirname } from "node:path";
import { expect, test } from "vitest";
import { lerobotPreset, lerobotTasks } from "../../harness/bridge/lerobot.ts";
import { PresetEnvironment } from "../../harness/bridge/preset-environment.ts";
import { resized } from "../../policies/remote/resize.ts";
import { Environment } from "../../scenes/environment.ts";
import { newFile } from "../support/files.js";
import { importMadeUp, ON_THE_MAT } from "../support/imported.js";
import { ORIGIN } from "../support/imported-task.js";

await importMadeUp();

test("with the libero preset, the state is in the imported world's frame, and pictures are drawn at 256 and scaled", async () => {
  const [options, cwd] = [{ task: ON_THE_MAT }, process.cwd()];
  const served = await PresetEnvironment.open({ options, layout: { preset: "libero" }, cwd });
  const plain = await Environment.open(options);
  // There are three starts.
  const { observation, info } = await served.reset({ seed: 1000 });
  const { robot, image } = plain.reset({ seed: 1 }).observation;
  expect(info.seed).toBe(1);

  const state = [...observation["observation/state"].data];
  const inWorld = robot.hand.position.map((each, axis) => each + ORIGIN[axis]);
  expect([...state.slice(0, 3), ...state.slice(6)]).toEqual(
    [...inWorld, robot.fingers[0], -robot.fingers[1]].map(Math.fround),
  );
  expect(state[3]).toBeCloseTo(Math.PI, 1);

  const { data } = resized(await image("main", 256), { width: 224, height: 224 });
  const mirrored = data.map((_, i) => data[i + 3 * (223 - 2 * (Math.floor(i / 3) % 224))]);
  expect(new Set(data).size).toBeGreaterThan(20);
  expect(Buffer.from(observation["observation/image"].data).equals(mirrored)).toBe(true);
  for (const environment of [served, plain]) environment.close();
});

test("scaling gives Pillow's bytes", () => {
  const data = Uint8Array.from({ length: 3 * 8 * 4 }, (_, i) => (i * i * 7) % 256);
  expect([...resized({ width: 8, height: 4, data }, { width: 7, height: 3 }).data]).toEqual([
    68, 29, 81, 145, 104, 181, 174, 119, 118, 150, 162, 98, 123, 92, 184, 145, 160, 239, 61, 123, 135, 103,
    109, 129, 146, 163, 194, 186, 157, 93, 160, 178, 82, 131, 118, 146, 72, 148, 180, 67, 225, 162, 138, 189,
    147, 145, 221, 76, 127, 195, 67, 170, 194, 66, 209, 143, 109, 128, 134, 122, 101, 176, 188,
  ]);
});

test("LeRobot's seeds wrap around an imported task's starts, and are refused where they meet training scenes", async () => {
  const preset = newFile("preset.yaml", "extends: libero");
  const scenes = { formatVersion: 1, tasks: { [ON_THE_MAT]: { hash: "", seeds: [2] } } };
  newFile("scenes.json", JSON.stringify(scenes), dirname(preset));
  const call = { task: [ON_THE_MAT], layout: { preset }, perturbation: "none", python: "python3" };
  expect(lerobotTasks(call)).toEqual({ ids: [ON_THE_MAT], files: {} });
  expect(await lerobotPreset({ ...call, seeds: "999..1000" })).toMatchObject({ fps: 20 });
  await expect(lerobotPreset({ ...call, seeds: "1000..1001" })).rejects.toThrow(
    /training data has .* at seed 1001/,
  );
});
