// Cuts convex polygons with planes.
import { add, dot, scale, subtract, type Vec3 } from "../../../sim/pose.ts";

/** What is left of the polygons where a point's product with `normal` is at most `offset`. */
export function clipped(polygons: readonly Vec3[][], normal: Vec3, offset: number): Vec3[][] {
  return polygons.flatMap((polygon) => {
    const heights = polygon.map((corner) => dot(corner, normal) - offset);
    if (heights.every((height) => height <= 0)) return [polygon];
    if (heights.every((height) => height >= 0)) return [];
    const kept: Vec3[] = [];
    for (const [i, corner] of polygon.entries()) {
      const next = (i + 1) % polygon.length;
      if (heights[i] <= 0) kept.push(corner);
      if (heights[i] * heights[next] < 0)
        kept.push(
          add(corner, scale(subtract(polygon[next], corner), heights[i] / (heights[i] - heights[next]))),
        );
    }
    return [kept];
  });
}
