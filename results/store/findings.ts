// What `blame` and the gate found about a run, kept for the report and the trend.

import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { z } from "zod";
import { withoutKeys } from "../../policies/secrets.ts";
import { writeAtomically } from "../../sim/atomic.ts";
import type { Comparison } from "../gate/comparison.ts";
import type { EpisodeResult } from "../record.ts";
import type { BlameResult } from "../statistics/bottleneck.ts";
import { digestOfRun } from "../summary.ts";
import { FORMATS } from "./format/versions.ts";
import { parse, readText, type StoredRun } from "./run-folder.ts";

interface Findings {
  blame: BlameResult;
  comparison: Comparison;
}

const outline = z.object({
  /** The digest of the run that the finding describes. */
  digest: z.string(),
  finding: z.looseObject({ verdict: z.string() }),
});

export function writeFinding<Name extends keyof Findings>(
  folder: string,
  name: Name,
  finding: Findings[Name],
  about: readonly EpisodeResult[],
): void {
  mkdirSync(folder, { recursive: true });
  const stored = { formatVersion: FORMATS.finding.version, digest: digestOfRun(about), finding };
  writeAtomically(join(folder, `${name}.json`), `${JSON.stringify(stored)}\n`);
}

/** Paths are stored relative to the candidate's folder, so that the two runs can be moved together. */
export function saveComparison(comparison: Comparison, { folder, results }: StoredRun): void {
  const { baseline, candidate } = comparison;
  const stored = {
    ...comparison,
    baseline: { ...baseline, out: relative(folder, baseline.out) || "." },
    candidate: { ...candidate, out: "." },
  };
  writeFinding(folder, "comparison", stored, results);
}

/** Returns undefined if no finding is stored, or if the run has changed since it was written. */
export function readFinding<Name extends keyof Findings>(
  folder: string,
  name: Name,
  about: readonly EpisodeResult[],
): Findings[Name] | undefined {
  const path = join(folder, `${name}.json`);
  if (!existsSync(path)) return undefined;
  const { digest, finding } = parse(outline, readText(path), path, FORMATS.finding);
  return digest === digestOfRun(about) ? (withoutKeys(finding) as unknown as Findings[Name]) : undefined;
}
