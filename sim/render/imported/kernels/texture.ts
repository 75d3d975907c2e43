// Trilinear filtering for a square of four pixels. A texture has an entry for each of its levels.
// A level is rows of RGBA texels, with a border of one texel that repeats the opposite side.
import { all, first, minus, plus, second, third, times } from "../../raster/kernels/vectors";

/** An entry starts with 256 times the level's width and height, as floats. */
const ENTRY: usize = 16;
/** In 16 bits each: the bytes from one texel to the next, and from one row to the next. */
const STRIDES: usize = 8;
const TEXELS: usize = 12;
/** There are 16 entries. The smallest level is repeated to fill them. */
const LAST_LEVEL = 14;
/** A level that would count for less than this, in 256ths, is left out. */
const FAINT = 48;

/** Adding this moves a place by half a texel, for the border, and leaves it as a whole number in the low 22 bits. */
const TO_FIXED: f32 = 12582912 + 128;

/** What `sample` gives: a vector with red and blue in the halves of each lane, and one with green. */
export const SAMPLED = memory.data(80, 16);
// After it come the coordinates that it is for, and how far from them it still serves.
const LAST_U: usize = 32;
const LAST_V: usize = 48;
const REACH: usize = 64;
/** As a share of a pixel. */
const NEAR_ENOUGH: f32 = 0.2;

/** Whether the last sample will do for these coordinates too. It mostly does for neighbouring faces of a fine mesh. */
export function isSampled(u: v128, v: v128): bool {
  const apart = plus(
    f32x4.abs(minus(u, v128.load(SAMPLED, LAST_U))),
    f32x4.abs(minus(v, v128.load(SAMPLED, LAST_V))),
  );
  return i32x4.all_true(f32x4.lt(apart, v128.load32_splat(SAMPLED, REACH)));
}

/** `share` has 15 bits of fraction. It rounds to the nearest. */
function lerp(from: v128, to: v128, share: v128): v128 {
  return i16x8.add(from, i16x8.q15mulr_sat_s(i16x8.sub(to, from), share));
}

function bilinear(a: v128, b: v128, c: v128, d: v128, right: v128, below: v128): v128 {
  return lerp(lerp(a, b, right), lerp(c, d, right), below);
}

/** The fraction of a place in 15 bits, in both halves of its lane. */
function shareOf(place: v128): v128 {
  return i16x8.shr_u(i16x8.shl(v128.shuffle<i16>(place, place, 0, 0, 2, 2, 4, 4, 6, 6), 8), 1);
}

/** As on a GPU, the level follows from how far apart the four pixels' coordinates are. */
export function sample(texture: usize, wholeU: v128, wholeV: v128): void {
  const across = times(minus(wholeU, first(wholeU)), v128.load32_splat(texture));
  const down = times(minus(wholeV, first(wholeV)), v128.load32_splat(texture, 4));
  const apart = plus(f32x4.abs(minus(wholeU, first(wholeU))), f32x4.abs(minus(wholeV, first(wholeV))));
  v128.store(SAMPLED, wholeU, LAST_U);
  v128.store(SAMPLED, wholeV, LAST_V);
  store<f32>(SAMPLED, NEAR_ENOUGH * f32x4.extract_lane(f32x4.pmax(second(apart), third(apart)), 0), REACH);
  // Lane 1 is the pixel to the right, and lane 2 the one below.
  const squares = plus(times(across, across), times(down, down));
  const longest = f32x4.extract_lane(f32x4.pmax(second(squares), third(squares)), 0);
  // A float's bits are close to its logarithm. This is the level, with 8 bits of fraction. NaN counts as the last.
  const level = min(
    LAST_LEVEL << 8,
    max(0, ((reinterpret<i32>(longest) & i32.MAX_VALUE) - reinterpret<i32>(f32(65536))) >> 16),
  );
  const between = level & 255;
  // With `pmax`, NaN gives 0.
  const u = f32x4.pmax(all(0), minus(wholeU, f32x4.floor(wholeU)));
  const v = f32x4.pmax(all(0), minus(wholeV, f32x4.floor(wholeV)));
  let entry = texture + ENTRY * ((level + FAINT) >> 8);
  const last = texture + ENTRY * ((level + 255 - FAINT) >> 8);
  const share = i16x8.splat(i16(between << 7));
  const isBlend = entry !== last;
  do {
    const x = plus(times(u, v128.load32_splat(entry)), all(TO_FIXED));
    const y = plus(times(v, v128.load32_splat(entry, 4)), all(TO_FIXED));
    const places = v128.or(
      i32x4.shr_u(i32x4.shl(x, 10), 18),
      i32x4.shl(i32x4.shr_u(i32x4.shl(y, 10), 18), 16),
    );
    const starts = i32x4.add(
      i32x4.dot_i16x8_s(places, v128.load32_splat(entry, STRIDES)),
      v128.load32_splat(entry, TEXELS),
    );
    const a: usize = i32x4.extract_lane(starts, 0);
    const b: usize = i32x4.extract_lane(starts, 1);
    const c: usize = i32x4.extract_lane(starts, 2);
    const d: usize = i32x4.extract_lane(starts, 3);
    const row: usize = load<u16>(entry, STRIDES + 2);
    const upperAB = v128.load64_lane(b, v128.load64_zero(a), 1);
    const upperCD = v128.load64_lane(d, v128.load64_zero(c), 1);
    const lowerAB = v128.load64_lane(b + row, v128.load64_zero(a + row), 1);
    const lowerCD = v128.load64_lane(d + row, v128.load64_zero(c + row), 1);
    const upperLeft = v128.shuffle<i32>(upperAB, upperCD, 0, 2, 4, 6);
    const upperRight = v128.shuffle<i32>(upperAB, upperCD, 1, 3, 5, 7);
    const lowerLeft = v128.shuffle<i32>(lowerAB, lowerCD, 0, 2, 4, 6);
    const lowerRight = v128.shuffle<i32>(lowerAB, lowerCD, 1, 3, 5, 7);
    const right = shareOf(x);
    const below = shareOf(y);
    const low = i16x8.splat(255);
    let rb = bilinear(
      v128.and(upperLeft, low),
      v128.and(upperRight, low),
      v128.and(lowerLeft, low),
      v128.and(lowerRight, low),
      right,
      below,
    );
    let g = bilinear(
      i16x8.shr_u(upperLeft, 8),
      i16x8.shr_u(upperRight, 8),
      i16x8.shr_u(lowerLeft, 8),
      i16x8.shr_u(lowerRight, 8),
      right,
      below,
    );
    if (isBlend && entry === last) {
      rb = lerp(v128.load(SAMPLED), rb, share);
      g = lerp(v128.load(SAMPLED, 16), g, share);
    }
    v128.store(SAMPLED, rb);
    v128.store(SAMPLED, g, 16);
    entry += ENTRY;
  } while (entry <= last);
}
