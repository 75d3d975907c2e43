// The system that a stored run tested, as every output labels it.
import { type OraclePart, PART_NAMES } from "../policies/parts.ts";
import { sha256 } from "./record.ts";
import type { RunIdentity } from "./store/manifest.ts";

export interface SystemLabel {
  name: string;
  /** The parts that read true state. */
  oracleParts: OraclePart[];
}

const READS_TRUE_STATE = ["oracle", "scripted", "sloppy"];
const SHORT_HASH = 12;

export function systemOf({ settings }: Pick<RunIdentity, "settings">): SystemLabel {
  const reads = (part: string): boolean => READS_TRUE_STATE.includes(part);
  const parts: [OraclePart, boolean][] = [
    ["planner", reads(settings.planner)],
    ["grounding", reads(settings.grounding)],
    ["switching", reads(settings.switching) || reads(settings.verifier)],
    ["policy", reads(settings.policy)],
    ["look-ahead", settings.lookAhead],
  ];
  return {
    name: settings.name ?? settings.policy,
    oracleParts: parts.filter(([, isOracle]) => isOracle).map(([part]) => part),
  };
}

/** One short hash of the system's models and modules, for `--expect-hash`. */
export const filesHash = (hashes: RunIdentity["hashes"]): string =>
  sha256(JSON.stringify([...PART_NAMES, "verifier"].map((role) => hashes[role]))).slice(0, SHORT_HASH);
