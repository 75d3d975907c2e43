import type { MessagePort } from "node:worker_threads";
import type { RendererName } from "../../../sim/render/renderer.ts";
import { type Host, withHostPort } from "../../workers/host.ts";
import { WorkerPool } from "../../workers/pool.ts";

/** The workers that draw an export, and its browser if it has one. */
export interface Studio {
  pool: WorkerPool;
  renderer: RendererName;
  withPort<T>(use: (port: MessagePort) => Promise<T>): Promise<T>;
}

export async function withStudio<T>(
  calls: number,
  { renderer = "raster", workers }: { renderer?: RendererName; workers?: number },
  use: (studio: Studio) => Promise<T>,
): Promise<T> {
  const host: Host = {};
  if (renderer === "chromium")
    host.chromium = await (await import("../../../sim/render/chromium/browser.ts")).Chromium.launch();
  const pool = new WorkerPool(calls, workers);
  try {
    return await use({ pool, renderer, withPort: (call) => withHostPort(host, call) });
  } finally {
    await pool.close();
    await host.chromium?.close();
  }
}
