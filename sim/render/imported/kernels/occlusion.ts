// How much of the ambient light is kept from each point of the table by what is just above it.
import { scratch, VECTOR, vectorAt } from "../../raster/kernels/memory";
import { ROW, texels } from "../../raster/kernels/shadow";
import {
  all,
  clamp,
  highHalves,
  inLowBits,
  interleaveLow,
  lowHalves,
  masked,
  minus,
  mix,
  plus,
  times,
} from "../../raster/kernels/vectors";

export const OCCLUSION_SIDE = 256;
const MAP_ROW: usize = 4 * OCCLUSION_SIDE;
const BYTES: usize = MAP_ROW * OCCLUSION_SIDE;
/** Texels on each side of a texel that one round of blurring takes in. */
const REACH: usize = 2;
/** Rows of zeros above and below, which blurring reads. */
const MARGIN: usize = (REACH + 1) * MAP_ROW;

let maps: usize = 0;

/** Blurs along rows or columns, by the bytes from one texel to the next. */
function blur(from: usize, to: usize, step: usize): void {
  for (let at: usize = 0; at < BYTES; at += VECTOR) {
    const middle = from + at;
    const near = plus(vectorAt(middle - step), vectorAt(middle + step));
    const far = plus(vectorAt(middle - REACH * step), vectorAt(middle + REACH * step));
    v128.store(to + at, times(plus(vectorAt(middle), plus(near, far)), all(0.2)));
  }
}

/** Takes a corner of the shadow map, which shows the scene from below: 1 for what lies on the table, and 0 for what is too high to count. */
export function findOcclusion(): void {
  maps = scratch(maps, 2 * BYTES + 3 * MARGIN);
  const map = maps + MARGIN;
  const spare = map + BYTES + MARGIN;
  for (let row: usize = 0; row < usize(OCCLUSION_SIDE); row++)
    for (let at: usize = 0; at < MAP_ROW; at += VECTOR) {
      const closeness = f32x4.pmin(all(1), vectorAt(texels + row * ROW + at));
      v128.store(map + row * MAP_ROW + at, times(closeness, closeness));
    }
  for (let round = 0; round < 2; round++) {
    blur(map, spare, 4);
    blur(spare, map, MAP_ROW);
  }
}

/** The share of the ambient light at four places, in texels of the map. */
export function openness(x: v128, y: v128): v128 {
  const u = clamp(minus(x, all(0.5)), all(0), all(f32(OCCLUSION_SIDE - 2)));
  const v = clamp(minus(y, all(0.5)), all(0), all(f32(OCCLUSION_SIDE - 2)));
  const column = f32x4.floor(u);
  const row = f32x4.floor(v);
  const offsets = masked(inLowBits(plus(times(row, all(f32(MAP_ROW))), times(column, all(4)))), 0x3f_ffff);
  const map = maps + MARGIN;
  const a = map + i32x4.extract_lane(offsets, 0);
  const b = map + i32x4.extract_lane(offsets, 1);
  const c = map + i32x4.extract_lane(offsets, 2);
  const d = map + i32x4.extract_lane(offsets, 3);
  const upperAB = interleaveLow(v128.load64_zero(a), v128.load64_zero(b));
  const upperCD = interleaveLow(v128.load64_zero(c), v128.load64_zero(d));
  const lowerAB = interleaveLow(v128.load64_zero(a, MAP_ROW), v128.load64_zero(b, MAP_ROW));
  const lowerCD = interleaveLow(v128.load64_zero(c, MAP_ROW), v128.load64_zero(d, MAP_ROW));
  const across = minus(u, column);
  const upper = mix(lowHalves(upperAB, upperCD), highHalves(upperAB, upperCD), across);
  const lower = mix(lowHalves(lowerAB, lowerCD), highHalves(lowerAB, lowerCD), across);
  return minus(all(1), mix(upper, lower, minus(v, row)));
}
