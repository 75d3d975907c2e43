// Opens what a job runs on, and closes it again: sessions, servers, the browser and the workers.
import { batcher } from "../../policies/onnx/batcher.ts";
import type { Model } from "../../policies/onnx/model.ts";
import { isModel } from "../../policies/system/spec.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import type { Host } from "../workers/host.ts";
import type { Job } from "../workers/job.ts";
import { Pool } from "../workers/pool.ts";
import { DEFAULT_PRESET } from "./job.ts";
import type { CheckedOptions } from "./options.ts";

export interface Rig {
  /** With its `model`, if the policy is one. */
  job: Job;
  host: Host;
  pool: Pool;
}

/** Episodes that each worker interleaves for a GPU, so that its batches fill. */
const GPU_CONCURRENCY = 16;
/** The same, so that a worker has something to do while a vision-language model thinks. */
const VLM_CONCURRENCY = 4;

/** `calls` is how many the pool will get. With none, no server is needed. Whatever cannot be opened throws `InputError`. */
export async function withRig<T>(
  planned: Job,
  options: CheckedOptions,
  calls: number,
  observer: Observer,
  use: (rig: Rig) => Promise<T>,
): Promise<T> {
  const job = { ...planned };
  const { device = "auto" } = options;
  const { path } = job.system.policy;
  const host: Host = {};
  let model: Model | undefined;
  let pool: Pool | undefined;
  try {
    if (path && isModel(job.system.policy)) {
      const opened = await (await import("../../policies/onnx/open.ts")).openOnDevice(path, device);
      model = opened.model;
      job.model = { path, provider: model.provider, contract: model.contract };
      // On the CPU each worker has a session of its own.
      if (model.provider === "cpu") await model.release();
      else host.infer = batcher(model);
      observer.onNote?.(`Inference on ${opened.note}`);
    } else if (device !== "auto" && device !== "cpu") {
      throw new InputError(
        `--device ${device} is for ONNX models, and the policy "${options.policy}" is not one`,
      );
    }
    if (job.server && calls > 0) {
      await (await import("../../policies/remote/policy.ts")).checkServer(job.server);
      if (!options.preset)
        observer.onNote?.(`No --preset was given, so the server is taken to follow ${DEFAULT_PRESET}`);
    }
    if (job.vlm && calls > 0)
      host.chat = await (await import("../../policies/vlm/client.ts")).ChatClient.open(job.vlm);
    if (job.renderer === "chromium")
      host.chromium = await (await import("../../sim/render/chromium/browser.ts")).Chromium.launch();
    pool = new Pool(
      calls,
      options.workers,
      options.concurrency ?? (host.infer ? GPU_CONCURRENCY : host.chat ? VLM_CONCURRENCY : 1),
    );
    return await use({ job, host, pool });
  } finally {
    host.chat?.close();
    await pool?.close();
    await host.chromium?.close();
    if (host.infer) await model?.release();
  }
}
