import type { Task } from "../../../scenes/task/task.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import { CAMERA_NAMES } from "../../../sim/spec.ts";
import type { Job } from "../../workers/job.ts";

/** Before the run, since each episode of such a task would count as the policy's failure. */
export function checkCameras({ server }: Job, tasks: readonly Task[]): void {
  if (!server) return;
  for (const [key, { camera }] of [server.preset.images, server.preset.depth].flatMap(Object.entries))
    for (const { id, cameras = {} } of tasks) {
      const names = [...CAMERA_NAMES, "prompt", ...Object.keys(cameras)];
      if (!names.includes(camera))
        throw new InputError(
          `--preset: "${key}" has the unknown camera "${camera}", which the task "${id}" lacks. ${suggest(camera, names)}`,
        );
    }
}
