// The first pass: which face is nearest at each sample.
import { scratch, VECTOR, vectorAt } from "../../raster/kernels/memory";
import {
  all,
  highHalves,
  inLowBits,
  lowHalves,
  minus,
  mix,
  plus,
  second,
  third,
  times,
  transform,
} from "../../raster/kernels/vectors";
import { aimAt, drawOnlyIn, fillTriangle, isHidden, subpixelBits, twiceAreaOf } from "./fill";
import {
  BEYOND,
  CLUSTER,
  CLUSTER_CORNERS,
  CLUSTER_VERTICES,
  CONE,
  CORNERS,
  FACE,
  PLACED,
  PLACED_VERTICES,
  PLANES,
  POINT,
  VERTICES,
} from "./layout";

export let width = 0;
export let height = 0;
/** The width of the buffers. Their sides are even, as pixels are shaded in squares of four. */
export let stride = 0;
export let nearnesses: usize = 0;
/** The face at each sample, or 0. */
export let owners: usize = 0;
/** (fx, fy, cx, cy), in pixels. */
export let lens = all(0);
let faces: usize = 0;
let nextFace: usize = 0;
let placed: usize = 0;
let nextPlaced: usize = 0;
let near: f32 = 0;
/** In subpixels. */
let focal = all(0);
let centre = all(0);
/** The most that (x, y, -x, -y) may be at a depth of 1. Triangles are cut half a frame outside the frame. */
let guard = all(0);

let mirrored = false;
/** A plane's normal and offset. Only what is on the side that the normal points to is drawn. */
let mirror = all(0);

// The four planes at the sides come first.
const NEAR_PLANE = 4;
const MIRROR_PLANE = 5;
/** Each of the six planes can add a corner to a triangle. */
const POLYGON = memory.data(9 * i32(PLACED), 16);
const CUT_POLYGON = memory.data(9 * i32(PLACED), 16);

/** The corners and the doubled area of some of a cluster's triangles. It has room for 64. */
const FACING = memory.data(8 * 65, 16);
const MUST_BE_CUT = i32.MAX_VALUE;

/** Space that grows in few steps. */
export function roomFor(old: usize, bytes: usize): usize {
  return scratch(old, usize(1) << (32 - clz(bytes)));
}

export function facesDrawn(): usize {
  return (nextFace - faces) / FACE;
}

export function startFrame(
  columns: i32,
  rows: i32,
  fx: f32,
  fy: f32,
  cx: f32,
  cy: f32,
  nearPlane: f32,
  vertices: i32,
  triangles: i32,
  antialiased: bool,
): void {
  width = columns;
  height = rows;
  near = nearPlane;
  lens = f32x4(fx, fy, cx, cy);
  mirrored = false;
  stride = columns + (columns & 1);
  nearnesses = scratch(nearnesses, VECTOR * stride * (rows + 1));
  owners = scratch(owners, VECTOR * stride * (rows + 1));
  nextFace = faces = roomFor(faces, FACE * triangles);
  nextPlaced = placed = roomFor(placed, PLACED * vertices);
  aimAt(nearnesses, owners, stride, max(columns, rows), antialiased);
  const subpixels = all(f32(1 << subpixelBits));
  focal = times(f32x4(fx, fy, 0, 0), subpixels);
  centre = times(f32x4(cx, cy, 0, 0), subpixels);
  const size = f32x4(f32(columns), f32(rows), f32(columns), f32(rows));
  guard = f32x4.div(
    plus(times(size, f32x4(1.5, 1.5, 0.5, 0.5)), f32x4(-cx, -cy, cx, cy)),
    f32x4(fx, fy, fx, fy),
  );
}

/** From now on in this frame, the parts' matrices reflect, and what they put before this plane is cut off. */
export function lookIntoMirror(x: f32, y: f32, z: f32, offset: f32): void {
  mirrored = true;
  mirror = f32x4(x, y, z, offset);
}

function empty(buffer: usize, left: i32, top: i32, right: i32, bottom: i32): void {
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
  empty(nearnesses, left, top, right, bottom);
}

/** How far a point lies within each of the four planes at the sides. */
function withinSides(point: v128): v128 {
  return minus(times(guard, third(point)), v128.shuffle<f64>(point, f32x4.neg(point), 0, 2));
}

function dot(a: v128, b: v128): f32 {
  const products = times(a, b);
  return f32x4.extract_lane(plus(plus(products, second(products)), third(products)), 0);
}

/** Puts a mesh's vertices at their places from `points` on, for a list of corners. */
function placeAll(matrix: usize, vertices: usize, start: usize, end: usize, points: usize): void {
  const alongX = vectorAt(matrix);
  const alongY = v128.load(matrix, 16);
  const alongZ = v128.load(matrix, 32);
  const origin = v128.load(matrix, 48);
  const one = all(1);
  const rounder = inLowBits(all(0));
  const scale = focal;
  const shift = centre;
  const sides = guard;
  const nearest = near;
  let at = start;
  do {
    const vertex = vertices + 2 * load<u32>(at);
    const point = plus(
      plus(times(alongX, v128.load32_splat(vertex)), times(alongY, v128.load32_splat(vertex, 4))),
      plus(times(alongZ, v128.load32_splat(vertex, 8)), origin),
    );
    const to = points + 3 * load<u32>(at);
    const nearness = f32x4.div(one, third(point));
    const screen = i32x4.sub(plus(plus(times(times(point, nearness), scale), shift), rounder), rounder);
    v128.store(to, lowHalves(screen, nearness));
    let beyond = i32x4.bitmask(minus(times(sides, third(point)), lowHalves(point, f32x4.neg(point))));
    beyond |= i32(f32x4.extract_lane(point, 2) < nearest) << NEAR_PLANE;
    store<i32>(to, beyond, BEYOND);
    v128.store(to, point, POINT);
    at += 4;
  } while (at < end);
  if (!mirrored) return;
  for (at = start; at < end; at += 4) {
    const to = points + 3 * load<u32>(at);
    if (within(v128.load(to, POINT), MIRROR_PLANE) < 0) store<i32>(to, load<i32>(to, BEYOND) | (1 << MIRROR_PLANE), BEYOND);
  }
}

function within(point: v128, plane: i32): f32 {
  if (plane === NEAR_PLANE) return f32x4.extract_lane(point, 2) - near;
  if (plane === MIRROR_PLANE) return dot(point, mirror) + f32x4.extract_lane(mirror, 3);
  const lanes = memory.data(16, 16);
  v128.store(lanes, withinSides(point));
  return load<f32>(lanes + 4 * plane);
}

/** Cuts `POLYGON` at a plane. Takes and returns its length in bytes. */
function cut(bytes: usize, plane: i32): usize {
  let end = CUT_POLYGON;
  for (let at: usize = 0; at < bytes; at += PLACED) {
    const from = v128.load(POLYGON + at, POINT);
    const to = v128.load(POLYGON + ((at + PLACED) % bytes), POINT);
    const fromInside = within(from, plane) >= 0;
    if (fromInside) {
      v128.store(end, from, POINT);
      end += PLACED;
    }
    if (fromInside === within(to, plane) >= 0) continue;
    // Both triangles of an edge cut it from its inner end, and so at the very same point.
    const inner = fromInside ? from : to;
    const outer = fromInside ? to : from;
    const share = within(inner, plane) / (within(inner, plane) - within(outer, plane));
    v128.store(end, mix(inner, outer, all(share)), POINT);
    end += PLACED;
  }
  memory.copy(POLYGON, CUT_POLYGON, end - CUT_POLYGON);
  return end - CUT_POLYGON;
}

function fillCut(a: usize, b: usize, c: usize, face: usize): bool {
  v128.store(POLYGON, v128.load(a, POINT), POINT);
  v128.store(POLYGON + PLACED, v128.load(b, POINT), POINT);
  v128.store(POLYGON + 2 * PLACED, v128.load(c, POINT), POINT);
  let bytes: usize = 3 * PLACED;
  const beyond = load<i32>(a, BEYOND) | load<i32>(b, BEYOND) | load<i32>(c, BEYOND);
  for (let plane = MIRROR_PLANE; plane >= 0; plane--) if (beyond & (1 << plane)) bytes = cut(bytes, plane);
  for (let at = POLYGON; at < POLYGON + bytes; at += PLACED) {
    const point = v128.load(at, POINT);
    const nearness = f32x4.div(all(1), third(point));
    const screen = i32x4.sub(
      inLowBits(plus(times(times(point, nearness), focal), centre)),
      inLowBits(all(0)),
    );
    v128.store(at, lowHalves(screen, nearness));
  }
  let won = false;
  for (let last = POLYGON + 2 * PLACED; last < POLYGON + bytes; last += PLACED) {
    const twiceArea = twiceAreaOf(POLYGON, last - PLACED, last);
    if (twiceArea > 0 && fillTriangle(POLYGON, last - PLACED, last, twiceArea, face)) won = true;
  }
  return won;
}

/** False only if no triangle of the cluster can win a sample. */
function mayShow(part: usize, cluster: usize): bool {
  const middle = transform(part, vectorAt(cluster));
  const radius = v128.load32_splat(cluster, 12);
  const axis = minus(transform(part, v128.load(cluster, CONE)), v128.load(part, 48));
  const reach = load<f32>(cluster, CONE + 12) * Mathf.sqrt(dot(middle, middle)) + load<f32>(cluster, 12);
  if (dot(middle, axis) > reach) return false;
  if (mirrored && within(middle, MIRROR_PLANE) < -load<f32>(cluster, 12)) return false;
  const farthest = plus(third(middle), radius);
  if (f32x4.extract_lane(farthest, 0) < near) return false;
  const nearness = f32x4.div(all(1), f32x4.pmax(all(near), minus(third(middle), radius)));
  const sides = lowHalves(minus(middle, radius), plus(middle, radius));
  const front = times(sides, nearness);
  const back = f32x4.div(sides, farthest);
  const widest = v128.shuffle<f64>(f32x4.pmin(front, back), f32x4.pmax(front, back), 0, 3);
  return !isHidden(plus(times(widest, lowHalves(lens, lens)), highHalves(lens, lens)), nearness);
}

function drawTriangles(part: usize, start: usize, end: usize, points: usize): void {
  // A mirror turns the order of the corners round.
  const toB: usize = mirrored ? 8 : 4;
  // Those that face the camera are listed first, with no branch, which could not be predicted.
  let listEnd = FACING;
  let at = start;
  do {
    const a = points + 3 * load<u32>(at);
    const b = points + 3 * load<u32>(at + toB);
    const c = points + 3 * load<u32>(at + 12 - toB);
    const beyondA = load<i32>(a, BEYOND);
    const beyondB = load<i32>(b, BEYOND);
    const beyondC = load<i32>(c, BEYOND);
    const twiceArea = select(MUST_BE_CUT, twiceAreaOf(a, b, c), beyondA | beyondB | beyondC);
    store<usize>(listEnd, at);
    store<i32>(listEnd, twiceArea, 4);
    listEnd += 8 * (usize(twiceArea > 0) & usize((beyondA & beyondB & beyondC) === 0));
    at += 12;
  } while (at < end);

  let face = nextFace;
  for (let entry = FACING; entry < listEnd; entry += 8) {
    const corners = load<usize>(entry);
    const twiceArea = load<i32>(entry, 4);
    const a = points + 3 * load<u32>(corners);
    const b = points + 3 * load<u32>(corners + toB);
    const c = points + 3 * load<u32>(corners + 12 - toB);
    store<usize>(face, part);
    store<usize>(face, corners, CORNERS);
    store<usize>(face, 0, PLANES);
    face += FACE * usize(twiceArea === MUST_BE_CUT ? fillCut(a, b, c, face) : fillTriangle(a, b, c, twiceArea, face));
  }
  nextFace = face;
}

/** Returns whether it won a sample. */
export function drawPart(part: usize, vertexCount: i32, clusters: usize, clusterCount: i32): bool {
  const firstFace = nextFace;
  const points = nextPlaced;
  store<usize>(part, points, PLACED_VERTICES);
  nextPlaced += PLACED * vertexCount;
  for (let at = clusters; at < clusters + CLUSTER * clusterCount; at += CLUSTER) {
    if (!mayShow(part, at)) continue;
    placeAll(
      part,
      load<usize>(part, VERTICES),
      load<usize>(at, CLUSTER_VERTICES),
      load<usize>(at, CLUSTER_VERTICES + 4),
      points,
    );
    drawTriangles(part, load<usize>(at, CLUSTER_CORNERS), load<usize>(at, CLUSTER_CORNERS + 4), points);
  }
  return nextFace !== firstFace;
}
