// Which pixels can differ between two sights from one camera. All others are kept, since drawing them again would give the same bytes.
import { Box2 } from "three";
import type { Calibration } from "../../camera.ts";
import { edgesOf } from "../raster/wasm.ts";
import { type LoadedLook, loadedClusters } from "./loaded.ts";
import type { PartView, Sight } from "./sight.ts";
import { bytesAt, kernels, memory } from "./wasm.ts";

/** Where each part that has moved was, and is, seen directly and in the mirror. */
function movedViews(before: Sight, now: Sight): PartView[] {
  const moved: PartView[] = [];
  for (const pass of ["direct", "mirror"] as const)
    for (let part = 0; part < now.direct.parts.length; part++) {
      const [old, view] = [before[pass]?.parts[part], now[pass]?.parts[part]];
      if (old && view?.matrix.equals(old.matrix)) continue;
      if (old) moved.push(old);
      if (view) moved.push(view);
    }
  return moved;
}

export interface Changes {
  /** Around all marked pixels. Its edges are even. */
  area: Box2;
  /** The address of the kernels' tiles. */
  tiles: number;
}

/** Marks the kernels' tiles that a moved part may cover, then or now. */
export function markChanges({ parts, look }: LoadedLook, before: Sight, now: Sight): Changes {
  const { width, height, fx, fy, cx, cy } = now.camera;
  const area = new Box2();
  kernels().startFrame(width, height, fx, fy, cx, cy, look.near, 0, true);
  const tiles = kernels().clearTiles(width, height);
  for (const view of movedViews(before, now)) {
    const { address, mesh } = parts[view.part];
    const clusters = loadedClusters(mesh, mesh.levels[view.level]);
    view.matrix.toArray(memory().floats, address / 4);
    kernels().drawOnlyIn(...edgesOf(view.area));
    kernels().markPart(address, clusters.address, clusters.count);
    area.union(view.area);
  }
  return { area, tiles };
}

/** Copies the marked tiles of a shaded area to their places in a frame's `rgb`. */
export function copyChanges({ area, tiles }: Changes, { width, height }: Calibration, rgb: Uint8Array): void {
  const side: number = kernels().TILE.value;
  const [left, top] = [area.min.x, area.min.y];
  const [right, bottom] = [Math.min(width, area.max.x), Math.min(height, area.max.y)];
  const shaded = bytesAt(kernels().rgbRows(left, top, right, bottom), rgb.length);
  const across = Math.ceil(width / side);
  const marks = bytesAt(tiles, across * Math.ceil(height / side));
  for (let row = top; row < bottom; row++) {
    const firstTile = across * Math.floor(row / side);
    const isMarked = (column: number): boolean => marks[firstTile + Math.floor(column / side)] === 1;
    for (let column = left; column < right; column += 2) {
      const start = column;
      while (column < right && isMarked(column)) column += 2;
      const [from, to] = [3 * (row * width + start), 3 * (row * width + Math.min(right, column))];
      if (from < to) rgb.set(shaded.subarray(from, to), from);
    }
  }
}
