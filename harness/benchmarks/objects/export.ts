// Exports the config `objects`.
import type { Observer } from "../../observer.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Sources } from "../export/sources.ts";
import type { ExportWorkers } from "../export/workers.ts";
import { byScene, exportConfig, type SplitShare, type SplitWork } from "../export/write.ts";
import { sampler } from "../ladder/selection.ts";
import { FRAMES_PER_EPISODE } from "./frames.ts";

function plan({ episodes, frames }: SplitShare, { pool, draw }: ExportWorkers): SplitWork {
  const wanted = Math.min(episodes.length, Math.ceil(frames / FRAMES_PER_EPISODE));
  const chosen = episodes.filter(sampler(episodes.length, wanted, "scenes")).map((source, i) => ({
    ...source,
    count: Math.min(FRAMES_PER_EPISODE, frames - i * FRAMES_PER_EPISODE),
  }));
  async function* batches(): SplitWork["batches"] {
    for await (const rows of pool.inOrder(chosen, (source) => draw("drawObjects", source)))
      yield { rows, source: String(rows[0].id) };
  }
  return { units: chosen.length, batches: batches() };
}

export function exportObjects(
  sources: Sources,
  options: Checked<"objects">,
  observer: Observer,
): Promise<ExportResult> {
  const episodes = byScene(sources).map((group) => group[group.length - 1]);
  const whyEmpty = (split: string): string => `no episode of these runs is in ${split}`;
  return exportConfig({ config: "objects", episodes, plan, whyEmpty }, sources, options, observer);
}
