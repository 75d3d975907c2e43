import { join, resolve } from "node:path";
import { InputError, unlessBadInput } from "../../sim/errors.ts";
import { compare } from "../record.ts";
import { readFinding } from "../store/findings.ts";
import { differences, type Manifest } from "../store/manifest.ts";
import { episodeCount, planOf } from "../store/plan.ts";
import { readRun } from "../store/run-folder.ts";
import { digestOfRun, type Tally, tally } from "../summary.ts";
import { type SystemLabel, systemOf } from "../system.ts";
import type { Comparison } from "./comparison.ts";
import { promotionsIn, resolveLink, runsIn } from "./nights.ts";

export interface Night extends Tally {
  /** The name of the run's folder. */
  name: string;
  system: SystemLabel;
  createdAt: string;
  digest: string;
  /** The planned number of episodes, which exceeds `episodes` if the run stopped early or was interrupted. */
  planned: number;
  /** Whether it is the baseline, or once was. */
  baseline: "current" | "former" | null;
  /** What `run --baseline` or `compare --save` found that night. */
  gate: Pick<Comparison, "verdict" | "success"> | null;
  /** How the run's manifest differs from the previous night's. */
  differences: string[];
}

export interface Trend {
  /** Oldest first. */
  nights: Night[];
  /** Runs and saved comparisons that could not be read, each with the cause. */
  unreadable: { name: string; message: string }[];
}

export function trendOf(folder: string): Trend {
  const promoted = promotionsIn(folder).map(({ run }) => resolve(folder, run));
  const read: (Omit<Night, "differences"> & { manifest: Manifest })[] = [];
  const unreadable: Trend["unreadable"] = [];
  const ifReadable = <T>(name: string, get: () => T): T | undefined =>
    unlessBadInput(get, (message) => void unreadable.push({ name, message }));
  for (const name of runsIn(folder))
    ifReadable(name, () => {
      const { manifest, results } = readRun(join(folder, name));
      const found = ifReadable(name, () => readFinding(join(folder, name), "comparison", results));
      const path = resolveLink(join(folder, name));
      read.push({
        name,
        system: systemOf(manifest),
        createdAt: manifest.createdAt,
        ...tally(results),
        digest: digestOfRun(results),
        planned: episodeCount(planOf(manifest)),
        baseline: promoted.at(-1) === path ? "current" : promoted.includes(path) ? "former" : null,
        gate: found ? { verdict: found.verdict, success: found.success } : null,
        manifest,
      });
    });
  if (read.length === 0)
    throw new InputError(
      unreadable[0]?.message ?? `${folder} holds no run folder. Give the folder that the nights' runs are in`,
    );
  read.sort((a, b) => compare(a.createdAt, b.createdAt) || compare(a.name, b.name));
  const nights = read.map(({ manifest, ...night }, i) => ({
    ...night,
    differences: i === 0 ? [] : differences(read[i - 1].manifest, manifest),
  }));
  return { nights, unreadable };
}
