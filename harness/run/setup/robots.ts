// Refuses a system that was made for another robot than a task's. Its rate would look like the policy's own.
import { whyNotFor } from "../../../policies/remote/preset-robot.ts";
import type { Preset } from "../../../policies/remote/preset-schema.ts";
import { activeRoles } from "../../../policies/system/spec.ts";
import { robotOf } from "../../../scenes/task/robot.ts";
import type { Task } from "../../../scenes/task/task.ts";
import { InputError } from "../../../sim/errors.ts";
import { PANDA } from "../../../sim/robot/panda.ts";
import type { Job } from "../../workers/job.ts";

/** The tasks' robots must have been loaded. */
export function checkPresetRobots({ server }: { server?: { preset: Preset } }, tasks: readonly Task[]): void {
  for (const task of tasks) {
    const why = server && whyNotFor(server.preset, robotOf(task));
    if (why) throw new InputError(`the policy cannot run "${task.id}": ${why}`);
  }
}

/** Refuses the shipped policy or verifier on any robot but the Panda. */
export function checkShippedRobots({ system }: Job, tasks: readonly Task[]): void {
  const active = activeRoles(system);
  // Where the verifier comes with the shipped planner or grounding, trained-for.ts says what to do about them all.
  const isAlone = active.every((role) => role === "verifier" || system[role].type !== "learned");
  const shipped = active.find((role) => system[role].type === "learned" && (role === "policy" || isAlone));
  const task = tasks.find((each) => robotOf(each).name !== PANDA.name);
  if (shipped && task)
    throw new InputError(
      `the ${shipped} "learned" was trained on the panda, but "${task.id}" has the robot ${robotOf(task).name}. Name another --${shipped}${shipped === "policy" ? ", such as scripted or your own" : ""}`,
    );
}

/** Refuses an ONNX policy with another number of joints. */
export function checkModelRobots({ model }: Job, tasks: readonly Task[]): void {
  const joints = model?.contract.jointCount;
  for (const task of tasks) {
    const { name, links } = robotOf(task);
    if (model && joints !== undefined && joints !== links.length)
      throw new InputError(
        `${model.path} reads or drives ${joints} joints, but "${task.id}" has the robot ${name}, with ${links.length}. Choose its robot with --setup`,
      );
  }
}
