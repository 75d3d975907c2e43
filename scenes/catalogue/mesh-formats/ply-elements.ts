// Reads the tables of a PLY file, ASCII or binary.
import { checkTriangleLimit } from "./limit.ts";
import { decode, numberOf, statementsOf } from "./text.ts";

/** A property's values, in the order of the rows. */
export interface Column {
  name: string;
  type: string;
  /** For a list: the type of its length. */
  lengthType?: string;
  values: number[];
  lists: number[][];
}

export interface PlyFile {
  comments: string[];
  elements: { name: string; count: number; columns: Column[] }[];
}

type Getter = `get${"Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64"}`;

/** Each type's two names, its bytes, and how to read it. */
const TYPES = new Map<string, [number, Getter]>(
  (
    [
      ["char", "Int8", 1],
      ["uchar", "Uint8", 1],
      ["short", "Int16", 2],
      ["ushort", "Uint16", 2],
      ["int", "Int32", 4],
      ["uint", "Uint32", 4],
      ["float", "Float32", 4],
      ["double", "Float64", 8],
    ] as const
  ).flatMap(([name, sized, bytes]) =>
    [name, sized.toLowerCase()].map((each): [string, [number, Getter]] => [each, [bytes, `get${sized}`]]),
  ),
);
const MAX_HEADER_BYTES = 100_000;
const HEADER_END = /end_header[ \t]*(\r\n|\n|\r|$)/;
const cutShort = (): Error => new Error("it is cut short. Export it again");

function readHeader(text: string): PlyFile & { format: string } {
  const header: PlyFile & { format: string } = { format: "", comments: [], elements: [] };
  for (const { keyword, values, rest, line } of statementsOf(Buffer.from(text))) {
    if (keyword === "format") header.format = values[0];
    if (keyword === "comment") header.comments.push(rest);
    if (keyword !== "element" && keyword !== "property") continue;
    const [name, type, lengthType] = values[0] === "list" ? values.slice(1).reverse() : values.toReversed();
    const isValid =
      keyword === "element" ? /^\d+$/.test(values[1]) : TYPES.has(type) && TYPES.has(lengthType ?? type);
    if (!isValid) throw new Error(`line ${line}: "${keyword} ${rest.slice(0, 60)}" cannot be read`);
    if (keyword === "element")
      header.elements.push({ name: values[0], count: Number(values[1]), columns: [] });
    else header.elements.at(-1)?.columns.push({ name, type, lengthType, values: [], lists: [] });
  }
  return header;
}

function asciiReader(body: string): () => number {
  const words = body.matchAll(/\S+/g);
  return () => {
    const word = words.next().value?.[0];
    if (word === undefined) throw cutShort();
    const value = numberOf(word);
    // Scanners write "nan" for a normal that they do not know.
    if (Number.isNaN(value) && !/nan|inf/i.test(word)) throw new Error(`"${word.slice(0, 20)}" is no number`);
    return value;
  };
}

function binaryReader(body: Buffer, littleEndian: boolean): (type: string) => number {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  let at = 0;
  return (type) => {
    const [bytes, get] = TYPES.get(type) ?? [Infinity, "getUint8"];
    if (at + bytes > body.length) throw cutShort();
    at += bytes;
    return view[get](at - bytes, littleEndian);
  };
}

export function readElements(bytes: Buffer): PlyFile {
  const start = decode(bytes.subarray(0, MAX_HEADER_BYTES));
  const end = start.match(HEADER_END);
  if (!/^\s*ply\b/i.test(start) || !end)
    throw new Error("it is cut short, or is not a PLY file. Export it again");
  const { format, comments, elements } = readHeader(start.slice(0, end.index));
  if (!["ascii", "binary_little_endian", "binary_big_endian"].includes(format))
    throw new Error(`its format, "${format}", is none of PLY's`);
  const faces = elements.find(({ name }) => name === "face")?.count ?? 0;
  checkTriangleLimit(faces);
  // A point cloud can be huge, and nothing of it is of use.
  if (faces === 0) return { comments, elements: [] };
  // The first byte of binary data can look like the second of a Windows line ending.
  const endBytes = end[0].length - Number(end[1] === "\r\n" && !start.startsWith("ply\r\n"));
  const next =
    format === "ascii"
      ? asciiReader(decode(bytes).slice((end.index ?? 0) + end[0].length))
      : binaryReader(bytes.subarray(bytes.indexOf(end[0]) + endBytes), format === "binary_little_endian");
  for (const { count, columns } of elements) {
    for (let row = 0; row < count && columns.length > 0; row++) {
      for (const { type, lengthType, values, lists } of columns) {
        if (!lengthType) values.push(next(type));
        else {
          const list: number[] = [];
          for (let left = next(lengthType); left > 0; left--) list.push(next(type));
          lists.push(list);
        }
      }
    }
  }
  return { comments, elements };
}
