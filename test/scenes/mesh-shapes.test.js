// What is made of a user's mesh: its pieces, its inside, its look, and the cache that keeps them.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import {
  BoxGeometry,
  ConeGeometry,
  LatheGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkEpisode } from "../../harness/diagnose/check-episode.ts";
import { depthInside } from "../../scenes/outline.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { readAsset } from "../../sim/assets.ts";
import { calibrate, ID, square } from "../../sim/camera.ts";
import { at, ORIGIN, toWorld, UP } from "../../sim/pose.ts";
import { decodeMesh } from "../../sim/render/imported/mesh.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { sha256 } from "../../sim/sha256.ts";
import { extent } from "../../sim/shapes.ts";
import { newFile, newFolder } from "../support/files.js";
import { started } from "../support/scenes.js";

/** With y up, as three.js has it. */
function objOf(...geometries) {
  const corners = geometries.flatMap((geometry) =>
    [...geometry.index.array].map((i) => geometry.attributes.position.array.slice(3 * i, 3 * i + 3)),
  );
  return corners
    .map(
      (corner, i) =>
        `v ${[...corner].map((value) => value.toFixed(6)).join(" ")}${i % 3 === 2 ? "\nf -3 -2 -1" : ""}`,
    )
    .join("\n");
}
const lathe = (profile) =>
  new LatheGeometry(
    profile.map(([r, y]) => new Vector2(r / 1e3, y / 1e3)),
    16,
  );

/** 90 mm high, with a floor of 6 mm and an inner radius of 40 mm. The hole of its handle is around x = 55 mm. */
const MUG = objOf(
  lathe([
    [0, 0],
    [44, 0],
    [44, 90],
    [40, 90],
    [40, 6],
    [0, 6],
  ]),
  new TorusGeometry(0.026, 0.005, 6, 8, Math.PI).rotateZ(-Math.PI / 2).translate(0.043, 0.045, 0),
);
/** One sheet with no thickness: the lower half of a ball with a radius of 70 mm, on a flat foot. */
const ARC = [15, 30, 45, 60, 75, 90].map((degrees) => (degrees * Math.PI) / 180);
const BOWL_PROFILE = ARC.map((angle) => [70 * Math.sin(angle), 70 * (Math.cos(ARC[0]) - Math.cos(angle))]);
const BOWL = objOf(lathe([[0, 0], ...BOWL_PROFILE]));
const BRICK = objOf(new BoxGeometry(0.06, 0.05, 0.05));

function taskFile(obj, goal, { cube, kind } = {}) {
  const file = newFile(
    "task.json",
    JSON.stringify({
      id: "own",
      instruction: "Do it.",
      kinds: { own: { mesh: "own.obj", mass: 0.2, ...kind } },
      objects: { it: { kind: "own" }, cube: { kind: "cube", ...cube } },
      goals: [{ put: "cube", ...goal }],
    }),
  );
  newFile("own.obj", obj, dirname(file));
  return file;
}
const load = async (file) => (await loadTasks(undefined, [file]))[0];
const shapesOf = (task) => task.kinds.get("own").shapes;
const BESIDE = { next_to: "it" };

test("a mug collides as it looks, and is the same on every machine", async () => {
  const { body, plain } = shapesOf(await load(taskFile(MUG, { in: "it" })));
  // In millimetres from the middle of its base. Its bounding box is centred at x = 15 and z = 45.
  // Rapier's own test of a point errs by millimetres on hulls this small.
  const hulls = body.solids.map(({ shape }) =>
    new ConvexHull().setFromPoints(shape.points.map((point) => new Vector3(...point))),
  );
  const isSolid = ([x, y, z]) => {
    const point = new Vector3(...toWorld(plain.pose, [(x - 15) / 1e3, y / 1e3, (z - 45) / 1e3]));
    return hulls.some((hull) => hull.containsPoint(point));
  };
  const around = (radius, z) =>
    [0, 1, 2, 3, 4, 5].map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle), z]);
  const solid = [...around(41.5, 20), ...around(41.5, 85), ...around(25, 3), [69, 0, 45]];
  const empty = [...around(35, 12), ...around(35, 85), [0, 0, 10], [55, 0, 45]];
  expect(solid.filter((point) => !isSolid(point))).toEqual([]);
  expect(empty.filter(isSolid)).toEqual([]);
  // If this changes on purpose, raise the version of the cache.
  expect(sha256(JSON.stringify(body.solids))).toBe(
    "af2e98931a16789cfeb12ca76942f39b7a7f68a48f7ed78705e15628ad32f7ae",
  );
});

test("a mug's inside is found from its shape, and a cube is put in it", async () => {
  const task = await load(taskFile(MUG, { in: "it" }));
  const { outline, floor, top, flare } = shapesOf(task).body.inside;
  expect(Math.abs(top - floor - 0.084)).toBeLessThan(0.003);
  for (const radius of [outline.radius, outline.radius + flare])
    expect(Math.abs(radius - 0.04)).toBeLessThan(0.005);
  expect(await checkEpisode(task, 0)).toBeUndefined();
});

test("a bead anywhere on the curved wall of a bowl is in it, and a cube can start there", async () => {
  const task = await load(taskFile(BOWL, { on: "table" }, { cube: { in: "it" } }));
  const { outline, floor, top, flare } = shapesOf(task).body.inside;
  const bead = 0.008;
  for (const angle of ARC) {
    const [radius, height] = [
      (0.07 - bead) * Math.sin(angle),
      0.07 * Math.cos(ARC[0]) - (0.07 - bead) * Math.cos(angle),
    ];
    expect(depthInside(outline, [radius, 0, 0]) + (flare * height) / (top - floor)).toBeGreaterThan(0);
  }
  expect(await checkEpisode(task, 0)).toBeUndefined();
});

test("a hollow mesh can also have things on it", async () => {
  const { goals } = await load(taskFile(BOWL, { on: "it" }));
  expect(goals).toMatchObject([{ relation: "on" }]);
});

test.each([
  ["a ring", objOf(new TorusGeometry(0.04, 0.012, 4, 6).rotateX(Math.PI / 2))],
  ["a brick", BRICK],
])("%s holds nothing", async (_, obj) => {
  await expect(load(taskFile(obj, { in: "it" }))).rejects.toThrow(
    /task\.json:1: .*no hollow that opens upward/,
  );
});

test("a cone that is modelled on its tip starts on its side, at rest", async () => {
  const task = await load(taskFile(objOf(new ConeGeometry(0.02, 0.09, 12).rotateX(Math.PI)), BESIDE));
  const [bottom, top] = extent(shapesOf(task).body.solids, at(ORIGIN), UP);
  expect(top - bottom).toBeLessThan(0.041);
  expect(await checkEpisode(task, 0)).toBeUndefined();
});

test("a dense scan is simplified, and keeps its size", async () => {
  const { body, plain } = shapesOf(await load(taskFile(objOf(new SphereGeometry(0.03, 160, 100)), BESIDE)));
  expect(decodeMesh(readAsset(plain.shape.mesh)).levels[0].indices.length / 3).toBeLessThanOrEqual(20_000);
  const [bottom, top] = extent(body.solids, at(ORIGIN), UP);
  // It lies on a facet, and may be off by 1.5 mm on each side.
  expect(Math.abs(top - bottom - 0.06)).toBeLessThan(0.003);
});

/** Which of red, green and blue is the strongest, over the mesh's pixels. */
function hueOf(task) {
  const scene = placeScene(task, 0);
  const { trueState } = started(scene);
  const camera = calibrate(scene.world.cameras.main, trueState.robot.hand, square(224));
  const { ids, rgb } = rasteriserFor(scene.world).render(trueState, camera);
  const sums = [0, 1, 2].map((channel) =>
    ids.reduce((sum, id, i) => sum + (id === ID.firstBody ? rgb[3 * i + channel] : 0), 0),
  );
  return ["red", "green", "blue"].find((_, channel) => sums[channel] > sums.reduce((a, b) => a + b) / 2);
}

async function paintedBrick(kind) {
  const file = taskFile(
    `mtllib own.mtl\nvt 0.5 0.5\n${BRICK.replaceAll("f -3 -2 -1", "f -3/1 -2/1 -1/1")}`,
    BESIDE,
    { kind },
  );
  newFile("own.mtl", "newmtl a\nmap_Kd own.png", dirname(file));
  const paint = (background) =>
    sharp({ create: { width: 4, height: 4, channels: 3, background } }).toFile(
      join(dirname(file), "own.png"),
    );
  return { file, paint };
}

test("a mesh is drawn with the texture that it now has, unless the task names a colour", async () => {
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { file, paint } = await paintedBrick();
  expect(hueOf(await load(file))).toBeUndefined();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('its texture "own.png" is missing')]]);
  for (const color of ["green", "red"]) {
    await paint(color);
    const task = await load(file);
    expect([hueOf(task), shapesOf(task).own.color]).toEqual([color, color]);
  }
  const blue = await paintedBrick({ color: "blue" });
  await blue.paint("red");
  expect(hueOf(await load(blue.file))).toBe("blue");
});

test("a mesh's colour is that of its outside, however much is within", async () => {
  const pages = objOf(...[1, 2, 3].map((i) => new BoxGeometry(0.05, 0.04, 0.01 * i)));
  const file = taskFile(`mtllib own.mtl\nusemtl cover\n${BRICK}\nusemtl page\n${pages}`, BESIDE);
  newFile("own.mtl", "newmtl cover\nKd 0 0 0\nnewmtl page\nKd 1 1 1", dirname(file));
  expect(shapesOf(await load(file)).own.color).toBe("black");
});

test("a mesh is prepared once wherever its file is, and again if the cache is damaged", async () => {
  const cache = newFolder();
  vi.stubEnv("TABLELOOP_CACHE", cache);
  onTestFinished(() => vi.unstubAllEnvs());
  const loadBrick = async () => shapesOf(await load(taskFile(BRICK, BESIDE)));
  const first = await loadBrick();
  const entries = () => readdirSync(join(cache, "meshes")).map((name) => join(cache, "meshes", name));
  const [entry] = entries();
  const { ino } = statSync(entry);
  expect(await loadBrick()).toEqual(first);
  expect(entries().map((path) => statSync(path).ino)).toEqual([ino]);
  writeFileSync(entry, "0\n{}");
  expect(await loadBrick()).toEqual(first);
});
