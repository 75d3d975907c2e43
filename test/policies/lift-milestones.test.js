import { expect, onTestFinished, test } from "vitest";
import { rollout } from "../../policies/rollout.ts";
import { loadSystem } from "../../policies/system/load.ts";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const ORACLE = { type: "oracle" };
const [LIFT, IN_BOWL] = [{ lift: "cube" }, { put: "cube", in: "bowl" }];

/** Each object is named for its kind. */
async function play(kinds, goals, switching = "oracle", clockSteps = 200) {
  const objects = Object.fromEntries(kinds.map((kind) => [kind, { kind }]));
  const scene = placeScene(taskOf({ objects, goals, order: "milestones" }), 0);
  const simulation = Simulation.start(scene);
  onTestFinished(() => simulation.free());
  const system = await loadSystem({
    ...{ planner: ORACLE, grounding: ORACLE, verifier: ORACLE, prompt: "marks", clockSteps },
    switching: { type: switching },
    policy: { type: "scripted" },
  });
  const trajectory = await rollout(simulation, system.agent(simulation), undefined, 300);
  return { ...trajectory, events: eventsOf({ ...trajectory, scene, controlHz: 20 }) };
}

test.each(["oracle", "gripper", "event", "tracker"])(
  "under the rule %s, a lifted cube goes on to the bowl in the same grasp",
  async (switching) => {
    const { success, events, steps } = await play(["cube", "bowl"], [LIFT, IN_BOWL], switching);
    expect([success, events]).toEqual([true, []]);
    expect(steps.find(({ directive }) => directive.subgoal.verb === "put").robot.grasping).toBe(true);
  },
);

test("a drawer that the lifted cube is to go in is opened first", async () => {
  const { success, events } = await play(["cube", "drawer"], [LIFT, { put: "cube", in: "drawer" }]);
  expect([success, events]).toEqual([true, []]);
});

test("putting a lifted cube down, to move something else, is no wrong destination", async () => {
  const goals = [LIFT, { put: "lemon", in: "bowl" }, IN_BOWL];
  const { success, events } = await play(["cube", "lemon", "bowl"], goals);
  expect([success, events]).toEqual([true, []]);
});

test("a cube that is lifted straight out of its bowl did not miss the bowl", async () => {
  const { success, events } = await play(["cube", "bowl"], [IN_BOWL, LIFT], "verifier");
  expect([success, events]).toEqual([true, []]);
});

test("told to close a drawer while it holds a cube, the scripted policy lets go", async () => {
  const goals = [{ put: "cube", in: "bowl" }, { close: "drawer" }];
  const { steps } = await play(["cube", "bowl", "drawer"], goals, "clock", 40);
  expect([steps[40].robot.grasping, steps[50].robot.grasping]).toEqual([true, false]);
});

/** Raises the cube by `height`, and lets it fall. */
function letFall(goals, height) {
  const at = [0.5, 0, 0.02];
  const objects = { cube: { kind: "cube" }, bowl: { kind: "bowl" } };
  const simulation = staged({ objects, goals, order: "milestones" }, { cube: at, bowl: [0.5, 0.25, 0] });
  const steps = [simulation.trueState];
  const hand = driver(simulation, () => steps.push(simulation.trueState));
  hand
    .lower(at)
    .grip(1)
    .to([0.5, 0, at[2] + height])
    .wait(15)
    .grip(-1, 30);
  const episode = { scene: simulation.scene, steps, controlHz: 20, success: simulation.succeeded };
  return { events: eventsOf(episode).map(({ type }) => type), cause: causeOf(episode)?.type };
}

test.each([
  ["too low", [LIFT], 0.05, ["out-of-time"], "out-of-time"],
  ["after its lift", [LIFT], 0.12, ["undone", "out-of-time"], "undone"],
  ["onto the table, as asked", [LIFT, { put: "cube", on: "table" }], 0.12, [], undefined],
  ["beside its bowl", [LIFT, IN_BOWL], 0.12, ["wrong-destination", "out-of-time"], "wrong-destination"],
])("a cube that is let go %s has the events and the cause that fit", (_, goals, height, events, cause) => {
  expect(letFall(goals, height)).toEqual({ events, cause });
});

test("carrying a cube high to its place, and dropping it there, is not the lift that is to follow", () => {
  const objects = { cube: { kind: "cube" }, drawer: { kind: "drawer" } };
  const goals = [{ put: "cube", on: "drawer" }, LIFT, { put: "cube", on: "table" }];
  const at = [0.5, -0.2, 0.02];
  const simulation = staged({ objects, goals, order: "milestones" }, { cube: at }, ({ world }) => {
    for (const body of world.bodies.slice(1))
      body.pose = { position: [0.5, 0.1, 0], orientation: [0, 0, 0, 1] };
  });
  const reasons = new Set();
  driver(
    simulation,
    () => simulation.trueState.verdicts[0].achieved && reasons.add(simulation.trueState.verdicts[1].reason),
  )
    .pick(at)
    .place([0.5, 0.1, 0.125]);
  expect(simulation.trueState.verdicts.map(({ achieved }) => achieved)).toEqual([true, false, false]);
  expect([...reasons]).toEqual(["outside"]);
});
