import { join } from "node:path";
import type { PartName } from "../policies/parts.ts";
import { oracleParts } from "../policies/system/spec.ts";
import { byKey, type EpisodeKey, type EpisodeResult, errorResult, keyOf } from "../results/record.ts";
import type { Manifest } from "../results/store/manifest.ts";
import { readRecord } from "../results/store/records.ts";
import { appendResult, isFinished, openRun, readResults } from "../results/store/run-folder.ts";
import { type Summary, summarise } from "../results/summary.ts";
import { builtInTasks } from "../scenes/task/library.ts";
import { subgoalCount, type Task } from "../scenes/task/task.ts";
import { messageOf } from "../sim/errors.ts";
import type { Observer } from "./observer.ts";
import { jobOf } from "./setup/job.ts";
import { describeRun } from "./setup/manifest.ts";
import { type CheckedOptions, checkOptions, type RunOptions, runOptionsSchema } from "./setup/options.ts";
import { type Rig, withRig } from "./setup/rig.ts";
import { episodeCount, type Selection, selectEpisodes } from "./setup/selection.ts";
import { unusedOptions } from "./setup/unused.ts";
import { unansweredNote } from "./unanswered.ts";
import { withHostPort } from "./workers/host.ts";

export interface RunSummary extends Summary {
  /** The parts that read true state. */
  oracleParts: PartName[];
  /** Of the questions to a model in this call, how many went to its server and how many the cache answered. */
  calls: { sent: number; cached: number };
  /** The run folder. */
  out: string;
  /** A picture of some of its episodes, if one could be drawn. */
  picture: string | null;
}

const PICTURED_TASKS = 8;
/** After so many errors in a row a server counts as gone, and the other episodes do not each wait for it. */
export const ERRORS_TO_GIVE_UP = 10;
const NOT_RUN = `not run, after ${ERRORS_TO_GIVE_UP} errors in a row`;

/** For each of the first few tasks: its first failure, or else its first success. */
async function drawOverview(
  folder: string,
  tasks: readonly Task[],
  results: readonly EpisodeResult[],
): Promise<string | null> {
  const sorted = results.toSorted(byKey);
  const first = (id: string, outcome: string): EpisodeResult | undefined =>
    sorted.find((result) => result.task === id && result.outcome === outcome);
  const shown = tasks
    .slice(0, PICTURED_TASKS)
    .flatMap(({ id }) => first(id, "failure") ?? first(id, "success") ?? []);
  if (shown.length === 0) return null;
  const { saveOverview } = await import("../results/pictures/overview.ts");
  const path = join(folder, "overview.png");
  await saveOverview(
    shown.map((result) => readRecord(folder, result)),
    path,
  );
  return path;
}

/**
 * Seed by seed, so that a run that is cut short has sampled all tasks alike. Those that have `failed` before come
 * last, or errors that always recur would make each resumption give up before the rest.
 */
function* pending(
  { tasks, seeds, perturbations }: Selection,
  done: ReadonlySet<string>,
  failed: ReadonlySet<string>,
): Generator<{ task: Task; key: EpisodeKey }> {
  const retries: { task: Task; key: EpisodeKey }[] = [];
  for (const seed of seeds) {
    for (const task of tasks) {
      for (const key of perturbations.map((perturbation) => ({ task: task.id, seed, perturbation }))) {
        if (failed.has(keyOf(key))) retries.push({ task, key });
        else if (!done.has(keyOf(key))) yield { task, key };
      }
    }
  }
  yield* retries;
}

async function runEpisodes(
  { job, host, pool }: Rig,
  selection: Selection,
  manifest: Manifest,
  observer: Observer,
): Promise<EpisodeResult[]> {
  const { kept: results, errors } = openRun(job.folder, manifest);
  const tried = errors.filter(({ message }) => message !== NOT_RUN);
  const total = episodeCount(selection);
  if (results.length > 0)
    observer.onNote?.(`Resuming ${job.folder}: ${results.length} of ${total} episodes are done`);
  else observer.onNote?.(`Writing ${job.folder}`);
  observer.onProgress?.(results.length, total);

  let errorsInARow = 0;
  const episodes = pending(selection, new Set(results.map(keyOf)), new Set(tried.map(keyOf)));
  await pool.each(episodes, async ({ task, key }) => {
    const failed = (message: string): EpisodeResult => errorResult(key, subgoalCount(task), message);
    const givenUp = (job.server ?? job.vlm) && errorsInARow >= ERRORS_TO_GIVE_UP;
    const result = givenUp
      ? failed(NOT_RUN)
      : await withHostPort(host, (port) => pool.call("episode", { ...key, job, task, port })).catch(
          (thrown) => failed(messageOf(thrown)),
        );
    errorsInARow = result.outcome === "error" ? errorsInARow + 1 : 0;
    appendResult(job.folder, result);
    results.push(result);
    observer.onProgress?.(results.length, total);
    if (host.chat?.refusal) throw host.chat.refusal;
  });
  return results;
}

/** `vet` sees the manifest before the run folder is touched, and can refuse it by a throw. */
export async function execute(
  options: CheckedOptions,
  observer: Observer,
  vet?: (manifest: Manifest) => void,
): Promise<RunSummary> {
  const planned = jobOf(options);
  const selection = await selectEpisodes(options);
  const { tasks, seeds } = selection;
  const done = readResults(planned.folder).filter((result) => isFinished(planned.folder, result)).length;
  return withRig(planned, options, episodeCount(selection) - done, observer, async (rig) => {
    const { job, host, pool } = rig;
    const ownTasks = tasks.filter((task) => !builtInTasks().some(({ source }) => source === task.source));
    const fingerprints = await withHostPort(host, (port) =>
      pool.call("prepare", { job, tasks: ownTasks, seed: seeds[0], port }),
    );
    const manifest = await describeRun(options, job, selection, fingerprints);
    vet?.(manifest);
    const results = await runEpisodes(rig, selection, manifest, observer);
    for (const note of unansweredNote(job, results)) observer.onNote?.(note);
    const picture = await drawOverview(job.folder, tasks, results).catch((thrown) => {
      observer.onNote?.(`No picture was drawn: ${messageOf(thrown)}`);
      return null;
    });
    return {
      ...summarise(
        tasks.map(({ id }) => id),
        results,
      ),
      oracleParts: oracleParts(job.system),
      calls: host.chat?.counts ?? { sent: 0, cached: 0 },
      out: job.folder,
      picture,
    };
  });
}

/** Evaluates a system on tasks and seeds, or resumes doing so. Bad input throws `InputError` before any episode. */
export async function run(options: RunOptions = {}, observer: Observer = {}): Promise<RunSummary> {
  const checked = checkOptions(runOptionsSchema, options);
  const job = jobOf(checked);
  for (const note of unusedOptions(checked, job)) observer.onNote?.(note);
  return execute({ ...checked, out: job.folder }, observer, () => {
    if (!checked.out) observer.onNote?.(`If the run is cut short, repeat it with --out ${job.folder}`);
  });
}
