import { expect, test } from "vitest";
import { Intents } from "../../policies/oracle/intents.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { countNeeded } from "../../policies/switching/tracking.ts";
import { VERB_NAMES, VERBS } from "../../scenes/goals/verbs/index.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { taskOf } from "../support/scenes.js";

const objects = {
  cube: { kind: "cube", color: "red" },
  drawer: { kind: "drawer" },
  bowl: { kind: "bowl" },
  beans: { kind: "bean", count: 3, in: "bowl" },
  pot: { kind: "pot" },
  scoop: { kind: "scoop" },
  stove: { kind: "stove" },
  button: { kind: "button" },
  mug: { kind: "mug" },
  rack: { kind: "rack" },
  bottle: { kind: "bottle", lying: true },
};

/** For each verb: a goal, its sentence, and its keys in the order that stored hashes depend on. */
const EXAMPLES = {
  put: [
    { put: "cube", in: "pot" },
    "put the red cube in the pot",
    "verb objects relation destination part sentence",
  ],
  open: [{ open: "drawer" }, "open the drawer", "verb objects sentence"],
  close: [{ close: "drawer" }, "close the drawer", "verb objects sentence"],
  lift: [{ lift: "cube" }, "lift the red cube", "verb objects sentence"],
  pour: [
    { pour: "beans", in: "pot", count: 2 },
    "pour at least 2 beans into the pot",
    "verb objects least scoop relation destination part sentence",
  ],
  turn_on: [{ turn_on: "stove" }, "turn on the stove", "verb objects sentence"],
  turn_off: [{ turn_off: "stove" }, "turn off the stove", "verb objects sentence"],
  push: [
    { push: "cube", next_to: "pot" },
    "push the red cube next to the pot",
    "verb objects relation destination part sentence",
  ],
  stand: [{ stand: "bottle" }, "stand the bottle upright", "verb objects sentence"],
  hang: [
    { hang: "mug", on: "rack" },
    "hang the mug on the rack",
    "verb objects relation destination part sentence",
  ],
  press: [{ press: "button" }, "press the button", "verb objects sentence"],
};

const sceneOf = (goal) => assemble(taskOf({ objects, goals: [goal] }), 0).scene;

// A custom goal has the user's own sentence, and custom-goals.test.js has its tests.
const BUILT_IN_VERBS = VERB_NAMES.filter((verb) => verb !== "custom");

test("a task file cannot turn on what has no knob", () => {
  expect(() => sceneOf({ turn_on: "drawer" })).toThrow('"drawer" (drawer) has no knob to turn on');
});

test.each(BUILT_IN_VERBS)("a goal to %s has its sentence and its keys", (verb) => {
  const [written, sentence, keys] = EXAMPLES[verb];
  const [goal] = sceneOf(written).goals;
  expect(goal).toMatchObject({ verb, sentence });
  expect(Object.keys(goal).join(" ")).toBe(keys);
});

test.each(BUILT_IN_VERBS)("a model's step to %s serves that goal, and no other verb's", (verb) => {
  const scene = sceneOf(EXAMPLES[verb][0]);
  const serves = (other) => new Intents(scene).of(readSubgoal(EXAMPLES[other][1])).goal === 0;
  expect(BUILT_IN_VERBS.filter(serves)).toEqual([verb]);
});

test("the leftmost and the rightmost of a group are two requests, each of which needs one object", () => {
  const goals = ["leftmost", "rightmost"].map((which) => ({ put: "balls", in: "pot", which }));
  const { scene } = assemble(
    taskOf({ objects: { pot: objects.pot, balls: { kind: "ball", count: 3 } }, goals }),
    0,
  );
  const plan = scene.goals.map((goal) => new Intents(scene).express({ ...goal, sentence: "" }));
  expect(plan.map((_, i) => countNeeded(plan, i))).toEqual([1, 1]);
});

test("the count that a step needs comes from its goal, whatever its sentence says", () => {
  const goals = [
    { put: "balls", in: "pot", count: 1 },
    { put: "balls", on: "table", count: 1 },
    { put: "balls", in: "pot", count: 1 },
    EXAMPLES.pour[0],
  ];
  const { scene } = assemble(
    taskOf({ objects: { ...objects, balls: { kind: "ball", count: 3 } }, goals }),
    0,
  );
  const sentences = ["in den Topf", "in den Topf", "noch eine hinein", "Bohnen in Topf 7"];
  const plan = scene.goals.map((goal, i) => new Intents(scene).express({ ...goal, sentence: sentences[i] }));
  expect(plan.map((_, i) => countNeeded(plan, i))).toEqual([1, 1, 2, 2]);
});

test("a planner is offered the wording of each goal of a built-in task, under either instruction", () => {
  const lacking = builtInTasks().flatMap(({ instruction, implicit = instruction, goals }) =>
    [instruction, implicit].filter((text) =>
      goals.some(({ verb }) => VERBS[verb].offeredFor?.test(text) === false),
    ),
  );
  expect(lacking).toEqual([]);
});
