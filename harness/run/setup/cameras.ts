// Refuses a system that reads a camera which a task lacks. In a run, each such episode would count as its failure.
import { howToName } from "../../../policies/onnx/contract.ts";
import { openPreset, type Preset } from "../../../policies/remote/preset.ts";
import { activeRoles, isModel } from "../../../policies/system/spec.ts";
import type { Task } from "../../../scenes/task/task.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import { CAMERA_NAMES } from "../../../sim/spec.ts";
import type { Job } from "../../workers/job.ts";

export function whyMissing(camera: string, tasks: readonly Task[]): string | undefined {
  for (const { id, cameras = {} } of tasks) {
    const names = [...new Set([...CAMERA_NAMES, ...Object.keys(cameras)])];
    if (!names.includes(camera))
      return `unknown camera "${camera}", which the task "${id}" lacks. ${suggest(camera, names)}`;
  }
}

/** Refuses a `--preset` file that needs a camera which a task lacks. Built-in presets use only the standard ones. */
export function checkPresetCameras(
  { server }: { server?: { preset: Preset } },
  tasks: readonly Task[],
  file?: string,
): void {
  for (const group of ["images", "depth"] as const)
    for (const [key, { camera }] of Object.entries(server?.preset[group] ?? {})) {
      const why = camera !== "prompt" && whyMissing(camera, tasks);
      if (why && file) openPreset(file).fail([group, key], why);
      // A checkpoint has brought this preset.
      if (why) throw new InputError(`the policy reads ${key}: ${why}`);
    }
}

/** Refuses an ONNX policy or verifier with an input for a camera which a task lacks. */
export async function checkModelCameras({ model, system }: Job, tasks: readonly Task[]): Promise<void> {
  const check = (path: string, input: string, camera: string): void => {
    const why = whyMissing(camera, tasks);
    if (why) throw new InputError(`${path}: input "${input}": ${why} ${howToName("input")}`);
  };
  if (model)
    for (const input of model.contract.inputs)
      if (input.form !== "state") check(model.path, input.name, input.camera);
  const { path } = system.verifier;
  if (path && isModel(system.verifier) && activeRoles(system).includes("verifier")) {
    const { openVerifier } = await import("../../../policies/onnx/verifier.ts");
    for (const camera of (await openVerifier(path)).cameras) check(path, camera, camera);
  }
}
