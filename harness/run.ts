import { join } from "node:path";
import { batcher } from "../policies/onnx/batcher.ts";
import type { Model } from "../policies/onnx/model.ts";
import { isModel, partSpec, type SystemSpec } from "../policies/system/spec.ts";
import type { EpisodeKey } from "../results/record.ts";
import { byKey, type EpisodeResult, errorResult, keyOf } from "../results/record.ts";
import { readRecord } from "../results/store/records.ts";
import { appendResult, openRun } from "../results/store/run-folder.ts";
import { type Summary, summarise } from "../results/summary.ts";
import { builtInTasks } from "../scenes/task/library.ts";
import { subgoalCount, type Task } from "../scenes/task/task.ts";
import { InputError, messageOf } from "../sim/errors.ts";
import { describeRun } from "./manifest.ts";
import { type CheckedOptions, checkOptions, type RunOptions, runOptionsSchema } from "./options.ts";
import { episodeCount, type Selection, selectEpisodes } from "./selection.ts";
import { type Host, withHostPort } from "./workers/host.ts";
import type { Job } from "./workers/job.ts";
import { Pool } from "./workers/pool.ts";

export interface Observer {
  /** Something that a person would want to know, such as which device `auto` chose. */
  onNote?(note: string): void;
  /** Called at the start, and after each episode. */
  onProgress?(done: number, total: number): void;
}

export interface RunSummary extends Summary {
  /** The run folder. */
  out: string;
  /** A picture of some of its episodes, if one could be drawn. */
  picture: string | null;
}

/** Episodes that each worker interleaves for a GPU, so that its batches fill. */
const GPU_CONCURRENCY = 16;
const PICTURED_TASKS = 8;

interface Plan extends Selection {
  job: Job;
}

async function planRun(options: CheckedOptions): Promise<Plan> {
  const {
    policy = "learned",
    planner = "oracle",
    grounding = "oracle",
    switching = "oracle",
    prompt = "marks",
  } = options;
  const system: SystemSpec = {
    policy: partSpec("policy", policy),
    planner: partSpec("planner", planner),
    grounding: partSpec("grounding", grounding),
    switching: partSpec("switching", switching),
    prompt,
  };
  const folder =
    options.out ??
    join("runs", `${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}-${process.pid}`);
  const { renderer = "raster", instruction = "explicit", controlHz = 20, maxSteps } = options;
  return {
    job: { folder, system, renderer, instruction, controlHz, maxSteps },
    ...(await selectEpisodes(options)),
  };
}

/** For each of the first few tasks: its first failure, or else its first success. */
async function drawOverview(
  { job: { folder }, tasks }: Plan,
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

async function runEpisodes(plan: Plan, pool: Pool, host: Host, observer: Observer): Promise<EpisodeResult[]> {
  const { job, tasks, seeds, perturbations } = plan;
  const ownTasks = tasks.filter((task) => !builtInTasks().some(({ source }) => source === task.source));
  const fingerprints = await withHostPort(host, (port) =>
    pool.call("prepare", { job, tasks: ownTasks, seed: seeds[0], port }),
  );
  const results = openRun(job.folder, await describeRun(job, plan, fingerprints));
  const total = episodeCount(plan);
  if (results.length > 0)
    observer.onNote?.(`Resuming ${job.folder}: ${results.length} of ${total} episodes are done`);
  else
    observer.onNote?.(`Writing ${job.folder}. If the run is cut short, repeat it with --out ${job.folder}`);
  observer.onProgress?.(results.length, total);

  const done = new Set(results.map(keyOf));
  // Seed by seed, so that a run that is cut short has sampled all tasks alike.
  function* pending(): Generator<{ task: Task; key: EpisodeKey }> {
    for (const seed of seeds) {
      for (const task of tasks) {
        const keys = perturbations.map((perturbation) => ({ task: task.id, seed, perturbation }));
        for (const key of keys) if (!done.has(keyOf(key))) yield { task, key };
      }
    }
  }
  await pool.each(pending(), async ({ task, key }) => {
    const result = await withHostPort(host, (port) =>
      pool.call("episode", { ...key, job, task, port }),
    ).catch((thrown) => errorResult(key, subgoalCount(task), messageOf(thrown)));
    appendResult(job.folder, result);
    results.push(result);
    observer.onProgress?.(results.length, total);
  });
  return results;
}

/** Evaluates a system on tasks and seeds, or resumes doing so. Bad input throws `InputError` before any episode. */
export async function run(options: RunOptions = {}, observer: Observer = {}): Promise<RunSummary> {
  const checked = checkOptions(runOptionsSchema, options);
  const plan = await planRun(checked);
  const { job, tasks } = plan;
  const { device = "auto" } = checked;
  const { path } = job.system.policy;
  const host: Host = {};
  let model: Model | undefined;
  let pool: Pool | undefined;
  try {
    if (path && isModel(job.system.policy)) {
      const opened = await (await import("../policies/onnx/open.ts")).openOnDevice(path, device);
      model = opened.model;
      job.model = { path, provider: model.provider, contract: model.contract };
      // On the CPU each worker has a session of its own.
      if (model.provider === "cpu") await model.release();
      else host.infer = batcher(model);
      observer.onNote?.(`Inference on ${opened.note}`);
    } else if (device !== "auto" && device !== "cpu") {
      throw new InputError(
        `--device ${device} is for ONNX models, and the policy "${checked.policy}" is not one`,
      );
    }
    if (job.renderer === "chromium")
      host.chromium = await (await import("../sim/render/chromium/browser.ts")).Chromium.launch();
    pool = new Pool(
      episodeCount(plan),
      checked.workers,
      checked.concurrency ?? (host.infer ? GPU_CONCURRENCY : 1),
    );
    const results = await runEpisodes(plan, pool, host, observer);
    const summary = summarise(
      tasks.map(({ id }) => id),
      results,
    );
    const picture = await drawOverview(plan, results).catch((thrown) => {
      observer.onNote?.(`No picture was drawn: ${messageOf(thrown)}`);
      return null;
    });
    return { ...summary, out: job.folder, picture };
  } finally {
    await pool?.close();
    await host.chromium?.close();
    if (host.infer) await model?.release();
  }
}
