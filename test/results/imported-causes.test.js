// Events and causes under LIBERO's rule, in episodes that are written out step by step.
import { beforeAll, expect, test } from "vitest";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { handledBody } from "../../scenes/scene.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { importMadeUp } from "../support/imported.js";

const ON_ITS_SIDE = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

let scene;
let start;
beforeAll(async () => {
  const tasks = await importMadeUp();
  scene = placeScene(
    tasks.find(({ id }) => id.includes("open_the_top_drawer")),
    0,
  );
  scene.objects[0].upright = true;
  const simulation = Simulation.start(scene);
  start = simulation.trueState;
  simulation.free();
});

/** `count` steps. The block is tipped, or in the drawer, and the fingers hold the named object, or close on nothing. */
function stretch(count, { holding, tipped, inside = false, fist }) {
  const held = scene.objects.filter(({ name }) => name === holding).map(handledBody);
  const [opened, placed] = start.verdicts;
  return Array(count).fill({
    ...start,
    robot: {
      ...start.robot,
      grasping: held.length > 0,
      gripper: holding || fist ? 1 : -1,
      opening: fist ? 0.001 : 0.04,
    },
    contacts: [held, held],
    bodies: start.bodies.map((pose, i) => (i === 0 && tipped ? { ...pose, orientation: ON_ITS_SIDE } : pose)),
    verdicts: [opened, { ...placed, achieved: inside, holds: inside, reason: inside ? "ok" : "outside" }],
  });
}

const episodeOf = (...stretches) => ({
  scene,
  controlHz: 20,
  success: false,
  steps: [start, ...stretches.flatMap((each) => stretch(...each))],
});
const causeIn = (...stretches) => causeOf(episodeOf(...stretches)).type;
const BLOCK = { holding: "block_1" };

test("an object that is carried through its place has not undone a goal, but one that stayed there has", () => {
  const through = (steps) => causeIn([5, BLOCK], [steps, { ...BLOCK, inside: true }], [5, BLOCK], [25, {}]);
  expect([through(2), through(10)]).toEqual(["wrong-destination", "undone"]);
});

test("an object that is turned over in the hand is not knocked over", () => {
  expect(causeIn([5, BLOCK], [5, { ...BLOCK, tipped: true }])).toBe("out-of-time");
  expect(causeIn([5, { tipped: true }])).toBe("knocked-over");
});

test("another drawer than the goal's is the wrong object", () => {
  expect(causeIn([5, { holding: "chest_1_bottom" }])).toBe("wrong-object");
  expect(causeIn([5, { holding: "chest_1_top" }])).toBe("out-of-time");
});

test("a fist is no missed grasp where only a drawer is left to close", () => {
  const episode = episodeOf([5, { inside: true }], [5, { fist: true, inside: true }]);
  const closing = { ...scene, goals: scene.goals.with(0, { ...scene.goals[0], verb: "close" }) };
  expect([causeOf(episode).type, causeOf({ ...episode, scene: closing }).type]).toEqual([
    "missed-grasp",
    "out-of-time",
  ]);
});

test("a finger that slips at the step of success has dropped nothing", () => {
  const episode = episodeOf([5, BLOCK], [1, { ...BLOCK, inside: true }]);
  episode.steps.push({ ...episode.steps.at(-1), contacts: [[], []] });
  const dropped = (success) => eventsOf({ ...episode, success }).some(({ type }) => type === "dropped");
  expect([dropped(true), dropped(false)]).toEqual([false, true]);
});
