// Stores a user's meshes and images as assets, so that a scene names them by their hashes.
// It loads sharp and the simplifier, so import it only when a task has such files.
import { BufferAttribute, BufferGeometry } from "three";
import { storeAsset } from "./assets.ts";
import type { Image } from "./camera.ts";
import { InputError, messageOf } from "./errors.ts";
import { sharp } from "./png.ts";
import { at, ORIGIN } from "./pose.ts";
import { creased } from "./render/geometry.ts";
import { encodeMesh, NORMAL, UV, VERTEX_FLOATS } from "./render/imported/mesh.ts";
import { metresPerUv, simplifiedMesh } from "./render/imported/mesh-levels.ts";
import { halve } from "./render/imported/texels.ts";
import type { Visual } from "./shapes.ts";

/** A texture is halved until it has at most this many texels, as each thread must decode it. */
const MAX_TEXELS = 1450 * 1450;
/** The rasteriser addresses a row in 15 bits. */
const MAX_SIDE = 4096;
const JPEG_QUALITY = 94;

/** Triangles with one material. All arrays but `indices` have an entry for each vertex. */
export interface MeshData {
  /** x, y and z in metres. */
  positions: ArrayLike<number>;
  /** Three for a triangle, anticlockwise as seen from outside. By default, the vertices in their order. */
  indices?: ArrayLike<number>;
  /** By default they are smooth, except at sharp edges. */
  normals?: ArrayLike<number>;
  /** u and v. As in glTF, v is 0 at the image's top row, and the image repeats. */
  uvs?: ArrayLike<number>;
  /** The bytes of an image file. It is used if there are `uvs`. */
  image?: Uint8Array;
  /** Red, green and blue from 0 to 1, in sRGB. They are used if no image is. */
  colors?: ArrayLike<number>;
  /** sRGB, as `#rrggbb`. It multiplies the image or the `colors`, and is white by default. */
  color?: string;
}

async function decodeImage(bytes: Uint8Array): Promise<Image> {
  try {
    const { data, info } = await sharp(bytes, { autoOrient: true })
      .flatten({ background: "white" })
      .toColourspace("srgb")
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data };
  } catch (thrown) {
    throw new InputError(`it is no PNG, JPEG or WebP image that can be read (${messageOf(thrown)})`);
  }
}

/** Takes the bytes of an image file, and returns the hash for `TableSpec.texture`. An `InputError` says what is wrong with "it". */
export async function storeTexture(bytes: Uint8Array): Promise<string> {
  let image = await decodeImage(bytes);
  // Our own halving gives the same bytes on every processor.
  while (image.width * image.height > MAX_TEXELS || Math.max(image.width, image.height) > MAX_SIDE)
    image = halve(image);
  const { width, height, data } = image;
  return storeAsset(
    await sharp(data, { raw: { width, height, channels: 3 } })
      .jpeg({ quality: JPEG_QUALITY, chromaSubsampling: "4:4:4" })
      .toBuffer(),
  );
}

/** An attribute for each corner of each triangle. */
function atCorners(values: ArrayLike<number>, size: number, indices?: ArrayLike<number>): Float32Array {
  if (!indices) return Float32Array.from(values);
  const spread = new Float32Array(size * indices.length);
  for (let i = 0; i < spread.length; i++)
    spread[i] = values[size * indices[Math.floor(i / size)] + (i % size)];
  return spread;
}

function cornersOf({ positions, indices, normals, uvs }: MeshData): Float32Array {
  const points = atCorners(positions, 3, indices);
  if (points.length === 0 || points.length % 9 !== 0 || !points.every(Number.isFinite))
    throw new InputError("it has no triangles, or a triangle with a corner that is missing or no number");
  const directions = normals
    ? atCorners(normals, 3, indices)
    : creased(new BufferGeometry().setAttribute("position", new BufferAttribute(points.slice(), 3)))
        .attributes.normal.array;
  const places = uvs && atCorners(uvs, 2, indices);
  const corners = new Float32Array((VERTEX_FLOATS * points.length) / 3);
  for (let i = 0, to = 0; to < corners.length; i++, to += VERTEX_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      corners[to + axis] = points[3 * i + axis];
      corners[to + NORMAL + axis] = directions[3 * i + axis] || 0;
    }
    corners[to + UV] = places?.[2 * i] || 0;
    corners[to + UV + 1] = places?.[2 * i + 1] || 0;
  }
  return corners;
}

/** Simplifies a mesh to what cameras can tell apart, with coarser levels for afar, and stores it with its image. */
export async function meshVisual(data: MeshData): Promise<Visual> {
  const { uvs, image, colors, indices, color = "#ffffff" } = data;
  const texture = uvs && image && (await storeTexture(image));
  const corners = cornersOf(texture ? data : { ...data, uvs: undefined });
  const bytes =
    colors && !texture
      ? new Uint8Array(Uint8ClampedArray.from(atCorners(colors, 3, indices), (value) => 255 * value).buffer)
      : undefined;
  const mesh = storeAsset(encodeMesh(await simplifiedMesh(corners, metresPerUv(corners), bytes)));
  return { shape: { type: "stored", mesh, ...(texture && { texture }) }, pose: at(ORIGIN), color };
}
