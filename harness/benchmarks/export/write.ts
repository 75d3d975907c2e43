// What the exports of configs share: splitting the episodes by task, and writing the rows, plain or as chat examples.

import { DEFAULT_COORDINATES, DEFAULT_IMAGE_SIDE } from "../../../policies/vlm/coordinates.ts";
import { readPrompts } from "../../../policies/vlm/prompts.ts";
import { groupBy } from "../../../results/group-by.ts";
import { keyOf } from "../../../results/record.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import { notUsed } from "../../run/setup/unused.ts";
import { VERSIONS } from "../../versions.ts";
import { type ChatSource, chatExamples } from "../datasets/chat.ts";
import { type Config, SPLITS, type Split } from "../datasets/columns.ts";
import { checkRoom, DATASET_VERSION, writeConfig } from "../datasets/folder.ts";
import type { Row } from "../datasets/parquet.ts";
import { lotOf, splitOf } from "../ladder/selection.ts";
import type { Checked, ExportResult } from "./options.ts";
import type { Source, Sources } from "./sources.ts";

export type Options = Checked<"decomposition"> & Partial<Checked<"grounded-plans">>;

/** These start from the very picture that the plain episode has. */
const UNSEEN_PERTURBATIONS = ["physics", "noise", "delay", "disturbance"];

export const sideOf = ({ imageSize }: Options): number => imageSize ?? DEFAULT_IMAGE_SIDE;

/** The episodes of each scene that has a first picture of its own. */
export function byScene({ episodes }: Sources): Source[][] {
  const seen = episodes.filter(({ key }) => !UNSEEN_PERTURBATIONS.includes(key.perturbation));
  return [...groupBy(seen, ({ key, taskHash }) => keyOf(key) + taskHash).values()];
}

export interface Share {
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

export function divide(episodes: readonly Source[], { testShare, frames }: Options, unit = 1): Share[] {
  const testFrames = frames === undefined ? 0 : testFramesOf(frames, testShare, unit);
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
    return { split, episodes: own, frames: wanted };
  });
}

type Plain = ChatSource | "decomposition";

const configOf = (plain: Plain, { chat }: Options): Config =>
  chat && plain !== "decomposition" ? `${plain}_chat` : plain;

export const checkOut = (plain: Plain, options: Options): void =>
  checkRoom(options.out, configOf(plain, options), options.testShare);

export interface Part {
  split: Split;
  /** Of the progress bar. */
  units: number;
  /** Each has the rows of one episode, or none. */
  batches: AsyncIterable<{ rows: Row[]; source: string; units: number }>;
}

/** `whyEmpty` ends the message for a split that gets no row. `tally` is read once all are written. */
export async function write(
  plain: Plain,
  parts: readonly Part[],
  { runs }: Sources,
  options: Options,
  observer: Observer,
  more: { settings?: object; tally?: object; whyEmpty(split: Split): string },
): Promise<ExportResult> {
  const { out, renderer = "raster", frames, testShare, shard, coordinates = DEFAULT_COORDINATES } = options;
  const [config, imageSize, total] = [
    configOf(plain, options),
    sideOf(options),
    sum(parts.map(({ units }) => units)),
  ];
  const chat =
    config === plain ? undefined : { prompts: readPrompts(options.modelPrompts), coordinates, imageSize };
  const splits: ExportResult["splits"] = {};
  const sources = new Set<string>();
  let [done, made] = [0, 0];
  async function* rowsOf({ split, batches }: Part): AsyncGenerator<Row> {
    for await (const { rows, source, units } of batches) {
      for (const row of rows) {
        const written = chat ? await chatExamples(plain as ChatSource, row, chat) : [row];
        splits[split] = (splits[split] ?? 0) + written.length;
        sources.add(source);
        made++;
        yield* written;
      }
      done += units;
      observer.onProgress?.(done, total);
    }
    if (!splits[split]) throw new InputError(more.whyEmpty(split));
  }
  if (!chat)
    for (const note of notUsed(options, ["coordinates", "modelPrompts"], "it goes with --chat"))
      observer.onNote?.(note);
  observer.onProgress?.(0, total);
  await writeConfig(
    out,
    config,
    imageSize,
    parts.map((part) => ({ split: part.split, rows: rowsOf(part) })),
    () => ({
      formatVersion: DATASET_VERSION,
      version: VERSIONS.tableloop,
      runs,
      settings: {
        imageSize,
        renderer,
        frames,
        testShare,
        shard,
        ...(chat && { coordinates }),
        ...more.settings,
      },
      episodes: sources.size,
      splits,
      ...more.tally,
    }),
  );
  // Any episode gives any number of questions.
  if (frames !== undefined && !shard && plain !== "causal" && made < frames)
    observer.onNote?.(`These runs give ${made} of the ${frames} frames. More seeds would give more`);
  return { out, rows: sum(Object.values(splits)), episodes: sources.size, splits, ...more.tally };
}
