// What an imported task cannot do, as errors that come before any episode.
import { InputError } from "../../sim/errors.ts";
import { MUJOCO_ACTION_SPACES } from "../../sim/mujoco/engine.ts";
import { CONTROL_HZ } from "../../sim/mujoco/settings.ts";
import type { RendererName } from "../../sim/render/renderer.ts";
import type { ActionSpace } from "../../sim/robot/action-spaces.ts";
import type { PerturbationName } from "../perturbations/perturbation.ts";
import type { Task } from "../task/task.ts";

/** The other perturbations change or move objects, and an imported scene's are fixed in its model and its starts. */
export const IMPORTED_PERTURBATIONS: readonly PerturbationName[] = ["camera", "light", "noise", "delay"];

interface Use {
  seed?: number;
  perturbation?: PerturbationName;
  controlHz?: number;
  actionSpace?: ActionSpace;
}

export function checkImportedRenderer(id: string, renderer: RendererName | undefined): void {
  if (renderer === "chromium")
    throw new InputError(
      `${id} is an imported scene, which only the default renderer can draw. Leave out --renderer chromium`,
    );
}

/** Throws if an imported task cannot be used in this way. A task that is not imported always passes. */
export function checkImportedUse({ id, imported }: Task, use: Use): void {
  if (!imported) return;
  const { seed = 0, perturbation = "none", controlHz = CONTROL_HZ, actionSpace = "ee_delta" } = use;
  if (seed >= imported.starts)
    throw new InputError(`${id} has no start for seed ${seed}. Its seeds are 0..${imported.starts - 1}`);
  if (perturbation !== "none" && !IMPORTED_PERTURBATIONS.includes(perturbation))
    throw new InputError(
      `${id} cannot take the perturbation ${perturbation}. Choose from: ${IMPORTED_PERTURBATIONS.join(", ")}`,
    );
  if (controlHz !== CONTROL_HZ)
    throw new InputError(`${id} runs at LIBERO's ${CONTROL_HZ} steps a second, not at ${controlHz}`);
  if (!MUJOCO_ACTION_SPACES.includes(actionSpace))
    throw new InputError(
      `${id} is driven through LIBERO's controller, which takes no ${actionSpace} actions. Choose from: ${MUJOCO_ACTION_SPACES.join(", ")}`,
    );
}
