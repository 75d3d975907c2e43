import { Color, DataTexture, LinearFilter, RepeatWrapping, RGBAFormat } from "three";
import type { Image } from "../camera.ts";
import type { TablePattern } from "../spec.ts";

const SIDE = 256;
const PLANKS = 8;
const TURN = 2 * Math.PI;

/** Each gives a brightness from 0 to 1, and tiles. */
const PATTERNS: Record<TablePattern, (u: number, v: number) => number> = {
  wood(u, v) {
    const plank = Math.floor(u * PLANKS);
    const waver =
      0.8 * Math.sin(TURN * (2 * v + 0.37 * plank)) + 0.4 * Math.sin(TURN * (5 * v + 0.61 * plank));
    const grain = 0.025 * Math.sin(TURN * 41 * u + 2 * waver) + 0.02 * Math.sin(TURN * 17 * u + waver);
    const seam = u * PLANKS === plank ? 0.1 : 0;
    return 0.9 + 0.04 * Math.sin(2.4 * plank) + grain - seam;
  },
  checks: (u, v) => 1 - 0.2 * (Math.floor(32 * u) % 2) - 0.2 * (Math.floor(32 * v) % 2),
  stripes: (u, v) => 0.8 + 0.2 * Math.tanh(3 * Math.sin(TURN * 12 * (u + v))),
  marble: (u, v) =>
    0.55 +
    0.45 *
      Math.sqrt(
        Math.abs(
          Math.sin(TURN * (3 * u + 2 * v) + 1.5 * Math.sin(TURN * 4 * v) + Math.sin(TURN * (7 * u - 3 * v))),
        ),
      ),
};

const built = new Map<TablePattern, DataTexture>();

function build(pattern: TablePattern): DataTexture {
  const texels = new Uint8Array(4 * SIDE * SIDE).fill(255);
  for (let i = 0; i < SIDE * SIDE; i++) {
    texels.fill(
      Math.round(255 * PATTERNS[pattern]((i % SIDE) / SIDE, Math.floor(i / SIDE) / SIDE)),
      4 * i,
      4 * i + 3,
    );
  }
  const texture = new DataTexture(texels, SIDE, SIDE, RGBAFormat);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** Square, grey, linear and a power of two wide, as the rasteriser needs its textures to be. */
export function tableTexture(pattern: TablePattern): DataTexture {
  const texture = built.get(pattern) ?? build(pattern);
  built.set(pattern, texture);
  return texture;
}

const images = new Map<TablePattern, Image>();

/** The same in sRGB. Equal patterns give the same object. */
export function tableImage(pattern: TablePattern): Image {
  const kept = images.get(pattern);
  if (kept) return kept;
  const texels = tableTexture(pattern).image.data as Uint8Array;
  const levels = Array.from({ length: 256 }, (_, level) => new Color().setScalar(level / 255).getHex() & 255);
  const data = Uint8Array.from({ length: 3 * SIDE * SIDE }, (_, i) => levels[texels[4 * Math.floor(i / 3)]]);
  const image = { width: SIDE, height: SIDE, data };
  images.set(pattern, image);
  return image;
}
