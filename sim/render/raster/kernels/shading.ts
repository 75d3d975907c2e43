// The second pass: light each visible pixel once. Each image is valid until the next is made.
import { BASE, INPUT, PAINT, PER_X, PER_Y, scratch, VECTOR, vectorAt } from "./memory";
import { findTexels, sunlight } from "./shadow";
import { encode, encodeBright, gamma, inToe } from "./srgb";
import { brightness } from "./texture";
import { all, first, fourth, masked, plus, second, storeTransposed, third, times } from "./vectors";
import { faces, height, nearnesses, owners, width } from "./visibility";

// A row goes through several short loops, whose iterations a processor can overlap, as it cannot those of one long loop.
// V8 moves constants out of a loop only if it is tested at its end. Between the loops, each group of four pixels has these vectors.
const DIRECT: usize = 0;
const AMBIENT: usize = 16;
const U: usize = 32;
const V: usize = 48;
const RED: usize = 64;
const GREEN: usize = 80;
const BLUE: usize = 96;
/** In place of the paint's id. */
const LIGHT: usize = 112;
/** 0 for the background. */
const DEPTH: usize = 128;
const FACES: usize = 144;
/** In place of the faces, the four vectors of a look-up in the shadow map. */
const LOOK_UP: usize = 144;
const GROUP: usize = 208;

let rowGroups: usize = 0;
let image: usize = 0;

function attributesAt(face: usize, x: v128, y: v128): v128 {
  return plus(
    plus(vectorAt(face + BASE), times(vectorAt(face + PER_Y), y)),
    times(vectorAt(face + PER_X), x),
  );
}

/** The centres of four pixels in a row. */
function centresFrom(column: i32): v128 {
  return plus(all(f32(column)), f32x4(0.5, 1.5, 2.5, 3.5));
}

function findFaces(left: i32, row: i32, groups: usize, end: usize): void {
  const background = i32x4.splat(i32(faces));
  let nearnessAt = nearnesses + 4 * (row * width + left);
  let ownerAt = owners + 4 * (row * width + left);
  let at = groups;
  do {
    const nearness = vectorAt(nearnessAt);
    const seen = f32x4.gt(nearness, all(0));
    v128.store(at, v128.and(f32x4.div(all(1), nearness), seen), DEPTH);
    v128.store(at, v128.bitselect(vectorAt(ownerAt), background, seen), FACES);
    nearnessAt += VECTOR;
    ownerAt += VECTOR;
    at += GROUP;
  } while (at < end);
}

function fromFourFaces(group: usize, a: usize, b: usize, c: usize, d: usize, x: v128, y: v128): void {
  storeTransposed(
    group + RED,
    vectorAt(a + PAINT),
    vectorAt(b + PAINT),
    vectorAt(c + PAINT),
    vectorAt(d + PAINT),
  );
  storeTransposed(
    group + DIRECT,
    attributesAt(a, first(x), y),
    attributesAt(b, second(x), y),
    attributesAt(c, third(x), y),
    attributesAt(d, fourth(x), y),
  );
}

/** The same numbers with less shuffling, for the usual case. */
function fromOneFace(group: usize, face: usize, x: v128, y: v128): void {
  const atRow = plus(v128.load(face, BASE), times(v128.load(face, PER_Y), y));
  v128.store(group, plus(first(atRow), times(v128.load32_splat(face, PER_X), x)), DIRECT);
  v128.store(group, plus(second(atRow), times(v128.load32_splat(face, PER_X + 4), x)), AMBIENT);
  v128.store(group, plus(third(atRow), times(v128.load32_splat(face, PER_X + 8), x)), U);
  v128.store(group, plus(fourth(atRow), times(v128.load32_splat(face, PER_X + 12), x)), V);
  v128.store(group, v128.load32_splat(face, PAINT), RED);
  v128.store(group, v128.load32_splat(face, PAINT + 4), GREEN);
  v128.store(group, v128.load32_splat(face, PAINT + 8), BLUE);
}

function interpolate(left: i32, row: i32, groups: usize, end: usize): void {
  const y = all(f32(row) + 0.5);
  let x = centresFrom(left);
  let at = groups;
  do {
    const a = load<usize>(at, FACES);
    const b = load<usize>(at, FACES + 4);
    const c = load<usize>(at, FACES + 8);
    const d = load<usize>(at, FACES + 12);
    if (((a ^ b) | (a ^ c) | (a ^ d)) === 0) fromOneFace(at, a, x, y);
    else fromFourFaces(at, a, b, c, d, x, y);
    x = plus(x, all(4));
    at += GROUP;
  } while (at < end);
}

function findShadows(left: i32, row: i32, groups: usize, end: usize): void {
  const alongRow = vectorAt(INPUT);
  const atRow = plus(times(vectorAt(INPUT + VECTOR), all(f32(row) + 0.5)), vectorAt(INPUT + 2 * VECTOR));
  const origin = vectorAt(INPUT + 3 * VECTOR);
  let x = centresFrom(left);
  let at = groups;
  do {
    const z = v128.load(at, DEPTH);
    findTexels(
      at + LOOK_UP,
      plus(times(plus(times(first(alongRow), x), first(atRow)), z), first(origin)),
      plus(times(plus(times(second(alongRow), x), second(atRow)), z), second(origin)),
      plus(times(plus(times(third(alongRow), x), third(atRow)), z), third(origin)),
    );
    x = plus(x, all(4));
    at += GROUP;
  } while (at < end);
}

function applyShadows(groups: usize, end: usize): void {
  let at = groups;
  do {
    v128.store(at, times(v128.load(at, DIRECT), sunlight(at + LOOK_UP)), DIRECT);
    at += GROUP;
  } while (at < end);
}

function addLights(groups: usize, end: usize, texture: usize, side: i32): void {
  let at = groups;
  do {
    const z = v128.load(at, DEPTH);
    let light = times(plus(f32x4.pmax(all(0), v128.load(at, DIRECT)), v128.load(at, AMBIENT)), z);
    // Only a face with the texture has a u, and it is positive.
    const u = v128.load(at, U);
    const textured = f32x4.gt(u, all(0));
    if (v128.any_true(textured)) {
      const pattern = brightness(texture, side, times(u, z), times(v128.load(at, V), z));
      light = v128.bitselect(times(light, pattern), light, textured);
    }
    v128.store(at, light, LIGHT);
    at += GROUP;
  } while (at < end);
}

function applyGamma(groups: usize, end: usize): void {
  let at = groups;
  do {
    v128.store(
      at,
      v128.bitselect(gamma(v128.load(at, LIGHT)), all(1), f32x4.gt(v128.load(at, DEPTH), all(0))),
      LIGHT,
    );
    at += GROUP;
  } while (at < end);
}

function storePixels(to: usize, red: v128, green: v128, blue: v128): void {
  const words = v128.or(
    v128.or(masked(red, 0xff), i32x4.shr_u(i32x4.shl(green, 24), 16)),
    i32x4.shl(blue, 16),
  );
  v128.store(to, i8x16.swizzle(words, i8x16(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0)));
}

/** What this writes past the end of a row, the next row overwrites. */
function writeColours(groups: usize, end: usize, to: usize): void {
  let at = groups;
  do {
    const power = v128.load(at, LIGHT);
    const red = times(power, v128.load(at, RED));
    const green = times(power, v128.load(at, GREEN));
    const blue = times(power, v128.load(at, BLUE));
    if (v128.any_true(inToe(f32x4.pmin(red, f32x4.pmin(green, blue)))))
      storePixels(to, encode(red), encode(green), encode(blue));
    else storePixels(to, encodeBright(red), encodeBright(green), encodeBright(blue));
    to += 12;
    at += GROUP;
  } while (at < end);
}

/** An area of the frame, at three bytes a pixel. Takes the matrix from (x z, y z, z) to the shadow map. */
export function shade(
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  texture: usize,
  side: i32,
  shadows: bool,
): usize {
  const columns = right - left;
  image = scratch(image, 3 * columns * (bottom - top));
  const bytes = GROUP * ((columns + 3) / 4);
  rowGroups = scratch(rowGroups, bytes);
  const end = rowGroups + bytes;
  for (let row = top; row < bottom; row++) {
    findFaces(left, row, rowGroups, end);
    interpolate(left, row, rowGroups, end);
    if (shadows) {
      findShadows(left, row, rowGroups, end);
      applyShadows(rowGroups, end);
    }
    addLights(rowGroups, end, texture, side);
    applyGamma(rowGroups, end);
    writeColours(rowGroups, end, image + 3 * (row - top) * columns);
  }
  return image;
}

/** A float a pixel. */
export function depthImage(): usize {
  const bytes: usize = 4 * width * height;
  image = scratch(image, bytes);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const nearness = vectorAt(nearnesses + at);
    v128.store(image + at, v128.and(f32x4.div(all(1), nearness), f32x4.gt(nearness, all(0))));
  }
  return image;
}

/** A byte a pixel. */
export function idImage(): usize {
  const pixels: usize = width * height;
  image = scratch(image, pixels);
  for (let pixel: usize = 0; pixel < pixels; pixel++) {
    const face = load<f32>(nearnesses + 4 * pixel) > 0 ? load<usize>(owners + 4 * pixel) : faces;
    store<u8>(image + pixel, u8(load<f32>(face + PAINT + 12)));
  }
  return image;
}
