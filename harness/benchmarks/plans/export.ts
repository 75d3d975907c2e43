// Exports the config `grounded_plans`.

import { inShard } from "../../../results/store/plan.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import { withStudio } from "../export/studio.ts";
import { byScene, checkOut, divide, type Part, type Share, sideOf, write } from "../export/write.ts";
import { byLot } from "../ladder/selection.ts";
import { LENGTH_BINS, type Omission } from "./omissions.ts";

/** A success is likeliest to hold a whole plan, and the quickest the plainest one. */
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
  checkOut("grounded_plans", options);
  const shares = divide(byScene(sources).map(best), options);
  const isOwn = inShard(options.shard);
  const tally = {
    lengths: Object.fromEntries(Object.keys(LENGTH_BINS).map((bin) => [bin, 0])),
    leftOut: { unsolved: 0, hidden: 0, unclear: 0, long: 0 } satisfies Record<Omission, number>,
  };
  return withStudio(sources.episodes.length, options, ({ pool, renderer, withPort }) => {
    const partOf = ({ split, episodes, frames }: Share): Part => {
      const chosen = episodes
        .filter(byLot(episodes.length, Math.min(frames, episodes.length), "scenes"))
        .filter((_, i) => isOwn(i));
      if (chosen.length === 0)
        throw new InputError(
          `no scene of ${split} falls to --shard ${options.shard}. Use more scenes or --frames, or fewer shards`,
        );
      async function* batches(): Part["batches"] {
        for await (const row of pool.inOrder(chosen, (source) =>
          withPort((port) => pool.call("drawPlan", { ...source, renderer, side: sideOf(options), port })),
        )) {
          if (typeof row === "string") tally.leftOut[row]++;
          else tally.lengths[row.length_bin as string]++;
          yield typeof row === "string"
            ? { rows: [], source: "", units: 1 }
            : { rows: [row], source: row.id as string, units: 1 };
        }
      }
      return { split, units: chosen.length, batches: batches() };
    };
    return write("grounded_plans", shares.map(partOf), sources, options, observer, {
      tally,
      whyEmpty: (split) =>
        `no episode in ${split} gives a plan: ${Object.entries(tally.leftOut)
          .map(([why, count]) => `${count} ${why}`)
          .join(
            ", ",
          )}. An episode has to solve its task, and the task must have no pour. See docs/grounded-plans.md`,
    });
  });
}
