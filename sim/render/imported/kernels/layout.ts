// The layout of the kernels' memory. All sizes and offsets are in bytes.

/** A part, which the caller writes. It starts with the matrix from its mesh to the camera's frame, by columns. */
export const COLOR: usize = 64;
/** Not 0 if the faces that look along its z axis show the reflection. */
export const IS_MIRROR: usize = 76;
export const EMISSION: usize = 80;
export const SPECULAR: usize = 84;
export const SHININESS: usize = 88;
export const ID: usize = 92;
/** 1 if it has a texture, and 2 if it has vertex colours, which only surfaces.ts draws. */
export const IS_TEXTURED: usize = 96;
/** Needed only once the part has won a sample. */
export const TEXTURE: usize = 100;
/** For surfaces.ts: 1 for the table, 2 for the room, and else 0. */
export const ROLE: usize = 104;

/**
 * A few triangles that lie close together and face about the same way, with their own copy of their vertices.
 * It starts with their bounding sphere.
 */
export const CLUSTER: usize = 48;
/** The mean of their normals, and the sine of the widest angle from it. */
export const CONE: usize = 16;
/** Addresses, each of which is also the end of the one before. Positions are four x, four y and four z at a time. */
export const POSITIONS: usize = 32;
/** For each vertex, its normal, its colour in three bytes of four, u and v: half of `PLACED`. */
export const ATTRIBUTES: usize = 36;
/** For each corner of each triangle, the offset of its placed vertex in 16 bits. */
export const CORNERS: usize = 40;
export const CORNERS_END: usize = 44;
export const MAX_CLUSTER_TRIANGLES = 64;

/** A vertex as a camera sees it. It starts with its x and y in whole subpixels, and its nearness: one over its depth. */
export const PLACED: usize = 48;
/** A bit for each clipping plane that it lies beyond. */
export const BEYOND: usize = 12;
/** Its position in the camera's frame. */
export const POINT: usize = 16;
/** Not 0 once it has its colour. Only the vertices of triangles that win a sample are lit. */
export const IS_LIT: usize = 28;
export const LIT: usize = 32;

/**
 * A face is a triangle that won a sample. It has planes, which give attributes over depth as `BASE + PER_X x + PER_Y y`,
 * with pixels counted from the camera's axis. The first set is of (red, green, blue, 1), or of (normal, 1) for surfaces.ts.
 */
export const BASE: usize = 0;
export const PER_X: usize = 16;
export const PER_Y: usize = 32;
export const PART: usize = 48;
export const REFLECTS: usize = 52;
export const PLAIN_FACE: usize = 64;
/** With a texture there is a second set, of u and v. With vertex colours it is of those. */
export const UV_PLANES: usize = 64;
export const TEXTURED_FACE: usize = 112;

export function release(address: usize): void {
  heap.free(address);
}
