import { expect, test } from "vitest";
import { varied } from "../../harness/benchmarks/datasets/vary.ts";
import { sceneFromStored, sceneToStore } from "../../results/store/format/projection.ts";
import { storedScene } from "../../results/store/format/scene.ts";
import { COLOR_NAMES, COLORS } from "../../scenes/catalogue/colors.ts";
import { perturbScene } from "../../scenes/perturbations/perturb-scene.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { calibrate, cameraLookingAt, ID, project, square } from "../../sim/camera.ts";
import { aboutAxis, length, multiply, rotationBetween, subtract } from "../../sim/pose.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import { restingState } from "../../sim/robot/kinematics.ts";
import { builtIn, taskOf } from "../support/scenes.js";

const SIDE = 128;
const task = builtIn("cube-in-bowl");
const [plain, dressed] = ["none", "scenery"].map((name) => placeScene(task, 1, name));

function shot({ world }, view = world.cameras.main) {
  const robot = restingState(world.robot, world.joints);
  const camera = calibrate(view, robot.hand, square(SIDE));
  return rasteriserFor(world).render({ robot, bodies: world.bodies.map(({ pose }) => pose) }, camera);
}

const withCamera = (scene, name, camera) => ({
  ...scene,
  world: { ...scene.world, cameras: { ...scene.world.cameras, [name]: camera } },
});

const shareOf = (values, holds) => values.filter(holds).length / values.length;

test("scenery changes most pixels, and nothing that moves, collides or aims a camera", () => {
  const unseen = ({ world: { bodies, table, cameras, light }, goals, instruction }) => [
    bodies.map(({ visuals, ...body }) => body),
    [table.x, table.y, table.friction, cameras, light, goals, instruction],
  ];
  expect(unseen(dressed)).toEqual(unseen(plain));
  const [before, after] = [shot(plain), shot(dressed)];
  expect(shareOf(after.rgb, (level, i) => level !== before.rgb[i])).toBeGreaterThan(0.9);
  expect(shareOf(after.ids, (id, i) => id === before.ids[i])).toBeGreaterThan(0.995);
  expect(placeScene(task, 2, "scenery").world.scenery).not.toEqual(dressed.world.scenery);
});

test("a stored scene is drawn with the same bytes", () => {
  const stored = sceneFromStored(JSON.parse(JSON.stringify(storedScene.parse(sceneToStore(dressed)))));
  expect(Buffer.compare(shot(stored).rgb, shot(dressed).rgb)).toBe(0);
});

test.each([[[-2, 0.3, 0.4]], [[0.5, 4.9, 0.2]], [[1.5, -1.5, 3]]])(
  "the room surrounds a camera at %j, and hides nothing from it",
  (position) => {
    const camera = { mount: "world", pose: cameraLookingAt(position, [0.4, 0, 0]), fov: 1 };
    const watched = withCamera(plain, "side", camera);
    const [bare, inRoom] = [watched, varied(watched, ["scenery"])].map((scene) => shot(scene, camera));
    expect(shareOf(inRoom.ids, (id, i) => id === bare.ids[i])).toBeGreaterThan(0.995);
    expect(shareOf(inRoom.depth, (metres) => metres > 0)).toBeGreaterThan(0.999);
    expect(shareOf(bare.depth, (metres) => metres > 0)).toBeLessThan(0.5);
  },
);

/** The named colour that is nearest in hue and saturation, at any brightness from a shadow's to the sun's. */
function nameOf(seen) {
  const distance = (name) => {
    const own = [...Buffer.from(COLORS[name].slice(1), "hex")];
    return Math.min(
      ...[0.75, 0.85, 0.95, 1.05].map((lit) => length(own.map((level, i) => lit * level - seen[i]))),
    );
  };
  return COLOR_NAMES.toSorted((a, b) => distance(a) - distance(b))[0];
}

test("objects keep their named colours under scenery and varied light", () => {
  const objects = Object.fromEntries(
    COLOR_NAMES.map((color, i) => [color, { kind: i % 2 ? "cube" : "block", color }]),
  );
  const scene = placeScene(taskOf({ objects, goals: [{ put: "red", on: "blue" }] }), 0);
  const named = [0, 1, 2, 3, 4, 5].flatMap((seed) => {
    const { rgb, ids } = shot(varied({ ...scene, seed }, ["light", "scenery"]));
    return scene.objects.map(({ color, body }) => {
      const pixels = [...ids.keys()].filter((i) => ids[i] === ID.firstBody + body);
      const brightness = (i) => rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2];
      const middle = pixels.sort((a, b) => brightness(a) - brightness(b))[pixels.length >> 1];
      return [color, nameOf(rgb.subarray(3 * middle, 3 * middle + 3))];
    });
  });
  // In the arm's shadow, white is grey with or without scenery.
  expect(
    shareOf(named, ([color, seen]) => color === seen),
    JSON.stringify(named),
  ).toBeGreaterThan(0.9);
});

test("a varied camera moves, and keeps the objects in its picture", () => {
  const moved = Array.from({ length: 20 }, (_, seed) => varied({ ...plain, seed }, ["camera"]).world.cameras);
  expect(new Set(moved.map(({ main }) => String(main.pose.position))).size).toBe(20);
  for (const { main, wrist } of moved) {
    expect(wrist).toEqual(plain.world.cameras.wrist);
    for (const { pose } of plain.world.bodies)
      for (const pixel of project(calibrate(main, undefined, square(SIDE)), pose.position))
        expect(Math.abs(pixel - SIDE / 2)).toBeLessThan(SIDE / 2);
  }
});

test("under `camera`, a task's own main camera moves 5 cm from where it is, and keeps its roll", () => {
  const { position, orientation } = cameraLookingAt([0.5, 0, 1], [0.5, 0, 0]);
  const pose = { position, orientation: multiply(orientation, aboutAxis([0, 0, 1], 1)) };
  const scene = withCamera(plain, "main", { mount: "world", pose, fov: 1 });
  const moved = perturbScene(scene, "camera", randomStream("", 0, "")).world.cameras.main.pose;
  expect(length(subtract(moved.position, position))).toBeCloseTo(0.05, 6);
  expect(length(rotationBetween(moved.orientation, pose.orientation))).toBeLessThan(0.07);
});

test.each(["table", "scenery"])("`%s` replaces a table's own image", (name) => {
  const world = { ...plain.world, table: { ...plain.world.table, texture: "0".repeat(64) } };
  expect(perturbScene({ ...plain, world }, name, randomStream("", 0, "")).world.table).not.toHaveProperty(
    "texture",
  );
});
