import { expect, test } from "vitest";
import { createAgent } from "../../policies/agent.ts";
import { idlePolicy } from "../../policies/baselines.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import { rollout } from "../../policies/rollout.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { defaultStepLimit } from "../../scenes/step-limit.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { calibrate, project, square, unprojectToHeight } from "../../sim/camera.ts";
import { length, subtract } from "../../sim/pose.ts";
import { builtIn, started, taskOf } from "../support/scenes.js";

const NO_RENDERER = { render: () => expect.unreachable("nothing reads a camera") };
const cameraOf = (scene) => calibrate(scene.world.cameras.main, undefined, square(224));
const STILL = [0, 0, 0, 0, 0, 0, 0];

/** Runs the oracles, but for the parts that `replace` gives. */
function play(scene, replace = () => ({}), limit = defaultStepLimit(scene, 20)) {
  const simulation = started(scene);
  const oracles = createOracles(simulation);
  const parts = { ...oracles, ...replace(oracles, simulation) };
  return rollout(simulation, createAgent(parts.policy, new Orchestrator(parts)), NO_RENDERER, limit);
}

test.each(selectTasks("smoke", ["fruit-in-order", "cube-there-and-back"]).map(({ id }) => id))(
  "scripted solves %s, and runs on for 16 steps",
  async (id) => {
    const { success, steps } = await play(placeScene(builtIn(id), 100));
    expect(success).toBe(true);
    expect(
      steps.length - 1 - steps.findIndex(({ verdicts }) => verdicts.every(({ achieved }) => achieved)),
    ).toBe(16);
  },
);

test("the crosshair is on the object until the grasp, and then the box is on the destination", async () => {
  const scene = placeScene(builtIn("cube-in-bowl"), 100);
  const { steps } = await play(scene);
  const grasp = steps.findIndex(({ robot }) => robot.grasping);
  expect(steps.slice(0, -1).map(({ directive }) => directive.phase)).toEqual(
    steps.slice(0, -1).map((_, i) => (i < grasp ? "reach" : "deliver")),
  );
  const { point, box } = steps[0].directive.marks;
  expect(
    length([...project(cameraOf(scene), steps[0].bodies[0].position).map((value, i) => value - point[i]), 0]),
  ).toBeLessThan(0.5);
  const spot = unprojectToHeight(cameraOf(scene), [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], 0.006);
  expect(length(subtract(spot, steps[0].bodies[1].position))).toBeLessThan(0.01);
});

test("the box is on a free spot, not on what the container holds already", async () => {
  const task = taskOf({
    objects: { cube: { kind: "cube" }, tray: { kind: "tray" }, cans: { kind: "can", count: 2, on: "tray" } },
    goals: [{ put: "cube", on: "tray" }],
  });
  const { steps, success } = await play(placeScene(task, 0));
  expect(success).toBe(true);
  expect(steps.at(-1).bodies[0].position[2]).toBeCloseTo(0.026, 3);
  for (const can of [2, 3])
    expect(length(subtract(steps.at(-1).bodies[can].position, steps[0].bodies[can].position))).toBeLessThan(
      0.003,
    );
});

test("scripted follows the marks that it is handed, even to the wrong object", async () => {
  const scene = placeScene(builtIn("cube-in-bowl"), 100);
  const [, , otherCube, , plate] = scene.world.bodies.map(({ pose }) => pose.position);
  const [x, y] = project(cameraOf(scene), plate);
  const grounding = {
    ground: () => ({ point: project(cameraOf(scene), otherCube), box: [x - 6, y - 6, x + 6, y + 6] }),
  };
  const { steps, success } = await play(scene, () => ({ grounding }), 100);
  expect(success).toBe(false);
  expect(length(subtract(steps.at(-1).bodies[2].position, plate))).toBeLessThan(0.04);
});

test("scripted does only the subgoals in the plan", async () => {
  const planner = {
    plan: () => [
      { verb: "put", object: "the yellow sponge", destination: "bin", sentence: "bin the sponge" },
    ],
  };
  const { steps } = await play(placeScene(builtIn("banana-and-sponge"), 100), () => ({ planner }), 200);
  expect(steps.at(-1).verdicts.map(({ achieved }) => achieved)).toEqual([false, true]);
});

test("after a stall the marks are drawn again", async () => {
  const drawnAt = [];
  const spy = ({ grounding }) => ({
    policy: idlePolicy(),
    grounding: {
      ground(situation) {
        drawnAt.push(situation.observation.step);
        return grounding.ground(situation);
      },
    },
  });
  await play(placeScene(builtIn("cube-in-bowl"), 100), spy, 130);
  expect(drawnAt).toEqual([0, 60, 120]);
});

test("a lost subgoal is done again", async () => {
  const scene = placeScene(builtIn("banana-and-sponge"), 100);
  // Once the banana is on the plate, a second scripted hand takes it back to the table.
  const saboteur = ({ policy }, simulation) => {
    const vandal = createOracles(simulation).policy;
    const subgoal = { verb: "put", object: "banana", destination: "table", sentence: "" };
    const directives = [
      { subgoal, phase: "reach" },
      { subgoal, phase: "deliver" },
    ];
    let stage = 0;
    const act = (observation) => {
      const { grasping, hand } = observation.robot;
      if ([simulation.trueState.verdicts[0].achieved, grasping, !grasping && hand.position[2] > 0.15][stage])
        stage++;
      return stage === 1 || stage === 2
        ? vandal.act({ directive: directives[stage - 1] })
        : policy.act(observation);
    };
    return { policy: { actionSpace: "ee_delta", act } };
  };
  const { steps, success } = await play(scene, saboteur);
  const changes = steps
    .map(({ verdicts }) => verdicts[0].achieved)
    .filter((value, i, all) => value !== all[i - 1]);
  expect([changes, success]).toEqual([[false, true, false, true], true]);
});

test("a change of subgoal drops the queued actions", async () => {
  const askedAt = [];
  const act = ({ step }) => {
    askedAt.push(step);
    return Array(10).fill(STILL);
  };
  const switching = { decide: ({ observation }) => ({ index: observation.step < 13 ? 0 : 1 }) };
  await play(
    placeScene(builtIn("banana-and-sponge"), 100),
    () => ({ switching, policy: { actionSpace: "ee_delta", act } }),
    30,
  );
  expect(askedAt).toEqual([0, 10, 13, 23]);
});

test("an observation holds nothing of the true state", async () => {
  let seen;
  const act = (observation) => {
    seen = JSON.parse(JSON.stringify(observation));
    return [STILL];
  };
  await play(
    placeScene(builtIn("cube-in-bowl"), 100),
    () => ({ policy: { actionSpace: "ee_delta", act } }),
    1,
  );
  expect(Object.keys(seen).sort()).toEqual(["directive", "instruction", "robot", "step"]);
  expect(Object.keys(seen.robot).sort()).toEqual(["grasping", "gripper", "hand", "joints", "opening"]);
  expect(seen.directive.subgoal).toEqual({
    verb: "put",
    object: "red cube",
    relation: "in",
    destination: "bowl",
    sentence: "put the red cube in the bowl",
  });
});

test.each(["one-of-four-balls", "all-but-the-red-cube"])(
  "a policy that goes on to move everything fails %s",
  async (id) => {
    const scene = placeScene(builtIn(id), 100);
    const { objects, goals } = scene;
    const greedy = {
      ...scene,
      exclusions: [],
      goals: objects.flatMap(({ kind }, i) =>
        kind === objects[0].kind ? [{ ...goals[0], objects: [i] }] : [],
      ),
    };
    const actions = (await play(greedy)).steps.map(({ action }) => action ?? STILL);
    const policy = { actionSpace: "ee_delta", act: ({ step }) => [actions[step] ?? STILL] };
    const { steps, success } = await play(scene, () => ({ policy }));
    expect(steps.some(({ verdicts }) => verdicts.every(({ achieved }) => achieved))).toBe(true);
    expect(success).toBe(false);
  },
);

test("scripted takes a surplus away", async () => {
  const task = taskOf({
    objects: { c: { kind: "cube", count: 3, on: "t" }, t: { kind: "tray" } },
    goals: [{ put: "c", on: "t", count: 2 }],
  });
  expect((await play(placeScene(task, 0))).success).toBe(true);
});
