import type { RendererName } from "../../../sim/render/renderer.ts";
import { type Host, withHostPort } from "../../workers/host.ts";
import { WorkerPool } from "../../workers/pool.ts";
import type { Calls } from "../../workers/worker.ts";
import type { Aspect } from "../datasets/vary.ts";

/** The worker threads that render an export. */
export interface ExportWorkers {
  pool: WorkerPool;
  /** Calls a worker, and adds the export's renderer, image size and `vary` to the input. */
  draw<Name extends Extract<keyof Calls, `draw${string}`>>(
    name: Name,
    input: Omit<Parameters<Calls[Name]>[0], "renderer" | "side" | "vary" | "port">,
  ): Promise<Awaited<ReturnType<Calls[Name]>>>;
}

export async function withWorkers<T>(
  calls: number,
  side: number | undefined,
  { renderer = "raster", workers, vary }: { renderer?: RendererName; workers?: number; vary?: Aspect[] },
  use: (workers: ExportWorkers) => Promise<T>,
): Promise<T> {
  const host: Host = {};
  if (renderer === "chromium")
    host.chromium = await (await import("../../../sim/render/chromium/browser.ts")).Chromium.launch();
  const pool = new WorkerPool(calls, workers);
  const draw: ExportWorkers["draw"] = (name, input) =>
    withHostPort(host, (port) => pool.call(name, { ...input, renderer, side, vary, port } as never));
  try {
    return await use({ pool, draw });
  } finally {
    await pool.close();
    await host.chromium?.close();
  }
}
