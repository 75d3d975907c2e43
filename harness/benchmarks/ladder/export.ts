// Exports the two configs of LADDER's layout.

import { sum } from "../../../results/statistics/basics.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Split } from "../datasets/columns.ts";
import type { Row } from "../datasets/parquet.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import type { ExportWorkers } from "../export/workers.ts";
import { byScene, exportConfig, type SplitShare, type SplitWork } from "../export/write.ts";
import type { Tag } from "./questions.ts";
import { countClasses, LEFT_OUT, quotas, sampler } from "./selection.ts";

type ChosenEpisode = Source & { questions?: { tags: Tag[]; chosen: boolean[] } };

const whyEmpty = (split: Split): string =>
  `no frame of these runs, in ${split}, has those tags and an answer that can be seen. docs/datasets.md says which runs give which`;

async function* batchesOf(
  episodes: Iterable<ChosenEpisode>,
  { pool, draw }: ExportWorkers,
  count?: (row: Row) => void,
): SplitWork["batches"] {
  for await (const rows of pool.inOrder(episodes, (episode) => draw("drawRows", episode))) {
    for (const row of rows) count?.(row);
    yield { rows, source: String(rows[0].source ?? rows[0].id), units: rows.length };
  }
}

export function exportDecomposition(
  sources: Sources,
  options: Checked<"decomposition">,
  observer: Observer,
): Promise<ExportResult> {
  const plan = ({ episodes, frames }: SplitShare, workers: ExportWorkers): SplitWork => {
    const units = Math.min(frames, episodes.length);
    return { units, batches: batchesOf(episodes.filter(sampler(episodes.length, units, "scenes")), workers) };
  };
  const episodes = byScene(sources).map((group) => group[group.length - 1]);
  return exportConfig({ config: "decomposition", episodes, plan, whyEmpty }, sources, options, observer);
}

export async function exportSubtaskStates(
  sources: Sources,
  options: Checked<"subtask-states">,
  observer: Observer,
): Promise<ExportResult> {
  const { tags, keepHidden } = options;
  const tally = {
    labels: { done: 0, notDone: 0 },
    tags: {} as Record<string, number>,
    leftOut: { hidden: 0, unclear: 0 },
  };
  const count = (row: Row): void => {
    tally.labels[row.label ? "done" : "notDone"]++;
    for (const tag of row.tags as Tag[]) tally.tags[tag] = (tally.tags[tag] ?? 0) + 1;
  };

  async function plan({ split, episodes, frames }: SplitShare, workers: ExportWorkers): Promise<SplitWork> {
    const { pool } = workers;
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
    const samplers = counts.map((count, i) => sampler(count, wanted[i], `class ${i}`));
    function* chosenEpisodes(): Generator<ChosenEpisode> {
      for (const [i, episode] of episodes.entries()) {
        const chosen = surveys[i].map((each) => samplers[each]());
        if (chosen.includes(true)) yield { ...episode, questions: { tags, chosen } };
      }
    }
    if (sum(wanted) === 0) throw new InputError(whyEmpty(split));
    return { units: sum(wanted), batches: batchesOf(chosenEpisodes(), workers, count) };
  }

  const job = { episodes: sources.episodes, plan, settings: { tags, keepHidden }, tally, whyEmpty };
  const result = await exportConfig({ config: "subtask_states", ...job }, sources, options, observer);
  const missing = tags.filter((tag) => !tally.tags[tag]);
  if (missing.length > 0)
    observer.onNote?.(
      `No frame is ${missing.join(" or ")}. ${result.rows === options.frames ? "More --frames may give some" : "docs/datasets.md says which runs give which tags"}`,
    );
  return result;
}
