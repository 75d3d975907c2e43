// What a report shows beside the run. A damaged file is an error if an option named it, and otherwise only a notice.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, unlessBadInput } from "../../sim/errors.ts";
import { type Comparison, compareRuns, type GateSettings } from "../gate/comparison.ts";
import { hasBaseline, readBaseline } from "../gate/nights.ts";
import { trendOf } from "../gate/trend.ts";
import type { BlameResult } from "../statistics/bottleneck.ts";
import { readFinding } from "../store/findings.ts";
import { episodeCount, planOf } from "../store/plan.ts";
import { readRun, type StoredRun } from "../store/run-folder.ts";
import { digestOfRun, isInconclusive, tally } from "../summary.ts";
import { tableOf } from "../table/table.ts";
import type { ReportData } from "./data.ts";

export interface Findings extends Pick<ReportData, "baselineGone" | "table" | "trend" | "notices"> {
  comparison?: Comparison;
  baseline?: StoredRun;
  blame?: BlameResult;
}

interface Request {
  baseline?: string;
  nights?: string;
  others?: string[];
  gate: GateSettings;
}

function baselineOf({ baseline }: Comparison): Pick<Findings, "baseline" | "baselineGone"> {
  return unlessBadInput(
    () => {
      const found = readRun(baseline.out);
      return digestOfRun(found.results) === baseline.digest
        ? { baseline: found }
        : { baselineGone: `${baseline.out} has changed since the comparison` };
    },
    (baselineGone) => ({ baselineGone }),
  );
}

/** What a reader must know before trusting the run's rates. */
function caveats({ manifest, results }: StoredRun, comparison?: Comparison): string[] {
  const [all, planned, { shard }] = [tally(results), episodeCount(planOf(manifest)), manifest.settings];
  const decided = comparison?.rule === "sequential" && comparison.verdict !== "undecided";
  const share = `${all.episodes} of its ${planned} episodes`;
  return [
    shard && `This is shard ${shard} of a run. For all of it, merge the shards and report on that.`,
    all.episodes === 0 && "No episode of this run has ended yet.",
    all.episodes > 0 &&
      all.episodes < planned &&
      (decided
        ? `The run stopped early: ${share} were enough for the verdict. Its rates lean towards that verdict: for figures to report, resume it with --full.`
        : `The run is unfinished: it has ${share}.`),
    all.errors > 0 &&
      `${all.errors} of ${all.episodes} episodes ended in an error, which no rate counts.${isInconclusive(all) ? " That is too many to trust the rest." : ""} Resume the run to retry them.`,
  ].filter((notice) => typeof notice === "string");
}

export function gatherFindings(run: StoredRun, request: Request): Findings {
  const { folder, results } = run;
  const { others = [] } = request;
  const notices: string[] = [];
  const ifReadable = <T>(what: string, read: () => T): T | undefined =>
    unlessBadInput(read, (message) => void notices.push(`The ${what} is left out: ${message}.`));
  const stored = <Name extends "comparison" | "blame">(where: string, name: Name) =>
    ifReadable(name, () => {
      const finding = readFinding(where, name, results);
      if (!finding && existsSync(join(where, `${name}.json`)))
        throw new InputError("the run has changed since it was made");
      return finding;
    });

  const compared = (): Pick<Findings, "comparison" | "baseline" | "baselineGone"> => {
    if (request.baseline) {
      const baseline = readBaseline(request.baseline);
      return results.length > 0 ? { baseline, comparison: compareRuns(baseline, run, request.gate) } : {};
    }
    const comparison = stored(folder, "comparison");
    if (!comparison) return {};
    comparison.baseline.out = resolve(folder, comparison.baseline.out);
    return { comparison, ...baselineOf(comparison) };
  };
  const gate = compared();
  if (gate.baselineGone) notices.push(`Flipped episodes cannot play side by side: ${gate.baselineGone}.`);
  const blame = stored(join(folder, "blame"), "blame");

  const parent = dirname(resolve(folder));
  const trend = request.nights
    ? trendOf(request.nights)
    : ifReadable("trend", () => (hasBaseline(parent) ? trendOf(parent) : undefined));
  const current = resolve(request.nights ?? parent) === parent ? basename(resolve(folder)) : undefined;
  return {
    ...gate,
    blame,
    table: others.length > 0 ? tableOf([run, ...others.map(readRun)], request.gate) : undefined,
    trend: trend && { ...trend, current },
    notices: [...caveats(run, gate.comparison), ...notices],
  };
}
