// The summary and the picture of a run that has ended.
import { join } from "node:path";
import type { Comparison } from "../../results/gate/comparison.ts";
import { byKey, type EpisodeRecord, type EpisodeResult } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import type { StoredRun } from "../../results/store/run-folder.ts";
import { type Summary, summarise } from "../../results/summary.ts";
import { type SystemLabel, systemOf } from "../../results/system.ts";
import { messageOf } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";

export interface RunSummary extends Summary, SystemLabel {
  /** How many of this invocation's model queries went to the server, and how many the cache answered. */
  calls: { sent: number; cached: number };
  /** The run folder. */
  out: string;
  /** A picture of some of its episodes, if one could be drawn. */
  picture: string | null;
  /** The comparison with the baseline, if one was given. */
  comparison?: Comparison;
}

const PICTURED_TASKS = 8;

function* recordsOf(folder: string, results: EpisodeResult[]): Generator<EpisodeRecord> {
  for (const result of results) yield readRecord(folder, result);
}

/** Draws one episode for each of the first few tasks: its first failure, or else its first success. */
async function drawOverview({ folder, manifest, results }: StoredRun): Promise<string | null> {
  const sorted = results.toSorted(byKey);
  const first = (id: string, outcome: string): EpisodeResult | undefined =>
    sorted.find((result) => result.task === id && result.outcome === outcome);
  const finished = new Set(results.filter(({ outcome }) => outcome !== "error").map(({ task }) => task));
  const shown = manifest.tasks
    .filter(({ id }) => finished.has(id))
    .slice(0, PICTURED_TASKS)
    .flatMap(({ id }) => first(id, "failure") ?? first(id, "success") ?? []);
  if (shown.length === 0) return null;
  const { saveOverview } = await import("../../results/pictures/overview.ts");
  const path = join(folder, "overview.png");
  await saveOverview(recordsOf(folder, shown), path);
  return path;
}

export async function summariseRun(
  run: StoredRun,
  observer: Observer,
  calls: RunSummary["calls"] = { sent: 0, cached: 0 },
): Promise<RunSummary> {
  const picture = await drawOverview(run).catch((thrown) => {
    observer.onNote?.(`No picture was drawn: ${messageOf(thrown)}`);
    return null;
  });
  const ids = run.manifest.tasks.map(({ id }) => id);
  return { ...systemOf(run.manifest), ...summarise(ids, run.results), calls, out: run.folder, picture };
}
