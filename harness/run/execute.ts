import { presetIn } from "../../policies/remote/preset-schema.ts";
import type { Sequence } from "../../results/gate/sequence.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { episodeCount } from "../../results/store/plan.ts";
import { withWriter } from "../../results/store/run-writer.ts";
import { isBuiltIn } from "../../scenes/task/built-in.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { withHostPort } from "../workers/host.ts";
import type { Job } from "../workers/job.ts";
import { EpisodeRunner } from "./episode-runner.ts";
import { type RunResources, withResources } from "./resources.ts";
import { Schedule } from "./schedule.ts";
import { checkModelCameras, checkPresetCameras } from "./setup/cameras.ts";
import { checkFiles, defaultName, identify, resumedName } from "./setup/identity.ts";
import { checkImportedJob } from "./setup/imported.ts";
import { describeRun } from "./setup/manifest.ts";
import type { CheckedOptions } from "./setup/options.ts";
import { checkModelRobots, checkPresetRobots, checkShippedRobots } from "./setup/robots.ts";
import { selectEpisodes } from "./setup/selection.ts";
import { checkSwitching } from "./setup/switching.ts";
import { readsInstruction } from "./setup/system.ts";
import { checkTrainedFor } from "./setup/trained-for.ts";
import { checkPresetScenes, checkTrainingScenes } from "./setup/training-scenes.ts";
import { type RunSummary, summariseRun } from "./summary.ts";
import { unansweredNote } from "./unanswered.ts";

/** `validate` and `sequence` see the manifest before anything is written, and may throw to refuse the run. */
interface Hooks {
  /** Set by `blame`, whose oracle may have replaced the only part that reads the instruction. */
  isSwap?: boolean;
  /** The system's name, if the run is new and the user gave none. */
  defaultName?: string;
  validate?(manifest: Manifest): void;
  /** Returns the sequential test that lets the run stop early, if it may. */
  sequence?(manifest: Manifest): Sequence | undefined;
}

async function runHere(
  resources: RunResources,
  { hashes }: Manifest,
  tasks: readonly Task[],
  schedule: Schedule,
): Promise<void> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const runner = new EpisodeRunner(resources, hashes);
  await resources.pool.each(
    schedule.pending(),
    async (key) => {
      schedule.add(await runner.run(byId.get(key.task) as Task, key));
      if (resources.host.chat?.refusal) throw resources.host.chat.refusal;
    },
    resources.limiter,
  );
}

/** What a preset says of imported scenes is no part of a system that meets none, and so no part of its hash. */
const withoutImportedKeys = (job: Job): Job =>
  job.server ? { ...job, server: { ...job.server, preset: presetIn(job.server.preset, {}) } } : job;

/** Runs or resumes the selected episodes, here or through a queue. `given` must be `jobOf(options)`. */
export async function execute(
  options: CheckedOptions & { out: string },
  given: Job,
  observer: Observer,
  hooks: Hooks = {},
): Promise<RunSummary> {
  const selection = await selectEpisodes(options);
  const planned = selection.tasks.some(({ imported }) => imported) ? given : withoutImportedKeys(given);
  if (planned.instruction === "implicit" && !readsInstruction(planned) && !hooks.isSwap)
    throw new InputError(
      "--instruction implicit would change nothing, as no part of this system reads the instruction. Use a planner that does (learned, vlm, vlm-next or a module), or a server or module with --planner none",
    );
  const { tasks, seeds, plan } = selection;
  checkImportedJob(planned, tasks);
  checkShippedRobots(planned, tasks);
  checkTrainedFor(planned.system, tasks, plan.perturbations, options);
  const warning = checkSwitching(planned.system, tasks, options);
  if (warning) observer.onNote?.(warning);
  checkPresetRobots(planned, tasks);
  checkPresetCameras(planned, tasks, options.preset);
  if (planned.server) checkPresetScenes(selection, options);
  if (planned.checkpoint?.scenesFile) checkTrainingScenes(planned.checkpoint.scenesFile, selection, options);
  const queue =
    options.queue === undefined
      ? undefined
      : await (await import("../queue/coordinator.ts")).Coordinator.connect(options.queue, options, observer);
  // With a queue, only the workers need the requested GPU or access to the server, so this machine uses its CPU.
  const remote =
    queue && (options.device === "cuda" || options.device === "webgpu") ? options.device : undefined;
  const local = remote ? { ...options, device: "cpu" as const } : options;

  return withWriter(options.out, async (writer) => {
    const { run, calls } = await withResources(
      planned,
      local,
      queue ? 0 : episodeCount(plan) - writer.results.length,
      queue ? {} : observer,
      async (resources) => {
        const { host, pool } = resources;
        checkModelRobots(resources.job, tasks);
        await checkModelCameras(resources.job, tasks);
        const fingerprints = await withHostPort(host, (port) =>
          pool.call("prepare", {
            job: resources.job,
            tasks: tasks.filter((task) => options.setup || !isBuiltIn(task)),
            seed: seeds[0],
            port,
          }),
        );
        const { model } = resources.job;
        const job =
          remote && model ? { ...resources.job, model: { ...model, provider: remote } } : resources.job;
        const identity = await identify(job);
        await checkFiles(job, identity, options.expectHash);
        const name =
          options.name ??
          resumedName(options.out, identity) ??
          hooks.defaultName ??
          defaultName(job, identity);
        const manifest = describeRun(options, job, selection, {
          name,
          hashes: identity.hashes,
          fingerprints,
        });
        hooks.validate?.(manifest);
        const sequence = hooks.sequence?.(manifest);
        const stored = writer.begin(manifest);
        observer.onName?.(name, identity.whyUnverifiable !== undefined);
        const schedule = new Schedule(writer, plan, sequence, observer);
        await (queue
          ? queue.handOut({ manifest: stored, job: { ...planned, vlm: job.vlm }, tasks }, schedule)
          : runHere(resources, manifest, tasks, schedule));
        const run = { folder: writer.folder, manifest, results: schedule.finish() };
        for (const note of unansweredNote(run.folder, job, run.results)) observer.onNote?.(note);
        return { run, calls: host.chat?.counts };
      },
    );
    // The workers have ended, so their memory is free for the records that the picture needs.
    return summariseRun(run, observer, calls);
  }).finally(() => queue?.close());
}
