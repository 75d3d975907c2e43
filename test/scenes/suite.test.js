import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkEpisode } from "../../harness/diagnose/check-episode.ts";
import { DISTRACTOR_KINDS, KIND_NAMES, UNSEEN_SUBSTITUTES } from "../../scenes/catalogue/index.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { builtInTasks, isBuiltIn } from "../../scenes/task/built-in.ts";
import { readTasks, selectTasks } from "../../scenes/task/library.ts";
import { taskJsonSchema } from "../../scenes/task/schema.ts";
import { subgoalCount } from "../../scenes/task/task.ts";
import { packageFile } from "../../sim/package-file.ts";
import { builtIn, taskOf } from "../support/scenes.js";

const tasks = builtInTasks();
const families = [...new Set(tasks.map(({ family }) => family))];

test("the suite is large, long and varied", () => {
  const share = (matches) => tasks.filter(matches).length / tasks.length;
  expect(selectTasks("all", []).length).toBeGreaterThanOrEqual(150);
  expect(families.length).toBeGreaterThanOrEqual(12);
  expect(Math.max(...tasks.map(subgoalCount))).toBeGreaterThanOrEqual(13);
  expect(share((task) => subgoalCount(task) >= 5)).toBeGreaterThanOrEqual(1 / 3);
  expect(KIND_NAMES.length).toBeGreaterThanOrEqual(30);
});

test("every built-in task has an implicit instruction, which is not its explicit one", () => {
  const lacking = tasks.filter(({ instruction, implicit = instruction }) => implicit === instruction);
  expect(lacking.map(({ id }) => id)).toEqual([]);
});

test("each family is one task file, and its built-in tasks are what a user gets from that file", () => {
  const files = families.map((family) => `${family}.yaml`);
  expect(readdirSync(packageFile("scenes/tasks")).sort()).toEqual(files);
  for (const [i, family] of families.entries())
    expect(selectTasks(family, [])).toEqual(readTasks(packageFile(`scenes/tasks/${files[i]}`)));
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(tasks.length);
});

test("a task read from a family's file is the user's own, since the file may have been edited", () => {
  const [read] = readTasks(packageFile("scenes/tasks/lid.yaml"));
  expect(isBuiltIn(read)).toBe(false);
  expect(isBuiltIn({ ...builtIn(read.id), instruction: "Shut it." })).toBe(true);
});

test("core is large, and has long tasks and each of the hard skills", () => {
  const core = selectTasks("core", []);
  expect(core.length).toBeGreaterThanOrEqual(60);
  expect(core.filter((task) => subgoalCount(task) >= 5).length).toBeGreaterThanOrEqual(15);
  const covered = [...new Set(core.map(({ family }) => family))];
  expect(covered.length).toBeGreaterThanOrEqual(8);
  expect(covered).toEqual(expect.arrayContaining(["clutter", "stacking", "carton", "drawer"]));
});

test("no two tasks differ only in colour", () => {
  const demands = tasks.map(({ objects, goals, order }) =>
    JSON.stringify([objects.map(({ kind, count, start, open }) => [kind, count, start, open]), goals, order]),
  );
  expect(new Set(demands).size).toBe(tasks.length);
});

test("no task uses a kind that is kept unseen", () => {
  const unseen = [...Object.values(UNSEEN_SUBSTITUTES), ...DISTRACTOR_KINDS];
  expect(tasks.flatMap(({ objects }) => objects).filter(({ kind }) => unseen.includes(kind))).toEqual([]);
});

test("within a task, no two goals read the same unless they are the same", () => {
  for (const task of tasks.filter(({ order }) => order !== "milestones")) {
    const goals = [...new Set(assemble(task, 0).scene.goals)];
    expect(new Set(goals.map(({ sentence }) => sentence)).size, task.id).toBe(goals.length);
  }
});

test.each([
  ["waste-batteries", "Put both batteries in the red bin. Put all three papers in the black bin."],
  ["clear-three", "Put the cube, the ball, and the can in the bin."],
  ["three-of-five-cubes", "Put exactly three of the cubes on the plate."],
  ["box-stow-one", "Open the box. Then put the donut in the box. Then close the box."],
])("the instruction of %s spells out its goals", (id, instruction) => {
  expect(builtIn(id).instruction).toBe(instruction);
});

// A sample: the first and last task of each family. `tableloop tasks check --suite all` checks the rest.
test.each(
  families.flatMap((family) => [0, -1].map((i) => tasks.filter((task) => task.family === family).at(i).id)),
)("%s passes its checks", async (id) => {
  expect(await checkEpisode(builtIn(id), 100)).toBeUndefined();
});

const cube = (color, more) => ({ kind: "cube", color, ...more });

test.each([
  [
    "an object in a shut box that no goal opens",
    { b: { kind: "box" }, c: cube("red", { in: "b" }), p: { kind: "plate" } },
    [{ put: "c", on: "p" }],
  ],
  [
    "a tower listed from the top",
    { a: cube("red"), b: cube("blue"), c: cube("green") },
    [
      { put: "c", on: "b" },
      { put: "b", on: "a" },
    ],
  ],
  [
    "a close listed before the put",
    { d: { kind: "drawer", open: true }, c: cube("red") },
    [{ close: "d" }, { put: "c", in: "d" }],
  ],
  [
    "a destination that is covered",
    { a: cube("red"), b: cube("blue", { on: "a" }), c: cube("green") },
    [{ put: "c", on: "a" }],
  ],
  [
    "two objects that look the same",
    { a: cube("red"), b: cube("red"), p: { kind: "plate" } },
    [{ put: "b", on: "p" }],
  ],
])("scripted solves what it has never met: %s", async (_, objects, goals) => {
  expect(await checkEpisode(taskOf({ objects, goals }), 0)).toBeUndefined();
});

test.each([
  [
    "places",
    { c: cube("red"), p: { kind: "plate" }, t: { kind: "tray" } },
    [{ put: "p", on: "t" }],
    /wider than the gripper/,
  ],
  [
    "starts-undone",
    { c: cube("red", { on: "p" }), b: { kind: "ball" }, p: { kind: "plate" } },
    [
      { put: "c", on: "p" },
      { put: "b", on: "p" },
    ],
    /"put the red cube on the plate" is achieved/,
  ],
  [
    "scripted",
    { c: { kind: "book" }, d: { kind: "carton" } },
    [{ put: "c", in: "d", part: "row 1 column 1" }],
    /scripted fails: .* outside/,
  ],
])("a task that fails the check %j is caught", async (check, objects, goals, cause) => {
  expect(await checkEpisode(taskOf({ objects, goals }), 0)).toEqual({
    check,
    cause: expect.stringMatching(cause),
  });
});

test("a goal that comes for free is caught", async () => {
  // The cube is set aside to get at the book, which is all that the second goal asks.
  const task = taskOf({
    objects: { c: cube("red", { on: "b" }), b: { kind: "book" }, t: { kind: "tray" } },
    goals: [
      { put: "b", on: "t" },
      { put: "c", on: "table" },
    ],
    order: "milestones",
  });
  expect(await checkEpisode(task, 0)).toMatchObject({ check: "needs-every-goal" });
});

test("the leftmost is the leftmost at every seed, and the others are excluded", () => {
  for (let seed = 0; seed < 10; seed++) {
    const { world, goals, exclusions } = placeScene(builtIn("leftmost-cube"), seed);
    const across = world.bodies.slice(0, 4).map(
      ({
        pose: {
          position: [x, y, z],
        },
      }) => y / (0.65 * (1.1 - x) + 0.76 * (0.75 - z)),
    );
    expect(goals[0].objects).toEqual([across.indexOf(Math.min(...across))]);
    expect(exclusions).toHaveLength(3);
  }
});

test("the JSON Schema in the docs is the current one", () => {
  expect(JSON.parse(readFileSync(packageFile("docs/task.schema.json"), "utf8"))).toEqual(taskJsonSchema());
});
