import { activeRoles, partSpec, type Role } from "../../policies/system/spec.ts";
import { differences, type RunIdentity, someOf } from "../../results/store/manifest.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { cacheFolder } from "../run/setup/vlm.ts";
import type { Job } from "../workers/job.ts";
import type { Offer } from "./board.ts";

export const refusal = (cause: string): InputError => new InputError(`this worker is refused: ${cause}`);

/** `own` is what this worker has found out about itself so far. */
export function refuseIfDifferent({ manifest }: Offer, own: Partial<RunIdentity>): void {
  const found = differences(manifest, { ...manifest, ...own }, ["in the run is", "here"]);
  if (found.length > 0) throw refusal(someOf(found));
}

/** The run's job with this machine's files: those in `files`, or else the ones at the run's own paths. */
export function localJob({ job }: Offer, files: Partial<Record<Role, string>> & { cache?: string }): Job {
  const system = { ...job.system };
  for (const role of activeRoles(system)) {
    const { type, path } = system[role];
    const typed = files[role] ?? (type === "learned" ? type : path);
    if (typed === undefined) continue;
    if (!path)
      throw refusal(
        `--${role} names a worker's own copy of a file, but the run's ${role} is ${system[role].address ?? type}`,
      );
    try {
      system[role] = partSpec(role, typed);
    } catch (thrown) {
      throw refusal(`${messageOf(thrown)}. Name this machine's copy of the run's ${role} with --${role}`);
    }
  }
  return { ...job, system, vlm: job.vlm && { ...job.vlm, cache: cacheFolder(files.cache) } };
}
