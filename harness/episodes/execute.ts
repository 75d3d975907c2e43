// Fills a run folder: opens the rig, describes the run, and runs what is missing, here or through a queue.
import { oracleParts } from "../../policies/system/spec.ts";
import type { Sequence } from "../../results/gate/sequence.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { episodeCount } from "../../results/store/plan.ts";
import { withWriter } from "../../results/store/run-writer.ts";
import type { Task } from "../../scenes/task/task.ts";
import type { Observer } from "../observer.ts";
import { checkFiles } from "../setup/identity.ts";
import { jobOf } from "../setup/job.ts";
import { describeRun } from "../setup/manifest.ts";
import type { CheckedOptions } from "../setup/options.ts";
import { type Rig, withRig } from "../setup/rig.ts";
import { isBuiltIn, selectEpisodes } from "../setup/selection.ts";
import { unansweredNote } from "../unanswered.ts";
import { withHostPort } from "../workers/host.ts";
import { Runner } from "./attempt.ts";
import { conclude, type RunSummary } from "./conclude.ts";
import { Schedule } from "./schedule.ts";

/** Both see the manifest before anything is written, and can refuse it by a throw. */
interface Hooks {
  vet?(manifest: Manifest): void;
  /** The rule by which the run may stop early. */
  sequence?(manifest: Manifest): Sequence | undefined;
}

async function runHere(rig: Rig, tasks: readonly Task[], schedule: Schedule): Promise<void> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const runner = new Runner(rig);
  await rig.pool.each(
    schedule.pending(),
    async (key) => {
      schedule.add(await runner.run(byId.get(key.task) as Task, key));
      if (rig.host.chat?.refusal) throw rig.host.chat.refusal;
    },
    rig.pacer,
  );
}

export async function execute(
  options: CheckedOptions & { out: string },
  observer: Observer,
  hooks: Hooks = {},
): Promise<RunSummary> {
  const planned = jobOf(options);
  const selection = await selectEpisodes(options);
  const { tasks, seeds, plan } = selection;
  const queue =
    options.queue === undefined
      ? undefined
      : await (await import("../queue/coordinator.ts")).Coordinator.connect(
          options.queue,
          options.timeout,
          observer,
        );
  // With a queue, only the workers need to have a provider that is named, or to reach a server.
  const remote =
    queue && (options.device === "cuda" || options.device === "webgpu") ? options.device : undefined;
  const local = remote ? { ...options, device: "cpu" as const } : options;

  return withWriter(options.out, (writer) =>
    withRig(
      planned,
      local,
      queue ? 0 : episodeCount(plan) - writer.results.length,
      queue ? {} : observer,
      async (rig) => {
        const { host, pool } = rig;
        const fingerprints = await withHostPort(host, (port) =>
          pool.call("prepare", {
            job: rig.job,
            tasks: tasks.filter((task) => !isBuiltIn(task)),
            seed: seeds[0],
            port,
          }),
        );
        const { model } = rig.job;
        const job = remote && model ? { ...rig.job, model: { ...model, provider: remote } } : rig.job;
        const manifest = await describeRun(options, job, selection, fingerprints);
        checkFiles(manifest, options.expectHash);
        hooks.vet?.(manifest);
        const sequence = hooks.sequence?.(manifest);
        const stored = writer.begin(manifest);
        const schedule = new Schedule(writer, plan, sequence, observer);
        await (queue
          ? queue.handOut({ manifest: stored, job: planned, tasks }, schedule)
          : runHere(rig, tasks, schedule));
        const run = { folder: writer.folder, manifest, results: schedule.finish() };
        for (const note of unansweredNote(run.folder, job, run.results)) observer.onNote?.(note);
        return conclude(run, { oracleParts: oracleParts(job.system), calls: host.chat?.counts }, observer);
      },
    ),
  ).finally(() => queue?.close());
}
