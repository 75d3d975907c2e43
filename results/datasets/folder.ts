// A dataset folder. A config is written under another name and renamed when whole, so a killed export leaves none.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../sim/errors.ts";
import { PARTIAL_ENDING, writeAtomically } from "../store/atomic.ts";
import { cardFor, type Making } from "./card.ts";
import { CONFIGS, type Config, type Split } from "./columns.ts";
import { type Columns, ParquetFile, type Row } from "./parquet.ts";

export const DATASET_VERSION = 1;
const MAKING = "export.json";
/** About 300 MB of PNG files. */
const SHARD_PIXELS = 2e8;

const stageOf = (folder: string, name: string): string => join(folder, `.${name}${PARTIAL_ENDING}`);
const contentsOf = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => !name.endsWith(PARTIAL_ENDING)) : [];
const configsIn = (folder: string): Config[] =>
  (Object.keys(CONFIGS) as Config[]).filter((config) => existsSync(join(folder, config, MAKING)));

/** Refuses a folder in which an export would replace anything. Only the two configs can share one. */
export function checkRoom(folder: string, config?: Config): void {
  const contents = contentsOf(folder);
  if (config && contents.includes(config))
    throw new InputError(`${join(folder, config)} is there already. Delete it, or choose another --out`);
  if (contents.length > 0 && !(config && configsIn(folder).length > 0))
    throw new InputError(`${folder} is not empty. Choose another --out`);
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

export interface SplitRows {
  split: Split;
  count: number;
  rows: AsyncIterable<Row>;
}

async function writeShards(
  folder: string,
  config: Config,
  side: number,
  { split, count, rows }: SplitRows,
): Promise<void> {
  const size = Math.ceil(SHARD_PIXELS / (side * side));
  const padded = (number: number): string => String(number).padStart(5, "0");
  let file: ParquetFile<Columns> | undefined;
  let written = 0;
  for await (const row of rows) {
    if (written % size === 0) {
      file?.close();
      const name = `${split}-${padded(written / size)}-of-${padded(Math.ceil(count / size))}.parquet`;
      file = new ParquetFile(join(folder, name), CONFIGS[config]);
    }
    file?.add(row);
    written++;
  }
  file?.close();
}

/** `making` is called when the rows have been written. */
export async function writeConfig(
  folder: string,
  config: Config,
  side: number,
  splits: readonly SplitRows[],
  making: () => Making,
): Promise<void> {
  await staged(folder, [config], async (stage) => {
    for (const split of splits) await writeShards(join(stage, config), config, side, split);
    writeFileSync(join(stage, config, MAKING), `${JSON.stringify(making(), null, 2)}\n`);
  });
  const makings = configsIn(folder).map(
    (each) => [each, JSON.parse(readFileSync(join(folder, each, MAKING), "utf8"))] as const,
  );
  writeAtomically(join(folder, "README.md"), cardFor(makings));
}
