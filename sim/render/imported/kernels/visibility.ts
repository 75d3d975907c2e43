// The first pass: which face is nearest at each sample.
import { vectorAt } from "../../raster/kernels/memory";
import {
  all,
  highHalves,
  lowHalves,
  minus,
  plus,
  third,
  times,
  transform,
} from "../../raster/kernels/vectors";
import { makeFace } from "./faces";
import { fillTriangle, isHidden, markUnder, twiceAreaOf } from "./fill";
import { lens, mirrored, near, nextFace } from "./frame";
import {
  ATTRIBUTES,
  BEYOND,
  CLUSTER,
  CONE,
  CORNERS,
  CORNERS_END,
  MAX_CLUSTER_TRIANGLES,
  PLACED,
  POSITIONS,
} from "./layout";
import { dot, fillCut, MIRROR_PLANE, placeAll, within } from "./placing";

/** The vertices of the cluster being drawn. */
const VERTICES = memory.data(3 * MAX_CLUSTER_TRIANGLES * i32(PLACED), 16);
/** For each of its triangles that may face the camera: the address of its corners, and twice its area. */
const FACING = memory.data(8 * (MAX_CLUSTER_TRIANGLES + 1), 16);
const MUST_BE_CUT = i32.MAX_VALUE;

/** Where `mayFace` leaves a cluster's (left, top, right, bottom) in pixels, and then its greatest nearness. */
const OUTLINE = memory.data(32, 16);

/** False if all of a cluster faces away, or is cut off. */
function mayFace(part: usize, cluster: usize): bool {
  const middle = transform(part, vectorAt(cluster));
  const radius = v128.load32_splat(cluster, 12);
  const axis = minus(transform(part, v128.load(cluster, CONE)), v128.load(part, 48));
  const reach = load<f32>(cluster, CONE + 12) * Mathf.sqrt(dot(middle, middle)) + load<f32>(cluster, 12);
  if (dot(middle, axis) > reach) return false;
  if (mirrored && within(middle, MIRROR_PLANE) < -load<f32>(cluster, 12)) return false;
  const farthest = plus(third(middle), radius);
  if (f32x4.extract_lane(farthest, 0) < near) return false;
  const nearness = f32x4.div(all(1), f32x4.pmax(all(near), minus(third(middle), radius)));
  const sides = lowHalves(minus(middle, radius), plus(middle, radius));
  const front = times(sides, nearness);
  const back = f32x4.div(sides, farthest);
  const widest = v128.shuffle<f64>(f32x4.pmin(front, back), f32x4.pmax(front, back), 0, 3);
  v128.store(OUTLINE, plus(times(widest, lowHalves(lens, lens)), highHalves(lens, lens)));
  v128.store(OUTLINE, nearness, 16);
  return true;
}

function drawCluster(part: usize, cluster: usize): void {
  const attributes = load<usize>(cluster, ATTRIBUTES);
  placeAll(part, load<usize>(cluster, POSITIONS), attributes, VERTICES);
  // A mirror turns the order of the corners round.
  const toB: usize = mirrored ? 4 : 2;
  // Those that face the camera are listed first, with no branch, which could not be predicted.
  let listEnd = FACING;
  let at = load<usize>(cluster, CORNERS);
  const end = load<usize>(cluster, CORNERS_END);
  do {
    const a = VERTICES + load<u16>(at);
    const b = VERTICES + load<u16>(at + toB);
    const c = VERTICES + load<u16>(at + 6 - toB);
    const beyondA = load<i32>(a, BEYOND);
    const beyondB = load<i32>(b, BEYOND);
    const beyondC = load<i32>(c, BEYOND);
    const twiceArea = select(MUST_BE_CUT, twiceAreaOf(a, b, c), beyondA | beyondB | beyondC);
    store<usize>(listEnd, at);
    store<i32>(listEnd, twiceArea, 4);
    listEnd += 8 * (usize(twiceArea > 0) & usize((beyondA & beyondB & beyondC) === 0));
    at += 6;
  } while (at < end);

  for (let entry = FACING; entry < listEnd; entry += 8) {
    const corners = load<usize>(entry);
    const twiceArea = load<i32>(entry, 4);
    const a = VERTICES + load<u16>(corners);
    const b = VERTICES + load<u16>(corners + toB);
    const c = VERTICES + load<u16>(corners + 6 - toB);
    if (twiceArea === MUST_BE_CUT ? fillCut(a, b, c, nextFace) : fillTriangle(a, b, c, twiceArea, nextFace))
      makeFace(part, VERTICES, attributes, corners);
  }
}

/** Returns whether it won a sample. */
export function drawPart(part: usize, clusters: usize, count: i32): bool {
  const firstFace = nextFace;
  for (let at = clusters; at < clusters + CLUSTER * count; at += CLUSTER)
    if (mayFace(part, at) && !isHidden(vectorAt(OUTLINE), v128.load(OUTLINE, 16))) drawCluster(part, at);
  return nextFace !== firstFace;
}

/** Marks the tiles in which it could win a sample. */
export function markPart(part: usize, clusters: usize, count: i32): void {
  for (let at = clusters; at < clusters + CLUSTER * count; at += CLUSTER)
    if (mayFace(part, at)) markUnder(vectorAt(OUTLINE));
}
