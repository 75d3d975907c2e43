// A stored run of the made-up imported suite, with no import in the cache. Later physics and drawing may differ a little
// from the fixture's, so this holds them only as close as a misread model, state, mesh or texture could not come.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { digestOf } from "../../results/record.ts";
import { episodeName, intactRecord, readRecord, recordPath } from "../../results/store/records.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { assetIn, storeAsset } from "../../sim/assets.ts";
import { calibrate, square } from "../../sim/camera.ts";
import { loadMujoco } from "../../sim/mujoco/mujoco.ts";
import { packageFile } from "../../sim/package-file.ts";
import { sharp } from "../../sim/png.ts";
import { length, subtract } from "../../sim/pose.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { newFolder } from "../support/files.js";

const FIXTURE = packageFile("test/fixtures/imported-v2");
const [result] = readRun(FIXTURE).results;

beforeAll(() => void vi.stubEnv("TABLELOOP_CACHE", newFolder()));
afterAll(() => vi.unstubAllEnvs());

test("it opens whole", async () => {
  const record = readRecord(FIXTURE, result);
  expect([digestOf(record), record.strictSuccess]).toEqual([result.digest, true]);
  expect((await intactRecord(FIXTURE, result)).cached).toHaveLength(13);
});

test("its actions carry the block to the mat again", async () => {
  await loadMujoco();
  const { scene, steps, actionSpace } = readRecord(FIXTURE, result);
  const simulation = Simulation.start(scene);
  const positions = ({ robot, bodies }) => [robot.hand, ...bodies].map(({ position }) => position);
  const errors = steps.flatMap((step) => {
    const [was, now] = [step, simulation.trueState].map(positions);
    if (step.action) simulation.step(actionSpace, step.action);
    return now.map((position, i) => length(subtract(position, was[i])));
  });
  expect(Math.max(...errors)).toBeLessThan(0.002);
  expect(simulation.succeeded).toBe(true);
  simulation.free();
});

test("it draws as it did", async () => {
  const { scene, steps } = readRecord(FIXTURE, result);
  // The saved picture begins with the main camera's first frame.
  const was = await sharp(join(FIXTURE, "frames", `${episodeName(result)}.png`))
    .extract({ left: 0, top: 0, ...square(112) })
    .removeAlpha()
    .raw()
    .toBuffer();
  const camera = calibrate(scene.world.cameras.main, steps[0].robot.hand, square(112));
  const { rgb } = rasteriserFor(scene.world).render(steps[0], camera);
  expect(rgb.filter((value, i) => Math.abs(value - was[i]) > 16).length / rgb.length).toBeLessThan(0.02);
});

/** A copy of the fixture, whose record names the look that `lookIn` gives. */
function withLook(lookIn) {
  const folder = newFolder();
  cpSync(FIXTURE, folder, { recursive: true });
  const path = recordPath(folder, result);
  const stored = JSON.parse(gunzipSync(readFileSync(path)));
  stored.scene.world.imported.look = lookIn(folder);
  writeFileSync(path, gzipSync(JSON.stringify(stored)));
  return folder;
}

test("a record that names a path in the place of a hash is damaged", () => {
  const folder = withLook(() => "../manifest.json");
  expect(() => readRecord(folder, result)).toThrow(/missing or damaged/);
});

test.each(["{", "null", "{}", '{"assets": [1]}', '{"assets": ["../manifest.json"]}'])(
  "a record whose look is %s is not intact",
  async (look) => {
    const folder = withLook((copy) => storeAsset(Buffer.from(look), copy));
    expect(await intactRecord(folder, result)).toBeUndefined();
  },
);

test("an asset that is no plain file is missing", () => {
  const folder = newFolder();
  const hash = storeAsset(Buffer.from("asset"), folder);
  rmSync(join(folder, "assets", hash));
  mkdirSync(join(folder, "assets", hash));
  expect(assetIn(folder, hash)).toBeUndefined();
});
