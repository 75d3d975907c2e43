// What every reader gives, and what they share to make it.
import { Color, type ColorSpace, Quaternion, ShapeUtils, Vector2, Vector3 } from "three";

/** Triangles with one material, in the file's own unit and axes. Each array has an entry for each corner of each triangle. */
export interface MeshPart {
  /** x, y and z. A triangle's corners run anticlockwise as seen from outside. */
  positions: number[];
  /** u and v. As in glTF, v is 0 at the image's top row. */
  uvs?: number[];
  /** The bytes of an image file, where there are `uvs`. */
  image?: Uint8Array;
  /** Red, green and blue from 0 to 1, in sRGB. */
  colors?: number[];
  /** sRGB, as `#rrggbb`. It multiplies the image or the `colors`. */
  color?: string;
}

export const hexOf = ([red, green, blue]: readonly number[], space: ColorSpace): string =>
  `#${new Color().setRGB(red, green, blue, space).getHexString()}`;

const Z = new Vector3(0, 0, 1);
const TRIANGLE = [0, 1, 2];

/** Three positions in `polygon` for each of its triangles, which wind as it does. It may be concave. */
export function triangulate(polygon: readonly number[], coordinates: readonly number[]): readonly number[] {
  if (polygon.length === 3) return TRIANGLE;
  const first = new Vector3().fromArray(coordinates, 3 * polygon[0]);
  const offsets = polygon.map((vertex) => new Vector3().fromArray(coordinates, 3 * vertex).sub(first));
  const normal = offsets.reduce(
    (sum, offset, i) => sum.add(offset.clone().cross(offsets[(i + 1) % offsets.length])),
    new Vector3(),
  );
  const flatten = new Quaternion().setFromUnitVectors(normal.normalize(), Z);
  const flat = offsets.map((offset) => offset.applyQuaternion(flatten)).map(({ x, y }) => new Vector2(x, y));
  return ShapeUtils.triangulateShape(flat, []).flat();
}
