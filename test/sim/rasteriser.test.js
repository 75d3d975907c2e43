import fc from "fast-check";
import { Color } from "three";
import { expect, test, vi } from "vitest";
import { calibrate, cameraLookingAt, ID, square } from "../../sim/camera.ts";
import { at, fromRotationVector, normalize } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { box, painted } from "../../sim/shapes.ts";
import { cube, driver, worldOf } from "../support/worlds.js";

const painting = (color) => cube({ visuals: painted(color, box([0.04, 0.04, 0.04])) });
const viewOf = ({ spec, state }, name, size) => calibrate(spec.cameras[name], state.robot.hand, size);
const same = (a, b) => Buffer.compare(new Uint8Array(a.buffer), new Uint8Array(b.buffer)) === 0;

test("a lit face has the sRGB levels of its colour times its light, to within one", () => {
  const { spec, state } = worldOf([cube()]);
  const above = { mount: "world", pose: cameraLookingAt([0.51, 0, 0.1], [0.5, 0, 0.04]), fov: 0.1 };
  const camera = calibrate(above, state.robot.hand, square(1));
  const strength = fc.double({ min: 0.02, max: 1.5, noNaN: true });
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 0xffffff }), strength, strength, (hex, direct, ambient) => {
      const color = new Color(hex);
      const bodies = [painting(`#${color.getHexString()}`)];
      const lit = { ...spec, bodies, light: { ...spec.light, direct, ambient } };
      const { rgb } = new Rasteriser(lit, { shadows: false }).render(state, camera);
      const exact = color.multiplyScalar(ambient + direct * spec.light.direction[2]).convertLinearToSRGB();
      for (const [i, level] of exact.toArray().entries())
        expect(Math.abs(rgb[i] - 255 * Math.min(1, level))).toBeLessThan(1);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a narrower frame of any size is a part of a wider one", () => {
  const world = worldOf([painting("#ff0000")]);
  driver(world).to([0.5, 0.02, 0.08]);
  const rasteriser = new Rasteriser(world.spec);
  const wide = viewOf(world, "wrist", square(64));
  const whole = rasteriser.render(world.state, wide);
  const side = fc.integer({ min: 1, max: 64 });
  fc.assert(
    fc.property(side, side, (width, height) => {
      const part = rasteriser.render(world.state, { ...wide, width, height });
      for (const [image, size] of Object.entries({ rgb: 3, ids: 1, depth: 1 })) {
        const rows = Array.from({ length: height }, (_, row) => [
          ...whole[image].subarray(size * 64 * row, size * (64 * row + width)),
        ]);
        expect([...part[image]]).toEqual(rows.flat());
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("frames of odd sizes can be drawn in memory that smaller frames have used", async () => {
  // New kernels, whose buffers the other tests have not grown.
  vi.resetModules();
  const fresh = await import("../../sim/render/raster/rasteriser.ts");
  const world = worldOf([painting("#ff0000")]);
  const [growing, usual] = [new fresh.Rasteriser(world.spec), new Rasteriser(world.spec)];
  for (let side = 201; side < 300; side += 2) {
    const camera = viewOf(world, "wrist", square(side));
    expect(same(growing.render(world.state, camera).rgb, usual.render(world.state, camera).rgb)).toBe(true);
  }
});

test("depth and ids that are read late are still those of their own frame", () => {
  const world = worldOf([painting("#ff0000")]);
  const rasteriser = new Rasteriser(world.spec);
  const draw = (name, side) => rasteriser.render(world.state, viewOf(world, name, square(side)));
  const { depth, ids } = draw("main", 96);
  const late = draw("main", 96);
  driver(world).pick([0.5, 0, 0.02]);
  expect(same(draw("main", 96).ids, ids)).toBe(false);
  draw("wrist", 700);
  expect(ids).toContain(ID.firstBody);
  expect([same(late.ids, ids), same(late.depth, depth)]).toEqual([true, true]);
});

test("episodes that take turns on a thread do not get each other's shadows", () => {
  const worlds = [worldOf([painting("#ff0000")]), worldOf([])];
  const rasterisers = worlds.map(({ spec }) => new Rasteriser(spec));
  const draw = (i) => rasterisers[i].render(worlds[i].state, viewOf(worlds[i], "main", square(96))).rgb;
  const [first, second] = [draw(0), draw(1)];
  expect([same(draw(0), first), same(draw(1), second), same(first, second)]).toEqual([true, true, false]);
});

test("without shadows, some pixels are lighter and none is darker", () => {
  const world = worldOf([painting("#ff0000")]);
  const [shadowed, plain] = [true, false].map(
    (shadows) =>
      new Rasteriser(world.spec, { shadows }).render(world.state, viewOf(world, "main", square(96))).rgb,
  );
  expect(plain.some((level, i) => level > shadowed[i] + 30)).toBe(true);
  expect(plain.every((level, i) => level >= shadowed[i])).toBe(true);
});

test("a frame drawn from the one before has the bytes of one drawn afresh, under any light and wherever objects go", () => {
  const within = (min, max) => fc.double({ min, max, noNaN: true });
  const place = fc.tuple(within(-0.2, 1.2), within(-0.7, 0.7), fc.oneof(within(0, 0.1), within(-0.8, 0.8)));
  const move = fc.record({ body: fc.nat(2), place, turn: within(0, 3), arm: fc.boolean() });
  const lean = within(-1.5, 1.5);
  const world = worldOf(["#ff0000", "#00ff00", "#0000ff"].map(painting));
  const arms = [world.state.robot];
  driver(world, () => arms.push(world.state.robot)).to([0.6, 0.25, 0.12]);
  fc.assert(
    fc.property(
      lean,
      lean,
      fc.array(move, { minLength: 8 }),
      fc.integer({ min: 30, max: 250 }),
      (x, y, moves, side) => {
        const spec = { ...world.spec, light: { ...world.spec.light, direction: normalize([x, y, 1]) } };
        let { robot, bodies } = world.state;
        const states = moves.map(({ body, place, turn, arm }, i) => {
          if (arm) robot = arms[(2 * i) % arms.length];
          else bodies = bodies.with(body, at(place, fromRotationVector([turn, 1, 0])));
          return { robot, bodies };
        });
        const draw = (rasteriser, state) =>
          ["main", "wrist"].map(
            (name) => rasteriser.render(state, viewOf({ spec, state }, name, square(side))).rgb,
          );
        const kept = new Rasteriser(spec);
        const frames = states.flatMap((state) => draw(kept, state));
        const fresh = states.flatMap((state) => draw(new Rasteriser(spec), state));
        expect(frames.map((rgb, i) => same(rgb, fresh[i]))).not.toContain(false);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

/** Whether the last of some states is drawn after the others as it is afresh. */
function endsAsAfresh(spec, states, size) {
  const draw = (rasteriser, state) => rasteriser.render(state, viewOf({ spec, state }, "main", size)).rgb;
  const kept = new Rasteriser(spec);
  const last = states.map((state) => draw(kept, state)).at(-1);
  return same(last, draw(new Rasteriser(spec), states.at(-1)));
}

const seenFrom = (spec, from, to, fov, direction) => ({
  ...spec,
  light: { ...spec.light, direction: normalize(direction) },
  cameras: { ...spec.cameras, main: { mount: "world", pose: cameraLookingAt(from, to), fov } },
});

test("a shadow moves over an object that lies on the floor", () => {
  const { spec, state } = worldOf([painting("#ff0000"), painting("#00ff00")]);
  const fallen = at([0.5, 0.65, -0.6]);
  const view = seenFrom(spec, [1.2, 0.65, -0.3], fallen.position, 0.2, [0.001, 0, 1]);
  const states = [0.5, 0.4].map((x) => ({ ...state, bodies: [at([x, 0.65, 0.1]), fallen] }));
  expect(endsAsAfresh(view, states, square(64))).toBe(true);
});

test("an object that reaches behind the camera is drawn again when it moves", () => {
  const { spec, state } = worldOf([cube({ visuals: painted("#ff0000", box([0.6, 0.02, 0.02])) })]);
  const view = seenFrom(spec, [0.8, 0.3, 0.1], [0.3, 0.3, 0.1], 1.2, [0.001, 0, 1]);
  const states = [0.33, 0.34].map((y) => ({ ...state, bodies: [at([0.8, y, 0.1])] }));
  expect(endsAsAfresh(view, states, square(64))).toBe(true);
});

test("the main camera can change its size from frame to frame", () => {
  const world = worldOf([painting("#ff0000")]);
  const draw = (rasteriser, side) => rasteriser.render(world.state, viewOf(world, "main", square(side))).rgb;
  const kept = new Rasteriser(world.spec);
  for (const side of [64, 96, 64])
    expect(same(draw(kept, side), draw(new Rasteriser(world.spec), side))).toBe(true);
});

test("ids are those of the whole frame, whatever part of it was drawn last", () => {
  const world = worldOf([painting("#ff0000")]);
  const rasteriser = new Rasteriser(world.spec);
  const [main, wrist] = ["main", "wrist"].map((name) => viewOf(world, name, square(64)));
  const idsOf = (camera) => rasteriser.ids(world.state, camera, () => true);
  const [mainIds, wristIds] = [main, wrist].map(idsOf);
  const draw = (camera) => rasteriser.render(world.state, camera);
  const overdrawn = draw(wrist);
  draw(main);
  expect(same(overdrawn.ids, wristIds)).toBe(true);
  expect(same(draw(main).ids, mainIds)).toBe(true);
});

test("writing on a frame does not change the next", () => {
  const world = worldOf([painting("#ff0000")]);
  const rasteriser = new Rasteriser(world.spec);
  const draw = () => rasteriser.render(world.state, viewOf(world, "main", square(64))).rgb;
  const clean = draw().slice();
  draw().fill(0);
  expect(same(draw(), clean)).toBe(true);
});
