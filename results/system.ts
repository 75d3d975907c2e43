// The system that a stored run tested, as every output labels it.
import { checkpointIn } from "../policies/lerobot/address.ts";
import { type OraclePart, PART_NAMES } from "../policies/parts.ts";
import { partsReadingTrueState } from "../policies/system/spec.ts";
import { sha256 } from "../sim/sha256.ts";
import type { RunIdentity } from "./store/manifest.ts";

export interface SystemLabel {
  name: string;
  /** The parts that read true state. */
  oracleParts: OraclePart[];
}

const SHORT_HASH = 12;

export const systemOf = ({ settings }: Pick<RunIdentity, "settings">): SystemLabel => ({
  name: settings.name ?? settings.policy,
  oracleParts: partsReadingTrueState((role) => settings[role], settings.lookAhead),
});

/** The parts whose weights are on a server, and so in no file that a command could check. */
export function servedParts({ settings: { policy, preset, model } }: RunIdentity): string[] {
  return [...(preset && !checkpointIn(policy) ? [policy] : []), ...(model ? [`the model ${model}`] : [])];
}

const shortHash = (hashes: RunIdentity["hashes"], keys: readonly string[]): string =>
  sha256(JSON.stringify(keys.map((key) => hashes[key]))).slice(0, SHORT_HASH);

/** A hash of the system's models and modules. It stays the same from one release to the next, where presets and prompts may not. */
export const partsHash = (hashes: RunIdentity["hashes"]): string =>
  shortHash(hashes, [...PART_NAMES, "verifier"]);

/** A hash of all the system's files: `partsHash`, and after a hyphen that of any preset and prompts. `--expect-hash` takes either. */
export const filesHash = (hashes: RunIdentity["hashes"]): string =>
  partsHash(hashes) +
  ((hashes.preset ?? hashes.prompts) ? `-${shortHash(hashes, ["preset", "prompts"])}` : "");
