import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { Environment, run } from "../../harness/index.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { handBox } from "../../policies/boxes.ts";
import { readRecord } from "../../results/store/records.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { loadTasks, selectTasks } from "../../scenes/task/library.ts";
import { worldOf } from "../../scenes/task/setup.ts";
import { cameraView, ID, project, square } from "../../sim/camera.ts";
import { Chromium } from "../../sim/render/chromium/browser.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { newFile, newFolder } from "../support/files.js";
import { needChromium } from "../support/outside.js";
import { builtIn, started, taskOf } from "../support/scenes.js";

const setupFile = (setup) => newFile("lab.json", JSON.stringify(setup));
const inLab = (id, setup) => selectTasks(undefined, [id], setupFile(setup))[0];
const LIFT = { objects: { cube: { kind: "cube", at: [0.6, 0.1] } }, goals: [{ lift: "cube" }] };

/** Straight down from 1 m, with the image's right along y and its bottom along x. */
const CALIBRATED = {
  at: [0.5, 0, 1],
  orientation: [0.71, 0.71, 0, 0],
  intrinsics: { width: 320, height: 240, fx: 420, fy: 380, cx: 130, cy: 140 },
};

function middleOfCube({ ids, width }) {
  const pixels = [...ids.keys()].filter((i) => ids[i] === ID.firstBody);
  const [xs, ys] = [pixels.map((i) => i % width), pixels.map((i) => Math.floor(i / width))];
  return [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
}

test.for(["raster", "chromium"])(
  "%s draws a calibrated camera as OpenCV projects it",
  async (name, context) => {
    const cameras = { top: { ...CALIBRATED, at: [0.6, 0.1, 1] } };
    const scene = placeScene(taskOf({ ...LIFT, setup: { cameras } }), 0);
    let renderer = rasteriserFor(scene.world);
    if (name === "chromium") {
      needChromium(context);
      const chromium = await Chromium.launch();
      onTestFinished(() => chromium.close());
      renderer = chromium.rendererFor(scene.world);
    }
    const { robot, bodies } = started(scene).trueState;
    // A 4 cm cube, moved 10 cm along x and 20 cm along y from under the camera. Its outline is the far top edge and the near bottom edge.
    const moved = { robot, bodies: [{ ...bodies[0], position: [0.7, 0.3, bodies[0].position[2]] }] };
    const frame = await renderer.render(
      moved,
      cameraView(scene.world, "top", robot, { width: 320, height: 240 }),
    );
    const [x, y] = middleOfCube(frame);
    expect(Math.abs(x - (130 + (420 * (0.18 + 0.22 / 0.96)) / 2))).toBeLessThan(0.75);
    expect(Math.abs(y - (140 + (380 * (0.08 + 0.12 / 0.96)) / 2))).toBeLessThan(0.75);
  },
);

test("a camera on a link turns with that joint, and one on the hand has the hand's x up", async () => {
  const cameras = {
    waist: { link: 1, at: [0.2, 0, 0], look_at: [1, 0, 0] },
    wrist: { at: [0, 0, -0.1], look_at: [0, 0, 0] },
  };
  const environment = await Environment.open({
    task: "cube-in-bowl",
    setup: setupFile({ cameras }),
    actionSpace: "joint_position",
  });
  onTestFinished(() => environment.close());
  let { observation } = environment.reset({ seed: 0 });
  const [x, y] = observation.robot.hand.position;
  expect(project(observation.calibration("wrist"), [x + 0.1, y, 0])[1]).toBeLessThan(90);
  const turned = [0.5, ...observation.robot.joints.slice(1), -1];
  for (let i = 0; i < 30; i++) ({ observation } = environment.step(turned));
  const expected = [0.2 * Math.cos(0.5), 0.2 * Math.sin(0.5), 0.333];
  expect(observation.calibration("waist").pose.position).toEqual(
    expected.map((value) => expect.closeTo(value, 3)),
  );
});

test("a link's number may be in quotes", () => {
  const cameras = { elbow: { link: "3", at: [0, 0, 0], look_at: [1, 0, 0] } };
  expect(worldOf(inLab("cube-in-bowl", { cameras }), []).cameras.elbow.mount).toBe(2);
});

test("left is the left of the lab's own main camera, wherever it stands", async () => {
  for (const at of [
    [0.05, 0.45, 0.9],
    [0.5, -0.7, 0.8],
  ]) {
    const setup = setupFile({ cameras: { main: { at, look_at: [0.5, 0, 0] } } });
    const episode = { task: "left-of-bowl", seed: 0 };
    const { out, successes } = await run({
      task: episode.task,
      setup,
      seeds: 0,
      policy: "scripted",
      out: newFolder(),
    });
    expect(successes).toBe(1);
    const { scene, steps } = readRecord(out, episode);
    const { robot, bodies } = steps.at(-1);
    const [cube, bowl] = ["cube", "bowl"].map((name) =>
      project(
        cameraView(scene.world, "main", robot, square(224)),
        bodies[scene.objects.find((each) => each.name === name).body].position,
      ),
    );
    expect(bowl[0] - cube[0]).toBeGreaterThan(Math.max(15, Math.abs(bowl[1] - cube[1])));
  }
});

test("a mark's box has one size from whichever side the main camera looks", () => {
  const sizeFrom = (x, y) => {
    const main = { at: [0.5 + x, y, 0.8], look_at: [0.5, 0, 0] };
    const [left, top, right, bottom] = handBox(
      worldOf(inLab("cube-in-bowl", { cameras: { main } }), []),
      [0.5, 0, 0],
    );
    return [right - left, bottom - top];
  };
  const fromFront = sizeFrom(0.8, 0).map((pixels) => expect.closeTo(pixels, 6));
  expect([sizeFrom(0, 0.8), sizeFrom(-0.48, -0.64)]).toEqual([fromFront, fromFront]);
});

test("objects start on the table, whatever its size", () => {
  const side = (least, most) => fc.integer({ min: least, max: most }).map((centimetres) => centimetres / 100);
  fc.assert(
    fc.property(side(85, 110), side(45, 70), fc.nat(50), (depth, width, seed) => {
      const { world } = placeScene(inLab("cube-in-bowl", { table: { size: [depth, width] } }), seed);
      for (const [x, y, z] of world.bodies.map(({ pose }) => pose.position))
        expect(Math.min(depth - 0.25 - x, width / 2 - Math.abs(y), z + 0.02)).toBeGreaterThan(0.015);
    }),
    { seed: 1, numRuns: 8 },
  );
});

test("a table's texture is upright in the main image", async () => {
  const setup = setupFile({ table: { texture: "top.png" } });
  const raw = { width: 64, height: 64, channels: 3 };
  const quarters = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 0],
  ];
  const pixels = Array.from({ length: 64 * 64 }, (_, i) => quarters[2 * (i >> 11) + ((i >> 5) & 1)]).flat();
  await sharp(Uint8Array.from(pixels), { raw }).toFile(join(dirname(setup), "top.png"));
  const environment = await Environment.open({ task: "cube-in-bowl", setup });
  onTestFinished(() => environment.close());
  const { observation } = environment.reset({ seed: 0 });
  const { data } = await observation.image("main");
  const channelsAt = (point) => {
    const [x, y] = project(observation.calibration("main"), point).map(Math.floor);
    return [...data.subarray(3 * (224 * y + x)).slice(0, 3)].map((value) => (value > 90 ? 255 : 0));
  };
  expect(
    [
      [0.05, -0.4, 0],
      [0.05, 0.4, 0],
      [0.78, -0.2, 0],
      [0.78, 0.2, 0],
    ].map(channelsAt),
  ).toEqual(quarters);
});

test("a setup file replaces the task's table and its camera of that name, and keeps the rest", () => {
  const [near, far] = [0.5, 0.9].map((z) => ({ at: [1, 0, z], look_at: [0.5, 0, 0] }));
  const own = { robot: "widowx", table: { size: [0.7, 0.7] }, cameras: { one: near, two: near } };
  const task = newFile("task.json", JSON.stringify({ id: "t", instruction: "Lift.", ...LIFT, setup: own }));
  expect(() => selectTasks(undefined, [task])).toThrow(/off the table, which spans x -0.25 to 0.45/);
  const [merged] = selectTasks(
    undefined,
    [task],
    setupFile({ setup: { table: { size: [1, 1] }, cameras: { two: far } } }),
  );
  expect(merged.robot.name).toBe("widowx");
  expect(merged.table.x).toEqual([-0.25, 0.75]);
  expect([merged.cameras.one.pose.position[2], merged.cameras.two.pose.position[2]]).toEqual([0.5, 0.9]);
});

test("the standard bench, written out, gives the same task, and any other gives another", () => {
  const hashIn = (setup) => hashTask(inLab("cube-in-bowl", setup));
  const standard = hashTask(builtIn("cube-in-bowl"));
  expect(hashIn({ robot: "panda", table: { size: [1.2, 1.3], friction: 0.6 } })).toBe(standard);
  const others = [{ robot: "widowx" }, { table: { friction: 0.5 } }, { cameras: { top: CALIBRATED } }].map(
    hashIn,
  );
  expect(new Set([standard, ...others]).size).toBe(4);
});

test.each([
  ["table:\n  size: [120, 80]", /lab\.yaml:2: table\.size: 120 is over 4, and the unit is metres/],
  ["table:\n  texture: gone.jpg", /lab\.yaml:2: table\.texture: ".*gone\.jpg": no such file/],
  ["table:\n  texture: notes.png", /table\.texture: ".*notes\.png": it is no PNG/],
  ["cameras:\n  a: { link: 8, at: [0, 0, 0], look_at: [0, 0, 1] }", /lab\.yaml:2: .* has no link "8"/],
  ["camera: {}", /Did you mean "cameras"/],
])("the setup %j is refused", async (text, message) => {
  const setup = newFile("lab.yaml", text);
  writeFileSync(join(dirname(setup), "notes.png"), "no picture");
  await expect(loadTasks("smoke", [], setup)).rejects.toThrow(message);
});

test("a table with no room in reach is refused before the run, with its edges", async () => {
  const setup = setupFile({ table: { size: [0.5, 0.5] } });
  await expect(run({ task: "cube-in-bowl", setup, policy: "idle", out: newFolder() })).rejects.toThrow(
    /no room .* on the table \(x -0.25 to 0.25/,
  );
});
