// The stored form of a mesh. All numbers are little-endian, and these follow one another:
// 1. Floats: the number of levels; the least and the range of x, y, z, u and v; each level's error, vertices and indices.
// 2. For each vertex, 16 bits each for x, y, z, u and v, as shares of their ranges, and for the three parts of its normal.
// 3. Each level's indices: 16 bits each if the vertices allow it, or else 32.
// 4. If it has vertex colours: red, green and blue for each vertex, in a byte each.

/** A version of a mesh with fewer triangles. It uses only the first `vertexCount` vertices. */
export interface Level {
  /** About how far it lies from the original, in metres. */
  error: number;
  vertexCount: number;
  /** Three for a triangle, anticlockwise as seen from outside. */
  indices: Uint32Array;
}

export interface Mesh {
  /** For each vertex: x, y, z, u, v, and its normal. */
  vertices: Float32Array;
  /** From the finest to the coarsest. */
  levels: Level[];
  /** For each vertex: red, green and blue, in sRGB. */
  colors?: Uint8Array;
}

export const VERTEX_FLOATS = 8;
/** Where a vertex's texture coordinates and its normal start. */
export const [UV, NORMAL] = [3, 5];

/** Each run of this many triangles should lie close together and face the same way. Then it can be skipped as one. At most 64. */
export const CLUSTER_TRIANGLES = 32;

const STEPS = 0xffff;
/** Even, so that a normal's 0 is exact. */
const NORMAL_STEPS = 254;
const indexArray = (vertexCount: number) => (vertexCount <= 0x10000 ? Uint16Array : Uint32Array);

/** The least and the greatest of one of a vertex's floats. */
export function boundsOf(vertices: Float32Array, field: number): [least: number, most: number] {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let i = field; i < vertices.length; i += VERTEX_FLOATS) {
    least = Math.min(least, vertices[i]);
    most = Math.max(most, vertices[i]);
  }
  return [least, most];
}

export function encodeMesh({ vertices, levels, colors = new Uint8Array() }: Mesh): Uint8Array {
  const ranges = Array.from({ length: NORMAL }, (_, field) => {
    const [least, most] = boundsOf(vertices, field);
    return [least, most - least];
  });
  const counts = levels.flatMap((level) => [level.error, level.vertexCount, level.indices.length]);
  const packed = Uint16Array.from(vertices, (value, i) => {
    const range = ranges[i % VERTEX_FLOATS];
    return Math.round(
      range ? (STEPS * (value - range[0])) / (range[1] || 1) : (NORMAL_STEPS * (value + 1)) / 2,
    );
  });
  const Indices = indexArray(vertices.length / VERTEX_FLOATS);
  const header = new Float32Array([levels.length, ...ranges.flat(), ...counts]);
  const pieces = [header, packed, ...levels.map((level) => new Indices(level.indices)), colors];
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.byteLength, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(new Uint8Array(piece.buffer), at);
    at += piece.byteLength;
  }
  return bytes;
}

export function decodeMesh(bytes: Uint8Array): Mesh {
  // A copy, as typed arrays must be aligned.
  const { buffer } = new Uint8Array(bytes);
  const [levelCount, ...ranges] = new Float32Array(buffer, 0, 1 + 2 * NORMAL);
  const counts = new Float32Array(buffer, 4 * (1 + ranges.length), 3 * levelCount);
  const packed = new Uint16Array(buffer, counts.byteOffset + counts.byteLength, VERTEX_FLOATS * counts[1]);
  const vertices = new Float32Array(packed.length);
  for (let i = 0; i < packed.length; i++) {
    const field = i % VERTEX_FLOATS;
    vertices[i] =
      field < NORMAL
        ? ranges[2 * field] + (ranges[2 * field + 1] * packed[i]) / STEPS
        : (2 * packed[i]) / NORMAL_STEPS - 1;
  }
  const Indices = indexArray(counts[1]);
  let at = packed.byteOffset + packed.byteLength;
  const levels = Array.from({ length: levelCount }, (_, i) => {
    const [error, vertexCount, length] = counts.subarray(3 * i);
    const indices = new Indices(buffer, at, length);
    at += indices.byteLength;
    return { error, vertexCount, indices: new Uint32Array(indices) };
  });
  return { vertices, levels, ...(at < buffer.byteLength && { colors: new Uint8Array(buffer.slice(at)) }) };
}
