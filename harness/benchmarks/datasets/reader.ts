// Reads a dataset of ours, or LADDER's. Labels are read at once, and pictures a group at a time.

import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { z } from "zod";
import { LETTERS } from "../../../policies/vlm/questions.ts";
import { plainMessage } from "../../../scenes/task/yaml-file.ts";
import { COMMAND } from "../../../sim/command-name.ts";
import { InputError, messageOf } from "../../../sim/errors.ts";
import type { Config } from "./columns.ts";

const SHARD = /^(.+)-\d+-of-(\d+)\.parquet$/;
const MAX_SUBTASKS = 200;
const LADDER_CONFIGS: Config[] = ["subtask_states", "decomposition"];

const whole = z.union([z.int(), z.bigint()]).transform(Number);
const orElse = <T>(schema: z.ZodType<T>, absent: T): z.ZodType<T> =>
  schema.nullish().transform((value) => value ?? absent);
const number = z.number();

const labelsSchema = z
  .object({
    id: z.union([z.string(), whole.transform(String)]),
    scene: z.string(),
    instruction: z.string().default(""),
    subtasks: z.array(z.string()).min(1).max(MAX_SUBTASKS).default([]),
    benchmark: orElse(z.string(), ""),
    family: orElse(z.string(), ""),
    ordered: orElse(z.boolean(), false),
    revisits: z
      .boolean()
      .nullish()
      .transform((value) => value ?? undefined),
    objects: orElse(z.array(z.string()), []),

    achieved: z.array(z.boolean()).optional(),
    query_idx: orElse(whole, 0),
    label: z.boolean().optional(),
    tags: orElse(z.array(z.string()), []),
    reasons: orElse(z.array(z.string()), []),
    visible: orElse(z.array(z.boolean()), []),
    mark_point: z.tuple([number, number]).nullish(),
    mark_box: z.tuple([number, number, number, number]).nullish(),

    implicit_instruction: z.string().nullish(),
    length_bin: z.string().default(""),
    key: z.string().default(""),

    dimension: z.string().default(""),
    type: z.string().default(""),
    question: z.string().default(""),
    options: z.array(z.string()).length(LETTERS.length).default([]),
    answer: z.enum(LETTERS).optional(),
    reasoning: orElse(z.string(), ""),
  })
  .refine(
    ({ subtasks, achieved = subtasks }) => achieved.length === subtasks.length,
    "achieved and subtasks differ in length",
  )
  .refine(
    ({ subtasks, query_idx }) => subtasks.length === 0 || query_idx in subtasks,
    "query_idx is none of the subtasks",
  )
  .refine(
    ({ label, achieved, query_idx }) => label === undefined || !achieved || label === achieved[query_idx],
    "label is not achieved[query_idx]",
  );

/** A row without its pictures. A column that was not needed can be missing, and then has a neutral value. */
export type Labels = z.output<typeof labelsSchema>;

/** A row's pictures, as files. */
export interface Pictures {
  main: Uint8Array;
  wrist?: Uint8Array;
  /** Those of the dataset's other cameras, by name. A row's task may lack some. */
  own?: ReadonlyMap<string, Uint8Array | undefined>;
  /** The pictures after the first, if the row has several from the main camera. */
  further?: Uint8Array[];
}

const picture = z.object({ bytes: z.instanceof(Uint8Array).nullish() }).nullish();
const picturesSchema = z.object({
  image_main: picture,
  image_wrist: picture,
  images: z.array(picture).nullish(),
});

const CAMERA_COLUMN = /^image_(?!main$|wrist$)/;

/** Another dataset's column with such a name may hold anything, such as a size. */
const ownPictures = (row: object): Pictures["own"] =>
  new Map(
    Object.entries(row)
      .filter(([column]) => CAMERA_COLUMN.test(column))
      .map(([column, value]) => [
        column.replace(CAMERA_COLUMN, ""),
        picture.safeParse(value).data?.bytes ?? undefined,
      ]),
  );

interface Shard {
  path: string;
  file: AsyncBuffer;
  metadata: FileMetaData;
  columns: string[];
}

const isShard = (name: string): boolean => SHARD.test(name) && !name.startsWith(".");

const isFolder = (path: string): boolean | undefined =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** The Parquet files in a dataset folder or a config's own folder, or the one file given. The split is `test` by default, if there is one. */
function shardPaths(path: string, config: Config, wanted?: string): string[] {
  if (isFolder(path) === undefined) throw new InputError(`${path}: no such folder`);
  if (!isFolder(path)) return [path];
  const folder = isFolder(join(path, config)) ? join(path, config) : path;
  const shards = readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const [, split, count] = SHARD.exec(name) ?? [];
      return isShard(name) ? [{ name, split, count: Number(count) }] : [];
    });
  const splits = [...new Set(shards.map(({ split }) => split))];
  if (splits.length === 0 && isFolder(join(path, `${config}_chat`)))
    throw new InputError(
      `${path} has only the chat examples of ${config}, which are for training. Export it without --chat too`,
    );
  if (splits.length === 0)
    throw new InputError(
      `${path} has no files like ${config}/train-00000-of-00001.parquet. See: ${COMMAND} export ${config.replace("_", "-")}`,
    );
  const split = wanted?.toLowerCase() ?? (splits.includes("test") ? "test" : splits[0]);
  const chosen = shards.filter((shard) => shard.split === split);
  if (chosen.length === 0)
    throw new InputError(`${folder} has no split "${wanted}". It has: ${splits.join(", ")}`);
  if (chosen.some(({ count }) => count !== chosen.length))
    throw new InputError(
      `${folder} has ${chosen.length} files of the split ${split}, but their names say ${chosen[0].count}`,
    );
  return chosen.map(({ name }) => join(folder, name));
}

const unreadable =
  (path: string) =>
  (thrown: unknown): never => {
    const cause = messageOf(thrown);
    const hint = cause.includes("codec") ? "Save it with Snappy compression" : "A download may be unfinished";
    throw new InputError(`${path} cannot be read as Parquet (${cause}). ${hint}`);
  };

async function openShard(path: string, needed: readonly string[]): Promise<Shard> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(unreadable(path));
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  const missing = needed.filter((name) => !columns.includes(name));
  if (missing.length > 0) throw new InputError(`${path} lacks a needed column: ${missing.join(", ")}`);
  return { path, file, metadata, columns };
}

async function readRows<T>(
  { path, file, metadata, columns }: Shard,
  schema: z.ZodType<T> & { shape: object },
  rowStart = 0,
  rowEnd?: number,
): Promise<T[]> {
  const wanted = columns.filter((name) => Object.hasOwn(schema.shape, name));
  const rows = await parquetReadObjects({
    file,
    metadata,
    columns: wanted,
    rowStart,
    rowEnd,
    utf8: false,
  }).catch(unreadable(path));
  return rows.map((row, i) => {
    const { data, error } = schema.safeParse(row, { error: plainMessage });
    if (!error) return data;
    const [issue] = error.issues;
    throw new InputError(
      [`${path}, row ${rowStart + i}`, ...issue.path.slice(0, 1), issue.message].join(": "),
    );
  });
}

/** The column `revisits` by scene. LADDER has it only in its decomposition config, in the folder next to the file's. */
async function revisitsBeside(file: string): Promise<Map<string, boolean | undefined>> {
  const folder = join(dirname(file), "..", "decomposition");
  const revisits = new Map<string, boolean | undefined>();
  for (const name of isFolder(folder) ? readdirSync(folder).filter(isShard) : [])
    for (const row of await readRows(await openShard(join(folder, name), ["id", "scene"]), labelsSchema))
      revisits.set(row.scene, row.revisits);
  return revisits;
}

export class Dataset {
  readonly rows: Labels[];
  readonly #shards: Shard[];

  private constructor(rows: Labels[], shards: Shard[]) {
    this.rows = rows;
    this.#shards = shards;
  }

  /** `needed` lists the required columns, other than those that name a row and its task. */
  static async open(
    path: string,
    config: Config,
    needed: readonly string[],
    split?: string,
  ): Promise<Dataset> {
    const shards: Shard[] = [];
    const rows = new Map<string, Labels>();
    for (const each of shardPaths(path, config, split)) {
      const shard = await openShard(each, [
        "id",
        "scene",
        ...(LADDER_CONFIGS.includes(config) ? ["instruction", "subtasks"] : []),
        ...needed,
      ]);
      shards.push(shard);
      for (const row of await readRows(shard, labelsSchema)) {
        if (rows.has(row.id)) throw new InputError(`${each}: the id "${row.id}" is on two rows`);
        rows.set(row.id, row);
      }
    }
    if (config === "subtask_states" && !shards[0].columns.includes("revisits")) {
      const revisits = await revisitsBeside(shards[0].path);
      for (const row of rows.values()) row.revisits = revisits.get(row.scene);
    }
    return new Dataset([...rows.values()], shards);
  }

  get split(): string {
    return basename(this.#shards[0].path).replace(SHARD, "$1");
  }

  /** Each file's name and size. */
  get files(): [string, number][] {
    return this.#shards.map(({ path, file }) => [basename(path), file.byteLength]);
  }

  /** The `wanted` rows in the files' order, each with its pictures. */
  async *withPictures(wanted: ReadonlySet<Labels>): AsyncGenerator<[Labels, Pictures]> {
    let next = 0;
    for (const shard of this.#shards) {
      const own = shard.columns.filter((name) => CAMERA_COLUMN.test(name));
      const schema = picturesSchema.extend(
        Object.fromEntries(own.map((name) => [name, z.unknown()])) as Record<never, never>,
      );
      let start = 0;
      for (const { num_rows } of shard.metadata.row_groups) {
        const rows = this.rows.slice(next, next + Number(num_rows));
        const found = rows.some((row) => wanted.has(row))
          ? await readRows(shard, schema, start, start + rows.length)
          : [];
        for (const [i, { image_main, image_wrist, images }] of found.entries()) {
          if (!wanted.has(rows[i])) continue;
          const [main, ...further] = (images ?? [image_main]).map((image) => image?.bytes);
          if (!main || !further.every((bytes) => bytes instanceof Uint8Array))
            throw new InputError(
              `${shard.path}, row ${start + i}: ${images ? "images" : "image_main"} has no bytes`,
            );
          yield [
            rows[i],
            { main, further, wrist: image_wrist?.bytes ?? undefined, own: ownPictures(found[i]) },
          ];
        }
        start += rows.length;
        next += rows.length;
      }
    }
  }
}
