// Reads the numbers in a server's answer: NumPy's arrays and scalars, and lists of them.
import { z } from "zod";
import { Tensor } from "./msgpack.ts";
import { fromNpy, type RawArray } from "./npy.ts";

/** An array from a server, in row order. */
export interface Numbers {
  values: number[];
  shape: number[];
  dtype: string;
}

/** IEEE 754's half precision: a sign, five bits of exponent and ten of fraction. */
function fromFloat16(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** The upper half of a float32. */
const fromBfloat16 = (bits: number): number => new Float32Array(Uint32Array.of(bits << 16).buffer)[0];

type Read = (view: DataView, offset: number, littleEndian: boolean) => number | bigint;

/** By NumPy's letter for the kind, and the size in bytes. */
const DTYPES: Record<string, [name: string, read: Read]> = {
  f2: ["float16", (view, ...at) => fromFloat16(view.getUint16(...at))],
  f4: ["float32", (view, ...at) => view.getFloat32(...at)],
  f8: ["float64", (view, ...at) => view.getFloat64(...at)],
  // NumPy has no letter for JAX's bfloat16, and calls it two raw bytes.
  V2: ["bfloat16", (view, ...at) => fromBfloat16(view.getUint16(...at))],
  i1: ["int8", (view, offset) => view.getInt8(offset)],
  i2: ["int16", (view, ...at) => view.getInt16(...at)],
  i4: ["int32", (view, ...at) => view.getInt32(...at)],
  i8: ["int64", (view, ...at) => view.getBigInt64(...at)],
  u1: ["uint8", (view, offset) => view.getUint8(offset)],
  u2: ["uint16", (view, ...at) => view.getUint16(...at)],
  u4: ["uint32", (view, ...at) => view.getUint32(...at)],
  u8: ["uint64", (view, ...at) => view.getBigUint64(...at)],
  b1: ["bool", (view, offset) => view.getUint8(offset)],
};

const bytes = z.instanceof(Uint8Array);
const sides = z.array(z.int().min(0));
/** msgpack-numpy gives a type as a list of fields if it is bfloat16, or if the data is a pickle, which is never opened. */
const numpyType = z.union([
  z.string(),
  z.tuple([z.tuple([z.string(), z.string()])]).transform(([[, type]]) => type),
]);
const ndarray = z.union([
  z.object({ data: bytes, dtype: z.string(), shape: sides }),
  z
    .object({ nd: z.boolean(), data: bytes, type: numpyType, shape: sides.default([]) })
    .transform(({ data, type, shape }) => ({ data, dtype: type, shape })),
]);
const npyFile = z.object({ as_npy: bytes });
const plainScalar = z.custom<number | boolean>((value) => ["number", "boolean"].includes(typeof value));
/** openpi wraps a NumPy scalar, which is what `list(array)` holds. */
const scalar = z.union([
  plainScalar,
  z.object({ __npgeneric__: z.literal(true), data: plainScalar }).transform(({ data }) => data),
]);

/** Where the number that is `index` in row order lies in column order. */
function inColumnOrder(index: number, shape: readonly number[]): number {
  let [rest, place] = [index, 0];
  for (const side of [...shape].reverse())
    [rest, place] = [Math.floor(rest / side), place * side + (rest % side)];
  return place;
}

function readArray({ data, dtype, shape, columnOrder }: RawArray): Numbers {
  const [order, code, size] = [dtype[0], dtype.slice(1), Number(dtype.slice(2))];
  if (!Object.hasOwn(DTYPES, code))
    throw new Error(`its type is ${dtype}. Send whole numbers, or floats of 16, 32 or 64 bits`);
  if (data.length !== shape.reduce((total, side) => total * side, size))
    throw new Error(`its ${data.length} bytes do not fit its shape`);
  const [name, read] = DTYPES[code];
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const values = Array.from({ length: data.length / size }, (_, i) =>
    read(view, (columnOrder ? inColumnOrder(i, shape) : i) * size, order !== ">"),
  );
  return { values: values.map(Number), shape, dtype: name };
}

/** For anything but numbers it throws what is wrong. */
export function readNumbers(value: unknown): Numbers {
  if (value instanceof Tensor) return { values: [...value.data], shape: value.shape, dtype: value.dtype };
  if (Array.isArray(value)) {
    const rows = value.map(readNumbers);
    if (rows.some(({ shape }) => shape.join() !== rows[0].shape.join()))
      throw new Error("its rows differ in length");
    return {
      values: rows.flatMap(({ values }) => values),
      shape: [rows.length, ...(rows[0]?.shape ?? [])],
      dtype: "list",
    };
  }
  const { data: single } = scalar.safeParse(value);
  if (single !== undefined) return { values: [Number(single)], shape: [], dtype: "number" };
  const { data: file } = npyFile.safeParse(value);
  if (file) return readArray(fromNpy(file.as_npy));
  const { data: array } = ndarray.safeParse(value);
  if (!array) throw new Error("it is no array of numbers");
  return readArray(array);
}
