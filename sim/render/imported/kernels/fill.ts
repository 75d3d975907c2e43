// Fills triangles into a z-buffer with four samples a pixel, one in each lane of a vector. Greater nearness wins.
// Coverage is in whole numbers, so neighbours leave no gap, and a pixel is the same whatever area is drawn.
import { VECTOR, vectorAt } from "../../raster/kernels/memory";
import {
  all,
  clamp,
  first,
  inLowBits,
  interleaveLow,
  lowHalves,
  minus,
  plus,
  second,
  third,
  times,
} from "../../raster/kernels/vectors";
import { isAnyDrawn, markTiles } from "./tiles";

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
const WIDE = 10;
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

/** The pixels of the area that (left, top, right, bottom) may touch, in the form that `area` has. */
function pixelsUnder(edges: v128): v128 {
  const outward = f32x4.ceil(
    minus(v128.shuffle<f64>(edges, f32x4.neg(edges), 0, 3), f32x4(1 + SNAP, 1 + SNAP, SNAP, SNAP)),
  );
  return i32x4.max_s(area, i32x4.trunc_sat_f32x4_s(f32x4.pmax(all(-MAX_SIDE), outward)));
}

export function markUnder(edges: v128): void {
  const bounds = pixelsUnder(edges);
  const left = i32x4.extract_lane(bounds, 0);
  const top = i32x4.extract_lane(bounds, 1);
  const right = -i32x4.extract_lane(bounds, 2);
  const bottom = -i32x4.extract_lane(bounds, 3);
  if (left <= right && top <= bottom) markTiles(left, top, right, bottom);
}

/** Whether all of (left, top, right, bottom), in pixels, is not drawn or has something nearer than `nearness`. */
export function isHidden(edges: v128, nearness: v128): bool {
  const bounds = pixelsUnder(edges);
  const left = i32x4.extract_lane(bounds, 0);
  const right = -i32x4.extract_lane(bounds, 2);
  if (left > right) return true;
  if (!isAnyDrawn(left, i32x4.extract_lane(bounds, 1), right, -i32x4.extract_lane(bounds, 3))) return true;
  const limit = times(nearness, all(SLACK));
  for (let row = i32x4.extract_lane(bounds, 1); row <= -i32x4.extract_lane(bounds, 3); row++) {
    const start = nearnesses + VECTOR * (row * columns);
    for (let at = start + VECTOR * left; at <= start + VECTOR * right; at += VECTOR)
      if (v128.any_true(i32x4.gt_s(limit, vectorAt(at)))) return false;
  }
  return true;
}

/** Two steps of 64 bytes: along a row, and on to the next. Each adds to two weights, the address and the columns left. */
const STEPS = memory.data(128, 16);

// A wide triangle's constants. In memory, they are computed once: V8 would do it again in each row.
const FAVOUR = memory.data(16, 16);
const PER_CHANGE = memory.data(16, 16);
const OPENS = memory.data(16, 16);
const CLOSES = memory.data(16, 16);
const LAST_COLUMN = memory.data(16, 16);
const NEAREST = memory.data(16, 16);
const SAMPLES_B = memory.data(16, 16);
const SAMPLES_C = memory.data(16, 16);
const TOWARD_B = memory.data(16, 16);
const TOWARD_C = memory.data(16, 16);

function outside(weightB: v128, weightC: v128, total: v128): v128 {
  return i32x4.shr_s(v128.or(i32x4.sub(i32x4.sub(total, weightB), weightC), v128.or(weightB, weightC)), 31);
}

function nearnessAt(weightB: v128, weightC: v128, ofA: v128, towardB: v128, towardC: v128): v128 {
  return plus(
    ofA,
    plus(times(f32x4.convert_i32x4_s(weightB), towardB), times(f32x4.convert_i32x4_s(weightC), towardC)),
  );
}

/** Returns which of a pixel's samples it won. Positive floats are ordered as their bits are, and later faces have higher addresses. */
function claim(at: usize, toOwner: usize, nearness: v128, owner: v128): v128 {
  const wins = i32x4.gt_s(nearness, vectorAt(at));
  v128.store(at, i32x4.max_s(nearness, vectorAt(at)));
  v128.store(at + toOwner, i32x4.max_u(v128.and(owner, wins), vectorAt(at + toOwner)));
  return wins;
}

/** Twice the area of a triangle of placed vertices. It is positive if the triangle faces the camera. */
export function twiceAreaOf(a: usize, b: usize, c: usize): i32 {
  const x = load<i32>(a);
  const y = load<i32>(a, 4);
  return (load<i32>(c) - x) * (load<i32>(b, 4) - y) - (load<i32>(b) - x) * (load<i32>(c, 4) - y);
}

/**
 * Takes three placed vertices that face the camera. Returns whether the triangle won a sample.
 * Its loops test at their ends, or V8 would move the setting up into them.
 */
export function fillTriangle(a: usize, b: usize, c: usize, twiceArea: i32, face: usize): bool {
  const pa = vectorAt(a);
  const pb = vectorAt(b);
  const pc = vectorAt(c);
  const least = i32x4.min_s(pa, i32x4.min_s(pb, pc));
  const most = i32x4.max_s(pa, i32x4.max_s(pb, pc));
  const bits = subpixelBits;
  const bounds = i32x4.max_s(area, i32x4.shr_s(i32x4.add(lowHalves(least, i32x4.neg(most)), inset), bits));
  const left = i32x4.extract_lane(bounds, 0);
  const top = i32x4.extract_lane(bounds, 1);
  const lastColumn = -i32x4.extract_lane(bounds, 2) - left;
  const lastRow = -i32x4.extract_lane(bounds, 3) - top;
  if ((lastColumn | lastRow) < 0) return false;

  // Lane i has the edge opposite corner i. Its function is that corner's weight, and is not negative inside.
  const bc = interleaveLow(pb, pc);
  const fromX = v128.shuffle<i32>(bc, pa, 0, 1, 4, 4);
  const fromY = v128.shuffle<i32>(bc, pa, 2, 3, 5, 5);
  const perX = i32x4.sub(v128.shuffle<i32>(fromY, fromY, 1, 2, 0, 0), fromY);
  const perY = i32x4.sub(fromX, v128.shuffle<i32>(fromX, fromX, 1, 2, 0, 0));
  const corner = i32x4.shl(bounds, bits);
  let atRow = i32x4.add(
    i32x4.mul(perX, i32x4.sub(first(corner), fromX)),
    i32x4.mul(perY, i32x4.sub(second(corner), fromY)),
  );
  const samplesB = i32x4.add(i32x4.mul(second(perX), sampleX), i32x4.mul(second(perY), sampleY));
  const samplesC = i32x4.add(i32x4.mul(third(perX), sampleX), i32x4.mul(third(perY), sampleY));
  const perColumn = i32x4.shl(perX, bits);
  const perRow = i32x4.shl(perY, bits);
  // The three weights add up to this.
  const total = i32x4.splat(twiceArea);
  const perArea = f32x4.div(all(1), f32x4.convert_i32x4_s(total));
  const nearness = third(pa);
  const towardB = times(minus(third(pb), nearness), perArea);
  const towardC = times(minus(third(pc), nearness), perArea);
  const owner = i32x4.splat(i32(face));
  const toOwner = toOwners;
  const rowBytes = VECTOR * columns;
  let won = i32x4.splat(0);
  let row = nearnesses + rowBytes * top + VECTOR * left;
  const lastRowStart = row + rowBytes * lastRow;

  if (lastColumn < WIDE) {
    // One loop over all the bounds, with no branch at the rows' ends, which could not be predicted.
    const toNextRow = i32x4.sub(perRow, i32x4.mul(perColumn, i32x4.splat(lastColumn)));
    v128.store(STEPS, second(perColumn));
    v128.store(STEPS, third(perColumn), 16);
    store<usize>(STEPS, VECTOR, 32);
    store<i32>(STEPS, -1, 36);
    v128.store(STEPS, second(toNextRow), 64);
    v128.store(STEPS, third(toNextRow), 80);
    store<usize>(STEPS, rowBytes - VECTOR * lastColumn, 96);
    store<i32>(STEPS, lastColumn, 100);
    let weightB = i32x4.add(second(atRow), samplesB);
    let weightC = i32x4.add(third(atRow), samplesC);
    let columnsLeft = lastColumn;
    const last = lastRowStart + VECTOR * lastColumn;
    do {
      const here = v128.andnot(
        nearnessAt(weightB, weightC, nearness, towardB, towardC),
        outside(weightB, weightC, total),
      );
      won = v128.or(won, claim(row, toOwner, here, owner));
      const step = usize(columnsLeft === 0) << 6;
      weightB = i32x4.add(weightB, v128.load(step, STEPS));
      weightC = i32x4.add(weightC, v128.load(step, STEPS + 16));
      row += load<usize>(step, STEPS + 32);
      columnsLeft += load<i32>(step, STEPS + 36);
    } while (row <= last);
    return v128.any_true(won);
  }

  // Each edge ends a row where its function is 0 at the pixel's most favoured corner.
  const zero = i32x4.splat(0);
  v128.store(FAVOUR, i32x4.add(i32x4.max_s(perColumn, zero), i32x4.max_s(perRow, zero)));
  v128.store(PER_CHANGE, f32x4.div(all(-1), f32x4.convert_i32x4_s(perColumn)));
  v128.store(OPENS, i32x4.gt_s(perColumn, zero));
  v128.store(CLOSES, i32x4.lt_s(perColumn, zero));
  v128.store(LAST_COLUMN, all(f32(lastColumn)));
  v128.store(NEAREST, times(third(most), all(SLACK)));
  v128.store(SAMPLES_B, samplesB);
  v128.store(SAMPLES_C, samplesC);
  v128.store(TOWARD_B, towardB);
  v128.store(TOWARD_C, towardC);
  do {
    const crossing = times(f32x4.convert_i32x4_s(i32x4.add(atRow, vectorAt(FAVOUR))), vectorAt(PER_CHANGE));
    const lastX = vectorAt(LAST_COLUMN);
    const starts = f32x4.pmax(zero, v128.and(crossing, vectorAt(OPENS)));
    const ends = f32x4.pmin(lastX, v128.bitselect(crossing, lastX, vectorAt(CLOSES)));
    const from = f32x4.pmax(starts, f32x4.pmax(second(starts), third(starts)));
    const to = f32x4.pmin(ends, f32x4.pmin(second(ends), third(ends)));
    // Whole pixels lie between these, so rounding to the nearest loses none.
    const limits = i32x4.sub(
      inLowBits(clamp(interleaveLow(from, to), all(-1), all(MAX_SIDE))),
      inLowBits(zero),
    );
    const last = row + VECTOR * i32x4.extract_lane(limits, 1);
    let at = row + VECTOR * i32x4.extract_lane(limits, 0);
    // What is hidden at the start of the row, as the floor mostly is, needs no more than a look.
    const limit = vectorAt(NEAREST);
    while (at <= last && !v128.any_true(i32x4.gt_s(limit, vectorAt(at)))) at += VECTOR;
    if (at <= last) {
      const atStart = i32x4.add(atRow, i32x4.mul(perColumn, i32x4.splat(i32((at - row) / VECTOR))));
      let weightB = i32x4.add(second(atStart), vectorAt(SAMPLES_B));
      let weightC = i32x4.add(third(atStart), vectorAt(SAMPLES_C));
      const slopeB = vectorAt(TOWARD_B);
      const slopeC = vectorAt(TOWARD_C);
      do {
        const here = v128.andnot(
          nearnessAt(weightB, weightC, nearness, slopeB, slopeC),
          outside(weightB, weightC, total),
        );
        won = v128.or(won, claim(at, toOwner, here, owner));
        weightB = i32x4.add(weightB, second(perColumn));
        weightC = i32x4.add(weightC, third(perColumn));
        at += VECTOR;
      } while (at <= last);
    }
    atRow = i32x4.add(atRow, perRow);
    row += rowBytes;
  } while (row <= lastRowStart);
  return v128.any_true(won);
}
