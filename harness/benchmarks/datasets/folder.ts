// A dataset folder. A config is written under another name and renamed when whole, so a killed export leaves none.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PARTIAL_ENDING, writeAtomically } from "../../../sim/atomic.ts";
import { InputError } from "../../../sim/errors.ts";
import { type ConfigInfo, cardFor, isUnedited } from "./card.ts";
import { CONFIGS, type Config, type Split } from "./columns.ts";
import { type Columns, ParquetFile, type Row } from "./parquet.ts";

export const DATASET_VERSION = 1;
const INFO_FILE = "export.json";
export const CARD = "README.md";
/** About 300 MB of PNG files. */
const SHARD_PIXELS = 2e8;

const stageOf = (folder: string, name: string): string => join(folder, `.${name}${PARTIAL_ENDING}`);
const contentsOf = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => !name.endsWith(PARTIAL_ENDING)) : [];
const configsIn = (folder: string): Config[] =>
  (Object.keys(CONFIGS) as Config[]).filter((config) => existsSync(join(folder, config, INFO_FILE)));

const infoOf = (folder: string, config: Config): ConfigInfo =>
  JSON.parse(readFileSync(join(folder, config, INFO_FILE), "utf8"));

/** Refuses a folder in which an export would replace anything. Configs can share one if their test share is the same. */
export function checkNoOverwrite(folder: string, config?: Config, testShare?: number): void {
  const card = join(folder, CARD);
  const contents = contentsOf(folder).filter(
    (name) => !(config && name === CARD && isUnedited(readFileSync(card, "utf8"))),
  );
  if (contents.length === 0) return;
  if (config && contents.includes(config))
    throw new InputError(`${join(folder, config)} is there already. Delete it, or choose another --out`);
  const [other] = configsIn(folder);
  if (!config || !other) throw new InputError(`${folder} is not empty. Choose another --out`);
  if (contents.includes(CARD))
    throw new InputError(`${card} has been edited, and this export would write it anew. Move it away first`);
  const theirs = infoOf(folder, other).settings.testShare;
  if (theirs !== testShare)
    throw new InputError(
      `${join(folder, other)} was made with --test-share ${theirs}. Give the same, so that no task is in both splits`,
    );
}

/** Lets `write` fill a hidden folder, and then moves its `entries` into `folder`, in order. */
export async function staged(
  folder: string,
  entries: readonly string[],
  write: (stage: string) => Promise<void>,
): Promise<void> {
  const stage = stageOf(folder, entries[0]);
  rmSync(stage, { recursive: true, force: true });
  mkdirSync(stage, { recursive: true });
  try {
    await write(stage);
    for (const entry of entries) renameSync(join(stage, entry), join(folder, entry));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** `side` is that of each picture. */
export interface RowLayout {
  columns: Columns;
  side: number;
}

/** A file's name has the number of files, so each is renamed at the end. */
async function writeShards(
  folder: string,
  { columns, side }: RowLayout,
  [split, rows]: [Split, AsyncIterable<Row>],
): Promise<void> {
  const size = Math.ceil(SHARD_PIXELS / (side * side));
  const padded = (number: number): string => String(number).padStart(5, "0");
  const stems: string[] = [];
  let file: ParquetFile<Columns> | undefined;
  let written = 0;
  for await (const row of rows) {
    if (written++ % size === 0) {
      file?.close();
      stems.push(join(folder, `${split}-${padded(stems.length)}`));
      file = new ParquetFile(stems[stems.length - 1], columns);
    }
    file?.add(row);
  }
  file?.close();
  for (const stem of stems) renameSync(stem, `${stem}-of-${padded(stems.length)}.parquet`);
}

/** `provenance` is called when the rows have been written. */
export async function writeConfig(
  folder: string,
  config: Config,
  layout: RowLayout,
  splits: ReadonlyMap<Split, AsyncIterable<Row>>,
  info: () => ConfigInfo,
): Promise<void> {
  await staged(folder, [config], async (stage) => {
    for (const split of splits) await writeShards(join(stage, config), layout, split);
    writeFileSync(join(stage, config, INFO_FILE), `${JSON.stringify(info(), null, 2)}\n`);
  });
  const configs = configsIn(folder).map((each) => [each, infoOf(folder, each)] as const);
  writeAtomically(join(folder, CARD), cardFor(configs));
}
