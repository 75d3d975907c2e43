import { expect, onTestFinished, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { calibrate, cameraLookingAt, ID, project, square, unprojectToHeight } from "../../sim/camera.ts";
import { length, subtract } from "../../sim/pose.ts";
import { Chromium } from "../../sim/render/chromium/browser.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { linkPoses } from "../../sim/robot/kinematics.ts";
import { box, painted } from "../../sim/shapes.ts";
import { needChromium } from "../support/outside.js";
import { builtIn, started } from "../support/scenes.js";
import { cube, driver, worldOf } from "../support/worlds.js";

const redCube = (more) => cube({ visuals: painted("#ff0000", box([0.04, 0.04, 0.04])), ...more });
const indexOf = (camera, point) => {
  const [x, y] = project(camera, point);
  return Math.floor(y) * camera.width + Math.floor(x);
};
function shot({ spec, state }, view = spec.cameras.main, size = square(224)) {
  const camera = calibrate(view, state.robot.hand, size);
  return Object.assign(new Rasteriser(spec).render(state, camera), { camera });
}

test("the main camera sees the robot at the top, and the robot's left on the right", () => {
  const { camera } = shot(worldOf([]));
  expect(project(camera, [0.48, 0, 0.03]).map(Math.round)).toEqual([112, 112]);
  expect(project(camera, [0.3, 0, 0])[1]).toBeLessThan(100);
  expect(project(camera, [0.48, 0.2, 0])[0]).toBeGreaterThan(150);
  expect(camera.fy).toBeCloseTo(112 / Math.tan(Math.PI / 8));
});

test.each(["main", "wrist"])("colour, id and depth of the %s camera agree with its intrinsics", (name) => {
  const world = worldOf([redCube()]);
  driver(world).to([0.5, 0.12, 0.2]);
  const { camera, rgb, ids, depth } = shot(world, world.spec.cameras[name], { width: 320, height: 240 });
  const top = indexOf(camera, [0.5, 0, 0.04]);
  expect(ids[top]).toBe(ID.firstBody);
  expect(rgb[3 * top]).toBeGreaterThan(150);
  expect([rgb[3 * top + 1], rgb[3 * top + 2]]).toEqual([0, 0]);
  const pixel = [(top % 320) + 0.5, Math.floor(top / 320) + 0.5];
  const range = length(subtract(unprojectToHeight(camera, pixel, 0.04), camera.pose.position));
  expect(depth[top] * Math.hypot(1, (pixel[0] - 160) / camera.fx, (pixel[1] - 120) / camera.fy)).toBeCloseTo(
    range,
    4,
  );
});

test("an object darkens the table where the light's ray through it lands, and not across from there", () => {
  const empty = worldOf([]);
  const world = worldOf([
    redCube({ mass: null, pose: { position: [0.6, -0.2, 0.1], orientation: [0, 0, 0, 1] } }),
  ]);
  const [x, y, z] = world.spec.light.direction;
  const [bare, shaded] = [shot(empty), shot(world)];
  const ratio = (sign) => {
    const i = 3 * indexOf(bare.camera, [0.6 + (sign * 0.1 * x) / z, -0.2 + (sign * 0.1 * y) / z, 0]);
    return shaded.rgb[i] / bare.rgb[i];
  };
  expect(ratio(-1)).toBeLessThan(0.75);
  expect(ratio(1)).toBe(1);
});

test("the arm is drawn without a gap from its base to its hand", () => {
  const world = worldOf([]);
  const { camera, ids } = shot(world, {
    mount: "world",
    pose: cameraLookingAt([0.25, -1.6, 0.4], [0.25, 0, 0.4]),
    fov: 0.7,
  });
  const joined = new Set([indexOf(camera, [0, 0, 0.05])]);
  for (const pixel of joined) {
    for (const next of [pixel - 1, pixel + 1, pixel - 224, pixel + 224])
      if (ids[next] === ID.robot) joined.add(next);
  }
  expect(joined.size).toBe(ids.filter((id) => id === ID.robot).length);
  for (const { position } of linkPoses(world.spec.robot, world.state.robot.joints))
    expect(joined).toContain(indexOf(camera, position));
});

test("a frame is the same whatever was drawn before it", () => {
  const [a, b] = [worldOf([redCube()]), worldOf([])];
  const rasteriser = new Rasteriser(a.spec);
  const { camera } = shot(a);
  const first = rasteriser.render(a.state, camera);
  shot(b, b.spec.cameras.wrist, square(300));
  expect(Buffer.compare(rasteriser.render(a.state, camera).rgb, first.rgb)).toBe(0);
});

test("the rasteriser and Chromium draw the same scenes", async (context) => {
  needChromium(context);
  const chromium = await Chromium.launch();
  onTestFinished(() => chromium.close());
  for (const id of ["sort-three", "sponge-out-of-drawer"]) {
    const { world } = started(placeScene(builtIn(id), 1));
    driver(world).to([0.5, 0.05, 0.14]);
    const renderer = chromium.rendererFor(world.spec);
    for (const view of Object.values(world.spec.cameras)) {
      const ours = shot(world, view, { width: 256, height: 192 });
      const theirs = await renderer.render(world.state, ours.camera);
      const share = (values, matches) => values.filter(matches).length / values.length;
      expect(share(ours.ids, (value, i) => value === theirs.ids[i])).toBeGreaterThan(0.995);
      expect(share(ours.depth, (value, i) => Math.abs(value - theirs.depth[i]) < 0.001)).toBeGreaterThan(
        0.99,
      );
      // Chromium adds highlights and antialiasing, which is all that should differ.
      expect(
        ours.rgb.reduce((sum, value, i) => sum + Math.abs(value - theirs.rgb[i]), 0) / ours.rgb.length,
      ).toBeLessThan(5);
      expect(Buffer.compare((await renderer.render(world.state, ours.camera)).rgb, theirs.rgb)).toBe(0);
    }
  }
});
