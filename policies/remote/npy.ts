// NumPy's .npy format, version 1.0: a header that is a Python dictionary as text, and then the array's bytes.

const MAGIC = "\x93NUMPY\x01\x00";
/** The magic, and two bytes for the header's length. */
const PREFIX_BYTES = MAGIC.length + 2;
const ALIGNMENT = 64;
const HEADER = /^\{'descr': '([^']+)', 'fortran_order': (True|False), 'shape': \(([\d, ]*)\)/;

export interface RawArray {
  data: Uint8Array;
  /** As NumPy writes it, such as `<f4`. */
  dtype: string;
  shape: number[];
  /** The first axis varies fastest. */
  columnOrder?: boolean;
}

export function toNpy({ data, dtype, shape }: RawArray): Buffer {
  const fields = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${shape.map((side) => `${side},`).join("")})}`;
  const end = Math.ceil((PREFIX_BYTES + fields.length + 1) / ALIGNMENT) * ALIGNMENT;
  const header = Buffer.from(`${`${MAGIC}..${fields}`.padEnd(end - 1)}\n`, "latin1");
  header.writeUInt16LE(end - PREFIX_BYTES, MAGIC.length);
  return Buffer.concat([header, data]);
}

/** The header is matched, and never evaluated. */
export function fromNpy(bytes: Uint8Array): RawArray {
  const file = Buffer.from(bytes);
  const isNpy = file.length > PREFIX_BYTES && file.toString("latin1", 0, MAGIC.length) === MAGIC;
  const end = isNpy ? PREFIX_BYTES + file.readUInt16LE(MAGIC.length) : 0;
  const [, dtype, fortran, sides] = HEADER.exec(file.toString("latin1", PREFIX_BYTES, end)) ?? [];
  if (!dtype) throw new Error("it is no .npy array of numbers");
  const shape = (sides.match(/\d+/g) ?? []).map(Number);
  return { data: file.subarray(end), dtype, shape, columnOrder: fortran === "True" };
}
