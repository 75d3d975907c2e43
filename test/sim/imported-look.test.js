// A made-up look goes through the importer, and its pictures are held against geometry and OpenGL's lighting equation.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SphereGeometry } from "three";
import { expect, test } from "vitest";
import { buildLook } from "../../dist/harness/libero/look.js";
import { readAsset, readJsonAsset } from "../../dist/sim/assets.js";
import { calibrate, cameraLookingAt, ID, project } from "../../dist/sim/camera.js";
import { bodyFrame } from "../../dist/sim/frames.js";
import { aboutZ, at } from "../../dist/sim/pose.js";
import { loadedLook } from "../../dist/sim/render/imported/loaded.js";
import { decodeMesh } from "../../dist/sim/render/imported/mesh.js";
import { sightOf } from "../../dist/sim/render/imported/sight.js";
import { halve } from "../../dist/sim/render/imported/texels.js";
import { rasteriserFor } from "../../dist/sim/render/rasteriser-for.js";
import { standardWorld } from "../../dist/sim/standard-world.js";
import { newFolder } from "../support/files.js";

const folder = newFolder();

function save(values) {
  const file = `${createHash("sha256").update(values).digest("hex")}.bin`;
  writeFileSync(join(folder, file), values);
  return file;
}

const grey = (value) => [value, value, value];
const UNLIT = { ambient: grey(0), diffuse: grey(0), specular: grey(0) };
const ABOVE = at([0, 0, 1], [1, 0, 0, 0]);

const geom = (body, shape, size, material = {}, more = {}) => ({
  body,
  shape,
  size,
  pose: at([0, 0, 0]),
  material: { rgba: [1, 1, 1, 1], emission: 0, specular: 0, shininess: 0.5, reflectance: 0, ...material },
  ...more,
});
const floor = (material) => geom("world", "plane", [2, 2, 0.05], material);
const cube = (material, more) => geom("thing", "box", grey(0.05), material, more);

function ball(radius) {
  const { position, normal } = new SphereGeometry(radius, 64, 48).toNonIndexed().attributes;
  const corners = Array.from({ length: position.count }, (_, i) => [
    ...position.array.subarray(3 * i, 3 * i + 3),
    ...[0, 0],
    ...normal.array.subarray(3 * i, 3 * i + 3),
  ]);
  const mesh = { file: save(new Float32Array(corners.flat())), hasUv: false };
  return geom("thing", "mesh", grey(radius), { rgba: [0, 0, 1, 1] }, { mesh });
}

/** Without `lights`, everything has its own colour. */
async function world(geoms, { lights, light, pose = ABOVE, origin = [0, 0, 0] } = {}) {
  const knob = { name: "knob", joint: { type: "hinge", parent: 0, axis: [0, 0, 1], travel: 2 } };
  const spec = standardWorld([{ name: "thing" }, knob]);
  const frames = { world: 0, thing: bodyFrame(spec.robot, 0), knob: bodyFrame(spec.robot, 1) };
  const anchors = new Map(
    Object.entries(frames).map(([name, frame]) => [name, { frame, pose: at([0, 0, 0]) }]),
  );
  const headlight = { ...UNLIT, ambient: grey(lights ? 0 : 1) };
  const raw = { geoms, lights: lights ?? [], headlight, sky: [0, 1, 1], near: 0.01 };
  spec.imported = { look: await buildLook(raw, folder, anchors, origin) };
  spec.light = { direction: [0, 0, 1], direct: 1, ambient: 0, ...light };
  spec.cameras.main = { mount: "world", pose, fov: Math.PI / 3 };
  return spec;
}

const stateOf = (spec, position, turn = 0) => ({
  robot: { joints: spec.joints, hand: at([0, 0, 0]), opening: 0 },
  bodies: [at(position), at(position, aboutZ(turn))],
});
const cameraOf = (spec) => calibrate(spec.cameras.main, undefined, { width: 97, height: 81 });

/** Returns what the frame has where it sees a point. */
function look(spec, position = [0, 0, 0], turn = 0) {
  const camera = cameraOf(spec);
  const frame = rasteriserFor(spec).render(stateOf(spec, position, turn), camera);
  return (point) => {
    const [x, y] = project(camera, point).map(Math.floor);
    const i = y * camera.width + x;
    return { rgb: [...frame.rgb.subarray(3 * i, 3 * i + 3)], depth: frame.depth[i], id: frame.ids[i] };
  };
}

function expectColor({ rgb }, expected, within = 1) {
  for (const [i, value] of expected.entries())
    expect(Math.abs(rgb[i] - value), `${rgb} is not ${expected}`).toBeLessThanOrEqual(within);
}

test("a body is drawn where the camera projects it, with its colour, depth and id", async () => {
  const spec = await world([geom("world", "plane", [0.4, 0.4, 0.1]), cube({ rgba: [1, 0.2, 0, 1] })]);
  const seen = look(spec, [0.2, 0.1, 0.05]);
  expect(seen([0.2, 0.1, 0.1])).toEqual({
    rgb: [255, 51, 0],
    depth: expect.closeTo(0.9, 4),
    id: ID.firstBody,
  });
  expect(seen([-0.2, 0.1, 0])).toEqual({ rgb: grey(255), depth: expect.closeTo(1, 4), id: ID.table });
  expect(seen([0.6, 0.5, 0])).toEqual({ rgb: [0, 255, 255], depth: 0, id: ID.background });
  const without = rasteriserFor(spec).ids(
    stateOf(spec, [0, 0, 0.05]),
    cameraOf(spec),
    (id) => id === ID.table,
  );
  expect(new Set(without)).toEqual(new Set([ID.background, ID.table]));
});

test("a lamp lights by the cosines to the surface and to its axis, and adds a highlight", async () => {
  const spot = { position: [11, 0, 2], cutoff: 1, exponent: 4, attenuation: [1, 0, 0] };
  const lights = [{ ...UNLIT, diffuse: [0.8, 0.4, 0], specular: [0, 0, 1], direction: [0, 0, -1], spot }];
  const spec = await world([floor({ specular: 0.9, shininess: 10 / 128 })], { lights, origin: [10, 0, 0] });
  const tilt = Math.atan(1 / 2);
  const strength = 255 * Math.cos(tilt) ** 4;
  const expected = [0.8 * Math.cos(tilt), 0.4 * Math.cos(tilt), 0.9 * Math.cos(tilt / 2) ** 10];
  expectColor(
    look(spec)([0, 0, 0]),
    expected.map((share) => share * strength),
  );
});

test("the light perturbation turns and scales the lights, and adds ambient light", async () => {
  const lights = [{ ...UNLIT, diffuse: grey(1), direction: [0, 0, -1] }];
  const light = { direction: [0.6, 0, 0.8], direct: 0.5, ambient: 0.2 };
  expectColor(look(await world([floor()], { lights, light }))([0, 0, 0]), grey(255 * (0.5 * 0.8 + 0.2)));
});

const textureOf = (side, texel, repeat) => {
  const rows = Array.from({ length: side * side }, (_, i) => texel(i % side, Math.floor(i / side)));
  return {
    file: save(new Uint8Array(rows.flat())),
    width: side,
    height: side,
    isCube: false,
    repeat,
    isUniform: false,
  };
};

test("a texture lies upright on a box, and one finer than the pixels is averaged", async () => {
  const quarters = textureOf(32, (x, y) => [x < 16 ? 200 : 40, y < 16 ? 200 : 40, 90], [1, 1]);
  const seen = look(await world([geom("world", "box", [0.4, 0.4, 0.001], { texture: quarters })]));
  expectColor(seen([-0.2, 0.2, 0]), [200, 200, 90], 2);
  expectColor(seen([0.2, 0.2, 0]), [40, 200, 90], 2);
  expectColor(seen([-0.2, -0.2, 0]), [200, 40, 90], 2);
  const stripes = textureOf(32, (x) => grey(x % 2 ? 200 : 0), [41, 41]);
  const far = look(await world([floor({ texture: stripes })]));
  for (const x of [0, 0.1, 0.23]) expectColor(far([x, 0, 0]), grey(100), 2);
});

test("a mipmap is rounded up along its rows and again down its columns, as Mesa's is", () => {
  const data = new Uint8Array([...[1, 0, 9], ...[0, 0, 9], ...[0, 0, 9], ...[0, 2, 9]]);
  expect([...halve({ width: 2, height: 2, data }).data]).toEqual([1, 1, 9]);
});

test("the light of one vertex of a box spreads along the diagonals that Mesa draws", async () => {
  const spot = { position: [0, 0, 1], cutoff: 0.05, exponent: 0, attenuation: [1, 0, 0] };
  const lights = [{ ...UNLIT, diffuse: grey(1), direction: [0, 0, -1], spot }];
  const seen = look(await world([geom("world", "box", [0.4, 0.4, 0.001])], { lights }));
  // These are the middles of squares that meet at that vertex.
  for (const side of [0.1, -0.1]) {
    expectColor(seen([side, -side, 0]), grey(255 / 2), 4);
    expectColor(seen([side, side, 0]), grey(0), 4);
  }
});

test("beside a thin face, its light goes on rising past 1, as in OpenGL", async () => {
  const lights = [{ ...UNLIT, diffuse: grey(1), direction: [0, 0, -1] }];
  const pixel = 1 / cameraOf(await world([])).fx;
  // It covers one of the middle pixel's four samples. Its light rises from 0 to 1, and would be 2 at the pixel's centre.
  const dark = (y) => [-pixel / 2, y, 0, 0, 0, 1, 0, 0];
  const bright = [-pixel / 4, 0, 0, 0, 0, 0, 0, 1];
  const mesh = { file: save(new Float32Array([...dark(0.1), ...dark(-0.1), ...bright])), hasUv: true };
  const texture = textureOf(2, () => grey(100), [1, 1]);
  const spec = await world(
    [floor({ rgba: [0, 0, 0, 1] }), geom("thing", "mesh", grey(0.1), { texture }, { mesh })],
    { lights },
  );
  expectColor(look(spec, [0, 0, 0.001])([0, 0, 0]), grey((2 * 100) / 4));
});

test("a picture below 256 pixels has the meshes of that size", async () => {
  const spec = await world([ball(0.1)]);
  const levelAt = (side) => {
    const camera = calibrate(spec.cameras.main, undefined, { width: side, height: side });
    return sightOf(spec, loadedLook(spec, spec.imported.look), stateOf(spec, [0, 0, 0]), camera).direct
      .parts[0].level;
  };
  expect(levelAt(64)).toBe(levelAt(256));
  expect(levelAt(1024)).toBeLessThan(levelAt(256));
});

test("a burner shows only while its knob is on", async () => {
  const burner = cube({ rgba: [1, 0, 0, 1] }, { switch: { body: "knob", from: 0.5 } });
  const spec = await world([floor(), burner]);
  expectColor(look(spec, [0, 0, 0], 0.49)([0, 0, 0]), grey(255));
  expectColor(look(spec, [0, 0, 0], 0.51)([0, 0, 0]), [255, 0, 0]);
});

test("a clear part is blended twice, as in MuJoCo, and has no depth or id", async () => {
  const seen = look(await world([floor(), cube({ rgba: [0, 0, 0, 0.5] })]))([0, 0, 0]);
  expectColor(seen, grey(255 / 4));
  expect(seen.id).toBe(ID.table);
});

const SLANTED = cameraLookingAt([1, 0, 0.6], [0, 0, 0]);
const mirror = geom("world", "box", [0.5, 0.5, 0.01], { rgba: [0.2, 0.2, 0.2, 1], reflectance: 0.4 });

test("a mirror adds the image of what is above it, and not of what is below", async () => {
  const spec = await world([mirror, cube({ rgba: [1, 0, 0, 1] })], { pose: SLANTED });
  expectColor(look(spec, [0, 0.1, 0.21])([0, 0.1, -0.19]), [51 + 102, 51, 51]);
  expectColor(look(spec, [0.3, 0.1, -0.09])([0.3, 0.1, 0.11]), grey(51));
});

test("a floor that runs behind the camera has no gaps", async () => {
  const spec = await world([floor()], { pose: cameraLookingAt([0.013, 0.007, 0.03], [0.04, 0.02, 0]) });
  const { rgb } = rasteriserFor(spec).render(stateOf(spec, [0, 0, 0]), cameraOf(spec));
  expect(new Set(rgb)).toEqual(new Set([255]));
});

test("a simplified ball keeps its outline, to a fraction of a pixel", async () => {
  const spec = await world([floor({ rgba: [0, 0, 0, 1] }), ball(0.1)]);
  const { levels } = decodeMesh(readAsset(readJsonAsset(spec.imported.look).parts[1].mesh));
  expect(levels.at(-1).indices.length).toBeLessThan((64 * 48 * 6) / 10);
  const camera = cameraOf(spec);
  const { rgb } = rasteriserFor(spec).render(stateOf(spec, [0, 0, 0.6]), camera);
  const radius = Math.sqrt(rgb.reduce((sum, value) => sum + value, 0) / 255 / Math.PI);
  expect(Math.abs(radius - camera.fx * Math.tan(Math.asin(0.1 / 0.4)))).toBeLessThan(0.3);
});

test("a picture is the same whatever was drawn before it", async () => {
  const texture = textureOf(32, (x, y) => [8 * x, 8 * y, 0], [3, 3]);
  const glass = geom("world", "box", grey(0.1), { rgba: [0, 1, 0, 0.3] });
  const burner = cube({}, { body: "world", pose: at([0.2, -0.3, 0]), switch: { body: "knob", from: 0.5 } });
  const lights = [{ ...UNLIT, diffuse: grey(1), direction: [-0.6, 0, -0.8] }];
  const spec = await world([floor({ texture }), mirror, glass, burner, ball(0.1)], { pose: SLANTED, lights });
  const [kept, camera, pictures] = [rasteriserFor(spec), cameraOf(spec), new Set()];
  for (let step = 0; step < 20; step++) {
    const state = stateOf(spec, [0.3 * Math.sin(step), 0.05 * step - 0.5, 0.2 * Math.cos(step)], step % 3);
    const fresh = Buffer.from(rasteriserFor(spec).render(state, camera).rgb);
    kept.render(state, { ...camera, pose: ABOVE });
    expect(fresh.equals(kept.render(state, camera).rgb), `step ${step}`).toBe(true);
    pictures.add(fresh.toString("base64"));
  }
  expect(pictures.size).toBeGreaterThan(12);
});

test("a drawn body with no frame is refused by name", async () => {
  await expect(world([geom("lid", "box", grey(1))])).rejects.toThrow("lid");
});
