// The second pass for tableloop's own scenes: linear light at each pixel, with the sun's shadow and highlights.
// With no gloss and no occlusion, it lights as ../../raster/kernels/shading.ts does. A vector has a square of four pixels.
import { VECTOR, vectorAt } from "../../raster/kernels/memory";
import { findTexels, sunlight } from "../../raster/kernels/shadow";
import { gamma, level } from "../../raster/kernels/srgb";
import { all, clamp, first, fourth, minus, plus, second, third, times } from "../../raster/kernels/vectors";
import { lens, owners, stride } from "./frame";
import { COLOR, EMISSION, IS_TEXTURED, PART, ROLE, SHININESS, SPECULAR, TEXTURE, UV_PLANES } from "./layout";
import { dot, power } from "./lighting";
import { openness } from "./occlusion";
import { channelOf, lowHalf, planeAt, samplesOf, squareAt, startPicture, storeSquare } from "./resolve";
import { isSampled, SAMPLED, sample } from "./texture";

/** What the caller writes, in the camera's frame. It starts with the matrices to the shadow map and to the occlusion map. */
export const DAYLIGHT = memory.data(192, 16);
const TO_OCCLUSION: usize = 64;
/** Unit vectors, and in their last lanes: how many texels a shadow's edge is blurred by, and how dark occlusion is. */
const TO_SUN: usize = 128;
const UP: usize = 144;
const SUN_COLOR: usize = 160;
/** Its last lane is the share that also comes from below. */
const AMBIENT_COLOR: usize = 176;

const TABLE: f32 = 1;
const ROOM: f32 = 2;
/** Metres along the normal, for each texel of blur. It keeps a slope out of its own blurred shadow. */
const SHADOW_OFFSET: f32 = 0.004;
/** The share of light that most materials reflect head-on. */
const REFLECTANCE: f32 = 0.04;

const LOOK_UP = memory.data(64, 16);
/** Red, green and blue levels of the square so far. */
const SUMS = memory.data(48, 16);

function along(vector: usize, x: v128, y: v128, z: v128): v128 {
  return dot(x, y, z, v128.load32_splat(vector), v128.load32_splat(vector, 4), v128.load32_splat(vector, 8));
}

/** One row of a matrix, times four points. */
function rowTimes(row: usize, x: v128, y: v128, z: v128): v128 {
  return plus(
    dot(x, y, z, v128.load32_splat(row), v128.load32_splat(row, 16), v128.load32_splat(row, 32)),
    v128.load32_splat(row, 48),
  );
}

function perLength(x: v128, y: v128, z: v128): v128 {
  return f32x4.div(all(1), f32x4.sqrt(plus(dot(x, y, z, x, y, z), all(1e-20))));
}

function sunlightAt(u: v128, v: v128, nearness: v128): v128 {
  findTexels(LOOK_UP, u, v, nearness);
  return sunlight(LOOK_UP);
}

function softSunlight(x: v128, y: v128, z: v128): v128 {
  const u = rowTimes(DAYLIGHT, x, y, z);
  const v = rowTimes(DAYLIGHT + 4, x, y, z);
  const nearness = rowTimes(DAYLIGHT + 8, x, y, z);
  if (load<f32>(DAYLIGHT, TO_SUN + 12) === 0) return sunlightAt(u, v, nearness);
  const far = v128.load32_splat(DAYLIGHT, TO_SUN + 12);
  const near = times(far, all(0.4));
  const one = plus(
    sunlightAt(plus(u, far), plus(v, near), nearness),
    sunlightAt(minus(u, far), minus(v, near), nearness),
  );
  const other = plus(
    sunlightAt(minus(u, near), plus(v, far), nearness),
    sunlightAt(plus(u, near), minus(v, far), nearness),
  );
  return times(plus(one, other), all(0.25));
}

/** From sRGB between 0 and 1 to linear light, by a cubic that is within 0.002. */
function linear(value: v128): v128 {
  return times(value, plus(all(0.012523), times(value, plus(all(0.682171), times(value, all(0.305306))))));
}

/** `offset` is that of the channel's float. `matte` and `glossy` are the sun's light, and `sky` and `sheen` the ambient. */
function addChannel(
  part: usize,
  offset: usize,
  share: v128,
  texel: v128,
  matte: v128,
  glossy: v128,
  sky: v128,
  sheen: v128,
): void {
  const albedo = times(linear(texel), v128.load32_splat(part + offset, COLOR));
  const direct = times(plus(times(albedo, matte), glossy), v128.load32_splat(DAYLIGHT + offset, SUN_COLOR));
  const ambient = times(plus(times(albedo, sky), sheen), v128.load32_splat(DAYLIGHT + offset, AMBIENT_COLOR));
  const light = plus(plus(direct, ambient), times(albedo, v128.load32_splat(part, EMISSION)));
  const sum = SUMS + 4 * offset;
  v128.store(sum, plus(vectorAt(sum), times(share, level(gamma(f32x4.pmin(all(1), light))))));
}

/** Adds the light that one part sends. (x, y, z) are its points, and the normal need not be a unit vector. */
function addPart(
  part: usize,
  share: v128,
  x: v128,
  y: v128,
  z: v128,
  normalX: v128,
  normalY: v128,
  normalZ: v128,
  red: v128,
  green: v128,
  blue: v128,
): void {
  const toUnit = perLength(normalX, normalY, normalZ);
  const nx = times(normalX, toUnit);
  const ny = times(normalY, toUnit);
  const nz = times(normalZ, toUnit);
  const role = load<f32>(part, ROLE);
  const facing = along(DAYLIGHT + TO_SUN, nx, ny, nz);
  let matte = f32x4.pmax(all(0), facing);
  if (role !== ROOM && v128.any_true(f32x4.gt(facing, all(0)))) {
    const out = times(v128.load32_splat(DAYLIGHT, TO_SUN + 12), all(role === TABLE ? 0 : SHADOW_OFFSET));
    matte = times(
      matte,
      softSunlight(plus(x, times(nx, out)), plus(y, times(ny, out)), plus(z, times(nz, out))),
    );
  }

  const rising = along(DAYLIGHT + UP, nx, ny, nz);
  const below = v128.load32_splat(DAYLIGHT, AMBIENT_COLOR + 12);
  let open = all(1);
  if (load<f32>(DAYLIGHT, UP + 12) > 0) {
    const map = DAYLIGHT + TO_OCCLUSION;
    const height = rowTimes(map + 8, x, y, z);
    // A room is darker toward its floor, and an object toward the table.
    if (role === ROOM) open = clamp(plus(all(0.85), times(height, all(0.5))), all(0.4), all(1));
    else if (role === TABLE) open = openness(rowTimes(map, x, y, z), rowTimes(map + 4, x, y, z));
    else
      open = clamp(plus(plus(all(0.6), times(height, all(20))), f32x4.pmax(all(0), rising)), all(0), all(1));
    open = minus(all(1), times(minus(all(1), open), v128.load32_splat(DAYLIGHT, UP + 12)));
    matte = times(matte, role === ROOM ? open : times(plus(all(1), open), all(0.5)));
  }
  const sky = times(times(open, all(0.5)), plus(plus(all(1), below), times(rising, minus(all(1), below))));

  let glossy = all(0);
  let sheen = all(0);
  if (load<f32>(part, SPECULAR) > 0) {
    const toEye = f32x4.neg(perLength(x, y, z));
    const ex = times(x, toEye);
    const ey = times(y, toEye);
    const ez = times(z, toEye);
    const toSun = v128.load(DAYLIGHT, TO_SUN);
    const headOn = clamp(dot(nx, ny, nz, ex, ey, ez), all(0), all(1));
    const halfway = times(
      plus(facing, headOn),
      perLength(plus(ex, first(toSun)), plus(ey, second(toSun)), plus(ez, third(toSun))),
    );
    const exponent = v128.load32_splat(part, SHININESS);
    // Blinn's highlight, scaled so that a narrower one is brighter.
    const peak = times(plus(exponent, all(8)), all(REFLECTANCE / 8));
    glossy = times(times(power(f32x4.pmin(all(1), halfway), exponent), peak), matte);
    // The mirror image of a bright ceiling, by Schlick's approximation.
    const mirrored = minus(times(plus(headOn, headOn), rising), along(DAYLIGHT + UP, ex, ey, ez));
    const ceiling = clamp(plus(all(0.3), times(mirrored, all(1.5))), all(0.15), all(1.5));
    const grazing = minus(all(1), headOn);
    const squared = times(grazing, grazing);
    const fresnel = plus(all(REFLECTANCE), times(all(0.6), times(grazing, times(squared, squared))));
    sheen = times(times(fresnel, ceiling), times(open, v128.load32_splat(part, SPECULAR)));
  }
  addChannel(part, 0, share, red, matte, glossy, sky, sheen);
  addChannel(part, 4, share, green, matte, glossy, sky, sheen);
  addChannel(part, 8, share, blue, matte, glossy, sky, sheen);
}

/** Lanes that a part does not cover get this weight, so that they stay finite. */
const LEAST_WEIGHT: f32 = 1e-4;

/** Adds a square's parts to `SUMS`, and returns the share of each pixel that none covers. Faces of one part are averaged, and lit once. */
function addSquare(samples: usize, x: v128, y: v128): v128 {
  const rowBytes = VECTOR * stride;
  let remaining = 0xffff;
  let uncovered = all(1);
  let sampled: usize = 0;
  do {
    let next = ctz(remaining);
    let face = load<usize>(samples + 4 * (next & 7) + rowBytes * (next >> 3));
    if (face === 0) {
      remaining ^= i8x16.bitmask(samplesOf(0, samples, rowBytes));
      continue;
    }
    const part = load<usize>(face, PART);
    const texture = load<usize>(part, TEXTURE);
    let share = all(0);
    let weights = all(0);
    let nearness = all(0);
    let nx = all(0);
    let ny = all(0);
    let nz = all(0);
    let red = all(0);
    let green = all(0);
    let blue = all(0);
    do {
      const its = samplesOf(face, samples, rowBytes);
      remaining ^= i8x16.bitmask(its);
      const counts = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(its));
      const covered = times(f32x4.convert_i32x4_s(counts), all(-0.25));
      const weight = plus(covered, all(LEAST_WEIGHT));
      const near = f32x4.pmax(all(0.01), planeAt(face + 12, x, y));
      share = plus(share, covered);
      weights = plus(weights, weight);
      nearness = plus(nearness, times(weight, near));
      nx = plus(nx, times(weight, planeAt(face, x, y)));
      ny = plus(ny, times(weight, planeAt(face + 4, x, y)));
      nz = plus(nz, times(weight, planeAt(face + 8, x, y)));
      const planes = face + UV_PLANES;
      if (texture !== 0) {
        const u = f32x4.div(planeAt(planes, x, y), near);
        const v = f32x4.div(planeAt(planes + 4, x, y), near);
        if (texture !== sampled || !isSampled(u, v)) sample(texture, u, v);
        sampled = texture;
        const perLevel = times(weight, all(1 / 255.0));
        red = plus(red, times(perLevel, lowHalf(vectorAt(SAMPLED))));
        green = plus(green, times(perLevel, f32x4.convert_i32x4_s(v128.load(SAMPLED, VECTOR))));
        blue = plus(blue, times(perLevel, f32x4.convert_i32x4_s(i32x4.shr_u(vectorAt(SAMPLED), 16))));
      } else if (load<f32>(part, IS_TEXTURED) !== 0) {
        red = plus(red, times(weight, clamp(f32x4.div(planeAt(planes, x, y), near), all(0), all(1))));
        green = plus(green, times(weight, clamp(f32x4.div(planeAt(planes + 4, x, y), near), all(0), all(1))));
        blue = plus(blue, times(weight, clamp(f32x4.div(planeAt(planes + 8, x, y), near), all(0), all(1))));
      } else {
        red = weights;
        green = weights;
        blue = weights;
      }
      if (remaining === 0) break;
      next = ctz(remaining);
      face = load<usize>(samples + 4 * (next & 7) + rowBytes * (next >> 3));
    } while (face !== 0 && load<usize>(face, PART) === part);
    const mean = f32x4.div(all(1), weights);
    const depth = f32x4.div(weights, nearness);
    const pointX = f32x4.div(times(x, depth), first(lens));
    const pointY = f32x4.div(times(y, depth), second(lens));
    addPart(
      part,
      share,
      pointX,
      pointY,
      depth,
      nx,
      ny,
      nz,
      times(red, mean),
      times(green, mean),
      times(blue, mean),
    );
    uncovered = minus(uncovered, share);
  } while (remaining !== 0);
  return uncovered;
}

/** Shades an area, whose edges are even. `sky` has red in its lowest byte. */
export function shadeSurfaces(left: i32, top: i32, right: i32, bottom: i32, sky: i32): void {
  const picture = startPicture(left, top, right, bottom, sky);
  for (let row = top; row < bottom; row += 2) {
    const y = minus(plus(all(f32(row)), f32x4(0.5, 0.5, 1.5, 1.5)), fourth(lens));
    for (let column = left; column < right; column += 2) {
      const x = minus(plus(all(f32(column)), f32x4(0.5, 1.5, 0.5, 1.5)), third(lens));
      const offset: usize = 4 * (row * stride + column);
      v128.store(SUMS, all(0));
      v128.store(SUMS, all(0), VECTOR);
      v128.store(SUMS, all(0), 2 * VECTOR);
      const uncovered = addSquare(owners + 4 * offset, x, y);
      const behind = squareAt(picture + offset);
      storeSquare(
        picture + offset,
        plus(vectorAt(SUMS), times(uncovered, channelOf(behind, 0))),
        plus(v128.load(SUMS, VECTOR), times(uncovered, channelOf(behind, 1))),
        plus(v128.load(SUMS, 2 * VECTOR), times(uncovered, channelOf(behind, 2))),
      );
    }
  }
}
