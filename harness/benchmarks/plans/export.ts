// Exports the config `grounded_plans`.

import { listCounts } from "../../../results/formats/figures.ts";
import { inShard } from "../../../results/store/plan.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import type { ExportWorkers } from "../export/workers.ts";
import { byScene, exportConfig, type SplitShare, type SplitWork } from "../export/write.ts";
import { sampler } from "../ladder/selection.ts";
import { LENGTH_BINS, type Omission } from "./omissions.ts";

/** A success is most likely to hold a whole plan, and the shortest episode has the fewest detours. */
const best = (episodes: readonly Source[]): Source =>
  episodes.toSorted(
    ({ key: a }, { key: b }) =>
      Number(b.outcome === "success") - Number(a.outcome === "success") || a.steps - b.steps,
  )[0];

export function exportGroundedPlans(
  sources: Sources,
  options: Checked<"grounded-plans">,
  observer: Observer,
): Promise<ExportResult> {
  const isOwn = inShard(options.shard);
  const tally = {
    lengths: Object.fromEntries(Object.keys(LENGTH_BINS).map((bin) => [bin, 0])),
    leftOut: { unsolved: 0, hidden: 0, unclear: 0, long: 0 } satisfies Record<Omission, number>,
  };
  function plan({ split, episodes, frames }: SplitShare, { pool, draw }: ExportWorkers): SplitWork {
    const chosen = episodes
      .filter(sampler(episodes.length, Math.min(frames, episodes.length), "scenes"))
      .filter((_, i) => isOwn(i));
    if (chosen.length === 0)
      throw new InputError(
        `no scene of ${split} falls to --shard ${options.shard}. Use more scenes or --frames, or fewer shards`,
      );
    async function* batches(): SplitWork["batches"] {
      for await (const row of pool.inOrder(chosen, (source) => draw("drawPlan", source))) {
        if (typeof row === "string") tally.leftOut[row]++;
        else tally.lengths[row.length_bin as string]++;
        yield typeof row === "string" ? { rows: [] } : { rows: [row], source: row.id as string };
      }
    }
    return { units: chosen.length, batches: batches() };
  }
  const whyEmpty = (split: string): string =>
    `no episode in ${split} gives a plan: ${listCounts(tally.leftOut)}. An episode has to solve its task, and the task's goals must all be to put, hang, open or close. See docs/grounded-plans.md`;
  const job = { episodes: byScene(sources).map(best), plan, tally, whyEmpty };
  return exportConfig({ config: "grounded_plans", ...job }, sources, options, observer);
}
