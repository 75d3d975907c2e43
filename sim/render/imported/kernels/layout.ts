// The layout of the kernels' memory. All sizes and offsets are in bytes.

/** A mesh's vertex is (x, y, z, u) and (normal, v). A corner of a triangle is 16 times its vertex's index. */
export const VERTEX: usize = 32;

/** A vertex as a camera sees it. It starts with its x and y in whole subpixels, and its nearness: one over its depth. */
export const PLACED: usize = 48;
/** A bit for each clipping plane that it lies beyond. */
export const BEYOND: usize = 12;
/** Its position in the camera's frame. */
export const POINT: usize = 16;
/** Not 0 once it has its colour. Only the vertices of visible faces are lit. */
export const IS_LIT: usize = 28;
export const LIT: usize = 32;

/** A part, which the caller writes. It starts with the matrix from its mesh to the camera's frame, by columns. */
export const COLOR: usize = 64;
/** Not 0 if the faces that look along its z axis show the reflection. */
export const IS_MIRROR: usize = 76;
export const EMISSION: usize = 80;
export const SPECULAR: usize = 84;
export const SHININESS: usize = 88;
export const ID: usize = 92;
export const TEXTURE: usize = 96;
export const VERTICES: usize = 100;
/** Where `drawPart` has put its placed vertices. */
export const PLACED_VERTICES: usize = 104;

/** Triangles that lie close together and face about the same way. It starts with their bounding sphere. */
export const CLUSTER: usize = 48;
/** The mean of their normals, and the sine of the widest angle from it. */
export const CONE: usize = 16;
/** The start and the end of a list of their vertices, in the form of corners, and then of their corners. */
export const CLUSTER_VERTICES: usize = 32;
export const CLUSTER_CORNERS: usize = 40;

/** A triangle that won a sample: the addresses of its part, its corners, and its planes or else 0. */
export const FACE: usize = 16;
export const CORNERS: usize = 4;
export const PLANES: usize = 8;

export function release(address: usize): void {
  heap.free(address);
}
