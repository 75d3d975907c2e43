// The second pass: from the faces at a pixel's samples to its colour, depth or id.
// Colours are found for squares of four pixels, one in each lane, row by row.
import { scratch, VECTOR, vectorAt } from "../../raster/kernels/memory";
import { all, fourth, inLowBits, minus, plus, third, times } from "../../raster/kernels/vectors";
import { height, lens, nearnesses, owners, stride, width } from "./frame";
import { BASE, ID, PART, PER_X, PER_Y, REFLECTS, TEXTURE, UV_PLANES } from "./layout";
import { isSampled, SAMPLED, sample } from "./texture";
import { isDrawn } from "./tiles";

/** Pictures of four bytes a pixel, with the buffers' stride. */
let picture: usize = 0;
let reflection: usize = 0;
let image: usize = 0;

export function squareAt(at: usize): v128 {
  return v128.load64_lane(at + 4 * stride, v128.load64_zero(at), 1);
}

export function channelOf(pixels: v128, channel: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_u(i32x4.shl(pixels, 24 - 8 * channel), 24));
}

export function lowHalf(pairs: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_u(i32x4.shl(pairs, 16), 16));
}

/** One attribute over depth at four pixels. */
export function planeAt(attribute: usize, x: v128, y: v128): v128 {
  return plus(
    plus(v128.load32_splat(attribute, BASE), times(v128.load32_splat(attribute, PER_Y), y)),
    times(v128.load32_splat(attribute, PER_X), x),
  );
}

/** A byte for each of a square's 16 samples, which is set where this face has won. */
export function samplesOf(face: usize, samples: usize, rowBytes: usize): v128 {
  const four = i32x4.splat(i32(face));
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(i32x4.eq(four, vectorAt(samples)), i32x4.eq(four, v128.load(samples, VECTOR))),
    i16x8.narrow_i32x4_s(
      i32x4.eq(four, vectorAt(samples + rowBytes)),
      i32x4.eq(four, v128.load(samples + rowBytes, VECTOR)),
    ),
  );
}

export function storeSquare(at: usize, red: v128, green: v128, blue: v128): void {
  const pixels = v128.or(
    i32x4.shr_u(byteOf(red), 24),
    v128.or(i32x4.shr_u(byteOf(green), 16), i32x4.shr_u(byteOf(blue), 8)),
  );
  v128.store64_lane(at, pixels, 0);
  v128.store64_lane(at + 4 * stride, pixels, 1);
}

/** Beside its triangle, the light can come out above 1. OpenGL limits only its product with the texture's colour. */
function lit(full: v128, most: v128, channel: usize, x: v128, y: v128, depth: v128): v128 {
  return f32x4.pmin(most, times(full, f32x4.pmax(all(0), times(planeAt(channel, x, y), depth))));
}

/**
 * Lays the faces over an area of `target`, whose edges are even. Each face is shaded once for a square. As in OpenGL, that
 * is at the pixels' centres, even if it does not cover them.
 */
function resolve(target: usize, left: i32, top: i32, right: i32, bottom: i32, opacity: f32): void {
  const rowBytes = VECTOR * stride;
  // A sample is a quarter of its pixel, and counts come out negative.
  const perSample = all(opacity * -0.25);
  for (let row = top; row < bottom; row += 2) {
    const y = minus(plus(all(f32(row)), f32x4(0.5, 0.5, 1.5, 1.5)), fourth(lens));
    for (let column = left; column < right; column += 2) {
      if (!isDrawn(column, row)) continue;
      const x = minus(plus(all(f32(column)), f32x4(0.5, 1.5, 0.5, 1.5)), third(lens));
      const offset: usize = 4 * (row * stride + column);
      const samples = owners + 4 * offset;
      let red = all(0);
      let green = all(0);
      let blue = all(0);
      let remaining = 0xffff;
      let sampled: usize = 0;
      let uncovered = all(1);
      let isCovered = opacity === 1;
      do {
        const next = ctz(remaining);
        const face = load<usize>(samples + 4 * (next & 7) + rowBytes * (next >> 3));
        const its = samplesOf(face, samples, rowBytes);
        remaining ^= i8x16.bitmask(its);
        if (face === 0) {
          isCovered = false;
          continue;
        }
        const counts = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(its));
        const share = times(f32x4.convert_i32x4_s(counts), perSample);
        uncovered = minus(uncovered, share);
        const depth = f32x4.div(all(1), planeAt(face + 12, x, y));
        const texture = load<usize>(load<usize>(face, PART), TEXTURE);
        const most = times(share, all(255));
        let fullRed = most;
        let fullGreen = most;
        let fullBlue = most;
        if (texture !== 0) {
          const uv = face + UV_PLANES;
          const u = times(planeAt(uv, x, y), depth);
          const v = times(planeAt(uv + 4, x, y), depth);
          if (texture !== sampled || !isSampled(u, v)) sample(texture, u, v);
          sampled = texture;
          fullRed = times(share, lowHalf(vectorAt(SAMPLED)));
          fullGreen = times(share, f32x4.convert_i32x4_s(v128.load(SAMPLED, VECTOR)));
          fullBlue = times(share, f32x4.convert_i32x4_s(i32x4.shr_u(vectorAt(SAMPLED), 16)));
        }
        red = plus(red, lit(fullRed, most, face, x, y, depth));
        green = plus(green, lit(fullGreen, most, face + 4, x, y, depth));
        blue = plus(blue, lit(fullBlue, most, face + 8, x, y, depth));
        if (load<i32>(face, REFLECTS)) {
          const reflected = squareAt(reflection + offset);
          red = plus(red, times(share, channelOf(reflected, 0)));
          green = plus(green, times(share, channelOf(reflected, 1)));
          blue = plus(blue, times(share, channelOf(reflected, 2)));
        }
      } while (remaining !== 0);
      if (!isCovered) {
        const behind = squareAt(target + offset);
        red = plus(red, times(uncovered, channelOf(behind, 0)));
        green = plus(green, times(uncovered, channelOf(behind, 1)));
        blue = plus(blue, times(uncovered, channelOf(behind, 2)));
      }
      storeSquare(target + offset, red, green, blue);
    }
  }
}

/** In the highest 8 bits of each lane. */
function byteOf(channel: v128): v128 {
  return i32x4.shl(inLowBits(f32x4.pmin(channel, all(255))), 24);
}

function filled(old: usize, left: i32, top: i32, right: i32, bottom: i32, color: i32): usize {
  const target = scratch(old, 4 * stride * (height + 1));
  for (let row = top; row < bottom; row++)
    for (let at = target + 4 * (row * stride + left); at < target + 4 * (row * stride + right); at += 8)
      v128.store64_lane(at, i32x4.splat(color), 0);
  return target;
}

/** Fills an area with `sky`, which has red in its lowest byte, and returns the picture's address. */
export function startPicture(left: i32, top: i32, right: i32, bottom: i32, sky: i32): usize {
  picture = filled(picture, left, top, right, bottom, sky);
  return picture;
}

export function shade(left: i32, top: i32, right: i32, bottom: i32, sky: i32): void {
  resolve(startPicture(left, top, right, bottom, sky), left, top, right, bottom, 1);
}

/** What the mirror will add to its own colour. */
export function shadeReflection(left: i32, top: i32, right: i32, bottom: i32): void {
  reflection = filled(reflection, left, top, right, bottom, 0);
  resolve(reflection, left, top, right, bottom, 1);
}

/** Lays the faces drawn since `clearOwners` over the picture. */
export function blend(left: i32, top: i32, right: i32, bottom: i32, opacity: f32): void {
  resolve(picture, left, top, right, bottom, opacity);
}

/** Copies an area to its place in an image of three bytes a pixel. It spoils a few bytes after each row. */
export function rgbRows(left: i32, top: i32, right: i32, bottom: i32): usize {
  image = scratch(image, 3 * width * height);
  for (let row = top; row < bottom; row++) {
    let to = image + 3 * (row * width + left);
    const end = picture + 4 * (row * stride + right);
    for (let from = picture + 4 * (row * stride + left); from < end; from += VECTOR, to += 12)
      v128.store(
        to,
        v128.shuffle<u8>(vectorAt(from), vectorAt(from), 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0),
      );
  }
  return image;
}

export function depthImage(): usize {
  image = scratch(image, 4 * width * height);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const nearness = load<f32>(nearnesses + VECTOR * (row * stride + column));
      store<f32>(image + 4 * (row * width + column), nearness === 0 ? 0 : 1 / nearness);
    }
  return image;
}

export function idImage(): usize {
  image = scratch(image, width * height);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const face = load<usize>(owners + VECTOR * (row * stride + column));
      store<u8>(image + row * width + column, face === 0 ? 0 : u8(load<f32>(load<usize>(face, PART), ID)));
    }
  return image;
}
