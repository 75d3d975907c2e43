// The system that a stored run tested, as every output labels it.
import { checkpointIn } from "../policies/lerobot/address.ts";
import { type OraclePart, PART_NAMES } from "../policies/parts.ts";
import { partsReadingTrueState } from "../policies/system/spec.ts";
import { sha256 } from "../sim/sha256.ts";
import { STANDARD_SETUP } from "./formats/figures.ts";
import { groupBy } from "./group-by.ts";
import type { RunIdentity } from "./store/manifest.ts";

export interface SystemLabel {
  name: string;
  /** The parts that read true state. */
  oracleParts: OraclePart[];
  /** The robots, tables and cameras that it was tested with, unless every task had the standard ones. */
  setup?: string;
}

const SHORT_HASH = 12;

function setupOf(tasks: RunIdentity["tasks"]): Pick<SystemLabel, "setup"> {
  if (tasks.every(({ setup }) => setup === undefined)) return {};
  const groups = [...groupBy(tasks, ({ setup = STANDARD_SETUP }) => setup)];
  const phrases = groups.map(([setup, own]) =>
    groups.length === 1 ? setup : `${setup} in ${own.length === 1 ? own[0].id : `${own.length} tasks`}`,
  );
  return { setup: phrases.join("; ") };
}

export const systemOf = ({ settings, tasks }: Pick<RunIdentity, "settings" | "tasks">): SystemLabel => ({
  name: settings.name ?? settings.policy,
  oracleParts: partsReadingTrueState((role) => settings[role], settings.lookAhead),
  ...setupOf(tasks),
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
