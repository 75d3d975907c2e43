// Opens what a job needs (ONNX sessions, server connections, the browser, worker threads) and closes it afterwards.

import { availableParallelism } from "node:os";
import { batcher } from "../../policies/onnx/batcher.ts";
import type { Model } from "../../policies/onnx/model.ts";
import { serverLimit } from "../../policies/remote/greeting.ts";
import { isModel } from "../../policies/system/spec.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import type { ConcurrencyLimiter } from "../workers/concurrency-limiter.ts";
import type { Host } from "../workers/host.ts";
import { ONE_AT_A_TIME, openPool } from "../workers/in-flight.ts";
import type { Job } from "../workers/job.ts";
import type { WorkerPool } from "../workers/pool.ts";
import type { ServedCheckpoint } from "./setup/checkpoint.ts";
import type { CheckedOptions } from "./setup/options.ts";
import { openVlm } from "./setup/vlm.ts";

export interface RunResources {
  /** The planned job, completed with the ONNX model's details and the policy server's greeting. */
  job: Job;
  host: Host;
  pool: WorkerPool;
  limiter: ConcurrencyLimiter;
}

/** `calls` is how many calls the pool will get: with 0, no server is contacted. A failure to open is an `InputError`. */
export async function withResources<T>(
  planned: Job,
  options: CheckedOptions,
  calls: number,
  observer: Observer,
  use: (resources: RunResources) => Promise<T>,
): Promise<T> {
  const job = { ...planned };
  const { device = "auto", workers = availableParallelism() } = options;
  const { path } = job.system.policy;
  const host: Host = {};
  let model: Model | undefined;
  let pool: WorkerPool | undefined;
  let served: ServedCheckpoint | undefined;
  try {
    if (path && isModel(job.system.policy)) {
      const opened = await (await import("../../policies/onnx/open.ts")).openOnDevice(path, device);
      model = opened.model;
      job.model = { path, provider: model.provider, contract: model.contract };
      // On the CPU each worker has a session of its own.
      if (model.provider === "cpu") await model.release();
      else host.infer = batcher(model);
      observer.onNote?.(`Inference on ${opened.note}`);
    } else if (!job.checkpoint && device !== "auto" && device !== "cpu") {
      throw new InputError(
        `--device ${device} is for ONNX models, and the policy "${job.server?.address.name ?? options.policy ?? options.agent}" is not one`,
      );
    }
    if (job.server && job.checkpoint && calls > 0) {
      const { serveCheckpoint } = await import("./setup/checkpoint.ts");
      served = await serveCheckpoint(job.checkpoint, job.server, options, observer);
      job.server = served.server;
    } else if (job.server && calls > 0) {
      const { greetServer } = await import("../../policies/remote/policy.ts");
      job.server = { ...job.server, ...(await greetServer(job.server)) };
    }
    ({ vlm: job.vlm, chat: host.chat } = await openVlm(job, options, calls, observer));
    if (job.renderer === "chromium")
      host.chromium = await (await import("../../sim/render/chromium/browser.ts")).Chromium.launch();
    const opened = openPool(job, host, calls, workers, options.concurrency);
    const { limiter } = opened;
    pool = opened.pool;
    if (
      job.server &&
      !served &&
      calls > 1 &&
      !options.concurrency &&
      serverLimit(job.server, undefined) === 1
    )
      observer.onNote?.(ONE_AT_A_TIME);
    host.answered = (seconds) => limiter.answered(seconds);
    return await use({ job, host, pool, limiter });
  } finally {
    host.chat?.close();
    await pool?.close();
    await served?.close();
    await host.chromium?.close();
    if (host.infer) await model?.release();
  }
}
