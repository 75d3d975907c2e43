// Writes Parquet files that Hugging Face's `datasets` opens with their types, images included.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { SchemaElement } from "hyparquet";
import { fileWriter, ParquetWriter } from "hyparquet-writer";

const SCALARS = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  bool: { type: "BOOLEAN" },
  int32: { type: "INT32" },
  int64: { type: "INT64" },
  float32: { type: "FLOAT" },
  float64: { type: "DOUBLE" },
} as const;

/** `[type]` is a list, and an object a record of fields. An image's value is the bytes of its file. */
export type ColumnType = keyof typeof SCALARS | "image" | readonly [ColumnType] | Columns;
export interface Columns {
  readonly [name: string]: ColumnType;
}
export type Row<C extends Columns = Columns> = Record<keyof C, unknown>;

/** A reader holds a whole group, so groups of images are small. This is the size that `datasets` gives them. */
const GROUP_ROWS = 100;

const isList = (type: ColumnType): type is readonly [ColumnType] => Array.isArray(type);

const mapFields = (fields: Columns, change: (type: ColumnType, name: string) => unknown): object =>
  Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, change(type, name)]));

function elementsOf(name: string, type: ColumnType): SchemaElement[] {
  const element = { name, repetition_type: "OPTIONAL" } as const;
  if (type === "image")
    return [
      { ...element, num_children: 2 },
      { ...element, name: "bytes", type: "BYTE_ARRAY" },
      ...elementsOf("path", "string"),
    ];
  if (typeof type === "string") return [{ ...element, ...SCALARS[type] }];
  if (!isList(type))
    return [
      { ...element, num_children: Object.keys(type).length },
      ...Object.entries(type).flatMap((field) => elementsOf(...field)),
    ];
  return [
    { ...element, converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...elementsOf("element", type[0]),
  ];
}

function featureOf(type: ColumnType): object {
  if (type === "image") return { _type: "Image" };
  if (typeof type === "string") return { dtype: type, _type: "Value" };
  if (!isList(type)) return mapFields(type, featureOf);
  // `datasets` would turn a Sequence of records into a record of lists.
  const records = typeof type[0] === "object" && !isList(type[0]);
  return records ? [featureOf(type[0])] : { feature: featureOf(type[0]), _type: "Sequence" };
}

function stored(type: ColumnType, value: unknown): unknown {
  if (value === undefined || value === null) return null;
  if (type === "image") return { bytes: value, path: null };
  if (type === "int64") return BigInt(value as number);
  if (typeof type === "string") return value;
  return isList(type)
    ? (value as unknown[]).map((item) => stored(type[0], item))
    : mapFields(type, (field, name) => stored(field, (value as Row)[name]));
}

/** Takes rows one at a time, and holds one group of them. The file is whole after `close`. */
export class ParquetFile<C extends Columns> {
  readonly #columns: C;
  readonly #writer: ParquetWriter;
  #rows: Row<C>[] = [];

  constructor(path: string, columns: C, metadata: Record<string, unknown> = {}) {
    const entries = Object.entries(columns);
    const features = featureOf(columns);
    mkdirSync(dirname(path), { recursive: true });
    this.#columns = columns;
    this.#writer = new ParquetWriter({
      writer: fileWriter(path),
      schema: [
        { name: "root", num_children: entries.length },
        ...entries.flatMap(([name, type]) => elementsOf(name, type)),
      ],
      // Nearly all of the bytes are PNG files.
      codec: "UNCOMPRESSED",
      statistics: false,
      kvMetadata: Object.entries({ huggingface: { info: { features } }, ...metadata }).map(
        ([key, value]) => ({
          key,
          value: JSON.stringify(value),
        }),
      ),
    });
  }

  #flush(): void {
    const columnData = Object.entries(this.#columns).map(([name, type]) => ({
      name,
      data: this.#rows.map((row) => stored(type, row[name])),
      encoding: "PLAIN" as const,
      offsetIndex: false,
    }));
    this.#writer.write({ columnData });
    this.#rows = [];
  }

  add(row: Row<C>): void {
    if (this.#rows.push(row) === GROUP_ROWS) this.#flush();
  }

  close(): void {
    this.#flush();
    this.#writer.finish();
  }
}
