// The layout of the kernels' memory. All sizes and offsets are in bytes.

/** Four floats. */
export const VECTOR: usize = 16;

/**
 * A vertex is two vectors. In a mesh: (x, y, z, u) and (normal, v).
 * Once placed: (pixel x, pixel y, nearness, depth), and its attributes times its nearness, which is one over depth.
 * The attributes are (direct light, ambient light, u, v). A corner of a triangle is the offset of its vertex.
 */
export const VERTEX: usize = 32;

/** A drawn triangle: its attributes over the screen as `BASE + PER_X x + PER_Y y`, and its `PAINT`. */
export const BASE: usize = 0;
export const PER_X: usize = 16;
export const PER_Y: usize = 32;
/** Red, green and blue to the power 1 / 2.4, and the id. */
export const PAINT: usize = 48;
export const FACE: usize = 64;

/** The caller writes a call's vectors here: a matrix by columns, a second that gives attributes from a normal, and a paint. */
export const INPUT: usize = memory.data(144, 16);
export const TO_ATTRIBUTES: usize = INPUT + 64;
export const INPUT_PAINT: usize = INPUT + 128;

export const SHADOW_SIDE = 512;

export function vectorAt(address: usize): v128 {
  return v128.load(address);
}

/** Never freed. */
export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

/**
 * Space that the next use overwrites. Loops take four pixels at a time, so it ends with a spare vector or two.
 * It starts as zeros, or shading would take what was left in a spare lane for a face's address.
 */
export function scratch(old: usize, bytes: usize): usize {
  const padded = bytes + 2 * VECTOR;
  if (old !== 0 && load<usize>(old - VECTOR) >= padded) return old;
  if (old !== 0) heap.free(old - VECTOR);
  const block = heap.alloc(VECTOR + padded);
  store<usize>(block, padded);
  memory.fill(block + VECTOR, 0, padded);
  return block + VECTOR;
}
