// A face's planes give its attributes over depth, as `BASE + PER_X x + PER_Y y`.
// There are two sets: (red, green, blue, 1) and (u, v, u, v). Pixels are counted from the camera's axis.
import { VECTOR, vectorAt } from "../../raster/kernels/memory";
import { all, first, lowHalves, minus, plus, second, third, times } from "../../raster/kernels/vectors";
import { CORNERS, IS_LIT, IS_MIRROR, LIT, PLACED_VERTICES, PLANES, POINT, TEXTURE, VERTICES } from "./layout";
import { light } from "./lighting";
import { facesDrawn, lens, roomFor } from "./visibility";

const BASE: usize = 0;
const PER_X: usize = 16;
const PER_Y: usize = 32;
export const UV_PLANES: usize = 48;
export const PLANES_TEXTURE: usize = 96;
export const REFLECTS: usize = 100;
const PLANES_BYTES: usize = 112;

let allPlanes: usize = 0;
let nextPlanes: usize = 0;

export function startShading(): void {
  nextPlanes = allPlanes = roomFor(allPlanes, PLANES_BYTES * facesDrawn());
}

function cross(a: v128, b: v128): v128 {
  const turned = minus(
    times(a, v128.shuffle<f32>(b, b, 1, 2, 0, 3)),
    times(v128.shuffle<f32>(a, a, 1, 2, 0, 3), b),
  );
  return v128.shuffle<f32>(turned, turned, 1, 2, 0, 3);
}

function lightVertex(part: usize, placed: usize, corner: usize): void {
  const n = vectorAt(load<usize>(part, VERTICES) + 2 * corner + VECTOR);
  const normal = plus(
    plus(times(vectorAt(part), first(n)), times(v128.load(part, 16), second(n))),
    times(v128.load(part, 32), third(n)),
  );
  v128.store(placed, f32x4.replace_lane(light(part, v128.load(placed, POINT), normal), 3, 1), LIT);
  store<f32>(placed, 1, IS_LIT);
}

function uvAt(vertex: usize): v128 {
  return v128.shuffle<f32>(vectorAt(vertex), vectorAt(vertex + VECTOR), 3, 7, 3, 7);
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
function makePlanes(face: usize): usize {
  const part = load<usize>(face);
  const corners = load<usize>(face, CORNERS);
  const placed = load<usize>(part, PLACED_VERTICES);
  for (let at = corners; at < corners + 12; at += 4) {
    const vertex = placed + 3 * load<u32>(at);
    if (load<f32>(vertex, IS_LIT) === 0) lightVertex(part, vertex, load<u32>(at));
  }
  const a = placed + 3 * load<u32>(corners);
  const b = placed + 3 * load<u32>(corners, 4);
  const c = placed + 3 * load<u32>(corners, 8);
  const corner = v128.load(a, POINT);
  const toB = minus(v128.load(b, POINT), corner);
  const toC = minus(v128.load(c, POINT), corner);
  const normal = cross(toB, toC);
  const offsets = times(normal, corner);
  const offset = plus(plus(first(offsets), second(offsets)), third(offsets));
  const scale = f32x4.div(all(1), times(offset, lowHalves(lens, all(1))));
  const whole = times(normal, scale);
  const ofB = times(cross(toC, corner), scale);
  const ofC = times(cross(corner, toB), scale);

  const planes = nextPlanes;
  nextPlanes += PLANES_BYTES;
  store<usize>(face, planes, PLANES);
  storePlanes(planes, v128.load(a, LIT), v128.load(b, LIT), v128.load(c, LIT), whole, ofB, ofC);
  const texture = load<usize>(part, TEXTURE);
  store<usize>(planes, texture, PLANES_TEXTURE);
  const vertices = load<usize>(part, VERTICES);
  const normalZ = load<f32>(vertices + 2 * load<u32>(corners), VECTOR + 8);
  store<i32>(planes, i32(load<f32>(part, IS_MIRROR) * normalZ > 0.5), REFLECTS);
  if (texture === 0) return planes;
  storePlanes(
    planes + UV_PLANES,
    uvAt(vertices + 2 * load<u32>(corners)),
    uvAt(vertices + 2 * load<u32>(corners, 4)),
    uvAt(vertices + 2 * load<u32>(corners, 8)),
    whole,
    ofB,
    ofC,
  );
  return planes;
}

export function planesOf(face: usize): usize {
  const planes = load<usize>(face, PLANES);
  return planes === 0 ? makePlanes(face) : planes;
}

/** One attribute over depth at four pixels. */
export function planeAt(attribute: usize, x: v128, y: v128): v128 {
  return plus(
    plus(v128.load32_splat(attribute, BASE), times(v128.load32_splat(attribute, PER_Y), y)),
    times(v128.load32_splat(attribute, PER_X), x),
  );
}
