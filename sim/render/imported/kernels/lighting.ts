// Light at a vertex, by the equation of OpenGL's fixed pipeline. Each lane of a vector has one of four lights.
import { VECTOR, vectorAt } from "../../raster/kernels/memory";
import {
  all,
  clamp,
  first,
  highHalves,
  inLowBits,
  interleaveLow,
  lowHalves,
  minus,
  plus,
  second,
  third,
  times,
} from "../../raster/kernels/vectors";
import { COLOR, EMISSION, SHININESS, SPECULAR } from "./layout";

// A group of four lights, in the camera's frame. Each of these has three vectors, but for the cone's two.
const POSITION: usize = 0;
const DIRECTION: usize = 48;
const ATTENUATION: usize = 96;
const AMBIENT: usize = 144;
const DIFFUSE: usize = 192;
const HIGHLIGHT: usize = 240;
const CONE_COSINE: usize = 288;
const CONE_EXPONENT: usize = 304;
const GROUP: usize = 320;

let groups: usize = 0;
let groupsEnd: usize = 0;

export function setLights(address: usize, bytes: usize): void {
  groups = address;
  groupsEnd = address + bytes;
}

/** For bases from 0 to 1 and exponents up to 128, to within 0.2%. */
export function power(base: v128, exponent: v128): v128 {
  // The base is m 2^e, with m between the roots of a half and of two. Then a series in (m - 1) / (m + 1) gives its logarithm.
  const positive = f32x4.pmax(all(1e-30), base);
  const e = i32x4.shr_s(i32x4.sub(positive, all(Mathf.SQRT1_2)), 23);
  const m = i32x4.sub(positive, i32x4.shl(e, 23));
  const s = f32x4.div(minus(m, all(1)), plus(m, all(1)));
  const log2 = plus(f32x4.convert_i32x4_s(e), times(s, plus(all(2.88539), times(times(s, s), all(0.9791)))));
  const y = f32x4.pmax(all(-30), times(log2, exponent));
  const whole = inLowBits(y);
  const f = minus(y, minus(whole, inLowBits(all(0))));
  const rest = plus(
    all(1),
    times(f, plus(all(Mathf.LN2), times(f, plus(all(0.2422), times(f, all(0.0559)))))),
  );
  return i32x4.add(rest, i32x4.shl(whole, 23));
}

export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return plus(plus(times(ax, bx), times(ay, by)), times(az, bz));
}

function unit(v: v128): v128 {
  const squares = times(v, v);
  return f32x4.div(v, f32x4.sqrt(plus(plus(first(squares), second(squares)), third(squares))));
}

/** The lit colour of a part's vertex, from its point and normal in the camera's frame. */
export function light(part: usize, point: v128, direction: v128): v128 {
  const normal = unit(direction);
  const nx = first(normal);
  const ny = second(normal);
  const nz = third(normal);
  const fromEye = unit(point);
  let red = all(0);
  let green = all(0);
  let blue = all(0);
  for (let at = groups; at < groupsEnd; at += GROUP) {
    let x = minus(v128.load(at, POSITION), first(point));
    let y = minus(v128.load(at, POSITION + VECTOR), second(point));
    let z = minus(v128.load(at, POSITION + 2 * VECTOR), third(point));
    const squared = dot(x, y, z, x, y, z);
    const distance = f32x4.sqrt(squared);
    const perDistance = f32x4.div(all(1), distance);
    x = times(x, perDistance);
    y = times(y, perDistance);
    z = times(z, perDistance);
    const axis = at + DIRECTION;
    const inCone = f32x4.neg(dot(x, y, z, vectorAt(axis), v128.load(axis, 16), v128.load(axis, 32)));
    const fade = at + ATTENUATION;
    const strength = f32x4.div(
      v128.and(power(inCone, v128.load(at, CONE_EXPONENT)), f32x4.ge(inCone, v128.load(at, CONE_COSINE))),
      dot(all(1), distance, squared, vectorAt(fade), v128.load(fade, 16), v128.load(fade, 32)),
    );
    const facing = f32x4.pmax(all(0), dot(x, y, z, nx, ny, nz));
    x = minus(x, first(fromEye));
    y = minus(y, second(fromEye));
    z = minus(z, third(fromEye));
    const halfway = f32x4.div(dot(x, y, z, nx, ny, nz), f32x4.sqrt(dot(x, y, z, x, y, z)));
    const highlight = v128.and(
      times(power(halfway, v128.load32_splat(part, SHININESS)), v128.load32_splat(part, SPECULAR)),
      f32x4.gt(facing, all(0)),
    );
    red = plus(red, times(strength, channel(at, part, facing, highlight)));
    green = plus(green, times(strength, channel(at + VECTOR, part + 4, facing, highlight)));
    blue = plus(blue, times(strength, channel(at + 2 * VECTOR, part + 8, facing, highlight)));
  }
  const pairs = plus(interleaveLow(red, green), v128.shuffle<f32>(red, green, 2, 6, 3, 7));
  const blues = plus(blue, v128.shuffle<f32>(blue, blue, 1, 0, 3, 2));
  const emitted = times(v128.load(part, COLOR), v128.load32_splat(part, EMISSION));
  return clamp(plus(emitted, plus(lowHalves(pairs, blues), highHalves(pairs, blues))), all(0), all(1));
}

/** `group` and `part` are moved on to the channel's own vector and float. */
function channel(group: usize, part: usize, facing: v128, highlight: v128): v128 {
  const matte = plus(v128.load(group, AMBIENT), times(v128.load(group, DIFFUSE), facing));
  return plus(times(matte, v128.load32_splat(part, COLOR)), times(v128.load(group, HIGHLIGHT), highlight));
}
