// The oracles and the scripted policy in imported scenes.
import { beforeAll, expect, test } from "vitest";
import { createAgent } from "../../policies/agent.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Intents } from "../../policies/oracle/intents.ts";
import { blocksOf, freeDistance } from "../../policies/oracle/libero/blocks.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import { rollout } from "../../policies/rollout.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { aboutZ, at } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { importMadeUp } from "../support/imported.js";
import { QPOS } from "../support/imported-task.js";

const scenes = {};

/** The drawer starts open and the hob on, and both are to be undone. */
const undoing = (task) => ({
  ...task,
  goals: [
    { predicate: "close", object: "chest_1", joints: ["chest_1_top"], threshold: 0, above: true },
    { predicate: "turnoff", object: "hob_1", joints: ["hob_1_knob"], threshold: 0, above: false },
  ],
  starts: task.starts.map((start) => ({
    ...start,
    qpos: start.qpos.with(QPOS.top, -0.1).with(QPOS.knob, 0.8),
  })),
});
const withoutOpening = (task) => ({ ...task, goals: task.goals.slice(1) });

beforeAll(async () => {
  const DRAWER = ["open_the_top_drawer_and_put_the_block_in_it"];
  const [mat, corner, drawer, hob] = await importMadeUp("libero_oracles");
  const [undo] = await importMadeUp("libero_undoing", undoing, DRAWER);
  const [shutDrawer] = await importMadeUp("libero_shut", withoutOpening, DRAWER);
  for (const [name, task] of Object.entries({ mat, corner, drawer, hob, undo, shutDrawer }))
    scenes[name] = placeScene(task, 1);
});

async function run(scene, replace = () => ({}), maxSteps = 400) {
  const simulation = Simulation.start(scene);
  try {
    const oracles = createOracles(simulation);
    const parts = { ...oracles, ...replace(oracles) };
    return await rollout(
      simulation,
      createAgent(oracles.policy, new Orchestrator(parts)),
      undefined,
      maxSteps,
    );
  } finally {
    simulation.free();
  }
}

const sentencesOf = ({ steps }) => [
  ...new Set(steps.flatMap(({ directive }) => directive?.subgoal.sentence ?? [])),
];
const saying = (...sentences) => ({ plan: () => sentences.map(readSubgoal) });

test.each([
  ["mat", ["put the block on the mat"]],
  ["hob", ["turn on the hob"]],
  ["undo", ["close the top drawer of the chest", "turn off the hob"]],
  ["shutDrawer", ["open the top drawer of the chest", "put the block in the top drawer of the chest"]],
])("scripted solves %s strictly, and each step has its directive", async (name, sentences) => {
  const episode = await run(scenes[name]);
  expect(episode).toMatchObject({ success: true, strictSuccess: true });
  expect(sentencesOf(episode)).toEqual(sentences);
  expect(episode.steps.slice(0, -1).every(({ directive }) => directive.marks)).toBe(true);
});

test("scripted follows a wrong box, so a grounding can be blamed", async () => {
  const mirrored = ({ grounding }) => ({
    grounding: {
      ground(situation) {
        const { point, box } = grounding.ground(situation);
        return { point, box: [224 - box[2], box[1], 224 - box[0], box[3]] };
      },
    },
  });
  const { success, steps } = await run(scenes.mat, mirrored, 90);
  expect(success).toBe(false);
  // The camera is in the plane y = 0, and the mat at y = 0.12.
  expect(Math.min(...steps.map(({ bodies }) => bodies[0].position[1]))).toBeCloseTo(-0.12, 1);
});

test("look-ahead opens the drawer before it fills it", async () => {
  const simulation = Simulation.start(scenes.drawer);
  const backward = saying("put the block in the top drawer", "open the top drawer");
  const plan = await createOracles(simulation).lookAhead(backward).plan();
  simulation.free();
  expect(plan.map(({ verb }) => verb)).toEqual(["open", "put"]);
});

test("each goal's own sentence serves it", () => {
  for (const scene of Object.values(scenes)) {
    const intents = new Intents(scene);
    const served = scene.goals.map(({ sentence }) => intents.of(readSubgoal(sentence))?.goal);
    expect(served, scene.task).toEqual([...scene.goals.keys()]);
  }
});

test.each([
  ["hob", "Switch the hob on.", 0],
  ["hob", "turn off the hob", undefined],
  ["drawer", "open the top drawer of the cabinet", 0],
  ["drawer", "open the bottom drawer", undefined],
  ["drawer", "put the block on top of the chest", undefined],
])("in %s, %j is a step that serves the goal %s", (name, sentence, goal) => {
  const intent = new Intents(scenes[name]).of(readSubgoal(sentence));
  expect(intent).toBeDefined();
  expect(intent.goal).toBe(goal);
});

test.each([
  ["turn on the stove", { verb: "turn_on", object: "stove" }],
  ["2. Turn the flat stove off.", { verb: "turn_off", object: "flat stove" }],
])("%j is read as a turn", (sentence, step) => {
  expect(readSubgoal(sentence)).toMatchObject(step);
});

test.each(["turn the cube", "turn on the stove and put the pot on it"])("%j is not", (sentence) => {
  expect(readSubgoal(sentence)).toBeUndefined();
});

test("a cube that is turned by 45 degrees meets a wall with its edge", () => {
  const cube = blocksOf([box([1, 1, 1])], at([0, 0, 0], aboutZ(Math.PI / 4)));
  const wall = blocksOf([box([1, 9, 9])], at([3, 0, 0]));
  expect(freeDistance(cube, wall, [1, 0, 0], 5)).toBeCloseTo(2.5 - Math.SQRT1_2, 9);
  expect(freeDistance(cube, wall, [1, 0, 0], 1.7)).toBe(Infinity);
  expect(freeDistance(cube, wall, [-1, 0, 0], 5)).toBe(Infinity);
});
