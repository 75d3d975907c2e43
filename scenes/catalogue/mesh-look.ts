// How a mesh is drawn: with few enough triangles, in its own colours or in one that the task names.
import { MeshoptSimplifier } from "meshoptimizer";
import { Color, SRGBColorSpace, Triangle } from "three";
import { messageOf } from "../../sim/errors.ts";
import { sharp } from "../../sim/png.ts";
import { COLOR_NAMES, COLORS, type ColorName } from "./colors.ts";
import type { MeshPart } from "./mesh-formats/part.ts";
import { best } from "./mesh-shape/hull.ts";
import type { Surface } from "./mesh-shape/surface.ts";

/** Every frame draws them, so a mesh with more is simplified to about this many. */
const MAX_DRAWN_TRIANGLES = 20_000;
/** A change of 1 in a colour or a texture coordinate counts as much as a move by this share of the mesh's size. */
const COLOR_WEIGHT = 0.02;
const UV_WEIGHT = 1;
/** A texture's main colour is found in a copy with this many pixels a side. */
const THUMBNAIL_SIDE = 128;

/** For each corner, the first that has the same position and the same `paint`, which has `width` numbers a corner. */
function weld(positions: Float32Array, paint: Float32Array, width: number): Uint32Array {
  const indices = MeshoptSimplifier.generatePositionRemap(positions, 3);
  // Chains the corners that share a position, and differ in paint.
  const next = new Int32Array(indices.length).fill(-1);
  const isSame = (a: number, b: number): boolean =>
    paint.subarray(width * a, width * (a + 1)).every((value, i) => Object.is(value, paint[width * b + i]));
  for (let corner = 0; corner < indices.length && width > 0; corner++) {
    let other = indices[corner];
    for (; !isSame(corner, other); other = next[other]) if (next[other] < 0) next[other] = corner;
    indices[corner] = other;
  }
  return indices;
}

function simplifyPart(part: MeshPart, share: number): MeshPart {
  const weights = part.uvs ? [UV_WEIGHT, UV_WEIGHT] : part.colors ? Array(3).fill(COLOR_WEIGHT) : [];
  const [positions, paint] = [part.positions, part.uvs ?? part.colors ?? []].map(
    (all) => new Float32Array(all),
  );
  const wanted = 3 * Math.ceil((share * positions.length) / 9);
  const simplify = (indices: Uint32Array, flags: "Permissive"[]): Uint32Array =>
    MeshoptSimplifier.simplifyWithAttributes(
      indices,
      positions,
      3,
      paint,
      weights.length,
      weights,
      null,
      wanted,
      1,
      flags,
    )[0];
  // A texture's seams are kept, unless there are so many that the mesh stays large.
  let indices = simplify(weld(positions, paint, weights.length), part.uvs ? [] : ["Permissive"]);
  if (indices.length > 2 * wanted) indices = simplify(indices, ["Permissive"]);
  return withCorners(part, [...indices]);
}

function withCorners(part: MeshPart, corners: readonly number[]): MeshPart {
  const pick = (values: number[], width: number): number[] =>
    corners.flatMap((corner) => values.slice(width * corner, width * (corner + 1)));
  const { positions, uvs, colors } = part;
  return {
    ...part,
    positions: pick(positions, 3),
    uvs: uvs && pick(uvs, 2),
    colors: colors && pick(colors, 3),
  };
}

/** A part with no more triangles than this, such as a label, is left as it is. */
const SMALL_PART = 100;

/** The simplifier must be ready. */
export function simplified(parts: MeshPart[]): MeshPart[] {
  const share = MAX_DRAWN_TRIANGLES / parts.reduce((sum, { positions }) => sum + positions.length / 9, 0);
  return parts.map((part) => {
    const kept = Math.max(share, SMALL_PART / (part.positions.length / 9));
    return kept < 1 ? simplifyPart(part, kept) : part;
  });
}

/** Cameras see only the front of a triangle, so this adds the back of each. */
export function withBacks(part: MeshPart): MeshPart {
  const corners = Array.from({ length: part.positions.length / 3 }, (_, i) => i);
  return withCorners(part, [...corners, ...corners.toReversed()]);
}

/** Red, green and blue from 0 to 1, in sRGB. */
function channelsOf(hex: string): number[] {
  const { r, g, b } = new Color(hex).getRGB(new Color(), SRGBColorSpace);
  return [r, g, b];
}

const thumbnailOf = (image: Uint8Array): Promise<Buffer> =>
  sharp(image)
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: "fill", kernel: "nearest" })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer();

/** The colour in the middle of a triangle, before the part's own multiplies it. */
function paintAt({ uvs, colors }: MeshPart, thumbnail: Buffer | undefined, triangle: number): number[] {
  if (!thumbnail || !uvs) return colors?.slice(9 * triangle, 9 * triangle + 3) ?? [1, 1, 1];
  const [column, row] = [6 * triangle, 6 * triangle + 1]
    .map((at) => (uvs[at] + uvs[at + 2] + uvs[at + 4]) / 3)
    .map((place) => Math.floor(THUMBNAIL_SIDE * (place - Math.floor(place))) % THUMBNAIL_SIDE);
  return [0, 1, 2].map((channel) => thumbnail[3 * (row * THUMBNAIL_SIDE + column) + channel] / 255);
}

/**
 * The parts without the images that cannot be read, which `warnings` gains, and the everyday colour that covers most
 * of what can be seen. It is undefined if the file has no colours.
 */
export async function inOwnColors(
  all: MeshPart[],
  surface: Surface,
  warnings: string[],
): Promise<{ parts: MeshPart[]; color: ColorName } | undefined> {
  const everyday = COLOR_NAMES.map((name) => ({ name, channels: channelsOf(COLORS[name]), area: 0 }));
  const parts: MeshPart[] = [];
  let hasColors = false;
  for (const read of all) {
    const thumbnail = await (read.image &&
      thumbnailOf(read.image).catch((thrown) => {
        warnings.push(
          `a texture is no PNG, JPEG, WebP or TIFF image that can be read (${messageOf(thrown)})`,
        );
      }));
    const part = thumbnail ? read : { ...read, image: undefined, uvs: undefined };
    const isPlain = !part.image && !part.colors && !part.color;
    hasColors ||= !isPlain;
    parts.push(isPlain ? { ...part, color: COLORS.grey } : part);
    const tint = channelsOf(isPlain ? COLORS.grey : (part.color ?? "#ffffff"));
    const triangle = new Triangle();
    for (let i = 0; 9 * i < part.positions.length; i++) {
      const seen = paintAt(part, thumbnail || undefined, i).map((value, channel) => value * tint[channel]);
      for (const [k, corner] of [triangle.a, triangle.b, triangle.c].entries())
        corner.fromArray(part.positions, 9 * i + 3 * k);
      if (!surface.isInSight([triangle.a, triangle.b, triangle.c].map((corner) => corner.toArray())))
        continue;
      best(everyday, ({ channels }) => -Math.hypot(...seen.map((value, k) => value - channels[k]))).area +=
        triangle.getArea();
    }
  }
  return hasColors ? { parts, color: best(everyday, ({ area }) => area).name } : undefined;
}
