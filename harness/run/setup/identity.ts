// Identifies the system under test, so that episodes of different systems are never mixed in one run.

import { parse } from "node:path";
import { hashCheckpoint } from "../../../policies/lerobot/checkpoint.ts";
import { PYTHON_POLICY } from "../../../policies/remote/address.ts";
import { hashFiles, identifyFile } from "../../../policies/system/identify.ts";
import { activeRoles, nameOfRole } from "../../../policies/system/spec.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { isRun, readManifest } from "../../../results/store/run-folder.ts";
import { filesHash, partsHash, systemOf } from "../../../results/system.ts";
import { InputError } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { quoted } from "../../command-line.ts";
import { checkName, generateName } from "../../system-name.ts";
import type { Job } from "../../workers/job.ts";

export interface Identity {
  hashes: Manifest["hashes"];
  /** Why equal hashes do not prove that the system is unchanged, as with a server. Undefined if they do prove it. */
  whyUnverifiable?: string;
}

export async function identify({ system, server, checkpoint, vlm }: Job): Promise<Identity> {
  const hashes: Identity["hashes"] = {};
  const reasons: string[] = [];
  for (const role of activeRoles(system)) {
    const { path } = system[role];
    if (!path) continue;
    const { hash, reachesOutside } = await identifyFile(path);
    hashes[role] = hash;
    if (reachesOutside)
      reasons.push(
        `the ${nameOfRole(system, role)} ${parse(path).base} may depend on more than its code (${reachesOutside})`,
      );
  }
  if (system.policy.socket) reasons.push("the agent in Python may be another function by now");
  if (server) {
    // The robot's name changes nothing that is sent, and the tasks' hashes cover the robot.
    hashes.preset = sha256(JSON.stringify({ ...server.preset, robot: undefined }));
    if (server.greetingHash) hashes.greeting = server.greetingHash;
    if (checkpoint) hashes.policy = await hashCheckpoint(checkpoint);
    else reasons.push(`${server.address.name} may serve another checkpoint by now`);
  }
  if (vlm) {
    hashes.prompts = sha256(JSON.stringify(vlm.agent?.prompts ?? vlm.prompts));
    reasons.push(`the model "${vlm.model}" may have other weights by now`);
  }
  return { hashes, whyUnverifiable: reasons[0] };
}

export function defaultName({ system, checkpoint }: Job, { hashes, whyUnverifiable }: Identity): string {
  const { type, path, builtIn, address } = system.policy;
  const types = activeRoles(system).map((role) => system[role].type);
  const kind = address === PYTHON_POLICY ? address : type;
  const stem = checkpoint?.name.replaceAll("/", "-") ?? (path ? parse(path).name : (builtIn ?? kind));
  return generateName(stem, [types, system.lookAhead, hashes], whyUnverifiable);
}

/** Throws unless this is the system that `folder` tested. Where hashes cannot tell, the user must give its name. */
export function checkSameSystem(
  folder: string,
  { whyUnverifiable }: Identity,
  given: string | undefined,
): void {
  const { name } = systemOf(readManifest(folder));
  if (given === undefined ? !whyUnverifiable : given === name) return;
  throw new InputError(
    given === undefined
      ? `no hash can tell whether the system is still the one that ${folder} tested: ${whyUnverifiable}. If it is, say so with --name ${quoted(name)}`
      : `${folder} tested ${quoted(name)}, not ${quoted(given)}`,
  );
}

/** Returns the name of the run in `folder`, if there is one. Throws if resuming needs the user to confirm that name. */
export function resumedName(folder: string, { whyUnverifiable }: Identity): string | undefined {
  if (!isRun(folder)) return undefined;
  const { name } = systemOf(readManifest(folder));
  checkName(`${folder} holds a run`, name, undefined, whyUnverifiable);
  return name;
}

/** Throws if the system's files changed during the run. The thread that replaces a crashed one would load them. */
export async function checkUnchanged({ system }: Job, hashes: Identity["hashes"]): Promise<void> {
  for (const role of activeRoles(system)) {
    const { path } = system[role];
    if (path && (await identifyFile(path).catch(() => undefined))?.hash !== hashes[role])
      throw new InputError(
        `the ${nameOfRole(system, role)} ${path} has changed during the run, and a thread that crashed would load the new one, so the run stops. Put the earlier files back to resume, or choose another --out`,
      );
  }
}

/** The hashes as version 0.1.0 computed them, without a module's imports or a model's external weights. */
async function namedFilesAlone({ system }: Job, { hashes }: Identity): Promise<Identity["hashes"]> {
  const alone = { ...hashes };
  for (const role of activeRoles(system)) {
    const { path } = system[role];
    if (path) alone[role] = await hashFiles([path]);
  }
  return alone;
}

export async function checkFiles(job: Job, identity: Identity, expected: string | undefined): Promise<void> {
  const fits = (hashes: Identity["hashes"]): boolean =>
    expected === filesHash(hashes) || expected === partsHash(hashes);
  if (expected === undefined || fits(identity.hashes)) return;
  throw new InputError(
    fits(await namedFilesAlone(job, identity))
      ? "the named files are unchanged, but the run that is to be repeated has no hash of what they import or load. If that is unchanged too, leave out --expect-hash"
      : `the system's files are not those of the run that is to be repeated: their hash is ${filesHash(identity.hashes)}, not ${expected}. Name a copy of the earlier files, or leave out --expect-hash to run these`,
  );
}
