// What a run needs beyond the usual if some of its tasks are imported.

import { predicatesFingerprint } from "../../../scenes/libero/fingerprint.ts";
import { checkImportedRenderer, checkImportedUse } from "../../../scenes/libero/limits.ts";
import { randomStream } from "../../../scenes/random.ts";
import type { Task } from "../../../scenes/task/task.ts";
import { InputError } from "../../../sim/errors.ts";
import { ARM_JOINTS, driveArm } from "../../../sim/mujoco/controller.ts";
import * as settings from "../../../sim/mujoco/settings.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { MUJOCO_VERSION } from "../../versions.ts";
import type { Job } from "../../workers/job.ts";

/** Refuses a job that cannot run one of these tasks. */
export function checkImportedJob({ system, server, renderer, controlHz }: Job, tasks: readonly Task[]): void {
  const task = tasks.find(({ imported }) => imported);
  if (!task) return;
  if (system.policy.type === "learned")
    throw new InputError(
      `the shipped policy, which is the default, was never trained for imported scenes such as ${task.id}. Name another with --policy, as in --policy openpi://localhost:8000 --preset libero, or --policy scripted`,
    );
  checkImportedRenderer(task.id, renderer);
  checkImportedUse(task, { controlHz, actionSpace: server?.preset.action.space });
}

/** The controller's torques for a random arm. */
function sampleTorques(): number[] {
  const random = randomStream("", 0, "torques");
  const numbers = (length: number): Float64Array => Float64Array.from({ length }, () => random() - 0.5);
  const [qpos, qvel, qfrc_bias, ctrl, home] = Array.from({ length: 5 }, () => numbers(ARM_JOINTS));
  const [xanchor, xaxis] = [numbers(3 * ARM_JOINTS), numbers(3 * ARM_JOINTS)];
  // A large diagonal makes it a mass matrix.
  const M = Float64Array.from([...qpos.keys()].flatMap((row) => [...numbers(row), ARM_JOINTS]));
  driveArm({ qpos, qvel, xanchor, xaxis, M, qfrc_bias, ctrl }, [0.4, 0, 0.2], [...numbers(6)], [...home]);
  return [...ctrl];
}

/** The counterparts of the `physics` and `rules` fingerprints. They are the same for all imported tasks. */
export function importedFingerprints(): { mujoco: string; predicates: string } {
  const sorted = Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    mujoco: sha256(JSON.stringify([MUJOCO_VERSION, sorted, sampleTorques()])),
    predicates: predicatesFingerprint(),
  };
}
