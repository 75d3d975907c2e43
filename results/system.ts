// The system that a stored run tested, as every output labels it.
import type { OraclePart } from "../policies/parts.ts";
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

/** One short hash of all the system's files, for `--expect-hash`. A server's greeting is no file. */
export const filesHash = ({ greeting, ...files }: RunIdentity["hashes"]): string =>
  sha256(JSON.stringify(Object.entries(files).sort())).slice(0, SHORT_HASH);
