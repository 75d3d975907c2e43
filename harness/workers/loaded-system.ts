// Loads a job's system and renderer inside a worker thread.
import { batcher, type Infer } from "../../policies/onnx/batcher.ts";
import { onnxPolicy } from "../../policies/onnx/policy.ts";
import { serverLimit } from "../../policies/remote/greeting.ts";
import type { Listener } from "../../policies/remote/policy.ts";
import type { Episode } from "../../policies/remote/request.ts";
import { loadSystem, type Services, type System } from "../../policies/system/load.ts";
import { Vlm } from "../../policies/vlm/questions.ts";
import { rasteriserFor } from "../../sim/render/rasteriser-for.ts";
import type { Renderer } from "../../sim/render/renderer.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import type { HostCalls } from "./host.ts";
import type { Job } from "./job.ts";

export interface LoadedSystem {
  system: System;
  /** Creates one episode's policy connection and model client. */
  services(host: HostCalls, episode: Episode, listener?: Listener): Services;
}

function stopwatch(host: HostCalls): Listener {
  let start = 0;
  return {
    sent() {
      start = performance.now();
    },
    received: () => host.answered((performance.now() - start) / 1000),
  };
}

async function load({ system, model, server, vlm }: Job): Promise<LoadedSystem> {
  let infer: Infer | undefined;
  if (model?.provider === "cpu")
    infer = batcher(await (await import("../../policies/onnx/model.ts")).Model.open(model.path, "cpu"));
  const remote = server && (await import("../../policies/remote/policy.ts"));
  // Each report wakes the main thread, which has no use for it unless the episodes in flight can vary.
  const isTimed = server && serverLimit(server, undefined) > 1;
  return {
    system: await loadSystem(system),
    services: (host, episode, listener) => ({
      policy: model
        ? onnxPolicy(model.contract, infer ?? host.infer)
        : server &&
          remote?.remotePolicy(server, host, episode, listener ?? (isTimed ? stopwatch(host) : undefined)),
      vlm: vlm && new Vlm(host.ask, vlm),
    }),
  };
}

let loaded: Promise<LoadedSystem> | undefined;

/** A worker serves one run, so it loads the run's modules and its CPU session once. */
export function loadedSystem(job: Job): Promise<LoadedSystem> {
  loaded ??= load(job);
  return loaded;
}

export function rendererFor(job: Pick<Job, "renderer">, host: HostCalls, spec: WorldSpec): Renderer {
  if (job.renderer === "raster") return rasteriserFor(spec);
  let calls = 0;
  return {
    render: ({ robot, bodies }, camera) =>
      host.render({ robot, bodies }, camera, calls++ === 0 ? spec : undefined),
  };
}
