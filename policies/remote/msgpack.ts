// msgpack with NumPy's arrays in it, as openpi and vla-eval write them.
import { Packr, Unpackr } from "msgpackr";
import { z } from "zod";

/** An array on its way to a server. */
export class Tensor {
  readonly data: Uint8Array | Float32Array;
  readonly shape: number[];

  constructor(data: Uint8Array | Float32Array, shape: number[] = [data.length]) {
    this.data = data;
    this.shape = shape;
  }

  get dtype(): string {
    return this.data instanceof Uint8Array ? "uint8" : "float32";
  }
}

const MAX_NESTING = 32;

const packer = new Packr({ useRecords: false, variableMapSize: true });
const unpacker = new Unpackr({ useRecords: false, mapsAsObjects: false, int64AsType: "number" });

/** openpi wants an array's four keys as bin, and vla-eval as str. Only a `Map` can have the former. */
export function encode(message: unknown, arrayKeys: "bin" | "str"): Uint8Array {
  const prepared = (value: unknown): unknown => {
    if (value instanceof Tensor) {
      const { data, shape, dtype } = value;
      const fields = {
        __ndarray__: true,
        data: Buffer.from(data.buffer, data.byteOffset, data.byteLength),
        dtype: dtype === "uint8" ? "|u1" : "<f4",
        shape,
      };
      return new Map(
        Object.entries(fields).map(([key, field]) => [arrayKeys === "bin" ? Buffer.from(key) : key, field]),
      );
    }
    return value && typeof value === "object"
      ? new Map(Object.entries(value).map(([key, field]) => [key, prepared(field)]))
      : value;
  };
  return packer.pack(prepared(message));
}

function plain(value: unknown, depth: number): unknown {
  if (depth > MAX_NESTING) throw new Error(`it is nested more than ${MAX_NESTING} deep`);
  if (value instanceof Map)
    return Object.fromEntries([...value].map(([key, field]) => [String(key), plain(field, depth + 1)]));
  return Array.isArray(value) ? value.map((item) => plain(item, depth + 1)) : value;
}

/** Maps become objects, whether their keys are bin or str. */
export const decode = (bytes: Uint8Array): unknown => plain(unpacker.unpack(bytes), 0);

/** An array from a server, in row order. */
export interface Numbers {
  values: number[];
  shape: number[];
  dtype: string;
}

const DTYPES = {
  "<f4": ["float32", Float32Array],
  "<f8": ["float64", Float64Array],
  "<i4": ["int32", Int32Array],
  "<i8": ["int64", BigInt64Array],
} as const;

const ndarray = z.object({
  data: z.instanceof(Uint8Array),
  dtype: z.string(),
  shape: z.array(z.int().min(0)),
});
const isNumber = (value: unknown): value is number => typeof value === "number";

/** A NumPy array, or lists of numbers. For anything else it throws what is wrong. */
export function readNumbers(value: unknown): Numbers {
  if (Array.isArray(value)) {
    if (value.every(isNumber)) return { values: value, shape: [value.length], dtype: "list" };
    const rows = value.map(readNumbers);
    if (rows.some(({ shape }) => shape.join() !== rows[0].shape.join()))
      throw new Error("its rows differ in length");
    return {
      values: rows.flatMap(({ values }) => values),
      shape: [rows.length, ...rows[0].shape],
      dtype: "list",
    };
  }
  const { data: array } = ndarray.safeParse(value);
  if (!array) throw new Error("it is no array of numbers");
  const { data, dtype, shape } = array;
  if (!Object.hasOwn(DTYPES, dtype)) throw new Error(`its type is ${dtype}. Send float32 or float64`);
  const [name, Typed] = DTYPES[dtype as keyof typeof DTYPES];
  if (data.length !== shape.reduce((bytes, side) => bytes * side, Typed.BYTES_PER_ELEMENT))
    throw new Error(`its ${data.length} bytes do not fit its shape`);
  // The bytes are copied, since they may be unaligned within the message.
  return { values: [...new Typed(new Uint8Array(data).buffer)].map(Number), shape, dtype: name };
}
