// Makes the face of a triangle that has won a sample.
import { vectorAt } from "../../raster/kernels/memory";
import { all, first, lowHalves, minus, plus, second, third, times } from "../../raster/kernels/vectors";
import { isForPicture, isLitAtPixels, keepFace, lens, nextFace } from "./frame";
import {
  BASE,
  IS_LIT,
  IS_MIRROR,
  IS_TEXTURED,
  LIT,
  PART,
  PER_X,
  PER_Y,
  PLAIN_FACE,
  POINT,
  REFLECTS,
  TEXTURED_FACE,
  UV_PLANES,
} from "./layout";
import { light } from "./lighting";

function cross(a: v128, b: v128): v128 {
  const turned = minus(
    times(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3)),
    times(v128.shuffle<f32>(a, a, 1, 2, 0, 3), b),
  );
  return v128.shuffle<f32>(turned, turned, 1, 2, 0, 3);
}

function lightVertex(part: usize, placed: usize, attributes: usize): void {
  const normal = plus(
    plus(
      times(vectorAt(part), v128.load32_splat(attributes)),
      times(v128.load(part, 16), v128.load32_splat(attributes, 4)),
    ),
    times(v128.load(part, 32), v128.load32_splat(attributes, 8)),
  );
  const lit = isLitAtPixels ? normal : light(part, v128.load(placed, POINT), normal);
  v128.store(placed, f32x4.replace_lane(lit, 3, 1), LIT);
  store<f32>(placed, 1, IS_LIT);
}

/** `whole`, `ofB` and `ofC` are planes as (per x, per y, base): of 1, and of two corners' weights, each over depth. */
function storePlanes(to: usize, a: v128, b: v128, c: v128, whole: v128, ofB: v128, ofC: v128): void {
  const toB = minus(b, a);
  const toC = minus(c, a);
  v128.store(to, plus(times(a, first(whole)), plus(times(toB, first(ofB)), times(toC, first(ofC)))), PER_X);
  v128.store(
    to,
    plus(times(a, second(whole)), plus(times(toB, second(ofB)), times(toC, second(ofC)))),
    PER_Y,
  );
  v128.store(to, plus(times(a, third(whole)), plus(times(toB, third(ofB)), times(toC, third(ofC)))), BASE);
}

/** Works from the corners in the camera's frame, so it does not matter whether the triangle was cut. */
export function makeFace(part: usize, placed: usize, attributes: usize, corners: usize): void {
  const face = nextFace;
  const isTextured = load<f32>(part, IS_TEXTURED) !== 0;
  keepFace(isTextured ? TEXTURED_FACE : PLAIN_FACE);
  store<usize>(face, part, PART);
  if (!isForPicture) return;
  for (let at = corners; at < corners + 6; at += 2) {
    const offset: usize = load<u16>(at);
    if (load<i32>(placed + offset, IS_LIT) === 0) lightVertex(part, placed + offset, attributes + offset / 2);
  }
  const a: usize = load<u16>(corners);
  const b: usize = load<u16>(corners, 2);
  const c: usize = load<u16>(corners, 4);
  const corner = v128.load(placed + a, POINT);
  const toB = minus(v128.load(placed + b, POINT), corner);
  const toC = minus(v128.load(placed + c, POINT), corner);
  const normal = cross(toB, toC);
  const offsets = times(normal, corner);
  const scale = f32x4.div(
    all(1),
    times(plus(plus(first(offsets), second(offsets)), third(offsets)), lowHalves(lens, all(1))),
  );
  const whole = times(normal, scale);
  const ofB = times(cross(toC, corner), scale);
  const ofC = times(cross(corner, toB), scale);
  storePlanes(
    face,
    v128.load(placed + a, LIT),
    v128.load(placed + b, LIT),
    v128.load(placed + c, LIT),
    whole,
    ofB,
    ofC,
  );
  store<i32>(face, i32(load<f32>(part, IS_MIRROR) * load<f32>(attributes + a / 2, 8) > 0.5), REFLECTS);
  if (isTextured)
    storePlanes(
      face + UV_PLANES,
      paintAt(part, attributes + a / 2),
      paintAt(part, attributes + b / 2),
      paintAt(part, attributes + c / 2),
      whole,
      ofB,
      ofC,
    );
}

/** A vertex's u and v, or its colour from 0 to 1. */
function paintAt(part: usize, attributes: usize): v128 {
  if (load<f32>(part, IS_TEXTURED) === 1) return v128.load64_zero(attributes, 16);
  const levels = i32x4.extend_low_i16x8_u(v128.load_ext<u8>(attributes, 12));
  return times(f32x4.convert_i32x4_s(levels), all(1 / 255.0));
}
