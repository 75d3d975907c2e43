import fc from "fast-check";
import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { handledBody, holderOf, isArticulated } from "../../scenes/scene.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { calibrate, ID, square } from "../../sim/camera.ts";
import { length, pointingDown, subtract } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import { builtIn, started, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

test("any built-in task at any seed starts at rest, unsolved, in view and in reach", () => {
  fc.assert(
    fc.property(fc.constantFrom(...builtInTasks().map(({ id }) => id)), fc.nat(), (id, seed) => {
      const scene = placeScene(builtIn(id), seed);
      const simulation = started(scene);
      const start = simulation.trueState;
      const { ids } = new Rasteriser(scene.world).render(
        start,
        calibrate(scene.world.cameras.main, start.robot.hand, square(224)),
      );
      // A bean is smaller than 20 pixels, so a pour's beans are seen as one heap.
      const groups = scene.goals.flatMap(({ verb, objects, scoop }) =>
        verb === "pour" ? [objects, [scoop]] : objects.map((object) => [object]),
      );
      for (const [body, bodies] of groups.flatMap((group) =>
        group.map((object) => [scene.objects[object].body, group.map((each) => scene.objects[each].body)]),
      )) {
        const shutAway = scene.objects.some(
          (other) =>
            isArticulated(other) &&
            simulation.world.supports(body).includes(holderOf(other)) &&
            simulation.world.openShare(handledBody(other)) < 0.1,
        );
        if (!shutAway)
          expect(ids.filter((value) => bodies.includes(value - ID.firstBody)).length).toBeGreaterThanOrEqual(
            20,
          );
        const target = { position: start.bodies[body].position, orientation: pointingDown(0) };
        const joints = [1, 2, 3].reduce(
          (guess) => inverseKinematics(scene.world.robot, target, guess),
          scene.world.joints,
        );
        expect(length(subtract(toolPose(scene.world.robot, joints).position, target.position))).toBeLessThan(
          0.001,
        );
      }
      driver(simulation).wait(30);
      // Bodies that overlapped would have pushed each other apart.
      for (const [i, pose] of simulation.trueState.bodies.entries())
        expect(length(subtract(pose.position, start.bodies[i].position))).toBeLessThan(0.0005);
      expect(simulation.allAchieved).toBe(false);
    }),
    { seed: 3, numRuns: 60 },
  );
});

test("a scene depends on the task and the seed alone", () => {
  const task = builtIn("sort-three");
  const first = placeScene(task, 4);
  expect(placeScene(task, 5).world.bodies[0].pose).not.toEqual(first.world.bodies[0].pose);
  expect(placeScene(task, 4)).toEqual(first);
});

test('"at", "on", "in" and "open" are kept', () => {
  const objects = {
    plate: { kind: "plate", at: [0.55, -0.2] },
    egg: { kind: "egg", on: "plate" },
    d: { kind: "drawer", open: true },
    cube: { kind: "cube", in: "d" },
  };
  const { world } = started(placeScene(taskOf({ objects, goals: [{ close: "d" }] }), 0));
  expect(length(subtract(world.state.bodies[0].position, [0.55, -0.2, 0]))).toBeLessThan(0.001);
  expect([world.supports(1), world.supports(4)]).toEqual([[0], [3]]);
  expect(world.openShare(3)).toBeGreaterThan(0.9);
});

test.each([
  ["is solved already", { cube: { kind: "cube", in: "bowl" } }, /achieved at the start/],
  ["is out of reach", { cube: { kind: "cube", at: [0.9, 0] } }, /"cube" is out of reach/],
  ["is out of view", { cube: { kind: "cube", at: [0.4, 0.58] } }, /does not see enough of "cube"/],
  [
    "has two objects in one place",
    { bowl: { kind: "bowl", at: [0.5, 0] }, cube: { kind: "cube", at: [0.52, 0] } },
    /no room for "cube"/,
  ],
  ["does not fit", { cube: { kind: "cube" }, trays: { kind: "tray", count: 12 } }, /no room for "trays/],
])("a task that %s is refused", (_, objects, message) => {
  const task = taskOf({
    objects: { bowl: { kind: "bowl" }, ...objects },
    goals: [{ put: "cube", in: "bowl" }],
  });
  expect(() => placeScene(task, 0)).toThrow(message);
});

test.each([
  [[0.82, 0], /"source" is out of reach/],
  [[0.48, 0.55], /does not see enough of "source"/],
])("a pour from a bowl at %j is refused", (at, message) => {
  const objects = {
    source: { kind: "bowl", at },
    beans: { kind: "bean", count: 6, in: "source" },
    pot: { kind: "pot" },
    scoop: { kind: "scoop" },
  };
  const task = taskOf({ objects, goals: [{ pour: "beans", in: "pot", count: 3 }] });
  expect(() => placeScene(task, 0)).toThrow(message);
});
