import { join } from "node:path";
import { batcher } from "../policies/onnx/batcher.ts";
import type { Model } from "../policies/onnx/model.ts";
import { isModel, partSpec, type SystemSpec } from "../policies/system-spec.ts";
import { byKey, type EpisodeResult, errorResult, keyOf } from "../results/record.ts";
import { readRecord } from "../results/store/records.ts";
import { appendResult, openRun } from "../results/store/run-folder.ts";
import { type Summary, summarise } from "../results/summary.ts";
import { builtInTasks, selectTasks } from "../scenes/task/library.ts";
import { subgoalCount, type Task } from "../scenes/task/task.ts";
import { InputError, messageOf } from "../sim/errors.ts";
import { describeRun } from "./manifest.ts";
import { type CheckedOptions, checkOptions, type RunOptions, runOptionsSchema } from "./options.ts";
import { MAX_EPISODES, parseSeeds } from "./seeds.ts";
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
  /** A picture of some of its episodes, unless all ended in errors. */
  picture: string | null;
}

/** Episodes that each worker interleaves for a GPU, so that its batches fill. */
const GPU_CONCURRENCY = 16;
const PICTURED_TASKS = 8;

interface Plan {
  job: Job;
  tasks: Task[];
  seeds: number[];
}

function planRun(options: CheckedOptions): Plan {
  const {
    task = [],
    policy = "learned",
    planner = "oracle",
    grounding = "oracle",
    switching = "oracle",
    prompt = "marks",
  } = options;
  const tasks = selectTasks(options.suite ?? (task.length === 0 ? "smoke" : undefined), task);
  const seeds = parseSeeds(options.seeds ?? "0..9");
  if (tasks.length * seeds.length > MAX_EPISODES)
    throw new InputError(
      `${tasks.length} tasks at ${seeds.length} seeds is over the limit of ${MAX_EPISODES} episodes in a run`,
    );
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
  const { renderer = "raster", controlHz = 20, maxSteps } = options;
  return { job: { folder, system, renderer, controlHz, maxSteps }, tasks, seeds };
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

async function runEpisodes(
  { job, tasks, seeds }: Plan,
  pool: Pool,
  host: Host,
  observer: Observer,
): Promise<EpisodeResult[]> {
  const ownTasks = tasks.filter((task) => !builtInTasks().includes(task));
  const fingerprints = await withHostPort(host, (port) =>
    pool.call("prepare", { job, tasks: ownTasks, seed: seeds[0], port }),
  );
  const results = openRun(job.folder, await describeRun(job, tasks, seeds, fingerprints));
  const total = tasks.length * seeds.length;
  if (results.length > 0)
    observer.onNote?.(`Resuming ${job.folder}: ${results.length} of ${total} episodes are done`);
  observer.onProgress?.(results.length, total);

  const done = new Set(results.map(keyOf));
  // Seed by seed, so that a run that is cut short has sampled all tasks alike.
  function* pending(): Generator<{ task: Task; seed: number }> {
    for (const seed of seeds)
      for (const task of tasks) if (!done.has(keyOf({ task: task.id, seed }))) yield { task, seed };
  }
  await pool.each(pending(), async ({ task, seed }) => {
    const result = await withHostPort(host, (port) => pool.call("episode", { job, task, seed, port })).catch(
      (thrown) => errorResult({ task: task.id, seed }, subgoalCount(task), messageOf(thrown)),
    );
    appendResult(job.folder, result);
    results.push(result);
    observer.onProgress?.(results.length, total);
  });
  return results;
}

/** Evaluates a system on tasks and seeds, or resumes doing so. Bad input throws `InputError` before any episode. */
export async function run(options: RunOptions = {}, observer: Observer = {}): Promise<RunSummary> {
  const checked = checkOptions(runOptionsSchema, options);
  const plan = planRun(checked);
  const { job, tasks, seeds } = plan;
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
      tasks.length * seeds.length,
      checked.workers,
      checked.concurrency ?? (host.infer ? GPU_CONCURRENCY : 1),
    );
    const results = await runEpisodes(plan, pool, host, observer);
    const summary = summarise(
      tasks.map(({ id }) => id),
      results,
    );
    return { ...summary, out: job.folder, picture: await drawOverview(plan, results) };
  } finally {
    await pool?.close();
    await host.chromium?.close();
    if (host.infer) await model?.release();
  }
}
