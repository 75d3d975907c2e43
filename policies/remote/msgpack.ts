// msgpack with NumPy's arrays in it, as each kind of server writes them.
import { Packr, Unpackr } from "msgpackr";
import { type RawArray, toNpy } from "./npy.ts";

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

/** Only a `Map` can have keys of the type bin. */
const withBinKeys = (fields: object): Map<Buffer, unknown> =>
  new Map(Object.entries(fields).map(([key, field]) => [Buffer.from(key), field]));

/** openpi wants an array's keys as bin, and vla-eval as str. GR00T and LADDER use the other two. */
const ARRAY_FORMATS = {
  bin: (array: RawArray) => withBinKeys({ __ndarray__: true, ...array }),
  str: (array: RawArray) => ({ __ndarray__: true, ...array }),
  npy: (array: RawArray) => ({ __ndarray_class__: true, as_npy: toNpy(array) }),
  "msgpack-numpy": ({ data, dtype, shape }: RawArray) =>
    withBinKeys(
      shape.length > 0
        ? { nd: true, type: dtype, kind: Buffer.alloc(0), shape, data }
        : // NumPy's float64 is a Python float, which a plain 0 or 1 would not become.
          { nd: false, type: "<f8", data: bytesOf(Float64Array.of(Buffer.from(data).readFloatLE())) },
    ),
};
export type ArrayFormat = keyof typeof ARRAY_FORMATS;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** A function as the `format` gives what stands in each array's place. */
export function encode(message: unknown, format: ArrayFormat | ((array: RawArray) => unknown)): Uint8Array {
  const written = typeof format === "string" ? ARRAY_FORMATS[format] : format;
  const prepared = (value: unknown): unknown => {
    if (value instanceof Tensor) {
      const { data, shape, dtype } = value;
      return written({ data: bytesOf(data), dtype: dtype === "uint8" ? "|u1" : "<f4", shape });
    }
    if (Array.isArray(value)) return value.map(prepared);
    // Past 32 bits a number would go as a float, which Python takes for no seed.
    if (Number.isInteger(value) && Number(value) >= 2 ** 32) return BigInt(Number(value));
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
