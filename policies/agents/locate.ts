import type { DepthImage } from "../../scenes/observation.ts";
import type { Calibration, Pixel } from "../../sim/camera.ts";
import { clamp, toWorld, type Vec3 } from "../../sim/pose.ts";

/** Neighbouring pixels whose depths differ by more than this share of them are on two surfaces. */
const EDGE = 0.02;

/**
 * The point that a pixel sees, if it sees any. Between pixels' centres on one surface, the inverse of the depth is
 * interpolated, which is exact for a plane. At an edge that would give a point in mid-air, so the pixel's own depth counts.
 */
export function pointAt(
  { width, height, data }: DepthImage,
  camera: Calibration,
  [x, y]: Pixel,
): Vec3 | null {
  const depthAt = (column: number, row: number): number =>
    data[clamp(Math.floor(row), 0, height - 1) * width + clamp(Math.floor(column), 0, width - 1)];
  const own = depthAt(x, y);
  if (own === 0) return null;
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const [across, down] = [x - 0.5 - left, y - 0.5 - top];
  const around = [0, 1].flatMap((i) =>
    [0, 1].map((j) => ({
      depth: depthAt(left + i, top + j),
      weight: (i ? across : 1 - across) * (j ? down : 1 - down),
    })),
  );
  const isSmooth = around.every(({ depth }) => Math.abs(depth - own) < EDGE * own);
  const z = isSmooth ? 1 / around.reduce((sum, { depth, weight }) => sum + weight / depth, 0) : own;
  return toWorld(camera.pose, [((x - camera.cx) / camera.fx) * z, ((y - camera.cy) / camera.fy) * z, z]);
}
