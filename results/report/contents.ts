// Turns a run and what was found about it into the page's data.
import { byKey, type EpisodeResult, keyOf } from "../record.ts";
import { episodeName } from "../store/records.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { summarise } from "../summary.ts";
import { breakdownOf } from "./breakdown.ts";
import type { Episode, ListedEpisode, ReportData } from "./data.ts";
import type { Findings } from "./findings.ts";
import { hidingKeysOf } from "./keys.ts";
import { type CommandsOf, nameOfFolder, overwrittenFiles, sourceOf } from "./source.ts";

const SHORT_DIGEST = 16;

function episodeOf(result: EpisodeResult): Episode {
  const { orderBroken, queries, refused, unusable, inputTokens, outputTokens, digest, ...shown } = result;
  return { ...shown, name: episodeName(result), digest: digest?.slice(0, SHORT_DIGEST) ?? null };
}

function listOf(run: StoredRun, { comparison, baseline }: Findings): ListedEpisode[] {
  const changes = new Map(comparison?.flipped.map((flip) => [keyOf(flip), flip.change]));
  const earlier = new Map(baseline?.results.map((result) => [keyOf(result), result]));
  return run.results.toSorted(byKey).map((result) => {
    const change = changes.get(keyOf(result));
    const before = change && earlier.get(keyOf(result));
    return { ...episodeOf(result), change, before: before && episodeOf(before) };
  });
}

export function contentsOf(run: StoredRun, findings: Findings, commandsOf: CommandsOf): ReportData {
  const { comparison, baseline, ...found } = findings;
  const { createdAt, settings, versions } = run.manifest;
  const { tasks, perturbations, ...summary } = summarise([], run.results);
  const data: ReportData = {
    ...found,
    ...breakdownOf(run),
    run: sourceOf(run, commandsOf),
    baseline: baseline && sourceOf(baseline, commandsOf),
    overwritten: baseline ? overwrittenFiles(baseline.manifest, run.manifest) : [],
    manifest: { createdAt, settings, versions },
    summary,
    episodes: listOf(run, findings),
  };
  if (!comparison) return data;
  const { flipped, ...figures } = comparison;
  const { out, name, oracleParts, setup } = comparison.baseline;
  const baselineSystem = data.baseline?.system ?? (oracleParts && { name, oracleParts, setup });
  return { ...data, comparison: { ...figures, baselineName: nameOfFolder(out), baselineSystem } };
}

/** The data is one string for JSON.parse, which browsers read faster than the same object written as code. */
export const dataScript = (data: ReportData, runs: readonly StoredRun[]): string =>
  `window.tableloopReport = JSON.parse(${JSON.stringify(JSON.stringify(data, hidingKeysOf(runs)))});\n`;
