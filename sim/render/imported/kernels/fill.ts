// Fills triangles into a z-buffer with four samples a pixel, one in each lane of a vector. Greater nearness wins.
// Coverage is in whole numbers, so neighbours leave no gap, and a pixel is the same whatever area is drawn.
import { VECTOR, vectorAt } from "../../raster/kernels/memory";
import { all, first, minus, plus, second, third, times } from "../../raster/kernels/vectors";
import { NEARNESS } from "./layout";

/** A pixel is 2 to this power subpixels wide. */
export let subpixelBits = 0;
let nearnesses: usize = 0;
let toOwners: usize = 0;
let columns = 0;
/** The samples' places in a pixel, in subpixels. */
let sampleX = i32x4.splat(0);
let sampleY = i32x4.splat(0);
/** Added to a triangle's bounds, so that they take in only the pixels that have a sample in them. */
let inset = i32x4.splat(0);
/** The area to draw in: (left, top, -right, -bottom), with the last column and row. */
let area = i32x4.splat(0);

/** Below this many columns, it is quicker to try all of a triangle's bounds than to find each row's ends. */
const WIDE = 8;
/** Pixels. Vertices move less than this when they are rounded to subpixels. */
const SNAP: f32 = 0.1;
const MAX_SIDE: f32 = 16384;

/** `width` is that of the buffers, and `side` is the longer one of the frame. */
export function aimAt(nearness: usize, owners: usize, width: i32, side: i32, antialiased: bool): void {
  nearnesses = nearness;
  toOwners = owners - nearness;
  columns = width;
  // Vertices span up to twice the frame. In 15 bits, their products cannot overflow.
  subpixelBits = 14 - (32 - clz(max(side, 16) - 1));
  // The usual pattern of four samples, in eighths of a pixel, with y down.
  sampleX = i32x4.shl(antialiased ? i32x4(3, 7, 1, 5) : i32x4.splat(4), subpixelBits - 3);
  sampleY = i32x4.shl(antialiased ? i32x4(7, 5, 3, 1) : i32x4.splat(4), subpixelBits - 3);
  inset = i32x4.sub(i32x4.shl(i32x4(1, 1, 9, 9), subpixelBits - 3), i32x4.splat(1));
}

export function drawOnlyIn(left: i32, top: i32, right: i32, bottom: i32): void {
  area = i32x4(left, top, 1 - right, 1 - bottom);
}

/** Rounding cannot make a sample nearer than its nearest corner by this factor. */
const SLACK: f32 = 1.0001;

/** Whether all of (left, top, right, bottom), in pixels, is outside the area or has something nearer than `nearness`. */
export function isHidden(edges: v128, nearness: v128): bool {
  const outward = f32x4.ceil(
    minus(v128.shuffle<f64>(edges, f32x4.neg(edges), 0, 3), f32x4(1 + SNAP, 1 + SNAP, SNAP, SNAP)),
  );
  const bounds = i32x4.max_s(area, i32x4.trunc_sat_f32x4_s(f32x4.pmax(all(-MAX_SIDE), outward)));
  const left = i32x4.extract_lane(bounds, 0);
  const right = -i32x4.extract_lane(bounds, 2);
  if (left > right) return true;
  const limit = times(nearness, all(SLACK));
  for (let row = i32x4.extract_lane(bounds, 1); row <= -i32x4.extract_lane(bounds, 3); row++) {
    const start = nearnesses + VECTOR * (row * columns);
    for (let at = start + VECTOR * left; at <= start + VECTOR * right; at += VECTOR)
      if (v128.any_true(i32x4.gt_s(limit, vectorAt(at)))) return false;
  }
  return true;
}

/** Takes three placed vertices. Returns whether the triangle faces the camera and won a sample. */
export function fillTriangle(a: usize, b: usize, c: usize, face: usize): bool {
  const ax = load<i32>(a);
  const ay = load<i32>(a, 4);
  const twiceArea =
    (load<i32>(c) - ax) * (load<i32>(b, 4) - ay) - (load<i32>(b) - ax) * (load<i32>(c, 4) - ay);
  if (twiceArea <= 0) return false;
  const pa = vectorAt(a);
  const pb = vectorAt(b);
  const pc = vectorAt(c);
  const least = i32x4.min_s(pa, i32x4.min_s(pb, pc));
  const most = i32x4.max_s(pa, i32x4.max_s(pb, pc));
  const bits = subpixelBits;
  const bounds = i32x4.max_s(
    area,
    i32x4.shr_s(i32x4.add(v128.shuffle<f64>(least, i32x4.neg(most), 0, 2), inset), bits),
  );
  const left = i32x4.extract_lane(bounds, 0);
  const top = i32x4.extract_lane(bounds, 1);
  const lastColumn = -i32x4.extract_lane(bounds, 2) - left;
  const lastRow = -i32x4.extract_lane(bounds, 3) - top;
  if ((lastColumn | lastRow) < 0) return false;

  // Lane i has the edge opposite corner i. Its function is that corner's weight, and is not negative inside.
  const bc = v128.shuffle<i32>(pb, pc, 0, 4, 1, 5);
  const fromX = v128.shuffle<i32>(bc, pa, 0, 1, 4, 4);
  const fromY = v128.shuffle<i32>(bc, pa, 2, 3, 5, 5);
  const perX = i32x4.sub(v128.shuffle<i32>(fromY, fromY, 1, 2, 0, 0), fromY);
  const perY = i32x4.sub(fromX, v128.shuffle<i32>(fromX, fromX, 1, 2, 0, 0));
  let atRow = i32x4.add(
    i32x4.mul(perX, i32x4.sub(i32x4.splat(left << bits), fromX)),
    i32x4.mul(perY, i32x4.sub(i32x4.splat(top << bits), fromY)),
  );
  const samplesA = i32x4.add(i32x4.mul(first(perX), sampleX), i32x4.mul(first(perY), sampleY));
  const samplesB = i32x4.add(i32x4.mul(second(perX), sampleX), i32x4.mul(second(perY), sampleY));
  const samplesC = i32x4.add(i32x4.mul(third(perX), sampleX), i32x4.mul(third(perY), sampleY));
  const perColumn = i32x4.shl(perX, bits);
  const perRow = i32x4.shl(perY, bits);
  const stepA = first(perColumn);
  const stepB = second(perColumn);
  const stepC = third(perColumn);

  const perArea = all(1 / f32(twiceArea));
  const nearness = v128.load32_splat(a, NEARNESS);
  const towardB = times(minus(v128.load32_splat(b, NEARNESS), nearness), perArea);
  const towardC = times(minus(v128.load32_splat(c, NEARNESS), nearness), perArea);
  const owner = i32x4.splat(i32(face));
  const toOwner = toOwners;
  const rowBytes = VECTOR * columns;
  let won = i32x4.splat(0);
  let row = nearnesses + rowBytes * top + VECTOR * left;
  for (let rows = lastRow; rows >= 0; rows--) {
    let start = 0;
    let end = lastColumn;
    let atStart = atRow;
    if (lastColumn >= WIDE) {
      // Each edge ends the row where its function is 0 at the pixel's most favoured corner.
      const zero = i32x4.splat(0);
      const best = i32x4.add(atRow, i32x4.add(i32x4.max_s(perColumn, zero), i32x4.max_s(perRow, zero)));
      const crossing = f32x4.div(f32x4.convert_i32x4_s(best), f32x4.convert_i32x4_s(i32x4.neg(perColumn)));
      const starts = f32x4.pmax(all(0), v128.and(crossing, i32x4.gt_s(perColumn, zero)));
      const ends = v128.bitselect(crossing, all(f32(end)), i32x4.lt_s(perColumn, zero));
      const limits = v128.shuffle<f32>(
        f32x4.pmax(starts, f32x4.pmax(second(starts), third(starts))),
        f32x4.pmin(ends, f32x4.pmin(second(ends), third(ends))),
        0,
        4,
        0,
        4,
      );
      const whole = i32x4.trunc_sat_f32x4_s(limits);
      start = i32x4.extract_lane(whole, 0);
      end = min(end, i32x4.extract_lane(whole, 1));
      // What is hidden at the start of the row, as the floor mostly is, needs no more than a look.
      const limit = times(third(most), all(SLACK));
      while (start <= end && !v128.any_true(i32x4.gt_s(limit, vectorAt(row + VECTOR * start)))) start++;
      atStart = i32x4.add(atRow, i32x4.mul(perColumn, i32x4.splat(start)));
    }
    let weightA = i32x4.add(first(atStart), samplesA);
    let weightB = i32x4.add(second(atStart), samplesB);
    let weightC = i32x4.add(third(atStart), samplesC);
    for (let at = row + VECTOR * start; start <= end; start++, at += VECTOR) {
      const outside = i32x4.shr_s(v128.or(weightA, v128.or(weightB, weightC)), 31);
      const here = v128.andnot(
        plus(
          nearness,
          plus(
            times(f32x4.convert_i32x4_s(weightB), towardB),
            times(f32x4.convert_i32x4_s(weightC), towardC),
          ),
        ),
        outside,
      );
      const before = vectorAt(at);
      // Positive floats are ordered as their bits are.
      const wins = i32x4.gt_s(here, before);
      v128.store(at, i32x4.max_s(before, here));
      // Later faces have higher addresses.
      v128.store(at + toOwner, i32x4.max_u(v128.and(owner, wins), vectorAt(at + toOwner)));
      won = v128.or(won, wins);
      weightA = i32x4.add(weightA, stepA);
      weightB = i32x4.add(weightB, stepB);
      weightC = i32x4.add(weightC, stepC);
    }
    atRow = i32x4.add(atRow, perRow);
    row += rowBytes;
  }
  return v128.any_true(won);
}
