// Checks that two runs had the same conditions. A candidate with easier ones proves nothing by matching the baseline.
import type { Manifest } from "../store/manifest.ts";
import { systemOf } from "../system.ts";

/** The keys of the fingerprints: one that every run has, and one that only a run with imported tasks has. */
export const FINGERPRINTS = {
  "goal rules": ["rules", "predicates"],
  physics: ["physics", "mujoco"],
} as const;

/** Starts the key of the fingerprint of one imported task's motion. */
export const MOTION_OF = "motion of ";

/** Lists what differs between the two runs' simulators: `goal rules`, `physics`, both or neither. */
export function otherSimulator({ fingerprints: was }: Manifest, { fingerprints: now }: Manifest): string[] {
  const differsInBoth = (key: string): boolean => key in was && key in now && was[key] !== now[key];
  const motions = Object.keys(now).filter((key) => key.startsWith(MOTION_OF));
  return Object.entries(FINGERPRINTS)
    .filter(
      ([words, [usual, imported]]) =>
        was[usual] !== now[usual] || [imported, ...(words === "physics" ? motions : [])].some(differsInBoth),
    )
    .map(([words]) => words);
}

/** A higher control rate gives more steps in the same time, and a lower one more time for the same steps. */
function hasMoreSteps(baseline: Manifest, candidate: Manifest): boolean {
  const [was, now] = [baseline.settings, candidate.settings];
  const limits = new Map(baseline.tasks.map(({ id, stepLimit }) => [id, stepLimit ?? was.maxSteps]));
  return candidate.tasks.some(({ id, stepLimit = now.maxSteps }) => {
    const before = limits.get(id);
    if (before === undefined) return false;
    // Older manifests do not store the default step limit, so compare the settings instead.
    if (before === null || stepLimit === null)
      return was.maxSteps !== now.maxSteps || was.controlHz !== now.controlHz;
    // Limits are rounded to whole steps.
    return stepLimit > before || (stepLimit - 1) / now.controlHz > before / was.controlHz;
  });
}

export const limitOf = ({ settings: { maxSteps, controlHz } }: Manifest): string =>
  `${maxSteps ?? "the default limit"} at ${controlHz} Hz`;

/** A phrase for each way in which the candidate had more help than the baseline. */
export function easierTerms(baseline: Manifest, candidate: Manifest): string[] {
  const [was, now] = [baseline.settings, candidate.settings];
  const had = systemOf(baseline).oracleParts;
  // `sloppy` parts and an oracle verifier already count as oracles, but a full oracle in their place is still easier.
  const perfected = (["planner", "grounding", "switching"] as const).filter(
    (part) => now[part] === "oracle" && was[part] !== "oracle",
  );
  const added = systemOf(candidate).oracleParts.filter((part) => !had.includes(part));
  return [
    ...[...new Set([...added, ...perfected])].map((part) => `an oracle's ${part}`),
    ...(hasMoreSteps(baseline, candidate)
      ? [`more steps or time (${limitOf(candidate)}, against ${limitOf(baseline)})`]
      : []),
    ...((now.agentCalls ?? 0) > (was.agentCalls ?? Infinity) ? ["a higher --agent-calls"] : []),
    ...((now.agentTokens ?? 0) > (was.agentTokens ?? Infinity) ? ["a higher --agent-tokens"] : []),
    ...(was.instruction === "implicit" && now.instruction !== "implicit" ? ["explicit instructions"] : []),
  ];
}
