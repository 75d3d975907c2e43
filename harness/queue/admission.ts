import { randomInt } from "node:crypto";
import { agentSpec } from "../../policies/agents/spec.ts";
import { checkpointIn } from "../../policies/lerobot/address.ts";
import { findCheckpoint } from "../../policies/lerobot/checkpoint.ts";
import {
  activeRoles,
  nameOfRole,
  partSpec,
  ROLES,
  type Role,
  type SystemSpec,
} from "../../policies/system/spec.ts";
import { differences, listFirstFew, type RunIdentity } from "../../results/store/manifest.ts";
import { loadGoalModules } from "../../scenes/goals/custom/modules.ts";
import { importFault, intactTest } from "../../scenes/libero/suites.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { cacheFolder } from "../run/setup/vlm.ts";
import type { Job } from "../workers/job.ts";
import type { Offer } from "./board.ts";

export const refusal = (cause: string): InputError => new InputError(`this worker is refused: ${cause}`);

/** Throws if anything in `own`, the part of this worker's identity that is known so far, differs from the run's. */
export function refuseIfDifferent({ manifest }: Offer, own: Partial<RunIdentity>): void {
  const found = differences(manifest, { ...manifest, ...own }, ["in the run is", "here"]);
  if (found.length > 0) throw refusal(listFirstFew(found));
}

/** An imported scene's files are too large to pass through the queue, so each worker has its own import. */
export function refuseIfNotImported({ tasks }: Offer): void {
  const isIntact = intactTest();
  const lacking = tasks.find(({ imported }) => imported && !isIntact(imported));
  if (!lacking) return;
  const { message } = importFault(lacking.family, "is not imported on this machine as it is for the run");
  throw refusal(
    `${message}\nIf your LIBERO differs from the run's, copy that machine's cache folder, and name it in TABLELOOP_CACHE`,
  );
}

/** No code passes through the queue, so a worker needs each custom goal's module at the run's own path. */
export const refuseIfNoGoalModules = ({ tasks }: Offer): Promise<void> =>
  loadGoalModules(tasks).catch((thrown) => {
    throw refusal(`${messageOf(thrown)}\nCopy the run's goal module to that path on this machine`);
  });

async function localCheckpoint(
  own: NonNullable<Job["checkpoint"]>,
  policy?: string,
): Promise<Job["checkpoint"]> {
  const remedy = "Name this machine's copy of the run's checkpoint with --policy lerobot:PATH";
  const typed = policy === undefined ? own.source : checkpointIn(policy);
  if (typed === undefined) throw refusal(remedy);
  const { folder } = await findCheckpoint(typed).catch((thrown) => {
    throw refusal(`${messageOf(thrown)}. ${remedy}`);
  });
  return { ...own, folder };
}

type PartFiles = Partial<Record<Role | "agent", string>>;

/** A flag for a part that the run lacks would be ignored, while the user believes that it is tested. */
function refuseUnusedFlags(system: SystemSpec, files: PartFiles): void {
  const used = activeRoles(system).map((role) => nameOfRole(system, role));
  const unused = [...ROLES, "agent" as const].find(
    (flag) => files[flag] !== undefined && !used.includes(flag),
  );
  if (unused)
    throw refusal(
      `--${unused} names a worker's own copy of a file, but the run has no ${unused}. It has only: ${used.join(", ")}`,
    );
}

/** The run's job with this machine's files: those in `files`, or else the ones at the run's own paths. */
export async function localJob({ job }: Offer, files: PartFiles & { cache?: string }): Promise<Job> {
  refuseUnusedFlags(job.system, files);
  const system = { ...job.system };
  for (const role of activeRoles(system)) {
    const { type, path } = system[role];
    const flag = nameOfRole(system, role);
    const typed = files[flag] ?? (type === "learned" ? type : path);
    if (typed === undefined || (role === "policy" && job.checkpoint)) continue;
    if (!path)
      throw refusal(
        `--${flag} names a worker's own copy of a file, but the run's ${flag} is ${system[role].address ?? system[role].builtIn ?? type}`,
      );
    try {
      system[role] = flag === "agent" ? agentSpec(typed) : partSpec(role, typed);
    } catch (thrown) {
      throw refusal(`${messageOf(thrown)}. Name this machine's copy of the run's ${flag} with --${flag}`);
    }
  }
  const checkpoint = job.checkpoint && (await localCheckpoint(job.checkpoint, files.policy));
  // A LADDER server keeps its state by a number, which must not be that of another machine's episode.
  const server = job.server && { ...job.server, firstEnv: randomInt(2 ** 30) };
  return {
    ...job,
    system,
    server,
    checkpoint,
    vlm: job.vlm && { ...job.vlm, cache: cacheFolder(files.cache) },
  };
}
