// The shadow map. Its matrix gives (texel x, texel y, metres nearer the sun than its far plane).
import { aimAt, fillTriangle, signedArea } from "./fill";
import { INPUT, SHADOW_SIDE, scratch, VERTEX, vectorAt } from "./memory";
import {
  all,
  highHalves,
  inLowBits,
  interleaveLow,
  lowHalves,
  masked,
  minus,
  mix,
  plus,
  times,
  transform,
} from "./vectors";

/** Rows a power of two apart would compete for the same few lines of the cache. */
export const ROW: usize = 4 * (SHADOW_SIDE + 16);
export const texels = scratch(0, ROW * SHADOW_SIDE);
let placed: usize = 0;

export function startShadows(): void {
  aimAt(texels, 0, ROW);
}

/** Only faces turned from the sun go in, so no lit face can shadow itself. */
export function castShadow(vertices: usize, vertexBytes: usize, corners: usize, cornerBytes: usize): void {
  placed = scratch(placed, vertexBytes);
  const points = placed;
  for (let at: usize = 0; at < vertexBytes; at += VERTEX)
    v128.store(points + at, transform(INPUT, vectorAt(vertices + at)));
  for (let at = corners; at < corners + cornerBytes; at += 12) {
    const a = points + load<u32>(at);
    const b = points + load<u32>(at, 4);
    const c = points + load<u32>(at, 8);
    if (signedArea(a, b, c) < 0) fillTriangle(a, b, c, 0);
  }
}

function lit(texel: v128, nearness: v128): v128 {
  return v128.andnot(all(1), f32x4.gt(texel, nearness));
}

// A look-up of four points has these vectors. A point off the map is nearer than any texel.
const TEXEL: usize = 0;
const ACROSS: usize = 16;
const DOWN: usize = 32;
const NEARNESS: usize = 48;

/** Prepares a look-up. */
export function findTexels(lookUp: usize, x: v128, y: v128, nearness: v128): void {
  const u = minus(x, all(0.5));
  const v = minus(y, all(0.5));
  const inside = v128.and(
    f32x4.ge(f32x4.pmin(u, v), all(0)),
    f32x4.lt(f32x4.pmax(u, v), all(f32(SHADOW_SIDE - 1))),
  );
  const column = f32x4.floor(u);
  const row = f32x4.floor(v);
  const offset = v128.and(plus(times(row, all(f32(ROW))), times(column, all(4))), inside);
  v128.store(lookUp, masked(inLowBits(offset), 0x3f_ffff), TEXEL);
  v128.store(lookUp, minus(u, column), ACROSS);
  v128.store(lookUp, minus(v, row), DOWN);
  v128.store(lookUp, v128.bitselect(nearness, all(Infinity), inside), NEARNESS);
}

/** The share of sunlight at a look-up's points, filtered over 2 x 2 texels. */
export function sunlight(lookUp: usize): v128 {
  const a = texels + load<usize>(lookUp, TEXEL);
  const b = texels + load<usize>(lookUp, TEXEL + 4);
  const c = texels + load<usize>(lookUp, TEXEL + 8);
  const d = texels + load<usize>(lookUp, TEXEL + 12);
  const upperAB = interleaveLow(v128.load64_zero(a), v128.load64_zero(b));
  const upperCD = interleaveLow(v128.load64_zero(c), v128.load64_zero(d));
  const lowerAB = interleaveLow(v128.load64_zero(a, ROW), v128.load64_zero(b, ROW));
  const lowerCD = interleaveLow(v128.load64_zero(c, ROW), v128.load64_zero(d, ROW));
  const nearness = v128.load(lookUp, NEARNESS);
  const across = v128.load(lookUp, ACROSS);
  const upper = mix(
    lit(lowHalves(upperAB, upperCD), nearness),
    lit(highHalves(upperAB, upperCD), nearness),
    across,
  );
  const lower = mix(
    lit(lowHalves(lowerAB, lowerCD), nearness),
    lit(highHalves(lowerAB, lowerCD), nearness),
    across,
  );
  return mix(upper, lower, v128.load(lookUp, DOWN));
}
