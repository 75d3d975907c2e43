// Computes a run's fingerprint of an imported motion again. It notices changes to the engine that its settings do not show.
import { MOTION_OF } from "../../results/gate/terms.ts";
import { readRecord } from "../../results/store/records.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { settledScene } from "../../scenes/libero/scene.ts";
import { liberoTask } from "../../scenes/libero/suites.ts";
import { unlessBadInput } from "../../sim/errors.ts";
import { loadMujoco } from "../../sim/mujoco/mujoco.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import { motionFingerprint, motionKeyOf } from "../run/setup/fingerprints.ts";

const ifPresent = <Value>(get: () => Value): Value | undefined => unlessBadInput(get, () => undefined);

/** The motion starts from seed 0 of the first imported task. If neither the run nor the cache has that, it gives false. */
export async function hasOtherMotion(folder: string): Promise<boolean> {
  const { tasks, fingerprints } = readManifest(folder);
  const key = Object.keys(fingerprints).find((each) => each.startsWith(MOTION_OF));
  const [task] = tasks.flatMap(({ id, starts }) => (starts ? id : [])).sort();
  if (!key || !task) return false;
  await loadMujoco();
  const fromCache = (): WorldSpec | undefined => {
    const imported = liberoTask(task)?.imported;
    return imported && motionKeyOf(imported) === key ? settledScene(imported, 0).world : undefined;
  };
  const world =
    ifPresent(() => readRecord(folder, { task, seed: 0, perturbation: "none" }).scene.world) ??
    ifPresent(fromCache);
  return world !== undefined && motionFingerprint(world) !== fingerprints[key];
}
