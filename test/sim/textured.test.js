import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { calibrate, cameraLookingAt, ID, project } from "../../sim/camera.ts";
import { meshVisual, storeTexture } from "../../sim/mesh-visual.ts";
import { sharp } from "../../sim/png.ts";
import { Chromium } from "../../sim/render/chromium/browser.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { newFolder } from "../support/files.js";
import { needChromium } from "../support/outside.js";
import { cube, worldOf } from "../support/worlds.js";

vi.stubEnv("TABLELOOP_CACHE", newFolder());
afterAll(() => vi.unstubAllEnvs());

const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

/** Red and green in the top row, blue and yellow below. */
const quarters = () =>
  sharp(Buffer.from([RED, GREEN, BLUE, YELLOW].flat()), { raw: { width: 2, height: 2, channels: 3 } })
    .resize(64, 64, { kernel: "nearest" })
    .png()
    .toBuffer();

/** A level square of 16 cm. u runs along y, and v along x. */
const SQUARE = {
  positions: [-0.08, -0.08, 0, 0.08, -0.08, 0, 0.08, 0.08, 0, -0.08, 0.08, 0],
  indices: [0, 1, 2, 0, 2, 3],
  uvs: [0, 0, 0, 1, 1, 1, 1, 0],
};

/** A textured square on the left, one with vertex colours on the right, and the same image on the table. */
async function painted() {
  const image = await quarters();
  const visuals = [
    await meshVisual({ ...SQUARE, image }),
    await meshVisual({ ...SQUARE, colors: [1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0] }),
  ];
  const { spec, state } = worldOf(
    visuals.map((visual, i) =>
      cube({
        mass: null,
        visuals: [visual],
        pose: { position: [0.65, i ? 0.1 : -0.1, 0.02], orientation: [0, 0, 0, 1] },
      }),
    ),
  );
  const view = { mount: "world", pose: cameraLookingAt([1.5, 0, 1.5], [0.45, 0, 0]), fov: 0.8 };
  return {
    spec: { ...spec, table: { ...spec.table, texture: await storeTexture(image) } },
    state,
    camera: calibrate(view, state.robot.hand, { width: 255, height: 201 }),
  };
}

function expectColors({ rgb, ids }, { spec, camera }) {
  const at = (point) => {
    const [x, y] = project(camera, point).map(Math.floor);
    const i = y * camera.width + x;
    const color = [...rgb.subarray(3 * i, 3 * i + 3)];
    return [ids[i], color.map((level) => (level > 0.6 * Math.max(...color) ? 255 : 0))];
  };
  const corners = ([x0, x1], [y0, y1], z) => [
    at([x0, y0, z]),
    at([x0, y1, z]),
    at([x1, y0, z]),
    at([x1, y1, z]),
  ];
  const all = (id, colors = [RED, GREEN, BLUE, YELLOW]) => colors.map((color) => [id, color]);
  const inset = ([from, to]) => [from + 0.1, to - 0.1];
  expect(corners([0.61, 0.69], [-0.14, -0.06], 0.02)).toEqual(all(ID.firstBody));
  expect(corners([0.59, 0.71], [0.06, 0.14], 0.02)).toEqual(all(ID.firstBody + 1, [RED, RED, BLUE, BLUE]));
  expect(corners(inset(spec.table.x), inset(spec.table.y), 0)).toEqual(all(ID.table));
}

test("a mesh's texture, its vertex colours and the table's image are drawn the right way round", async () => {
  const scene = await painted();
  expectColors(rasteriserFor(scene.spec).render(scene.state, scene.camera), scene);
});

test("ids and depth are those of the plain rasteriser, which labels rely on", async () => {
  const { spec, state, camera } = await painted();
  const [textured, plain] = [rasteriserFor(spec), new Rasteriser(spec)].map((each) =>
    each.render(state, camera),
  );
  const same = plain.ids.filter(
    (id, i) => id === textured.ids[i] && Math.abs(plain.depth[i] - textured.depth[i]) < 0.001,
  );
  expect(same.length / plain.ids.length).toBeGreaterThan(0.995);
});

test("Chromium draws them alike", async (context) => {
  needChromium(context);
  const chromium = await Chromium.launch();
  onTestFinished(() => chromium.close());
  const scene = await painted();
  const theirs = await chromium.rendererFor(scene.spec).render(scene.state, scene.camera);
  expectColors(theirs, scene);
  const { rgb } = rasteriserFor(scene.spec).render(scene.state, scene.camera);
  expect(rgb.reduce((sum, level, i) => sum + Math.abs(level - theirs.rgb[i]), 0) / rgb.length).toBeLessThan(
    3,
  );
});
