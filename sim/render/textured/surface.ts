// How each visual of a textured world is drawn, by the rasteriser and by WebGL alike. It runs in Node and in the browser.
import { type BufferGeometry, Color } from "three";
import { ID, type Image } from "../../camera.ts";
import type { Visual } from "../../shapes.ts";
import type { WorldSpec } from "../../spec.ts";
import { type Described, geometryOf, newGeometry } from "../geometry.ts";
import { tableImage } from "../table-texture.ts";
import { patternTexture } from "./patterns.ts";
import { withProjectedUv } from "./projected-uv.ts";

/** A mesh that is made from a shape. Equal keys give equal meshes. */
export interface Generated {
  key: string;
  build(): BufferGeometry;
}

export interface Surface {
  /** A string is the hash of an asset. */
  mesh: string | Generated;
  /** In sRGB, with v = 0 at its top row. It repeats. */
  texture?: string | Image;
  /** Linear. It multiplies the texture or the mesh's vertex colours. */
  color: Color;
  /** As in three.js. At 1 there is no highlight. */
  roughness: number;
  /** The share of its colour that it has with no light. */
  glow: number;
}

/** In scenery, that of the robot and of anything else without a finish. */
const DEFAULT_GLOSS = 0.6;
/** A narrower highlight would sparkle on edges that are thinner than a pixel. */
const SMOOTHEST = 0.3;

const generated = (key: unknown[], build: Generated["build"]): Generated => ({
  key: JSON.stringify(key),
  build,
});

function plainTable(shape: Described, { table }: WorldSpec): Pick<Surface, "mesh" | "texture" | "color"> {
  const { x, y, texture, pattern, color } = table;
  if (!texture)
    return {
      mesh: generated([shape], () => geometryOf(shape).clone()),
      texture: tableImage(pattern),
      color: new Color(color),
    };
  // A little short of the edges, where the image's other side would show.
  const place = (metres: number, [from, to]: readonly number[]): number =>
    0.5 + (0.996 * metres) / (to - from);
  const stretched = (): BufferGeometry => {
    const geometry = geometryOf(shape).clone();
    const { position, uv } = geometry.attributes;
    for (let i = 0; i < uv.count; i++) uv.setXY(i, place(position.getY(i), y), place(position.getX(i), x));
    return geometry;
  };
  return { mesh: generated([shape, "stretched"], stretched), texture, color: new Color("white") };
}

/** `id` is that of the visual's group. */
export function surfaceOf({ shape, color, finish }: Visual, id: number, spec: WorldSpec): Surface {
  const gloss = finish?.gloss ?? (spec.scenery ? DEFAULT_GLOSS : 0);
  const material = {
    color: new Color(color),
    roughness: 1 - (1 - SMOOTHEST) * gloss,
    glow: finish?.glow ?? 0,
  };
  if (shape.type === "stored") return { ...material, mesh: shape.mesh, texture: shape.texture };
  if (id === ID.table && (!finish || spec.table.texture)) return { ...material, ...plainTable(shape, spec) };
  const isSmooth = spec.scenery !== undefined && id !== ID.background;
  const build = (): BufferGeometry => newGeometry(shape, isSmooth);
  if (!finish?.texture) return { ...material, mesh: generated([shape, isSmooth], build) };
  const { pattern, variant, size, isTurned = false } = finish.texture;
  const { image, mean } = patternTexture(pattern, variant);
  return {
    ...material,
    mesh: generated([shape, isSmooth, size, isTurned], () => withProjectedUv(build(), size, isTurned)),
    texture: image,
    color: material.color.multiply(new Color().fromArray(mean.map((value) => 1 / value))),
  };
}
