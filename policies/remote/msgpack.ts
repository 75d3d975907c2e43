// msgpack with NumPy's arrays in it, as openpi and vla-eval write them.
import { Packr, Unpackr } from "msgpackr";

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
