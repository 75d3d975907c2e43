import { expect, test } from "vitest";
import { relativePosition } from "../../harness/benchmarks/datasets/relative-position.ts";
import { derivePlan } from "../../harness/benchmarks/plans/derive.ts";
import { sameStep } from "../../harness/benchmarks/score/match.ts";
import { createAgent } from "../../policies/agent.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import { rollout } from "../../policies/rollout.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { handleLoopOf } from "../../scenes/handles.ts";
import { findFault } from "../../scenes/placement/check-scene.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { aboutAxis, aboutZ, add, at, multiply, rotate, subtract } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { staged, started, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const objects = { mug: { kind: "mug" }, rack: { kind: "rack" } };
const TASK = { objects, goals: [{ hang: "mug", on: "rack" }] };
const RACK = [0.5, 0, 0];
/** Halfway along the peg that points away from the robot. */
const PEG = [0.56, 0, 0.198];
const table = (change) => staged(TASK, { mug: [0.45, 0.25, 0], rack: RACK }, change);

/** The oracles' episode, or with `steps`, that of a planner that says those. */
async function episodeOf(simulation, steps, maxSteps) {
  const oracles = createOracles(simulation);
  const planner = steps ? { plan: () => steps.map(readSubgoal) } : oracles.planner;
  const agent = createAgent(oracles.policy, new Orchestrator({ ...oracles, planner }));
  return {
    ...(await rollout(simulation, agent, undefined, maxSteps)),
    scene: simulation.scene,
    controlHz: 20,
  };
}

/** The verdict three seconds after the mug has appeared with one of its own points at `position`. */
function leftWith(point, position, orientation) {
  const simulation = table();
  simulation.world.relocate(0, at(subtract(position, rotate(orientation, point)), orientation));
  driver(simulation).wait(60);
  return { ...simulation.trueState.verdicts[0], supports: simulation.world.supports(0) };
}

test("scripted hangs a mug with no mishap, and it counts only half a second after the fingers have left it", async () => {
  const episode = await episodeOf(table());
  const { steps, scene } = episode;
  expect(episode.success).toBe(true);
  expect(eventsOf(episode)).toEqual([]);
  const threaded = steps.filter(({ verdicts }) => verdicts[0].reason === "grasped");
  expect(threaded.length).toBeGreaterThan(2);
  expect(threaded.some(({ verdicts }) => verdicts[0].achieved)).toBe(false);
  const lastTouch = steps.findLastIndex(({ contacts }) => contacts.flat().includes(0));
  expect(steps.findIndex(({ verdicts }) => verdicts[0].achieved) - lastTouch).toBeGreaterThanOrEqual(10);
  const isThere = ({ bodies }) => relativePosition(scene, bodies, 0, scene.goals[0]).within;
  expect([steps[0], steps.at(-1)].map(isThere)).toEqual([false, true]);
  expect(derivePlan(episode)).toEqual([{ verb: "put", object: 0, to: { relation: "on", destination: 1 } }]);
});

test("a mug that the rack bears by its mouth, or on its base, is not hung", () => {
  const mouthToPost = multiply(aboutAxis([0, 1, 0], -Math.PI / 2 - 0.2), aboutZ(Math.PI));
  const byMouth = leftWith([-0.028, 0, 0.04], PEG, mouthToPost);
  const onBase = leftWith([0, 0, 0], add(RACK, [0.052, 0, 0.013]), aboutZ(0));
  for (const verdict of [byMouth, onBase])
    expect(verdict).toMatchObject({ achieved: false, reason: "outside", supports: [1] });
});

test("a mug that came onto a peg with no hand is not brought", () => {
  const handleUp = multiply(aboutZ(Math.PI / 2), aboutAxis([0, 1, 0], -Math.PI / 2));
  expect(leftWith([0.06, 0, 0.043], PEG, handleUp)).toMatchObject({ achieved: false, reason: "not-brought" });
});

test("a mug that is set down beside the rack has gone to the wrong destination", async () => {
  const episode = await episodeOf(table(), ["move the mug next to the rack"], 120);
  expect(causeOf(episode)).toMatchObject({ type: "wrong-destination", object: 0 });
});

test("hanging the mug that is excepted fails, though the right one hangs too", async () => {
  const task = taskOf({
    objects: { ...objects, other: { kind: "mug", color: "blue" } },
    goals: [{ hang: "mug", on: "rack", except: "other" }],
  });
  const steps = ["hang the blue mug on the rack", "put the red mug on the rack"];
  const episode = await episodeOf(started(placeScene(task, 0)), steps);
  expect(episode.steps.at(-1).verdicts[0].achieved).toBe(true);
  expect(causeOf(episode)).toMatchObject({ type: "excluded-placed", object: 2 });
});

/** A closed box that is too wide for the gripper. Its handle, on the side of +y, leaves a hole of 35 by 52 mm. */
const JUG = [
  box([0.08, 0.08, 0.09], [0, 0, 0.045]),
  ...[0.025, 0.085].map((z) => box([0.012, 0.04, 0.008], [0, 0.06, z])),
  box([0.012, 0.01, 0.068], [0, 0.08, 0.055]),
];

test("a handle is found from the shape alone", () => {
  const { axis, centre, clearance } = handleLoopOf(JUG);
  expect(Math.abs(axis[0])).toBeCloseTo(1);
  [0, 0.0575, 0.055].forEach((expected, i) => {
    expect(centre[i]).toBeCloseTo(expected, 2);
  });
  expect(clearance).toBeCloseTo(0.0175, 2);
  expect(handleLoopOf(JUG.slice(0, -1))).toBeUndefined();
});

test.each([
  "Hang the red mug on the rack.",
  "hang up the red mug on the rack",
  "hang the red mug up on the rack by its handle",
  "hang the red mug on a peg of the rack",
])("%j is read as a step to hang", (sentence) => {
  expect(readSubgoal(sentence)).toMatchObject({ verb: "hang", object: "red mug", destination: "rack" });
});

test("a plan that puts the mug on the rack is scored as hanging it, but a hang is no put", () => {
  const labels = ["mug", "rack", "tray"];
  expect(sameStep("put the mug on the rack", "hang the mug on the rack", labels)).toBe(true);
  expect(sameStep("put the mug next to the rack", "hang the mug on the rack", labels)).toBe(false);
  expect(sameStep("hang the mug on the tray", "put the mug on the tray", labels)).toBe(false);
});

test.each([
  [{ hang: "bowl", on: "rack" }, /"bowl" \(bowl\) has no handle/],
  [{ hang: "mug", on: "bowl" }, /has no peg/],
  [{ hang: "mug", on: "table" }, /takes "on" with the name of a rack/],
  [{ hang: "mug", in: "rack" }, /and no "in"/],
  [{ hang: "mugs", on: "rack" }, /3 pegs, too few for 4/],
  [{ put: "mug", on: "rack" }, /Use the goal \{ hang/],
])("the goal %j is refused", (goal, message) => {
  const more = { bowl: { kind: "bowl" }, mugs: { kind: "mug", color: "blue", count: 4 } };
  expect(() => taskOf({ objects: { ...objects, ...more }, goals: [goal] })).toThrow(message);
});

test("a scene is unfit if the arm would meet the rack on its way to the mug", () => {
  const task = { objects, goals: [{ lift: "mug" }] };
  const behind = staged(task, { mug: [0.66, 0, 0], rack: [0.5, 0, 0] }, ({ world }) => {
    world.bodies[1].solids = [...world.bodies[1].solids, box([0.02, 0.02, 0.4], [0, 0, 0.2])];
  });
  expect(findFault(behind)).toBe('a rack keeps the arm from "mug"');
});

test("a scene is unfit if a shelf over the pegs keeps the hand from them", () => {
  const simulation = table(({ world }) => {
    world.bodies[1].solids = [...world.bodies[1].solids, box([0.4, 0.3, 0.01], [0, 0, 0.24])];
  });
  expect(findFault(simulation)).toBe("the arm has no way to hang the mug on the rack");
  expect(findFault(table())).toBeUndefined();
});
