import { expect, onTestFinished, test } from "vitest";
import { sceneFromStored, sceneToStore } from "../../results/store/format/projection.ts";
import { storedScene } from "../../results/store/format/scene.ts";
import { planGrasp } from "../../scenes/grasp.ts";
import { standStill } from "../../scenes/perturbations/delay.ts";
import { calibrate, cameraLookingAt, ID, project, square } from "../../sim/camera.ts";
import { openWorld } from "../../sim/open-world.ts";
import { AXES, at, length, pointingDown, rotationBetween, subtract } from "../../sim/pose.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { actionFault } from "../../sim/robot/action-spaces.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import { box, capsule, painted } from "../../sim/shapes.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { body, cube, driver } from "../support/worlds.js";

const [, Y, Z] = AXES;
const [SHOULDER, UPPER_ARM, FOREARM, HAND] = [0.2, 0.35, 0.35, 0.15];
const GREEN = "#00ff00";

/** It starts `offset` along the link before it, and is drawn `span` long. */
const link = (offset, axis, span) => ({
  origin: at([0, 0, offset]),
  axis,
  lower: -3,
  upper: 3,
  maxSpeed: 3,
  visuals: span ? painted(GREEN, capsule([0, 0, 0], [0, 0, span], 0.03)) : [],
});
const part = (solid) => ({ solids: [solid], visuals: painted(GREEN, solid) });

/** With every joint at 0 it points straight up. */
const SIX_JOINTS = {
  name: "made-up",
  base: { radius: 0.1, visuals: [] },
  links: [
    link(0, Z, SHOULDER),
    link(SHOULDER, Y, UPPER_ARM),
    link(UPPER_ARM, Y, FOREARM),
    link(FOREARM, Z),
    link(0, Y, 0.05),
    { ...link(0, Z), lower: 0, upper: 2 * Math.PI },
  ],
  tool: at([0, 0, HAND]),
  gripper: {
    palm: part(box([0.04, 0.1, 0.04], [0, 0, -0.06])),
    fingers: [1, -1].map((side) => part(box([0.02, 0.01, 0.05], [0, side * 0.005, -0.015]))),
    maxOpening: 0.06,
    fingertip: 0.01,
    maxGraspDepth: 0.025,
  },
  wristCamera: { pose: at([0.05, 0, -0.05]), fov: 1.3 },
  home: [0, 0.3, 1.5, 0, Math.PI - 1.8, Math.PI],
  reach: [0.2, 0.6],
  yawRange: [-1, 1],
};

function worldWith(bodies) {
  const world = openWorld(standardWorld(bodies, {}, SIX_JOINTS));
  onTestFinished(() => world.free());
  return world;
}

test("a six-joint arm reaches a commanded pose, and is drawn there", () => {
  const world = worldWith([]);
  const target = at([0.45, 0.15, 0.12], pointingDown(0.4));
  for (let i = 0; i < 30; i++) world.step("ee_pose", [...target.position, ...target.orientation, -1]);
  const { hand, joints, opening } = world.state.robot;
  expect(length(subtract(hand.position, target.position))).toBeLessThan(1e-3);
  expect(length(rotationBetween(hand.orientation, target.orientation))).toBeLessThan(1e-3);
  expect(opening).toBeCloseTo(0.06, 3);

  // By plane geometry, with the wrist straight above the tool point.
  const [out, up] = [Math.hypot(0.45, 0.15), 0.12 + HAND - SHOULDER];
  const bend = Math.acos(Math.hypot(out, up) / (UPPER_ARM + FOREARM));
  const [bearing, lean] = [Math.atan2(0.15, 0.45), Math.atan2(out, up) - bend];
  expect(joints).toHaveLength(6);
  for (const [i, angle] of [bearing, lean, 2 * bend].entries()) expect(joints[i]).toBeCloseTo(angle, 2);

  const side = { mount: "world", pose: cameraLookingAt([0.3, -1, 0.4], [0.3, 0, 0.3]), fov: 0.8 };
  const camera = calibrate(side, hand, square(128));
  const { rgb, ids } = new Rasteriser(world.spec).render(world.state, camera);
  const halfway = (UPPER_ARM / 2) * Math.sin(lean);
  const upperArm = [
    halfway * Math.cos(bearing),
    halfway * Math.sin(bearing),
    SHOULDER + (UPPER_ARM / 2) * Math.cos(lean),
  ];
  for (const point of [upperArm, [0.45, 0.15, 0.18]]) {
    const [x, y] = project(camera, point).map(Math.floor);
    expect(ids[128 * y + x]).toBe(ID.robot);
    const [red, green] = rgb.subarray(3 * (128 * y + x));
    expect(green).toBeGreaterThan(red + 50);
  }
});

test("a joint action has a number for each of the robot's joints", () => {
  const world = worldWith([]);
  const target = SIX_JOINTS.home.map((angle) => angle - 0.1);
  for (let i = 0; i < 15; i++) world.step("joint_position", [...target, -1]);
  for (const [i, angle] of world.state.robot.joints.entries()) expect(angle).toBeCloseTo(target[i], 3);
  expect(actionFault("joint_velocity", 6, standStill("joint_velocity", world.state.robot))).toBeUndefined();
  expect(actionFault("joint_velocity", 6, Array(8).fill(0))).toContain("has 7 numbers");
});

test("a narrower gripper lifts a cube, and finds no grasp of a block that the Panda's would take", () => {
  const world = worldWith([cube(), body([box([0.06, 0.06, 0.04])], [0.4, 0.25, 0.02])]);
  expect(planGrasp(world, 1)).toBeUndefined();
  driver(world).pick(planGrasp(world, 0).position);
  expect(world.state.bodies[0].position[2]).toBeGreaterThan(0.19);
});

test.each([
  [PANDA, false],
  [SIX_JOINTS, true],
])(
  "a stored scene comes back with the robot $name, which is written only if it is not the Panda",
  (robot, written) => {
    const scene = {
      ...{ task: "empty", seed: 0, instruction: "", order: "any", perturbation: { name: "none" } },
      ...{ world: structuredClone(standardWorld([], {}, robot)), objects: [], goals: [], exclusions: [] },
    };
    const stored = storedScene.parse(sceneToStore(scene));
    expect(JSON.stringify(stored).includes('"robot"')).toBe(written);
    expect(sceneFromStored(stored)).toEqual(scene);
  },
);
