// The steps of drawing with the kernels that imported and textured scenes share.
import type { Box2 } from "three";
import type { Calibration, Image } from "../../camera.ts";
import { edgesOf } from "../raster/wasm.ts";
import { type LoadedLook, loadedClusters, loadedTexture, PART } from "./loaded.ts";
import type { PartView, Views } from "./sight.ts";
import { bytesAt, kernels, memory } from "./wasm.ts";

type Parts = LoadedLook["parts"];

/**
 * Empties an area, and lists the parts that may show there. The nearest come first, to hide the others early.
 * Of a partial frame, only the marked tiles are drawn.
 */
export function startArea(
  parts: Parts,
  all: Views,
  { width, height, fx, fy, cx, cy }: Calibration,
  near: number,
  area: Box2,
  isForPicture: boolean,
  isPartial = false,
): PartView[] {
  const views = all.parts.filter((view): view is PartView => view?.area.intersectsBox(area) ?? false);
  let triangles = 0;
  for (const { part, level } of views) triangles += parts[part].mesh.levels[level].indices.length / 3;
  kernels().startFrame(width, height, fx, fy, cx, cy, near, triangles, isForPicture);
  kernels().setPartial(isPartial);
  kernels().clear(...edgesOf(area));
  return views.sort((a, b) => a.farthest - b.farthest);
}

/** The first pass for one part. Its texture is loaded only if it shows. */
export function drawPart({ address, mesh }: Parts[number], view: PartView, texture?: string | Image): void {
  const clusters = loadedClusters(mesh, mesh.levels[view.level]);
  view.matrix.toArray(memory().floats, address / 4);
  if (!kernels().drawPart(address, clusters.address, clusters.count)) return;
  const loaded = texture ? loadedTexture(texture) : 0;
  memory().words[address / 4 + PART.texture] = loaded;
}

/** The whole frame that has been shaded, at three bytes a pixel. */
export const shadedFrame = ({ width, height }: Calibration): Uint8Array =>
  bytesAt(kernels().rgbRows(0, 0, width, height), 3 * width * height).slice();
