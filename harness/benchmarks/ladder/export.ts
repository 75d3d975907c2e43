// Exports the two configs of LADDER's layout.

import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Split } from "../datasets/columns.ts";
import type { Row } from "../datasets/parquet.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import type { ExportWorkers } from "../export/workers.ts";
import { byScene, exportConfig, type SplitShare, type SplitWork } from "../export/write.ts";
import { matched } from "./matching.ts";
import { isCounterpart, type Tag } from "./questions.ts";
import { balanced, type Candidate, sampler } from "./selection.ts";

type ChosenEpisode = Source & { questions?: { tags: Tag[]; chosen: number[] } };

const whyEmpty = (split: Split): string =>
  `no frame of these runs, in ${split}, has those tags and an answer that can be seen. docs/datasets.md says which runs give which`;

const whyUnmatched = (split: Split): string =>
  `in ${split}, the step and the robot's state give away the label of every frame. Add runs of tasks with several subgoals, or with mistakes (--grounding sloppy), or take the frames as they are with --tags ladder`;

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
  const { tags, keepHidden, vary } = options;
  const tally = {
    labels: { done: 0, notDone: 0 },
    tags: {} as Record<string, number>,
    leftOut: { hidden: 0, unclear: 0, unmatched: 0 },
  };
  const count = (row: Row): void => {
    tally.labels[row.label ? "done" : "notDone"]++;
    for (const tag of row.tags as Tag[]) tally.tags[tag] = (tally.tags[tag] ?? 0) + 1;
  };

  function choose(candidates: readonly Candidate[], frames: number, split: Split): Candidate[] {
    if (!tags.some(isCounterpart) || new Set(candidates.map(({ label }) => label)).size < 2)
      return balanced(candidates, frames);
    const { chosen, unmatched } = matched(candidates, frames);
    if (chosen.length === 0) throw new InputError(whyUnmatched(split));
    tally.leftOut.unmatched += unmatched;
    return chosen;
  }

  async function plan({ split, episodes, frames }: SplitShare, workers: ExportWorkers): Promise<SplitWork> {
    const { pool } = workers;
    observer.onNote?.(`Looking for frames in ${episodes.length} episodes, for ${split}`);
    const surveys: Candidate[][] = [];
    for await (const { candidates, leftOut } of pool.inOrder(episodes, ({ folder, key }) =>
      pool.call("surveyFrames", { folder, key, tags, keepHidden, vary }),
    )) {
      surveys.push(candidates);
      tally.leftOut.hidden += leftOut.hidden;
      tally.leftOut.unclear += leftOut.unclear;
    }
    const taken = new Set(choose(surveys.flat(), frames, split));
    function* chosenEpisodes(): Generator<ChosenEpisode> {
      for (const [i, episode] of episodes.entries()) {
        const chosen = surveys[i].filter((each) => taken.has(each)).map(({ index }) => index);
        if (chosen.length > 0) yield { ...episode, questions: { tags, chosen } };
      }
    }
    if (taken.size === 0) throw new InputError(whyEmpty(split));
    return { units: taken.size, batches: batchesOf(chosenEpisodes(), workers, count) };
  }

  const job = { episodes: sources.episodes, plan, settings: { tags, keepHidden }, tally, whyEmpty };
  const result = await exportConfig({ config: "subtask_states", ...job }, sources, options, observer);
  const missing = tags.filter((tag) => !tally.tags[tag] && !isCounterpart(tag));
  if (missing.length > 0)
    observer.onNote?.(
      `No frame is ${missing.join(" or ")}. ${result.rows === options.frames ? "More --frames may give some" : "docs/datasets.md says which runs give which tags"}`,
    );
  return result;
}
