// Which texels and pixels can differ between two states. All others are kept, since drawing them again would give the same bytes.
import { Box2, type Box3, type Matrix4, Vector2, Vector3 } from "three";
import { type Calibration, type ImageSize, NEAR } from "../../camera.ts";

/** A mesh's bounding box in the shadow map's space. It stays the same object until the mesh moves. */
export type ShadowBox = Box3;

/** A texel darkens what is this many texels away, through the filter and rounding. */
const FILTER_REACH = 2;
/** Changed pixels are found for bands of this many rows. */
const BAND = 16;

const LENS = ["width", "height", "fx", "fy", "cx", "cy"] as const;
export const sameLens = (a: Calibration, b: Calibration): boolean => LENS.every((key) => a[key] === b[key]);

export const areaOf = ({ width, height }: ImageSize): Box2 =>
  new Box2(new Vector2(), new Vector2(width, height));

/** Where each mesh that has moved was, and is. */
export const moved = (before: readonly ShadowBox[], now: readonly ShadowBox[]): ShadowBox[] =>
  now
    .map((shadowBox, i) => (shadowBox === before[i] ? undefined : shadowBox.clone().union(before[i])))
    .filter((both) => both !== undefined);

export const texelsOf = ({ min, max }: ShadowBox): Box2 =>
  new Box2(new Vector2(min.x, min.y).floor(), new Vector2(max.x, max.y).ceil()).expandByScalar(FILTER_REACH);

export const unionOf = (areas: readonly Box2[]): Box2 =>
  areas.reduce((all, area) => all.union(area), new Box2());

const corner = new Vector3();
const pixel = new Vector2();

/** The pixels that may show a mesh or its shadow, which ends at the height `lowest`. */
export function pixelsOf(shadowBox: ShadowBox, toWorld: Matrix4, toView: Matrix4, lowest: number): Box2 {
  const { min, max } = texelsOf(shadowBox);
  const m = toWorld.elements;
  const area = new Box2();
  for (let i = 0; i < 8; i++) {
    const [x, y] = [i & 1 ? max.x : min.x, i & 2 ? max.y : min.y];
    const farthest = Math.min(shadowBox.min.z, (lowest - m[2] * x - m[6] * y - m[14]) / m[10]);
    corner.set(x, y, i & 4 ? shadowBox.max.z : farthest).applyMatrix4(toView);
    if (!(corner.z >= NEAR)) return area.set(pixel.setScalar(-Infinity), new Vector2(Infinity, Infinity));
    area.expandByPoint(pixel.set(corner.x, corner.y).divideScalar(corner.z));
  }
  area.min.floor();
  area.max.ceil();
  return area.expandByScalar(1);
}

/** Areas that do not overlap, and cover the given ones as far as they are in the image. */
export function bandsOver(areas: readonly Box2[], { width, height }: ImageSize): Box2[] {
  const bands: Box2[] = [];
  for (let top = 0; top < height; top += BAND) {
    const bottom = Math.min(height, top + BAND);
    let [left, right] = [width, 0];
    for (const { min, max } of areas) {
      if (min.y >= bottom || max.y <= top) continue;
      left = Math.min(left, Math.max(0, min.x));
      right = Math.max(right, Math.min(width, max.x));
    }
    if (left < right) bands.push(new Box2(new Vector2(left, top), new Vector2(right, bottom)));
  }
  return bands;
}
