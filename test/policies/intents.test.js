// How the oracles read another planner's words.
import { expect, test } from "vitest";
import { Intents } from "../../policies/oracle/intents.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { builtIn } from "../support/scenes.js";

function goalsServed(scene, ...sentences) {
  const intents = new Intents(scene);
  return sentences.map((sentence) => intents.of(readSubgoal(sentence))?.goal);
}

test("each task's own sentences serve each of its goals", () => {
  for (const task of builtInTasks()) {
    const placed = ["position", "carton"].includes(task.family);
    const scene = placed ? placeScene(task, 0) : assemble(task, 0).scene;
    const served = goalsServed(scene, ...scene.goals.map(({ sentence }) => sentence));
    expect(served, task.id).toEqual([...scene.goals.keys()]);
  }
});

test.each([
  ["leftmost-cube", "put the cube on the left in the bowl", 0],
  ["leftmost-cube", "put the rightmost cube in the bowl", undefined],
  ["egg-to-cell", "put the egg in the carton", undefined],
  ["egg-from-cell", "put the egg in row 2, column 1 in the bowl", 0],
  ["egg-from-cell", "put the egg in row 1, column 1 in the bowl", undefined],
  ["left-of-bowl", "move the cube to the bowl", undefined],
])("in %s, %j serves the goal %s", (id, sentence, goal) => {
  expect(goalsServed(placeScene(builtIn(id), 0), sentence)).toEqual([goal]);
});

test.each([
  ["green-egg", "put the egg in the bowl", 1 / 5],
  ["matching-bowl", "put the cube in the bowl", 1 / 3],
])("in %s, the vague %j is right only by chance", (id, sentence, chance) => {
  const lucky = Array.from({ length: 300 }, (_, seed) => assemble(builtIn(id), seed).scene).filter(
    (scene) => goalsServed(scene, sentence)[0] === 0,
  );
  expect(Math.abs(lucky.length / 300 - chance)).toBeLessThan(0.08);
});
