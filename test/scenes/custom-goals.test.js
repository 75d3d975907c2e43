import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkEpisode } from "../../harness/diagnose/check-episode.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { loadGoalModules } from "../../scenes/goals/custom/modules.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { packageFile } from "../../sim/package-file.ts";
import { newFile } from "../support/files.js";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const objects = { cube: { kind: "cube", color: "red" }, can: { kind: "can" } };
const goalOf = (source, more) => ({
  custom: "cube",
  module: newFile("goal.mjs", source),
  sentence: "move the {cube} past the {CAN}",
  ...more,
});
const taskWith = (source, more) => taskOf({ objects, goals: [goalOf(source, more)] });

const PAST = "export const check = ({ object, options }) => object.position[1] - options.y;\n";
const CUBE = [0.5, 0, 0.02];

async function table(source, more) {
  const fields = { objects, goals: [goalOf(source, more)] };
  await loadGoalModules([taskOf(fields)]);
  return staged(fields, { cube: CUBE, can: [0.65, -0.2, 0.038] });
}

test("a module's margin is the verdict's, and an object that is only held there does not count", async () => {
  const simulation = await table(PAST, { with: { y: 0.1 } });
  const verdict = () => simulation.trueState.verdicts[0];
  expect(simulation.scene.goals[0].sentence).toBe("move the red cube past the can");
  expect(verdict()).toMatchObject({ reason: "unmet", margin: expect.closeTo(-0.1, 4) });
  const hand = driver(simulation).pick(CUBE).lower([0.5, 0.15, 0.022]).wait(8);
  expect(verdict()).toMatchObject({ achieved: false, reason: "grasped" });
  hand.grip(-1, 15);
  expect(verdict()).toMatchObject({ achieved: true, margin: expect.closeTo(0.05, 2) });
});

test("a module remembers through its answer, so a fork has a memory of its own", async () => {
  const simulation = await table(`export function check({ object, memory }) {
    const wasTouched = memory || object.touched;
    object.position[0] = 9;
    return { margin: wasTouched, memory: wasTouched };
  }`);
  const fork = simulation.fork();
  driver(simulation).lower(CUBE).grip(1).grip(-1, 15);
  driver(fork).wait(8);
  expect([simulation.succeeded, fork.succeeded]).toEqual([true, false]);
  expect(fork.world.centreOfMass(0)[0]).toBeCloseTo(0.5);
  fork.free();
});

test("a task's hash covers the module's code and options, but not its path, BOM or line ends", () => {
  const hash = (source, y = 0.1) => hashTask(taskWith(source, { with: { y } }));
  expect(hash(`\uFEFF${PAST.replace("\n", "\r\n")}`)).toBe(hash(PAST));
  expect(new Set([hash(PAST), hash(PAST, 0.2), hash(PAST.replace("[1]", "[0]"))]).size).toBe(3);
});

test("a module that is edited after its task was read is refused", async () => {
  const task = taskWith(`${PAST}// before`);
  writeFileSync(task.goals[0].file.path, `${PAST}// after`);
  await expect(loadGoalModules([task])).rejects.toThrow(/is not the module that the task was read with/);
});

test.each([
  ["export default () => true;", /should export a function "check"/],
  ["export const check = (;", /cannot be loaded as an ES module: .* node --check goal.mjs/],
  ['import "./other.mjs";', /cannot import another file or a package/],
  ['import "three";', /cannot import another file or a package/],
  ['\nexport const check = ({ find }) => find("cann");', /goal.mjs:2: check threw: .*Did you mean "can"/],
  ["export const check = ({ options }) => options.y - 1;", /check returned NaN/],
  ["let calls = 0; export const check = () => -++calls;", /check gave two answers/],
  ["const seen = []; export const check = () => seen.push(1) > 1;", /check gave two answers/],
  ["export const check = () => -1 - Math.random();", /check gave two answers/],
  ["await 0; export const check = () => false;", /goal.mjs:1: .* "await" outside a function/],
  ["export function check() {}", /check returned undefined/],
  ["export const check = async () => { throw new Error('late'); };", /check returned a promise/],
  ["export const check = () => false, spot = () => [1];", /spot returned \[ 1 \]/],
])("the module %j is refused", async (source, message) => {
  const task = taskWith(source);
  await expect(
    loadGoalModules([task]).then(() => [0, 1].map((seed) => placeScene(task, seed))),
  ).rejects.toThrow(message);
});

test.each([
  [{ module: undefined }, /needs a "module"/],
  [{ module: "missing.mjs" }, /missing.mjs is no file/],
  [{ sentence: undefined }, /needs a "sentence"/],
  [{ sentence: "move the {cub}" }, /Did you mean "cube"/],
  [{ next_to: "can" }, /takes no destination/],
  [{ custom: undefined, lift: "cube" }, /only a "custom" goal takes this/],
])("a custom goal with %j is refused", (more, message) => {
  expect(() => taskWith(PAST, more)).toThrow(message);
});

test("a task's check says that scripted needs a spot", async () => {
  const { cause } = await checkEpisode(taskWith(PAST, { with: { y: 0.3 } }), 0);
  expect(cause).toMatch(/exports no "spot"/);
});

test.each(["between.mjs", "between.yaml"])("the manual shows examples/%s as it is", (name) => {
  const text = (path) => readFileSync(packageFile(path), "utf8");
  expect(text("docs/goals.md")).toContain(text(`examples/${name}`));
});
