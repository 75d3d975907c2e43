import type { Calibration, Frame } from "../camera.ts";
import type { WorldSpec, WorldState } from "../spec.ts";
import { isTextured } from "./groups.ts";
import { ImportedRasteriser } from "./imported/rasteriser.ts";
import { Rasteriser } from "./raster/rasteriser.ts";
import type { Renderer } from "./renderer.ts";
import { TexturedRasteriser } from "./textured/rasteriser.ts";

/** A renderer that draws in this thread, and gives the same bytes on every run. */
export interface AnyRasteriser extends Renderer {
  render(state: WorldState, camera: Calibration): Frame;
  /** The id image alone, as if only the objects with a `shown` id were there. */
  ids(state: WorldState, camera: Calibration, shown: (id: number) => boolean): Uint8Array;
}

export const rasteriserFor = (spec: WorldSpec): AnyRasteriser => {
  if (spec.imported) return new ImportedRasteriser(spec, spec.imported.look);
  return isTextured(spec) ? new TexturedRasteriser(spec) : new Rasteriser(spec);
};

export const isRasteriser = (renderer: Renderer | undefined): renderer is AnyRasteriser =>
  [Rasteriser, TexturedRasteriser, ImportedRasteriser].some((kind) => renderer instanceof kind);
