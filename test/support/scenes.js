import { onTestFinished } from "vitest";
import { assemble } from "../../scenes/placement/assemble.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { readTasks, selectTasks } from "../../scenes/task/library.ts";
import { at } from "../../sim/pose.ts";
import { newFile } from "./files.js";

export const taskOf = (fields) =>
  readTasks(newFile("task.json", JSON.stringify({ id: "test", instruction: "Do it.", ...fields })))[0];

export const builtIn = (id) => selectTasks(undefined, [id])[0];

export function started(scene) {
  const simulation = Simulation.start(scene);
  onTestFinished(() => simulation.free());
  return simulation;
}

/** A simulation with each body exactly where the test puts it: a position or a pose, by the body's name. */
export function staged(fields, poses, change = () => {}) {
  const { scene } = assemble(taskOf(fields), 0);
  for (const body of scene.world.bodies)
    body.pose = Array.isArray(poses[body.name]) ? at(poses[body.name]) : poses[body.name];
  change(scene);
  return started(scene);
}
