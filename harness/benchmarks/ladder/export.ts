// Exports the two configs of LADDER's layout.

import { sum } from "../../../results/statistics/basics.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Split } from "../datasets/columns.ts";
import type { Row } from "../datasets/parquet.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import { type Studio, withStudio } from "../export/studio.ts";
import { byScene, checkOut, divide, type Part, type Share, sideOf, write } from "../export/write.ts";
import type { Tag } from "./moments.ts";
import { byLot, countClasses, LEFT_OUT, quotas } from "./selection.ts";

type Pick = Source & { questions?: { tags: Tag[]; chosen: boolean[] } };

const whyEmpty = (split: Split): string =>
  `no frame of these runs, in ${split}, has those tags and an answer that can be seen. docs/datasets.md says which runs give which`;

async function* batchesOf(
  picks: Iterable<Pick>,
  side: number,
  { pool, renderer, withPort }: Studio,
  count?: (row: Row) => void,
): Part["batches"] {
  for await (const rows of pool.inOrder(picks, (pick) =>
    withPort((port) => pool.call("drawRows", { ...pick, renderer, side, port })),
  )) {
    for (const row of rows) count?.(row);
    yield { rows, source: String(rows[0].source ?? rows[0].id), units: rows.length };
  }
}

export function exportDecomposition(
  sources: Sources,
  options: Checked<"decomposition">,
  observer: Observer,
): Promise<ExportResult> {
  checkOut("decomposition", options);
  const scenes = byScene(sources).map((episodes) => episodes[episodes.length - 1]);
  const shares = divide(scenes, options);
  return withStudio(scenes.length, options, (studio) => {
    const parts = shares.map(({ split, episodes, frames }): Part => {
      const units = Math.min(frames, episodes.length);
      return {
        split,
        units,
        batches: batchesOf(episodes.filter(byLot(episodes.length, units, "scenes")), sideOf(options), studio),
      };
    });
    return write("decomposition", parts, sources, options, observer, { whyEmpty });
  });
}

export function exportSubtaskStates(
  sources: Sources,
  options: Checked<"subtask-states">,
  observer: Observer,
): Promise<ExportResult> {
  const { tags, keepHidden } = options;
  checkOut("subtask_states", options);
  const shares = divide(sources.episodes, options);
  const tally = {
    labels: { done: 0, notDone: 0 },
    tags: {} as Record<string, number>,
    leftOut: { hidden: 0, unclear: 0 },
  };

  async function choose({ split, episodes, frames }: Share, studio: Studio): Promise<Part> {
    const { pool } = studio;
    observer.onNote?.(`Looking for frames in ${episodes.length} episodes, for ${split}`);
    const surveys: number[][] = [];
    for await (const classes of pool.inOrder(episodes, ({ folder, key }) =>
      pool.call("surveyFrames", { folder, key, tags, keepHidden }),
    ))
      surveys.push(classes);
    const counts = countClasses(surveys);
    tally.leftOut.hidden += counts[LEFT_OUT.hidden];
    tally.leftOut.unclear += counts[LEFT_OUT.unclear];
    const wanted = quotas(counts, frames);
    const takers = counts.map((count, i) => byLot(count, wanted[i], `class ${i}`));
    function* picks(): Generator<Pick> {
      for (const [i, episode] of episodes.entries()) {
        const chosen = surveys[i].map((each) => takers[each]());
        if (chosen.includes(true)) yield { ...episode, questions: { tags, chosen } };
      }
    }
    if (sum(wanted) === 0) throw new InputError(whyEmpty(split));
    return { split, units: sum(wanted), batches: batchesOf(picks(), sideOf(options), studio, count) };
  }

  const count = (row: Row): void => {
    tally.labels[row.label ? "done" : "notDone"]++;
    for (const tag of row.tags as Tag[]) tally.tags[tag] = (tally.tags[tag] ?? 0) + 1;
  };
  return withStudio(sources.episodes.length, options, async (studio) => {
    const parts: Part[] = [];
    for (const share of shares) parts.push(await choose(share, studio));
    const result = await write("subtask_states", parts, sources, options, observer, {
      settings: { tags, keepHidden },
      tally,
      whyEmpty,
    });
    const missing = tags.filter((tag) => !tally.tags[tag]);
    if (missing.length > 0)
      observer.onNote?.(
        `No frame is ${missing.join(" or ")}. ${result.rows === options.frames ? "More --frames may give some" : "docs/datasets.md says which runs give which tags"}`,
      );
    return result;
  });
}
