// What the exports of configs share: splitting the episodes by task, and writing the rows, plain or as chat examples.

import { DEFAULT_COORDINATES, DEFAULT_IMAGE_SIDE } from "../../../policies/vlm/coordinates.ts";
import { readPrompts } from "../../../policies/vlm/prompts.ts";
import { groupBy } from "../../../results/group-by.ts";
import { keyOf } from "../../../results/record.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { readRecord } from "../../../results/store/records.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import { notUsed } from "../../run/setup/unused.ts";
import { VERSIONS } from "../../versions.ts";
import { type ChatSource, chatExamples } from "../datasets/chat.ts";
import { CONFIGS, type Config, SPLITS, type Split } from "../datasets/columns.ts";
import { checkNoOverwrite, DATASET_VERSION, writeConfig } from "../datasets/folder.ts";
import { cameraColumns, ownCameras } from "../datasets/own-cameras.ts";
import type { Row } from "../datasets/parquet.ts";
import { splitOf, testThreshold } from "../ladder/selection.ts";
import type { Checked, ExportResult } from "./options.ts";
import type { Source, Sources } from "./sources.ts";
import { type ExportWorkers, withWorkers } from "./workers.ts";

type Options = Checked<"decomposition"> & Partial<Checked<"grounded-plans">>;

/** These leave the first frame as it is in the unperturbed episode. */
const UNSEEN_PERTURBATIONS = ["physics", "noise", "delay", "disturbance"];

/** Groups the episodes that start from the same first frame. */
export function byScene({ episodes }: Sources): Source[][] {
  const seen = episodes.filter(({ key }) => !UNSEEN_PERTURBATIONS.includes(key.perturbation));
  return [...groupBy(seen, ({ key, taskHash }) => keyOf(key) + taskHash).values()];
}

/** The own cameras of any of the tasks. A task has the same ones in each episode. */
function camerasOf(episodes: readonly Source[]): string[] {
  const samples = new Map(episodes.map((each) => [each.key.task + each.taskHash, each])).values();
  const names = [...samples].flatMap(({ folder, key }) => ownCameras(readRecord(folder, key).scene.world));
  return [...new Set(names)].sort();
}

/** The episodes of one split, and how many rows it should get. */
export interface SplitShare {
  split: Split;
  episodes: Source[];
  frames: number;
}

/** In whole `unit`s, unless that would leave a split empty. */
function testFramesOf(frames: number, testShare: number, unit: number): number {
  if (testShare === 0) return 0;
  if (frames === 1) throw new InputError("--test-share makes two splits, so give --frames 2 or more");
  const whole = unit * Math.round((testShare * frames) / unit);
  if (whole > 0 && whole < frames) return whole;
  return Math.max(1, Math.min(frames - 1, Math.round(testShare * frames)));
}

export function divide(episodes: readonly Source[], { testShare, frames }: Options, unit = 1): SplitShare[] {
  const testFrames = frames === undefined ? 0 : testFramesOf(frames, testShare, unit);
  return SPLITS.slice(0, testShare > 0 ? 2 : 1).map((split) => {
    const own = episodes.filter(({ key }) => splitOf(key.task, testShare) === split);
    if (own.length === 0) {
      const thresholds = [...new Set(episodes.map(({ key }) => key.task))].map(
        (task) => 100 * testThreshold(task),
      );
      const [least, most] = [
        Math.ceil(Math.min(...thresholds)) / 100,
        Math.floor(Math.max(...thresholds)) / 100,
      ];
      throw new InputError(
        `--test-share ${testShare} leaves no task of these runs in ${split}. Use more tasks${least <= most ? `, or a share from ${least} to ${most}` : ""}`,
      );
    }
    const wanted = frames === undefined ? Infinity : split === "test" ? testFrames : frames - testFrames;
    return { split, episodes: own, frames: wanted };
  });
}

/** What is to be written to one split. */
export interface SplitWork {
  /** The total for the progress bar. */
  units: number;
  /** Each has the rows of one episode, or none. `source` tells the episodes apart. */
  batches: AsyncIterable<{ rows: Row[]; source?: string; units?: number }>;
}

/** What sets the export of one config apart. */
interface ConfigExport {
  config: ChatSource | "decomposition" | "objects";
  episodes: readonly Source[];
  /** Splits get whole multiples of this many rows, where they can. */
  unit?: number;
  plan(share: SplitShare, workers: ExportWorkers): SplitWork | Promise<SplitWork>;
  settings?: object;
  /** Counts for the card and the result. They are read once all rows are written. */
  tally?: object;
  /** The error for a split that gets no row. */
  whyEmpty(split: Split): string;
}

export async function exportConfig(
  job: ConfigExport,
  sources: Sources,
  options: Options,
  observer: Observer,
): Promise<ExportResult> {
  const {
    out,
    renderer = "raster",
    vary,
    frames,
    testShare,
    shard,
    coordinates = DEFAULT_COORDINATES,
  } = options;
  const { config: plain, episodes, unit, settings, tally } = job;
  const config: Config = options.chat ? `${plain as ChatSource}_chat` : plain;
  checkNoOverwrite(out, config, testShare);
  const shares = divide(episodes, options, unit);
  const imageSize = options.imageSize ?? DEFAULT_IMAGE_SIDE;
  const chat =
    config === plain ? undefined : { prompts: readPrompts(options.modelPrompts), coordinates, imageSize };
  const columns = { ...CONFIGS[config], ...cameraColumns(config, camerasOf(episodes)) };
  const splits: ExportResult["splits"] = {};
  const used = new Set<string | undefined>();
  let [done, total, made] = [0, 0, 0];
  async function* rowsOf(split: Split, { batches }: SplitWork): AsyncGenerator<Row> {
    for await (const { rows, source, units = 1 } of batches) {
      for (const row of rows) {
        const written = chat ? await chatExamples(plain as ChatSource, row, chat) : [row];
        splits[split] = (splits[split] ?? 0) + written.length;
        used.add(source);
        made++;
        yield* written;
      }
      done += units;
      observer.onProgress?.(done, total);
    }
    if (!splits[split]) throw new InputError(job.whyEmpty(split));
  }
  if (!chat)
    for (const note of notUsed(options, ["coordinates", "modelPrompts"], "it goes with --chat"))
      observer.onNote?.(note);
  // Any episode gives any number of causal questions.
  const isUnbounded = plain === "causal";
  await withWorkers(isUnbounded ? Infinity : episodes.length, imageSize, options, async (workers) => {
    const streams = new Map<Split, AsyncIterable<Row>>();
    for (const share of shares) {
      const work = await job.plan(share, workers);
      total += work.units;
      streams.set(share.split, rowsOf(share.split, work));
    }
    observer.onProgress?.(0, total);
    await writeConfig(out, config, { columns, side: imageSize }, streams, () => ({
      formatVersion: DATASET_VERSION,
      version: VERSIONS.tableloop,
      runs: sources.runs,
      settings: {
        imageSize,
        renderer,
        vary,
        frames,
        testShare,
        shard,
        ...(chat && { coordinates }),
        ...settings,
      },
      episodes: used.size,
      splits,
      ...tally,
    }));
  });
  if (frames !== undefined && !shard && !isUnbounded && made < frames)
    observer.onNote?.(`These runs give ${made} of the ${frames} frames. More seeds would give more`);
  return { out, rows: sum(Object.values(splits)), episodes: used.size, splits, ...tally };
}
