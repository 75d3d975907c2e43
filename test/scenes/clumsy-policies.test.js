// What a clumsy policy does, judged as someone who watches the replay would judge it.
import { expect, onTestFinished, test } from "vitest";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { AXES, aboutAxis, aboutZ, at, multiply, pointingDown } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { FLOOR_Z } from "../../sim/spec.ts";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const kinds = (...names) => Object.fromEntries(names.map((kind) => [kind, { kind }]));
const rolled = (position, degrees) => at(position, aboutAxis(AXES[0], (degrees * Math.PI) / 180));

function play(fields, poses, script = (hand) => hand.wait(20), change = () => {}) {
  const simulation = staged(fields, poses, (scene) => {
    const { bodies } = scene.world;
    for (const body of bodies.filter(({ joint }) => joint)) body.pose = bodies[body.joint.parent].pose;
    change(scene);
  });
  const steps = [simulation.trueState];
  script(driver(simulation, () => steps.push(simulation.trueState)));
  const { scene, succeeded: success } = simulation;
  const episode = { scene, controlHz: 20, steps, success };
  const [cause, events] = [causeOf(episode)?.type, eventsOf(episode).map(({ type }) => type)];
  return { success, reason: steps.at(-1).verdicts.at(-1).reason, cause, events };
}

test("a cube with only its edge on a mat is not on it", () => {
  const fields = { objects: kinds("cube", "mat"), goals: [{ push: "cube", on: "mat" }] };
  // The mat's near edge is at x = 0.515, and the cube's middle stays 3 cm ahead of the hand.
  const reasons = [0.47, 0.5].map(
    (x) =>
      play(fields, { cube: [0.44, 0, 0.02], mat: [0.6, 0, 0] }, (hand) =>
        hand.grip(1, 1).lower([0.39, 0, 0.016]).to([x, 0, 0.016], 0.005).to([0.43, 0, 0.03]).wait(8),
      ).reason,
  );
  expect(reasons).toEqual(["outside", "ok"]);
});

const TIPPED_MUG = at([0.5, 0, 0.041], multiply(aboutAxis(AXES[1], Math.PI / 2), aboutZ(Math.PI / 2)));

test.each([
  ["spoon", "in", "mug", "not-upright", [0.575, 0, 0.008], TIPPED_MUG],
  ["cube", "in", "mug", "outside", [0.5, 1.5, FLOOR_Z + 0.026], [0.5, 1.5, FLOOR_Z]],
  ["pot", "on", "stove", "not-upright", rolled([0.5, 0, 0.086], 180), [0.5, 0, 0]],
  ["mug", "on", "tray", "not-upright", rolled([0.5, 0.04, 0.048], 90), [0.5, 0, 0]],
  ["mug", "in", "bin", "ok", rolled([0.5, 0.04, 0.048], 90), [0.5, 0, 0]],
])("after a fall, a %s %s a %s is %s", (object, relation, destination, reason, pose, destinationPose) => {
  const fields = { objects: kinds(object, destination), goals: [{ put: object, [relation]: destination }] };
  expect(play(fields, { [object]: pose, [destination]: destinationPose }).reason).toBe(reason);
});

test("a can that was to be stood up is not served lying down", () => {
  const objects = { can: { kind: "can", lying: true }, tray: { kind: "tray" } };
  const put = { put: "can", on: "tray" };
  const reasons = [[put], [{ stand: "can" }, put]].map(
    (goals) =>
      play({ objects, goals, order: "milestones" }, { can: rolled([0.5, 0, 0.033], 90), tray: [0.5, 0, 0] })
        .reason,
  );
  expect(reasons).toEqual(["ok", "not-upright"]);
});

test("a can that is stood up, and at once taken on to its next goal, was not misplaced", () => {
  const objects = { can: { kind: "can", lying: true }, tray: { kind: "tray" } };
  const fields = { objects, goals: [{ stand: "can" }, { put: "can", on: "tray" }], order: "milestones" };
  const result = play(fields, { can: [0.5, 0, 0.038], tray: [0.5, 0.25, 0] }, (hand) =>
    hand.lower([0.5, 0, 0.055]).grip(1).grip(-1).grip(1).place([0.5, 0.25, 0.063]),
  );
  expect(result).toMatchObject({ success: true, events: [] });
});

test("a cube on the platform of a scale is on it, though the display is higher", () => {
  const fields = { objects: kinds("cube", "book"), goals: [{ put: "cube", on: "book" }] };
  const asScale = ({ world }) => {
    world.bodies[1].solids = [
      box([0.16, 0.14, 0.02], [0, 0, 0.01]),
      box([0.02, 0.14, 0.07], [0.07, 0, 0.035]),
    ];
  };
  expect(play(fields, { cube: [0.5, 0, 0.04], book: [0.5, 0, 0] }, undefined, asScale).success).toBe(true);
});

const BUTTONS = { a: { kind: "button" }, b: { kind: "button", color: "green" }, cube: { kind: "cube" } };
const POSES = { a: [0.5, 0.1, 0], b: [0.5, -0.1, 0], cube: [0.35, 0, 0.02] };
const press = (hand, y) => hand.grip(1, 1).to([0.5, y, 0.1]).to([0.5, y, 0.035], 0.005).to([0.5, y, 0.1]);
const pressWithCube = (hand, y) => hand.pick(POSES.cube).lower([0.5, y, 0.044]).to([0.5, y, 0.2]);

test("a touch does not make good a button that an object pressed", () => {
  const script = (hand) => press(pressWithCube(hand, 0.1).place([0.35, 0, 0.022]), 0.1);
  const result = play({ objects: BUTTONS, goals: [{ press: "a" }] }, POSES, script);
  expect(result).toMatchObject({ success: false, reason: "not-brought" });
});

test("an object that falls on a button does not press it", () => {
  const objects = { a: BUTTONS.a, can: { kind: "can" } };
  const result = play({ objects, goals: [{ press: "a" }] }, { ...POSES, can: [0.5, 0.1, 0.25] });
  expect(result).toMatchObject({ success: false, reason: "not-brought" });
});

test.each([
  ["milestones", (hand) => press(press(hand, -0.1), 0.1)],
  ["sequence", (hand) => pressWithCube(hand, -0.1)],
])("under %s, a button that goes down early breaks the order", (order, script) => {
  const result = play({ objects: BUTTONS, goals: [{ press: "a" }, { press: "b" }], order }, POSES, script);
  expect(result).toMatchObject({ success: false, cause: "order-broken" });
});

test("at 5 Hz, a finger that has left the button by the end of the step has pressed it", () => {
  const { scene } = assemble(taskOf({ objects: kinds("button"), goals: [{ press: "button" }] }), 0);
  for (const body of scene.world.bodies) body.pose = at([0.5, 0, 0]);
  const simulation = Simulation.start(scene, 5);
  onTestFinished(() => simulation.free());
  const touches = [...Array(6).fill([0.47, 0.08]), [0.5, 0.053], [0.55, 0.025], [0.6, 0.04]].map(([x, z]) => {
    simulation.step("ee_pose", [x, 0, z, ...pointingDown(0), 1]);
    return simulation.world.openShare(1) > 0.7 && simulation.world.isTouchedByFinger(1);
  });
  expect(touches).not.toContain(true);
  expect(simulation.succeeded).toBe(true);
});
