// Exports the two configs of LADDER's layout.
import { type Config, SPLITS, type Split } from "../../results/datasets/columns.ts";
import { checkRoom, DATASET_VERSION, type SplitRows, writeConfig } from "../../results/datasets/folder.ts";
import type { Tag } from "../../results/datasets/moments.ts";
import type { Row } from "../../results/datasets/parquet.ts";
import { byLot, countClasses, LEFT_OUT, lotOf, quotas, splitOf } from "../../results/datasets/selection.ts";
import { keyOf } from "../../results/record.ts";
import { sum } from "../../results/statistics.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { VERSIONS } from "../versions.ts";
import type { Checked, ExportResult } from "./options.ts";
import type { Source, Sources } from "./sources.ts";
import { type Studio, withStudio } from "./studio.ts";

/** What a vision-language model gets in the loop. */
const DEFAULT_SIDE = 448;
/** These start from the very picture that the plain episode has. */
const UNSEEN_PERTURBATIONS = ["physics", "noise", "delay", "disturbance"];

interface Share {
  split: Split;
  episodes: Source[];
  frames: number;
}

interface Choice {
  split: Split;
  count: number;
  picks: Iterable<Source & { questions?: { tags: Tag[]; chosen: boolean[] } }>;
}

function divide(episodes: readonly Source[], { testShare, frames }: Checked<"decomposition">): Share[] {
  const testFrames = Math.round(testShare * (frames ?? 0));
  return SPLITS.slice(0, testShare > 0 ? 2 : 1).map((split) => {
    const own = episodes.filter(({ key }) => splitOf(key.task, testShare) === split);
    if (own.length === 0) {
      const lots = [...new Set(episodes.map(({ key }) => key.task))].map((task) => 100 * lotOf(task));
      const [least, most] = [Math.ceil(Math.min(...lots)) / 100, Math.floor(Math.max(...lots)) / 100];
      throw new InputError(
        `--test-share ${testShare} leaves no task of these runs in ${split}. Use more tasks${least <= most ? `, or a share from ${least} to ${most}` : ""}`,
      );
    }
    const wanted = frames === undefined ? Infinity : split === "test" ? testFrames : frames - testFrames;
    return { split, episodes: own, frames: Math.max(1, wanted) };
  });
}

async function write(
  config: Config,
  choices: readonly Choice[],
  { runs }: Sources,
  { out, imageSize: side = DEFAULT_SIDE, frames, testShare }: Checked<"decomposition">,
  { pool, renderer, withPort }: Studio,
  observer: Observer,
  more: { settings?: object; tally?: object; count?(row: Row): void } = {},
): Promise<ExportResult> {
  const rows = sum(choices.map(({ count }) => count));
  const empty = choices.find(({ count }) => count === 0);
  if (empty)
    throw new InputError(
      `no frame of these runs, in ${empty.split}, has those tags and an answer that can be seen. docs/datasets.md says which runs give which`,
    );
  if (frames !== undefined && rows < frames)
    observer.onNote?.(`These runs give ${rows} of the ${frames} frames. More seeds would give more`);
  let [done, episodes] = [0, 0];
  async function* rowsOf({ picks }: Choice): AsyncGenerator<Row> {
    for await (const drawn of pool.inOrder(picks, (pick) =>
      withPort((port) => pool.call("drawRows", { ...pick, renderer, side, port })),
    )) {
      for (const row of drawn) more.count?.(row);
      yield* drawn;
      episodes++;
      done += drawn.length;
      observer.onProgress?.(done, rows);
    }
  }
  const splits = Object.fromEntries(choices.map(({ split, count }) => [split, count]));
  observer.onProgress?.(0, rows);
  const parts = choices.map((choice): SplitRows => ({ ...choice, rows: rowsOf(choice) }));
  await writeConfig(out, config, side, parts, () => ({
    formatVersion: DATASET_VERSION,
    version: VERSIONS.tableloop,
    runs,
    settings: { imageSize: side, renderer, frames, testShare, ...more.settings },
    episodes,
    splits,
    ...more.tally,
  }));
  return { out, rows, episodes, splits, ...more.tally };
}

export function exportDecomposition(
  sources: Sources,
  options: Checked<"decomposition">,
  observer: Observer,
): Promise<ExportResult> {
  checkRoom(options.out, "decomposition", options.testShare);
  const seen = sources.episodes.filter(({ key }) => !UNSEEN_PERTURBATIONS.includes(key.perturbation));
  const scenes = [...new Map(seen.map((each) => [keyOf(each.key) + each.taskHash, each])).values()];
  const choices = divide(scenes, options).map(({ split, episodes, frames }): Choice => {
    const count = Math.min(frames, episodes.length);
    return { split, count, picks: episodes.filter(byLot(episodes.length, count, "scenes")) };
  });
  return withStudio(scenes.length, options, (studio) =>
    write("decomposition", choices, sources, options, studio, observer),
  );
}

export function exportSubtaskStates(
  sources: Sources,
  options: Checked<"subtask-states">,
  observer: Observer,
): Promise<ExportResult> {
  const { out, tags, keepHidden } = options;
  checkRoom(out, "subtask_states", options.testShare);
  const shares = divide(sources.episodes, options);
  const tally = {
    labels: { done: 0, notDone: 0 },
    tags: {} as Record<string, number>,
    leftOut: { hidden: 0, unclear: 0 },
  };

  async function choose({ split, episodes, frames }: Share, { pool }: Studio): Promise<Choice> {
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
    function* picks(): Choice["picks"] {
      for (const [i, episode] of episodes.entries()) {
        const chosen = surveys[i].map((each) => takers[each]());
        if (chosen.includes(true)) yield { ...episode, questions: { tags, chosen } };
      }
    }
    return { split, count: sum(wanted), picks: picks() };
  }

  const count = (row: Row): void => {
    tally.labels[row.label ? "done" : "notDone"]++;
    for (const tag of row.tags as Tag[]) tally.tags[tag] = (tally.tags[tag] ?? 0) + 1;
  };
  return withStudio(sources.episodes.length, options, async (studio) => {
    const choices: Choice[] = [];
    for (const share of shares) choices.push(await choose(share, studio));
    const result = await write("subtask_states", choices, sources, options, studio, observer, {
      settings: { tags, keepHidden },
      tally,
      count,
    });
    const missing = tags.filter((tag) => !tally.tags[tag]);
    if (missing.length > 0)
      observer.onNote?.(
        `No frame is ${missing.join(" or ")}. ${result.rows === options.frames ? "More --frames may give some" : "docs/datasets.md says which runs give which tags"}`,
      );
    return result;
  });
}
