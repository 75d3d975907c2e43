// The camera and the buffers of the frame being drawn.
import { scratch, VECTOR } from "../../raster/kernels/memory";
import { all, plus, times } from "../../raster/kernels/vectors";
import { aimAt, drawOnlyIn, subpixelBits } from "./fill";
import { TEXTURED_FACE } from "./layout";
import { isDrawn, isPartial, setPartial } from "./tiles";

export let width = 0;
export let height = 0;
/** The width of the buffers. Their sides are even, as pixels are shaded in squares of four. */
export let stride = 0;
export let nearnesses: usize = 0;
/** The face at each sample, or 0. */
export let owners: usize = 0;
/** Otherwise only depth and ids are wanted, at the pixels' centres. */
export let isForPicture = false;
/** Otherwise light is found at the vertices. */
export let isLitAtPixels = false;

/** (fx, fy, cx, cy), in pixels and in subpixels. */
export let lens = all(0);
export let subpixelLens = all(0);
export let near: f32 = 0;
/** The most that (x, y, -x, -y) may be at a depth of 1. Triangles are cut half a frame outside the frame. */
export let guard = all(0);
export let mirrored = false;
/** A plane's normal and offset. Only what is on the side that the normal points to is drawn. */
export let mirror = all(0);

let faces: usize = 0;
let facesBytes: usize = 0;
export let nextFace: usize = 0;

export function keepFace(bytes: usize): void {
  nextFace += bytes;
}

export function startFrame(
  columns: i32,
  rows: i32,
  fx: f32,
  fy: f32,
  cx: f32,
  cy: f32,
  nearPlane: f32,
  triangles: i32,
  forPicture: bool,
): void {
  width = columns;
  height = rows;
  stride = columns + (columns & 1);
  nearnesses = scratch(nearnesses, VECTOR * stride * (rows + 1));
  owners = scratch(owners, VECTOR * stride * (rows + 1));
  isForPicture = forPicture;
  aimAt(nearnesses, owners, stride, max(columns, rows), forPicture);

  lens = f32x4(fx, fy, cx, cy);
  subpixelLens = times(lens, all(f32(1 << subpixelBits)));
  near = nearPlane;
  const size = f32x4(f32(columns), f32(rows), f32(columns), f32(rows));
  guard = f32x4.div(
    plus(times(size, f32x4(1.5, 1.5, 0.5, 0.5)), f32x4(-cx, -cy, cx, cy)),
    f32x4(fx, fy, fx, fy),
  );
  mirrored = false;
  isLitAtPixels = false;
  setPartial(false);

  // Few triangles become faces, and pages that are never written take no memory.
  if (facesBytes <= TEXTURED_FACE * triangles) {
    if (faces !== 0) heap.free(faces);
    facesBytes = 2 * TEXTURED_FACE * (triangles + 1);
    faces = heap.alloc(facesBytes);
  }
  nextFace = faces;
}

/** This frame's faces are for surfaces.ts. */
export function lightAtPixels(): void {
  isLitAtPixels = true;
}

/** From now on in this frame, the parts' matrices reflect, and what they put before this plane is cut off. */
export function lookIntoMirror(x: f32, y: f32, z: f32, offset: f32): void {
  mirrored = true;
  mirror = f32x4(x, y, z, offset);
}

function empty(buffer: usize, left: i32, top: i32, right: i32, bottom: i32): void {
  if (right - left === stride)
    memory.fill(buffer + VECTOR * top * stride, 0, VECTOR * stride * (bottom - top));
  else
    for (let row = top; row < bottom; row++)
      memory.fill(buffer + VECTOR * (row * stride + left), 0, VECTOR * (right - left));
}

/** Forgets an area's faces but not their depths, and draws nowhere else from now on. */
export function clearOwners(left: i32, top: i32, right: i32, bottom: i32): void {
  drawOnlyIn(left, top, right, bottom);
  empty(owners, left, top, right, bottom);
}

export function clear(left: i32, top: i32, right: i32, bottom: i32): void {
  clearOwners(left, top, right, bottom);
  if (isPartial) emptyMarked(left, top, right, bottom);
  else empty(nearnesses, left, top, right, bottom);
}

/** The edges are even. Pixels that are not to be drawn get a nearness that hides everything. */
function emptyMarked(left: i32, top: i32, right: i32, bottom: i32): void {
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column += 2) {
      const at = nearnesses + VECTOR * (row * stride + column);
      const nearness = all(select<f32>(0, f32.MAX_VALUE, isDrawn(column, row)));
      v128.store(at, nearness);
      v128.store(at, nearness, VECTOR);
    }
}
