// Puts vertices on the screen, and cuts the triangles that reach too far.
import { vectorAt } from "../../raster/kernels/memory";
import {
  all,
  first,
  fourth,
  highHalves,
  inLowBits,
  lowHalves,
  masked,
  minus,
  mix,
  plus,
  second,
  third,
  times,
} from "../../raster/kernels/vectors";
import { fillTriangle, twiceAreaOf } from "./fill";
import { guard, mirror, mirrored, near, subpixelLens } from "./frame";
import { BEYOND, PLACED, POINT } from "./layout";

// The four planes at the sides come first.
const NEAR_PLANE = 4;
export const MIRROR_PLANE = 5;
/** Each of the six planes can add a corner to a triangle. */
const POLYGON = memory.data(9 * i32(PLACED), 16);
const CUT_POLYGON = memory.data(9 * i32(PLACED), 16);

export function dot(a: v128, b: v128): f32 {
  const products = times(a, b);
  return f32x4.extract_lane(plus(plus(products, second(products)), third(products)), 0);
}

/** One row of a matrix, times four points. */
function rowTimes(row: usize, x: v128, y: v128, z: v128): v128 {
  return plus(
    plus(times(v128.load32_splat(row), x), times(v128.load32_splat(row, 16), y)),
    plus(times(v128.load32_splat(row, 32), z), v128.load32_splat(row, 48)),
  );
}

function subpixels(side: v128, nearness: v128, focal: v128, centre: v128): v128 {
  return i32x4.sub(inLowBits(plus(times(times(side, nearness), focal), centre)), inLowBits(all(0)));
}

/** Stores a vector for each of four placed vertices. */
function storeAcross(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(to, lowHalves(lowAB, lowCD));
  v128.store(to, highHalves(lowAB, lowCD), PLACED);
  v128.store(to, lowHalves(highAB, highCD), 2 * PLACED);
  v128.store(to, highHalves(highAB, highCD), 3 * PLACED);
}

/** Places a cluster's positions, from `start` to `end`, at `placed`. */
export function placeAll(matrix: usize, start: usize, end: usize, placed: usize): void {
  const lens = subpixelLens;
  const sides = guard;
  const nearest = all(near);
  let to = placed;
  let at = start;
  do {
    const x = rowTimes(matrix, vectorAt(at), v128.load(at, 16), v128.load(at, 32));
    const y = rowTimes(matrix + 4, vectorAt(at), v128.load(at, 16), v128.load(at, 32));
    const z = rowTimes(matrix + 8, vectorAt(at), v128.load(at, 16), v128.load(at, 32));
    let beyond = v128.or(
      v128.or(
        masked(f32x4.gt(x, times(first(sides), z)), 1),
        masked(f32x4.gt(y, times(second(sides), z)), 2),
      ),
      v128.or(
        masked(f32x4.gt(f32x4.neg(x), times(third(sides), z)), 4),
        masked(f32x4.gt(f32x4.neg(y), times(fourth(sides), z)), 8),
      ),
    );
    beyond = v128.or(beyond, masked(f32x4.lt(z, nearest), 1 << NEAR_PLANE));
    if (mirrored) {
      const along = plus(plus(times(x, first(mirror)), times(y, second(mirror))), times(z, third(mirror)));
      beyond = v128.or(beyond, masked(f32x4.lt(plus(along, fourth(mirror)), all(0)), 1 << MIRROR_PLANE));
    }
    const nearness = f32x4.div(all(1), z);
    storeAcross(
      to,
      subpixels(x, nearness, first(lens), third(lens)),
      subpixels(y, nearness, second(lens), fourth(lens)),
      nearness,
      beyond,
    );
    storeAcross(to + POINT, x, y, z, all(0));
    to += 4 * PLACED;
    at += 48;
  } while (at < end);
}

/** How far a point lies on the inner side of a plane. */
export function within(point: v128, plane: i32): f32 {
  if (plane === NEAR_PLANE) return f32x4.extract_lane(point, 2) - near;
  if (plane === MIRROR_PLANE) return dot(point, mirror) + f32x4.extract_lane(mirror, 3);
  const lanes = memory.data(16, 16);
  v128.store(lanes, minus(times(guard, third(point)), lowHalves(point, f32x4.neg(point))));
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

/** Fills a triangle that has a corner beyond some plane. */
export function fillCut(a: usize, b: usize, c: usize, face: usize): bool {
  v128.store(POLYGON, v128.load(a, POINT), POINT);
  v128.store(POLYGON + PLACED, v128.load(b, POINT), POINT);
  v128.store(POLYGON + 2 * PLACED, v128.load(c, POINT), POINT);
  let bytes: usize = 3 * PLACED;
  const beyond = load<i32>(a, BEYOND) | load<i32>(b, BEYOND) | load<i32>(c, BEYOND);
  for (let plane = MIRROR_PLANE; plane >= 0; plane--) if (beyond & (1 << plane)) bytes = cut(bytes, plane);
  for (let at = POLYGON; at < POLYGON + bytes; at += PLACED) {
    const point = v128.load(at, POINT);
    const nearness = f32x4.div(all(1), third(point));
    const screen = subpixels(point, nearness, subpixelLens, highHalves(subpixelLens, subpixelLens));
    v128.store(at, lowHalves(screen, nearness));
  }
  let won = false;
  for (let last = POLYGON + 2 * PLACED; last < POLYGON + bytes; last += PLACED) {
    const twiceArea = twiceAreaOf(POLYGON, last - PLACED, last);
    if (twiceArea > 0 && fillTriangle(POLYGON, last - PLACED, last, twiceArea, face)) won = true;
  }
  return won;
}
